"""What the bot has stored of a player's boards, and what a board's message shows."""

from bot.boards.appwords import PlayersWords
from bot.boards.keeping import Boards
from tests.world import controls, labels, menu, text


async def kept(world, name=None):
    """Ada's board with a name, or her current one."""
    return await Boards(world.bot.db).open(world.ada.id, name)


async def boards(world):
    """The tiles of each of Ada's boards, by its name."""
    return {saved.name: saved.board for saved in await Boards(world.bot.db).all(world.ada.id)}


async def learned(world, game="wwf"):
    return (await PlayersWords(world.bot.db).of(world.ada.id, game)).accepted


async def more(world, shown):
    await world.ada.click(shown, label="More")
    return shown


async def pick_label(world, shown, part, by=None, prompt=""):
    """Pick the option of a menu whose label has this in it."""
    value = next(option.value for option in menu(shown, prompt).options if part in option.label)
    return await world.pick(shown, value, by, prompt)


def alt(shown):
    return shown.attachments[0].description


def everything(shown):
    """All the text that reaches a player's client, in upper case."""
    ids = [control.custom_id for control in controls(shown)]
    return " ".join([text(shown), alt(shown), *labels(shown), *ids]).upper()
