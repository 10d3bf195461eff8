"""Hand a DM's words over to its player's newspaper puzzle, when no Bee of ours can use them.

It raises `newspaper_words` with the message, and `cogs/hive` answers that.
"""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.bee.following import Following
from bot.bee.rules.model import Venue
from bot.bee.rules.reading import could_fit, long_words, read_shortcut, words_in
from bot.core.database import Database
from bot.newspaper.keeping import could_be_answers
from cogs.bee.reading import may_hold_guesses
from cogs.ui.clock import now


@dataclass
class NewspaperHandover:
    """Decides which plain words in a DM are the newspaper's. `dispatch` raises an event."""

    db: Database
    following: Following
    dispatch: Callable[[str, discord.Message], None]

    async def takes(self, message: discord.Message, venue: Venue | None) -> bool:
        """Pass a DM's words on to its player's newspaper puzzle, and return True if that was done.

        It is done only if they could be answers there, and fit neither the DM's game (`venue`) nor
        any daily that the player can play in that DM.
        """
        if message.guild or message.attachments or not may_hold_guesses(message):
            return False
        player_id, words = message.author.id, long_words(message.content)
        is_only_words = bool(words) and set(words) == set(words_in(message.content))
        if not is_only_words or read_shortcut(message.content, None):
            return False
        if venue and any(could_fit(word, venue.game.honeycomb) for word in words):
            return False
        if not await could_be_answers(self.db, player_id, words, now()):
            return False
        if await self.following.fitting(player_id, words):
            return False
        self.dispatch("newspaper_words", message)
        return True
