"""The live message that shows a game."""

from collections.abc import Sequence

import discord

from bot.bee.dms import DmSetting
from bot.bee.rules.model import Ending, Game
from bot.bee.rules.progress import GameState
from bot.bee.rules.ranks import GENIUS
from cogs.bee.names import Act
from cogs.bee.screens.figures import decorated, hive_text, progress_text, standings, title
from cogs.ui.controls import button, menu
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Control, Screen, Upload, embed
from cogs.ui.text import and_list, moment, safe_name

_LATEST = 6
_PRIMARY = discord.ButtonStyle.primary


def scoreboard(
    state: GameState, picture: bytes | None, *, hears_chat: bool, dm: DmSetting | None = None
) -> Screen:
    """A game's scoreboard. Without a picture it is an edit, which keeps the one it has."""
    game = state.game
    lines = [
        spaced(game.honeycomb),
        *([_where_it_counts(game, dm)] if dm else []),
        "",
        progress_text(state, state.hive) if game.is_typed else hive_text(state),
    ]
    if game.ending:
        lines.append("Set aside." if game.ending is Ending.SET_ASIDE else "This game is over.")
    elif game.deadline:
        lines.append(f"⏳ Ends {moment(game.deadline, 'R')}")
    latest = [find.word for find in state.finds if game.is_typed and state.may_show(find.word)]
    card = embed(
        f"🐝 {title(game)}",
        "\n".join(lines),
        "" if game.ending else _how_to_play(game, hears_chat),
        Latest=", ".join(decorated(state, word) for word in reversed(latest[-_LATEST:])),
        Players="" if game.in_dm else standings(state),
    )
    center, outer = game.honeycomb[0], game.honeycomb[1:]
    alt = f"A honeycomb with {center} in the center and {', '.join(outer)} around it."
    rows = _after_the_end(game) if game.ending else _controls(state)
    if dm:
        others = switch_menu([] if game.ending else dm.set_aside)
        rows = [rows[0], rows[1] + _daily_controls(game, dm), others]
    return Screen(_mention(game), card, Upload("honeycomb.png", picture, alt, leads=True), rows)


def _how_to_play(game: Game, hears_chat: bool) -> str:
    if not game.is_typed:
        return "Everybody gets the whole puzzle, so words are secret. Play in a DM, or use Guess."
    if hears_chat or game.in_dm:
        return f"Type words of 4+ letters with {game.honeycomb[0]} in them."
    return "Use Guess or /guess, or mention me with your words."


def _where_it_counts(game: Game, dm: DmSetting) -> str:
    if game.is_linked and dm.servers:
        servers = and_list([f"**{safe_name(server)}**" for server in dm.servers])
        return f"{'Played' if game.shows_answers else 'Playing'} for {servers}"
    return "A replay, just for you and unranked" if game.day else "Your own game"


def _controls(state: GameState) -> list[list[Control]]:
    """Guess comes first, since a scoreboard is known by it."""
    game = state.game
    shuffle, hints = button("Shuffle", Act.SHUFFLE, game.id), button("Hints", Act.HINTS, game.id)
    found, end = button("Found words", Act.FOUND, game.id), button("End", Act.END, game.id)
    if not game.is_typed:
        in_dm = button("Play in DM", Act.PLAY_IN_DM, game.id, style=_PRIMARY)
        return [[button("Guess", Act.GUESS, game.id), in_dm, hints], [shuffle, found, end]]
    last = [] if game.is_linked else [end]
    if game.in_dm and state.hive.rank.level >= GENIUS:
        last.insert(0, card_button(game))
    return [[button("Guess", Act.GUESS, game.id, style=_PRIMARY), shuffle, hints], [found, *last]]


def _after_the_end(game: Game) -> list[list[Control]]:
    if game.ending is Ending.SET_ASIDE:
        return [[button("Play this one", Act.SWITCH_TO, game.id)], []]
    if game.is_linked and game.shows_answers:
        replay = [button("Finish it", Act.REPLAY, game.id)] if game.day else []
        return [[card_button(game), button("My words", Act.FOUND, game.id), *replay], []]
    return [[], []]


def _daily_controls(game: Game, dm: DmSetting) -> list[Control]:
    daily = []
    if dm.can_subscribe:
        daily.append(button("Send me each daily", Act.SUBSCRIBE, game.id, 1))
    if dm.is_subscribed and game.is_linked:
        daily.append(button("Stop daily DMs", Act.SUBSCRIBE, game.id, 0))
    return daily


def switch_menu(set_aside: Sequence[Game]) -> list[Control]:
    """A row that offers the games which a DM can come back to."""
    others = [(f"{title(game)} · {game.honeycomb}", str(game.id)) for game in set_aside]
    return menu("Switch to another game…", others, Act.SWITCH)


def card_button(game: Game) -> Control:
    """Shows whoever presses it their result so far."""
    return button("My card", Act.MY_CARD, game.id, style=discord.ButtonStyle.success)


def _mention(game: Game) -> str | None:
    """A daily's call to its role. Only the first post lets it notify anybody."""
    if game.role_id is None:
        return None
    role = "@everyone" if game.role_id == game.server_id else f"<@&{game.role_id}>"
    return role if game.ending else f"{role} Today's puzzle is here."
