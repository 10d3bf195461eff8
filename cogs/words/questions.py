"""Answer a question such as "Is qi a word?" in a DM."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.bee.house import House
from bot.bee.rules.reading import read_word
from bot.lookups.questions import asked_word
from cogs.channels.places import dm_channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.errors import explanation
from cogs.ui.screen import Screen
from cogs.words import screens
from cogs.words.lookup import WordLookup


class WordQuestions(commands.Cog):
    """Gives a DM that asks about a word the answer of /define. A server's chat is left alone."""

    def __init__(self, house: House, lookup: WordLookup, sender: Sender) -> None:
        self._house, self._lookup, self._sender = house, lookup, sender

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Reply to a DM if it asks whether something is a word, or what it means."""
        if message.guild or message.author.bot:
            return
        typed = asked_word(message.content)
        if typed is None:
            return
        player_id, channel_id = message.author.id, message.channel.id
        try:
            server_id = await self._house.server_of_dm(player_id, channel_id)
            report = await self._lookup.report(read_word(typed), player_id, server_id)
            screen = Screen(embed=screens.word_card(report))
        except Exception as error:
            screen = explanation(error, "answer a question about a word")
        with suppress(RefusedError):
            await self._sender.send(dm_channel(channel_id), screen, reply_to=message.id)
