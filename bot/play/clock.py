"""How long a table waits for a person, and what it is owed when they do not come.

Nobody can play while the bot is away. So a forfeit always follows a reminder, and if the deadline
passed while the bot was away, the player is given one more.
"""

from enum import Enum, auto

from bot.core.times import DAY, HOUR
from bot.play.model import Table, TablePhase

INVITATION_LASTS = 3 * DAY
REMIND_AFTER = 3 * DAY
FORFEIT_AFTER = 7 * DAY
#: The least time that a reminder leaves a player, however late it is.
LEAST_NOTICE = 2 * DAY
#: A deadline that is noticed later than this passed while the bot was away.
_LATE = HOUR
_MOST_REMINDERS = 2


class Overdue(Enum):
    """What is to be done about a person who has kept a table waiting."""

    EXPIRE = auto()
    REMIND = auto()
    FORFEIT = auto()


def due_at(table: Table) -> int | None:
    """Return when a tile game's next reminder, forfeit or expiry of its invitation is due.

    Return None if the game is not waiting for a person.
    """
    if not table.is_open or table.is_bots_turn:
        return None
    if table.is_running and not table.reminders:
        return table.changed_at + REMIND_AFTER
    return table.deadline


def overdue(table: Table, now: int) -> Overdue | None:
    """Return whether an expiry, a reminder or a forfeit is now due in a tile game, or else None."""
    due = due_at(table)
    if due is None or now < due:
        return None
    if table.phase is TablePhase.INVITED:
        return Overdue.EXPIRE
    was_away = now - table.deadline > _LATE
    if not table.reminders or (was_away and table.reminders < _MOST_REMINDERS):
        return Overdue.REMIND
    return Overdue.FORFEIT
