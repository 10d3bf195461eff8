"""The dailies that a player follows in their DM.

A player follows a server's daily once they have played one of them in their DM. From then on, a
word of the running daily counts when it is typed there, whatever else the DM is doing.
"""

from collections.abc import Awaitable, Callable, Collection

from cachetools import TTLCache

from bot.bee import phases
from bot.bee.games import Games
from bot.bee.phases import Site
from bot.bee.rules.model import Game, Phase, Venue
from bot.bee.rules.reading import could_fit
from bot.bee.store import following, venues
from bot.bee.store.following import FollowedDaily

_SECONDS_TO_TRUST_A_MEMBERSHIP = 600


class Following:
    """Finds a player's dailies, and puts one in their DM when that has no game.

    `has_left` asks Discord whether a person is outside a server, given the two ids in that order.
    """

    def __init__(self, games: Games, has_left: Callable[[int, int], Awaitable[bool]]) -> None:
        self._games = games
        self._has_left = has_left
        self._members: TTLCache[tuple[int, int], bool] = TTLCache(
            100_000, _SECONDS_TO_TRUST_A_MEMBERSHIP
        )

    async def dailies(self, player_id: int) -> list[FollowedDaily]:
        """List the running solo dailies whose words count when a player types them in their DM.

        They are those of the servers that the player is still in, and whose daily they have played
        in their DM before.
        """
        followed = await following.dailies(self._games.db.reader, player_id)
        return [daily for daily in followed if await self.may_play(daily.home.game, player_id)]

    async def fitting(
        self, player_id: int, words: Collection[str], other_than: Game | None = None
    ) -> list[FollowedDaily]:
        """List the running dailies, playable in a player's DM, whose letters fit one of `words`.

        The game `other_than` is left out, and so are those of servers that the player has left.
        """
        found = []
        for daily in await following.dailies(self._games.db.reader, player_id):
            game = daily.home.game
            is_wanted = other_than is None or game.id != other_than.id
            fits = any(could_fit(word, game.honeycomb) for word in words)
            if is_wanted and fits and await self.may_play(game, player_id):
                found.append(daily)
        return found

    async def may_play(self, game: Game, player_id: int) -> bool:
        """Say whether a game is a player's own, or that of a server that they are in."""
        key = (game.server_id, player_id)
        if game.server_id == player_id or key in self._members:
            return True
        if await self._has_left(game.server_id, player_id):
            return False
        self._members[key] = True
        return True

    async def first_post_id(self, player_id: int) -> int | None:
        """Return the id of the oldest message that posted a daily now playable in a player's DM.

        Return None if there is no such daily. Discord is not asked whether the player is still in
        those dailies' servers.
        """
        followed = await following.dailies(self._games.db.reader, player_id)
        return min((daily.home.opened_id or 0 for daily in followed), default=None)

    async def last_seen_id(self, player_id: int) -> int:
        """Return the id of the newest guess or scoreboard that is known in a player's DM."""
        return await following.last_seen_id(self._games.db.reader, player_id)

    async def recent_dms(self, since: int, server_id: int | None = None) -> dict[int, int]:
        """Map players to their DMs' ids, for each DM that stopped playing a daily since a time.

        With a `server_id`, only that server's dailies count.
        """
        return await following.dms_closed_since(self._games.db.reader, since, server_id)

    async def take_up(self, daily: Game, player_id: int, channel_id: int) -> list[Venue]:
        """Make a running daily the game of a DM that has none, counting words typed beforehand.

        Guesses are read from where the DM was last read, or from the daily's post if that is later.
        Return the venue of the game that the DM now plays, for the caller to post its scoreboard.
        The list is empty if the DM has no game after all, or if another process runs it.
        """
        async with self._games.changing() as change:
            sql = change.sql
            (home,) = await venues.with_ids(sql, [await venues.home_id(sql, daily)])
            if playing := await venues.playing_in(sql, channel_id):
                change.venue_ids.add(playing.id)
            elif home.game.phase is Phase.RUNNING:
                after_id = max(home.opened_id or 0, await following.last_seen_id(sql, player_id))
                await phases.open_venue(change, daily, Site(channel_id, after_id, player_id))
        return change.venues

    async def go_back(self, finished: Venue) -> list[Venue]:
        """Switch a DM back to the daily that it last left, now that another game there is over.

        `finished` is that other game in the DM. Return the daily's reopened venue, for the caller
        to post its scoreboard, or an empty list if the DM left no daily that it can still play.
        """
        for venue in await venues.set_aside(self._games.db.reader, finished.player_id):
            if venue.game.is_daily and await self.may_play(venue.game, venue.player_id):
                return await self.take_up(venue.game, venue.player_id, finished.channel_id)
        return []
