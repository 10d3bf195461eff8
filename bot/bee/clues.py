"""Clues for the words that a player is missing."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from bot.bee.rules.hints import MASK, Clue, Slot, masked, slot_of
from bot.bee.rules.progress import GameState
from bot.bee.store import aids
from bot.core.database import Database
from bot.solver import InputError, Lexicon
from bot.solver.hive.honeycomb import is_pangram
from bot.solver.words.lexicon import UNWELCOME_SIZE
from bot.words.definitions import define


class ClueSoFar(NamedTuple):
    """The word that a player is being given a clue for, if any, and how many letters are shown."""

    word: str | None
    letters: int


#: Given the cluable words and the current clue, returns the word and letters of the next clue.
ClueChooser = Callable[[list[str], ClueSoFar], tuple[str, int]]


def cluable(state: GameState) -> list[str]:
    """List a player's missing words in the order in which clues come, with the pangrams last."""
    size = Lexicon.standard().size
    return sorted(
        (word for word in state.missing if state.may_show(word) and size(word) != UNWELCOME_SIZE),
        key=lambda word: (is_pangram(word), Random(f"{state.game.id}{word}").random()),
    )


def one_more_letter(words: list[str], current: ClueSoFar) -> tuple[str, int]:
    """Choose the current clue's word with one more letter, or the first word if that is found."""
    if current.word in words:
        return current.word, min(current.letters + 1, len(current.word) - 1)
    return words[0], 0


def another_word(words: list[str], current: ClueSoFar) -> tuple[str, int]:
    """Choose the word after the current clue's, or the first after the last, with no letters."""
    after = words.index(current.word) + 1 if current.word in words else 0
    return words[after % len(words)], 0


def word_in(slot: Slot) -> ClueChooser:
    """Return a chooser that picks a word of a slot. Using it again picks the slot's next word."""

    def choose(words: list[str], current: ClueSoFar) -> tuple[str, int]:
        fitting = [word for word in words if slot_of(word) == slot]
        if not fitting:
            raise InputError("Every word of that slot has been found. Pick another.")
        word, _ = another_word(fitting, current)
        shown = current.letters if word == current.word else 0
        return word, max(len(slot.start), shown)

    return choose


async def give_clue(db: Database, state: GameState, player_id: int, choose: ClueChooser) -> Clue:
    """Choose a missing word for a player, store how much of it is shown, and return its clue."""
    words = cluable(state)
    if not words:
        raise InputError("There is nothing left to give a clue for.")
    word, letters = choose(words, ClueSoFar(*await aids.clue(db.reader, state.game.id, player_id)))
    part_of_speech, text = await asyncio.to_thread(clue_text, word)
    if not text:
        letters = max(letters, 1)
    async with db.writing() as sql:
        await aids.set_clue(sql, state.game.id, player_id, word, letters)
    return Clue(part_of_speech, text, word[:letters], len(word))


def clue_text(word: str) -> tuple[str, str]:
    """Return a word's part of speech and its written clue.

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
