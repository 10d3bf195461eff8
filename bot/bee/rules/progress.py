"""How far a game has come, worked out from its finds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Game, Puzzle
from bot.bee.rules.ranks import Rank, rank_of
from bot.core.times import DAY
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import is_pangram

T = TypeVar("T")

FORGOTTEN = "a former player"


@dataclass(frozen=True)
class Progress:
    """What some finds add up to. `bonus` is the points of bonus words, which count in no other."""

    points: int
    answers: int
    pangrams: int
    bonus: int
    rank: Rank


class Placed(NamedTuple):
    """A line of a game's standings."""

    place: int
    player_id: int
    made: Progress


def progress(puzzle: Puzzle, finds: Iterable[Find]) -> Progress:
    """Add finds up against a puzzle's total. A word counts once, however many have found it."""
    points = {find.word: find.points for find in finds}
    answers = points.keys() & puzzle.answers
    scored = sum(points[word] for word in answers)
    return Progress(
        points=scored,
        answers=len(answers),
        pangrams=sum(map(is_pangram, answers)),
        bonus=sum(points.values()) - scored,
        rank=rank_of(scored, puzzle.total),
    )


@dataclass(frozen=True)
class GameState:
    """Everything needed to judge or show a game. `finds` are oldest first."""

    game: Game
    puzzle: Puzzle
    finds: Sequence[Find]
    names: Mapping[int, str]
    house: HouseWords
    quiet: bool
    timezone: str
    #: Rises with every change. The scoreboard is stale until it has shown this one.
    version: int
    shown_version: int

    def may_show(self, word: str) -> bool:
        """False for a word that has been blocked since the puzzle was frozen."""
        return word not in self.house.blocked and word not in blocked_words()

    def name(self, player_id: int | None) -> str:
        """What to call a finder."""
        return self.names.get(player_id or 0, FORGOTTEN)

    def seen_by(self, player_id: int) -> list[Find]:
        """The finds that count as found for a player."""
        return [find for find in self.finds if find.seat == self.game.seat(player_id)]

    def missing_for(self, player_id: int) -> frozenset[str]:
        """The answers that a player can still find."""
        return self.puzzle.answers - {find.word for find in self.seen_by(player_id)}

    @property
    def hive(self) -> Progress:
        """Everybody's finds put together."""
        return progress(self.puzzle, self.finds)

    def standings(self) -> list[Placed]:
        """Each finder's own progress, best first. A forgotten player is never placed."""
        by_player = defaultdict(list)
        for find in self.finds:
            if find.player_id:
                by_player[find.player_id].append(find)
        made = {player: progress(self.puzzle, finds) for player, finds in by_player.items()}
        ranked = placed(made, lambda player: (made[player].points, made[player].bonus))
        return [Placed(place, player, made[player]) for place, player in ranked]

    def lone_finds(self) -> list[Find]:
        """The answers that just one of several players found, highest scoring first."""
        finders = Counter(find.word for find in self.finds)
        lone = [
            find
            for find in self.finds
            if finders[find.word] == 1 and find.word in self.puzzle.answers
        ]
        several = len({find.seat for find in self.finds}) > 1
        return sorted(lone, key=lambda find: -find.points) if several else []


def placed(players: Iterable[T], score: Callable[[T], tuple[int, int]]) -> list[tuple[int, T]]:
    """Each with their place, by points and then by bonus. Equals share a place."""
    places: list[tuple[int, T]] = []
    for _, equals in groupby(sorted(players, key=score, reverse=True), score):
        place = len(places) + 1
        places += [(place, player) for player in equals]
    return places


def may_end(game: Game, player_id: int, *, moderator: bool, idle: int) -> bool:
    """The starter and moderators may end a game; so may anyone once it has been idle for a day."""
    return moderator or game.in_dm or player_id == game.starter_id or idle >= DAY
