"""A venue's two lasting messages, the scoreboard and the reveal, drawn from the database."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.bee.dmdetails import dm_details
from bot.bee.games import Games
from bot.bee.pictures import draw_honeycomb
from bot.bee.races import tally_after
from bot.bee.rules.model import Venue
from bot.bee.schedules import closing_time
from bot.bee.standing import group_record
from cogs.bee.controls import BeeControl
from cogs.bee.screens.dm import dm_scoreboard
from cogs.bee.screens.reveal import morning_post, reveal
from cogs.bee.screens.scoreboard import server_scoreboard
from cogs.channels.live import LiveStatus
from cogs.channels.posts import Post
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)


def post_of(venue: Venue, first_button: BeeControl) -> Post:
    """Return the Post that identifies a game's next message, so that it is never sent twice.

    A message is known by its first button: GUESS for a scoreboard, and CARD for the final results.
    """
    return Post(venue, custom_id(first_button, venue.game.id), venue.scoreboard_id or venue.read_id)


async def draw_reveal(games: Games, venue: Venue) -> Screen:
    """Draw the message of final results that ends a game in one channel, daily or not."""
    state = await games.state(venue.id)
    hive, game = await games.hive(state), state.game
    if venue.in_dm or game.day is None:
        return reveal(state, hive, await tally_after(games.db, game))
    return morning_post(state, hive, await group_record(games.db, game, game.day))


@dataclass
class ScoreboardSubject:
    """Reads, draws and records scoreboards for LiveMessages. Each key is a venue's id."""

    games: Games
    #: Raises an event, with a server's id.
    dispatch: Callable[[str, int], None]
    hears_chat: bool

    async def status(self, key: int) -> LiveStatus | None:
        """Read the message id and the versions of a game's scoreboard in one channel.

        `key` is the id of that venue. Return None if it has been deleted.
        """
        venue = await self.games.read_venue(key)
        if venue is None:
            return None
        return LiveStatus(
            post_of(venue, BeeControl.GUESS),
            venue.scoreboard_id,
            venue.version,
            venue.shown_version,
            is_final=not venue.is_playing,
            ping_role=None if venue.in_dm else venue.game.role_id,
        )

    async def draw(self, key: int, *, with_picture: bool) -> Screen:
        """Draw a game's scoreboard for one channel, with the honeycomb's picture if asked.

        `key` is the id of that venue.
        """
        state = await self.games.state(key)
        venue = state.venue
        picture = await asyncio.to_thread(draw_honeycomb, venue.letters) if with_picture else None
        if venue.in_dm:
            return dm_scoreboard(state, await dm_details(self.games, state), picture)
        hive, closes_at = (
            await self.games.hive(state),
            await closing_time(self.games.db, venue.game),
        )
        return server_scoreboard(
            state, hive, picture, hears_chat=self.hears_chat, closes_at=closes_at
        )

    async def record_message(self, key: int, message_id: int, version: int) -> None:
        """Store which message is a game's scoreboard in one channel, the venue with the id `key`.

        The first is logged, and a daily's first in its own channel raises the event `daily_posted`.
        """
        venue = self.games.cached_venue(key)
        await self.games.record_scoreboard(key, message_id)
        if venue and venue.opened_id is None:
            log.info("Game %d started in channel %d", venue.game.id, venue.channel_id)
            if venue.game.is_daily and not venue.in_dm:
                self.dispatch("daily_posted", venue.server_id)

    async def record_stale(self, key: int) -> None:
        """Store that a game's scoreboard in one channel, the venue `key`, is out of date."""
        await self.games.mark_stale([key])

    async def record_shown(self, key: int, version: int) -> None:
        """Store that a game's scoreboard in one channel, the venue `key`, shows a version.

        The same is stored when the bot gives up on showing that version.
        """
        await self.games.mark_shown(key, version)
