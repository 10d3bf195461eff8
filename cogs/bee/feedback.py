"""Answer typed guesses in order: a reaction each, or one summary when reactions back up."""

import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import discord

from bot.bee.guessing import Turn
from bot.bee.rules.model import Game
from bot.core.limits import Allowance
from cogs.bee.screens import verdicts
from cogs.channels.outlet import ForbiddenError
from cogs.ui.errors import logged
from cogs.ui.screen import Screen
from cogs.ui.text import name

if TYPE_CHECKING:
    from bot.client import Wordhive

#: How far behind reactions may fall before the rest are folded into one message.
FOLD_AFTER_SECONDS = 2
_SUMMARY_LETTERS = 1000


@dataclass(frozen=True)
class _Owed:
    message_id: int
    turn: Turn
    replaces: str | None
    since: float = field(default_factory=lambda: time.monotonic())


class Feedback:
    """A line of answers for each channel."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        self._lines: dict[int, deque[_Owed]] = {}
        # Finds are always answered, and run out by themselves. Only misses can flood.
        self._misses = Allowance(burst=30, per_second=0.5)
        self._warnings = Allowance(burst=0, per_second=1 / 120)

    def give(self, message_id: int, turn: Turn, replaces: str | None) -> None:
        """Queue the answer to a stored guess. `replaces` is the reaction from before an edit."""
        game, player = turn.state.game, turn.player
        if not turn.points:
            if turn.state.quiet:
                return
            if self._misses.wait(player.id):
                text = f"Easy, {name(player.name)}! For a bit, I'll answer only your finds."
                self.warn(game, player.id, message_id, text)
                return
            self._misses.spend(player.id)
        if game.channel_id not in self._lines:
            self._lines[game.channel_id] = deque()
            self._bot.spawn(self._work_off(game), f"answer guesses in channel {game.channel_id}")
        self._lines[game.channel_id].append(_Owed(message_id, turn, replaces))

    def warn(self, game: Game, player_id: int, message_id: int, text: str) -> None:
        """Reply to a player about a problem, but not again for two minutes."""
        if not self._warnings.wait(player_id):
            self._warnings.spend(player_id)
            self._bot.spawn(self.say(game, text, message_id), "warn a player")

    async def say(self, game: Game, text: str, reply_to: int | None = None) -> None:
        """Post a line, where the bot may."""
        with suppress(ForbiddenError):
            await self._bot.outlet.send(game, Screen(text), reply_to=reply_to)

    async def _work_off(self, game: Game) -> None:
        line = self._lines[game.channel_id]
        try:
            while line:
                if len(line) > 1 and time.monotonic() - line[0].since > FOLD_AFTER_SECONDS:
                    turns = _one_summary(line)
                    await logged(self.say(game, verdicts.summary(turns)), "sum up guesses")
                else:
                    await logged(self._answer(game, line.popleft()), "answer a guess")
        finally:
            del self._lines[game.channel_id]

    async def _answer(self, game: Game, owed: _Owed) -> None:
        if emoji := verdicts.reaction(owed.turn):
            try:
                await self._bot.outlet.react(game, owed.message_id, emoji, owed.replaces)
            except (ForbiddenError, discord.HTTPException):
                pass  # say it in words instead
            else:
                return
        await self.say(game, verdicts.reply(owed.turn), owed.message_id)


def _one_summary(line: deque[_Owed]) -> list[Turn]:
    """Take as many guesses from the front of the line as one message can name."""
    turns, room = [], _SUMMARY_LETTERS
    while line and room > 0:
        turns.append(line.popleft().turn)
        room -= sum(len(verdict.word) + 2 for verdict in turns[-1].verdicts)
    return turns
