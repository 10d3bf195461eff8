"""What the commands and the controls of /board are built from."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from discord.ext import commands

from bot.boards.appwords import PlayersWords
from bot.boards.keeping import Boards
from bot.boards.saved import SavedBoard
from bot.solver.tiles.entries import read_scores
from bot.solver.tiles.games import FULL_RACK, read_rack
from cogs.board.coaching import Coaching
from cogs.board.loading import Loading
from cogs.board.playing import Playing
from cogs.board.screens import wording
from cogs.board.showing import Showing
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update
from cogs.ui.searches import Searches


@dataclass(eq=False)
class BoardCog(commands.Cog):
    """A cog of /board. A control's id names its board, and its revision if that matters."""

    boards: Boards
    words: PlayersWords
    searches: Searches
    showing: Showing
    playing: Playing
    coaching: Coaching
    loading: Loading

    @asynccontextmanager
    async def opened(
        self, interaction: Interaction, name: str | None, *, is_search: bool = True
    ) -> AsyncIterator[SavedBoard]:
        """Defer a command's reply, and yield the player's named board, or their current one.

        The block runs after the player's earlier requests. With `is_search`, it is refused if they
        have used up their time for searches.
        """
        await defer_reply(interaction)
        async with self.searches.turn_of(interaction.user.id, is_search=is_search):
            yield await self.boards.open(interaction.user.id, name)

    @asynccontextmanager
    async def pressed(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int | None = None,
        *,
        is_search: bool = True,
    ) -> AsyncIterator[SavedBoard]:
        """Acknowledge a button, menu or form, and yield the player's board that it belongs to.

        The block runs after the player's earlier requests. It is refused if the board has changed
        since `revision`, or with `is_search` if they have used up their time for searches.
        """
        await defer_update(interaction)
        async with self.searches.turn_of(interaction.user.id, is_search=is_search):
            yield await self.boards.get(interaction.user.id, board_id, revision)

    async def undone(self, saved: SavedBoard) -> Screen:
        """Take a board's last change back, and return the screen that says what it was."""
        earlier = saved.undone()
        return await self.showing.board(earlier, [wording.undone_note(saved, earlier)])


def typed_rack(saved: SavedBoard, text: str, offered: str) -> str:
    """Return the rack that a player typed in a form's box, `text`.

    If the box still holds what it was filled in with, `offered`, return the board's own rack
    instead, which may be newer.
    """
    if text == offered:
        return saved.position.rack
    return read_rack(text, FULL_RACK) if text.strip() else ""


def typed_scores(text: str | None) -> tuple[int, int] | None:
    """Return the score in an option or a form's box, or None if it is empty."""
    return read_scores(text) if text and text.strip() else None
