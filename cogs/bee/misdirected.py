"""Words that are typed where they cannot count. Each player is told why, once a game."""

from contextlib import suppress

import discord

from bot.bee.games import GameDeletedError, Games
from bot.bee.guessing import Guess, first_redirect
from bot.bee.rules.model import Game
from bot.bee.schedules import Schedules
from cogs.bee.feedback import Feedback
from cogs.bee.reading import typed_guess
from cogs.bee.screens import verdicts
from cogs.channels.sender import Sender


class Misdirected:
    """Answers them, and leaves anything that may be chat alone."""

    def __init__(
        self, games: Games, schedules: Schedules, feedback: Feedback, sender: Sender
    ) -> None:
        self._games, self._schedules = games, schedules
        self._feedback, self._sender = feedback, sender

    async def in_solo_game(self, game: Game, guess: Guess) -> None:
        """Say where a solo game's guesses go."""
        if not guess.may_be_chat and await first_redirect(self._games.db, game, guess.player.id):
            self._feedback.say(game, guess.id, verdicts.SOLO_ONLY)

    async def after_the_end(self, message: discord.Message) -> None:
        """If a message has a word of the game that ended here lately, say what can be played."""
        game = self._games.last_closed_in(message.channel.id)
        if not (game and game.is_typed and game.shows_answers) or message.edited_at:
            return
        guess = typed_guess(message, game, self._sender.own_id)
        if guess is None or guess.may_be_chat:
            return
        with suppress(GameDeletedError):
            puzzle = (await self._games.state(game.id)).puzzle
            is_word = not (puzzle.answers | puzzle.bonus).isdisjoint(guess.words)
            if is_word and await first_redirect(self._games.db, game, guess.player.id):
                schedule = await self._schedules.get(game.server_id)
                next_daily = schedule.next_at if schedule and not schedule.paused else None
                self._feedback.say(game, guess.id, verdicts.game_over(game, next_daily))
