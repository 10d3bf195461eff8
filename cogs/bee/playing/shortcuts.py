"""`hint`, `shuffle`, `score` and `help`, typed in a DM."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.bee.games import GameDeletedError, Games
from bot.bee.rules.reading import Shortcut, read_shortcut
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.reading import may_hold_guesses
from cogs.bee.screens.hints import game_hints
from cogs.channels.live import LiveMessages
from cogs.channels.places import dm_channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.cooldowns import Cooldowns
from cogs.ui.screen import Screen

_MOST_A_MINUTE = 20
_NO_GAME = (
    "No game is running here. Press **Play in DM** on a server's daily, or start one with `/bee`."
)


@dataclass
class Shortcuts:
    """Does what a button or /help would do, for a word that is typed alone in a DM."""

    games: Games
    runner: VenueRunner
    scoreboards: LiveMessages
    sender: Sender
    help_screen: Screen

    def __post_init__(self) -> None:
        self._uses = Cooldowns(_MOST_A_MINUTE, 60)

    async def answer(self, message: discord.Message) -> bool:
        """Carry out a DM that is just `hint`, `shuffle`, `score` or `help`. Say whether it was."""
        if message.guild or message.attachments or not may_hold_guesses(message):
            return False
        venue = self.games.playing_in(message.channel.id)
        shortcut = read_shortcut(message.content, venue.game.honeycomb if venue else None)
        if shortcut and self._uses.spend(message.author.id):
            with suppress(RefusedError, GameDeletedError):
                await self._carry_out(shortcut, message)
        return shortcut is not None

    async def _carry_out(self, shortcut: Shortcut, message: discord.Message) -> None:
        """Do what a command word in a DM asks: send the help or hints, or repost the scoreboard.

        For `shuffle`, the letters are rearranged first.
        """
        dm, player_id = dm_channel(message.channel.id), message.author.id
        await self.runner.run_channel(dm.channel_id)  # so that the words typed before it count
        venue = self.games.playing_in(dm.channel_id)
        if shortcut is Shortcut.HELP:
            await self.sender.send(dm, self.help_screen)
        elif venue is None:
            await self.sender.send(dm, Screen(_NO_GAME))
        elif shortcut is Shortcut.HINT:
            state = await self.games.state(venue.id, player_id)
            hive = await self.games.hive(state)
            await self.sender.send(dm, game_hints(state, player_id, None, hive.words, page=0))
        elif shortcut is Shortcut.SHUFFLE:
            await self.games.shuffle(venue)
            self.scoreboards.bring_down(venue.id)
        elif (venue.scoreboard_id or 0) < message.id:
            self.scoreboards.bring_down(venue.id)
