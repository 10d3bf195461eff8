"""Reading a position from any text that a player brings: a GCG record, CGP or a grid."""

from typing import NamedTuple

from bot.solver.errors import InputError
from bot.solver.tiles.board import Board
from bot.solver.tiles.boardtext import read_board
from bot.solver.tiles.games import EMPTY
from bot.solver.tiles.gcg import GameRecord, is_gcg, read_gcg
from bot.solver.tiles.position import Position, Side

#: A text with more dots than this is taken for a grid, if they are also a fifth of it.
_FEWEST_DOTS = 40


class ReadPosition(NamedTuple):
    """A position, with notes for the player on what was not used, and the record if it was one."""

    position: Position
    notes: tuple[str, ...] = ()
    record: GameRecord | None = None


def is_meant_as_position(text: str) -> bool:
    """Return whether text is a position, or is GCG or a grid of dots with some fault in it."""
    try:
        read_position(text, None)
    except InputError:
        return is_gcg(text) or text.count(EMPTY) > max(_FEWEST_DOTS, len(text) / 5)
    return True


def read_position(text: str, game: str | None, likely: str = "wwf") -> ReadPosition:
    """Parse a GCG record, a CGP position or a grid, or raise InputError.

    The game is `game` if that is given, or else the one that the text shows. `likely` is the game
    of a grid that shows none.
    """
    if not text.strip():
        raise InputError("That is empty. Give me a screenshot, a GCG record, CGP or a grid.")
    if is_gcg(text):
        record = read_gcg(text, game)
        return ReadPosition(record.position, record.notes, record)
    written = read_board(text, game, likely)
    board, cgp = Board(written.game, written.rows), written.cgp
    if cgp is None:
        return ReadPosition(Position(board, doubtful=written.doubtful))
    position = Position(
        board,
        rack=cgp.racks[0],
        # Programs that do not know the score write 0/0.
        scores=None if board.tiles and cgp.scores == (0, 0) else cgp.scores,
        turn=Side.ME if cgp.is_my_turn else Side.THEM,
        their_rack=cgp.racks[1],
        scoreless=cgp.scoreless,
        is_final=cgp.options.get("over") == "yes",
    )
    return ReadPosition(position, cgp.notes)
