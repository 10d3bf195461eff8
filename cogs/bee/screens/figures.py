"""The pieces that the Bee's screens share, so that their counts agree."""

from collections.abc import Iterable

from bot.bee.rules.model import Game, Mode
from bot.bee.rules.progress import GameState, Progress
from bot.solver.hive.honeycomb import is_pangram
from cogs.ui.text import count, listed, standing_line

_BAR_LENGTH = 10
_PLAYERS_SHOWN = 10


def title(game: Game) -> str:
    """What a game is called, with whatever sets it apart."""
    kind = f"Daily Bee · {game.day:%b} {game.day.day}" if game.day else "Bee"
    notes = [
        game.difficulty,
        "solo" * (not game.is_typed and not game.day),
        "replay" * bool(game.day and not game.ranked),
    ]
    return " · ".join([kind, *(note.title() for note in notes if note)])


def progress_text(state: GameState, made: Progress) -> str:
    """The rank, a bar of the points so far, and the words found."""
    bonus = f" · ⭐\xa0{count(made.bonus, 'bonus point')}" if made.bonus else ""
    words = f"{made.answers} of {count(len(state.puzzle.answers), 'word')}"
    return f"{_rank_and_bar(state, made)}\n{words}{bonus}"


def hive_text(state: GameState) -> str:
    """The same for everybody's finds in a solo game, with how many words nobody has."""
    hive, answers = state.hive, len(state.puzzle.answers)
    unfound = f"{answers - hive.answers} that nobody has" + " yet" * (not state.game.ending)
    words = f"{hive.answers} of {count(answers, 'word')}"
    words += f" · {unfound}" * (hive.answers < answers)
    return f"Hive rank: {_rank_and_bar(state, hive)}\n{words}"


def _rank_and_bar(state: GameState, made: Progress) -> str:
    rank, total = made.rank, state.puzzle.total
    filled = max(bool(made.points), _BAR_LENGTH * made.points // max(total, 1))
    onward = f" {rank.points_to_next} to {rank.next_name}"
    return (
        f"**{rank.name}** · {made.points} of {total} points\n"
        f"{'▰' * filled}{'▱' * (_BAR_LENGTH - filled)}"
        f"{onward if rank.next_name and not state.game.ending else ''}"
    )


def standings(state: GameState) -> str:
    """A line for each player, with their rank if they play alone."""
    rows, solo = state.standings(), state.game.mode is Mode.SOLO
    lines = [
        standing_line(
            place, state.name(player), made.points, made.answers, made.bonus, made.rank.name * solo
        )
        for place, player, made in rows[:_PLAYERS_SHOWN]
    ]
    more = len(rows) - _PLAYERS_SHOWN
    return listed(lines, 980, "\n") + f"\nand {more} more" * (more > 0)


def decorated(state: GameState, word: str) -> str:
    """A word, marked if it is a pangram or a bonus word, and hidden if it is blocked."""
    if not state.may_show(word):
        return "•••"
    if word not in state.puzzle.answers:
        return f"{word.lower()}\xa0⭐"
    return f"**{word.lower()}**\xa0🐝" if is_pangram(word) else word.lower()


def word_list(state: GameState, words: Iterable[str]) -> list[str]:
    """Words in alphabetical order, each decorated."""
    return [decorated(state, word) for word in sorted(words)]


def pangrams_text(state: GameState) -> str:
    """The pangrams of a game that is over."""
    found = {find.word for find in state.finds}
    pangrams = filter(state.may_show, state.puzzle.pangrams)
    return listed([f"**{word}**{' (missed)' * (word not in found)}" for word in pangrams], 300)
