"""Read what a player's DM shows besides their own finds: their friends, and yesterday."""

from dataclasses import dataclass

from bot.bee import dms
from bot.bee.games import Games
from bot.bee.rules.model import Game
from bot.bee.rules.progress import GameState, Hive
from bot.bee.schedules import closing_time
from bot.bee.store import dailies, finds, reminders, subscriptions, venues
from bot.servers import store as servers

_FRIENDS_SHOWN = 5


@dataclass(frozen=True)
class Yesterday:
    """The daily before today's, as one player finished it."""

    state: GameState
    hive: Hive
    server_name: str | None


@dataclass(frozen=True)
class ServerDetails:
    """What a DM shows of the server whose game it plays."""

    name: str | None
    #: Its leaders are the best few, and the DM's player wherever they stand.
    hive: Hive
    closes_at: int | None
    #: The ids of the servers whose dailies the player is sent.
    subscribed_to: set[int]
    has_reminder: bool


@dataclass(frozen=True)
class DmDetails:
    """What a DM's scoreboard shows besides its game. A player's own game has no `server`."""

    server: ServerDetails | None
    other_games: list[tuple[Game, str | None]]


async def dm_details(games: Games, state: GameState) -> DmDetails:
    """Read what the scoreboard in a player's DM shows besides their own words.

    That is the other games that the DM can switch to and, for a server's game, that server's name,
    its leading players and the time at which the game ends.
    """
    server = None if state.venue.is_home else await _server_details(games, state)
    return DmDetails(server, await dms.other_games(games.db, state.venue.player_id))


async def _server_details(games: Games, state: GameState) -> ServerDetails:
    """Read what a DM's scoreboard shows about the server whose game it is playing.

    That is its name, its leading players, when the game ends, and whether the player has asked for
    daily DMs and reminders.
    """
    sql, game, player_id = games.db.reader, state.game, state.venue.player_id
    return ServerDetails(
        name=await servers.name_of(sql, game.server_id),
        hive=await _hive_around_player(games, state),
        closes_at=await closing_time(games.db, game),
        subscribed_to=await subscriptions.servers_of(sql, player_id),
        has_reminder=await reminders.is_wanted(sql, game.server_id, player_id),
    )


async def _hive_around_player(games: Games, state: GameState) -> Hive:
    """Read the words found by all of a game's players, and its five highest-placed players.

    The player whose DM `state` was read from is added to those five if they are placed lower.
    """
    hive, player_id = await games.hive(state, _FRIENDS_SHOWN), state.venue.player_id
    if hive.place_of(player_id):
        return hive
    mine = await finds.placed(games.db.reader, state.game.id, player_id)
    return hive._replace(leaders=[*hive.leaders, mine]) if mine else hive


async def yesterday(games: Games, today: Game, player_id: int) -> Yesterday | None:
    """Read a player's result in the daily puzzle before `today`, with its leading players.

    Return None if no earlier daily has had its results posted, or the last was never in their DM.
    """
    game_id = await dailies.previous_id(games.db.reader, today)
    venue = await venues.of_game(games.db.reader, game_id, player_id) if game_id else None
    if venue is None:
        return None
    state = await games.state(venue.id)
    server_name = await servers.name_of(games.db.reader, today.server_id)
    return Yesterday(state, await _hive_around_player(games, state), server_name)
