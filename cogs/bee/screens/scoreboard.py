"""The live message that shows a game in a server's channel, and the parts that a DM's shares."""

import discord

from bot.bee.rules.model import Game, Mode, Venue
from bot.bee.rules.progress import GameState, Hive
from cogs.bee.controls import BeeControl
from cogs.bee.screens.figures import decorated, group_text, standings, title
from cogs.ui.controls import button
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Control, Screen, Upload, embed
from cogs.ui.text import moment

_LATEST = 6
_PRIMARY = discord.ButtonStyle.primary


def server_scoreboard(
    state: GameState,
    hive: Hive,
    picture: bytes | None,
    *,
    hears_chat: bool,
    closes_at: int | None = None,
) -> Screen:
    """Draw a game's scoreboard for a server's channel.

    With no `picture`, an edit keeps the one that the message has. `hive` is what all the players
    found, `hears_chat` says whether the bot can read ordinary messages, and `closes_at` is when a
    daily ends.
    """
    game = state.game
    if game.mode is Mode.SOLO:
        advice = "Everybody gets the whole puzzle, so words are secret. Play in a DM, or use Guess."
        play_in_dm = button("Play in DM", BeeControl.PLAY_IN_DM, game.id, style=_PRIMARY)
        guess, shuffle, hints, found, end = game_buttons(game, discord.ButtonStyle.secondary)
        rows = [[guess, play_in_dm, hints], [shuffle, found, end]]
    else:
        advice = "Use Guess or /guess, or mention me with your words."
        if hears_chat:
            advice = typing_advice(game)
        guess, shuffle, hints, found, end = game_buttons(game, _PRIMARY)
        rows = [[guess, shuffle, hints], [found, end]]
    lines = ["", group_text(state, hive)]
    card = scoreboard_embed(state, lines, closes_at, advice, Players=standings(state, hive))
    is_playing = state.venue.is_playing
    return Screen(
        _role_call(state.venue), card, honeycomb_upload(state, picture), rows if is_playing else []
    )


def scoreboard_embed(
    state: GameState, lines: list[str], closes_at: int | None, advice: str, **fields: str
) -> discord.Embed:
    """Build a scoreboard's embed: the letters, these lines, the latest words, and more fields.

    `closes_at` is when a daily ends, and `advice` is the footer while the game is being played.
    """
    venue, game = state.venue, state.game
    lines = [spaced(venue.letters), *lines]
    if venue.is_set_aside:
        lines.insert(0, "⏸️ **Set aside.** This DM has gone on to another game.")
    elif not venue.is_playing:
        lines.append("This game is over.")
    elif game.deadline:
        lines.append(f"⏳ Ends {moment(game.deadline, 'R')}")
    elif closes_at:
        lines.append(f"⏳ Closes {moment(closes_at, 'R')}")
    shown = [find.word for find in state.finds if state.may_show(find.word)]
    latest = ", ".join(decorated(state, word) for word in reversed(shown[-_LATEST:]))
    footer = advice if venue.is_playing else ""
    return embed(f"🐝 {title(game)}", "\n".join(lines), footer, Latest=latest, **fields)


def honeycomb_upload(state: GameState, picture: bytes | None) -> Upload:
    """Wrap a honeycomb's picture as an attachment, with its letters as alt text.

    With no picture, the attachment stands for the one that the message has already.
    """
    center, outer = state.venue.letters[0], state.venue.letters[1:]
    alt = f"A honeycomb with {center} in the center and {', '.join(outer)} around it."
    return Upload("honeycomb.png", picture, alt, leads=True)


def game_buttons(game: Game, guess_style: discord.ButtonStyle) -> list[Control]:
    """Make Guess, Shuffle, Hints, Found words and End. Guess must come first on a scoreboard."""
    return [
        button("Guess", BeeControl.GUESS, game.id, style=guess_style),
        button("Shuffle", BeeControl.SHUFFLE, game.id),
        button("Hints", BeeControl.HINTS, game.id),
        button("Found words", BeeControl.FOUND, game.id),
        button("End", BeeControl.END, game.id),
    ]


def typing_advice(game: Game) -> str:
    """Write the scoreboard's line that asks for words of 4+ letters with the center letter."""
    return f"Type words of 4+ letters with {game.honeycomb[0]} in them."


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
