"""The screen of a hint, which gives the best move away in steps."""

from bot.advising.advice import MovesPage, View, choice_key
from cogs.board.ids import BoardControl, pack_view
from cogs.board.screens import moves, parts
from cogs.board.screens.parts import PRIMARY, Scene
from cogs.tiles.hints import hint_at
from cogs.ui.screen import Screen


def hint_screen(scene: Scene, view: View, found: MovesPage, step: int) -> Screen:
    """Return the screen of the first `step` hints at the move picked in `found`.

    Its first button gives the next hint, or after the last one the move itself.
    """
    saved, picked = scene.saved, found.picked
    if picked is None:
        return moves.nothing_fits(scene, view, found, is_hint=True)
    hint = hint_at(picked, step)
    lines = [*hint.lines, *moves.cautions(saved.position, view)]
    if picked.move and not found.probable.isdisjoint(picked.move.words):
        lines.append("It makes a word that is only probably valid.")
    label, packed, key = hint.next_label, pack_view(view), choice_key(picked)
    if hint.is_last:
        go_on = parts.control(saved, label, BoardControl.SHOW_MOVE, saved.revision, packed, key)
    else:
        action = BoardControl.MOVE_HINT
        go_on = parts.control(
            saved, label, action, saved.revision, packed, key, step + 1, style=PRIMARY
        )
    buttons = [go_on, parts.my_move(saved), parts.correct(saved, is_hint=True), *parts.undo(saved)]
    rows = [parts.question_menu(scene, is_hint=True), [*buttons, parts.more(saved)]]
    return parts.screen(scene, parts.compact_card(scene, lines), rows)
