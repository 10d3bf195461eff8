"""Screenshots, records and scores that come with no slash command, as in a DM."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.boards.filing import LoadRequest
from bot.boards.names import read_caption, read_lone_score
from bot.solver import InputError
from cogs.board.loading import Loading, is_picture
from cogs.channels.places import dm_channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.errors import explanation
from cogs.ui.options import anywhere
from cogs.ui.pastes import text_files
from cogs.ui.screen import Interaction, Screen, defer_reply, show
from cogs.ui.searches import Searches

_RECORDS = (".gcg", ".cgp")
_WHICH_PICTURE = (
    "I can't tell which picture that caption is for, so I haven't used its name or score. Send "
    "each with its own caption, or write one line for each."
)


class BoardFiles(commands.Cog):
    """Answers the files that players send. Those in a server's channels are never read unasked."""

    def __init__(
        self,
        loading: Loading,
        searches: Searches,
        sender: Sender,
        tree: app_commands.CommandTree[discord.Client],
    ) -> None:
        self._loading, self._searches, self._sender = loading, searches, sender
        tree.add_command(anywhere(app_commands.ContextMenu(name="Best move", callback=self.best)))

    async def best(self, interaction: Interaction, message: discord.Message) -> None:
        """Answer the Best move menu command, for a message's first screenshot or game record.

        The message's text is read as a caption only if the player wrote it and it has one such
        file.
        """
        person, files = interaction.user.id, _board_files(message)
        if not files:
            raise InputError("That message has no picture. Use this on a screenshot of your game.")
        caption = message.content if message.author.id == person and len(files) == 1 else ""
        await defer_reply(interaction)
        async with self._searches.turn_of(person):
            screen = await self._loading.load(files[0], LoadRequest(person, caption=caption))
        await show(interaction, screen)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Answer a DM's screenshots, records or score, after any that the player sent before."""
        if message.guild or message.author.bot:
            return
        files, scores = _board_files(message), read_lone_score(message.content)
        if files or scores:
            await self._answer(message, files, scores)

    @commands.Cog.listener()
    async def on_board_text(self, message: discord.Message) -> None:
        """Load a DM's text files as boards, and reply to each.

        The newspaper's cog sees text files first, and raises this event for those that are boards.
        """
        await self._answer(message, text_files(message), None)

    async def _answer(
        self,
        message: discord.Message,
        files: Sequence[discord.Attachment],
        scores: tuple[int, int] | None,
    ) -> None:
        """Reply to a DM's board files, or with none note `scores` on the current board."""
        try:
            async with self._searches.turn_of(message.author.id, requests=len(files) or 1):
                if files:
                    await self._answer_each(message, files)
                elif scores and (screen := await self._loading.score(message.author.id, scores)):
                    await self._reply(message, screen)
        except InputError as error:
            await self._reply(message, explanation(error, "read a file"))

    async def _answer_each(
        self, message: discord.Message, files: Sequence[discord.Attachment]
    ) -> None:
        """Load each screenshot or game record of a DM as a board, and reply with it or its error.

        The message's text is a caption, which may give the game's name and score or ask for a hint.
        Several files take a line of it each. If the lines and files differ in number, no name or
        score is used, and the player is told so if they gave one.
        """
        whole = read_caption(message.content)
        captions = message.content.strip().splitlines() if len(files) > 1 else [message.content]
        if len(captions) != len(files):
            captions = [""] * len(files)
            if whole.name or whole.scores:
                await self._reply(message, Screen(_WHICH_PICTURE))
        for file, caption in zip(files, captions, strict=True):
            request = LoadRequest(message.author.id, caption=caption)
            try:
                screen = await self._loading.load(file, request, is_hint=whole.wants_hint)
            except Exception as error:
                screen = explanation(error, "read a file")
            await self._reply(message, screen)

    async def _reply(self, message: discord.Message, screen: Screen) -> None:
        """Reply to a message in a DM, unless the player's DMs are closed."""
        with suppress(RefusedError):
            await self._sender.send(dm_channel(message.channel.id), screen, reply_to=message.id)


def _board_files(message: discord.Message) -> list[discord.Attachment]:
    """Return a message's pictures and game records, with those of a message that it forwards."""
    forwarded = [file for source in message.message_snapshots for file in source.attachments]
    files = [*message.attachments, *forwarded]
    return [file for file in files if is_picture(file) or file.filename.lower().endswith(_RECORDS)]
