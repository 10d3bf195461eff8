"""How much of the word lists, and of the engine's advice, the dictionary explains."""

from benchmarks.report import ENABLE, figure
from benchmarks.strength import play_game
from bot.solver import Lexicon
from bot.solver.engine.advice import advise_position
from bot.solver.words.lexicon import ANSWER_SIZE
from bot.words.definitions import define
from bot.words.labels import LISTED_GAMES
from bot.words.tiles import build_tile_list

#: The eight-letter words to define were chosen from other games than these.
SEEDS = range(300)


def first_choices(words, game, seeds):
    """The word of every move in games where both sides play the first advice."""
    played = []

    def noting(position):
        best = advise_position(words, position, 0)[0]
        if best.move:
            played.append(best.move.word)
        return best.turn

    for seed in seeds:
        play_game(game, (noting, noting), seed)
    return played


def percent_defined(words):
    """The share of some words that have a sense. They are sorted, as the dictionary is."""
    return 100 * sum(bool(define(word).senses) for word in sorted(words)) / len(words)


def definitions():
    """The share of each list's words, and of first choices in self-play, that /define explains."""
    standard, enable = Lexicon.standard(), Lexicon.from_file(ENABLE)
    answers = standard.spelled(standard.sizes <= ANSWER_SIZE)
    figure("answers of the standard list", percent_defined(answers), "%")
    figure("words of ENABLE", percent_defined(enable), "%")
    for game in LISTED_GAMES:
        words = build_tile_list(game, enable)
        short = words.spelled(words.lengths <= 7)
        figure(f"{game}: words of up to seven letters", percent_defined(short), "%")
        played = first_choices(words, game, SEEDS)
        figure(f"{game}: {len(played):,} first choices", percent_defined(played), "%", at_least=95)
