"""Choosing the game that a player's DM plays. It plays one at a time, and sets the others aside.

The functions that change a DM return the venues that changed. Discord sends all DMs to one process,
so in any other that list is empty, and the process that has the DMs notices the change.
"""

from bot.bee import guessing, phases
from bot.bee.games import GAME_OVER, Games
from bot.bee.phases import Site
from bot.bee.rules.model import EVERYBODY, Game, Mode, OwedDaily, Phase, Player, Venue
from bot.bee.rules.scoring import Guess, score_guess
from bot.bee.store import finds, following, subscriptions, venues
from bot.bee.store import games as stored_games
from bot.bee.store.games import NewGame
from bot.core.database import Database, Sql
from bot.servers import store as servers
from bot.solver import InputError


async def other_games(db: Database, player_id: int) -> list[tuple[Game, str | None]]:
    """List the running games that a player's DM can switch to.

    They are those that it switched away from, and the unopened dailies of servers whose daily it
    has played before. Each comes with its server's name, or with None if it is the player's own.
    """
    games = [venue.game for venue in await venues.set_aside(db.reader, player_id)]
    for home, _ in await following.dailies(db.reader, player_id):
        has_opened = await venues.of_game(db.reader, home.game.id, player_id)
        if not has_opened:
            games.append(home.game)
    return [(game, await servers.name_of(db.reader, game.server_id)) for game in games]


async def join(
    games: Games, game_id: int, server_name: str, player: Player, dm: Site
) -> list[Venue]:
    """Make a server's solo game the one that a player's DM plays.

    Return the changed venues (each a game in that DM), whose scoreboards need posting or editing.
    """
    async with games.changing() as change:
        game = await _running_game(change.sql, game_id, EVERYBODY)
        await servers.set_name(change.sql, game.server_id, server_name)
        await finds.name_player(change.sql, game.server_id, player)
        await phases.open_venue(change, game, dm)
    return change.venues


async def playable(sql: Sql, game_id: int, player_id: int) -> Game:
    """Return a running game that a player may switch their DM to, or raise InputError.

    The DM must have played it already, or it must be the daily of a server whose daily the DM has
    played before.
    """
    for daily in await following.dailies(sql, player_id):
        if daily.home.game.id == game_id:
            return daily.home.game
    return await _running_game(sql, game_id, player_id)


async def switch(games: Games, game_id: int, dm: Site) -> list[Venue]:
    """Make another running game the one that a player's DM plays, or raise InputError.

    The DM must have played that game before, or an earlier daily of its server. Return the changed
    venues (each a game in that DM), so that the caller can update their scoreboards.
    """
    async with games.changing() as change:
        await phases.open_venue(change, await playable(change.sql, game_id, dm.player_id), dm)
    return change.venues


async def replay(
    games: Games, daily: Game, player: Player, dm: Site, now: int
) -> tuple[int, list[Venue]]:
    """Give a DM an unranked copy of a daily that is over, with the words that its player found.

    A copy that the player has begun is taken up again. Return the copy's game id, and the changed
    venues (each a game in that DM), whose scoreboards need posting or editing.
    """
    async with games.changing() as change:
        sql = change.sql
        own = await stored_games.running(sql, player.id)
        game = next((g for g in own if (g.day, g.honeycomb) == (daily.day, daily.honeycomb)), None)
        if game:
            await phases.open_venue(change, game, dm)
        else:
            original = await games.state(await venues.home_id(sql, daily), player.id, sql)
            new = NewGame(
                player.id,
                dm.channel_id,
                original.puzzle,
                Mode.TOGETHER,
                daily.difficulty,
                day=daily.day,
                is_replay=True,
            )
            game = await phases.start_game(change, new, dm, now)
            found = [find.word for find in original.finds if find.player_id == player.id]
            if found and original.puzzle.answers - set(found):  # with all of them, start afresh
                fresh = await games.state(await venues.home_id(sql, game), player.id, sql)
                scored = score_guess(fresh, Guess(player, found, 0, now))
                await guessing.store_finds(change, fresh, scored)
    return game.id, change.venues


async def _running_game(sql: Sql, game_id: int, player_id: int) -> Game:
    """Return a running game that has been opened in a player's DM, or raise InputError.

    A `player_id` of 0 (EVERYBODY) asks for one that is played in a server's channel.
    """
    venue = await venues.of_game(sql, game_id, player_id)
    if venue is None or venue.game.phase is not Phase.RUNNING:
        raise InputError(GAME_OVER)
    return venue.game


async def subscribe(db: Database, venue: Venue) -> None:
    """Have a server's later dailies sent to a player. `venue` is one of them in their DM."""
    async with db.writing() as sql:
        await subscriptions.add(sql, venue.game.server_id, venue.player_id, venue.channel_id)


async def unsubscribe(db: Database, player_id: int, server_id: int | None = None) -> None:
    """Send a player no more dailies, from one server or from any."""
    async with db.writing() as sql:
        await subscriptions.remove(sql, player_id, server_id)


async def owed_dailies(db: Database) -> list[OwedDaily]:
    """List each running daily once for every subscriber who has yet to be sent it."""
    return await subscriptions.owed(db.reader)


async def send_daily(games: Games, owed: OwedDaily) -> list[Venue]:
    """Open a running daily in a subscriber's DM, unless they have opened it themselves.

    Either way it is recorded as sent. Return the changed venues (each a game in that DM), so that
    the caller can post the new scoreboard.
    """
    async with games.changing() as change:
        sql = change.sql
        home = await venues.of_game(sql, owed.game_id, EVERYBODY)
        if home and await subscriptions.mark_sent(
            sql, owed.server_id, home.game.day, owed.player_id
        ):
            has_it = await venues.of_game(sql, owed.game_id, owed.player_id)
            if home.is_playing and not has_it:
                dm = Site(owed.channel_id, owed.post_id or 0, owed.player_id)
                await phases.open_venue(change, home.game, dm)
                await venues.set_owes_morning(sql, owed.game_id, owed.player_id, owes=True)
    return change.venues
