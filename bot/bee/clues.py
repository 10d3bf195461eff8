"""Clues for the words that a player is missing."""

import asyncio
from collections.abc import Callable
from random import Random

from bot.bee import dms
from bot.bee.rules.hints import MASK, Clue, Slot, masked, slot_of
from bot.bee.rules.progress import GameState
from bot.bee.store import finds
from bot.bee.store.finds import HelpGiven
from bot.core.database import Database
from bot.solver import InputError, Lexicon
from bot.solver.hive.honeycomb import is_pangram
from bot.solver.words.lexicon import UNWELCOME_SIZE
from bot.words.definitions import define

#: Given the words in order and the help so far, the word to clue and how many letters to show.
Choice = Callable[[list[str], HelpGiven], tuple[str, int]]


def cluable(state: GameState, player_id: int) -> list[str]:
    """A player's missing words, in an order that all of a game shares, with the pangrams last."""
    size = Lexicon.standard().size
    missing = filter(state.may_show, state.missing_for(player_id))
    return sorted(
        (word for word in missing if size(word) != UNWELCOME_SIZE),
        key=lambda word: (is_pangram(word), Random(f"{state.game.id}{word}").random()),
    )


def one_more_letter(words: list[str], given: HelpGiven) -> tuple[str, int]:
    """Go on with the same word, or begin the first if that one has been found."""
    if given.clue_word in words:
        return given.clue_word, min(given.clue_letters + 1, len(given.clue_word) - 1)
    return words[0], 0


def another_word(words: list[str], given: HelpGiven) -> tuple[str, int]:
    """Skip to the next word, and round to the first."""
    after = words.index(given.clue_word) + 1 if given.clue_word in words else 0
    return words[after % len(words)], 0


def word_in(slot: Slot) -> Choice:
    """A word of a slot. Choosing the slot again gives its next word."""

    def choose(words: list[str], given: HelpGiven) -> tuple[str, int]:
        if not (fitting := [word for word in words if slot_of(word) == slot]):
            raise InputError("Every word of that slot has been found. Pick another.")
        word, _ = another_word(fitting, given)
        return word, max(len(slot.start), given.clue_letters * (word == given.clue_word))

    return choose


async def found_by_others(db: Database, state: GameState, player_id: int) -> set[str]:
    """A player's missing answers that others have found, in whichever servers they play for."""
    game = state.game
    games = await dms.sources(db, game) if game.is_linked else [game]
    found = await finds.words(db.reader, [source.id for source in games])
    return {word for word, _ in found} & state.missing_for(player_id)


async def give_clue(db: Database, state: GameState, player_id: int, choose: Choice) -> Clue:
    """Choose a word for a player, and remember how much of it they have been shown."""
    if not (words := cluable(state, player_id)):
        raise InputError("There is nothing left to give a clue for.")
    word, letters = choose(words, await finds.help_given(db.reader, state.game.id, player_id))
    part, text = await asyncio.to_thread(clue_text, word)
    letters = letters if text else max(letters, 1)
    async with db.writing() as sql:
        given = await finds.help_given(sql, state.game.id, player_id)
        given = given._replace(clue_word=word, clue_letters=letters)
        await finds.set_help_given(sql, state.game.id, player_id, given)
    return Clue(part, text, word[:letters], len(word))


def clue_text(word: str) -> tuple[str, str]:
    """A word's part of speech and written clue.

    An answer that a server added may have none. It gets its least masked early sense, or blanks.
    """
    found = define(word)
    if found.clue:
        return found.clue
    for headword, senses in found.senses.items():
        hidden = [(part, masked(text, [word, *found.senses])) for part, text in senses[:3]]
        part, text = min(hidden, key=lambda sense: MASK in sense[1])
        return part if headword == word else f"a form of this {part}", text
    return "", ""
