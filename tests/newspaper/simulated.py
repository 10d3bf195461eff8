"""Stand-ins for a newspaper's puzzles, whose answers are our own list with some disagreements."""

from collections import Counter

from bot.bee.rules import dealing
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import Difficulty
from bot.newspaper.rules.page import HintsPage, PageTotals
from bot.solver import Lexicon
from bot.solver.hive.honeycomb import is_pangram, word_points

DIFFICULTIES = (
    Difficulty.EASY,
    Difficulty.NORMAL,
    Difficulty.NORMAL,
    Difficulty.HARD,
    Difficulty.EXPERT,
)


def page_of(honeycomb, answers):
    """The hints page for some answers, counted the obvious way."""
    pangrams = list(filter(is_pangram, answers))
    totals = PageTotals(
        len(answers),
        sum(map(word_points, answers)),
        len(pangrams),
        sum(len(word) == 7 for word in pangrams) or None,
        len({word[0] for word in answers}) == 7,
    )
    grid = Counter((word[0], len(word)) for word in answers)
    return HintsPage(honeycomb, totals, dict(grid), dict(Counter(word[:2] for word in answers)))


def drawn(rng, words, share, weight):
    """Draw `share` words on average, without replacement, each as readily as its weight says."""
    order = sorted(sorted(words), key=lambda word: rng.expovariate(weight(word)))
    return set(order[: int(share + rng.random())])


def simulated(rng, *, disagreement=0.07, by_rarity=True, solved=2 / 3):
    """Return a honeycomb, the newspaper's answers, and those that the player has found.

    The newspaper drops a share of our answers, and adds as many of our bonus words. `by_rarity`
    has it mostly drop the rarer and add the commoner, and has the player find commoner words first.
    Without it, all three are drawn evenly.
    """
    words = Lexicon.standard()
    puzzle = dealing.deal(words, rng.choice(DIFFICULTIES), set(), NO_CHANGES, rng)

    def rarity(word):
        return 2 ** (words.size(word) / 10) if by_rarity else 1

    def commonness(word):
        return 1 / rarity(word)

    changes = disagreement * len(puzzle.answers)
    dropped = drawn(rng, puzzle.answers - {puzzle.pangrams[0]}, changes, rarity)
    bonus = {word for word in puzzle.bonus if words.size(word) <= 80}
    added = drawn(rng, bonus, changes, lambda word: commonness(word) ** 2)
    answers = puzzle.answers - dropped | added
    found = drawn(rng, answers, solved * len(answers), lambda word: commonness(word) ** 0.5)
    return puzzle.honeycomb, sorted(answers), sorted(found)
