"""A venue's scoreboard, as the subject of a live message."""

import asyncio
import logging

from bot.bee import dms
from bot.bee.games import Games
from bot.bee.pictures import draw_honeycomb
from bot.bee.rules.model import Venue
from cogs.bee.controls import BeeControl
from cogs.bee.screens.scoreboard import dm_scoreboard, server_scoreboard
from cogs.channels.live import LiveStatus
from cogs.channels.posts import Post
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)


def scoreboard_post(venue: Venue) -> Post:
    """Describe a venue's next scoreboard, so that it can be posted once and found again."""
    button_id = custom_id(BeeControl.GUESS, venue.game.id)
    return Post(venue, button_id, venue.scoreboard_id or venue.read_id)


class ScoreboardSubject:
    """Reads, draws and records scoreboards for LiveMessages. Each key is a venue's id."""

    def __init__(self, games: Games, *, hears_chat: bool) -> None:
        self._games = games
        self._hears_chat = hears_chat

    async def status(self, key: int) -> LiveStatus | None:
        """Read where a venue's scoreboard is and how fresh, or None if the venue is deleted."""
        venue = await self._games.read_venue(key)
        if venue is None:
            return None
        return LiveStatus(
            scoreboard_post(venue),
            venue.scoreboard_id,
            venue.version,
            venue.shown_version,
            is_final=not venue.is_playing,
            ping_role=None if venue.in_dm else venue.game.role_id,
        )

    async def draw(self, key: int, *, with_picture: bool) -> Screen:
        """Draw a venue's scoreboard from the database, with the honeycomb's picture if asked."""
        state = await self._games.state(key)
        venue = state.venue
        picture = await asyncio.to_thread(draw_honeycomb, venue.letters) if with_picture else None
        if venue.in_dm:
            return dm_scoreboard(state, await dms.details(self._games.db, venue), picture)
        hive = await self._games.hive(state)
        return server_scoreboard(state, hive, picture, hears_chat=self._hears_chat)

    async def record_message(self, key: int, message_id: int) -> None:
        """Store which message is a venue's scoreboard, and log it if it is the first."""
        venue = self._games.venue(key)
        await self._games.record_scoreboard(key, message_id)
        if venue and venue.opened_id is None:
            log.info("Game %d started in channel %d", venue.game.id, venue.channel_id)

    async def record_stale(self, key: int) -> None:
        """Store that a venue's scoreboard must be looked at again."""
        await self._games.mark_stale(key)

    async def record_shown(self, key: int, version: int) -> None:
        """Store that a venue's scoreboard shows a version, or never can."""
        await self._games.mark_shown(key, version)
