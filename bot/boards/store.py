"""Each player's saved boards, their undo history, and the words that the app refused them."""

from dataclasses import dataclass

from bot.core.database import Sql
from bot.solver import Board
from bot.solver.tiles.games import tile_game

UNDO_DEPTH = 60


@dataclass(frozen=True)
class SavedBoard:
    """A named board. `revision` rises with every change."""

    id: int
    player_id: int
    name: str
    board: Board
    revision: int


async def of_player(sql: Sql, player_id: int) -> list[SavedBoard]:
    """A player's boards, the one last used first."""
    rows = await sql.run(
        "SELECT * FROM boards WHERE player_id = ? ORDER BY recency DESC", player_id
    )
    return [
        SavedBoard(
            row["id"],
            player_id,
            row["name"],
            Board(tile_game(row["game"]), tuple(row["grid"].split())),
            row["revision"],
        )
        for row in rows
    ]


async def create(sql: Sql, player_id: int, name: str, board: Board) -> SavedBoard:
    """Store a new board."""
    (board_id,) = await sql.one(
        "INSERT INTO boards (player_id, name, game, grid) VALUES (?, ?, ?, ?) RETURNING id",
        *(player_id, name, board.game.name, str(board)),
    )
    saved = SavedBoard(board_id, player_id, name, board, 0)
    await use(sql, saved)
    return saved


async def use(sql: Sql, saved: SavedBoard) -> None:
    """Make a board its player's current one."""
    await sql.run(
        """UPDATE boards SET recency = 1 + (SELECT max(recency) FROM boards WHERE player_id = ?)
           WHERE id = ?""",
        *(saved.player_id, saved.id),
    )


async def change(sql: Sql, saved: SavedBoard, board: Board) -> None:
    """Replace a board's tiles, keeping the old ones for an undo."""
    await sql.run(
        "INSERT INTO earlier_grids VALUES (?, ?, ?)", saved.id, saved.revision, str(saved.board)
    )
    await sql.run(
        """DELETE FROM earlier_grids WHERE board_id = ? AND revision NOT IN
           (SELECT revision FROM earlier_grids WHERE board_id = ? ORDER BY 1 DESC LIMIT ?)""",
        *(saved.id, saved.id, UNDO_DEPTH),
    )
    await _set_grid(sql, saved, str(board))


async def undo(sql: Sql, saved: SavedBoard) -> bool:
    """Go back one change, if there is one."""
    grids = await sql.column(
        """DELETE FROM earlier_grids WHERE board_id = ? AND revision =
           (SELECT max(revision) FROM earlier_grids WHERE board_id = ?) RETURNING grid""",
        *(saved.id, saved.id),
    )
    if grids:
        await _set_grid(sql, saved, grids[0])
    return bool(grids)


async def delete(sql: Sql, board_id: int) -> None:
    """Delete a board and its history."""
    await sql.run("DELETE FROM boards WHERE id = ?", board_id)


async def refused(sql: Sql, player_id: int) -> list[str]:
    """The words to leave out of a player's results, in alphabetical order."""
    return await sql.column(
        "SELECT word FROM refused_words WHERE player_id = ? ORDER BY word", player_id
    )


async def set_refused(sql: Sql, player_id: int, word: str, is_refused: bool) -> None:
    """Add a word to a player's refused ones, or take it off."""
    if is_refused:
        await sql.run("INSERT OR IGNORE INTO refused_words VALUES (?, ?)", player_id, word)
    else:
        await sql.run("DELETE FROM refused_words WHERE player_id = ? AND word = ?", player_id, word)


async def _set_grid(sql: Sql, saved: SavedBoard, grid: str) -> None:
    await sql.run(
        "UPDATE boards SET grid = ?, revision = revision + 1 WHERE id = ?", grid, saved.id
    )
    await use(sql, saved)


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's boards and refused words."""
    await sql.run("DELETE FROM boards WHERE player_id = ?", player_id)
    await sql.run("DELETE FROM refused_words WHERE player_id = ?", player_id)
