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
    """List the missing answers that a player can get a clue for, in the order of the clues.

    The order is random but fixed for each game, with the pangrams last. Blocked words are left out,
    and so are those that the word list marks as offensive.
    """
    size = Lexicon.standard().size
    return sorted(
        (word for word in state.missing if state.may_show(word) and size(word) != UNWELCOME_SIZE),
        key=lambda word: (is_pangram(word), Random(f"{state.game.id}{word}").random()),
    )


def one_more_letter(words: list[str], current: ClueSoFar) -> tuple[str, int]:
    """Return the word of the next clue, and how many of its letters to show.

    That is the current clue's word with one more letter, but never all of them. If that word is no
    longer among the missing `words`, it is the first of them, with no letters.
    """
    if current.word in words:
        return current.word, min(current.letters + 1, len(current.word) - 1)
    return words[0], 0


def another_word(words: list[str], current: ClueSoFar) -> tuple[str, int]:
    """Return the word of the next clue, and 0 for how many of its letters to show.

    It is the word after the current clue's in `words`, or the first after the last.
    """
    after = words.index(current.word) + 1 if current.word in words else 0
    return words[after % len(words)], 0


def word_in(slot: Slot) -> ClueChooser:
    """Return a function that picks a missing word to give a clue for, by its start and length.

    `slot` has the first two letters and the length. The function takes the missing words and the
    current clue, and returns a word and how many of its letters to show. Using it again picks the
    next such word.
    """

    def choose(words: list[str], current: ClueSoFar) -> tuple[str, int]:
        fitting = [word for word in words if slot_of(word) == slot]
        if not fitting:
            raise InputError("Every word of that slot has been found. Pick another.")
        word, _ = another_word(fitting, current)
        shown = current.letters if word == current.word else 0
        return word, max(len(slot.start), shown)

    return choose


async def has_open_clue(db: Database, state: GameState, player_id: int) -> bool:
    """Say whether the word of a player's latest clue is still missing."""
    word, _ = await aids.clue(db.reader, state.game.id, player_id)
    return word in state.missing


async def give_clue(
    db: Database, state: GameState, player_id: int, choose: ClueChooser, asked_at: int
) -> Clue:
    """Choose a missing word for a player, store how much of it is shown, and return its clue.

    If they guess the word after the time `asked_at`, it is recorded as found with a clue's help.
    """
    words = cluable(state)
    if not words:
        raise InputError("There is nothing left to give a clue for.")
    word, letters = choose(words, ClueSoFar(*await aids.clue(db.reader, state.game.id, player_id)))
    part_of_speech, text = await asyncio.to_thread(clue_text, word)
    if not text:
        letters = max(letters, 1)
    async with db.writing() as sql:
        await aids.set_clue(sql, state.game.id, player_id, word, letters)
        await aids.add_opened_clue(sql, state.game.id, player_id, word, asked_at)
    return Clue(part_of_speech, text, word[:letters], len(word))


def clue_text(word: str) -> tuple[str, str]:
    """Return a word's part of speech, and a definition that does not give the word away.

    A word with no written clue, such as one that a server added, gets one of its first senses with
    the word masked out. A word with no senses gets two empty texts.
    """
    found = define(word)
    if found.clue:
        part, text = found.clue
        # A rare word's short definition was not written to be a clue, and may hold the word.
        return part, masked(text, [word]) if word in text.upper() else text
    for headword, senses in found.senses.items():
        hidden = [(part, masked(text, [word, *found.senses])) for part, text in senses[:3]]
        part, text = min(hidden, key=lambda sense: MASK in sense[1])
        return part if headword == word else f"a form of this {part}", text
    return "", ""
