"""The live message that shows a game, in a server's channel or in a DM."""

from collections.abc import Sequence

import discord

from bot.bee.dms import DmDetails
from bot.bee.rules.model import Game, Mode, Venue
from bot.bee.rules.progress import GameState, Hive
from bot.bee.rules.ranks import GENIUS
from cogs.bee.controls import BeeControl
from cogs.bee.screens.figures import decorated, group_text, progress_text, standings, title
from cogs.ui.controls import button, menu
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Control, Screen, Upload, embed
from cogs.ui.text import cut, moment, safe_name

_LATEST = 6
_PRIMARY = discord.ButtonStyle.primary


def server_scoreboard(
    state: GameState, hive: Hive, picture: bytes | None, *, hears_chat: bool
) -> Screen:
    """Draw the scoreboard of a server's channel. With no picture, an edit keeps the one it has."""
    game = state.game
    if game.mode is Mode.SOLO:
        advice = "Everybody gets the whole puzzle, so words are secret. Play in a DM, or use Guess."
        play_in_dm = button("Play in DM", BeeControl.PLAY_IN_DM, game.id, style=_PRIMARY)
        guess, shuffle, hints, found, end = _buttons(game, discord.ButtonStyle.secondary)
        rows = [[guess, play_in_dm, hints], [shuffle, found, end]]
    else:
        advice = "Use Guess or /guess, or mention me with your words."
        if hears_chat:
            advice = _typing_advice(game)
        guess, shuffle, hints, found, end = _buttons(game, _PRIMARY)
        rows = [[guess, shuffle, hints], [found, end]]
    card = _card(state, ["", group_text(state, hive)], advice, players=standings(state, hive))
    is_playing = state.venue.is_playing
    return Screen(
        _role_call(state.venue), card, _upload(state, picture), rows if is_playing else []
    )


def dm_scoreboard(state: GameState, dm: DmDetails, picture: bytes | None) -> Screen:
    """Draw the scoreboard of a player's DM. With no picture, an edit keeps the one it has."""
    venue, game = state.venue, state.game
    first: list[Control] = []
    second: list[Control] = []
    if venue.is_playing:
        guess, shuffle, hints, found, end = _buttons(game, _PRIMARY)
        first, second = [guess, shuffle, hints], [found]
        if state.progress.rank.level >= GENIUS:
            second.append(card_button(game))
        if venue.is_home:
            second.append(end)
    elif venue.is_set_aside:
        first = [button("Play this one", BeeControl.SWITCH_TO, game.id)]
    elif not venue.is_home:  # a game of the player's own has a reveal with these buttons
        first = [card_button(game), button("My words", BeeControl.FOUND, game.id)]
        if game.day:
            first.append(button("Finish it", BeeControl.REPLAY, game.id))
    if not venue.is_home:
        second += _subscription_buttons(game, dm)
    others = switch_menu(dm.set_aside) if venue.is_playing else []
    lines = [_whose_game(venue, dm), "", progress_text(state)]
    card = _card(state, lines, _typing_advice(game), players="")
    return Screen(None, card, _upload(state, picture), [first, second, others])


def _card(state: GameState, lines: list[str], advice: str, players: str) -> discord.Embed:
    """Build a scoreboard's embed: the letters, these lines, the latest finds and the players."""
    venue, game = state.venue, state.game
    lines = [spaced(venue.letters), *lines]
    if venue.is_set_aside:
        lines.insert(0, "⏸️ **Set aside.** This DM has gone on to another game.")
    elif not venue.is_playing:
        lines.append("This game is over.")
    elif game.deadline:
        lines.append(f"⏳ Ends {moment(game.deadline, 'R')}")
    shown = [find.word for find in state.finds if state.may_show(find.word)]
    latest = ", ".join(decorated(state, word) for word in reversed(shown[-_LATEST:]))
    footer = advice if venue.is_playing else ""
    return embed(f"🐝 {title(game)}", "\n".join(lines), footer, Latest=latest, Players=players)


def _upload(state: GameState, picture: bytes | None) -> Upload:
    """Wrap a honeycomb's picture as an attachment, with its letters as alt text.

    With no picture, the attachment stands for the one that the message has already.
    """
    center, outer = state.venue.letters[0], state.venue.letters[1:]
    alt = f"A honeycomb with {center} in the center and {', '.join(outer)} around it."
    return Upload("honeycomb.png", picture, alt, leads=True)


def _buttons(game: Game, guess_style: discord.ButtonStyle) -> list[Control]:
    """Make Guess, Shuffle, Hints, Found words and End. Guess must come first on a scoreboard."""
    return [
        button("Guess", BeeControl.GUESS, game.id, style=guess_style),
        button("Shuffle", BeeControl.SHUFFLE, game.id),
        button("Hints", BeeControl.HINTS, game.id),
        button("Found words", BeeControl.FOUND, game.id),
        button("End", BeeControl.END, game.id),
    ]


def _typing_advice(game: Game) -> str:
    """Tell players which words to type."""
    return f"Type words of 4+ letters with {game.honeycomb[0]} in them."


def _whose_game(venue: Venue, dm: DmDetails) -> str:
    """Say which server a DM's game counts in, or that it is the player's own."""
    if venue.is_home:
        return "A replay, just for you and unranked" if venue.game.day else "Your own game"
    verb = "Playing" if venue.is_playing else "Played"
    return f"{verb} for **{safe_name(dm.server_name or 'another server')}**"


def _subscription_buttons(game: Game, dm: DmDetails) -> list[Control]:
    """Make the buttons that start and stop daily DMs, whichever apply to a server's game."""
    buttons = []
    if game.day and game.server_id not in dm.subscribed_to:
        buttons.append(button("Send me each daily", BeeControl.SUBSCRIBE, game.id, 1))
    if dm.subscribed_to:
        buttons.append(button("Stop daily DMs", BeeControl.SUBSCRIBE, game.id, 0))
    return buttons


def switch_menu(set_aside: Sequence[tuple[Game, str | None]]) -> list[Control]:
    """Make a menu of the games that a DM can go back to, given with their servers' names."""
    options = [
        (f"{cut(server_name or game.honeycomb, 40)} · {title(game)}", str(game.id))
        for game, server_name in set_aside
    ]
    return menu("Switch to another game…", options, BeeControl.SWITCH)


def card_button(game: Game) -> Control:
    """Make the button that shows whoever presses it their result so far."""
    return button("My card", BeeControl.MY_CARD, game.id, style=discord.ButtonStyle.success)


def _role_call(venue: Venue) -> str | None:
    """Write a daily's mention of its role, if it has one. Only the first post lets it notify."""
    game = venue.game
    if game.role_id is None:
        return None
    role = "@everyone" if game.role_id == game.server_id else f"<@&{game.role_id}>"
    return f"{role} Today's puzzle is here." if venue.is_playing else role
