"""The screen of a hint, which gives the best move away in steps.

A move's steps are its points, where it goes, and its length and first letter. Only the last button
leads to the word, which is in no text, picture, alt text or id before then.
"""

from dataclasses import dataclass, field

from bot.advising.advice import MovesPage, View, choice_key
from bot.advising.picture import Outline
from bot.solver import Advice
from bot.solver.tiles.board import Start, Tiles, square_name
from cogs.board.ids import BoardControl, pack_view
from cogs.board.screens import moves, parts
from cogs.board.screens.parts import PRIMARY, Scene
from cogs.ui.screen import Screen
from cogs.ui.text import count


@dataclass(frozen=True)
class MoveHint:
    """All that has been given away about a choice, after some steps."""

    lines: list[str]
    #: The label of the button that gives more away.
    next_label: str
    is_last: bool = False
    outlines: tuple[Outline, ...] = ()
    lit: Tiles = field(default_factory=dict)

    @property
    def alt_text(self) -> str:
        """What the picture shows besides the board."""
        return self.lines[-1].replace("**", "") if self.outlines else ""


def hint_at(choice: Advice, step: int) -> MoveHint:
    """Return what the first `step` hints give away about a choice."""
    move = choice.move
    if move is None:
        lines = ["### The best choice scores nothing"]
        if step <= 1:
            return MoveHint(lines, "Next hint")
        what = f"swaps **{count(len(choice.swap), 'tile')}**" if choice.swap else "is a **pass**"
        return MoveHint([*lines, f"It {what}."], "Show it", is_last=True)
    lines = [f"### The best move scores {move.points}"]
    if step <= 1:
        return MoveHint(lines, "Where?")
    start = Start.parse(move.at)
    first = start.squares(1)[0]
    direction = "across" if start.across else "down"
    lines.append(f"It starts at **{square_name(first)}** and reads **{direction}**.")
    if step == 2:
        return MoveHint(lines, "How long?", outlines=(Outline(start, 1),))
    lines.append(f"It has **{len(move.word)} letters**, and begins with **{move.word[0]}**.")
    lit = {first: move.word[0]} if first in move.tiles else {}
    return MoveHint(lines, "Show the word", True, (Outline(start, len(move.word)),), lit)


def hint_screen(scene: Scene, view: View, found: MovesPage, step: int) -> Screen:
    """Return the screen of the hints so far, with a button for the next step."""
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
