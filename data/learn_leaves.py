"""Learn the files in leaves/ by self-play: `python -m data.learn_leaves ENABLE_FILE [GAME...]`.

Random racks are tried on the boards of self-played games. Any part of a random rack is a leave
followed by a fair draw, so one search is a sample for all of its 126 leaves. The weights are fitted
to those samples, the games are played again with them, and so on. It starts from points alone, and
its seed is fixed.
"""

import json
import math
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import numpy as np

from bot.solver import Lexicon
from bot.solver.bundled import DATA
from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.jit import entry
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import RACK_BLANK, rack_codes, tiles_of
from bot.solver.engine.leaves import (
    BAG_EMPTIED,
    GROUP_BASE,
    GROUPS,
    LARGEST_GROUP,
    MIDGAME,
    VOWELS,
    Leaves,
    group_number,
)
from bot.solver.engine.situation import index_of
from bot.solver.tiles.games import FULL_RACK, TileGame, tile_game, tile_games
from bot.solver.words.letters import code
from data.learn_outlook import fit_outlook
from data.selfplay import best_equities, self_play

#: Short words that ENABLE lacks, and that change what a tile is worth.
NEWER_WORDS = "DA DI EW FE FI GI KI OI OK QI QIS TE ZA ZAS ZEN"
#: The games of each round, and the racks that are tried on each of their boards.
ROUNDS = (1_000, 1_000, 2_000, 2_000, 4_000, 16_000)
RACKS_PER_BOARD = 8
#: The games of each round that fits the stages, and those that then fit the outlook.
STAGE_ROUNDS = (4_000, 8_000, 24_000)
OUTLOOK_GAMES = 1_200
#: How many samples of nothing a group's weight starts from. Rare groups stay near zero.
RIDGE = 3_000
#: A leave that is this many points better counts e times as much: it is kept more often.
FAVOUR = 25
#: Smaller weights are left out of the file.
SMALLEST_WEIGHT = 0.1

_SIDES = FULL_RACK + 1
_GROUP_NAMES = [
    "".join(group)
    for size in range(1, LARGEST_GROUP + 1)
    for group in combinations_with_replacement(map(tiles_of, range(1, RACK_BLANK + 1)), size)
]
_GROUP_NUMBERS = list(map(group_number, _GROUP_NAMES))


def learn(
    index: AnagramIndex,
    game: TileGame,
    rounds: tuple[int, ...] = ROUNDS,
    stage_rounds: tuple[int, ...] = STAGE_ROUNDS,
    outlook_games: int = OUTLOOK_GAMES,
) -> Leaves:
    """Learn a game's leave values, then its stages, and then its outlook, all by self-play.

    `rounds` and `stage_rounds` give the number of games in each round of fitting.
    """
    random, stages = np.random.default_rng(0), np.zeros((MIDGAME + 1, 3))
    stages[_SIDES:, 1] = 1
    leaves = Leaves(np.zeros(GROUPS), np.zeros((_SIDES, _SIDES)), stages, np.zeros(0), 0, 0, (0, 0))
    for games in rounds:
        racks, equities = _sample_racks(index, game, leaves, games, random)
        leaves = _fit_weights(leaves, racks, equities)
    for games in stage_rounds:
        played = (self_play(index, game, leaves, random) for _ in range(games))
        turns = np.vstack([np.array(each.figures, np.float64) for each in played])
        leaves = _fit_stages(leaves, game, turns.T)
    return replace(leaves, outlook=fit_outlook(index, game, leaves, outlook_games, random))


def _sample_racks(
    index: AnagramIndex, game: TileGame, leaves: Leaves, games: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Self-play some games, and try random racks on each board while the bag has a rack left.

    Returns the racks and the equity of each one's best choice, with a row for each board.
    """
    tiles = np.array(rack_codes("".join(Counter(game.counts).elements())), np.int8)
    all_racks, all_equities = [], []
    for _ in range(games):
        for situation in self_play(index, game, leaves, random).situations[1:]:
            if situation.state.in_bag >= FULL_RACK:
                drawn = random.permutation(tiles)[: RACKS_PER_BOARD * FULL_RACK]
                all_racks.append(np.sort(drawn.reshape(RACKS_PER_BOARD, FULL_RACK)))
                all_equities.append(best_equities(situation, all_racks[-1]))
    return np.array(all_racks), np.array(all_equities)


def _fit_weights(leaves: Leaves, racks: Array, equities: Array) -> Leaves:
    """Return `leaves` with its weights for groups and for balance refitted to sampled racks.

    It is a ridge regression from a leave to the advantage of the racks that contain it.
    """
    # A rack's advantage is over the others on its board, which takes the board's luck out.
    others = (equities.sum(axis=1, keepdims=True) - equities) / (RACKS_PER_BOARD - 1)
    advantages, racks = (equities - others).ravel(), racks.reshape(-1, FULL_RACK)
    columns = np.zeros(GROUPS, np.int64)
    columns[_GROUP_NUMBERS] = np.arange(len(_GROUP_NUMBERS))
    before = np.concatenate((leaves.groups[_GROUP_NUMBERS], leaves.balance.ravel()))
    products, sums = np.zeros((len(before), len(before))), np.zeros(len(before))
    for size in range(1, FULL_RACK):
        tiles, counts, means = _average_by_leave(racks, advantages, size)
        terms = _weight_columns(tiles, columns)
        weights = counts * np.exp(before[terms].sum(axis=1).clip(-20, 20) / FAVOUR)
        _add_to_normal_equations(terms, weights, means, products, sums)
    products[np.diag_indices_from(products)] += RIDGE
    fitted: Array = np.linalg.solve(products, sums).round(2)
    groups = np.zeros(GROUPS)
    groups[_GROUP_NUMBERS] = fitted[: len(_GROUP_NUMBERS)]
    groups[abs(groups) < SMALLEST_WEIGHT] = 0
    balance = fitted[len(_GROUP_NUMBERS) :].reshape(_SIDES, _SIDES)
    return replace(leaves, groups=groups, balance=balance, turn=round(float(equities.mean()), 1))


def _average_by_leave(racks: Array, advantages: Array, size: int) -> tuple[Array, Array, Array]:
    """Average the racks' advantages over each distinct leave of one size that they contain.

    Returns each leave's tiles, its number of samples, and their mean.
    """
    # Sorted tiles are numbered without gaps by a sum of binomial coefficients.
    ranks = np.array([[math.comb(t + n, n + 1) for t in range(GROUP_BASE)] for n in range(size)])
    total = math.comb(GROUP_BASE + size - 1, size)
    tiles, counts, sums = np.zeros((total, size), np.int8), np.zeros(total), np.zeros(total)
    for places in combinations(range(FULL_RACK), size):
        numbers = sum(ranks[n].take(racks[:, place]) for n, place in enumerate(places))
        tiles[numbers] = racks[:, places]
        counts += np.bincount(numbers, minlength=total)
        sums += np.bincount(numbers, advantages, total)
    seen = counts > 0
    return tiles[seen], counts[seen], sums[seen] / counts[seen]


def _weight_columns(tiles: Array, columns: Array) -> Array:
    """Return, for each leave, the regression's columns whose weights add up to its value."""
    terms = [
        columns[tiles[:, places] @ GROUP_BASE ** np.arange(size)[::-1]]
        for size in range(1, LARGEST_GROUP + 1)
        for places in combinations(range(tiles.shape[1]), size)
    ]
    vowels = np.isin(tiles, list(map(code, VOWELS))).sum(axis=1)
    consonants = (tiles != RACK_BLANK).sum(axis=1) - vowels
    return np.column_stack([*terms, len(_GROUP_NUMBERS) + vowels * _SIDES + consonants])


@entry
def _add_to_normal_equations(
    terms: Array, weights: Array, means: Array, products: Array, sums: Array
) -> None:
    """Add weighted samples to a regression's XᵀX (`products`) and Xᵀy (`sums`), in place.

    A sample's row of `terms` lists the columns in which it has a 1, and its target is in `means`.
    """
    for leave in range(len(terms)):
        for one in terms[leave]:
            sums[one] += weights[leave] * means[leave]
            for other in terms[leave]:
                products[one, other] += weights[leave]


def _fit_stages(leaves: Leaves, game: TileGame, turns: Array) -> Leaves:
    """Return `leaves` with its stages, tempo and variance refitted to self-played turns.

    For each stage, what a player gained after a turn is regressed on the leave's value and points.
    `turns` has a row for each field of `TurnFigures`.
    """
    in_bag, laid, kept, kept_points, value, other_value, future = turns
    stage = np.where(in_bag > 0, BAG_EMPTIED + in_bag - laid, kept)
    # While the bag has tiles, a stage's constant is relative to the middle of the game.
    usual = (future - value)[stage >= MIDGAME].mean()
    target = np.where(in_bag > 0, future - usual, future)
    stages, known = leaves.stages.copy(), np.column_stack((np.ones(len(kept)), value, kept_points))
    # In a game with last turns, tiles that are kept once the bag is empty count for nothing.
    for number in range(_SIDES if game.ending.last_turns else 1, MIDGAME):
        rows, targets = known[stage == number], target[stage == number]
        # Ten samples' worth of the old figures steady a stage that is seldom reached.
        surprise = rows.T @ (targets - rows @ stages[number])
        stages[number] += np.linalg.solve(rows.T @ rows + np.diag([10, 1000, 1000]), surprise)
    drawing = in_bag > laid
    rest = (future - value + other_value)[drawing]
    per_tile, at_empty = np.polyfit((in_bag - laid)[drawing], (rest - rest.mean()) ** 2, 1)
    variance = round(at_empty), round(per_tile)
    return replace(leaves, stages=stages.round(2), tempo=round(-rest.mean(), 1), variance=variance)


def as_json(leaves: Leaves) -> str:
    """Return learned values as the JSON that `leaves_of` reads, with one line for each field."""
    weights = zip(_GROUP_NAMES, leaves.groups[_GROUP_NUMBERS].tolist(), strict=True)
    fields = {
        "turn": leaves.turn,
        "tempo": leaves.tempo,
        "variance": leaves.variance,
        "stages": leaves.stages.tolist(),
        "outlook": leaves.outlook.tolist(),
        "balance": leaves.balance.tolist(),
        "groups": {name: weight for name, weight in weights if weight},
    }
    lines = (f'"{name}":{json.dumps(v, separators=(",", ":"))}' for name, v in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main(enable: str, *names: str) -> None:
    """Learn and save the named games' leaves, or those of every game that has its own.

    `enable` is the path of the word list.
    """
    index = index_of(Lexicon.from_file(Path(enable)), also=NEWER_WORDS.split())
    for name in names or sorted({game.leaves for game in tile_games().values()}):
        leaves = learn(index, tile_game(name))
        (DATA / "leaves" / f"{name}.json").write_text(as_json(leaves), encoding="utf-8")
        print(f"{name}: {np.count_nonzero(leaves.groups):,} weights")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
