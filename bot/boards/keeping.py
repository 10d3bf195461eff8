"""Finding, saving and deleting a player's boards, within the limits on how many they may have."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.boards.appwords import keep_learned
from bot.boards.names import FIRST_NAME, LONGEST_NAME, free_name, read_name
from bot.boards.saved import SavedBoard
from bot.boards.store import boards as store
from bot.core.database import Database, Sql
from bot.solver import InputError
from bot.solver.errors import quoted

#: A player may have this many running games, and as many finished ones.
MOST_BOARDS = 25
_FINISHED = " (over)"


class Boards:
    """Keeps players' boards. Every method is given the player, and sees only their boards."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def names(self, player_id: int) -> list[str]:
        """Return the names of a player's boards, with the current one first."""
        return list((await store.names_of(self._db.reader, player_id)).values())

    async def all(self, player_id: int) -> list[SavedBoard]:
        """Return a player's boards, with the current one first."""
        return await store.of_player(self._db.reader, player_id)

    async def all_replayed(self, player_id: int) -> list[SavedBoard]:
        """Return a player's boards, with each one's position already worked out and cached.

        Replaying their turns is done in a thread, so that it does not hold up the bot.
        """
        mine = await self.all(player_id)
        await asyncio.to_thread(lambda: [saved.position for saved in mine])
        return mine

    async def open(self, player_id: int, name: str | None) -> SavedBoard:
        """Return a player's board by its name, in any case, or with no name the one last used.

        An unknown name raises InputError, but a player who has no board gets an empty, unsaved one.
        """
        names = await store.names_of(self._db.reader, player_id)
        if not names:
            return SavedBoard.empty(player_id, read_name(name or FIRST_NAME), "wwf")
        board_id = _id_of(names, read_name(name)) if name else next(iter(names))
        if board_id is None:
            raise InputError(
                f"You have no board called {quoted(name or '')}. Start one with /board new."
            )
        return await self.get(player_id, board_id)

    async def get(self, player_id: int, board_id: int, revision: int | None = None) -> SavedBoard:
        """Return a board, or raise InputError if it is gone or has changed since `revision`."""
        return await _get(self._db.reader, player_id, board_id, revision)

    async def save(self, draft: SavedBoard, now: int) -> SavedBoard:
        """Store a new or changed board, make it the player's current one, and return it as stored.

        It raises InputError if the stored board has changed since `draft` was read, if another
        board has its name, or if there is no room for a new one.
        """
        if not draft.id:
            return await self._create(draft, now)
        async with self._db.writing() as sql:
            stored = await _get(sql, draft.player_id, draft.id, draft.revision)
            if draft.name != stored.name:
                await _check_unused(sql, draft)
            if draft.is_changed:
                draft = replace(
                    draft, revision=draft.revision + 1, changed_at=now, is_changed=False
                )
            await store.write(sql, draft)
            if draft.changes != stored.changes:
                await store.write_changes(sql, draft)
        return draft

    async def delete(self, saved: SavedBoard) -> None:
        """Delete a board. Unlisted words that were learned only from it are forgotten with it."""
        async with self._db.writing() as sql:
            await store.delete(sql, saved.id)

    async def wants_hints(self, player_id: int) -> bool:
        """Return whether a player has made hints their default."""
        return await store.wants_hints(self._db.reader, player_id)

    async def set_wants_hints(self, player_id: int, is_wanted: bool) -> None:
        """Store whether a player gets hints by default."""
        async with self._db.writing() as sql:
            await store.set_wants_hints(sql, player_id, is_wanted)

    async def _create(self, draft: SavedBoard, now: int) -> SavedBoard:
        """Store a new board and return it, or raise InputError if too many games are running.

        A finished game that has its name is renamed, and the oldest finished ones past the limit
        go.
        """
        mine = await self.all_replayed(draft.player_id)
        finished = [saved for saved in mine if saved.position.is_over]
        async with self._db.writing() as sql:
            names = await store.names_of(sql, draft.player_id)
            running = names.keys() - {saved.id for saved in finished}
            if len(running) >= MOST_BOARDS and not draft.position.is_over:
                raise InputError(
                    f"You have {MOST_BOARDS} running games. Open one with /board show, press More, "
                    "and delete it or mark it as over."
                )
            await _make_room(sql, finished, draft, list(names.values()))
            await _check_unused(sql, draft)
            board_id = await store.create(sql, draft)
            saved = replace(draft, id=board_id, changed_at=now, is_changed=False)
            await store.write(sql, saved)
            await store.write_changes(sql, saved)
        return saved


async def _make_room(
    sql: Sql, finished: Sequence[SavedBoard], new: SavedBoard, names: Sequence[str]
) -> None:
    """Rename a finished board that has a new one's name, and delete finished ones past the limit.

    `finished` has the one last used first, and `names` are those in use. The unlisted words that
    were played on a deleted board are kept as the player's own.
    """
    for saved in finished:
        if saved.name.casefold() == new.name.casefold():
            wanted = saved.name[: LONGEST_NAME - len(_FINISHED)] + _FINISHED
            await store.rename(sql, saved.id, free_name(wanted, names))
    room = MOST_BOARDS - 1 if new.position.is_over else MOST_BOARDS
    for saved in finished[room:]:
        await keep_learned(sql, saved)
        await store.delete(sql, saved.id)


def _id_of(names: Mapping[int, str], name: str) -> int | None:
    """Return the id of the board that has a name, in any case, or None if none has."""
    wanted = name.casefold()
    return next((board_id for board_id, kept in names.items() if kept.casefold() == wanted), None)


async def _check_unused(sql: Sql, draft: SavedBoard) -> None:
    """Raise InputError if another of the player's boards has the same name as this one."""
    if _id_of(await store.names_of(sql, draft.player_id), draft.name) not in (None, draft.id):
        raise InputError(
            f"You already have a board called {quoted(draft.name)}. Pick another name."
        )


async def _get(sql: Sql, player_id: int, board_id: int, revision: int | None) -> SavedBoard:
    """Read a board, or raise InputError if it is gone or is not at a revision that is given."""
    saved = await store.get(sql, player_id, board_id)
    if saved is None:
        raise InputError("That board is gone. See yours with /board show.")
    if revision not in (None, saved.revision):
        raise InputError(
            "That board has changed since this message. /board show has it as it is now."
        )
    return saved
