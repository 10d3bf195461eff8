"""Take guesses from a channel's messages: live, edited, or missed while the bot was away."""

import logging
from collections import OrderedDict
from typing import TYPE_CHECKING, NamedTuple

import discord

from bot.bee import guessing
from bot.bee.rules.model import DAY, Game, Mode
from bot.bee.rules.reading import read_guess
from bot.core.database import StoreError
from bot.core.limits import Allowance, Locks
from cogs.bee.feedback import Feedback
from cogs.bee.screens import verdicts
from cogs.ui.errors import NOT_SAVED, logged
from cogs.ui.feature import milliseconds, now, player

if TYPE_CHECKING:
    from bot.client import Wordhive

log = logging.getLogger(__name__)

#: How many messages of a channel are read after an absence, oldest first.
CATCH_UP_LIMIT = 500
#: Discord does not say whether a DM has new messages, so only recent games are looked at.
_DM_CATCH_UP = 7 * DAY
_MESSAGES_REMEMBERED = 10_000
_SPEECH = (discord.MessageType.default, discord.MessageType.reply)

SOLO_ONLY = (
    "This is a solo game, so words stay secret. Guess with the **Guess** button or `/guess`."
)
CANT_READ = (
    "I can't read messages here unless they mention me. Use the **Guess** button or `/guess`."
)


class _Seen(NamedTuple):
    """A message's words so far, as hashes, its reaction for a miss, and whether it scored."""

    words: tuple[int, ...] = ()
    miss: str | None = None
    scored: bool = False


class Intake:
    """Reads each channel's guesses in order, and each only once."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        self._feedback = Feedback(bot)
        self._in_order = Locks()
        self._behind: set[int] = set()
        self._attempts = Allowance(burst=0, per_second=1 / 20)
        self._seen: OrderedDict[int, _Seen] = OrderedDict()

    def receive(self, message: discord.Message, *, edited: bool = False) -> None:
        """Look at a message. Chat costs no query and gets no response."""
        game = self._bot.games.running_in(message.channel.id)
        if game is None or self._bot.stopping:
            return
        if not edited:
            self._bot.scoreboards.pushed_up(game, message.id)
        if words := self._words(game, message):
            self._bot.spawn(
                self._take_live(game, message, words), f"score a guess in game {game.id}"
            )
        elif (
            not self._bot.settings.message_content
            and _replies_to(message, game)
            and not message.content
        ):
            self._feedback.warn(game, message.author.id, message.id, CANT_READ)

    def fell_behind(self, games: list[Game]) -> None:
        """Note that messages for these games may have been missed."""
        self._behind.update(
            game.id for game in games if game.mode is Mode.TOGETHER and not game.ending
        )

    def start_catching_up(self, game: Game) -> None:
        """Read what a game missed, in the background, if there is a sign of anything."""
        if game.id in self._behind:
            self._bot.spawn(self._catch_up_if_needed(game), f"catch up on game {game.id}")

    async def drain(self, game: Game) -> None:
        """Score every guess that was sent until now. Called before the clock ends a game."""
        async with self._in_order(game.channel_id):
            await self._catch_up(game)

    async def _take_live(self, game: Game, message: discord.Message, words: list[str]) -> None:
        async with self._in_order(game.channel_id):
            if game.opened_id is None:  # its first scoreboard is on the way
                async with self._bot.scoreboards.lock(game.channel_id):
                    pass
            await self._catch_up(game)
            await self._take(game, message, words, in_order=game.id not in self._behind)

    async def _catch_up_if_needed(self, game: Game) -> None:
        active_at, read_id = await self._bot.games.activity(game)
        channel = self._bot.outlet.channel(game)
        if channel and (getattr(channel, "last_message_id", None) or 0) <= read_id:
            self._behind.discard(game.id)
        elif channel or (game.in_dm and now() - active_at < _DM_CATCH_UP):
            what = f"catch up on game {game.id}"
            self._bot.spawn_when_free(2, lambda: self.drain(game), what, bulk=True)

    async def _catch_up(self, game: Game) -> None:
        """Read what was missed. After a failure the game stays behind, and is tried again later."""
        if game.id not in self._behind or self._attempts.wait(game.id):
            return
        if await logged(self._read_missed(game), f"catch up on game {game.id}"):
            self._behind.discard(game.id)
        else:
            self._attempts.spend(game.id)
            self._bot.alarm.retry()

    async def _read_missed(self, game: Game) -> None:
        _, after = await self._bot.games.activity(game)
        if not after:  # it has no scoreboard yet
            return
        last, guesses = after, 0
        async for message in self._bot.outlet.history(game, CATCH_UP_LIMIT, after=after):
            self._bot.scoreboards.pushed_up(game, message.id)
            if words := self._words(game, message):
                await self._take(game, message, words, in_order=True)
                guesses += 1
            last = message.id
        if last > after:
            await self._bot.games.mark_read(game, last)
            self._bot.scoreboards.touch(game)
            log.info("Game %d caught up; guesses read: %d", game.id, guesses)

    def _words(self, game: Game, message: discord.Message) -> list[str]:
        if message.author.bot or message.type not in _SPEECH:
            return []
        # Replying to any of the bot's messages pings it, so only a typed mention counts.
        me = self._bot.user
        addressed = _replies_to(message, game) or (me is not None and me.id in message.raw_mentions)
        return read_guess(message.content, game.honeycomb, addressed=addressed)

    async def _take(
        self, game: Game, message: discord.Message, words: list[str], *, in_order: bool
    ) -> None:
        seen, author = self._seen.get(message.id, _Seen()), message.author
        if not (new := [word for word in words if hash(word) not in seen.words]):
            return  # the same event again, or an edit that guesses nothing more
        if game.mode is Mode.SOLO:
            if await guessing.first_redirect(self._bot.games, game, author.id):
                await self._feedback.say(game, SOLO_ONLY, message.id)
            return
        sent_at = milliseconds(message.edited_at or message.created_at)
        guess = guessing.Guess(player(author), new, message.id, sent_at, in_order=in_order)
        try:
            turn = await guessing.play(self._bot.games, game, guess)
        except StoreError as error:
            log.warning("Game %d: a guess was not saved: %s", game.id, error)
            self._feedback.warn(game, author.id, message.id, NOT_SAVED)
            return
        if turn and turn.verdicts:
            miss = None if turn.points else verdicts.reaction(turn)
            scored = seen.scored or turn.points > 0
            self._seen[message.id] = _Seen((*seen.words, *map(hash, new)), miss, scored)
            if len(self._seen) > _MESSAGES_REMEMBERED:
                self._seen.popitem(last=False)
            if turn.points or not seen.scored:  # chatter added to a find does not spoil its tick
                self._feedback.give(message.id, turn, seen.miss)
            self._bot.scoreboards.after(turn, cheer=len(turn.verdicts) == 1)


def _replies_to(message: discord.Message, game: Game) -> bool:
    return message.reference is not None and message.reference.message_id == game.scoreboard_id
