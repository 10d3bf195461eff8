"""A game's life: it starts, is shown, ends, and is revealed."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.bee.rules.model import Ending, Game, Mode
from bot.bee.rules.progress import GameState, may_end
from bot.bee.store import finds, games
from bot.bee.store.games import NewGame
from bot.core.database import Database
from bot.core.limits import Locks
from bot.solver import InputError

GAME_OVER = "That game is over. Start another with /bee."


class Games:
    """The games of this process's servers.

    The database is the record. Memory holds only which games are open, so that chat in other
    channels costs no query.
    """

    def __init__(self, db: Database) -> None:
        self.db = db
        #: Held while a channel's game is read and then changed.
        self.lock = Locks()
        self._open: dict[int, Game] = {}
        self._running: dict[int, int] = {}
        self._by_server: dict[int, set[int]] = {}

    async def load(self, is_ours: Callable[[Game], bool]) -> None:
        """Pick up the games that were open when the bot last stopped."""
        for game in filter(is_ours, await games.not_revealed(self.db.reader)):
            self.track(game)

    def running_in(self, channel_id: int) -> Game | None:
        """The game being played in a channel."""
        return self._open.get(self._running.get(channel_id, 0))

    def get(self, game_id: int) -> Game | None:
        """A game that is running, or whose reveal is owed."""
        return self._open.get(game_id)

    def open_games(self, server_id: int | None = None) -> list[Game]:
        """The games that `get` knows, of one server or all, oldest first."""
        ids = self._open if server_id is None else sorted(self._by_server.get(server_id, ()))
        return [self._open[game_id] for game_id in ids]

    def in_play(
        self, server_id: int, letters: str, *, mode: Mode | None = None, leeway: int = 0
    ) -> bool:
        """Whether a server is playing these letters, give or take `leeway`, in a mode or any."""
        return any(
            not game.ending
            and len(set(game.honeycomb) - set(letters)) <= leeway
            and mode in (None, game.mode)
            for game in self.open_games(server_id)
        )

    async def state(self, game_id: int) -> GameState:
        """A game as it stands, running or not."""
        state = await finds.state(self.db.reader, game_id)
        if state is None:
            if game := self.get(game_id):  # /forgetme, in another process
                self.untrack(game)
            raise InputError("That game has been deleted. Start another with /bee.")
        return state

    async def start(self, new: NewGame, now: int) -> Game:
        """Start a game. If somebody was quicker, theirs is returned instead."""
        async with self.lock(new.channel_id):
            if running := self.running_in(new.channel_id):
                return running
            async with self.db.writing() as sql:
                game = await games.create(sql, new, now)
            return self.track(game)

    async def shown(self, game: Game, message_id: int) -> None:
        """Record a game's new scoreboard."""
        # Memory first: if the write fails, the message still exists and must not be posted again.
        self._change(game, scoreboard_id=message_id, opened_id=game.opened_id or message_id)
        async with self.db.writing() as sql:
            await games.set_scoreboard(sql, game.id, message_id)

    async def shuffle(self, game: Game) -> None:
        """Show the outer letters in another order."""
        center, outer = game.honeycomb[0], game.honeycomb[1:]
        while (order := "".join(random.sample(outer, len(outer)))) == outer:
            continue
        async with self.db.writing() as sql:
            await games.set_order(sql, game.id, center + order)
        self._change(game, honeycomb=center + order)

    async def activity(self, game: Game) -> tuple[int, int]:
        """When a game was last guessed in, and the last message that has been read for it."""
        return await games.activity(self.db.reader, game.id)

    async def mark_read(self, game: Game, message_id: int) -> None:
        """Record that a channel holds no unread guess up to a message."""
        async with self.db.writing() as sql:
            await games.mark_read(sql, game.id, message_id)

    async def check_may_end(self, game: Game, player_id: int, moderator: bool, now: int) -> None:
        """Refuse a player who may not end a game."""
        active_at, _ = await self.activity(game)
        if not may_end(game, player_id, moderator=moderator, idle=now - active_at):
            raise InputError(
                "Only the player who started this game or a moderator can end it. "
                "Anyone can once it has been idle for a day."
            )

    async def end(self, game: Game, ending: Ending, now: int) -> None:
        """End a game, unless it has ended already."""
        async with self.lock(game.channel_id):
            if self._running.get(game.channel_id) == game.id:
                async with self.db.writing() as sql:
                    await games.end(sql, game.id, ending, now)
                self.ended(game, ending)

    def ended(self, game: Game, ending: Ending) -> None:
        """Note that a committed transaction ended a game."""
        self._running.pop(game.channel_id, None)
        self._change(game, ending=ending)

    async def revealed(self, game: Game) -> None:
        """Record that a game's reveal is no longer owed."""
        self.untrack(game)
        async with self.db.writing() as sql:
            await games.set_revealed(sql, game.id)

    def track(self, game: Game) -> Game:
        """Note that a committed transaction holds an open game."""
        self._open[game.id] = game
        self._by_server.setdefault(game.server_id, set()).add(game.id)
        if not game.ending:
            self._running[game.channel_id] = game.id
        return game

    def untrack(self, game: Game) -> None:
        """Note that a game is finished with, or deleted."""
        self._open.pop(game.id, None)
        self._by_server.get(game.server_id, set()).discard(game.id)
        if self._running.get(game.channel_id) == game.id:
            del self._running[game.channel_id]

    def _change(self, game: Game, **changes: Any) -> None:
        if game.id in self._open:
            self._open[game.id] = replace(self._open[game.id], **changes)
