"""A game's life: it starts, is shown, ends, and is revealed."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cachetools import TTLCache

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Ending, Game
from bot.bee.rules.progress import GameState, may_end
from bot.bee.store import finds, games
from bot.bee.store.games import NewGame
from bot.core.database import Database, Sql
from bot.core.times import DAY, SECOND
from bot.solver import InputError

GAME_OVER = "That game is over. Start another with /bee."
_REMEMBERED = DAY


class GameDeletedError(InputError):
    """The game went with its player's or its server's data."""


class Games:
    """The games of this process's servers.

    The database is the record. Memory holds a copy of the open games, which are those that have
    not been revealed, so that chat costs no query.
    """

    def __init__(self, db: Database, hosts_words: HouseWords) -> None:
        self.db, self._hosts_words = db, hosts_words
        self._open: dict[int, Game] = {}
        self._by_channel: dict[int, set[int]] = {}
        self._last_closed: TTLCache[int, Game] = TTLCache(100_000, _REMEMBERED / SECOND)

    async def load(self, is_ours: Callable[[Game], bool], now: int) -> None:
        """Pick up the games that were open when the bot last stopped."""
        for game in filter(is_ours, await games.not_revealed(self.db.reader)):
            self.track(game)
        for game in filter(is_ours, await games.closed_since(self.db.reader, now - _REMEMBERED)):
            self._last_closed[game.channel_id] = game

    async def reload_dm(self, channel_id: int) -> None:
        """If a channel is a DM, take in the games that `dms` has started or ended there."""
        for game in await games.open_in(self.db.reader, channel_id):
            if game.in_dm and not self.track(game).ending and game.ending:
                self.update_copy(game, ending=game.ending, ended_at=game.ended_at)

    async def drop_deleted(self) -> None:
        """Let go of the games that are no longer in the database."""
        known = set(self._open)
        for game_id in known - await games.open_ids(self.db.reader):
            self._untrack(game_id)

    def get(self, game_id: int) -> Game | None:
        """An open game."""
        return self._open.get(game_id)

    def all(self) -> list[Game]:
        """Every open game."""
        return list(self._open.values())

    def in_channel(self, channel_id: int) -> list[Game]:
        """A channel's open games, in the order played. All but the last have ended."""
        here = (self._open[id_] for id_ in self._by_channel.get(channel_id, ()))
        return sorted(here, key=lambda game: (game.ended_at or math.inf, game.id))

    def last_closed_in(self, channel_id: int) -> Game | None:
        """A channel's latest game, if it was revealed within about a day."""
        return self._last_closed.get(channel_id)

    def running_in(self, channel_id: int) -> Game | None:
        """The game being played in a channel."""
        return next((game for game in self.in_channel(channel_id) if not game.ending), None)

    def played_by(self, channel_id: int, message_id: int) -> Game | None:
        """The game that a message belongs to: the last that opened before it, or one opening."""
        here = self.in_channel(channel_id)
        opened = [game for game in here if game.opened_id and game.opened_id < message_id]
        opening = [game for game in here if game.opened_id is None]
        return next(iter(opened[-1:] + opening), None)

    async def state(self, game_id: int, sql: Sql | None = None) -> GameState:
        """A game as it stands, open or not."""
        state = await finds.state(sql or self.db.reader, game_id, self._hosts_words)
        if state is None:
            self._untrack(game_id)  # /forgetme, in another process
            raise GameDeletedError("That game has been deleted. Start another with /bee.")
        return state

    async def start(self, new: NewGame, now: int) -> Game:
        """Start a game. If somebody was quicker, theirs is returned instead."""
        async with self.db.writing() as sql:
            running = await games.running(sql, new.server_id)
            theirs = [game for game in running if game.channel_id == new.channel_id]
            game = theirs[0] if theirs else await games.create(sql, new, now)
        return self.track(game)

    async def set_scoreboard(self, game: Game, message_id: int) -> None:
        """Record a game's new scoreboard."""
        # Memory first: if the write fails, the message still exists and must not be posted again.
        if game.opened_id is None:
            self.update_copy(game, opened_id=message_id, read_id=message_id)
        self.update_copy(game, scoreboard_id=message_id)
        async with self.db.writing() as sql:
            await games.set_scoreboard(sql, game.id, message_id)

    async def mark_stale(self, game: Game) -> None:
        """Record that a game's scoreboard must be looked at again, even after a stop."""
        async with self.db.writing() as sql:
            await games.mark_stale(sql, game.id)

    async def mark_shown(self, state: GameState) -> None:
        """Record that a scoreboard shows a state, or never can."""
        if state.shown_version < state.version:
            async with self.db.writing() as sql:
                await games.mark_shown(sql, state.game.id, state.version)

    async def mark_read(self, game: Game, message_id: int) -> None:
        """Record that a channel holds no unscored guess up to a message."""
        async with self.db.writing() as sql:
            await games.mark_read(sql, game.id, message_id)
        self.update_copy(game, read_id=message_id)

    async def shuffle(self, game: Game) -> None:
        """Show the outer letters in another order."""
        center, outer = game.honeycomb[0], game.honeycomb[1:]
        while (order := "".join(random.sample(outer, len(outer)))) == outer:
            continue
        async with self.db.writing() as sql:
            await games.set_order(sql, game.id, center + order)
        self.update_copy(game, honeycomb=center + order)

    async def check_may_end(self, game: Game, player_id: int, moderator: bool, now: int) -> None:
        """Refuse a player who may not end a game."""
        idle = now - await games.active_at(self.db.reader, game.id)
        if not may_end(game, player_id, moderator=moderator, idle=idle):
            starter = "the player who started this game or " * (game.starter_id is not None)
            raise InputError(
                f"Only {starter}a moderator can end it. Anyone can once it has been idle for a day."
            )

    async def end(self, game: Game, ending: Ending, at: int) -> None:
        """End a game, unless it has ended already. Guesses sent until then can still be scored."""
        async with self.db.writing() as sql:
            if game.id not in [running.id for running in await games.running(sql, game.server_id)]:
                return
            await games.end(sql, game.id, ending, at)
        self.update_copy(game, ending=ending, ended_at=at)

    async def revealed(self, game: Game) -> None:
        """Record that a game's reveal is no longer owed."""
        self._last_closed[game.channel_id] = self._open.get(game.id, game)
        self._untrack(game.id)
        async with self.db.writing() as sql:
            await games.set_revealed(sql, game.id)

    def track(self, game: Game) -> Game:
        """Take a copy of a game that a transaction has started."""
        self._by_channel.setdefault(game.channel_id, set()).add(game.id)
        return self._open.setdefault(game.id, game)

    def update_copy(self, game: Game, **changes: Any) -> None:
        """Change the copy of a game, as a transaction has changed the game."""
        if game.id in self._open:
            self._open[game.id] = replace(self._open[game.id], **changes)

    def _untrack(self, game_id: int) -> None:
        if game := self._open.pop(game_id, None):
            self._by_channel[game.channel_id].discard(game_id)
            if not self._by_channel[game.channel_id]:
                del self._by_channel[game.channel_id]
