"""The screens of a grade."""

from collections.abc import Sequence

from bot.advising.grading import Grade, GradeVerdict
from bot.solver.tiles.position import Side
from cogs.board.ids import BoardControl
from cogs.board.screens import parts
from cogs.board.screens.parts import PRIMARY, Scene
from cogs.tiles.wording import WARNING, name_of_played, name_with_points
from cogs.ui.screen import Screen
from cogs.ui.text import and_list, censored, count

_VERDICTS = {
    GradeVerdict.BEST: "the best",
    GradeVerdict.NEAR: "near the best",
    GradeVerdict.MISTAKE: "there is better",
}


def grade_before(scene: Scene, grade: Grade, unknown: Sequence[str]) -> Screen:
    """Return the screen that grades a turn which the player has yet to take.

    It keeps the best move secret, and warns of `unknown`, the turn's words that the list lacks.
    """
    saved = scene.saved
    buttons = [
        parts.play(saved, grade.played),
        parts.my_move(saved, "Try another"),
        *parts.advice_buttons(scene),
        parts.back(saved),
    ]
    card = parts.card(scene, [*_grade_lines(grade), *_unknown_lines(unknown)])
    return parts.screen(scene, card, [buttons])


def grade_after(scene: Scene, grade: Grade, index: int, rack: str, *, shows_best: bool) -> Screen:
    """Return the screen that grades a past turn, by its index in the board's history.

    With `shows_best` it names the better move. Otherwise a turn that was not the best gets a button
    for that, which remembers `rack`, the tiles that the player held.
    """
    saved, lines, buttons = scene.saved, _grade_lines(grade), []
    if shows_best:
        lines.append(f"Better, and drawn above: {name_with_points(grade.best)}.")
    elif grade.verdict is not GradeVerdict.BEST:
        action = BoardControl.GRADE_TURN
        buttons.append(
            parts.control(saved, "Show the best", action, saved.revision, index, rack, 1)
        )
    if saved.position.turn is Side.THEM and not saved.position.is_over:
        buttons.append(parts.their_move(saved, PRIMARY))
    rows = [[*buttons, *parts.undo(saved), parts.back(saved)]]
    return parts.screen(scene, parts.card(scene, lines), rows)


def _grade_lines(grade: Grade) -> list[str]:
    """Return the lines of a turn's grade: the verdict, its rank, what it gives up, and why."""
    place = (
        f"{count(grade.points, 'point')}, and number {grade.rank:,} of {grade.choices:,} choices."
    )
    if grade.verdict is not GradeVerdict.BEST:
        place += f" It gives up about {max(1, round(grade.loss))} in all."
    heading = f"### {name_of_played(grade)}: {_VERDICTS[grade.verdict]}"
    return [heading, place, censored(grade.reason)]


def _unknown_lines(words: Sequence[str]) -> list[str]:
    """Return a warning about the words of a graded move that the list lacks, if there are any."""
    if not words:
        return []
    return [f"{WARNING} My list lacks {censored(and_list(words))}, so check it in the app."]
