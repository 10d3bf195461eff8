"""The Bee's nouns. Times are Unix milliseconds."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property

from bot.solver import Solution
from bot.solver.hive.honeycomb import is_pangram, word_points

#: The seat that everybody shares in a game played together.
SHARED_SEAT = 0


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


class Ending(StrEnum):
    """Why a game is over."""

    QUEEN_BEE = "queen_bee"
    BY_HAND = "by_hand"
    TIME_UP = "time_up"
    NEW_DAILY = "new_daily"
    CHANNEL_GONE = "channel_gone"
    #: No daily follows it, since nobody has been playing.
    PAUSED = "paused"
    #: Its DM has gone over to another game, and can come back to it.
    SET_ASIDE = "set_aside"
    #: It is a linked game, and the servers' games that it counted in are over.
    SOURCE_OVER = "source_over"


@dataclass(frozen=True)
class Puzzle:
    """A honeycomb, center first, with its words."""

    honeycomb: str
    answers: frozenset[str]
    bonus: frozenset[str]

    @classmethod
    def of(cls, solution: Solution) -> "Puzzle":
        """The puzzle with a solution's words."""
        return cls(solution.honeycomb, frozenset(solution.answers), frozenset(solution.bonus))

    @cached_property
    def total(self) -> int:
        """The points of all the answers."""
        return sum(map(word_points, self.answers))

    @property
    def pangrams(self) -> list[str]:
        """The answers that use every letter."""
        return sorted(filter(is_pangram, self.answers))

    def promoting(self, words: Set[str]) -> "Puzzle":
        """The puzzle with these words as answers."""
        return Puzzle(self.honeycomb, self.answers | words, self.bonus - words)

    def without(self, words: Set[str]) -> "Puzzle":
        """The puzzle with these words taken out."""
        return Puzzle(self.honeycomb, self.answers - words, self.bonus - words)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A puzzle being played in one channel. In a DM, `server_id` is the player's own id."""

    id: int
    server_id: int
    channel_id: int
    in_dm: bool = False
    #: The center, then the other letters in the order in which they are shown.
    honeycomb: str
    mode: Mode
    difficulty: Difficulty | None = None
    starter_id: int | None = None
    deadline: int | None = None
    #: The date of the daily that it is, or in a DM that it copies.
    day: date | None = None
    #: Whether it counts in standings: it was dealt, and is no replay.
    ranked: bool = False
    #: The first scoreboard's id. Nothing sent before it is a guess in this game.
    opened_id: int | None = None
    scoreboard_id: int | None = None
    #: Typed guesses up to this message have been scored.
    read_id: int = 0
    #: The role that a daily's scoreboard mentions.
    role_id: int | None = None
    ending: Ending | None = None
    ended_at: int | None = None

    @property
    def is_linked(self) -> bool:
        """Whether it is a player's own copy, in a DM, of a server's solo game."""
        return self.in_dm and self.mode is Mode.SOLO

    @property
    def is_typed(self) -> bool:
        """Whether words that are typed in its channel are guesses."""
        return self.in_dm or self.mode is Mode.TOGETHER

    @property
    def shows_answers(self) -> bool:
        """Whether the missed words are no longer a secret."""
        if self.is_linked:
            return self.ending in (Ending.TIME_UP, Ending.SOURCE_OVER)
        return self.ending not in (None, Ending.SET_ASIDE)

    @property
    def round(self) -> str:
        """A name that a server's game shares with the same daily in other servers."""
        return f"{self.day} {self.difficulty}" if self.day else f"game {self.id}"

    def takes(self, sent_at: int) -> bool:
        """Whether a guess came in time. Yesterday's daily goes on until it is revealed."""
        end = None if self.ending is Ending.NEW_DAILY else self.ended_at
        return all(sent_at <= limit for limit in (end, self.deadline) if limit is not None)

    def seat(self, player_id: int) -> int:
        """Whose finds a player's guesses join."""
        return player_id if self.mode is Mode.SOLO else SHARED_SEAT


@dataclass(frozen=True, slots=True)
class Find:
    """One word credited in one game. `player_id` is None once its finder has been forgotten."""

    word: str
    seat: int
    player_id: int | None
    points: int
    message_id: int | None = None


@dataclass(frozen=True)
class Player:
    """A person, by the name that they go by in a server."""

    id: int
    name: str


@dataclass(frozen=True)
class BeeSettings:
    """What a server's moderators have chosen for the Bee. No `channels` means that any will do."""

    difficulty: Difficulty = Difficulty.NORMAL
    mode: Mode = Mode.TOGETHER
    quiet: bool = False
    channels: tuple[int, ...] = ()
