"""The Bee's nouns. Times are Unix milliseconds.

A game is a puzzle with its finds. People reach it through a venue, which is a channel that shows
the game's scoreboard and takes its guesses. Every game has a home venue, where it started. A
server's solo game also has one in the DM of each player who plays it there.
"""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.servers.settings import NO_SERVER
from bot.solver import Solution
from bot.solver.hive.honeycomb import is_pangram, word_points

#: In place of a player's id, for the finds of a game played together and for a server's channel.
EVERYBODY = 0


class Mode(StrEnum):
    """Whether the channel shares its finds, or each player has their own."""

    TOGETHER = "together"
    SOLO = "solo"


class Difficulty(StrEnum):
    """How many answers a dealt puzzle has, and how rare they are."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


class Phase(StrEnum):
    """Where a game is in its life. `bot/bee/phases.py` has a function for each step."""

    RUNNING = "running"
    #: Guesses that came in time are still being scored, and the reveal is owed.
    ENDED = "ended"
    REVEALED = "revealed"


class Stage(StrEnum):
    """Where a venue is in its life. `bot/bee/phases.py` has a function for each step."""

    #: Its first scoreboard is owed.
    OPENING = "opening"
    OPEN = "open"
    #: Its last guesses are being answered.
    CLOSING = "closing"
    CLOSED = "closed"


class Ending(StrEnum):
    """Why a game is over."""

    QUEEN_BEE = "queen_bee"
    BY_HAND = "by_hand"
    TIME_UP = "time_up"
    NEW_DAILY = "new_daily"
    CHANNEL_GONE = "channel_gone"
    #: No daily follows it, since nobody has been playing.
    PAUSED = "paused"


@dataclass(frozen=True)
class Puzzle:
    """A honeycomb, center first, with its words."""

    honeycomb: str
    answers: frozenset[str]
    bonus: frozenset[str]

    @classmethod
    def of(cls, solution: Solution) -> "Puzzle":
        """Make a puzzle from the solver's words for a honeycomb."""
        return cls(solution.honeycomb, frozenset(solution.answers), frozenset(solution.bonus))

    @cached_property
    def total(self) -> int:
        """The points of all the puzzle's answers."""
        return sum(map(word_points, self.answers))

    @property
    def pangrams(self) -> list[str]:
        """The answers that use every letter, in alphabetical order."""
        return sorted(filter(is_pangram, self.answers))

    def promoting(self, words: Set[str]) -> "Puzzle":
        """Return a copy of the puzzle in which these words are answers."""
        return Puzzle(self.honeycomb, self.answers | words, self.bonus - words)

    def without(self, words: Set[str]) -> "Puzzle":
        """Return a copy of the puzzle in which these words are neither answers nor bonus words."""
        return Puzzle(self.honeycomb, self.answers - words, self.bonus - words)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A puzzle that is being played, or has been."""

    id: int
    #: Whose game it is. One that a player started in their DM is filed under the player's id.
    server_id: int
    #: The channel of its home venue.
    channel_id: int
    honeycomb: str
    mode: Mode
    phase: Phase = Phase.RUNNING
    difficulty: Difficulty | None = None
    starter_id: int | None = None
    deadline: int | None = None
    #: The date of the daily that it is, or that it replays.
    day: date | None = None
    #: Whether it counts in standings: it was dealt, and is no replay.
    ranked: bool = False
    #: The role that a daily's scoreboard mentions.
    role_id: int | None = None
    started_at: int = 0
    #: When somebody last guessed.
    active_at: int = 0
    ending: Ending | None = None
    ended_at: int | None = None
    revealed_at: int | None = None

    @property
    def is_daily(self) -> bool:
        """Whether the game is a daily puzzle itself, and no replay of one."""
        return self.day is not None and self.ranked

    @property
    def is_replay(self) -> bool:
        """Whether the game is a player's own copy of a daily that is over."""
        return self.day is not None and not self.ranked

    def is_in_time(self, sent_at: int) -> bool:
        """Say whether a guess sent at this time came before the game's end and its deadline.

        A daily that was ended by the next one takes guesses until its results are posted.
        """
        end = self.revealed_at if self.ending is Ending.NEW_DAILY else self.ended_at
        return all(sent_at <= limit for limit in (end, self.deadline) if limit is not None)

    def seat(self, player_id: int) -> int:
        """Return the id under which a player's found words are stored in this game.

        That is their own in a solo game, and the shared id 0 (EVERYBODY) in one played together.
        """
        return player_id if self.mode is Mode.SOLO else EVERYBODY


@dataclass(frozen=True, slots=True, kw_only=True)
class Venue:
    """A channel in which a game is played, with its own scoreboard and its own place in history."""

    id: int
    game: Game
    channel_id: int
    #: Whose DM the channel is, or EVERYBODY for a server's channel.
    player_id: int = EVERYBODY
    stage: Stage = Stage.OPEN
    #: The center, then the other letters in the order in which they are shown here.
    letters: str
    #: The first scoreboard's id. In a home venue, nothing sent before it is a guess.
    opened_id: int | None = None
    scoreboard_id: int | None = None
    #: Typed guesses up to this message have been scored.
    read_id: int = 0
    #: Rises with every change. The scoreboard is stale until `shown_version` has caught up.
    version: int = 0
    shown_version: int = 0
    #: Whether its channel has been told that the game's time is nearly up.
    was_warned: bool = False
    #: Whether this subscriber's DM is to be told of the last daily before it gets its scoreboard.
    owes_morning: bool = False

    @property
    def in_dm(self) -> bool:
        """Whether the channel in which the game is played here is a player's DM."""
        return self.player_id != EVERYBODY

    @property
    def server_id(self) -> int:
        """The id of the server that this channel is in, or 0 (NO_SERVER) for a DM."""
        return NO_SERVER if self.in_dm else self.game.server_id

    @property
    def is_home(self) -> bool:
        """Whether the game started in this channel. If not, it is a DM playing a server's game."""
        return self.channel_id == self.game.channel_id

    @property
    def is_playing(self) -> bool:
        """Whether this is the game that its channel is playing now."""
        return self.stage in (Stage.OPENING, Stage.OPEN)

    @property
    def is_set_aside(self) -> bool:
        """Whether this DM has switched to another game while this one is still running."""
        return not self.is_playing and self.game.phase is Phase.RUNNING

    @property
    def owes_reveal(self) -> bool:
        """Whether the game has ended, and its final results have yet to be posted here."""
        return self.is_home and self.game.phase is Phase.ENDED

    @property
    def takes_typing(self) -> bool:
        """Whether words typed here are guesses. In a solo game's channel they would be spoilers."""
        return self.in_dm or self.game.mode is Mode.TOGETHER


class Find(NamedTuple):
    """One word credited in one game. `player_id` is None once its finder has been forgotten."""

    word: str
    player_id: int | None
    message_id: int | None = None
    #: Whether its finder had opened its clue.
    is_aided: bool = False


class Player(NamedTuple):
    """A person, with the name that they go by in one server."""

    id: int
    name: str


class OwedDaily(NamedTuple):
    """A running daily that a subscriber has not been sent. `post_id` is its post in the server."""

    server_id: int
    game_id: int
    post_id: int | None
    player_id: int
    channel_id: int


@dataclass(frozen=True)
class BeeSettings:
    """What a server's moderators have chosen for the Bee. No `channels` means that any will do."""

    difficulty: Difficulty = Difficulty.NORMAL
    mode: Mode = Mode.TOGETHER
    quiet: bool = False
    channels: tuple[int, ...] = ()
