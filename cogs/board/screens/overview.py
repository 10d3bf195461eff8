"""The screens of a board as it stands: running or finished, with its options, and as an export."""

from collections.abc import Sequence

import discord

from bot.advising.advice import View
from bot.advising.review import can_review
from bot.boards.changes import ChangeKind
from bot.boards.saved import SavedBoard
from bot.core.times import SECOND
from bot.solver.tiles.boardtext import labelled
from bot.solver.tiles.exporting import can_write_gcg, write_cgp, write_gcg
from bot.solver.tiles.position import EndCause, Position, Side
from cogs.board.ids import BoardControl, pack_view
from cogs.board.screens import parts, wording
from cogs.board.screens.parts import PRIMARY, Scene
from cogs.tiles.wording import unseen_field
from cogs.ui.controls import button, menu
from cogs.ui.screen import Control, Screen, Upload
from cogs.ui.text import censored, count

_TO_MOVE = {
    Side.ME: "It's your turn.",
    Side.THEM: "It's their turn.",
    None: "Enter a move, or send me a screenshot.",
}
_AGES = (("day", 86_400), ("hour", 3600), ("minute", 60))


def overview(scene: Scene, switch: Sequence[Control]) -> Screen:
    """Return a board's main screen, with buttons for its next turn or with the game's result.

    `switch` is the row with the menu of the player's boards, which may be empty.
    """
    saved, position = scene.saved, scene.saved.position
    if position.is_over:
        card = parts.card(scene, [*_result(saved), *scene.notes])
        buttons = [*parts.review(saved, PRIMARY), _export(saved), *parts.undo(saved)]
        if wording.warnings(saved):  # it may be a slip that ended the game
            buttons.insert(0, parts.correct(saved))
    else:
        card = _running_card(scene)
        buttons = _turn_buttons(scene)
    rows = [parts.question_menu(scene), [*buttons, parts.more(saved)], switch]
    return parts.screen(scene, card, rows)


def options(scene: Scene, switch: Sequence[Control]) -> Screen:
    """Return the screen behind a board's More button, with all that can be done with the board.

    `switch` is the row with the menu of the player's boards, which may be empty.
    """
    saved, position = scene.saved, scene.saved.position
    playing = [parts.correct(saved), *parts.undo(saved)]
    if not position.is_over:
        ending = parts.control(saved, "Game over", BoardControl.ASK_ENDING)
        playing = [parts.their_move(saved), parts.my_move(saved), *playing, ending]
    hints = "Turn hints off" if scene.wants_hints else "Hints by default"
    coaching = [
        *parts.review(saved),
        parts.control(saved, hints, BoardControl.SET_HINTS, int(not scene.wants_hints)),
        button("My words", BoardControl.MY_WORDS, saved.board.game.name, owner=saved.player_id),
    ]
    keeping = [
        _export(saved),
        parts.control(saved, "Rename", BoardControl.ASK_NAME),
        parts.control(saved, "Delete", BoardControl.DELETE_BOARD),
        parts.back(saved),
    ]
    card = parts.card(scene, scene.notes, saved.board.game.title, **unseen_field(position))
    rows = [parts.question_menu(scene), playing, coaching, keeping, switch]
    return parts.screen(scene, card, rows)


def short_rack(scene: Scene, *, is_hint: bool) -> Screen:
    """Return the screen that shows a screenshot as read, and asks about its missing rack tiles.

    With `is_hint`, its buttons lead on to a hint and not to the best move.
    """
    saved, rack = scene.saved, scene.saved.position.rack
    buttons = [parts.correct(saved, is_hint=is_hint)]
    if rack:
        question = (
            f"I see only {count(len(rack), 'tile')} on your rack. If the others are on the board "
            "but not played, recall them and send another screenshot. If I missed some, press "
            "**Correct**."
        )
        label, view = "That's all I have", pack_view(View(rack))
        if is_hint:
            go_on = parts.control(saved, label, BoardControl.MOVE_HINT, saved.revision, view, "", 1)
        else:
            go_on = parts.control(saved, label, BoardControl.ADVISE, saved.revision, view)
        buttons.append(go_on)
    else:
        question = "I can't see your rack. Press **Correct**, and type your tiles."
    rows = [
        parts.question_menu(scene, is_hint=is_hint),
        [*buttons, *parts.undo(saved), parts.more(saved)],
    ]
    return parts.screen(scene, parts.compact_card(scene, [question]), rows)


def switch_menu(mine: Sequence[SavedBoard], now: int) -> list[Control]:
    """Return a row with the menu of a player's boards, running games first, if they have several.

    Each shows its name, its score, its last word and how long ago it changed.
    """
    if len(mine) < 2:
        return []
    choices, details = [], {}
    for saved in sorted(mine, key=lambda saved: saved.position.is_over):
        position, value = saved.position, str(saved.id)
        label = [censored(saved.name), wording.score_text(position)]
        detail = ["Over" if position.is_over else "", _last_word(saved), _age(saved, now)]
        choices.append((" · ".join(filter(None, label)), value))
        details[value] = " · ".join(filter(None, detail))
    action, owner = BoardControl.SWITCH_BOARD, mine[0].player_id
    return menu("Switch board…", choices, action, owner=owner, details=details)


def exported(saved: SavedBoard) -> list[Screen]:
    """Return the messages of an export: CGP and a grid, and then GCG if every turn is known."""
    board, history = saved.board, saved.history
    text = f"{board.game.title}, as CGP and as a grid:\n```\n{write_cgp(saved.position)}\n```"
    grid = Upload("board.txt", labelled(board.game, board.rows).encode())
    if not can_write_gcg(history):
        missing = "There is no GCG, because it needs every turn from the start of the game."
        return [Screen(text + missing, upload=grid)]
    record = Upload("game.gcg", write_gcg(history, rack=saved.position.rack).encode())
    return [Screen(text, upload=grid), Screen("The whole game, as GCG:", upload=record)]


def _running_card(scene: Scene) -> discord.Embed:
    """Return the embed under an unfinished game's picture: what just happened, or whose turn it is.

    It also lists the tiles not yet seen, unless a note, a question or a warning needs the room.
    """
    position = scene.saved.position
    lines = scene.notes or [_TO_MOVE[position.turn]]
    if scene.notes or scene.question or wording.warnings(scene.saved):
        return parts.card(scene, lines)
    return parts.card(scene, lines, position.board.game.title, **unseen_field(position))


def _turn_buttons(scene: Scene) -> list[Control]:
    """Return at most four buttons for a running game, the likeliest next step first."""
    saved, position, last = scene.saved, scene.saved.position, scene.saved.changes[-1]
    if position.is_unreachable or position.doubtful:
        buttons = [parts.correct(saved), *parts.advice_buttons(scene)]
    elif last.kind is ChangeKind.LOAD and can_review(saved.history):
        buttons = [*parts.review(saved, PRIMARY), *parts.advice_buttons(scene)]
    elif position.turn is Side.ME:
        buttons = [*parts.advice_buttons(scene, PRIMARY), parts.my_move(saved)]
    else:
        first, *others = parts.advice_buttons(scene)
        buttons = [parts.their_move(saved, PRIMARY), first, *(_grade(saved) or others)]
    return [*buttons, *parts.undo(saved)]


def _grade(saved: SavedBoard) -> list[Control]:
    """Return a list with the button that grades the last turn, if the player took it."""
    history, index = saved.history, len(saved.history.turns) - 1
    if index < 0 or history.named_turns[index].by is not Side.ME:
        return []
    if history.faced(index).is_rack_short:
        return []
    return [parts.control(saved, "Grade it", BoardControl.GRADE_TURN, saved.revision, index, "", 0)]


def _export(saved: SavedBoard) -> Control:
    """Return the button that exports a board."""
    return parts.control(saved, "Export", BoardControl.EXPORT_BOARD)


def _result(saved: SavedBoard) -> list[str]:
    """Return the lines that say who won a finished game, and how it ended.

    If the player ended it and gave no final score, the side that led may be the one that resigned.
    """
    position, last = saved.position, saved.changes[-1]
    scores = position.final_scores if position.turn else None
    if scores is None:
        return ["### Game over", f"{_ending(position)} I don't know the final score.".strip()]
    mine, theirs = scores
    verb = "led" if last.kind is ChangeKind.ENDING and not last.scores else "won"
    verdict = f"you {verb}" if mine > theirs else f"they {verb}" if theirs > mine else "a tie"
    lines = [f"### Game over: {verdict}, {max(scores)} to {min(scores)}", _ending(position)]
    if scores != position.scores:
        lines[-1] += " The score counts the tiles that were left."
    return list(filter(None, lines))


def _ending(position: Position) -> str:
    """Return a sentence on why a game ended, or nothing if it was only said to be over."""
    match position.end_cause:
        case EndCause.WENT_OUT:
            mine, theirs = position.racks
            if mine:
                return f"They went out, and left you with {censored(mine)}."
            return f"You went out, and left them with {censored(theirs)}."
        case EndCause.SCORELESS:
            return f"Nobody scored for {position.scoreless} turns."
        case EndCause.LAST_TURNS:
            return "You have each had your last turn."
    return ""


def _last_word(saved: SavedBoard) -> str:
    """Return the last word played on a board. If that is unknown, it is the longest new one."""
    history = saved.history
    for before, turn in reversed(list(zip(history.positions, history.turns, strict=False))):
        if turn.tiles and not turn.is_gap:
            return censored(before.board.word_of(turn.tiles)[1].upper())
        if new := {at: tile for at, tile in turn.tiles.items() if tile.isalpha()}:
            return censored(max(before.board.words_made(new), key=len, default=""))
    return censored(max(saved.board.words_made(saved.board.tiles), key=len, default="No tiles"))


def _age(saved: SavedBoard, now: int) -> str:
    """Say how long ago a board changed, like `3 days ago`, or nothing if that is not known."""
    if saved.changed_at is None:
        return ""
    seconds = (now - saved.changed_at) // SECOND
    for unit, length in _AGES:
        if seconds >= length:
            return f"{count(seconds // length, unit)} ago"
    return "just now"
