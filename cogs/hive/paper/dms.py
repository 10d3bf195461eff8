"""A hints page or found words that a player sends in a DM, with no command."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.newspaper.rules.puzzle import Paste
from bot.newspaper.rules.reading import has_found_heading, has_hints
from bot.servers.forgetting import ForgottenError
from bot.solver import InputError
from cogs.channels.places import dm_channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.hive.paper.helper import PaperHelper
from cogs.ui.errors import explanation
from cogs.ui.pastes import is_newspaper_paste, text_files
from cogs.ui.screen import Screen

#: A refused page may be the first half of one, so it waits this long in memory for the second.
_SECONDS_FOR_SECOND_HALF = 300
_MOST_FILES = 2


@dataclass(eq=False)
class PastedDms(commands.Cog):
    """Answers each DM about a newspaper's puzzle. A paste in a server's channel is never read.

    Every text file comes here first. `dispatch` raises the event that hands a board's file on.
    """

    helper: PaperHelper
    sender: Sender
    dispatch: Callable[[str, discord.Message], None]

    def __post_init__(self) -> None:
        self._first_halves: TTLCache[int, str] = TTLCache(200, _SECONDS_FOR_SECOND_HALF)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Answer a DM that is a paste of a newspaper's hints, or of its found words."""
        if is_newspaper_paste(message):
            await self.on_newspaper_words(message)

    @commands.Cog.listener()
    async def on_newspaper_words(self, message: discord.Message) -> None:
        """Add a DM to its author's newspaper puzzle, and reply with what is left to find.

        A player's DMs are answered in order, and files that are tile boards are handed to /board.
        The Bee raises this event for plain words that fit none of its own games.
        """
        async with self._turns.setdefault(message.author.id, asyncio.Lock()):
            try:
                screen = await self._answer(message)
            except Exception as error:
                screen = explanation(error, "read a newspaper's hints")
            if screen is None:
                self.dispatch("board_text", message)
                return
            with suppress(RefusedError):
                await self.sender.send(dm_channel(message.channel.id), screen, reply_to=message.id)

    async def drop_halves(self) -> None:
        """Forget every refused hints page that is held in case its second half follows.

        This runs after each /forgetme, so that nothing of that player stays in memory.
        """
        self._first_halves.clear()

    async def _answer(self, message: discord.Message) -> Screen | None:
        """Add a DM's text and text files to its author's newspaper puzzle, and return the screen.

        Return None if its files are boards of a tile game.
        """
        person, files = message.author.id, text_files(message)
        if len(files) > _MOST_FILES:
            raise InputError("Send two text files at most: the hints, and your found words.")
        texts = [await self.helper.read_file(person, file) for file in files]
        text = "\n\n".join([*texts, message.content])
        if has_hints(text):
            return await self._paste_page(person, text)
        if not files:
            return await self.helper.typed_in_dm(person, text)
        if not has_found_heading(text) and await self.helper.are_boards(person, texts):
            return None
        # Any text file comes here, so one with no heading must show by its words what it is.
        paste = Paste(found=text) if has_found_heading(text) else Paste(hints=text)
        return await self.helper.paste(person, paste)

    async def _paste_page(self, person: int, text: str) -> Screen:
        """Add a hints page to a player's newspaper puzzle, and return the screen of what is left.

        A page that is refused is held for a while, and tried again with the next paste as its
        second half.
        """
        if first_half := self._first_halves.pop(person, None):
            with suppress(InputError):
                return await self.helper.paste(person, Paste(f"{first_half}\n{text}"))
        try:
            return await self.helper.paste(person, Paste(text))
        except ForgottenError:
            raise
        except InputError as error:
            self._first_halves[person] = text
            raise InputError(f"{error} Paste it again, or if it was cut short, the rest.") from None
