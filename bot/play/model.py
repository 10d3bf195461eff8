"""A table: a match that is played in Discord, with its players, its clock and its messages.

Only the seed and the turns of the match are stored. The racks, the bag and the ending are worked
out by playing them again. `Side.ME` moves first, and is the person in a game against the bot.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from bot.play.levels import Level
from bot.solver import Board, InputError
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.games import TileGame
from bot.solver.tiles.history import History
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn

BOT_NAME = "Wordhive"
#: What is shown in place of a player who has had their data deleted.
FORGOTTEN_NAME = "A former player"


class TablePhase(StrEnum):
    """Where a table is in its life. One that is called off has no result, and is soon deleted."""

    INVITED = auto()
    RUNNING = auto()
    OVER = auto()
    CALLED_OFF = auto()


class TableEnding(StrEnum):
    """Why a table is over, or why it was called off."""

    PLAYED_OUT = auto()
    RESIGNED = auto()
    TIMED_OUT = auto()
    LEFT_SERVER = auto()

    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    CHANNEL_DELETED = auto()
    #: Every person in it has had their data deleted.
    FORGOTTEN = auto()


class MessageKind(StrEnum):
    """One of a table's two live messages."""

    #: The invitation, which then heads the game's thread and ends up with its result.
    CARD = auto()
    BOARD = auto()


@dataclass(frozen=True)
class Contestant:
    """One of a table's two players. The bot has no id, and nor has a player who was forgotten."""

    id: int | None
    name: str
    #: Their final score, once the table is over.
    score: int | None = None
    #: Whether they have turned off the mention that says it is their turn.
    is_muted: bool = False


@dataclass(frozen=True)
class TakenTurn:
    """A stored turn. `start` and `word` are empty for a swap or a pass."""

    tiles: Tiles
    #: The tiles that were put back, which only their owner may see.
    swap: str = field(repr=False)
    start: str
    word: str
    points: int
    taken_at: int


@dataclass(frozen=True)
class TableMessage:
    """Where one of a table's live messages is, and how far it is behind the database."""

    #: The id of the channel's server, or 0 in a DM.
    server_id: int
    channel_id: int
    #: An id that is older than the message's first copy.
    after_id: int
    message_id: int | None
    #: Whether a new copy is due at the bottom of the channel.
    owes_post: bool
    version: int
    shown_version: int

    @property
    def is_stale(self) -> bool:
        """Whether the database has changed since the message was drawn."""
        return self.shown_version < self.version


@dataclass(frozen=True)
class Table:
    """All that is stored of one tile game. Its repr leaves out whatever gives a rack away."""

    id: int
    #: The id of its server, or in a DM that of its player.
    server_id: int
    rules: TileGame
    #: The bot's level, or None between two people.
    level: Level | None
    seed: int = field(repr=False)
    phase: TablePhase
    ending: TableEnding | None
    #: The side that won, or None for a tie or while there is no result.
    winner: Side | None
    #: The channel to go on in, if the thread that the bot made is deleted.
    parent_id: int | None
    #: When the phase or the turn last changed.
    changed_at: int
    #: When the invitation expires, or the player to move forfeits.
    deadline: int
    #: How many reminders the player to move has had for this turn.
    reminders: int
    #: The side that the newest message is addressed to, if it is to anybody.
    addressee: Side | None
    #: Whether it comes from a backup, and has yet to be compared with its channel.
    is_restored: bool
    players: Mapping[Side, Contestant]
    turns: tuple[TakenTurn, ...]
    #: The numbers of the turns for which a hint was taken.
    hinted: frozenset[int]
    messages: Mapping[MessageKind, TableMessage]

    @property
    def is_running(self) -> bool:
        """Whether this tile game has begun and has not ended, so that turns can be taken."""
        return self.phase is TablePhase.RUNNING

    @property
    def is_over(self) -> bool:
        """Whether the game has a result, so that its racks are no longer secret."""
        return self.phase is TablePhase.OVER

    @property
    def is_open(self) -> bool:
        """Whether this tile game is waiting for an answer to its invitation, or for a turn."""
        return self.phase in (TablePhase.INVITED, TablePhase.RUNNING)

    @property
    def against_bot(self) -> bool:
        """Whether the second player is the bot."""
        return self.level is not None

    @property
    def turn_number(self) -> int:
        """The number of the turn that is to be taken next, counting from 0."""
        return len(self.turns)

    @property
    def mover(self) -> Side:
        """The side whose turn it is."""
        return side_of_turn(self.turn_number)

    @property
    def is_bots_turn(self) -> bool:
        """Whether this is a running game against the bot, with the bot to move."""
        return self.is_running and self.against_bot and self.mover is Side.THEM

    @property
    def needs_board(self) -> bool:
        """Whether the game has begun, but no thread or channel has been chosen for its board."""
        return (self.is_running or self.is_over) and MessageKind.BOARD not in self.messages

    @property
    def place(self) -> TableMessage:
        """The message whose channel the game is in: its board, or until then its opening post."""
        return self.messages.get(MessageKind.BOARD) or self.messages[MessageKind.CARD]

    @property
    def to_mention(self) -> int | None:
        """The id of the person whom the game's newest message should mention, or None.

        A player who has turned mentions off is mentioned only in a reminder.
        """
        if self.addressee is None:
            return None
        player = self.players[self.addressee]
        return None if player.is_muted and not self.reminders else player.id

    @cached_property
    def board(self) -> Board:
        """The board as it is now. This is much quicker than replaying the match."""
        laid = {square: tile for turn in self.turns for square, tile in turn.tiles.items()}
        return Board.empty(self.rules.name).with_tiles(laid)

    @cached_property
    def match(self) -> Match:
        """The match, played again from its seed. It has both racks and the bag's order."""
        match = Match.deal(self.rules, self.seed)
        for turn in self.turns:
            match = match.take(Turn(None, turn.tiles, turn.swap))
        return match

    @property
    def history(self) -> History:
        """Every turn with its rack. A game that was given up ends with the score as it stood."""
        if self.is_over and not self.match.is_over:
            scores = self.points_of(Side.ME), self.points_of(Side.THEM)
            return replace(self.match.history, final_scores=scores)
        history = self.match.history
        if self.is_over and history.position.final_scores is None:
            # The turns do not say what was drawn in a last swap, and those tiles can count.
            return replace(history, final_scores=self.match.position.final_scores)
        return history

    def points_of(self, side: Side) -> int:
        """Return what a side's turns have scored, before any leftover tiles are counted."""
        return sum(
            turn.points for number, turn in enumerate(self.turns) if side_of_turn(number) is side
        )

    def side_of(self, player_id: int) -> Side:
        """Return the side that a person plays, or raise InputError if they are only watching."""
        for side, player in self.players.items():
            if player.id == player_id:
                return side
        raise InputError("You aren't playing in that game. Start your own with /play.")

    def check_running(self) -> None:
        """Raise InputError if this tile game has not begun, or has ended."""
        if self.phase is TablePhase.INVITED:
            raise InputError("That game hasn't begun.")
        if not self.is_running:
            raise InputError("That game is over.")

    def check_turn(self, player_id: int, turn_number: int) -> None:
        """Raise InputError, saying why, unless a person may take the turn with this number now."""
        side = self.side_of(player_id)
        self.check_running()
        if turn_number < self.turn_number and side_of_turn(turn_number) is side:
            raise InputError("You have taken that turn already. Press Play for the game as it is.")
        if side is not self.mover:
            raise InputError("It isn't your turn.")
        if turn_number != self.turn_number:
            raise InputError("The game has moved on since then. Press Play for the game as it is.")


def side_of_turn(number: int) -> Side:
    """Return the side that takes a game's turn with this number. `Side.ME` takes turn 0."""
    return Side.THEM if number % 2 else Side.ME
