"""All that the bot can say about one word."""

from dataclasses import dataclass

from bot.environment import EnableSource
from bot.solver import InputError
from bot.solver.bundled import blocked_words
from bot.solver.tiles.games import tile_game
from bot.solver.words.letters import ALPHABET
from bot.words.definitions import Definition, define
from bot.words.library import library_at

_GAMES = ("wwf", "scrabble", "crossplay")


@dataclass(frozen=True)
class WordFacts:
    """What /define shows for a word.

    A hook is a letter that makes another word of the tile list when it is put in front or behind.
    """

    word: str
    definition: Definition
    lists: list[str]
    tile_points: dict[str, int]
    front_hooks: str
    back_hooks: str


def word_facts(source: EnableSource, word: str) -> WordFacts:
    """Gather what /define shows of a word, or raise InputError if it is a slur.

    That is its definition, the word lists that have it, its points in each tile game, and the
    letters that can go before or after it to make another word.
    """
    if word in blocked_words():
        raise InputError("I don't define that word.")
    library = library_at(source)
    tiles = library.tiles("wwf")
    return WordFacts(
        word=word,
        definition=define(word),
        lists=library.holding(word),
        tile_points={game.title: sum(map(game.value, word)) for game in map(tile_game, _GAMES)},
        front_hooks="".join(letter for letter in ALPHABET if letter + word in tiles),
        back_hooks="".join(letter for letter in ALPHABET if word + letter in tiles),
    )
