"""A player's newspaper puzzle, and what each new paste does to it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.newspaper.rules.found import found_beside, read_found, stated_count
from bot.newspaper.rules.page import MOST_WORDS, HintsPage, check_page, page_text
from bot.newspaper.rules.reading import has_hints, is_letters_line, read_page
from bot.newspaper.rules.remainder import misfit
from bot.solver import InputError
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS

NO_HINTS = (
    "I see no hints in that. Paste the page's line of WORDS and POINTS, its grid, or its "
    "two-letter list."
)


@dataclass(frozen=True)
class PaperPuzzle:
    """What a player has pasted of a page, and each word that they say they have found, in order."""

    page: HintsPage = field(default_factory=HintsPage)
    found: tuple[str, ...] = ()

    def adding(self, words: Collection[str]) -> "PaperPuzzle":
        """Return the puzzle with more found words. A word that it has already stays once."""
        found = tuple(dict.fromkeys([*self.found, *words]))
        if len(found) > MOST_WORDS:
            raise InputError(f"That makes {len(found):,} found words, and I keep {MOST_WORDS}.")
        return replace(self, found=found)

    def taking_back(self, words: Collection[str]) -> "PaperPuzzle":
        """Return the puzzle without some of its found words."""
        return replace(self, found=tuple(word for word in self.found if word not in words))

    def as_text(self) -> str:
        """Write the page and the found words as one text, which can be pasted again."""
        words = "\n".join(word.capitalize() for word in self.found)
        return f"{page_text(self.page)}\n\nYou have found {len(self.found)} words\n{words}\n"


@dataclass(frozen=True)
class Paste:
    """The texts of one message, command or form. Any of them may be empty.

    `hints` is a page or a part of one, and may have found words beside it. `found` is only words.
    """

    hints: str = ""
    found: str = ""
    letters: str = ""


@dataclass(frozen=True)
class Pasted:
    """A puzzle before and after a paste, with the found words that the paste had.

    `stated` is how many words the app's heading said that there were, if the paste has that.
    """

    before: PaperPuzzle
    after: PaperPuzzle
    words: tuple[str, ...]
    stated: int | None
    is_another_puzzle: bool


def apply_paste(puzzle: PaperPuzzle, paste: Paste, taken_back: Collection[str] = ()) -> Pasted:
    """Add pasted hints or found words to a newspaper puzzle, and return it before and after.

    `taken_back` are earlier found words to remove. Raise InputError, with the place, if any two
    counts disagree. Another day's page takes the puzzle's place. It keeps only the found words that
    fit it and did not fit the old page, since those were sent ahead of it.
    """
    paste = _sorted_out(paste)
    page, rest = read_page(paste.hints, paste.letters)
    merged = _merged(puzzle.page, page)
    beside = found_beside(merged or page, rest)
    if paste.hints.strip() and not (page.words or (puzzle.page.words and beside)):
        raise InputError(NO_HINTS)
    words = tuple(dict.fromkeys([*beside, *read_found(paste.found)]))
    if merged:
        after = replace(puzzle, page=merged)
    else:
        early = (w for w in puzzle.found if misfit(puzzle.page, w) and not misfit(page, w))
        after = PaperPuzzle(page, tuple(early))
    stated = stated_count(paste.found) or stated_count(paste.hints)
    after = after.taking_back(taken_back).adding(words)
    return Pasted(puzzle, after, words, stated, is_another_puzzle=not merged)


def _sorted_out(paste: Paste) -> Paste:
    """Return a paste with its hints and its letters in their own fields, if given in another."""
    if has_hints(paste.letters):
        paste = Paste(f"{paste.letters}\n\n{paste.hints}", paste.found)
    if has_hints(paste.found):
        return Paste(f"{paste.hints}\n\n{paste.found}", "", paste.letters)
    if is_letters_line(paste.found) and not paste.letters:
        return Paste(paste.hints, "", paste.found)
    return paste


def _merged(old: HintsPage, new: HintsPage) -> HintsPage | None:
    """Put two pastes of one page together, or return None if they are of different puzzles.

    Other letters or another center show that they are. Otherwise, raise InputError if their counts
    disagree, unless the new paste is a whole page, which can stand in the old one's place.
    """
    if new.words and len(old.letters | new.letters) > HONEYCOMB_LETTERS:
        return None
    merged = HintsPage(
        new.honeycomb or old.honeycomb,
        new.totals or old.totals,
        new.grid or old.grid,
        old.pairs | new.pairs,
    )
    try:
        _check_same_figures(old, new)
        check_page(merged)
    except InputError as error:
        if _is_whole(new):
            return new if new.honeycomb == old.honeycomb else None
        if new.words and old.honeycomb and new.honeycomb not in ("", old.honeycomb):
            return None
        raise InputError(
            f"That does not agree with what you pasted before. {error} For another day's puzzle, "
            "send the whole page, or first press Delete under My words."
        ) from None
    return merged


def _is_whole(page: HintsPage) -> bool:
    """Say whether a page has its letters, its totals, its grid and its two-letter list."""
    return bool(page.honeycomb and page.totals and page.grid and page.pairs)


def _check_same_figures(old: HintsPage, new: HintsPage) -> None:
    """Raise InputError if two pastes give different figures for the same thing."""
    if old.totals and new.totals and old.totals.points != new.totals.points:
        raise InputError(f"It has POINTS: {new.totals.points}, and I had {old.totals.points}.")
    if old.grid and new.grid and old.grid != new.grid:
        (letter, length), _ = min(old.grid.items() ^ new.grid.items())
        raise InputError(f"The grids differ in row {letter}, column {length}.")
    for pair, count in new.pairs.items():
        if old.pairs.get(pair, count) != count:
            raise InputError(f"It has {pair}-{count}, and I had {pair}-{old.pairs[pair]}.")
