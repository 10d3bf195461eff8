"""The life of a race, from its lobby to its game. Each change of phase is one method here.

They only write to the database. `cogs/bee/racing` posts the lobby and waits for its times.
"""

from dataclasses import replace

from bot.bee import phases
from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.phases import Site
from bot.bee.rules.model import Game, Mode, Player, Venue
from bot.bee.rules.race import COUNTDOWN, MOST_RACERS, Race, RacePhase, Racer, Tally, tally
from bot.bee.settings import bee_settings
from bot.bee.starting import BeeRequest, plan_game
from bot.bee.store import finds, races, venues
from bot.core.database import Database, Sql
from bot.servers import store as servers
from bot.solver import InputError

_GAME_RUNNING = "A game is running here. Race when it is over, or in another channel."


class Races:
    """Opens lobbies, lets players in and out, and begins their games."""

    def __init__(self, games: Games, house: House) -> None:
        self._games, self._db, self._house = games, games.db, house

    async def get(self, race_id: int) -> Race | None:
        """Read a race. Return None if it has been deleted."""
        return await races.get(self._db.reader, race_id)

    async def gathering(self, race_id: int) -> Race:
        """Read a race whose lobby is up, or raise an InputError that says what became of it."""
        return await _gathering(self._db.reader, race_id)

    async def gathering_in(self, channel_id: int) -> Race | None:
        """Read the race whose lobby is up in a channel, if there is one."""
        return await races.gathering_in(self._db.reader, channel_id)

    async def of_game(self, game_id: int) -> Race | None:
        """Read the race that began a game, if one did."""
        return await races.of_game(self._db.reader, game_id)

    async def with_lobbies(self) -> list[Race]:
        """Read the races whose lobby messages are up or have yet to be deleted, in any server."""
        found = [await self.get(id_) for id_ in await races.ids_with_lobbies(self._db.reader)]
        return [race for race in found if race]

    async def tally(self, race: Race) -> Tally:
        """Count each player's wins in a race and in the earlier ones that it is a rematch of."""
        return tally(await races.scores_of_series(self._db.reader, race))

    async def open_lobby(self, new: Race, server_name: str) -> Race:
        """Store a new race and return it. If its channel has a lobby, return that race instead.

        Raise InputError if a game is running in the channel.
        """
        async with self._db.writing() as sql:
            if await venues.playing_in(sql, new.channel_id):
                raise InputError(_GAME_RUNNING)
            if existing := await races.gathering_in(sql, new.channel_id):
                return existing
            await servers.ensure(sql, new.server_id, in_dm=False)
            if new.mode is Mode.SOLO:  # its racers' DMs say whose game it is
                await servers.set_name(sql, new.server_id, server_name)
            return replace(new, id=await races.create(sql, new))

    async def plan_rematch(self, last: Race, starter: Racer, after_id: int, now: int) -> Race:
        """Return a rematch of a race, with the latest round's players and any who scored in it.

        `starter` asked for it, and must be one of them. `after_id` is a Discord id from before its
        lobby's message. It gets random letters even if the last round's were chosen. Nothing is
        stored.
        """
        last = await races.latest_played(self._db.reader, last.series) or last
        players = [*last.racers, *await races.scorers(self._db.reader, last.id)]
        if all(player.id != starter.id for player in players):
            raise InputError("A rematch is for those who raced. Start your own with /bee minutes:")
        racers = {starter.id: starter}
        for racer in players:
            racers.setdefault(racer.id, racer)
        return Race(
            server_id=last.server_id,
            channel_id=last.channel_id,
            mode=last.mode,
            minutes=last.minutes,
            difficulty=last.difficulty,
            series_id=last.series,
            racers=tuple(racers.values())[:MOST_RACERS],
            opened_at=now,
            after_id=after_id,
        )

    async def join(self, race_id: int, racer: Racer) -> None:
        """Add a player to a race's lobby."""
        async with self._db.writing() as sql:
            race = await _gathering(sql, race_id)
            if len(race.racers) >= MOST_RACERS and not race.has(racer.id):
                raise InputError(
                    f"A lobby holds {MOST_RACERS} players. You can still play from the scoreboard "
                    "once the race is on."
                )
            await races.add_racer(sql, race_id, racer)
            await races.mark_stale(sql, race_id)

    async def leave(self, race_id: int, player_id: int) -> None:
        """Take a player out of a race's lobby. Whoever has waited longest then leads it."""
        async with self._db.writing() as sql:
            if not (await _gathering(sql, race_id)).has(player_id):
                raise InputError("You haven't joined this race.")
            await races.remove_racer(sql, race_id, player_id)
            await races.mark_stale(sql, race_id)

    async def count_down(self, race_id: int, now: int) -> None:
        """Set the moment at which a race's game begins. Somebody who is alone need not wait."""
        async with self._db.writing() as sql:
            race = await _gathering(sql, race_id)
            if await venues.playing_in(sql, race.channel_id):
                raise InputError(_GAME_RUNNING)
            if race.phase is RacePhase.LOBBY:
                wait = COUNTDOWN if len(race.racers) > 1 else 0
                await races.set_countdown(sql, race_id, now + wait)
                await races.mark_stale(sql, race_id)

    async def begin(self, race: Race, now: int) -> list[Venue]:
        """Choose a race's puzzle, and start its game in its channel and its racers' DMs at once.

        Return the changed venues (each a game in one channel), for the caller to post their
        scoreboards. Raise InputError if the game can no longer be played.
        """
        request = BeeRequest(
            sent_at=now,
            server_id=race.server_id,
            channel_id=race.channel_id,
            player_id=race.racers[0].id,
            letters=race.letters,
            word=race.word,
            difficulty=race.difficulty,
            mode=race.mode,
            minutes=race.minutes,
        )
        defaults = await bee_settings(self._db, race.server_id)
        new = await plan_game(self._db, request, defaults, await self._house.words(race.server_id))
        after_id = race.message_id or race.after_id
        async with self._games.changing() as change:
            sql = change.sql
            race = await _gathering(sql, race.id)  # somebody may have joined or left meanwhile
            if await venues.playing_in(sql, race.channel_id):
                raise InputError("Another game has started here.")
            game = await phases.start_game(change, new, Site(race.channel_id, after_id), now)
            await races.set_started(sql, race.id, game.id)
            for racer in race.racers:
                if racer.dm_id:
                    await finds.name_player(sql, race.server_id, Player(racer.id, racer.name))
                    await phases.open_venue(change, game, Site(racer.dm_id, after_id, racer.id))
        return change.venues

    async def call_off(self, race_id: int) -> None:
        """Record that a race will not begin, unless it has."""
        async with self._db.writing() as sql:
            await races.set_called_off(sql, race_id)

    async def record_lobby(self, race_id: int, message_id: int) -> None:
        """Record the message that is now a race's lobby."""
        async with self._db.writing() as sql:
            await races.set_message(sql, race_id, message_id)

    async def record_lobby_gone(self, race_id: int) -> None:
        """Record that a lobby's message has been deleted, and forget a race that never began."""
        async with self._db.writing() as sql:
            await races.set_lobby_gone(sql, race_id)

    async def mark_stale(self, race_id: int) -> None:
        """Store that a race's lobby is out of date, so that even a restart will redraw it."""
        async with self._db.writing() as sql:
            await races.mark_stale(sql, race_id)

    async def mark_shown(self, race_id: int, version: int) -> None:
        """Store that a race's lobby is up to date as of a version number."""
        async with self._db.writing() as sql:
            await races.mark_shown(sql, race_id, version)


async def tally_after(db: Database, game: Game) -> Tally | None:
    """Count each player's wins in a race's game and in the earlier ones that it is a rematch of.

    Return None if the game was not started by a race.
    """
    race = await races.of_game(db.reader, game.id)
    return tally(await races.scores_of_series(db.reader, race)) if race else None


async def _gathering(sql: Sql, race_id: int) -> Race:
    """Return a race whose lobby is up, or raise an InputError that says what became of it."""
    race = await races.get(sql, race_id)
    if race and race.phase is RacePhase.STARTED:
        raise InputError("That race has begun. You can still play from its scoreboard.")
    if race is None or not race.is_gathering:
        raise InputError("That lobby has closed. Open another with /bee minutes:")
    return race
