"""A board's changes and turns as rows of the database, and back. The migration explains each."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.boards.changes import BoardChange, ChangeKind
from bot.solver import Board
from bot.solver.tiles.board import Square, Start, Tiles, square_name
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.games import TileGame
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn

Row = Mapping[str, Any]


def change_row(change: BoardChange) -> Row:
    """Return one change to a board as a row of `board_changes`, without its turns."""
    start = change.start
    return {
        "kind": change.kind,
        "start_grid": str(start.board) if start else None,
        "start_scores": _scores_text(start.scores) if start else None,
        "start_turn": start.turn if start else None,
        "start_scoreless": start.scoreless if start else 0,
        "replaces": change.replaces,
        "mended": _tiles_text(change.mended),
        "corrected": _tiles_text(change.corrected),
        "learned": ",".join(f"{word.written} {word.at}" for word in change.learned),
        "rack": change.rack,
        "their_rack": change.their_rack,
        "doubtful": " ".join(map(square_name, sorted(change.doubtful))),
        "scores": _scores_text(change.scores),
        "is_final": change.is_final,
    }


def turn_row(turn: Turn) -> Row:
    """Return a turn of a tile game as a row of `board_turns`, without the row's key."""
    return {
        "side": turn.by,
        "tiles": _tiles_text(turn.tiles),
        "swap": turn.swap,
        "held": turn.rack,
        "points": turn.points,
        "totals": _scores_text(turn.scores),
        "is_gap": turn.is_gap,
        "withdrawn": _tiles_text(turn.withdrawn),
    }


def read_change(row: Row, turn_rows: Sequence[Row], game: TileGame) -> BoardChange:
    """Make one change to a board from its row in the database and the rows of its turns."""
    start = None
    if row["start_grid"]:
        start = Position(
            Board(game, tuple(row["start_grid"].split())),
            rack="" if turn_rows else row["rack"],
            scores=_read_scores(row["start_scores"]),
            turn=_read_side(row["start_turn"]),
            their_rack="" if turn_rows else row["their_rack"],
            scoreless=row["start_scoreless"],
        )
    learned = (entry.split() for entry in row["learned"].split(",") if entry)
    return BoardChange(
        ChangeKind(row["kind"]),
        start,
        tuple(map(_read_turn, turn_rows)),
        replaces=row["replaces"],
        mended=_read_tiles(row["mended"]),
        corrected=_read_tiles(row["corrected"]),
        learned=tuple(PlayedWord(word, Start.parse(at)) for word, at in learned),
        rack=row["rack"],
        their_rack=row["their_rack"],
        doubtful=frozenset(map(_read_square, row["doubtful"].split())),
        scores=_read_scores(row["scores"]),
        is_final=bool(row["is_final"]),
    )


def _read_turn(row: Row) -> Turn:
    """Make a turn from its row."""
    return Turn(
        _read_side(row["side"]),
        _read_tiles(row["tiles"]),
        row["swap"],
        row["held"],
        row["points"],
        _read_scores(row["totals"]),
        bool(row["is_gap"]),
        _read_tiles(row["withdrawn"]),
    )


def _tiles_text(tiles: Tiles) -> str:
    """Write tiles as their squares and letters, like `F8H G8o`."""
    return " ".join(square_name(square) + tile for square, tile in tiles.items())


def _read_tiles(text: str) -> Tiles:
    """Read the tiles that `_tiles_text` wrote."""
    return {_read_square(entry[:-1]): entry[-1] for entry in text.split()}


def _read_square(name: str) -> Square:
    """Read a square's name, like `F8`, as its row and column."""
    return int(name[1:]) - 1, ord(name[0]) - ord("A")


def _scores_text(scores: tuple[int, int] | None) -> str | None:
    """Write a pair of scores like `120 98`, or return None if there is none."""
    return f"{scores[0]} {scores[1]}" if scores else None


def _read_scores(text: str | None) -> tuple[int, int] | None:
    """Read the scores that `_scores_text` wrote."""
    if text is None:
        return None
    mine, theirs = text.split()
    return int(mine), int(theirs)


def _read_side(text: str | None) -> Side | None:
    """Read a side's name, or return None if there is none."""
    return Side(text) if text else None
