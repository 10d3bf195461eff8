"""The life of a game, and of its venues. Each change of phase or of stage is one function here.

    game:   start_game -> RUNNING -> end_game -> ENDED -> reveal_game -> REVEALED
    venue:  open_venue -> OPENING -> record_scoreboard -> OPEN
                       -> start_closing -> CLOSING -> close_venue -> CLOSED

A game's home venue starts closing when the game ends, and a player's DM does so at the reveal. A DM
also does so when it goes over to another game, and that venue can be opened again.

These functions only write to the database, inside a `Change`. Whoever runs the venue's channel
then posts what the new phase calls for.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.bee.rules.model import EVERYBODY, Ending, Game, Stage, Venue
from bot.bee.store import games, venues
from bot.bee.store.games import NewGame
from bot.core.database import Sql
from bot.servers import store as servers
from bot.solver import InputError


@dataclass
class Change:
    """One transaction, with the ids of the venues that it has touched. See `Games.changing`."""

    sql: Sql
    venue_ids: set[int] = field(default_factory=set)
    #: Once the transaction is committed, those venues as they then stand.
    venues: list[Venue] = field(default_factory=list)


class Site(NamedTuple):
    """Where a venue is to be. `after_id` is a Discord id from before its first scoreboard."""

    channel_id: int
    after_id: int
    #: Whose DM the channel is.
    player_id: int = EVERYBODY


async def start_game(change: Change, new: NewGame, site: Site, now: int) -> Game:
    """Store a new running game, make it the one that the site's channel plays, and return it."""
    await servers.ensure(change.sql, new.server_id, in_dm=site.player_id != EVERYBODY)
    game = await games.create(change.sql, new, now)
    await open_venue(change, game, site)
    return game


async def end_game(change: Change, game: Game, ending: Ending, at: int) -> None:
    """End a game as of the time `at`, unless it has ended.

    The channel in which it began moves on to answering its last guesses and posting the results.
    """
    if await games.set_ended(change.sql, game.id, ending, at):
        await start_closing(change, await venues.home_id(change.sql, game))


async def reveal_game(change: Change, game: Game, at: int) -> None:
    """Record that an ended game's results have been posted, or never can be.

    The DMs that play the game stop doing so, and move on to answering their last guesses.
    """
    await games.set_revealed(change.sql, game.id, at)
    change.venue_ids.add(await venues.home_id(change.sql, game))
    change.venue_ids.update(await venues.set_dms_closing(change.sql, game))


async def open_venue(change: Change, game: Game, site: Site) -> None:
    """Make a game the one that a channel or DM plays, in place of any that it was playing.

    That other game is not ended, so a DM can switch back to it. Raise InputError if the channel has
    only just left `game`, and is still answering its last guesses.
    """
    existing = await venues.of_game(change.sql, game.id, site.player_id)
    if existing and existing.is_playing:
        change.venue_ids.add(existing.id)
        return
    if existing and existing.stage is Stage.CLOSING:
        raise InputError("I am still putting that game away. Try again in a moment.")
    if other := await venues.playing_in(change.sql, site.channel_id):
        await start_closing(change, other.id)
    change.venue_ids.add(
        await venues.create(change.sql, game, site.player_id, site.channel_id, site.after_id)
    )


async def record_scoreboard(change: Change, venue_id: int, message_id: int) -> None:
    """Record which message is a game's scoreboard in one channel. The first opens it to guesses.

    Where the game started, guesses begin at that first scoreboard. The letters of a server's game
    are known before they reach a DM, so there they begin where the DM's earlier games stopped
    reading.
    """
    for venue in await venues.with_ids(change.sql, [venue_id]):
        if venue.opened_id is None:
            read_id = message_id
            if not venue.is_home:
                read_id = await venues.last_read_in_dm(change.sql, venue.player_id)
            await venues.mark_read(change.sql, venue_id, read_id)
    await venues.set_scoreboard(change.sql, venue_id, message_id)
    change.venue_ids.add(venue_id)


async def start_closing(change: Change, venue_id: int) -> None:
    """Stop a game from being the one that a channel plays, so that it can be wound up there.

    Its last guesses there are still to be answered.
    """
    await venues.set_closing(change.sql, venue_id)
    change.venue_ids.add(venue_id)


async def close_venue(change: Change, venue_id: int, now: int) -> None:
    """Mark a game as finished with in one channel, so that nothing more is sent there for it.

    Nothing changes if the game's results have yet to be posted there.
    """
    for venue in await venues.with_ids(change.sql, [venue_id]):
        if not venue.owes_reveal:
            await venues.set_closed(change.sql, venue_id, now)
    change.venue_ids.add(venue_id)
