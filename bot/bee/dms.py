"""The games of a player's DM. One runs at a time, and the others are set aside.

A linked game is the player's own copy of a server's solo game, and shares its finds with it.
These functions only write to the database. The process that has the DMs then reads what it owes.
"""

from dataclasses import dataclass, replace

from bot.bee import guessing
from bot.bee.games import GAME_OVER, Games
from bot.bee.guessing import Guess
from bot.bee.rules.model import Ending, Game, Mode, Player
from bot.bee.store import dailies, finds, puzzles, seats, subscriptions
from bot.bee.store import games as stored
from bot.bee.store.games import NewGame
from bot.core.database import Database, Sql
from bot.servers import store as servers
from bot.solver import InputError


@dataclass(frozen=True)
class Dm:
    """A player's DM. `after_id` is an id from before whatever is now to be posted there."""

    player: Player
    channel_id: int
    after_id: int


@dataclass(frozen=True)
class DmSetting:
    """What a DM's scoreboard says besides its game."""

    #: The names of the servers that a linked game counts in.
    servers: list[str]
    is_subscribed: bool
    #: Whether it is a daily, from a server whose dailies the player is not sent.
    can_subscribe: bool
    set_aside: list[Game]


async def setting(db: Database, game: Game) -> DmSetting:
    """Where a DM's game counts, and what else that DM could play."""
    player_id = game.server_id
    theirs = await seats.in_round(db.reader, player_id, game.id) if game.is_linked else []
    theirs = [
        seat for seat in theirs if not seat.game.in_dm and (game.ending or not seat.game.ending)
    ]
    subscribed = await subscriptions.servers_of(db.reader, player_id)
    return DmSetting(
        [seat.server_name or "another server" for seat in theirs],
        bool(subscribed),
        bool(game.day and {seat.game.server_id for seat in theirs} - subscribed),
        await seats.set_aside(db.reader, player_id),
    )


async def sources(db: Database, game: Game) -> list[Game]:
    """The servers' games that a linked game counts in."""
    theirs = await seats.in_round(db.reader, game.server_id, game.id)
    return [seat.game for seat in theirs if not seat.game.in_dm]


async def play_in_dm(games: Games, game: Game, server_name: str, dm: Dm, now: int) -> Game:
    """Bring a server's solo game to a player's DM."""
    async with games.db.writing() as sql:
        await servers.set_name(sql, game.server_id, server_name)
        return await link(games, sql, game, dm, now)


async def link(games: Games, sql: Sql, source: Game, dm: Dm, now: int) -> Game:
    """Join a solo game, and make the DM's game the linked one for its round."""
    if (await games.state(source.id, sql)).game.ending:
        raise InputError(GAME_OVER)
    await guessing.join(games, sql, source, dm.player, now)
    theirs = await seats.in_round(sql, dm.player.id, source.id)
    if linked := next((seat.game for seat in theirs if seat.game.in_dm), None):
        await stored.mark_stale(sql, linked.id)  # it may count in one more server
        return await _resume(games, sql, linked, dm, now)
    new = NewGame(
        dm.player.id,
        dm.channel_id,
        await puzzles.of_game(sql, source.id),
        Mode.SOLO,
        source.difficulty,
        deadline=source.deadline,
        day=source.day,
        source_server_id=source.server_id,
    )
    linked = await _start(sql, new, dm, now)
    await seats.add(sql, dm.player.id, source.round, linked.id)
    await _bring_up_to_date(games, sql, linked, dm, now)
    return linked


async def replay(games: Games, daily: Game, dm: Dm, now: int) -> Game:
    """Give a DM a daily that is over, with the words that its player had found."""
    async with games.db.writing() as sql:
        state = await games.state(daily.id, sql)
        running = await stored.running(sql, dm.player.id)
        for game in running + await seats.set_aside(sql, dm.player.id):
            if game.round == daily.round and not game.is_linked:
                return await _resume(games, sql, game, dm, now)
        new = NewGame(
            dm.player.id,
            dm.channel_id,
            state.puzzle,
            Mode.TOGETHER,
            daily.difficulty,
            day=daily.day,
            is_replay=True,
        )
        game = await _start(sql, new, dm, now)
        found = await dailies.words_found(sql, daily, dm.player.id)
        if state.puzzle.answers - set(found):  # or else there is only starting afresh
            await guessing.credit(games, sql, game, Guess(dm.player, found, 0, now))
    return game


async def switch(games: Games, game_id: int, dm: Dm, now: int) -> Game:
    """Come back to a game that was set aside."""
    async with games.db.writing() as sql:
        game = (await games.state(game_id, sql)).game
        if game.server_id != dm.player.id or game.ending not in (None, Ending.SET_ASIDE):
            raise InputError(GAME_OVER)
        return await _resume(games, sql, game, dm, now)


async def subscribe(db: Database, game: Game) -> None:
    """Have each daily of a linked game's servers sent to its DM."""
    server_ids = [source.server_id for source in await sources(db, game)]
    async with db.writing() as sql:
        await subscriptions.add(sql, server_ids, game.server_id, game.channel_id)


async def unsubscribe(db: Database, player_id: int, server_id: int | None = None) -> None:
    """Send a player no more dailies, from one server or from any."""
    async with db.writing() as sql:
        await subscriptions.remove(sql, player_id, server_id)


async def end_linked(db: Database, source: Game, now: int) -> list[Game]:
    """End the linked games for which `source` was the last to be running, and return them all."""
    async with db.writing() as sql:
        linked = await seats.linked_to(sql, source.id)
        for game in linked:
            theirs = await seats.in_round(sql, game.server_id, game.id)
            if any(not (seat.game.in_dm or seat.game.ending) for seat in theirs):
                await stored.mark_stale(sql, game.id)
            elif game.ending in (None, Ending.SET_ASIDE):
                await stored.end(sql, game.id, Ending.SOURCE_OVER, game.ended_at or now)
    return linked


async def _start(sql: Sql, new: NewGame, dm: Dm, now: int) -> Game:
    await _make_room(sql, dm, now)
    game = await stored.create(sql, replace(new, in_dm=True, after_id=dm.after_id), now)
    await finds.name_player(sql, game.server_id, dm.player)
    return game


async def _resume(games: Games, sql: Sql, game: Game, dm: Dm, now: int) -> Game:
    if game.ending:
        if game.id in [closing.id for closing in await stored.open_in(sql, game.channel_id)]:
            raise InputError("I am still putting that game away. Try again in a moment.")
        await _make_room(sql, dm, now)
        await stored.reopen(sql, game.id, dm.after_id)
        await _bring_up_to_date(games, sql, game, dm, now)
    return (await games.state(game.id, sql)).game


async def _bring_up_to_date(games: Games, sql: Sql, game: Game, dm: Dm, now: int) -> None:
    await stored.drop_blocked_words(sql, [game.id])
    await guessing.share_finds(games, sql, game, dm.player, now)


async def _make_room(sql: Sql, dm: Dm, now: int) -> None:
    for game in await stored.running(sql, dm.player.id):
        await stored.end(sql, game.id, Ending.SET_ASIDE, now)
