"""Reading one turn of the user's, as they type it: `AUTO D6`, `swap UUV` or `pass`."""

import re
from collections import Counter

from bot.solver.errors import InputError
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.entries import PlayedWord, read_entries
from bot.solver.tiles.games import BLANK, FULL_RACK, in_order, read_rack, tiles_used
from bot.solver.tiles.placing import placements
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn
from bot.solver.words.lexicon import Lexicon

#: SWAP and EXCHANGE are words too, so with a square after them they are moves.
_SWAP_VERB = r"(?:swap|swapped|exchanged?|exch\.?)"
_SWAP = re.compile(rf"(?:[-–—] ?|{_SWAP_VERB}:? )([^0-9]+)", re.IGNORECASE)
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "all": 7}
_COUNT = f"[1-7]|{'|'.join(_COUNTS)}"
_WORDS_FOR_TILES = "(?:of )?(?:my |their |the |a |some )?(?:tiles?|letters?|them)"
#: A swap that names no tile, like `-3`, `swap two`, `swap all my tiles` or just `swapped`.
_COUNTED_SWAP = re.compile(
    rf"(?:[-–—](?=[1-7])|{_SWAP_VERB}:? (?:all )?)(?P<count>{_COUNT})(?: {_WORDS_FOR_TILES})?"
    rf"|{_SWAP_VERB} {_WORDS_FOR_TILES}|swap|swapped",
    re.IGNORECASE | re.ASCII,
)
_PASS = re.compile(r"pass|passed|[-–—]", re.IGNORECASE)
_MOST_PLACES_NAMED = 5


def read_turn(words: Lexicon, position: Position, text: str) -> Turn:
    """Parse a move, swap or pass of the user's, or raise InputError.

    A move's words must be in the list. Its square may be left out if it fits in only one place,
    and a blank need not be marked if the rack has no other way to make the word.
    """
    if (swap := read_swap_or_pass(text)) is not None:
        return Turn(Side.ME, swap=swap, rack=position.rack)
    typed = " ".join(text.strip("\"'“” ").split())
    entries = read_entries(typed)
    if len(entries) > 1:
        raise InputError("Give me one turn, like AUTO D6, swap UUV or pass.")
    entry = with_small_blanks(entries[0], typed, position.rack)
    tiles = with_needed_blanks(position, _tiles_of(words, position, entry), entry.points)
    for word in position.board.words_made(tiles):
        if word not in words:
            raise InputError(f"{word} is not in the word list.")
    return Turn(Side.ME, tiles, rack=position.rack)


def read_swap_or_pass(text: str) -> str | None:
    """Return the tiles of a typed swap, an empty text for a pass, or None for anything else.

    A swap that only gives a number of tiles, or not even that, has `UNKNOWN_TILE` for each. So
    `swap two` is a number, and the tiles T, W and O are `swap t w o` or `-two`.
    """
    typed = " ".join(text.strip("\"'“”.! ").split())
    if _PASS.fullmatch(typed):
        return ""
    if counted := _COUNTED_SWAP.fullmatch(typed):
        count = (counted["count"] or "1").casefold()
        return UNKNOWN_TILE * (_COUNTS.get(count) or int(count))
    swap = _SWAP.fullmatch(typed)
    return in_order(read_rack(swap[1], FULL_RACK)) if swap else None


def with_small_blanks(entry: PlayedWord, typed: str, rack: str) -> PlayedWord:
    """Return a played word with the small letters that were `typed`, as in `PIZzA`, as blanks.

    It is unchanged if the rack has too few blanks. So is a word that is all in small letters, or
    all but its first, which is just how people type.
    """
    found = re.search(rf"\b{entry.written}\b", typed, re.IGNORECASE)
    word = found[0] if found else ""
    small = sum(map(str.islower, word))
    is_marked = 0 < small <= rack.count(BLANK) and not word[1:].islower()
    return entry._replace(written=word) if is_marked else entry


def _tiles_of(words: Lexicon, position: Position, entry: PlayedWord) -> Tiles:
    """Return the tiles that a typed word lays, finding its square if none was given."""
    if entry.at:
        return position.board.new_tiles(entry.at, entry.written)
    fits = placements(words, position.board, entry.written, entry.points)
    possible = [fit for fit in fits if not fit.unknown and can_lay(position.rack, fit.tiles)]
    # With points given, a place is offered again for each tile that might be a blank.
    fits = [fit for fit in possible if fit.written == entry.written] or possible or fits[:1]
    if len(fits) > 1:
        squares = ", ".join(fit.at for fit in fits[:_MOST_PLACES_NAMED])
        raise InputError(f"{entry.written} fits in several places, such as {squares}. Say which.")
    return fits[0].tiles


def with_needed_blanks(position: Position, tiles: Tiles, points: int | None) -> Tiles:
    """Return the tiles with a blank for each that the rack lacks, placed so as to score the most.

    If the player gave the move's points, they must be right, or this raises InputError.
    """
    board, ways = position.board, [dict(tiles)]
    if can_lay(position.rack, tiles):
        for letter in (tiles_used(tiles.values()) - Counter(position.rack)).elements():
            ways = [{**way, at: letter.lower()} for way in ways for at in way if way[at] == letter]
    scoring = [way for way in ways if points in (None, board.points(way))]
    if not scoring:
        raise InputError(f"That scores {max(map(board.points, ways))}, not {points}.")
    return max(scoring, key=board.points)


def can_lay(rack: str, tiles: Tiles) -> bool:
    """Return whether a rack has these tiles, if its spare blanks stand in for any that it lacks."""
    used, held = tiles_used(tiles.values()), Counter(rack)
    return (used - held).total() <= (held - used)[BLANK]
