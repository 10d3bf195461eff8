"""How likely each of several words is to be an answer, given counts that the answers must meet.

Each word has odds of being an answer, before the counts are looked at. A set of words weighs the
product of its words' odds if it meets every count, and nothing otherwise. A word's chance is the
share of all that weight which lies in the sets that have it.

There are far too many sets to list. But words that use the same counts form a group, in which only
how many are taken matters. So the groups are visited in order, and the sets so far are added up by
what they leave of the counts: once forward, and once backward. This is the forward-backward
algorithm. A count must be met by the last group that uses it, which keeps the states few.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import factorial
from typing import TypeVar

K = TypeVar("K")

#: What is left of each count.
State = tuple[int, ...]

#: Past this many states, the lightest are dropped. A puzzle that is half solved seldom has so many.
_MOST_STATES = 400
#: The weight of a set that falls short of a loose count.
_SHORTFALL = 0.001
#: The most words of one group that may be unknown.
_MOST_UNKNOWN = 8


@dataclass(frozen=True)
class WordGroup:
    """Words, with their odds, each of which takes the same amounts off the same counts.

    `unknown` is the odds that the group has a word which is not listed.
    """

    uses: Mapping[Hashable, int]
    odds: Mapping[str, float]
    unknown: float = 0


def chances(
    groups: Sequence[WordGroup], exact: Mapping[Hashable, int], loose: Mapping[Hashable, int]
) -> dict[str, float]:
    """Return each candidate word's chance of being an answer, given a Spelling Bee's hint counts.

    A count is a total such as the number of answers that start with BE, and each of `groups` has
    words that use up the same counts. The answers meet each `exact` count. They may fall short of a
    `loose` one, though that is very unlikely. If no set of words meets the counts, every chance is
    0.
    """
    names = [*exact, *loose]
    last_user = {name: group for group in groups for name in group.uses if name in exact}
    steps = [
        _Step(
            [(names.index(name), amount) for name, amount in group.uses.items()],
            [names.index(name) for name in group.uses if last_user.get(name) is group],
            _weights(group.odds.values(), group.unknown),
        )
        for group in groups
    ]
    forward = [{(*exact.values(), *loose.values()): 1.0}]
    for step in steps:
        forward.append(step.forward(forward[-1]))

    backward = {state: _SHORTFALL ** sum(map(bool, state)) for state in forward.pop()}
    result = {}
    for group, step, before in reversed(list(zip(groups, steps, forward, strict=True))):
        backward, taken = step.backward(before, backward)
        for word, odds in group.odds.items():
            others = [other for rival, other in group.odds.items() if rival != word]
            result[word] = sum(
                taken[size + 1] * odds * weight / step.weights[size + 1]
                for size, weight in enumerate(_weights(others, group.unknown))
                if taken.get(size + 1)
            )
    return result


@dataclass(frozen=True)
class _Step:
    """One group's effect on a state, in which counts are known by their places.

    `closes` are the counts that must be 0 afterwards. `weights[n]` is that of taking n words.
    """

    uses: list[tuple[int, int]]
    closes: list[int]
    weights: list[float]

    def moves(self, state: State) -> Iterable[tuple[int, State]]:
        """Yield each number of this step's words that could be answers, with the counts then left.

        A step's words all use up the same hint counts, such as that of the answers that start with
        BE. `state` is what is left of every count before them.
        """
        room = min(state[place] // amount for place, amount in self.uses)
        for size in range(min(room + 1, len(self.weights))):
            after = list(state)
            for place, amount in self.uses:
                after[place] -= size * amount
            if not any(after[place] for place in self.closes):
                yield size, tuple(after)

    def forward(self, before: Mapping[State, float]) -> dict[State, float]:
        """Return how likely each tuple of remaining hint counts is after this step's words.

        A hint count is a total that the answers must meet, such as how many start with BE. `before`
        has the likelihoods before deciding how many of these words are answers. Only the likeliest
        tuples are kept.
        """
        reached: defaultdict[State, float] = defaultdict(float)
        for state, weight in before.items():
            for size, after in self.moves(state):
                reached[after] += weight * self.weights[size]
        return _as_shares(dict(nlargest(_MOST_STATES, reached.items(), key=lambda item: item[1])))

    def backward(
        self, before: Mapping[State, float], onward: Mapping[State, float]
    ) -> tuple[dict[State, float], dict[int, float]]:
        """Work out how many of this step's words are likely to be a Spelling Bee's answers.

        This is one backward step of the forward-backward algorithm. A state is what is left of each
        hint count, such as the number of answers that start with BE. `before` has the likelihood
        that earlier words leave each state, and `onward` that later words use each state up.
        Returns the `onward` for the previous step, and the chance that 0, 1, 2 or more of these
        words are answers.
        """
        finishing: defaultdict[State, float] = defaultdict(float)
        taken: defaultdict[int, float] = defaultdict(float)
        for state, weight in before.items():
            for size, after in self.moves(state):
                rest = self.weights[size] * onward.get(after, 0)
                finishing[state] += rest
                taken[size] += weight * rest
        return _as_shares(finishing), _as_shares(taken)


def _weights(odds: Iterable[float], unknown: float) -> list[float]:
    """Return the relative likelihood that 0, 1, 2 or more of some words are a puzzle's answers.

    `odds` has each listed word's odds, and `unknown` the odds of an answer that is not listed.
    """
    weights = [1.0]
    if unknown:
        weights = [unknown**size / factorial(size) for size in range(_MOST_UNKNOWN + 1)]
    for one in odds:
        weights = [
            skip + one * take for skip, take in zip([*weights, 0], [0, *weights], strict=True)
        ]
    return weights


def _as_shares(weights: Mapping[K, float]) -> dict[K, float]:
    """Scale weights so that they add up to 1, which keeps long products from underflowing."""
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items() if weight}
