"""The four levels, and the worker's job that chooses the bot's turn at one of them."""

from enum import StrEnum, auto
from random import Random

from bot.play.levels.person import Person
from bot.play.levels.sight import Sight
from bot.play.levels.vocabulary import offensive_words
from bot.solver import Lexicon
from bot.solver.engine.advice import advise_position
from bot.solver.tiles.turns import Turn

#: The longest that the top level looks ahead, which leaves time to draw and post its reply.
LONGEST_THOUGHT = 1.5


class Level(StrEnum):
    """How well the bot plays, weakest first. The database holds these values."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    EXPERT = auto()

    @property
    def label(self) -> str:
        """The level's name as players see it."""
        return self.value.capitalize()

    @property
    def summary(self) -> str:
        """A few words that tell a player what to expect of the level."""
        return _SUMMARIES[self]


DEFAULT_LEVEL = Level.EASY

_SUMMARIES = {
    Level.EASY: "short, everyday words",
    Level.MEDIUM: "everyday words, better placed",
    Level.HARD: "everyday words, and misses little",
    Level.EXPERT: "every word, and looks ahead",
}

PEOPLE = {
    Level.EASY: Person(ideas=5, long_words=0.5, cross_words=0.15, foresight=0.2),
    Level.MEDIUM: Person(ideas=18, long_words=0.65, cross_words=0.4, foresight=0.35),
    Level.HARD: Person(ideas=100, long_words=0.8, cross_words=0.75, foresight=0.6),
}


def choose_turn(
    words: Lexicon, sight: Sight, level: Level, seed: int, seconds: float = LONGEST_THOUGHT
) -> Turn:
    """Return the bot's move, swap or pass in a running game. It runs in the worker process.

    `seed` decides what a lower level notices, so the same seed and sight give the same turn. It
    must not be the match's seed, which gives away the bag. Only the top level takes `seconds`.
    """
    if level is Level.EXPERT:
        return _engine_turn(words, sight, min(seconds, LONGEST_THOUGHT))
    luck = Random(f"{seed} {len(sight.history.turns)}")
    return PEOPLE[level].choose(words, sight.position, luck)


def _engine_turn(words: Lexicon, sight: Sight, seconds: float) -> Turn:
    """Return the turn that the engine ranks first, among those that make no offensive word."""
    return next(
        choice.turn
        for choice in advise_position(words, sight.position, seconds)
        if choice.move is None or offensive_words().isdisjoint(choice.move.words)
    )
