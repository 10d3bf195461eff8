"""The review that `wordhive board` gives of a record: its progress bar, text and pictures."""

from pathlib import Path

from bot.advising.chart import draw_better, draw_lead
from bot.advising.naming import choice_name, played_name
from bot.advising.review import Review, ReviewedTurn, review_game
from bot.cli.progress import progress_bar
from bot.solver import Board, InputError, Lexicon, Move
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Side
from bot.solver.words.letters import ALPHABET

#: In characters, on each side of the chart's middle.
_LONGEST_BAR = 24


def review_with_progress(words: Lexicon, history: History) -> Review:
    """Review a game, with a progress bar on standard error if that is a terminal."""
    with progress_bar() as bar:
        task = bar.add_task("Reviewing", total=len(history.turns))
        return review_game(words, history, progress=lambda done: bar.update(task, completed=done))


def print_review(review: Review, players: dict[Side, str]) -> None:
    """Print the chart of the lead, how each player did, and the costliest turns."""
    if len(review.leads) == 1:
        return
    _print_chart(review, players)
    for side, name in players.items():
        _print_player(review.of(side), name)
    print()
    for turn in review.costliest:
        _print_costly_turn(turn, players[turn.by])


def save_review_pictures(review: Review, players: dict[Side, str], folder: Path) -> None:
    """Write the chart and each costly turn's board as PNG files, making the folder if need be."""
    pictures = {"lead.png": draw_lead(review, (players[Side.ME], players[Side.THEM]))}
    for turn in review.costliest:
        pictures[f"turn-{turn.number}.png"] = draw_better(turn)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in pictures.items():
            (folder / name).write_bytes(picture)
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {error.strerror}.") from error


def _print_chart(review: Review, players: dict[Side, str]) -> None:
    """Print a bar for the lead after each turn: to the right if the user is ahead."""
    widest = max(abs(lead or 0) for lead in review.leads) or 1
    print(f"Turn  Lead {players[Side.THEM][:_LONGEST_BAR]:>{_LONGEST_BAR}}|{players[Side.ME]}")
    for number, lead in enumerate(review.leads[1:], 1):
        if lead is not None:
            bar = "#" * round(abs(lead) / widest * _LONGEST_BAR)
            left, right = ("", bar) if lead > 0 else (bar, "")
            print(f"{number:>4} {lead:>+5} {left:>{_LONGEST_BAR}}|{right}")
    print()


def _print_player(review: Review, name: str) -> None:
    """Print how many of one player's turns were best or near it, and what they missed."""
    if not review.turns:
        print(f"{name}: no turn has a whole rack to grade it by.")
        return
    print(f"{name}: best or near it in {review.good} of {len(review.turns)} graded turns.")
    for turn in review.turns:
        if (missed := turn.grade.missed) and missed.move:
            print(f"  Turn {turn.number}: missed {choice_name(missed)} for {missed.move.points}.")


def _print_costly_turn(turn: ReviewedTurn, player: str) -> None:
    """Print a mistake and its cause, and then its board with the better move in brackets."""
    grade = turn.grade
    played, better = played_name(grade), choice_name(grade.best)
    print(f"Turn {turn.number}, {player}: {played} cost {grade.loss:.0f}. Better: {better}")
    print(f"Rack {turn.before.rack}. {grade.reason}")
    if grade.best.move:
        _print_board_with(turn.before.board, grade.best.move)
    print()


def _print_board_with(board: Board, move: Move) -> None:
    """Print a board with a move on it, whose tiles are in brackets."""
    print("    " + "  ".join(ALPHABET[: board.game.size]))
    for row, line in enumerate(board.with_tiles(move.tiles).rows):
        squares = (
            f"[{tile}]" if (row, column) in move.tiles else f" {tile} "
            for column, tile in enumerate(line)
        )
        print(f"{row + 1:>2} {''.join(squares)}".rstrip())
