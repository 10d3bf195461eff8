"""All that the bot can say about one word in the tile games, and what it means."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.advising.differences import AppWords
from bot.environment import ListSources
from bot.lookups.validity import Validity, validity
from bot.solver import InputError
from bot.solver.bundled import blocked_words
from bot.solver.tiles.games import tile_game
from bot.solver.words.letters import ALPHABET
from bot.words.definitions import Definition, define
from bot.words.library import Library, library_at


@dataclass(frozen=True)
class GameAnswer:
    """Whether one tile game accepts a word, and what the word's tiles add up to there."""

    title: str
    validity: Validity
    points: int
    #: The answer comes from what this player's app did, and not from the list.
    is_players_own: bool


@dataclass(frozen=True)
class WordFacts:
    """What /define shows for a word.

    A hook is a letter that makes another word in some game when it is put in front or behind. Each
    maps to whether that word is sure in every game.
    """

    word: str
    definition: Definition
    games: list[GameAnswer]
    front_hooks: dict[str, bool]
    back_hooks: dict[str, bool]
    #: A game's list has to do without ENABLE, and so lacks many rare words.
    lacks_enable: bool


def word_facts(sources: ListSources, word: str, changes: Mapping[str, AppWords]) -> WordFacts:
    """Gather what /define shows of a word, or raise InputError if it is a slur.

    `changes` names the games to answer for, each with the player's own changes to its list.
    """
    if word in blocked_words():
        raise InputError("I don't define that word.")
    library = library_at(sources)
    games = [
        GameAnswer(
            title=tile_game(game).title,
            validity=validity(word, library.tiles(game), own),
            points=sum(map(tile_game(game).value, word)),
            is_players_own=word in own.refused or word in own.accepted,
        )
        for game, own in changes.items()
    ]
    return WordFacts(
        word=word,
        definition=define(word),
        games=games,
        front_hooks=_hooks(library, changes, {letter: letter + word for letter in ALPHABET}),
        back_hooks=_hooks(library, changes, {letter: word + letter for letter in ALPHABET}),
        lacks_enable=any(map(library.lacks_enable, changes)),
    )


def _hooks(
    library: Library, changes: Mapping[str, AppWords], longer_words: Mapping[str, str]
) -> dict[str, bool]:
    """Return the letters that extend a word into one that some tile game accepts.

    Each maps to whether every game surely accepts it. `longer_words` has the word that each letter
    would make, and `changes` has each game's name with the player's own changes to its list.
    """
    hooks = {}
    for letter, word in longer_words.items():
        answers = {validity(word, library.tiles(game), own) for game, own in changes.items()}
        if answers != {Validity.NO}:
            hooks[letter] = answers == {Validity.YES}
    return hooks
