"""Words that are typed where they cannot count. A player is told why, and not again soon."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.bee import dms
from bot.bee.games import GameDeletedError, Games
from bot.bee.guessing import claim_redirect
from bot.bee.rules.model import Venue
from bot.bee.rules.reading import looks_like_a_guess
from bot.bee.rules.scoring import Guess
from bot.bee.schedules import Schedules
from bot.core.times import HOUR, SECOND
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.reading import may_hold_guesses, typed_guess
from cogs.bee.screens import verdicts
from cogs.channels.places import dm_channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.cooldowns import Cooldowns


@dataclass
class Misdirected:
    """Answers guesses that can't count, and leaves anything that may be chat alone."""

    games: Games
    schedules: Schedules
    feedback: Feedback
    sender: Sender

    def __post_init__(self) -> None:
        self._reminders = Cooldowns(1, HOUR / SECOND)

    async def in_solo_game(self, venue: Venue, guess: Guess) -> None:
        """Tell a player who types a guess in a solo game's channel, once, to guess privately."""
        if guess.may_be_chat:
            return
        if await claim_redirect(self.games.db, venue.game, guess.player.id):
            self.feedback.say(venue, guess.id, verdicts.SOLO_ONLY)

    async def with_no_game(self, message: discord.Message) -> None:
        """Tell a player who guesses where no game is running what they can play."""
        if message.edited_at or message.attachments or not may_hold_guesses(message):
            return
        last = self.games.last_closed_in(message.channel.id)
        if message.guild is None:
            await self._in_idle_dm(message, had_game=last is not None)
        elif last and last.takes_typing:
            await self._after_reveal(message, last)

    async def _in_idle_dm(self, message: discord.Message, *, had_game: bool) -> None:
        """Answer a DM that has no game with what the bot can do, at most once an hour.

        If the DM `had_game` within about a day, only a message that looks like a guess is answered.
        """
        player_id = message.author.id
        needs_telling = not had_game or looks_like_a_guess(message.content)
        if message.content and needs_telling and self._reminders.spend(player_id):
            screen = verdicts.idle_dm(await dms.other_games(self.games.db, player_id), had_game)
            with suppress(RefusedError):
                await self.sender.send(dm_channel(message.channel.id), screen)

    async def _after_reveal(self, message: discord.Message, venue: Venue) -> None:
        """Tell a player who types a word of a channel's last game, once, that it is over."""
        guess, game = typed_guess(message, venue, self.sender.own_id), venue.game
        if guess is None or guess.may_be_chat:
            return
        with suppress(GameDeletedError):
            puzzle = (await self.games.state(venue.id)).puzzle
            is_word = not (puzzle.answers | puzzle.bonus).isdisjoint(guess.words)
            if is_word and await claim_redirect(self.games.db, game, guess.player.id):
                schedule = await self.schedules.get(game.server_id)
                next_daily = schedule.next_at if schedule and not schedule.paused else None
                self.feedback.say(venue, guess.id, verdicts.game_over(game, next_daily))
