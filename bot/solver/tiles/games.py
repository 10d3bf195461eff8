"""The tile games, read from data/games.toml, and racks as people type them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from bot.solver.bundled import DATA
from bot.solver.errors import InputError, quoted
from bot.solver.words.letters import read_letters

BLANK = "?"
#: A square with no tile, in the rows of a board.
EMPTY = "."
FULL_RACK = 7
MOST_BLANKS = 3

_LETTER_PREMIUMS = {"2L": 2, "3L": 3}
_WORD_PREMIUMS = {"2W": 2, "3W": 3}


@dataclass(frozen=True)
class EndingRules:
    """The rules by which a tile game ends. data/games.toml explains each of them."""

    scoreless_turns: int
    last_turns: int = 0
    out_times: int = 0
    stuck_times: int = 0
    goes_on_at_zero: bool = False


@dataclass(frozen=True)
class TileGame:
    """The rules of one tile game. `counts` is empty if its set of tiles is not known.

    Two games are equal only if all of their rules are, so a cache never takes one for the other.
    """

    name: str
    title: str = field(repr=False)
    all_tiles_bonus: int = field(repr=False)
    values: Mapping[str, int] = field(repr=False, hash=False)
    counts: Mapping[str, int] = field(repr=False, hash=False)
    premiums: tuple[tuple[str, ...], ...] = field(repr=False, hash=False)
    bag_to_swap: int = field(repr=False, hash=False)
    ending: EndingRules = field(repr=False, hash=False)
    #: The game whose learned leaves this one uses.
    leaves: str = field(repr=False, hash=False)

    @property
    def size(self) -> int:
        """The number of squares along one side of the board."""
        return len(self.premiums)

    @cached_property
    def tile_count(self) -> int:
        """The number of tiles in the game's set, or 0 if the set is not known."""
        return sum(self.counts.values())

    def value(self, tile: str) -> int:
        """Return a tile's points. A blank, which is in lower case once played, has none."""
        return self.values.get(tile, 0)

    def multipliers(self, row: int, column: int) -> tuple[int, int]:
        """Return a square's letter multiplier and word multiplier. Both are 1 on a plain square."""
        premium = self.premiums[row][column]
        return _LETTER_PREMIUMS.get(premium, 1), _WORD_PREMIUMS.get(premium, 1)

    def check_swap(self, tiles: str, in_bag: int) -> None:
        """Raise InputError unless these tiles may be swapped with this many in the bag."""
        if not tiles:
            raise InputError("Say which tiles to swap.")
        needed = max(self.bag_to_swap, len(tiles))
        if in_bag < needed:
            raise InputError(f"That swap needs {needed} in the bag, and the bag has {in_bag}.")


@cache
def tile_games() -> Mapping[str, TileGame]:
    """Return the rules of every bundled tile game, by its short name."""
    games = tomllib.loads((DATA / "games.toml").read_text(encoding="utf-8"))
    return {name: _game_from_toml(name, rules) for name, rules in games.items()}


def tile_game(name: str) -> TileGame:
    """Look up a tile game by its name or title, in any case or spacing, or raise InputError."""
    if name in tile_games():
        return tile_games()[name]
    for game in tile_games().values():
        if _comparable(name) in (_comparable(game.name), _comparable(game.title)):
            return game
    raise InputError(f"There is no game {quoted(name)}. Choose from {', '.join(tile_games())}.")


def read_rack(text: str, most: int) -> str:
    """Parse a typed rack of up to `most` tiles into upper case, with `?` for each blank.

    A blank may be typed as `?`, `_` or `*`. An empty or impossible rack raises InputError.
    """
    try:
        rack = read_letters(text, "a rack", also="?_*").replace("_", BLANK).replace("*", BLANK)
    except InputError as error:
        raise InputError(f"{error} A blank is ?.") from None
    if not rack:
        raise InputError("Give me some tiles, like RETAIN? with ? for a blank.")
    if len(rack) > most:
        raise InputError(f"That is {len(rack)} tiles, and the most is {most}.")
    if rack.count(BLANK) > MOST_BLANKS:
        raise InputError(f"That is {rack.count(BLANK)} blanks, and the most is {MOST_BLANKS}.")
    return rack


def with_blanks(word: str, blanks: tuple[int, ...]) -> str:
    """Return a word with the letters at these positions in lower case, to mark them as blanks."""
    return "".join(c.lower() if place in blanks else c for place, c in enumerate(word))


def count_tiles(rows: Iterable[str]) -> int:
    """Count the squares that are not empty in some rows of a board."""
    return len("".join(rows).replace(EMPTY, ""))


def tiles_used(laid: Iterable[str]) -> Counter[str]:
    """Count the rack tiles that some laid tiles came from. A lower-case letter counts as `?`."""
    return Counter(BLANK if tile.islower() else tile for tile in laid)


def in_order(tiles: Iterable[str]) -> str:
    """Return tiles as one string, sorted from A to Z with the blanks last."""
    text = "".join(sorted(tiles))
    return text.replace(BLANK, "") + BLANK * text.count(BLANK)


def leave_of(rack: str, laid: Iterable[str]) -> str:
    """Return the tiles that stay on a rack after some are laid, sorted with the blanks last."""
    for tile in laid:
        rack = rack.replace(BLANK if tile.islower() else tile, "", 1)
    return in_order(rack)


def _comparable(name: str) -> str:
    """Return a game's name in lower case, without spaces or punctuation, for comparing names."""
    return re.sub(r"[\W_]", "", name.lower())


def _game_from_toml(name: str, rules: dict[str, Any]) -> TileGame:
    """Build a TileGame from its table in data/games.toml."""

    def by_tile(groups: dict[str, str]) -> dict[str, int]:
        """Turn groups like `{"10": "QZ"}` into a number by tile, like `{"Q": 10, "Z": 10}`."""
        return {tile: int(number) for number, tiles in groups.items() for tile in tiles}

    # The file gives the top left quarter of the board, which is mirrored both ways.
    left = [line.replace("--", ".").split() for line in rules["corner"].splitlines()]
    top = [tuple(square.strip(".") for square in row + row[-2::-1]) for row in left]
    return TileGame(
        name,
        rules["title"],
        rules["all_tiles_bonus"],
        by_tile(rules["values"]),
        by_tile(rules.get("counts", {})),
        tuple(top + top[-2::-1]),
        rules["bag_to_swap"],
        EndingRules(**rules["ending"]),
        rules.get("leaves", name),
    )
