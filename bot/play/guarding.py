"""Which requests for advice are about a tile game that is being played here.

Whether a request is refused depends on the boards, which are public, and on the asker's own rack.
It never depends on anybody else's rack, so a refusal cannot be used to guess one.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.advising.guard import InPlayError
from bot.advising.likeness import AskedBoard
from bot.core.database import Database
from bot.play.model import Table
from bot.play.store import lookalikes
from bot.play.tables import Tables
from bot.solver import InputError
from bot.solver.tiles.position import Position

_REFUSAL = (
    "That looks like it is from a game that two people are playing here with /play. I give no "
    "advice on one until it is over."
)


class TableGuard:
    """Refuses advice on a running game of two people, and counts it as a hint against the bot."""

    def __init__(self, db: Database) -> None:
        self._db, self._tables = db, Tables(db)

    async def check(self, player_id: int, positions: Sequence[Position]) -> None:
        """Raise InPlayError if a player wants advice on a position from a game of two people.

        Only running games count. If a position is from their own game against the bot, a hint is
        recorded for that turn instead.
        """
        asked = [(AskedBoard(position.board), position.rack) for position in positions]
        moves = (move for board, _ in asked for move in board.moves())
        for played in await lookalikes.boards_with_moves(self._db.reader, moves):
            if any(board.is_surely(played) for board, _ in asked):
                raise InPlayError(_REFUSAL)
        own = [
            table
            for table in await self._tables.open_of(player_id)
            if table.is_running
            and any(_is_own_game(table, player_id, board, rack) for board, rack in asked)
        ]
        if not all(table.against_bot for table in own):
            raise InPlayError(_REFUSAL)
        for table in own:
            with suppress(InputError):  # it is the bot's turn, or the game has just ended
                await self._tables.count_hint(table.id, player_id, table.turn_number)


def _is_own_game(table: Table, player_id: int, board: AskedBoard, rack: str) -> bool:
    """Return whether the board and rack that a player asks about are from this game of theirs.

    A board with few tiles or none says little, so then `rack` must also have all of their tiles, or
    all but one.
    """
    if board.is_probably(table.board.tiles):
        return True
    if not board.is_within_a_turn_of(table.board.tiles):
        return False
    held = table.match.rack_of(table.side_of(player_id))
    return (Counter(held) - Counter(rack)).total() <= 1
