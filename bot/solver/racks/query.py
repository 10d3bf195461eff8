"""A rack search as a value, which can be stored, run, and loosened when it finds nothing."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from bot.solver.racks.patterns import read_pattern
from bot.solver.racks.search import MOST_TILES, RackWord, rack_words
from bot.solver.tiles.games import FULL_RACK, leave_of, read_rack, tile_game
from bot.solver.words.letters import ALPHABET, read_letters
from bot.solver.words.lexicon import Lexicon

_FILTERS = ("board", "pattern", "starts", "ends", "contains", "length", "exact")


@dataclass(frozen=True)
class RackQuery:
    """One search for the words that a rack makes. Its fields are the arguments of `rack_words`."""

    tiles: str
    game: str = "wwf"
    board: str = ""
    pattern: str = ""
    starts: str = ""
    ends: str = ""
    contains: str = ""
    length: int | None = None
    exact: bool = False
    sort: str = "points"

    def tidied(self) -> "RackQuery":
        """Return this search with its text in standard form, or raise InputError if any is bad."""
        return replace(
            self,
            tiles=read_rack(self.tiles, MOST_TILES),
            game=tile_game(self.game).name,
            board="".join(dict.fromkeys(read_letters(self.board, "the board letters"))),
            pattern=read_pattern(self.pattern),
            starts=read_letters(self.starts, "a filter"),
            ends=read_letters(self.ends, "a filter"),
            contains=read_letters(self.contains, "a filter"),
        )

    @property
    def filters(self) -> dict[str, Any]:
        """The options of this rack search that are set and that narrow its results, by name."""
        return {option: getattr(self, option) for option in _FILTERS if getattr(self, option)}

    @property
    def letter_pools(self) -> list[str]:
        """List the sets of letters that a word may be made from, each as one string.

        Each has the rack's tiles, the pattern's letters and one of the letters in `board`, if there
        are any.
        """
        fixed = self.tiles + "".join(filter(str.isalpha, self.pattern))
        return [fixed + letter for letter in self.board] or [fixed]

    def within_reach(self, words: Lexicon) -> Lexicon:
        """Return a word list without the words that are too long for this search.

        A list that is searched only once is much quicker to index without them.
        """
        return words.select(words.lengths <= len(self.tiles + self.pattern) + 1)

    def run(self, words: Lexicon, without: Collection[str] = ()) -> Sequence[RackWord]:
        """Return the words of a list that this rack search finds, in the order of its `sort`.

        The words in `without` are left out.
        """
        return rack_words(words, **asdict(self), without=without)

    def suggest_change(self, words: Lexicon) -> str:
        """Return a message for a search that found nothing, saying which option to drop or add."""
        if through := self._completing_letters(words):
            return (
                f"These tiles make no word of {self.length} letters by themselves. They do through "
                f"any of {' '.join(through)} on the board: try board:{through[0]}."
            )
        defaults = {field.name: field.default for field in fields(self)}
        found: dict[str, int] = {}
        for option in self.filters:
            looser: dict[str, Any] = {option: defaults[option]}
            found[option] = len(replace(self, **looser).run(words))
        if helpful := [f"{option} ({count:,} found)" for option, count in found.items() if count]:
            return f"No words match. Try without {' or '.join(helpful)}."
        if found:
            return f"No words match. Try dropping some of: {', '.join(found)}."
        return "These tiles make no word. Add a letter from the board, or ? for a blank."

    def leave(self, word: RackWord) -> str | None:
        """Return the tiles left after playing a word, or None unless the rack has seven tiles."""
        laid = (tile for place, tile in enumerate(word.written) if place not in word.on_board)
        return leave_of(self.tiles, laid) if len(self.tiles) == FULL_RACK else None

    def _completing_letters(self, words: Lexicon) -> str:
        """Return each letter that, on the board, would complete a word with all of the tiles.

        The result is empty unless the search asks for a word one letter longer than the rack, and
        names no letters on the board.
        """
        if self.board or self.pattern or self.length != len(self.tiles) + 1:
            return ""
        return "".join(letter for letter in ALPHABET if replace(self, board=letter).run(words))
