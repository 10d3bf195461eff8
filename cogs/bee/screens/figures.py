"""The pieces that the Bee's screens share, so that their counts agree."""

from collections.abc import Iterable, Set

from bot.bee.rules.model import Game, Mode, Phase
from bot.bee.rules.progress import GameState, Hive, Progress, progress, winners
from bot.bee.rules.ranks import rank_of
from bot.solver.hive.honeycomb import is_pangram
from cogs.ui.standings import AIDED, standing_line, standings_key
from cogs.ui.text import BAR_LENGTH, and_list, count, listed, progress_bar, safe_name


def title(game: Game) -> str:
    """Return a game's title, with its date, its difficulty, and whether it is solo or a replay."""
    parts = [f"Daily Bee · {game.day:%b} {game.day.day}" if game.day else "Bee"]
    if game.difficulty:
        parts.append(game.difficulty.title())
    if game.mode is Mode.SOLO and not game.day:
        parts.append("Solo")
    if game.is_replay:
        parts.append("Replay")
    return " · ".join(parts)


def progress_text(state: GameState) -> str:
    """Describe the finds that count for a player: the rank, a bar of points, and the words."""
    made = state.progress
    words = f"{made.answers} of {count(len(state.puzzle.answers), 'word')}"
    if made.bonus:
        words += f" · ⭐\xa0{count(made.bonus, 'bonus point')}"
    return f"{_rank_and_bar(state, made)}\n{words}"


def group_text(state: GameState, hive: Hive) -> str:
    """Write the rank, points and words of all of a game's players taken together.

    In a solo game, every word that anybody has found counts once.
    """
    if state.game.mode is Mode.TOGETHER:
        return progress_text(state)
    made, answers = progress(state.puzzle, hive.words), len(state.puzzle.answers)
    words = f"{made.answers} of {count(answers, 'word')}"
    if made.answers < answers:
        words += f" · {answers - made.answers} that nobody has"
        if state.game.phase is Phase.RUNNING:
            words += " yet"
    return f"Hive rank: {_rank_and_bar(state, made)}\n{words}"


def _rank_and_bar(state: GameState, made: Progress) -> str:
    """Write two lines: the rank with its points, and a bar with the points to the next rank."""
    rank, total = made.rank, state.puzzle.total
    filled = max(1, BAR_LENGTH * made.points // total) if made.points else 0
    bar = progress_bar(filled)
    if rank.next_name and state.game.phase is Phase.RUNNING:
        bar += f" {rank.points_to_next} to {rank.next_name}"
    return f"**{rank.name}** · {made.points} of {total} points\n{bar}"


def standings(state: GameState, hive: Hive) -> str:
    """Write a line for each of a game's leading players, with their rank if the game is solo."""
    if not hive.leaders:
        return ""
    total = state.puzzle.total if state.game.mode is Mode.SOLO else None
    lines = [standing_line(place, leader, total) for place, leader in hive.leaders]
    text = listed(lines, 900, "\n")
    if hive.players > len(lines):
        text += f"\nand {hive.players - len(lines)} more"
    return f"{text}\n*{standings_key(lines)}*"


def winner_line(state: GameState, hive: Hive) -> str:
    """Write who won a game and their points scored without clues, or nothing if nobody won."""
    best = winners(hive.leaders)
    if not best:
        return ""
    who = and_list([f"**{safe_name(winner.name)}**" for winner in best])
    verb = "won" if len(best) == 1 else "tied"
    result = f"{who} {verb} with {count(best[0].unaided, 'unaided point')}"
    if state.game.mode is Mode.SOLO and len(best) == 1:
        result += f" ({rank_of(best[0].points, state.puzzle.total).name})"
    return f"👑 {result}."


def decorated(state: GameState, word: str) -> str:
    """Write a word with its marks (pangram, bonus, after a clue), or hide it if it is blocked."""
    if not state.may_show(word):
        return "•••"
    if word not in state.puzzle.answers:
        return f"{word.lower()}\xa0⭐"
    shown = f"**{word.lower()}**\xa0🐝" if is_pangram(word) else word.lower()
    return f"{shown}\xa0{AIDED}" if word in state.aided else shown


def word_list(state: GameState, words: Iterable[str]) -> list[str]:
    """Sort words alphabetically, and mark pangrams, bonus words and those found after a clue.

    A blocked word is replaced by dots.
    """
    return [decorated(state, word) for word in sorted(words)]


def pangrams_text(state: GameState, found: Set[str]) -> str:
    """List the pangrams of a game that is over, saying which were missed."""
    pangrams = [
        f"**{word}**" if word in found else f"**{word}** (missed)"
        for word in filter(state.may_show, state.puzzle.pangrams)
    ]
    return listed(pangrams, 300)
