"""How far a game has come, worked out from its finds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Game, Puzzle
from bot.bee.rules.ranks import Rank, rank_of
from bot.core.times import DAY
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import is_pangram

FORGOTTEN = "a former player"


@dataclass(frozen=True)
class Progress:
    """What some finds add up to. Only `score` counts bonus words."""

    score: int
    points: int
    answers: int
    bonus: int
    pangrams: int
    rank: Rank


def progress(puzzle: Puzzle, finds: Sequence[Find]) -> Progress:
    """Add finds up against a puzzle's total."""
    answers = [find for find in finds if find.word in puzzle.answers]
    points = sum(find.points for find in answers)
    return Progress(
        score=sum(find.points for find in finds),
        points=points,
        answers=len(answers),
        bonus=len(finds) - len(answers),
        pangrams=sum(is_pangram(find.word) for find in answers),
        rank=rank_of(points, puzzle.total),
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

    def standings(self) -> list[tuple[int | None, Progress]]:
        """Each finder's own progress, highest score first."""
        by_player = defaultdict(list)
        for find in self.finds:
            by_player[find.player_id].append(find)
        rows = [(player, progress(self.puzzle, finds)) for player, finds in by_player.items()]
        return sorted(rows, key=lambda row: -row[1].score)


def may_end(game: Game, player_id: int, *, moderator: bool, idle: int) -> bool:
    """The starter and moderators may end a game; so may anyone once it has been idle for a day."""
    return moderator or game.in_dm or player_id == game.starter_id or idle >= DAY
