"""Keep each race's lobby up, begin its game when the countdown ends, and take the lobby down."""

from contextlib import suppress
from dataclasses import dataclass

from bot.bee.races import Races
from bot.bee.rules.race import Race
from bot.core.timer import Timer
from bot.core.times import SECOND
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.screens.lobby import lobby
from cogs.channels.live import LiveMessages, LiveStatus
from cogs.channels.membership import Membership
from cogs.channels.posts import Post, Posts
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import now
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen
from cogs.ui.text import plain

_ADVANCE = "do what is owed to race"


def _post_of(race: Race) -> Post:
    """Return the Post that identifies the next copy of a race's lobby, so that none is doubled."""
    return Post(race, custom_id(BeeControl.JOIN_RACE, race.id), race.message_id or race.after_id)


@dataclass
class LobbySubject:
    """Reads, draws and records lobbies for LiveMessages. Each key is a race's id."""

    races: Races

    async def status(self, key: int) -> LiveStatus | None:
        """Read the message id and versions of the lobby of race `key`, or None if it is deleted."""
        race = await self.races.get(key)
        if race is None:
            return None
        return LiveStatus(
            _post_of(race),
            race.message_id,
            race.version,
            race.shown_version,
            is_final=not race.is_gathering,
        )

    async def draw(self, key: int, *, with_picture: bool) -> Screen:
        """Draw the lobby of the race whose id is `key`, from the database. It has no picture."""
        race = await self.races.get(key)
        if race is None:
            return Screen("This lobby has closed.")
        return lobby(race, await self.races.tally(race))

    async def record_message(self, key: int, message_id: int, version: int) -> None:
        """Store which message is the lobby of the race whose id is `key`."""
        await self.races.record_lobby(key, message_id)

    async def record_stale(self, key: int) -> None:
        """Store that the lobby of the race whose id is `key` is out of date."""
        await self.races.mark_stale(key)

    async def record_shown(self, key: int, version: int) -> None:
        """Store that the lobby of race `key` is up to date as of a version, or was given up on."""
        await self.races.mark_shown(key, version)


@dataclass
class RaceRunner:
    """Has one job for each race, which works out from the database what is owed."""

    races: Races
    lobbies: LiveMessages
    venue_runner: VenueRunner
    posts: Posts
    sender: Sender
    membership: Membership
    timer: Timer

    def __post_init__(self) -> None:
        self.timer.register(_ADVANCE, self._advance)

    def wake(self, race_id: int) -> None:
        """Schedule a race's pending work: to post or edit its lobby, begin it, or call it off."""
        self.timer.set(_ADVANCE, race_id)

    async def load(self) -> None:
        """Note, at start-up, the lobbies that the last run may have posted and not recorded."""
        for race in await self.races.with_lobbies():
            if race.message_id is None or race.shown_version < race.version:
                self.posts.may_exist(_post_of(race))

    async def plan(self) -> None:
        """Schedule the pending work of each race with a lobby, in the servers now in reach."""
        for race in await self.races.with_lobbies():
            if self.membership.can_reach(race.server_id):
                self.wake(race.id)

    async def _advance(self, race_id: int) -> None:
        """Do a race's pending work: update its lobby, begin its game, or call it off.

        It is called off if it has expired or is empty. The lobby's message is deleted once the race
        has begun or been called off.
        """
        race = await self.races.get(race_id)
        if race is None:
            return
        if race.is_gathering:
            if now() >= race.expires_at or not race.racers:
                await self.races.call_off(race_id)
            elif race.starts_at and now() >= race.starts_at:
                await self._begin(race)
            else:
                await self._keep_up(race)
                return
        await self._take_down(race_id)

    async def _keep_up(self, race: Race) -> None:
        """Post or redraw a lobby if it needs that, and wait for its countdown or its expiry."""
        with suppress(RefusedError):  # then it expires unseen
            await self.lobbies.post_first(race.id)
        if race.shown_version < race.version:
            self.lobbies.update_soon(race.id)
        due_at = race.starts_at or race.expires_at
        self.timer.set(_ADVANCE, race.id, (due_at - now()) / SECOND)

    async def _begin(self, race: Race) -> None:
        """Begin a race's game, or else call the race off and tell its channel why."""
        try:
            self.venue_runner.show_changes(await self.races.begin(race, now()))
        except InputError as error:
            await self.races.call_off(race.id)
            with suppress(RefusedError):
                notice = Screen(f"The race is off. {plain(str(error))}")
                await self.sender.send(race, notice, key=("off", race.id))

    async def _take_down(self, race_id: int) -> None:
        """Delete the lobby's message of a race that has begun or been called off."""
        await self.lobbies.adopt_lost_copy(race_id)
        race = await self.races.get(race_id)
        if race and race.message_id:
            await self.sender.delete(race, race.message_id)
        await self.races.record_lobby_gone(race_id)
