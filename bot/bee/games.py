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
        """Reload venues into the cache, and return those that exist and that this process runs."""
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
        """Remove a venue from the in-memory cache of unclosed venues, if it is there."""
        if venue := self._unclosed.pop(venue_id, None):
            self._ids_by_channel[venue.channel_id].discard(venue_id)
            if not self._ids_by_channel[venue.channel_id]:
                del self._ids_by_channel[venue.channel_id]

    async def load(self, now: int) -> None:
        """Fill the cache with the venues that were in use when the bot last stopped."""
        await self.refresh(await venues.ids_in_use(self.db.reader, now - _REMEMBERED))

    async def drop_deleted(self) -> None:
        """Take the venues that have been deleted from the database out of the cache."""
        cached = set(self._unclosed)
        await self.refresh(cached - await venues.ids_in_use(self.db.reader, closed_since=math.inf))

    def cached_venue(self, venue_id: int) -> Venue | None:
        """Return a venue from the cache, or None if it is closed or another process runs it."""
        return self._unclosed.get(venue_id)

    def all_venues(self) -> list[Venue]:
        """List every venue of this process that is not closed."""
        return list(self._unclosed.values())

    def venues_in(self, channel_id: int) -> list[Venue]:
        """List the games that a channel has not finished with, as venues, in the order played.

        Only the last can still be in play. The others are having their last guesses answered.
        """
        here = (self._unclosed[id_] for id_ in self._ids_by_channel.get(channel_id, ()))
        return sorted(here, key=lambda venue: (venue.is_playing, venue.opened_id or math.inf))

    def playing_in(self, channel_id: int) -> Venue | None:
        """Return the venue of the game that a channel is playing now, if it is playing one."""
        return next((venue for venue in self.venues_in(channel_id) if venue.is_playing), None)

    def last_closed_in(self, channel_id: int) -> Venue | None:
        """Return a channel's latest closed venue, if it closed within about a day."""
        return self._last_closed.get(channel_id)

    def venue_of_message(self, channel_id: int, message_id: int) -> Venue | None:
        """Return the venue of the game that a channel was playing when a message was sent.

        That is the last unclosed one whose first scoreboard came before the message, or else one
        whose scoreboard is yet to be posted, or else None.
        """
        here = self.venues_in(channel_id)
        opened = [venue for venue in here if venue.opened_id and venue.opened_id < message_id]
        if opened:
            return opened[-1]
        return next((venue for venue in here if venue.opened_id is None), None)

    async def unclosed_venues(self, game: Game) -> list[Venue]:
        """List a game's venues that this process runs and that are not closed."""
        ids = await venues.unclosed_ids(self.db.reader, game.id)
        return [self._unclosed[id_] for id_ in ids if id_ in self._unclosed]

    async def read_venue(self, venue_id: int) -> Venue | None:
        """Read a venue from the database, closed or not. Return None if it has been deleted."""
        return next(iter(await venues.with_ids(self.db.reader, [venue_id])), None)

    async def venue_of_game(self, game_id: int, player_id: int) -> Venue:
        """Read a game's venue in a player's DM. Raise GameDeletedError if there is none.

        A `player_id` of 0 (EVERYBODY) asks for the venue in the server's channel.
        """
        venue = await venues.of_game(self.db.reader, game_id, player_id)
        if venue is None:
            raise GameDeletedError
        return venue

    async def state(
        self, venue_id: int, player_id: int | None = None, sql: Sql | None = None
    ) -> GameState:
        """Read a game as a player sees it from a venue, or by default as the venue shows it.

        With `sql`, it is read inside that transaction.
        """
        state = await finds.state(sql or self.db.reader, venue_id, player_id, self.hosts_words)
        if state is None:
            raise GameDeletedError
        return state

    async def hive(self, state: GameState, most: int = _LEADERS_SHOWN) -> Hive:
        """Read what all of a game's players have done together, with the `most` best of them."""
        sql, game, words = self.db.reader, state.game, state.found
        if game.mode is Mode.SOLO:
            words = await finds.words(sql, game.id) - state.dropped
        leaders, players = await finds.leaders(sql, game.id, most)
        return Hive(words, with_places(leaders), players)

    async def owed_work(self) -> list[Venue]:
        """Read the venues, of any process, whose channels are waiting for a post or an edit.

        They are those that are opening or closing, and those whose scoreboards are out of date.
        """
        return await venues.owed_work(self.db.reader)

    async def start(self, new: NewGame, site: Site, now: int) -> list[Venue]:
        """Start a game in a channel, and return the venues that changed.

        If a game that started there is running already, its venue is returned and nothing starts.
        """
        async with self.changing() as change:
            current = await venues.playing_in(change.sql, site.channel_id)
            if current and current.is_home:
                change.venue_ids.add(current.id)
            else:
                await phases.start_game(change, new, site, now)
        return change.venues

    async def end(self, game: Game, ending: Ending, at: int) -> list[Venue]:
        """End a game as of a moment, and return the venues that changed."""
        async with self.changing() as change:
            await phases.end_game(change, game, ending, at)
        return change.venues

    async def reveal(self, game: Game, at: int) -> list[Venue]:
        """Record that an ended game's results have been posted, or never can be.

        The DMs that play it start closing. Return the venues that changed.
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
        """Record the message that is now a venue's scoreboard."""
        async with self.changing() as change:
            await phases.record_scoreboard(change, venue_id, message_id)

    async def mark_stale(self, venue_id: int) -> None:
        """Store that a venue's scoreboard is out of date, so that even a restart will redraw it."""
        async with self.changing(venue_id) as change:
            await venues.mark_stale(change.sql, [venue_id])

    async def mark_shown(self, venue_id: int, version: int) -> None:
        """Store that a venue's scoreboard is up to date as of a version number.

        This is also called when the bot gives up on showing that version.
        """
        async with self.changing(venue_id) as change:
            await venues.mark_shown(change.sql, venue_id, version)

    async def mark_read(self, venue_id: int, message_id: int) -> None:
        """Record that a venue's channel holds no unscored guess up to a message."""
        async with self.changing(venue_id) as change:
            await venues.mark_read(change.sql, venue_id, message_id)

    async def mark_warned(self, venue_id: int) -> None:
        """Record that a venue's channel has been told that its game's time is nearly up."""
        async with self.changing(venue_id) as change:
            await venues.set_warned(change.sql, venue_id)

    async def mark_morning_sent(self, venue: Venue) -> None:
        """Record that a subscriber's DM has been told of the last daily, or needs no telling."""
        async with self.changing(venue.id) as change:
            await venues.set_owes_morning(change.sql, venue.game.id, venue.player_id, owes=False)

    async def shuffle(self, venue: Venue) -> None:
        """Store another order for the outer letters that a venue shows."""
        center, outer = venue.letters[0], venue.letters[1:]
        order = outer
        while order == outer:
            order = "".join(random.sample(outer, len(outer)))
        async with self.changing(venue.id) as change:
            await venues.set_letters(change.sql, venue.id, center + order)


def _is_later(venue: Venue, other: Venue | None) -> bool:
    """Say whether a venue opened no earlier than another one in its channel."""
    return other is None or (venue.opened_id or 0) >= (other.opened_id or 0)
