"""Starting tile games: against the bot at once, and against a person by invitation.

The person who is invited moves first. An invitation counts toward its sender's games, and never
toward those of the person who gets it, so nobody can use up somebody else's.
"""

import secrets
from dataclasses import dataclass

from bot.core.database import Database, Sql
from bot.play import phases
from bot.play.levels import Level
from bot.play.model import Contestant, MessageKind, Table, TablePhase
from bot.play.store import messages
from bot.play.store import tables as store
from bot.play.tables import KEPT_WHEN_CALLED_OFF, load_table
from bot.servers import store as servers
from bot.solver import InputError
from bot.solver.tiles.games import TileGame
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side

MOST_GAMES = 10
#: How many of one person's invitations may come to nothing in a day.
MOST_FAILED_INVITATIONS = 10
#: The most that SQLite's integers hold.
_SEED_BITS = 63


@dataclass(frozen=True)
class TableRequest:
    """Who asks for a tile game, where, when and by which rules."""

    player_id: int
    player_name: str
    #: None in a DM.
    server_id: int | None
    channel_id: int
    #: The id of the interaction that asks.
    after_id: int
    now: int
    rules: TileGame
    #: The finished table of which this is a rematch.
    rematch_of: Table | None = None

    @property
    def player(self) -> Contestant:
        """The person who asks."""
        return Contestant(self.player_id, self.player_name)


def new_seed() -> int:
    """Draw a seed that nobody can guess, since it gives away every tile of its game."""
    return secrets.randbits(_SEED_BITS)


class TableStarter:
    """Creates tables, and answers their invitations."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def against_bot(self, request: TableRequest, level: Level, *, in_thread: bool) -> Table:
        """Start a tile game against the bot, and return it.

        With `in_thread`, an opening message is posted first, and the board goes in a thread under
        it.
        """
        async with self._db.writing() as sql:
            _check_room(await store.open_of(sql, request.player_id), request.player_id)
            first = MessageKind.CARD if in_thread else MessageKind.BOARD
            table_id = await _create(sql, request, level, first)
            await store.set_player(sql, table_id, Side.ME, request.player)
            await store.set_player(sql, table_id, Side.THEM, None)
            await phases.begin(sql, table_id, request.now, mention=in_thread)
            return await load_table(sql, table_id)

    async def invite(self, request: TableRequest, invitee: Contestant) -> Table:
        """Invite a person to a game. If they had just asked for the same one, begin that instead.

        If the sender's last invitation to them is still open, return that one. If one came to
        nothing in the last day, they are not mentioned again.
        """
        async with self._db.writing() as sql:
            if request.rematch_of:  # whose other player may have been forgotten since it was read
                rematch_opponent(await load_table(sql, request.rematch_of.id), request.player_id)
            open_tables = await store.open_of(sql, request.player_id)
            for table in open_tables:
                if table.phase is not TablePhase.INVITED or table.server_id != request.server_id:
                    continue
                if table.players[Side.ME].id == invitee.id:
                    # Redrawing the card posts it again if somebody has deleted it.
                    await messages.mark_stale(sql, table.id, MessageKind.CARD)
                    return table
                if table.players[Side.THEM].id == invitee.id and table.rules == request.rules:
                    return await _accept(sql, table, request.player, request.now)
            _check_room(open_tables, request.player_id)
            since = request.now - KEPT_WHEN_CALLED_OFF
            failed = await store.failed_invitees(sql, request.player_id, since)
            if len(failed) >= MOST_FAILED_INVITATIONS:
                raise InputError(
                    f"{MOST_FAILED_INVITATIONS} of your invitations have come to nothing today. "
                    "Try again tomorrow, or play me with /play."
                )
            table_id = await _create(sql, request, None, MessageKind.CARD)
            await store.set_player(sql, table_id, Side.ME, invitee)
            await store.set_player(sql, table_id, Side.THEM, request.player)
            await phases.invite(sql, table_id, request.now, mention=invitee.id not in failed)
            return await load_table(sql, table_id)

    async def accept(self, table_id: int, player: Contestant, now: int) -> Table:
        """Accept an invitation for a player, and return the tile game that begins.

        Raise InputError if they are not the one invited, or are at their limit of games.
        """
        async with self._db.writing() as sql:
            table = await _invitation(sql, table_id)
            if player.id == table.players[Side.THEM].id:
                raise InputError("That is your own invitation. Your friend has to accept it.")
            if player.id != table.players[Side.ME].id:
                raise InputError("That invitation is for somebody else. Send your own with /play.")
            return await _accept(sql, table, player, now)

    async def refuse(self, table_id: int, player_id: int, now: int) -> Table:
        """Decline an invitation for the person who got it, or withdraw it for its sender."""
        async with self._db.writing() as sql:
            table = await _invitation(sql, table_id)
            await phases.refuse(sql, table, table.side_of(player_id), now)
            return await load_table(sql, table_id)


def rematch_opponent(last: Table, player_id: int) -> Contestant:
    """Return a player's opponent in the game `last`. InputError if they deleted their data."""
    opponent = last.players[last.side_of(player_id).other]
    if opponent.id is None:
        raise InputError("That player has deleted their data. Start a new game with /play.")
    return opponent


def counts_for(table: Table, player_id: int) -> bool:
    """Say whether a running game or an invitation counts toward a person's limit of games.

    An invitation counts only for its sender.
    """
    return table.is_running or table.players[Side.THEM].id == player_id


def _check_room(open_tables: list[Table], player_id: int) -> None:
    """Raise InputError if these games and invitations put a person at their limit of games."""
    if sum(counts_for(table, player_id) for table in open_tables) >= MOST_GAMES:
        raise InputError(
            f"You have {MOST_GAMES} games, which is the most. Finish one, resign one or withdraw "
            "an invitation first. /games lists them."
        )


async def _create(sql: Sql, request: TableRequest, level: Level | None, first: MessageKind) -> int:
    """Store a tile game with no players yet, and return its id.

    `first` is the kind of message that it starts with, and `level` is None between two people.
    """
    seed, last = new_seed(), request.rematch_of
    Match.deal(request.rules, seed)  # which refuses a game whose tiles are not known
    if last and await store.has_open_rematch(sql, last.id):
        raise InputError("That rematch is under way already. /games lists it.")
    server_id = request.server_id or request.player_id
    await servers.ensure(sql, server_id, in_dm=request.server_id is None)
    stays_in_place = last is not None and last.place.channel_id == request.channel_id
    table_id = await store.create(
        sql,
        server_id=server_id,
        rules=request.rules.name,
        level=level,
        seed=seed,
        rematch_of=last.id if last else None,
        parent_id=last.parent_id if last and stays_in_place else None,
        now=request.now,
    )
    await messages.place(sql, table_id, first, request.channel_id, request.after_id)
    return table_id


async def _invitation(sql: Sql, table_id: int) -> Table:
    """Read a tile game whose invitation is unanswered, or raise InputError to say why it isn't."""
    table = await store.get(sql, table_id)
    if table is None or table.phase is TablePhase.CALLED_OFF:
        raise InputError("That invitation is no longer open. Send another with /play.")
    if table.phase is not TablePhase.INVITED:
        raise InputError("That invitation has been accepted already.")
    return table


async def _accept(sql: Sql, table: Table, invitee: Contestant, now: int) -> Table:
    """Begin an invitation's game and return it. InputError if the invitee has too many games."""
    player_id = invitee.id or 0
    _check_room(await store.open_of(sql, player_id), player_id)
    await store.set_player(sql, table.id, Side.ME, invitee)
    await phases.begin(sql, table.id, now, mention=True)
    return await load_table(sql, table.id)
