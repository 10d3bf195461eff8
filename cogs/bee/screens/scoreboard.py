"""The live message that shows a game."""

import discord

from bot.bee.rules.model import Game, Mode
from bot.bee.rules.progress import GameState, Progress, progress
from bot.solver.hive.honeycomb import is_pangram
from cogs.bee.names import Act
from cogs.ui.controls import button
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import count, listed, moment, name, place

_BAR_LENGTH = 12
_LATEST = 6
_PLAYERS_SHOWN = 10


def title(game: Game) -> str:
    """What a game is called, with whatever sets it apart."""
    kind = f"Daily Bee · {game.day:%b} {game.day.day}" if game.day else "Bee"
    notes = [game.difficulty, game.mode if game.mode is Mode.SOLO else None]
    return " · ".join([kind, *(note.title() for note in notes if note)])


def scoreboard(state: GameState, picture: bytes | None, *, hears_chat: bool) -> Screen:
    """A game's scoreboard. Without a picture it is an edit, which keeps the one it has."""
    game, solo = state.game, state.game.mode is Mode.SOLO
    lines = [spaced(game.honeycomb), ""]
    if solo:
        lines.append(
            f"{count(len(state.puzzle.answers), 'word')} · {state.puzzle.total} points to find"
        )
    else:
        lines.append(progress_text(state, progress(state.puzzle, state.finds)))
    if game.ending:
        lines.append("This game is over.")
    elif game.deadline:
        lines.append(f"⏳ Ends {moment(game.deadline, 'R')}")
    latest = [] if solo else [find.word for find in state.finds if state.may_show(find.word)]
    how = f"Type words of 4+ letters with {game.honeycomb[0]} in them."
    if solo:
        how = "Words are secret: use Guess or /guess."
    elif not (hears_chat or game.in_dm):
        how = "Use Guess or /guess, or mention me with your words."
    card = embed(
        f"🐝 {title(game)}",
        "\n".join(lines),
        "" if game.ending else how,
        Latest=", ".join(decorated(state, word) for word in reversed(latest[-_LATEST:])),
        Players=standings(state),
    )
    controls = [
        button("Guess", Act.GUESS, game.id, style=discord.ButtonStyle.primary),
        button("Shuffle", Act.SHUFFLE, game.id),
        button("Hints", Act.HINTS, game.id),
        button("Found words", Act.FOUND, game.id),
        button("End", Act.END, game.id),
    ]
    center, outer = game.honeycomb[0], game.honeycomb[1:]
    alt = f"A honeycomb with {center} in the center and {', '.join(outer)} around it."
    upload = Upload("honeycomb.png", picture, alt)
    return Screen(_mention(game), card, upload, [] if game.ending else [controls[:3], controls[3:]])


def _mention(game: Game) -> str | None:
    """A daily's call to its role. Only the first post lets it notify anybody."""
    if game.role_id is None:
        return None
    role = "@everyone" if game.role_id == game.server_id else f"<@&{game.role_id}>"
    return role if game.ending else f"{role} Today's puzzle is here."


def progress_text(state: GameState, made: Progress) -> str:
    """The rank, a bar of the points so far, and the words found."""
    rank, puzzle = made.rank, state.puzzle
    filled = max(bool(made.points), _BAR_LENGTH * made.points // puzzle.total)
    onward = (
        f" {rank.points_to_next} to {rank.next_name}"
        if rank.next_name and not state.game.ending
        else ""
    )
    bonus = f" · {made.bonus} bonus" if made.bonus else ""
    return (
        f"**{rank.name}** · {made.points} of {puzzle.total} points\n"
        f"{'▰' * filled}{'▱' * (_BAR_LENGTH - filled)}{onward}\n"
        f"{made.answers} of {count(len(puzzle.answers), 'word')}{bonus}"
    )


def standings(state: GameState, most: int = _PLAYERS_SHOWN) -> str:
    """A line for each player: their score, and their rank if they play alone."""
    rows, lines = state.standings(), []
    for player_id, made in rows[:most]:
        number = 1 + sum(other.score > made.score for _, other in rows)
        note = (
            made.rank.name
            if state.game.mode is Mode.SOLO
            else count(made.answers + made.bonus, "word")
        )
        lines.append(f"{place(number)} {name(state.name(player_id))}: **{made.score}** · {note}")
    return listed(lines, 980, "\n") + (f"\nand {len(rows) - most} more" if len(rows) > most else "")


def decorated(state: GameState, word: str) -> str:
    """A word, marked if it is a pangram or a bonus word."""
    if word not in state.puzzle.answers:
        return f"{word.lower()}\xa0⭐"
    return f"**{word.lower()}**\xa0🐝" if is_pangram(word) else word.lower()
