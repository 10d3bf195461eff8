"""Forgetting a player who asks, and a server that the bot has left."""

from collections.abc import Callable

from bot.bee.games import Games
from bot.bee.rules.model import DAY, Game
from bot.bee.store import erasing
from bot.servers import store as servers

KEPT_AFTER_LEAVING = 30 * DAY


async def forget_player(games: Games, player_id: int) -> list[Game]:
    """Delete a player's data, and return the open games that may have shown them."""
    async with games.db.writing() as sql:
        server_ids = await erasing.erase_player(sql, player_id)
    for game in games.open_games(player_id):
        games.untrack(game)
    await games.db.scrub()
    return [game for server_id in server_ids for game in games.open_games(server_id)]


async def sweep_servers(
    games: Games, is_ours: Callable[[int], bool], is_member: Callable[[int], bool], now: int
) -> list[int]:
    """Start or stop the clock on each of our servers, and delete those whose time is up.

    A server in an outage still counts as one that the bot is a member of. Returns the deleted.
    """
    left = {
        id_: at for id_, at in (await servers.departures(games.db.reader)).items() if is_ours(id_)
    }
    back = [id_ for id_, at in left.items() if at is not None and is_member(id_)]
    away = {id_: at for id_, at in left.items() if not is_member(id_)}
    gone = [id_ for id_, at in away.items() if at is None]
    expired = [id_ for id_, at in away.items() if at is not None and now - at >= KEPT_AFTER_LEAVING]
    if back or gone:
        async with games.db.writing() as sql:
            await servers.set_left(sql, back, None)
            await servers.set_left(sql, gone, now)
    for server_id in expired:
        async with games.db.writing() as sql:
            await erasing.erase_server(sql, server_id)
        for game in games.open_games(server_id):
            games.untrack(game)
    if expired:
        await games.db.scrub()
    return expired
