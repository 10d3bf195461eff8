"""Bringing a kept board up to date with a newer screenshot, or with the player's corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.boards.changes import (
    BoardChange,
    ChangeKind,
    board_after,
    history_of,
    position_after,
    with_letters,
)
from bot.boards.explaining import Explanation, Explanations, explain
from bot.boards.saved import SavedBoard
from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.games import EMPTY
from bot.solver.tiles.position import Position, Side, opening
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn

#: A screenshot may show that so many of the latest changes did not happen as they were entered.
_MOST_REPLACED = 3


@dataclass(frozen=True)
class _Base:
    """An earlier state of a board, from which a screenshot's position may have grown."""

    #: How many of the changes in force came after it.
    replaces: int
    position: Position
    #: The side that took the last turn before it, if that is known.
    last_by: Side | None = None
    #: Whether it is the empty board before all of the changes.
    is_opening: bool = False


def follow_screenshot(words: Lexicon, saved: SavedBoard, shown: Position) -> SavedBoard:
    """Return an unsaved copy of a board, brought up to date with a screenshot's position.

    The turns in between are recorded if they can be worked out for sure, and otherwise only their
    tiles are. `shown.scores` is the score in the screenshot's caption.
    """
    shown, last = _with_what_is_known(words, saved, shown), saved.changes[-1]
    if shown.board == saved.board:
        updated = saved.with_last(replace(last, doubtful=shown.doubtful))
        updated = updated.holding(shown.rack or last.rack, shown.scores)
    else:
        if saved.may_show_unplayed and shown.board.tiles.keys() <= saved.board.tiles.keys():
            shown = replace(shown, scores=shown.scores or last.scores)
        updated = saved.changed(_change_to(words, saved, shown, fewest_replaced=0))
    if shown.scores and updated.position.is_over:  # the app has counted the leftover tiles
        return updated.with_last(replace(updated.changes[-1], is_final=True))
    return updated


def correct(words: Lexicon, saved: SavedBoard, tiles: Tiles, rack: str) -> SavedBoard:
    """Return a board with the player's corrections to some squares and their rack, and no doubts.

    A new letter is put into the turn that laid its tile, so the score follows. After a screenshot,
    its turns are worked out again. Otherwise a tile that is added or removed loses the score.
    """
    last, board = saved.changes[-1], saved.board.with_tiles(tiles)
    if last.is_screenshot and (board != saved.board or last.has_gap):
        change = _change_to(words, saved, Position(board, rack, last.scores), fewest_replaced=1)
        change = replace(change, kind=ChangeKind.CORRECTED_SCREENSHOT, learned=last.learned)
    else:
        mended = _new_letters(saved.board, board)
        gap = _gap(saved.board, board)
        change = BoardChange(ChangeKind.CORRECTION, turns=gap, mended=mended, rack=rack)
    if last.is_final:
        change = replace(change, scores=last.scores, is_final=True)
    return saved.changed(replace(change, corrected=tiles))


def possible_turns(words: Lexicon, saved: SavedBoard) -> Sequence[Explanation]:
    """Return the sequences of turns that a board's last screenshot may show, likeliest first.

    They are for the player to choose from, so there are none if the turns are already settled.
    """
    last = saved.changes[-1]
    shown = Position(saved.board, last.rack, last.scores)
    if not saved.has_open_turns or (shown.rack and shown.is_rack_short):
        return ()
    before = _state_before_last(saved).position
    if not before.board.tiles.keys() <= shown.board.tiles.keys():
        return ()
    return explain(words, before, shown).options


def with_chosen_turns(words: Lexicon, saved: SavedBoard, chosen: str) -> SavedBoard:
    """Return an unsaved copy of a board with the turns that the player says its screenshot shows.

    `chosen` is the `explanation_key` of one of `possible_turns`. Any other raises InputError.
    """
    for turns in possible_turns(words, saved):
        if explanation_key(turns) == chosen:
            filled = _with_missed_turn(_state_before_last(saved), turns)
            return replace(
                saved.with_last(replace(saved.changes[-1], turns=filled)), is_changed=True
            )
    raise InputError("That no longer fits this board. Send the screenshot again.")


def explanation_key(turns: Explanation) -> str:
    """Return a short text that identifies one guess at a screenshot's turns in a menu.

    It is made of the first turn's side and squares.
    """
    squares = "-".join(f"{row:x}{column:x}" for row, column in sorted(turns[0].tiles))
    return f"{turns[0].by}-{squares}"


def _with_what_is_known(words: Lexicon, saved: SavedBoard, shown: Position) -> Position:
    """Return a screenshot's position, overruled wherever the kept board is the better witness.

    That is so for squares that the picture leaves in doubt, for those that the player corrected,
    and for a blank, which some apps do not mark.
    """
    kept, seen = saved.board.tiles, shown.board.tiles
    sure = kept.keys() - saved.position.doubtful
    known = {at: kept[at] for at in shown.doubtful & sure}
    same = [at for at in sure if seen.get(at, "").upper() == kept[at].upper()]
    entered = saved.entered_turn
    if entered and not entered.tiles.keys() <= {*same, *shown.doubtful}:  # it was not played
        same = [at for at in same if at not in entered.tiles]
    has_moved_a_blank = any(seen[at].islower() and kept[at].isupper() for at in same)
    if not has_moved_a_blank:
        known |= {at: kept[at] for at in same}
    known |= {at: tile for at, tile in saved.corrected.items() if tile != EMPTY}
    board = shown.board.with_tiles(known)
    # A corrected tile goes with the rest of its move, if that move was never played.
    board = board.with_tiles(dict.fromkeys(known.keys() - seen.keys() - board.joined(), EMPTY))
    phantoms = _phantom_tiles(words, saved, board)
    doubtful = (shown.doubtful - (known.keys() & sure)) | phantoms.keys()
    return replace(shown, board=board.with_tiles(phantoms), doubtful=doubtful)


def _phantom_tiles(words: Lexicon, saved: SavedBoard, board: Board) -> Tiles:
    """Return the squares that the player emptied by hand, and that a screenshot misreads again.

    Each maps to EMPTY. `board` is what the screenshot shows. A tile on such a square is believed if
    it makes only known words, since it may have been played since.
    """
    emptied = [at for at, tile in saved.corrected.items() if tile == EMPTY and at in board.tiles]
    return {
        at: EMPTY
        for at in emptied
        if not all(word in words for word in board.words_made({at: board.tiles[at]}))
    }


def _change_to(
    words: Lexicon, saved: SavedBoard, shown: Position, fewest_replaced: int
) -> BoardChange:
    """Return the change that takes a saved board to a screenshot's position, `shown`.

    It has the turns in between if they can be worked out, and otherwise only their tiles. It may
    take the place of the board's last few changes, and of `fewest_replaced` at least if it can.
    """
    mended = _new_letters(saved.board, shown.board)
    changes = [with_letters(change, mended) for change in saved.in_force]
    bases = list(_bases(changes, shown.board, fewest_replaced))
    base, found = bases[0] if bases else _state_before(changes, 0), Explanations()
    # The tiles that a short rack lacks may be lying on the board, not yet played.
    if not (shown.rack and shown.is_rack_short):
        for earlier in bases[: 2 if saved.may_show_unplayed else 1]:
            if (explained := explain(words, earlier.position, shown)).options:
                base, found = earlier, explained
        if _may_be_another_move(saved, mended, found) and len(bases) > 1 and not base.replaces:
            instead = explain(words, bases[1].position, shown)
            if instead.options:
                base, found = bases[1], instead
    if not found.is_sure:
        turns = _gap(base.position.board, shown.board)
    elif saved.has_assumed_opening and not base.replaces and found.options[0][0].by is Side.THEM:
        # They have answered the first word, so it was the player's after all.
        turns = (replace(changes[-1].turns[0], by=Side.ME), *found.options[0])
        base = _Base(len(changes), opening(shown.board.game.name), is_opening=True)
    else:
        turns = _with_missed_turn(base, found.options[0])
    return BoardChange(
        ChangeKind.SCREENSHOT,
        start=base.position if base.is_opening else None,
        turns=turns,
        replaces=0 if base.is_opening else base.replaces,
        mended=mended,
        rack=shown.rack,
        doubtful=shown.doubtful,
        scores=shown.scores,
    )


def _may_be_another_move(saved: SavedBoard, mended: Tiles, found: Explanations) -> bool:
    """Return whether a screenshot may show another move on the squares of the one last entered.

    It bears the entered move out if none of that move's letters is among those read differently,
    `mended`, and the likeliest turns in `found` are just the opponent's reply.
    """
    entered = saved.entered_turn
    if entered is None or not entered.rack:
        return False
    is_reply = bool(found.options) and [turn.by for turn in found.options[0]] == [Side.THEM]
    return not is_reply or not mended.keys().isdisjoint(entered.tiles)


def _bases(changes: Sequence[BoardChange], shown: Board, fewest_replaced: int) -> Iterator[_Base]:
    """Yield the recent states of a board from which `shown` could have grown, latest first.

    Such a state has no tile on a square that is empty in `shown`. The first one tried is the state
    before the last `fewest_replaced` changes.
    """
    for replaces in range(fewest_replaced, min(_MOST_REPLACED, len(changes)) + 1):
        if replaces == len(changes):
            yield _Base(replaces, opening(shown.game.name), is_opening=True)
        elif board_after(changes[: len(changes) - replaces]).tiles.keys() <= shown.tiles.keys():
            yield _state_before(changes, replaces)


def _state_before(changes: Sequence[BoardChange], replaces: int) -> _Base:
    """Return the state of a board as it was before the last `replaces` of its changes."""
    earlier = changes[: len(changes) - replaces]
    history = history_of(earlier)
    last_by = history.named_turns[-1].by if history.turns else None
    return _Base(replaces, position_after(history, earlier[-1]), last_by)


def _state_before_last(saved: SavedBoard) -> _Base:
    """Return the state of a board to which its last change added its turns."""
    start = saved.changes[-1].start
    return _Base(1, start) if start else _state_before(saved.in_force, 1)


def _with_missed_turn(base: _Base, turns: Explanation) -> Explanation:
    """Return some turns, with a pass or swap put first if one side would move twice running.

    `base` is the state of the board before them, which knows who moved last.
    """
    if base.last_by is not turns[0].by:
        return turns
    if base.last_by is Side.THEM:
        return Turn(Side.ME, rack=base.position.rack), *turns
    return Turn(Side.THEM, swap=UNKNOWN_TILE), *turns


def _new_letters(old: Board, new: Board) -> Tiles:
    """Return the tiles of one board that stand where an older one has other tiles."""
    return {at: tile for at, tile in new.tiles.items() if old.tiles.get(at, tile) != tile}


def _gap(old: Board, new: Board) -> tuple[Turn, ...]:
    """Return one turn by nobody, which adds and removes the tiles by which two boards differ.

    It stands for turns that are not known. If the same squares have tiles on both, there is none.
    """
    tiles = {at: new.tiles.get(at, EMPTY) for at in sorted(old.tiles.keys() ^ new.tiles.keys())}
    return (Turn(None, tiles, is_gap=True),) if tiles else ()
