"""What a whole channel sees of the daily position. Until the day closes, that has no move in it."""

from collections.abc import Sequence

import discord

from bot.play.daily.model import DailyPosition, Entrant
from cogs.play.daily.controls import PositionControl
from cogs.tiles.pictures import Highlights, board_picture
from cogs.tiles.wording import place_name, spaced
from cogs.ui.controls import button
from cogs.ui.screen import Control, Screen, Upload, embed
from cogs.ui.text import and_list, count, listed, moment, safe_name

_PRIMARY = discord.ButtonStyle.primary
_TRY_NAMES = ("🥇 First try", "🥈 Second try", "🥉 Third try")
#: How many characters the solvers' names may take, in the whole message and in the brief one.
_ROOM_FOR_NAMES, _BRIEF_ROOM_FOR_NAMES = 420, 90
_LEAST_ROOM = 50


def title(position: DailyPosition) -> str:
    """Return the heading of a position's screens, like `Daily position · Sat, Jan 2`."""
    day = position.day.date
    return f"Daily position · {day:%a, %b} {day.day}"


def first_control_id(position: DailyPosition) -> str:
    """Return the id of the first button on an open position's message, by which it is known."""
    first = _buttons(position)[0]
    return (first.custom_id or "") if isinstance(first, discord.ui.Button) else ""


def running(
    position: DailyPosition,
    entrants: Sequence[Entrant],
    earlier: DailyPosition | None,
    *,
    with_picture: bool,
) -> Screen:
    """Draw the public message of a /puzzle that is still open, with who has solved it so far.

    `earlier` is the previous position, whose answer it gives. Without `with_picture`, an edit keeps
    the picture that the message has.
    """
    lines, row = [task(position)], _buttons(position)
    if earlier:
        best = earlier.deal.best
        lines.append(f"The last answer was **{best.word}** for {best.points}.")
        row.append(button("Last answer", PositionControl.POSITION_SHOW, str(earlier.day.date)))
    if _is_brief(position):
        lines += _solver_lines(entrants, _BRIEF_ROOM_FOR_NAMES)
        return Screen(embed=embed(title(position), "\n".join(lines)), rows=[row])
    closes = moment(position.day.closes_at, "R")
    lines.insert(1, f"You have three private tries. The answer comes {closes}.")
    results = _solver_lines(entrants, _ROOM_FOR_NAMES) + _other_lines(entrants)
    card = embed(title(position), paragraphs(lines, results), rules(position))
    picture = Upload("board.png", None, leads=True)
    if with_picture:
        picture = board_picture(position.deal.position, Highlights())
    return Screen(embed=card, upload=picture, rows=[row])


def revealed(position: DailyPosition, entrants: Sequence[Entrant]) -> Screen:
    """Draw the message of a closed position, with its answer on the board."""
    results = _solver_lines(entrants, _ROOM_FOR_NAMES) or ["Nobody found it."]
    text = paragraphs(answer_lines(position), results + _other_lines(entrants))
    card = embed(title(position), text)
    today = button("Today's position", PositionControl.POSITION_TODAY, style=_PRIMARY)
    mine = button("My tries", PositionControl.POSITION_SHOW, str(position.day.date))
    return Screen(embed=card, upload=answer_picture(position), rows=[[today, mine]])


def task(position: DailyPosition) -> str:
    """Write the sentence that asks for the top score with the rack of a day's /puzzle."""
    return f"Find the top score with **{spaced(position.deal.rack)}**."


def rules(position: DailyPosition) -> str:
    """Say whose words and scoring apply, and what a blank looks like if the board has one."""
    board = position.deal.board
    said = f"{board.game.title} words and scoring."
    has_blank = any(tile.islower() for tile in board.tiles.values())
    return f"{said} A red letter is a blank, worth 0." if has_blank else said


def paragraphs(*groups: Sequence[str]) -> str:
    """Join groups of lines into one text, with an empty line between the groups that have any."""
    return "\n\n".join("\n".join(group) for group in groups if group)


def answer_lines(position: DailyPosition) -> list[str]:
    """Name a position's best move, its place and its cross-words."""
    best = position.deal.best
    also = f", also making {and_list(best.words[1:], 7)}" if best.words[1:] else ""
    return [
        f"### {best.word} for {count(best.points, 'point')}",
        f"At {place_name(best.at)}{also}.",
    ]


def answer_picture(position: DailyPosition) -> Upload:
    """Draw a position's board with its best move lit."""
    best = position.deal.best
    lit = Highlights(best.tiles, about=f"{best.word} is highlighted at {best.at}.")
    return board_picture(position.deal.position, lit)


def _is_brief(position: DailyPosition) -> bool:
    """Say whether a position's message leaves out the board."""
    return position.message is not None and position.message.is_brief


def _buttons(position: DailyPosition) -> list[Control]:
    """Make the buttons that let a player see an open position and try it."""
    day, rack = str(position.day.date), position.deal.rack
    if _is_brief(position):
        return [button("See the board", PositionControl.POSITION_SHOW, day, style=_PRIMARY)]
    return [
        button("Try a move", PositionControl.POSITION_TRY, day, rack, "", style=_PRIMARY),
        button("My tries", PositionControl.POSITION_SHOW, day),
    ]


def _solver_lines(entrants: Sequence[Entrant], room: int) -> list[str]:
    """List the solvers by how many tries they took, with about `room` characters for their names.

    A solver's streak follows their name once it is two days long.
    """
    solvers = [entrant for entrant in entrants if entrant.has_solved]
    lines = []
    for tries, heading in enumerate(_TRY_NAMES, 1):
        names = [_with_streak(solver) for solver in solvers if solver.tries == tries]
        if names:
            share = max(_LEAST_ROOM, room * len(names) // len(solvers))
            lines.append(f"{heading}: {listed(names, share)}")
    return lines


def _with_streak(solver: Entrant) -> str:
    """Return a solver's name, with their streak if it is longer than a day."""
    name = safe_name(solver.name)
    return f"{name}\xa0🔥{solver.streak}" if solver.streak > 1 else name


def _other_lines(entrants: Sequence[Entrant]) -> list[str]:
    """Count the players who have tried without solving. They are never named."""
    others = sum(not entrant.has_solved for entrant in entrants)
    if not others:
        return []
    return [f"{count(others, 'player' if others == len(entrants) else 'other')} had a go."]
