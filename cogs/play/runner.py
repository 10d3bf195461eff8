"""Do what each table is owed: its thread, its messages, the bot's reply and its clock.

All of that is worked out from the database, so waking a table too often does no harm, and a table
that a kill interrupted only needs waking. Only the process that has a table's server acts on it.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.core.timer import Timer
from bot.core.times import SECOND
from bot.play.clock import due_at, overdue
from bot.play.model import MessageKind, Table
from bot.play.replies import reply_job
from bot.play.tables import Tables
from bot.solver.tiles.turns import Turn
from cogs.channels.live import LiveMessages
from cogs.channels.membership import Membership
from cogs.channels.posts import Posts
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.play.messages import post_of, result_post_of
from cogs.play.screens import thread_name
from cogs.ui.clock import now
from cogs.ui.errors import DISCORD_ERRORS
from cogs.ui.searches import Searches

_ADVANCE, _REPLY = "do what is owed to tile game", "take my turn in tile game"
_AT_ONCE = 20
#: The longest that a player's request waits for the bot's reply, and for a post that is under way.
_SECONDS_FOR_REPLY, _SECONDS_FOR_POST = 8, 2


@dataclass
class TableRunner:
    """Takes players' turns and shows them. It has two jobs for each table."""

    tables: Tables
    cards: LiveMessages
    boards: LiveMessages
    posts: Posts
    sender: Sender
    searches: Searches
    membership: Membership
    timer: Timer
    thinking_seconds: float

    def __post_init__(self) -> None:
        self.timer.register(_ADVANCE, self._advance, at_once=_AT_ONCE)
        # The bot's reply has a job of its own, so that it never waits for Discord.
        self.timer.register(_REPLY, self._reply)

    def wake(self, table_id: int) -> None:
        """Start a tile game's pending posts, edits, reminder or bot's turn, in the background."""
        self.timer.set(_ADVANCE, table_id)

    async def take(self, table_id: int, player_id: int, turn_number: int, turn: Turn) -> Table:
        """Store a person's turn and start to show it, or raise InputError if it cannot count."""
        await self._finish_posting(table_id)
        table = await self.tables.take(table_id, player_id, turn_number, turn, now())
        if table.is_bots_turn:
            self.timer.set(_REPLY, table_id)
        self.wake(table_id)
        return table

    async def resign(self, table_id: int, player_id: int) -> Table:
        """Store a person's resignation and start to show it, or raise InputError."""
        await self._finish_posting(table_id)
        table = await self.tables.resign(table_id, player_id, now())
        self.wake(table_id)
        return table

    async def after_reply(self, table_id: int) -> Table:
        """Return a tile game once the bot has taken its turn, or as it is after a timeout."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_REPLY):
                await asyncio.shield(self.timer.run_or_log(_REPLY, table_id))
        return await self.tables.load(table_id)

    async def _finish_posting(self, table_id: int) -> None:
        """Find and record a game's board that was posted but not stored, before the game changes.

        If it were found only later, it would pass for the board that the change calls for, whose
        mention would then be lost. A turn matters more than a mention, so this gives up if Discord
        is slow.
        """
        table = await self.tables.get(table_id)
        if table and table.place.owes_post:
            with suppress(TimeoutError, *DISCORD_ERRORS):
                async with asyncio.timeout(_SECONDS_FOR_POST):
                    await self.boards.adopt_lost_copy(table_id)

    async def _reachable(self, table_id: int) -> Table | None:
        """Read a tile game, or return None if it is deleted or its server is out of reach."""
        table = await self.tables.get(table_id)
        return table if table and self.membership.can_reach(table.place.server_id) else None

    async def _advance(self, table_id: int) -> None:
        """Do all that is due in a tile game, and set a timer for its next reminder or deadline.

        That may be to check it after a restore, start the bot's turn, make its thread, remind or
        forfeit a player, and redraw its messages.
        """
        table = await self._reachable(table_id)
        if table and table.is_restored:
            await self._resume(table)
            table = await self._reachable(table_id)
        if table and table.is_bots_turn:
            self.timer.set(_REPLY, table_id)
        if table and table.needs_board:
            await self._place_board(table_id)
            table = await self._reachable(table_id)
        if table and overdue(table, now()):
            await self._enforce_clock(table)
            table = await self._reachable(table_id)
        if table is None:
            return
        self._show(table)
        if due := due_at(table):
            self.timer.set(_ADVANCE, table_id, (due - now()) / SECOND)

    async def _resume(self, table: Table) -> None:
        """Carry on with a tile game from a restored backup, or delete it if its result was posted.

        Its channel may also have a newer board than the backup knows of, which is looked for later.
        """
        has_ended = False
        if table.is_running and MessageKind.BOARD in table.messages:
            result = result_post_of(table)
            self.posts.may_exist(result)
            has_ended = await self.posts.find(result) is not None
            self.posts.may_exist(post_of(table, MessageKind.BOARD))
        await self.tables.resume(table.id, now(), has_ended=has_ended)

    async def _place_board(self, table_id: int) -> None:
        """Start a thread from a game's opening post if allowed, and store where the board goes."""
        with suppress(RefusedError):
            await self.cards.post_first(table_id)
        if table := await self.tables.get(table_id):
            card = table.messages[MessageKind.CARD]
            has_thread = card.message_id is not None and await self.sender.start_thread(
                card, card.message_id, thread_name(table)
            )
            await self.tables.place_board(table, card.message_id if has_thread else None)

    async def _enforce_clock(self, table: Table) -> None:
        """Expire an overdue invitation, or remind the player to move or have them forfeit.

        A player who has left the server forfeits without a reminder.
        """
        await self._finish_posting(table.id)
        mover_id = table.players[table.mover].id or 0
        has_left = table.is_running and await self.sender.has_left(table.place.server_id, mover_id)
        await self.tables.enforce_clock(table.id, now(), absent_id=mover_id if has_left else None)

    def _show(self, table: Table) -> None:
        """Start to update a tile game's board and opening message, if they are out of date."""
        for kind, message in table.messages.items():
            live = self.cards if kind is MessageKind.CARD else self.boards
            if message.is_stale and table.is_bots_turn:
                live.update_soon(table.id)  # so that one edit shows the move and the reply
            elif message.is_stale:
                live.update_now(table.id)

    async def _reply(self, table_id: int) -> None:
        """Have the worker choose the bot's turn, from what the bot may know, and store it."""
        table = await self._reachable(table_id)
        if table is None or table.level is None or not table.is_bots_turn:
            return
        job = reply_job(table, table.level, self.thinking_seconds)
        turn = await self.searches.for_bot(table.rules.name, job)
        await self.tables.reply(table_id, table.turn_number, turn, now())
        self.wake(table_id)
