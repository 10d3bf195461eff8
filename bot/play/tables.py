"""Reading tables, and changing those that are being played.

Nothing is cached. Each change reads its table inside its own transaction, so a turn counts once
however often, and from wherever, it is sent.
"""

from bot.core.database import Database, Sql
from bot.core.times import DAY
from bot.play import phases
from bot.play.clock import REMIND_AFTER, Overdue, overdue
from bot.play.model import MessageKind, Table, TableEnding
from bot.play.store import erasing, messages
from bot.play.store import tables as store
from bot.play.store.messages import TableRef
from bot.solver import InputError
from bot.solver.tiles.turns import Turn

#: How long a table that was called off is remembered.
KEPT_WHEN_CALLED_OFF = DAY
#: How long the bot goes on trying to show how a table ended.
_ENDING_IS_NEWS = 30 * DAY


class Tables:
    """Reads tables and takes their turns. Each method that changes one returns it as it then is."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, table_id: int) -> Table | None:
        """Read a stored tile game. Return None if it has been deleted."""
        return await store.get(self._db.reader, table_id)

    async def load(self, table_id: int) -> Table:
        """Read a stored tile game, or raise InputError if it has been deleted."""
        return await load_table(self._db.reader, table_id)

    async def open_of(self, player_id: int) -> list[Table]:
        """Read a person's invitations and running games, in every server that has the bot."""
        return await store.open_of(self._db.reader, player_id)

    async def needing_attention(self, before: int) -> list[TableRef]:
        """List the unfinished tile games for which the bot has more to do than edit a message.

        That is to check a restored game, post a first board or take its own turn, or to act on a
        reminder or a deadline that falls before the moment `before`.
        """
        return await messages.needing_attention(self._db.reader, before, before - REMIND_AFTER)

    async def stale(self, now: int) -> dict[TableRef, int]:
        """Map each tile game with an outdated message to a number that rises as the game changes.

        Games that ended over 30 days ago are left out.
        """
        return await messages.stale(self._db.reader, now - _ENDING_IS_NEWS)

    async def take(
        self, table_id: int, player_id: int, turn_number: int, turn: Turn, now: int
    ) -> Table:
        """Store a person's turn, or raise InputError if it is illegal or is not the one now due.

        Whether its words are in the game's list is for the caller to check.
        """
        async with self._db.writing() as sql:
            table = await load_table(sql, table_id)
            table.check_turn(player_id, turn_number)
            await phases.take_turn(sql, table, turn, now)
            return await load_table(sql, table_id)

    async def reply(self, table_id: int, turn_number: int, turn: Turn, now: int) -> None:
        """Store the bot's turn, unless the game has ended or moved on while it was thinking."""
        async with self._db.writing() as sql:
            table = await store.get(sql, table_id)
            if table and table.is_bots_turn and table.turn_number == turn_number:
                await phases.take_turn(sql, table, turn, now)

    async def resign(self, table_id: int, player_id: int, now: int) -> Table:
        """End a running game in favor of a person's opponent, whoever's turn it is."""
        async with self._db.writing() as sql:
            table = await load_table(sql, table_id)
            side = table.side_of(player_id)
            table.check_running()
            await phases.concede(sql, table, side, TableEnding.RESIGNED, now)
            return await load_table(sql, table_id)

    async def count_hint(self, table_id: int, player_id: int, turn_number: int) -> Table:
        """Store that a person takes a hint for a turn, or raise InputError if they may not."""
        async with self._db.writing() as sql:
            table = await load_table(sql, table_id)
            table.check_turn(player_id, turn_number)
            if not table.against_bot:
                raise InputError("There are no hints in a game between two people.")
            await store.add_hint(sql, table_id, turn_number)
            return await load_table(sql, table_id)

    async def enforce_clock(self, table_id: int, now: int, *, absent_id: int | None) -> None:
        """Expire an invitation, remind the player to move or have them forfeit, if that is due.

        `absent_id` is a person who is known to have left the server, and so is not waited for.
        """
        async with self._db.writing() as sql:
            table = await store.get(sql, table_id)
            if table is None or (due := overdue(table, now)) is None:
                return
            if due is Overdue.EXPIRE:
                await phases.call_off(sql, table, TableEnding.EXPIRED, now)
            elif absent_id and absent_id == table.players[table.mover].id:
                await phases.concede(sql, table, table.mover, TableEnding.LEFT_SERVER, now)
            elif due is Overdue.REMIND:
                await phases.remind(sql, table, now)
            else:
                await phases.concede(sql, table, table.mover, TableEnding.TIMED_OUT, now)

    async def resume(self, table_id: int, now: int, *, has_ended: bool) -> None:
        """Carry on with a tile game from a restored backup, or delete it if it `has_ended`.

        That flag says that its channel shows an ending which the backup lacks.
        """
        async with self._db.writing() as sql:
            if has_ended:
                await erasing.delete(sql, [table_id])
            elif table := await store.get(sql, table_id):
                await phases.resume(sql, table, now)

    async def place_board(self, table: Table, thread_id: int | None) -> None:
        """Store that a game's board goes in its new thread, or with None in the game's channel."""
        card = table.messages[MessageKind.CARD]
        after_id = card.message_id or card.after_id
        async with self._db.writing() as sql:
            if await store.get(sql, table.id) is None:
                return
            channel_id = thread_id or card.channel_id
            await messages.place(sql, table.id, MessageKind.BOARD, channel_id, after_id)
            await messages.mark_stale(sql, table.id, MessageKind.CARD)
            if thread_id:
                await store.set_parent(sql, table.id, card.channel_id)

    async def leave_channel(self, channel_id: int, now: int) -> list[int]:
        """Move a deleted thread's games to its parent channel, and call off any with nowhere to go.

        Return the ids of the affected games, so that their messages can be updated.
        """
        if not await store.in_channel(self._db.reader, channel_id):
            return []
        async with self._db.writing() as sql:
            found = await store.in_channel(sql, channel_id)
            for table in found:
                parent_id, after_id = table.parent_id, table.place.after_id
                if channel_id not in (table.place.channel_id, parent_id):
                    continue  # only its card was there
                if MessageKind.BOARD in table.messages and parent_id and parent_id != channel_id:
                    await messages.place(sql, table.id, MessageKind.BOARD, parent_id, after_id)
                    await messages.mark_stale(sql, table.id, MessageKind.CARD)
                    await store.set_parent(sql, table.id, None)
                elif table.is_open:
                    await phases.call_off(sql, table, TableEnding.CHANNEL_DELETED, now)
                else:  # its result has nowhere to go
                    await messages.mark_shown(sql, table.id, MessageKind.BOARD, table.place.version)
        return [table.id for table in found]

    async def sweep(self, now: int) -> None:
        """Delete the invitations and tile games that ended with no result more than a day ago."""
        if unwanted := await erasing.called_off(self._db.reader, now - KEPT_WHEN_CALLED_OFF):
            async with self._db.writing() as sql:
                await erasing.delete(sql, unwanted)

    async def is_muted(self, player_id: int) -> bool:
        """Say whether a person has turned off the mention that says it is their turn."""
        return await store.is_muted(self._db.reader, player_id)

    async def set_muted(self, player_id: int, *, muted: bool) -> None:
        """Turn a person's mentions off or on, in all of their games."""
        async with self._db.writing() as sql:
            await store.set_muted(sql, player_id, muted=muted)

    async def record_message(
        self, table_id: int, kind: MessageKind, message_id: int, version: int
    ) -> None:
        """Store the Discord id of the newest copy of a tile game's board or opening message.

        `version` is the message's count of changes when that copy was drawn.
        """
        async with self._db.writing() as sql:
            await messages.set_posted(sql, table_id, kind, message_id, version)

    async def mark_stale(self, table_id: int, kind: MessageKind) -> None:
        """Store that a tile game's board or opening message is out of date, and needs an edit."""
        async with self._db.writing() as sql:
            await messages.mark_stale(sql, table_id, kind)

    async def mark_shown(self, table_id: int, kind: MessageKind, version: int) -> None:
        """Store that a tile game's board or opening message shows its changes up to `version`."""
        async with self._db.writing() as sql:
            await messages.mark_shown(sql, table_id, kind, version)


async def load_table(sql: Sql, table_id: int) -> Table:
    """Read a stored tile game, or raise InputError if it has been deleted."""
    table = await store.get(sql, table_id)
    if table is None:
        raise InputError("That game is gone. Start another with /play.")
    return table
