"""What only one player sees of the daily position: their tries, and a move before they spend one.

A move's points are held back until the try is spent, so that the three tries are all the help that
there is.
"""

from collections.abc import Sequence

import discord

from bot.play.daily.model import MOST_TRIES, Attempt, DailyPosition, PositionRecord
from bot.solver.tiles.board import Start
from bot.solver.tiles.placing import Placement
from cogs.play.daily import public
from cogs.play.daily.controls import PositionControl
from cogs.tiles.pictures import Highlights, board_picture
from cogs.tiles.places import Offer, place_rows, preview_lines
from cogs.ui.controls import button
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import BAR_LENGTH, count, cut, moment, plain, progress_bar


def tries(attempt: Attempt, record: PositionRecord, owner: int, note: str = "") -> Screen:
    """Draw a player's private /puzzle screen: the board, the moves they tried and their streak.

    It has the answer once they have solved it or it is revealed. `owner` is their id, and `note` is
    an extra line.
    """
    position = attempt.position
    shows_answer = position.is_revealed or attempt.is_solved
    answer = public.answer_lines(position) if shows_answer else []
    lines = [] if position.is_revealed else _next_step(attempt)
    if record.streak:
        lines.append(f"🔥 Streak: {count(record.streak, 'day')} (longest {record.longest_streak})")
    if note:
        lines.append(note)
    row = []
    if attempt.tries_left and not position.is_revealed:
        label = "Try another move" if attempt.tries else "Try a move"
        row.append(_form_button(label, position, "", owner, discord.ButtonStyle.primary))
    if shows_answer:
        picture = public.answer_picture(position)
    else:
        picture = board_picture(position.deal.position, Highlights())
    card = embed(public.title(position), public.paragraphs(answer, _try_lines(attempt), lines))
    return Screen(embed=card, upload=picture, rows=[row])


def preview(
    attempt: Attempt, places: Sequence[Placement], wanted: str, typed: str, owner: int, note: str
) -> Screen:
    """Draw a typed /puzzle move on the board, with a button that spends one of three tries on it.

    `wanted` names the place that was picked, `owner` is the player's id, and `note` is an extra
    line. The places are put in the board's order, since any other would tell which scores most.
    """
    position, day = attempt.position, str(attempt.position.day.date)
    offer = Offer(sorted(places, key=lambda at: Start.parse(at.at)), wanted, hides_points=True)
    picked, number = offer.picked, len(attempt.tries) + 1
    lines = preview_lines(offer, position.deal.board.words_made(picked.tiles))
    is_repeat = attempt.has_tried(picked.at, picked.written)
    if is_repeat:
        lines.append("You have tried this move already.")
    if note:
        lines.append(note)
    confirm = button(
        f"Use try {number} of {MOST_TRIES}",
        PositionControl.POSITION_CONFIRM,
        day,
        number,
        picked.at,
        picked.written,
        owner=owner,
        style=discord.ButtonStyle.success,
        disabled=is_repeat,
    )
    rows = place_rows(offer, PositionControl.POSITION_PLACE, day, typed, owner=owner)
    rows.append([confirm, _form_button("Change", position, typed, owner), _back(position, owner)])
    picture = board_picture(position.deal.position, offer.highlights(lights_likeliest=True))
    return Screen(embed=embed(public.title(position), "\n".join(lines)), upload=picture, rows=rows)


def refusal(position: DailyPosition, reason: str, typed: str, owner: int) -> Screen:
    """Say why a typed move is illegal, under the board, with a button that reopens the form."""
    card = embed(public.title(position), f"{plain(cut(reason, 900))}\nThat cost no try.")
    again = _form_button("Change", position, typed, owner, discord.ButtonStyle.primary)
    picture = board_picture(position.deal.position, Highlights())
    return Screen(embed=card, upload=picture, rows=[[again, _back(position, owner)]])


def _back(position: DailyPosition, owner: int) -> Control:
    """Make a button that drops a typed move, and shows the bare board with the player's tries."""
    return button("Back", PositionControl.POSITION_SHOW, str(position.day.date), owner=owner)


def _form_button(
    label: str,
    position: DailyPosition,
    typed: str,
    owner: int,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
) -> Control:
    """Make a button that opens the form for a move, with `typed` in its box."""
    day, rack = str(position.day.date), position.deal.rack
    return button(label, PositionControl.POSITION_TRY, day, rack, typed, owner=owner, style=style)


def _try_lines(attempt: Attempt) -> list[str]:
    """Write a line for each move tried in /puzzle, with a bar for its share of the top score."""
    lines = []
    for made in attempt.tries:
        share = attempt.share_of(made)
        bar = progress_bar(share * BAR_LENGTH // 100)
        lines.append(f"{made.word} at {made.at} for {made.points}\n{bar} **{share}%** of the best")
    return lines


def _next_step(attempt: Attempt) -> list[str]:
    """Tell a player of an open position that they have solved it, or what tries they have left."""
    position, closes = attempt.position, moment(attempt.position.day.closes_at, "R")
    if attempt.is_solved:
        how = "on your first try" if len(attempt.tries) == 1 else f"in {len(attempt.tries)} tries"
        return [f"🎉 You found it {how}. The next position comes {closes}."]
    if not attempt.tries_left:
        return [f"That was your last try. The answer comes {closes}."]
    left = "1 try" if attempt.tries_left == 1 else f"{attempt.tries_left} tries"
    task = [] if attempt.tries else [public.task(position), public.rules(position)]
    return [*task, f"You have {left} left. The answer comes {closes}."]
