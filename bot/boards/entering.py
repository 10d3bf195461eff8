"""Putting the turns and the words that a player types on their board."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.boards.changes import BoardChange, ChangeKind
from bot.boards.saved import SavedBoard
from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.entries import PlayedWord, is_square, read_entries
from bot.solver.tiles.games import in_order, tiles_used
from bot.solver.tiles.match import check_held
from bot.solver.tiles.placing import Placement, placements
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn, after_turn
from bot.solver.tiles.turntext import read_swap_or_pass, with_needed_blanks


def check_running(saved: SavedBoard) -> None:
    """Raise InputError if a board's game is over."""
    if saved.position.is_over:
        raise InputError(
            "That game is over. Undo its last turn if it isn't, or start another with /board new."
        )


def read_words(
    text: str, at: Start | None, points: int | None, *, is_one: bool
) -> list[PlayedWord]:
    """Parse the played words that a player typed, or raise InputError.

    `at` and `points` are a single word's square and score, if they were given in options of their
    own. With `is_one`, more than one word is refused.
    """
    is_described = at is not None or points is not None
    if re.search(r"[,;\n]\s*[-–—][^\W\d]", text):
        raise InputError("Enter a swap by itself, and not among other words.")
    entries = read_entries(text.replace(" ", "") if is_described and not is_square(text) else text)
    if len(entries) > 1 and is_one:
        raise InputError("Give me one turn, like HONEY 8F, swap UUV or pass.")
    if len(entries) > 1 and is_described:
        raise InputError("With several words, put each one's square or score after it.")
    first = entries[0]
    entries[0] = PlayedWord(
        first.written, at or first.at, first.points if points is None else points
    )
    return entries


def with_move(saved: SavedBoard, tiles: Tiles, by: Side | None) -> SavedBoard:
    """Return an unsaved copy of a board with a move that lays `tiles`, made by the side `by`.

    If `by` is None, the side is guessed from the player's rack and the order of turns.
    """
    position = saved.position
    by = by or position.mover(tiles)
    if by is Side.ME:
        tiles = as_held(position, tiles)
    return _with_turn(saved, Turn(by, tiles))


def with_swap(saved: SavedBoard, tiles: str, by: Side | None) -> SavedBoard:
    """Return an unsaved copy of a board on which the side `by` swaps `tiles`, or with none passes.

    An impossible swap raises InputError. If `by` is None, it is the side to move. But a player sees
    only their own swaps, so named tiles are theirs if their whole rack is known, or if nobody knows
    whose turn it is.
    """
    position, are_named = saved.position, bool(tiles) and UNKNOWN_TILE not in tiles
    turn = Turn(by or position.turn, swap=in_order(tiles))
    if are_named and by is None and (position.turn is None or not position.is_rack_short):
        turn = replace(turn, by=Side.ME)
    if are_named and turn.by is Side.ME and not position.is_rack_short:
        check_held(position.rack, turn)
    if tiles and position.bag is not None:
        position.board.game.check_swap(tiles, position.bag)
    return _with_turn(saved, turn)


def unseen_swap(position: Position) -> str:
    """Return the swapped tiles to record when the opponent "passed or swapped".

    That is the mark for unknown tiles, or an empty text (a pass) if the bag is too small to swap.
    """
    could_swap = position.bag is None or position.bag >= position.board.game.bag_to_swap
    return UNKNOWN_TILE if could_swap else ""


def with_words(saved: SavedBoard, tiles: Tiles, rack: str) -> SavedBoard:
    """Return an unsaved copy of a board with the tiles of several words laid at once.

    Their order is unknown, so the score becomes unknown too. `rack` is what the player then holds.
    """
    gap = Turn(None, tiles, is_gap=True)
    doubtful = saved.position.doubtful.difference(tiles)
    return saved.changed(BoardChange(ChangeKind.WORDS, turns=(gap,), rack=rack, doubtful=doubtful))


def with_ending(saved: SavedBoard, scores: tuple[int, int] | None) -> SavedBoard:
    """Return an unsaved copy of a board that is marked as over, with any final score given."""
    check_running(saved)
    rack = saved.position.rack
    return saved.changed(BoardChange(ChangeKind.ENDING, rack=rack, scores=scores, is_final=True))


def turn_to_grade(saved: SavedBoard, text: str, rack: str) -> int | None:
    """Return the index of the past turn that the player wants graded, or None for their next turn.

    With no text it is their last turn. A word that they have played is taken to mean that turn,
    unless it comes with another square, or with no square while they are ready to play it again.
    """
    history = saved.history
    turns = [(i, turn) for i, turn in enumerate(history.named_turns) if turn.by is not Side.THEM]
    mine = [(index, turn) for index, turn in turns if not turn.is_gap]
    if not text.strip():
        if not mine:
            raise InputError("I know no turn of yours on this board. Give me a word to grade.")
        return mine[-1][0]
    if read_swap_or_pass(text) is not None:
        return None
    (entry,) = read_words(text, None, None, is_one=True)
    is_to_move = saved.position.turn is Side.ME and bool(rack or not saved.position.is_rack_short)
    for index, turn in reversed(mine):
        if turn.tiles:
            start, word = history.positions[index].board.word_of(turn.tiles)
            is_there = entry.at == start if entry.at else not is_to_move
            if is_there and word.upper() == entry.written.upper():
                return index
    return None


def as_held(position: Position, tiles: Tiles) -> Tiles:
    """Return a move of the player's with a blank for each letter that their whole rack lacks."""
    return tiles if position.is_rack_short else with_needed_blanks(position, tiles, None)


def places_for(
    words: Lexicon, position: Position, entry: PlayedWord, is_mine: bool, also: Collection[str]
) -> list[Placement]:
    """Return the places where a typed word fits, likeliest first, or raise InputError if none.

    `also` has words to count as valid besides the list's. `is_mine` says that the move is the
    player's own. The places that their rack could not fill are then left out, if the whole rack is
    known and can fill at least one.
    """
    fits = placements(words, position.board, entry.written, entry.points, also)
    if not is_mine:
        return fits
    rack = Counter(position.rack)
    held = [fit for fit in fits if tiles_used(as_held(position, fit.tiles).values()) <= rack]
    return fits if position.is_rack_short else held or fits


def only_place(entry: PlayedWord, fits: Sequence[Placement]) -> Placement | None:
    """Return the one place where a typed word can have gone, or None if the player must choose.

    With its points given, places that make unknown cross-words count only if there is no other.
    """
    known = [fit for fit in fits if not fit.unknown]
    if entry.points is None:
        return fits[0] if len(fits) == len(known) == 1 else None
    likely = known or fits
    return likely[0] if len(likely) == 1 else None


def next_to_place(
    words: Lexicon, board: Board, waiting: Sequence[PlayedWord], also: Collection[str]
) -> tuple[PlayedWord, list[Placement]] | None:
    """Pick the next typed word whose place the player must choose. Return it with its places.

    It is the first of `waiting` that has no square and fits the board, or None if none fits. One
    that fits only by making a cross-word in neither `words` nor `also` is picked last.
    """
    doubtful = None
    for entry in (entry for entry in waiting if entry.at is None):
        with suppress(InputError):
            fits = placements(words, board, entry.written, entry.points, also)
            if not fits[0].unknown:
                return entry, fits
            doubtful = doubtful or (entry, fits)
    return doubtful


def without_word(waiting: Sequence[PlayedWord], written: str) -> list[PlayedWord]:
    """Return the typed words that have yet to be placed, less the one spelled as `written`.

    Only the first such word is dropped, and only if it was typed without a square.
    """
    same = (e for e in waiting if e.at is None and e.written.upper() == written.upper())
    left = list(waiting)
    if entry := next(same, None):
        left.remove(entry)
    return left


def _with_turn(saved: SavedBoard, turn: Turn) -> SavedBoard:
    """Return an unsaved copy of a board with one more turn, or raise InputError if it is over.

    A turn of the player's records the rack that they held.
    """
    check_running(saved)
    position = saved.position
    if turn.by is Side.ME:
        turn = replace(turn, rack=position.rack)
    after = after_turn(position, turn)
    change = BoardChange(
        ChangeKind.TURN,
        turns=(turn,),
        rack=after.rack,
        their_rack=after.their_rack,
        doubtful=after.doubtful,
    )
    return saved.changed(change)
