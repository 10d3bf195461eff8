"""The SQL for players' boards, with their changes and turns, and for their wish for hints."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from bot.boards.saved import SavedBoard
from bot.boards.store.rows import Row, change_row, read_change, turn_row
from bot.core.database import Sql
from bot.solver.tiles.entries import read_entries
from bot.solver.tiles.games import tile_game

_OF_PLAYER = "SELECT * FROM boards WHERE player_id = ?"


async def names_of(sql: Sql, player_id: int) -> dict[int, str]:
    """Return the names of a player's boards by id, with the one last used first."""
    rows = await sql.run(f"{_OF_PLAYER} ORDER BY recency DESC", player_id)
    return {row["id"]: row["name"] for row in rows}


async def of_player(sql: Sql, player_id: int) -> list[SavedBoard]:
    """Return all of a player's boards, with the one last used first."""
    return await _read(sql, await sql.run(f"{_OF_PLAYER} ORDER BY recency DESC", player_id))


async def get(sql: Sql, player_id: int, board_id: int) -> SavedBoard | None:
    """Return one of a player's boards, or None if they have none with that id."""
    found = await _read(sql, await sql.run(f"{_OF_PLAYER} AND id = ?", player_id, board_id))
    return found[0] if found else None


async def with_learned_words(sql: Sql, player_id: int, games: Collection[str]) -> list[SavedBoard]:
    """Return a player's boards, in these games, on which an unlisted word has been played."""
    rows = await sql.run(
        f"""{_OF_PLAYER} AND EXISTS
            (SELECT 1 FROM board_changes WHERE board_id = boards.id AND learned != '')""",
        player_id,
    )
    return await _read(sql, [row for row in rows if row["game"] in games])


async def create(sql: Sql, saved: SavedBoard) -> int:
    """Add a board's row, without its changes, and return its id."""
    board_id: int = await sql.value(
        "INSERT INTO boards (player_id, name, game) VALUES (?, ?, ?) RETURNING id",
        saved.player_id,
        saved.name,
        saved.board.game.name,
    )
    return board_id


async def write(sql: Sql, saved: SavedBoard) -> None:
    """Update a board's own row, but not its changes, and make it its player's current one."""
    await sql.run(
        """UPDATE boards SET name = ?, revision = ?, changed_at = ?, waiting = ?,
               recency = 1 + (SELECT max(recency) FROM boards WHERE player_id = ?)
           WHERE id = ?""",
        saved.name,
        saved.revision,
        saved.changed_at,
        ", ".join(map(str, saved.waiting)),
        saved.player_id,
        saved.id,
    )


async def write_changes(sql: Sql, saved: SavedBoard) -> None:
    """Store a board's changes and their turns, in place of those that it had."""
    await sql.run("DELETE FROM board_changes WHERE board_id = ?", saved.id)
    changes, turns = [], []
    for number, change in enumerate(saved.changes):
        changes.append({"board_id": saved.id, "number": number, **change_row(change)})
        for place, turn in enumerate(change.turns):
            turns.append(
                {"board_id": saved.id, "change": number, "number": place, **turn_row(turn)}
            )
    await _insert(sql, "board_changes", changes)
    await _insert(sql, "board_turns", turns)


async def rename(sql: Sql, board_id: int, name: str) -> None:
    """Give a board another name, without making it current."""
    await sql.run("UPDATE boards SET name = ? WHERE id = ?", name, board_id)


async def delete(sql: Sql, board_id: int) -> None:
    """Delete a board with its changes and turns."""
    await sql.run("DELETE FROM boards WHERE id = ?", board_id)


async def wants_hints(sql: Sql, player_id: int) -> bool:
    """Return whether a player has asked for hints in place of answers."""
    return bool(await sql.one("SELECT 1 FROM hint_players WHERE player_id = ?", player_id))


async def set_wants_hints(sql: Sql, player_id: int, is_wanted: bool) -> None:
    """Store whether a player gets hints in place of answers."""
    if is_wanted:
        await sql.run("INSERT OR IGNORE INTO hint_players VALUES (?)", player_id)
    else:
        await sql.run("DELETE FROM hint_players WHERE player_id = ?", player_id)


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's boards, and their wish for hints."""
    await sql.run("DELETE FROM boards WHERE player_id = ?", player_id)
    await set_wants_hints(sql, player_id, False)


async def _insert(sql: Sql, table: str, rows: Sequence[Row]) -> None:
    """Insert rows that all have the same columns."""
    if rows:
        columns, marks = ", ".join(rows[0]), ", ".join("?" for _ in rows[0])
        values = [tuple(row.values()) for row in rows]
        await sql.each(f"INSERT INTO {table} ({columns}) VALUES ({marks})", values)


async def _read(sql: Sql, rows: Sequence[Row]) -> list[SavedBoard]:
    """Load the board for each of these rows of `boards`, leaving out any that was just deleted."""
    boards = [await _with_changes(sql, row) for row in rows]
    return [saved for saved in boards if saved.changes]


async def _with_changes(sql: Sql, row: Row) -> SavedBoard:
    """Make a board from its row. One statement reads its changes and turns, so that they agree."""
    changes: dict[int, Row] = {}
    turns: defaultdict[int, list[Row]] = defaultdict(list)
    for joined in await sql.run(
        """SELECT board_changes.*, change, side, tiles, swap, held, points, totals, is_gap,
                  withdrawn
           FROM board_changes LEFT JOIN board_turns
               ON board_turns.board_id = board_changes.board_id AND change = board_changes.number
           WHERE board_changes.board_id = ? ORDER BY board_changes.number, board_turns.number""",
        row["id"],
    ):
        changes[joined["number"]] = joined
        if joined["change"] is not None:
            turns[joined["number"]].append(joined)
    game = tile_game(row["game"])
    return SavedBoard(
        row["player_id"],
        row["name"],
        tuple(read_change(change, turns[number], game) for number, change in changes.items()),
        id=row["id"],
        revision=row["revision"],
        changed_at=row["changed_at"],
        waiting=tuple(read_entries(row["waiting"])) if row["waiting"] else (),
    )
