"""The screens of a grade and of a game's review."""

from collections.abc import Sequence

from bot.advising.grading import Grade, GradeVerdict
from bot.advising.review import Review, ReviewedTurn
from bot.boards.saved import SavedBoard
from bot.solver import Advice
from bot.solver.tiles.position import Side
from cogs.board.ids import BoardControl
from cogs.board.screens import parts, wording
from cogs.board.screens.parts import PRIMARY, SECONDARY, Scene
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import and_list, censored, count, listed

_VERDICTS = {
    GradeVerdict.BEST: "the best",
    GradeVerdict.NEAR: "near the best",
    GradeVerdict.MISTAKE: "there is better",
}


def grade_before(scene: Scene, grade: Grade, unknown: Sequence[str]) -> Screen:
    """Return the grade of a turn that the player has yet to take. It keeps the best move secret."""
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
    """Return the grade of the turn at an index of the history, with the better move if asked."""
    saved, lines, buttons = scene.saved, _grade_lines(grade), []
    if shows_best:
        lines.append(f"Better, and drawn above: {_with_points(grade.best)}.")
    elif grade.verdict is not GradeVerdict.BEST:
        action = BoardControl.GRADE_TURN
        buttons.append(
            parts.control(saved, "Show the best", action, saved.revision, index, rack, 1)
        )
    if saved.position.turn is Side.THEM and not saved.position.is_over:
        buttons.append(parts.their_move(saved, PRIMARY))
    rows = [[*buttons, *parts.undo(saved), parts.back(saved)]]
    return parts.screen(scene, parts.card(scene, lines), rows)


def review_summary(scene: Scene, whole: Review, side: Side) -> Screen:
    """Return one side's review: how often it was right, what it missed, and its worst turns."""
    review, owner = whole.of(side), "your" if side is Side.ME else "their"
    lines = [
        f"### {review.good} of {owner} {count(len(review.turns), 'turn')}: best or near it",
        f"The very best: {review.best}. Near it: {review.good - review.best}.",
    ]
    taken = sum(turn.by is side for turn in scene.saved.history.named_turns)
    if taken > len(review.turns):
        lines.append(f"I couldn't grade {taken - len(review.turns)} more without {owner} tiles.")
    missed = [
        f"{wording.word(move.written)} ({move.points}, turn {turn.number})"
        for turn in review.missed
        if turn.grade.missed and (move := turn.grade.missed.move)
    ]
    costliest = [
        f"Turn {turn.number}: {wording.name_of(turn.grade.played)} cost about {turn.grade.loss:.0f}"
        for turn in review.costliest
    ]
    card = embed("", "\n".join(lines))
    card.add_field(name="All-tile words missed", value=listed(missed) or "None", inline=False)
    card.add_field(name="Costliest turns", value="\n".join(costliest) or "None", inline=False)
    buttons = _turn_buttons(scene.saved, review, side, 0)
    if whole.of(side.other).turns:
        label = "Their turns" if side is Side.ME else "My turns"
        buttons.append(_page(scene.saved, label, side.other, 0))
    return parts.screen(scene, card, [[*buttons, parts.back(scene.saved)]])


def review_turn(scene: Scene, whole: Review, turn: ReviewedTurn) -> Screen:
    """Return one costly turn of a review, whose picture has the better move."""
    grade, saved = turn.grade, scene.saved
    who = "You" if turn.by is Side.ME else "They"
    lines = [
        f"### Turn {turn.number}: {wording.name_of(grade.best)} was better",
        f"{censored(grade.best.reason)}.",
        f"{who} chose {_with_points(grade.played)}, which cost about {grade.loss:.0f}.",
        censored(grade.reason),
    ]
    buttons = _turn_buttons(saved, whole.of(turn.by), turn.by, turn.number)
    rows = [[*buttons, _page(saved, "Summary", turn.by, 0)]]
    return parts.screen(scene, embed("", "\n".join(lines)), rows)


def _grade_lines(grade: Grade) -> list[str]:
    """Return the lines of a grade: the verdict, the place, what it gives up, and why."""
    place = (
        f"{count(grade.points, 'point')}, and number {grade.rank:,} of {grade.choices:,} choices."
    )
    if grade.verdict is not GradeVerdict.BEST:
        place += f" It gives up about {max(1, round(grade.loss))} in all."
    heading = f"### {wording.name_of(grade.played)}: {_VERDICTS[grade.verdict]}"
    return [heading, place, censored(grade.reason)]


def _unknown_lines(words: Sequence[str]) -> list[str]:
    """Return a warning about the words of a graded move that the list lacks, if there are any."""
    if not words:
        return []
    return [f"{wording.WARNING} My list lacks {censored(and_list(words))}, so check it in the app."]


def _with_points(choice: Advice) -> str:
    """Name a choice, with its points if it is a move."""
    name = f"**{wording.name_of(choice)}**"
    return f"{name} for {choice.move.points}" if choice.move else name


def _turn_buttons(saved: SavedBoard, review: Review, side: Side, shown: int) -> list[Control]:
    """Return a button for each costly turn. That of the turn whose number is `shown` is lit."""
    return [
        _page(saved, f"Turn {turn.number}", side, turn.number, is_shown=turn.number == shown)
        for turn in review.costliest
    ]


def _page(
    saved: SavedBoard, label: str, side: Side, number: int, *, is_shown: bool = False
) -> Control:
    """Return the button for one turn of a side's review, or with the number 0 for its summary."""
    action, style = BoardControl.REVIEW_GAME, PRIMARY if is_shown else SECONDARY
    return parts.control(saved, label, action, saved.revision, side, number, style=style)
