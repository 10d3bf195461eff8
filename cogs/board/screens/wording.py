"""How a board's screens put words, turns, scores and changes into sentences."""

from collections.abc import Sequence
from contextlib import suppress

from bot.boards.changes import ChangeKind
from bot.boards.explaining import Explanation
from bot.boards.filing import Filed
from bot.boards.matching import is_same_game
from bot.boards.saved import SavedBoard
from bot.solver import Board, InputError
from bot.solver.tiles.board import Tiles, square_name
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn
from cogs.tiles.wording import WARNING, move_name, word
from cogs.ui.text import and_list, censored, count, plain, safe_name

_SUBJECTS = {Side.ME: "you", Side.THEM: "they", None: ""}
_OWNERS = {Side.ME: "your ", Side.THEM: "their ", None: ""}
_UNDONE = {
    ChangeKind.WORDS: "the words that were entered together",
    ChangeKind.LOAD: "the board that was loaded",
    ChangeKind.SCREENSHOT: "the last screenshot",
    ChangeKind.CORRECTION: "your correction",
    ChangeKind.CORRECTED_SCREENSHOT: "your correction",
    ChangeKind.ENDING: "the end of the game",
}


def score_text(position: Position) -> str:
    """Write the score as `You 120, them 98`, or nothing if it is unknown or still 0 to 0."""
    scores = position.final_scores or position.scores
    if scores and position.turn and any(scores):
        return f"You {scores[0]}, them {scores[1]}"
    return ""


def warnings(saved: SavedBoard) -> list[str]:
    """Return a line for each thing about a board or its rack that the player should check."""
    position, held = saved.position, saved.history.position.held
    lines = position.faults()
    if held is not None and len(position.rack) > held:
        lines.append(f"By my count you hold {count(held, 'tile')}, not {len(position.rack)}.")
    if position.doubtful:
        names = [square_name(square) for square in sorted(position.doubtful)]
        lines.append(f"Check {and_list(names)}, ringed in red.")
    return [f"{WARNING} {line}" for line in lines]


def turns_note(turns: Sequence[tuple[Board, Turn]]) -> str:
    """Say what some turns did, each given with the board before it."""
    if len(turns) == 1:
        text = _turn_text(*turns[0], with_square=True)
    else:
        text = ", then ".join(_turn_text(board, turn, with_square=False) for board, turn in turns)
    return f"{text[0].upper()}{text[1:]}."


def explanation_label(now: Board, turns: Explanation) -> str:
    """Name some turns that may have led to the board `now`, like `You HONE 9, they HONEY 10`."""
    board = now.with_tiles({square: "." for turn in turns for square in turn.tiles})
    parts = []
    for turn in turns:
        done = "swapped"
        if turn.tiles:
            done = f"{word(board.word_of(turn.tiles)[1])} {turn.points_on(board)}"
        parts.append(f"{_SUBJECTS[turn.by]} {done}")
        board = board.with_tiles(turn.tiles)
    text = ", ".join(parts)
    return text[0].upper() + text[1:]


def undone_note(saved: SavedBoard, earlier: SavedBoard) -> str:
    """Say what an Undo took back, given the board before the Undo, `saved`, and after it."""
    kind = saved.changes[-1].kind
    if kind is ChangeKind.TURN:
        ((board, turn),) = saved.last_turns()
        if turn.tiles:
            done = move_name(board, turn.tiles)
        elif turn.swap == UNKNOWN_TILE:
            done = "swap" if turn.by is Side.ME else "pass or swap"
        else:
            done = "swap" if turn.swap else "pass"
        return f"Undone: {_OWNERS[turn.by]}{done}."
    gone = {at: tile for at, tile in saved.board.tiles.items() if at not in earlier.board.tiles}
    if kind is ChangeKind.LOAD and earlier.board.with_tiles(gone) == saved.board:
        with suppress(InputError):  # it was more than one move
            return f"Undone: {move_name(earlier.board, gone)}."
    if kind is ChangeKind.SCREENSHOT and not saved.changes[-1].has_gap:
        moves = [move_name(board, turn.tiles) for board, turn in saved.last_turns() if turn.tiles]
        if moves:
            return f"Undone: {_UNDONE[kind]}, with {and_list(moves)}."
    return f"Undone: {_UNDONE[kind]}."


def filed_notes(filed: Filed) -> list[str]:
    """Say what a screenshot, a record or a typed board did to the board that it went to."""
    before, after, loaded = filed.before, filed.after, filed.loaded
    tiles, last = count(after.board.tile_count, "tile"), after.changes[-1]
    notes = []
    if before is None:
        notes.append(f"Started a {after.board.game.title} board.")
    elif not is_same_game(before, loaded.position):
        old = count(before.board.tile_count, "tile")
        notes.append(
            f"{WARNING} Loaded {tiles} **in place of** this board's {old}. You can undo it."
        )
    elif loaded.is_screenshot and (unplayed := _not_played(before, after)):
        notes.append(f"I took back {unplayed}, which wasn't played.")
    elif gone := before.board.tiles.keys() - after.board.tiles.keys():
        notes.append(f"{WARNING} That lacks {count(len(gone), 'tile')} that this board had.")
    elif not loaded.is_screenshot:
        notes.append(f"Loaded {tiles}.")
    if after.is_changed and loaded.is_screenshot:
        notes += followed_notes(before, after)
        reread = last.mended.keys() - {at for turn in last.turns for at in turn.tiles}
        if names := [square_name(square) for square in sorted(reread)]:
            notes.append(f"I now read {and_list(names)} differently.")
    if loaded.record and loaded.record.player not in ("", Side.ME):
        notes.append(f"I take you to be {safe_name(loaded.record.player)}.")
    return notes + [f"{WARNING} {plain(note)}" for note in loaded.notes]


def followed_notes(before: SavedBoard | None, after: SavedBoard) -> list[str]:
    """Say which turns a screenshot has added, or that the score was lost for want of them."""
    last = after.changes[-1]
    if last.is_screenshot and last.turns and not last.has_gap:
        return [turns_note(after.last_turns())]
    if before and score_text(before.position) and after.position.scores is None:
        return ["I've lost track of the score. DM it to me, like 120-98."]
    return []


def learned_notes(words: Sequence[str], *, is_typed: bool) -> list[str]:
    """Say which unlisted words are now taken as accepted by the player's app, if any.

    If they were typed and not read from a file, add that a typo can be undone.
    """
    if not words:
        return []
    note = f"I've added {and_list(words)} to your words."
    return [f"{note} A typo? Use /board undo." if is_typed else note]


def added_note(tiles: Tiles) -> str:
    """Say how many tiles some words that were entered together have added."""
    return f"Added {count(len(tiles), 'tile')}."


def hints_note(is_wanted: bool) -> str:
    """Say what the player gets by default, now that they have turned hints on or off."""
    if is_wanted:
        return "From now on I'll give you hints, and show a word only when you ask for it."
    return "From now on I'll show you the best move at once."


def left_out_notes(entries: Sequence[PlayedWord]) -> list[str]:
    """Say which of the words that were entered together fit nowhere, if any."""
    if not entries:
        return []
    names = and_list([word(entry.written) for entry in entries], 10)
    return [f"I found no place for {names}, and left {'it' if len(entries) == 1 else 'them'} out."]


def _not_played(before: SavedBoard, after: SavedBoard) -> str:
    """Name the move last entered by hand, if a screenshot has taken just that move back."""
    is_replaced = after.is_changed and after.changes[-1].replaces == 1
    if not is_replaced or before.changes[-1].kind is not ChangeKind.TURN:
        return ""
    ((board, turn),) = before.last_turns()
    return move_name(board, turn.tiles) if turn.tiles else ""


def _turn_text(board: Board, turn: Turn, *, with_square: bool) -> str:
    """Say what one turn did, in lower case, like `they played **HONEY** for 10`."""
    if turn.tiles and with_square:
        done = f"played {move_name(board, turn.tiles)} for {count(turn.points_on(board), 'point')}"
    elif turn.tiles:
        done = f"played **{word(board.word_of(turn.tiles)[1])}** for {turn.points_on(board)}"
    elif turn.withdrawn:
        done = f"had **{word(board.word_of(turn.withdrawn)[1])}** challenged off"
    elif turn.swap == UNKNOWN_TILE and turn.by is not Side.ME:
        done = "passed or swapped"
    elif UNKNOWN_TILE in turn.swap:
        done = "swapped"
    else:
        done = f"swapped {censored(turn.swap)}" if turn.swap else "passed"
    return f"{_SUBJECTS[turn.by]} {done}".strip()
