"""Each player's saved boards and their undo history."""

from dataclasses import dataclass

from bot.core.database import Sql
from bot.solver import Board
from bot.solver.tiles.board import square_name
from bot.solver.tiles.entries import PlayedWord, read_entries, read_square
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.position import Position, Side

UNDO_DEPTH = 60
#: The columns that an undo brings back.
_POSITION = "grid, rack, my_score, their_score, turn, doubtful"


@dataclass(frozen=True)
class SavedBoard:
    """A named board. `revision` rises with every change that can be undone."""

    id: int
    player_id: int
    name: str
    position: Position
    revision: int = 0
    #: Words that were entered together, and are still to be placed.
    waiting: tuple[PlayedWord, ...] = ()

    @property
    def board(self) -> Board:
        """Its tiles."""
        return self.position.board


async def of_player(sql: Sql, player_id: int) -> list[SavedBoard]:
    """A player's boards, the one last used first."""
    found = []
    for row in await sql.run(
        "SELECT * FROM boards WHERE player_id = ? ORDER BY recency DESC", player_id
    ):
        board = Board(tile_game(row["game"]), tuple(row["grid"].split()))
        position = Position(
            board,
            row["rack"],
            None if row["my_score"] is None else (row["my_score"], row["their_score"]),
            row["turn"] and Side(row["turn"]),
            frozenset(read_square(name, board) for name in row["doubtful"].split()),
        )
        waiting = tuple(read_entries(row["waiting"])) if row["waiting"] else ()
        found.append(
            SavedBoard(row["id"], player_id, row["name"], position, row["revision"], waiting)
        )
    return found


async def create(sql: Sql, player_id: int, name: str, position: Position) -> SavedBoard:
    """Store a new board."""
    (board_id,) = await sql.one(
        "INSERT INTO boards (player_id, name, game, grid) VALUES (?, ?, ?, '') RETURNING id",
        *(player_id, name, position.board.game.name),
    )
    saved = SavedBoard(board_id, player_id, name, position)
    await write(sql, saved)
    return saved


async def use(sql: Sql, saved: SavedBoard) -> None:
    """Make a board its player's current one."""
    await sql.run(
        """UPDATE boards SET recency = 1 + (SELECT max(recency) FROM boards WHERE player_id = ?)
           WHERE id = ?""",
        *(saved.player_id, saved.id),
    )


async def write(sql: Sql, saved: SavedBoard) -> None:
    """Store a board as it is given, and make it current."""
    position = saved.position
    await sql.run(
        f"""UPDATE boards SET (name, revision, waiting, {_POSITION}) = (?, ?, ?, ?, ?, ?, ?, ?, ?)
            WHERE id = ?""",
        *(saved.name, saved.revision, ", ".join(map(str, saved.waiting))),
        *(str(position.board), position.rack, *(position.scores or (None, None)), position.turn),
        " ".join(map(square_name, sorted(position.doubtful))),
        saved.id,
    )
    await use(sql, saved)


async def remember(sql: Sql, board_id: int) -> None:
    """Keep a board's stored position for an undo."""
    await sql.run(
        f"""INSERT INTO earlier_grids (board_id, revision, {_POSITION})
            SELECT id, revision, {_POSITION} FROM boards WHERE id = ?""",
        board_id,
    )
    await sql.run(
        """DELETE FROM earlier_grids WHERE board_id = ? AND revision NOT IN
           (SELECT revision FROM earlier_grids WHERE board_id = ? ORDER BY 1 DESC LIMIT ?)""",
        *(board_id, board_id, UNDO_DEPTH),
    )


async def undo(sql: Sql, saved: SavedBoard) -> bool:
    """Go back one change, if there is one."""
    earlier = await sql.run(
        f"""DELETE FROM earlier_grids WHERE board_id = ? AND revision =
            (SELECT max(revision) FROM earlier_grids WHERE board_id = ?) RETURNING {_POSITION}""",
        *(saved.id, saved.id),
    )
    if earlier:
        await sql.run(
            f"""UPDATE boards SET ({_POSITION}) = (?, ?, ?, ?, ?, ?), waiting = '',
                revision = revision + 1 WHERE id = ?""",
            *(*earlier[0], saved.id),
        )
        await use(sql, saved)
    return bool(earlier)


async def delete(sql: Sql, board_id: int) -> None:
    """Delete a board and its history."""
    await sql.run("DELETE FROM boards WHERE id = ?", board_id)


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's boards."""
    await sql.run("DELETE FROM boards WHERE player_id = ?", player_id)
