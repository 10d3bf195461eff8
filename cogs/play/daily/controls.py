"""The controls of the daily position.

A control names its position by date, and the server is the one where it is pressed. Unlike a row's
id, a date still means the same position after a backup has been restored.
"""

from datetime import date
from enum import StrEnum, auto

from bot.solver import InputError
from cogs.ui.controls import STALE


class PositionControl(StrEnum):
    """The names in the ids of the daily position's controls."""

    #: Does what /puzzle does.
    POSITION_TODAY = auto()
    #: Shows a player the board and their own tries, or the answer once the day has closed.
    POSITION_SHOW = auto()
    POSITION_TRY = auto()
    POSITION_TYPED = auto()
    POSITION_PLACE = auto()
    POSITION_CONFIRM = auto()


def read_date(text: str) -> date:
    """Read the date in a control's id, or raise InputError."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(STALE) from None
