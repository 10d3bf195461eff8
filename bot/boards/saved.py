"""A player's boards: keeping them, changing them, and taking changes back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from bot.boards.matching import same_game, updated
from bot.boards.store import boards
from bot.boards.store.boards import SavedBoard
from bot.core.database import Database, Sql
from bot.solver import InputError
from bot.solver.errors import quoted
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.position import Position, opening

MOST_BOARDS = 25
LONGEST_NAME = 30
FIRST_NAME = "My game"


def read_name(text: str) -> str:
    """A board's name, tidied."""
    visible = "".join(char for char in text if char.isprintable() or char.isspace())
    name = " ".join(visible.split()).strip("\"'“” ")
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"A board's name has 1 to {LONGEST_NAME} characters.")
    return name


class Boards:
    """Every method is given the player, and sees only that player's boards."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self, player_id: int) -> list[SavedBoard]:
        """A player's boards, the current one first."""
        return await boards.of_player(self._db.reader, player_id)

    async def find(self, player_id: int, name: str | None) -> SavedBoard | None:
        """The board with a name, in any case, or else the current one."""
        return _named(await self.all(player_id), name)

    async def open(self, player_id: int, name: str | None) -> SavedBoard:
        """Make a board current. A player who has none is given one."""
        async with self._db.writing() as sql:
            mine = await boards.of_player(sql, player_id)
            if not mine:
                return await _create(sql, player_id, name, opening("wwf"))
            saved = _named(mine, name)
            if saved is None:
                raise InputError(
                    f"You have no board called {quoted(name or '')}. Start one with /board new."
                )
            await boards.use(sql, saved)
        return saved

    async def get(self, player_id: int, board_id: int, revision: int | None = None) -> SavedBoard:
        """The board that a button is for, provided that it is still at the button's revision."""
        return await _get(self._db.reader, player_id, board_id, revision)

    async def create(self, player_id: int, name: str, position: Position) -> SavedBoard:
        """Start another board."""
        async with self._db.writing() as sql:
            return await _create(sql, player_id, name, position)

    async def change(
        self, saved: SavedBoard, position: Position, waiting: Sequence[PlayedWord] = ()
    ) -> SavedBoard:
        """Make a change that can be undone, unless the board has changed since it was read."""
        async with self._db.writing() as sql:
            await _get(sql, saved.player_id, saved.id, saved.revision)
            return await _change(sql, saved, position, waiting)

    async def amend(
        self, saved: SavedBoard, position: Position, waiting: Sequence[PlayedWord] = ()
    ) -> SavedBoard:
        """Store a rack, a score or waiting words. The board's other messages go on working."""
        saved = replace(saved, position=position, waiting=tuple(waiting))
        async with self._db.writing() as sql:
            await _get(sql, saved.player_id, saved.id, saved.revision)
            await boards.write(sql, saved)
        return saved

    async def load(
        self, player_id: int, name: str | None, position: Position, *, is_screenshot: bool
    ) -> tuple[SavedBoard | None, SavedBoard]:
        """Store a position that was read, and return the board before and after.

        With no name, a screenshot goes to the board of the game that it shows, and anything else
        to the current board. Where there is no such board of its game, it starts one.
        """
        async with self._db.writing() as sql:
            mine = await boards.of_player(sql, player_id)
            candidates = mine if is_screenshot and not name else mine[:1]
            if name:
                candidates = [named] if (named := _named(mine, name)) else []
            match = same_game([saved.board for saved in candidates], position.board)
            if is_screenshot and match is not None:
                before = candidates[match]
                return before, await _change(sql, before, updated(before.position, position))
            if candidates and (name or not is_screenshot):
                before = candidates[0]
                if before.board == position.board and position == Position(position.board):
                    return before, before
                if before.board.game == position.board.game:
                    return before, await _change(sql, before, position)
                if name:
                    raise InputError(
                        f"{quoted(before.name)} is a {before.board.game.title} board, and that is "
                        f"{position.board.game.title}. Give a new name."
                    )
            return None, await _create(sql, player_id, name, position)

    async def rename(self, saved: SavedBoard, name: str) -> SavedBoard:
        """Give a board another name."""
        async with self._db.writing() as sql:
            saved = replace(await _get(sql, saved.player_id, saved.id), name=read_name(name))
            others = [b for b in await boards.of_player(sql, saved.player_id) if b.id != saved.id]
            _check_unused(others, name)
            await boards.write(sql, saved)
        return saved

    async def undo(self, saved: SavedBoard) -> SavedBoard:
        """Take the last change back."""
        async with self._db.writing() as sql:
            await _get(sql, saved.player_id, saved.id, saved.revision)
            if not await boards.undo(sql, saved):
                raise InputError("There is nothing to undo on this board.")
            return await _get(sql, saved.player_id, saved.id)

    async def delete(self, saved: SavedBoard) -> None:
        """Delete a board."""
        async with self._db.writing() as sql:
            await boards.delete(sql, saved.id)


def _named(mine: list[SavedBoard], name: str | None) -> SavedBoard | None:
    wanted = read_name(name).casefold() if name else None
    return next((saved for saved in mine if wanted in (None, saved.name.casefold())), None)


def _check_unused(mine: list[SavedBoard], name: str) -> None:
    if _named(mine, name):
        raise InputError(f"You already have a board called {quoted(name)}. Pick another name.")


async def _create(sql: Sql, player_id: int, name: str | None, position: Position) -> SavedBoard:
    mine = await boards.of_player(sql, player_id)
    if not name:
        numbered = (f"Game {number}" for number in count(2))
        name = next(free for free in numbered if not _named(mine, free)) if mine else FIRST_NAME
    _check_unused(mine, name)
    if len(mine) >= MOST_BOARDS:
        raise InputError(f"You have {MOST_BOARDS} boards. Delete one from /board show first.")
    return await boards.create(sql, player_id, read_name(name), position)


async def _change(
    sql: Sql, saved: SavedBoard, position: Position, waiting: Sequence[PlayedWord] = ()
) -> SavedBoard:
    await boards.remember(sql, saved.id)
    saved = replace(saved, position=position, revision=saved.revision + 1, waiting=tuple(waiting))
    await boards.write(sql, saved)
    return saved


async def _get(sql: Sql, player_id: int, board_id: int, revision: int | None = None) -> SavedBoard:
    saved = next((b for b in await boards.of_player(sql, player_id) if b.id == board_id), None)
    if saved is None:
        raise InputError("That board is gone. See yours with /board show.")
    if revision not in (None, saved.revision):
        raise InputError("That board has changed since this message. Run the command again.")
    return saved
