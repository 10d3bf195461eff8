"""Reading the word that a player types for their move, in a game whose rules the bot enforces.

A move must pass four tests: its word is in the list, it fits the board, the rack can make it, and
its cross-words are in the list. If no place passes them all, the player is told about the places
that came nearest, since one of those is probably what they meant.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.solver import Board, InputError, Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.tiles.board import SQUARE_PATTERN, Start, Tiles
from bot.solver.tiles.entries import PlayedWord, read_entries
from bot.solver.tiles.games import BLANK, FULL_RACK, in_order, tiles_used
from bot.solver.tiles.placing import Placement, fitting_starts
from bot.solver.tiles.position import Position
from bot.solver.tiles.turntext import can_lay, with_needed_blanks, with_small_blanks
from bot.solver.words.letters import fold

#: Room for the longest word, with its blanks marked, its square and its direction.
LONGEST_ENTRY = 40
_MOST_PLACES_EXPLAINED = 3
_SLUR = "That makes a word which is never playable here."
_WHOLE_WORD = "Type the whole word, with its letters that are on the board: HONEYS adds S to HONEY."
_DIRECTION = re.compile(r"(?P<word>[^0-9]+) (?P<way>across|down)\W*", re.IGNORECASE)
#: A square with the commas, dashes or brackets that set it off from its word.
_SET_OFF_SQUARE = re.compile(rf"[ ,;/(\[–—-]*\b({SQUARE_PATTERN})\b[ ,;/)\]–—-]*", re.IGNORECASE)
_LONE_TILE = re.compile(
    rf"(?:{SQUARE_PATTERN} )?\W*[A-Z]\W*(?: (?:at |on )?{SQUARE_PATTERN})?", re.IGNORECASE
)


def legal_places(words: Lexicon, position: Position, text: str) -> list[Placement]:
    """Return the legal moves of the user's that a typed word may mean, the highest scoring first.

    The word may come with its square or its direction, and any points are ignored. A blank is used
    only for a letter that the rack lacks, and where it costs the least, unless the player marks
    one, as in `PIZ(Z)A`. If there is no such move, an InputError says why. It never spells a slur.
    """
    try:
        return _legal_places(words, position, _tidied(text, position.rack))
    except InputError as error:
        if has_slur(str(error)):
            raise InputError(_SLUR) from None
        raise


def has_slur(text: str) -> bool:
    """Return whether some text has a slur, even one that is spaced out or has its blanks marked."""
    unmarked = re.sub(r"[()\[\]?]", "", fold(text))
    without_squares = re.sub(r"\b(?:[0-9]+[A-Z]?|[A-Z][0-9]+|ACROSS|DOWN)\b", "", unmarked)
    closed_up = re.sub("[^A-Z]", "", without_squares)
    return not blocked_words().isdisjoint([closed_up, *re.findall("[A-Z]+", unmarked)])


def _tidied(text: str, rack: str) -> str:
    """Return typed text with one space between a word and its square, and none inside either.

    A question mark at the end is dropped, unless the rack has a blank for it to mark.
    """
    typed = " ".join(unicodedata.normalize("NFKC", text).split())
    if BLANK not in rack:
        typed = typed.rstrip("? ")
    typed = re.sub(r"(?<=\b[A-Za-z]) (?=[A-Za-z]\b)", "", typed)
    typed = re.sub(r"(?<=[^0-9] [A-Za-z]) (?=[0-9])", "", typed)
    return _SET_OFF_SQUARE.sub(r" \1 ", typed).strip()


def _legal_places(words: Lexicon, position: Position, typed: str) -> list[Placement]:
    """Return the legal moves that a typed word may mean, or raise InputError to say why not.

    The word and its cross-words must be in the list, it must fit the board, and the rack must make
    it.
    """
    entry, across = _read_entry(typed, position.rack)
    name = entry.written.upper()
    if not _is_playable(words, name):
        raise InputError(_not_a_word(words, position.board, name, typed))
    try:
        return _playable_places(words, position, entry, across)
    except InputError as error:
        if meant := _place_through_square(words, position, entry):
            raise InputError(f"{error} Did you mean {name} {meant}?") from None
        raise


def _playable_places(
    words: Lexicon, position: Position, entry: PlayedWord, across: bool | None
) -> list[Placement]:
    """Return where a word can be played from the rack with valid cross-words, top score first.

    `across` is the direction that the player typed, or None. Raise InputError if there is no such
    place.
    """
    name = entry.written.upper()
    fitting = _fitting(position.board, entry, across)
    held = [tiles for tiles in fitting.values() if can_lay(position.rack, tiles)]
    if not held:
        if entry.at is None and name in _words_on(position.board):
            raise InputError(f"{name} is on the board already, and your tiles make no other.")
        raise InputError(_missing_tiles(name, position.rack, list(fitting.values())))
    places = [
        _placement(words, position.board, start, name, with_needed_blanks(position, tiles, None))
        for start, tiles in fitting.items()
        if tiles in held
    ]
    legal = sorted((place for place in places if not place.unknown), key=lambda at: -at.points)
    if not legal:
        raise InputError(_bad_cross_words(name, places, has_square=entry.at is not None))
    return legal


def _place_through_square(words: Lexicon, position: Position, entry: PlayedWord) -> Start | None:
    """Return the nearest start from which a word can be played over the square that was typed.

    Players often give the square of the letter that they cross, or mean the other direction.
    """
    if entry.at is None:
        return None
    try:
        places = _playable_places(words, position, entry._replace(at=None), None)
    except InputError:
        return None
    square, length = (entry.at.row, entry.at.column), len(entry.written)
    starts = [Start.parse(place.at) for place in places]
    covering = [start for start in starts if square in start.squares(length)]
    return max(covering, key=lambda start: start.row + start.column, default=None)


def _read_entry(typed: str, rack: str) -> tuple[PlayedWord, bool | None]:
    """Parse one word, and whether it reads across, which is None unless the text says so."""
    if not re.search(r"\w", typed) or len(typed) > LONGEST_ENTRY:
        raise InputError("Type one word, like HONEY or HONEY 8F.")
    if _LONE_TILE.fullmatch(typed):
        raise InputError(_WHOLE_WORD)
    directed = _DIRECTION.fullmatch(typed)
    entry, *others = read_entries(directed["word"] if directed else typed)
    if others:
        raise InputError("Type one word, like HONEY or HONEY 8F. I work out its cross-words.")
    across = None
    if directed:
        across = directed["way"].lower() == "across"
    elif entry.at and {"ACROSS", "DOWN"} & set(fold(typed).split()) - {entry.written.upper()}:
        across = entry.at.across
    return with_small_blanks(entry, typed, rack), across


def _fitting(board: Board, entry: PlayedWord, across: bool | None) -> dict[Start, Tiles]:
    """Return the tiles that a word would lay from each start that the player may mean.

    Raise InputError if there is none. Neither the rack nor the cross-words are looked at.
    """
    if entry.at:
        return _fitting_at(board, entry.at, entry.written, may_turn=across is None)
    if across is None and not board.tiles:
        across = True  # a first word scores the same either way
    fitting: dict[Start, Tiles] = {}
    for start, tiles in fitting_starts(board, entry.written):
        # One tile that makes the same word both ways is one move.
        if across in (None, start.across) and tiles not in fitting.values():
            fitting[start] = tiles
    if fitting:
        return fitting
    name = entry.written.upper()
    if not board.tiles:
        raise InputError(f"{name} takes {len(name)} tiles, and a rack holds {FULL_RACK}.")
    raise InputError(f"{name} doesn't fit anywhere that touches the tiles on the board.")


def _fitting_at(board: Board, start: Start, written: str, *, may_turn: bool) -> dict[Start, Tiles]:
    """Map a word's start to the tiles that it lays from there, or raise InputError.

    Many players do not know that 8D and D8 differ. So if `may_turn` is set and the word fits only
    the other way from that square, it is laid that way.
    """
    try:
        return {start: board.new_tiles(start, written)}
    except InputError:
        if may_turn:
            turned = start._replace(across=not start.across)
            with suppress(InputError):
                return {turned: board.new_tiles(turned, written)}
        raise


def _placement(words: Lexicon, board: Board, start: Start, name: str, tiles: Tiles) -> Placement:
    """Score the tiles that lay the word `name` from a start, and find its invalid cross-words."""
    letters = zip(start.squares(len(name)), name, strict=True)
    written = "".join(tiles.get(square, letter) for square, letter in letters)
    unknown = tuple(word for word in board.words_made(tiles) if not _is_playable(words, word))
    return Placement(str(start), written, board.points(tiles), tiles, unknown)


def _is_playable(words: Lexicon, word: str) -> bool:
    """Return whether a word is in the list and is no slur."""
    return word in words and word not in blocked_words()


def _words_on(board: Board) -> tuple[str, ...]:
    """Return every word that stands on a board."""
    return board.words_made(board.tiles)


def _not_a_word(words: Lexicon, board: Board, name: str, typed: str) -> str:
    """Write the error that the letters `name` are not in the word list.

    It adds advice if `typed` has a `?`, or if the letters would extend a word on the board.
    """
    sentence = f"{name} is not in the word list."
    if BLANK in typed:
        return f"{sentence} For a blank, type the letter that it stands for."
    if any(word + name in words or name + word in words for word in _words_on(board)):
        return f"{sentence} {_WHOLE_WORD}"
    return sentence


def _missing_tiles(name: str, rack: str, ways: Sequence[Tiles]) -> str:
    """Write the error that says which tiles a rack lacks for the word `name`.

    `ways` has the tiles that it would lay in each place, and the one that lacks the fewest is used.
    """
    held = Counter(rack)
    used = min((tiles_used(way.values()) for way in ways), key=lambda way: (way - held).total())
    names = {tile: "blank" if tile == BLANK else tile for tile in in_order(used - held)}
    lacking = [f"only {held[tile]} {noun}" for tile, noun in names.items() if held[tile]]
    if absent := [noun for tile, noun in names.items() if not held[tile]]:
        lacking.insert(0, f"no {_joined(absent, 'or')}")
    sentence = f"You can't make {name}: your rack has {' and '.join(lacking)}."
    if spare := (held - used)[BLANK]:
        return f"{sentence} Blanks can stand for only {spare} of those tiles."
    return sentence


def _bad_cross_words(name: str, places: Sequence[Placement], *, has_square: bool) -> str:
    """Write the error that names the invalid cross-words which the word `name` would make.

    It covers the few likeliest places: those with the fewest bad cross-words, and then the most
    letters from the board. Unless the player typed a square (`has_square`), it may suggest adding
    one.
    """
    sayable = [place for place in places if blocked_words().isdisjoint(place.unknown)]
    if not sayable:
        return _SLUR
    sayable.sort(key=lambda place: (len(place.unknown), len(place.tiles), -place.points))
    shown = sayable[:_MOST_PLACES_EXPLAINED]
    faults = "; ".join(f"at {place.at} it makes {_joined(place.unknown, 'and')}" for place in shown)
    sentence = f"{name} makes a cross-word that is not in the word list: {faults}."
    if len(places) > len(shown) and not has_square:
        return f"{sentence} If you meant another place, add its square."
    return sentence


def _joined(items: Sequence[str], conjunction: str) -> str:
    """Join items as a sentence does, like `A, B or C`."""
    *first, last = items
    return f"{', '.join(first)} {conjunction} {last}" if first else last
