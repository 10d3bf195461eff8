"""Forgetting a player who asks, and a server that the bot has left.

A player's deletion is written both to the database and to the record in `deletions.py`. A database
that lacks one of the record's deletions is older than it, and so has it carried out again. One that
has it keeps whatever the player has done since they came back.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.core.database import Database, Sql, StoreError
from bot.core.requester import current_requester
from bot.core.timer import Timer
from bot.core.times import DAY
from bot.servers import store
from bot.servers.deletions import RECORD_NAME, Deletion, add_to_record, read_record
from bot.solver import InputError

log = logging.getLogger(__name__)
Erase = Callable[[Sql, int], Awaitable[None]]

KEPT_AFTER_LEAVING = 30 * DAY
_SCRUB = "empty the database's log"


class ForgottenError(InputError):
    """A write was refused, because its player had their data deleted after they asked for it."""


@dataclass(frozen=True)
class Hook:
    """How one feature deletes its data. `afterwards` runs once the deletion is on the disk."""

    erase_player: Erase
    erase_server: Erase | None = None
    afterwards: Callable[[], Awaitable[None]] | None = None


class Forgetting:
    """Deletes a player's or a server's data, by running every feature's hook in one transaction."""

    def __init__(self, db: Database, timer: Timer) -> None:
        self._db = db
        self._timer = timer
        self._hooks: list[Hook] = []
        db.before_write = _refuse_work_of_the_forgotten
        timer.register(_SCRUB, lambda _: db.scrub())

    def register(self, hook: Hook) -> None:
        """Register how a feature deletes its data when a player or a server is forgotten."""
        self._hooks.append(hook)

    async def forget_player(self, player_id: int, press_id: int) -> None:
        """Delete a player's data everywhere, and record that it must stay deleted.

        `press_id` is Discord's id for the press that confirmed it, which also tells when that was.
        """
        deletion = Deletion.of(player_id, press_id)
        async with self._db.writing() as sql:
            await self._erase_player(sql, player_id)
            await store.add_deletion(sql, deletion)
            try:
                await asyncio.to_thread(add_to_record, self._db.path, [deletion])
            except OSError as error:
                raise StoreError(f"{RECORD_NAME} can't be written: {error}") from error
        await self._finish_deleting()

    async def apply_record(self) -> None:
        """Repeat the /forgetme deletions that the database has not had, as after a restore.

        They are listed in files outside it. Those files are also refilled from the database, in
        case one has been lost.
        """
        recorded = read_record(self._db.path)
        applied = await store.deletions_after(self._db.reader, 0)
        if recorded - applied:
            await self._delete_again(recorded)
            await self._timer.run_or_log(_SCRUB)
        try:
            add_to_record(self._db.path, recorded | applied)
        except OSError as error:
            log.warning("Could not write %s: %s", RECORD_NAME, error)

    async def sweep(self, is_member: Callable[[int], bool | None], now: int) -> None:
        """Delete the servers that removed the bot 30 days ago, and note new removals and returns.

        `is_member` gives None for a server that this process can't tell about.
        """
        left = await store.departures(self._db.reader)
        back = [id_ for id_, at in left.items() if at is not None and is_member(id_)]
        away = {id_: at for id_, at in left.items() if is_member(id_) is False}
        gone = [id_ for id_, at in away.items() if at is None]
        if back or gone:
            async with self._db.writing() as sql:
                await store.set_left(sql, back, None)
                await store.set_left(sql, gone, now)
        expired = [id_ for id_, at in away.items() if at and now - at >= KEPT_AFTER_LEAVING]
        for server_id in expired:
            async with self._db.writing() as sql:
                await self._erase_server(sql, server_id)
            log.info("Deleted the data of server %d, 30 days after leaving it", server_id)
        if expired:
            await self._finish_deleting()

    async def _delete_again(self, recorded: set[Deletion]) -> None:
        """Carry out those of the `recorded` uses of /forgetme that this database has not had."""
        async with self._db.writing() as sql:
            pending = recorded - await store.deletions_after(sql, 0)
            for player_id in await store.known_players(sql):
                if any(deletion.is_of(player_id) for deletion in pending):
                    await self._erase_player(sql, player_id)
            for deletion in pending:
                await store.add_deletion(sql, deletion)
        log.info("Uses of /forgetme applied to an older database: %d", len(pending))

    async def _erase_player(self, sql: Sql, player_id: int) -> None:
        """Delete a player from every feature, within a transaction."""
        await self._erase_server(sql, player_id)  # their own games are filed under their id
        for hook in self._hooks:
            await hook.erase_player(sql, player_id)

    async def _erase_server(self, sql: Sql, server_id: int) -> None:
        """Delete a server from every feature, within a transaction."""
        for hook in self._hooks:
            if hook.erase_server:
                await hook.erase_server(sql, server_id)
        await store.erase(sql, server_id)

    async def _finish_deleting(self) -> None:
        """Let features update what they show, and clear the deleted rows out of SQLite's log."""
        for hook in self._hooks:
            if hook.afterwards:
                await hook.afterwards()
        await self._timer.run_or_log(_SCRUB)  # if a backup is reading the log, it tries again


async def _refuse_work_of_the_forgotten(sql: Sql) -> None:
    """Raise ForgottenError if the player being served has deleted their data since they asked."""
    if requester := current_requester.get():
        later = await store.deletions_after(sql, requester.asked_id)
        if any(deletion.is_of(requester.player_id) for deletion in later):
            raise ForgottenError("You deleted your data meanwhile, so I kept nothing of that.")
