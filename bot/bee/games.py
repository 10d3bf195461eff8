"""Reading and changing games, with a cache of their venues so that chat costs no query.

The database is the record, and `Games.refresh` is the only code that fills the cache. Play goes
through `Games.changing`, which refreshes the venues that it touched once it is committed. A change
of house words, a deletion and another process's writes are picked up by `cogs/bee/recovery.py`.
"""

import math
import random
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager

from cachetools import TTLCache

from bot.bee import phases
from bot.bee.phases import Change, Site
from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Ending, Game, Mode, Stage, Venue
from bot.bee.rules.progress import GameState, Hive, with_places
from bot.bee.store import finds, venues
from bot.bee.store.games import NewGame
from bot.core.database import Database, Sql
from bot.core.times import DAY, SECOND
from bot.solver import InputError

GAME_OVER = "That game is over. Start another with /bee."
#: How long a channel's last game is remembered, for answering words that are typed too late.
_REMEMBERED = DAY
_LEADERS_SHOWN = 10


class GameDeletedError(InputError):
    """A game is not in the database, as after /forgetme or a restore."""

    def __init__(self) -> None:
        super().__init__("I no longer have that game. Run /bee for this channel's, or a new one.")


class Games:
    """The games of the channels that this process runs. `is_ours` tells those by server id."""

    def __init__(
        self, db: Database, hosts_words: HouseWords, is_ours: Callable[[int], bool]
    ) -> None:
        self.db = db
        self.hosts_words = hosts_words
        self._is_ours = is_ours
        self._unclosed: dict[int, Venue] = {}
        self._ids_by_channel: dict[int, set[int]] = {}
        self._last_closed: TTLCache[int, Venue] = TTLCache(100_000, _REMEMBERED / SECOND)

    @asynccontextmanager
    async def changing(self, *venue_ids: int) -> AsyncIterator[Change]:
        """Run a block as one transaction, then reload the cached venues that it changed.

        A venue is a game in one channel. Those in `venue_ids` are reloaded, and so are any that the
        block adds to the yielded Change.
        """
        async with self.db.writing() as sql:
            change = Change(sql, set(venue_ids))
            yield change
        change.venues = await self.refresh(change.venue_ids)

    async def refresh(self, venue_ids: Collection[int]) -> list[Venue]:
        """Reload some venues, each a game in one channel, from the database into the cache.

        Return those that still exist and whose channels this bot process is in charge of.
        """
        stored = await venues.with_ids(self.db.reader, venue_ids)
        ours = [venue for venue in stored if self._is_ours(venue.server_id)]
        for venue_id in venue_ids:
            self._uncache(venue_id)
        for venue in ours:
            if venue.stage is not Stage.CLOSED:
                self._unclosed[venue.id] = venue
                self._ids_by_channel.setdefault(venue.channel_id, set()).add(venue.id)
            elif _is_later(venue, self._last_closed.get(venue.channel_id)):
                self._last_closed[venue.channel_id] = venue
        return ours

    def _uncache(self, venue_id: int) -> None:
        """Remove a venue (a game in one channel) from the in-memory cache of those in use."""
        if venue := self._unclosed.pop(venue_id, None):
            self._ids_by_channel[venue.channel_id].discard(venue_id)
            if not self._ids_by_channel[venue.channel_id]:
                del self._ids_by_channel[venue.channel_id]

    async def load(self, now: int) -> None:
        """Fill the cache at start-up with each channel's current games, and the last day's."""
        await self.refresh(await venues.ids_in_use(self.db.reader, now - _REMEMBERED))

    async def drop_deleted(self) -> None:
        """Drop from the in-memory cache the games that have been deleted from the database."""
        cached = set(self._unclosed)
        await self.refresh(cached - await venues.ids_in_use(self.db.reader, closed_since=math.inf))

    def cached_venue(self, venue_id: int) -> Venue | None:
        """Return a cached venue, which is one game in one channel, without a database query.

        Return None if the channel has finished with the game, or another bot process runs it.
        """
        return self._unclosed.get(venue_id)

    def all_venues(self) -> list[Venue]:
        """List the games in use in this bot process's channels, as a Venue per game and channel.

        A game is in use until its last guesses there have been answered. No query is made.
        """
        return list(self._unclosed.values())

    def venues_in(self, channel_id: int) -> list[Venue]:
        """List the games that a channel has not finished with, as venues, in the order played.

        Only the last can still be in play. The others are having their last guesses answered.
        """
        here = (self._unclosed[id_] for id_ in self._ids_by_channel.get(channel_id, ()))
        return sorted(here, key=lambda venue: (venue.is_playing, venue.opened_id or math.inf))

    def playing_in(self, channel_id: int) -> Venue | None:
        """Return the game that a channel is playing now, as a Venue, or None if there is none."""
        return next((venue for venue in self.venues_in(channel_id) if venue.is_playing), None)

    def last_closed_in(self, channel_id: int) -> Venue | None:
        """Return the last game that a channel finished with, if that was within about a day."""
        return self._last_closed.get(channel_id)

    def venue_of_message(self, channel_id: int, message_id: int) -> Venue | None:
        """Return the game that a channel was playing when a message was sent, as a Venue.

        Of the games that the channel has not finished with, that is the last whose first scoreboard
        came before the message, or else one whose scoreboard is yet to be posted, or else None.
        """
        here = self.venues_in(channel_id)
        opened = [venue for venue in here if venue.opened_id and venue.opened_id < message_id]
        if opened:
            return opened[-1]
        return next((venue for venue in here if venue.opened_id is None), None)

    async def unclosed_venues(self, game: Game) -> list[Venue]:
        """List a Venue for each channel or DM that has not yet finished with a game.

        Channels that another bot process is in charge of are left out.
        """
        ids = await venues.unclosed_ids(self.db.reader, game.id)
        return [self._unclosed[id_] for id_ in ids if id_ in self._unclosed]

    async def read_venue(self, venue_id: int) -> Venue | None:
        """Read a venue (one game in one channel) from the database, or None if it is deleted."""
        return next(iter(await venues.with_ids(self.db.reader, [venue_id])), None)

    async def venue_of_game(self, game_id: int, player_id: int) -> Venue:
        """Read the record of a game in one player's DM. Raise GameDeletedError if there is none.

        A `player_id` of 0 (EVERYBODY) asks for its record in the server's channel.
        """
        venue = await venues.of_game(self.db.reader, game_id, player_id)
        if venue is None:
            raise GameDeletedError
        return venue

    async def state(
        self, venue_id: int, player_id: int | None = None, sql: Sql | None = None
    ) -> GameState:
        """Read a game's puzzle and found words as a player sees them in one channel (a venue).

        With no `player_id`, they are as that channel's scoreboard shows them. With `sql`, they are
        read inside that transaction. Raise GameDeletedError if the game is gone.
        """
        state = await finds.state(sql or self.db.reader, venue_id, player_id, self.hosts_words)
        if state is None:
            raise GameDeletedError
        return state

    async def hive(self, state: GameState, most: int = _LEADERS_SHOWN) -> Hive:
        """Read the words found by all of a game's players, their number, and the top `most`.

        Players are placed by the points that they scored without clues, and then by bonus points.
        """
        sql, game, words = self.db.reader, state.game, state.found
        if game.mode is Mode.SOLO:
            words = await finds.words(sql, game.id) - state.dropped
        leaders, players = await finds.leaders(sql, game.id, most)
        return Hive(words, with_places(leaders), players)

    async def owed_work(self) -> list[Venue]:
        """Read the venues (each a game in one channel) that are waiting for a post or an edit.

        The game is starting or finishing there, or its scoreboard is out of date. Channels that
        other bot processes run are included.
        """
        return await venues.owed_work(self.db.reader)

    async def start(self, new: NewGame, site: Site, now: int) -> list[Venue]:
        """Start a game in a channel, unless one that began in that channel is still running.

        Return the venues (each a game in one channel) whose messages the caller is to post or edit.
        If nothing starts, that is the running game's.
        """
        async with self.changing() as change:
            current = await venues.playing_in(change.sql, site.channel_id)
            if current and current.is_home:
                change.venue_ids.add(current.id)
            else:
                await phases.start_game(change, new, site, now)
        return change.venues

    async def end(self, game: Game, ending: Ending, at: int) -> list[Venue]:
        """End a game as of the time `at`, for the reason `ending`.

        Return the changed venues (each a game in one channel), for the caller to post the results.
        """
        async with self.changing() as change:
            await phases.end_game(change, game, ending, at)
        return change.venues

    async def reveal(self, game: Game, at: int) -> list[Venue]:
        """Record that an ended game's results have been posted, or never can be.

        The DMs that play it stop doing so. Return the changed venues (each the game in one
        channel), so that the caller can have their last guesses answered and their scoreboards
        edited.
        """
        async with self.changing() as change:
            await phases.reveal_game(change, game, at)
        return change.venues

    async def close(self, venue_id: int, now: int) -> None:
        """Mark a game as finished with in one channel, once its last guesses are dealt with.

        Nothing changes if the game's results have yet to be posted there.
        """
        async with self.changing() as change:
            await phases.close_venue(change, venue_id, now)

    async def record_scoreboard(self, venue_id: int, message_id: int) -> None:
        """Record which message is now a game's scoreboard in one channel."""
        async with self.changing() as change:
            await phases.record_scoreboard(change, venue_id, message_id)

    async def mark_stale(self, venue_ids: Collection[int]) -> list[Venue]:
        """Store that games' scoreboards in some channels need redrawing, even after a restart.

        Return those venues, each a game in one channel, as they then are.
        """
        async with self.changing(*venue_ids) as change:
            await venues.mark_stale(change.sql, venue_ids)
        return change.venues

    async def mark_shown(self, venue_id: int, version: int) -> None:
        """Store that a game's scoreboard in one channel is up to date as of a version number.

        This is also called when the bot gives up on showing that version.
        """
        async with self.changing(venue_id) as change:
            await venues.mark_shown(change.sql, venue_id, version)

    async def mark_read(self, venue_id: int, message_id: int) -> None:
        """Record that a game's guesses in one channel have all been scored, up to a message."""
        async with self.changing(venue_id) as change:
            await venues.mark_read(change.sql, venue_id, message_id)

    async def mark_warned(self, venue_id: int) -> None:
        """Record that one channel of a timed game has been told that time is nearly up."""
        async with self.changing(venue_id) as change:
            await venues.set_warned(change.sql, venue_id)

    async def mark_morning_sent(self, venue: Venue) -> None:
        """Record that a subscriber has had their result in the previous daily, or needs none.

        That message goes to their DM just before the scoreboard of today's daily, which is `venue`.
        """
        async with self.changing(venue.id) as change:
            await venues.set_owes_morning(change.sql, venue.game.id, venue.player_id, owes=False)

    async def shuffle(self, venue: Venue) -> None:
        """Store a new random order for the six outer letters on one channel's scoreboard."""
        center, outer = venue.letters[0], venue.letters[1:]
        order = outer
        while order == outer:
            order = "".join(random.sample(outer, len(outer)))
        async with self.changing(venue.id) as change:
            await venues.set_letters(change.sql, venue.id, center + order)


def _is_later(venue: Venue, other: Venue | None) -> bool:
    """Say whether a game's first scoreboard in a channel is no older than another game's there.

    The answer is True if there is no `other`.
    """
    return other is None or (venue.opened_id or 0) >= (other.opened_id or 0)
