"""What a command, a control or a DM can ask about a newspaper's puzzle. Each gives a screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import discord

from bot.bee.rules.reading import Shortcut, read_shortcut
from bot.bee.spoilers import SpoilerGuard
from bot.newspaper.clues import ClueStep, paper_clues, step_to
from bot.newspaper.keeping import PaperPuzzles
from bot.newspaper.rules.puzzle import PaperPuzzle, Paste
from bot.newspaper.rules.remainder import Remainder, subtract
from bot.solver import InputError, Lexicon
from bot.solver.hive.honeycomb import read_honeycomb
from bot.solver.tiles.reading import is_meant_as_position
from bot.solver.words.textfile import decode
from cogs.hive.paper import clues, screens
from cogs.ui.screen import Screen
from cogs.ui.searches import Searches

_LARGEST_FILE = 2**20


@dataclass
class PaperHelper:
    """Subtracts a player's finds from the hints that they pasted, and gives clues for the rest."""

    puzzles: PaperPuzzles
    guard: SpoilerGuard
    searches: Searches

    async def read_file(self, person: int, file: discord.Attachment) -> str:
        """Download an attached text file, and return its text."""
        return await self.searches.on_file(person, file, _LARGEST_FILE, _text_of)

    async def are_boards(self, person: int, texts: Sequence[str]) -> bool:
        """Say whether each of these texts is meant as a position in a tile game."""
        jobs = (partial(is_meant_as_position, text) for text in texts)
        return all([await self.searches.run(person, job) for job in jobs])

    async def paste(self, person: int, paste: Paste, taken_back: Collection[str] = ()) -> Screen:
        """Add hints or found words to a player's newspaper puzzle, and return the screen of it.

        `taken_back` are found words to remove. The screen says what changed and what is left to
        find.
        """
        pasted = await self.puzzles.paste(person, paste, taken_back)
        remainder = _remainder(pasted.after)
        return screens.left(remainder, person, screens.changes(pasted, remainder, taken_back))

    async def typed_in_dm(self, person: int, text: str) -> Screen:
        """Add the words of a DM to a player's newspaper puzzle, and show what is left to find.

        A one-word command of the Bee that could not be an answer adds nothing. `hint` gives a clue.
        """
        page = await self.puzzles.page_of(person)
        shortcut = read_shortcut(text, page.honeycomb)
        if shortcut is Shortcut.HINT:
            return await self.clue(person, person, ClueStep.SAME, key=0, shown=0)
        return await self.paste(person, Paste() if shortcut else Paste(found=text))

    async def is_waiting_for(self, person: int, letters: str) -> bool:
        """Say whether a player's hints page lacks its seven letters, and `letters` fit it."""
        page = await self.puzzles.page_of(person)
        lacks_letters = page.words > 0 and not page.honeycomb
        return lacks_letters and page.letters <= set(read_honeycomb(letters))

    async def words(self, person: int) -> Screen:
        """Return the screen of a player's newspaper finds, with a menu to remove one."""
        puzzle, expires_at = await self.puzzles.of_player(person)
        return screens.words(_remainder(puzzle), puzzle.found, expires_at, person)

    async def clue(
        self, server_id: int, person: int, step: ClueStep, key: int, shown: int
    ) -> Screen:
        """Return the screen of a player's newspaper puzzle, with a clue to one missing word.

        `key` identifies the clue last shown, or is 0 for none. `step` says whether to stay on it,
        go to another word with the same start and length, or go to the next missing word. If it
        stays, the word's first `shown` letters are given.

        Pasted hints could be made up, so no clue is given for a word that fits a running Bee with
        these letters, or nearly. Raise InputError if there is no clue to give.
        """
        puzzle, _ = await self.puzzles.of_player(person)
        remainder = _remainder(puzzle)
        if reason := clues.why_none(remainder):
            raise InputError(reason)
        guarded = await self.guard.guarded_near(server_id, person, puzzle.page.honeycomb)
        job = partial(paper_clues, remainder=remainder, guarded=guarded)
        every = (await self.searches.in_list(person, "standard", job)).result
        if not every:
            raise InputError(clues.ALL_GUARDED if guarded else clues.NONE_FIT)
        clue = step_to(every, key, step)
        shown = shown if clue.key == key else 0
        return clues.with_clue(remainder, every, clue, shown, person, is_guarded=bool(guarded))


def _remainder(puzzle: PaperPuzzle) -> Remainder:
    """Return what is left of a newspaper's hints page once the player's finds are taken off."""
    return subtract(puzzle.page, puzzle.found, Lexicon.standard())


def _text_of(_: object, data: bytes) -> str:
    """Return a file's text. The worker also offers a job its word lists, which this ignores."""
    return decode(data)
