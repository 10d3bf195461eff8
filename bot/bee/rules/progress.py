"""How far a game has come, worked out from its finds."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Game, Puzzle, Venue
from bot.bee.rules.ranks import GENIUS, Rank, rank_of
from bot.core.times import DAY, local_day
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import is_pangram, word_points

FORGOTTEN = "a former player"


@dataclass(frozen=True)
class Progress:
    """What some finds add up to. `bonus` is the points of bonus words, which count in no other."""

    points: int
    answers: int
    pangrams: int
    bonus: int
    rank: Rank


def progress(puzzle: Puzzle, words: Set[str]) -> Progress:
    """Add found words up into points and a rank, against a puzzle's total."""
    answers = words & puzzle.answers
    points = sum(map(word_points, answers))
    return Progress(
        points=points,
        answers=len(answers),
        pangrams=sum(map(is_pangram, answers)),
        bonus=sum(map(word_points, words - answers)),
        rank=rank_of(points, puzzle.total),
    )


@dataclass(frozen=True)
class GameState:
    """A game as one player sees it from one venue.

    `finds` are those that count for that player, oldest first: their own in a solo game, and
    everybody's in one that is played together. `names` are those of the finders.
    """

    venue: Venue
    puzzle: Puzzle
    finds: Sequence[Find]
    names: Mapping[int, str]
    house: HouseWords
    quiet: bool = False
    timezone: str = "UTC"
    #: The words that were blocked while the game ran. They are not in `puzzle` or `finds`.
    dropped: frozenset[str] = frozenset()

    @property
    def game(self) -> Game:
        """The Spelling Bee game whose puzzle and found words this state holds."""
        return self.venue.game

    @cached_property
    def found(self) -> frozenset[str]:
        """The words that count as found for the player, bonus words included."""
        return frozenset(find.word for find in self.finds)

    @property
    def missing(self) -> frozenset[str]:
        """The answers that the player can still find."""
        return self.puzzle.answers - self.found

    @cached_property
    def progress(self) -> Progress:
        """The points and the rank of the words that count as found for the player."""
        return progress(self.puzzle, self.found)

    @cached_property
    def aided(self) -> frozenset[str]:
        """The words that count for the player and were found after their clues were opened."""
        return frozenset(find.word for find in self.finds if find.is_aided)

    @property
    def unaided_points(self) -> int:
        """The points of the answers that count for the player, and were found without a clue."""
        return progress(self.puzzle, self.found - self.aided).points

    @property
    def day(self) -> date:
        """The game's date: a daily's own, or else the day on which it started in its server."""
        return self.game.day or local_day(self.game.started_at, self.timezone)

    def may_show(self, word: str) -> bool:
        """Say whether a word may be shown, which it may not if it has been blocked."""
        return word not in self.house.blocked and word not in blocked_words()

    def name(self, player_id: int | None) -> str:
        """Return a finder's name, or a stand-in for one who has been forgotten."""
        return self.names.get(player_id or 0, FORGOTTEN)


class Leader(NamedTuple):
    """A player's sums in a game or a period. `bonus` is points, and the others count answers."""

    player_id: int
    name: str
    points: int
    words: int
    bonus: int
    #: The part of `points` that was found without a clue. Places go by this.
    unaided: int


class Hive(NamedTuple):
    """What all of a game's players have done: every word found, the best players, and how many."""

    words: frozenset[str]
    leaders: list[tuple[int, Leader]]
    players: int

    def place_of(self, player_id: int) -> int | None:
        """Return a player's position in the standings, from 1, or None if not among the leaders."""
        places = (place for place, leader in self.leaders if leader.player_id == player_id)
        return next(places, None)


def with_places(leaders: Iterable[Leader]) -> list[tuple[int, Leader]]:
    """Sort players by points scored without clues, then by bonus points, and number them from 1.

    Players who tie share a number.
    """

    def score(leader: Leader) -> tuple[int, int]:
        return leader.unaided, leader.bonus

    placed: list[tuple[int, Leader]] = []
    for _, equals in groupby(sorted(leaders, key=score, reverse=True), score):
        place = len(placed) + 1
        placed += [(place, leader) for leader in equals]
    return placed


def winners(placed: Iterable[tuple[int, Leader]]) -> list[Leader]:
    """Return the players in first place. Nobody wins without finding an answer with no clue."""
    return [leader for place, leader in placed if place == 1 and leader.unaided]


def unaided_honor(unaided_points: int, total: int) -> Rank | None:
    """Return the rank earned by points scored without clues, or None if it is below Genius.

    `total` is the points of all the puzzle's answers.
    """
    rank = rank_of(unaided_points, total)
    return rank if rank.level >= GENIUS else None


def may_end(game: Game, player_id: int, *, is_moderator: bool, now: int) -> bool:
    """Say whether a player may end a game. Anybody may once it has been idle for a day."""
    is_theirs = player_id in (game.starter_id, game.server_id)
    return is_theirs or is_moderator or now - game.active_at >= DAY
