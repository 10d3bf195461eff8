"""A table's card and its board as live messages. Each is known by the table's id."""

import asyncio
from dataclasses import dataclass, replace

from bot.play.model import MessageKind, Table, TableEnding, TablePhase
from bot.play.tables import Tables
from cogs.channels.live import LiveStatus
from cogs.channels.posts import Post
from cogs.play import screens
from cogs.play.controls import TableControl
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen


def post_of(table: Table, kind: MessageKind) -> Post:
    """Return how to recognize the next copy of a tile game's board or opening message.

    That is its channel, its first button's id, and an id that it comes after. The two messages
    never share a first button, since they may be in the same channel.
    """
    if kind is MessageKind.BOARD:
        action = TableControl.TILE_REVIEW if table.is_over else TableControl.TILE_TURN
        button_id = custom_id(action, table.id)
    elif owner := screens.card_owner(table):
        button_id = custom_id(TableControl.TILE_TURN, table.id, owner=owner)
    else:
        button_id = custom_id(TableControl.TILE_ACCEPT, table.id)
    message = table.messages[kind]
    return Post(message, button_id, message.message_id or message.after_id)


def result_post_of(table: Table) -> Post:
    """Return how to recognize, in a channel's history, the board that has a tile game's result."""
    return post_of(replace(table, phase=TablePhase.OVER), MessageKind.BOARD)


def _may_be_posted(table: Table, kind: MessageKind) -> bool:
    """Say whether a tile game's board or opening message may still be posted, not just edited."""
    owes_post = table.messages[kind].owes_post
    if kind is MessageKind.BOARD:
        return table.is_running or (table.is_over and owes_post)
    if table.against_bot:
        return table.is_running and owes_post and MessageKind.BOARD not in table.messages
    return table.phase is TablePhase.INVITED


@dataclass
class TableSubject:
    """Reads, draws and records one kind of a table's messages for LiveMessages."""

    tables: Tables
    kind: MessageKind

    async def status(self, key: int) -> LiveStatus | None:
        """Read where a tile game's message is, and whether it needs an edit or a new copy.

        `key` is the game's id. Return None if the game has no message of this kind.
        """
        table = await self.tables.get(key)
        if table is None or self.kind not in table.messages:
            return None
        message, is_final = table.messages[self.kind], not _may_be_posted(table, self.kind)
        notifies = self.kind is MessageKind.BOARD or table.phase is TablePhase.INVITED
        return LiveStatus(
            post_of(table, self.kind),
            message.message_id,
            message.version,
            message.shown_version,
            is_final,
            must_repost=message.owes_post and not is_final,
            ping_person=table.to_mention if message.owes_post and notifies else None,
        )

    async def draw(self, key: int, *, with_picture: bool) -> Screen:
        """Draw the board or the opening message of the tile game whose id is `key`.

        A board's picture is drawn every time, whatever `with_picture` says.
        """
        table = await self.tables.get(key)
        if table is None or table.ending is TableEnding.FORGOTTEN:
            return Screen("This game has been deleted.")
        if self.kind is MessageKind.CARD:
            return screens.card(table)
        return await asyncio.to_thread(screens.board, table)

    async def record_message(self, key: int, message_id: int, version: int) -> None:
        """Store the Discord id of a newly posted message of the tile game whose id is `key`.

        `version` is the message's count of changes when it was drawn.
        """
        await self.tables.record_message(key, self.kind, message_id, version)

    async def record_stale(self, key: int) -> None:
        """Store that the message of the tile game whose id is `key` is out of date."""
        await self.tables.mark_stale(key, self.kind)

    async def record_shown(self, key: int, version: int) -> None:
        """Store that the message of the tile game whose id is `key` needs no edit up to `version`.

        It has been redrawn, or the bot has given up on it.
        """
        await self.tables.mark_shown(key, self.kind, version)
