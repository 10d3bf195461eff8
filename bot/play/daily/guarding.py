"""Which requests for advice are about a server's open daily position."""

from collections.abc import Sequence

from bot.advising.guard import InPlayError
from bot.advising.likeness import AskedBoard
from bot.core.database import Database
from bot.play.daily.store import positions as store
from bot.solver.tiles.games import in_order
from bot.solver.tiles.position import Position

_REFUSAL = (
    "That is, or is very like, a server's daily position from /puzzle. I'll advise on it once its "
    "answer is out."
)


async def check_advice(db: Database, positions: Sequence[Position], now: int) -> None:
    """Raise InPlayError if any of these positions is like a /puzzle still open in any server."""
    for asked in positions:
        words, board = asked.board.words_made(asked.board.tiles), AskedBoard(asked.board)
        for daily in await store.open_with_words(db.reader, words, in_order(asked.rack), now):
            if board.is_surely(daily.board.tiles) or _is_part_of(asked, daily):
                raise InPlayError(_REFUSAL)


def _is_part_of(asked: Position, daily: Position) -> bool:
    """Say whether a position has a daily position's very rack, and some of its board's tiles."""
    ours, theirs = asked.board.tiles, daily.board.tiles
    if not ours or in_order(asked.rack) != daily.rack:
        return False
    return all(theirs.get(square, "").upper() == tile.upper() for square, tile in ours.items())
