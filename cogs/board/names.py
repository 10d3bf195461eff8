"""The controls of /board, and what their ids hold."""

from enum import StrEnum, auto

from bot.boards.advice import Order, View
from bot.solver import InputError
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import Side
from cogs.ui.controls import STALE


class Act(StrEnum):
    """The controls. A form's name is its button's, in the past tense."""

    BOARD = auto()
    UNDO = auto()
    EXPORT = auto()
    RENAME = auto()
    RENAMED = auto()
    DELETE = auto()
    DELETE_NOW = auto()
    PASTE_AGAIN = auto()
    PASTED_NAMED = auto()
    ENTER = auto()
    ENTER_AGAIN = auto()
    ENTERED = auto()
    PLACE_BY = auto()
    PLAY_BY = auto()
    PUT_OFF = auto()
    CORRECT = auto()
    CORRECTED = auto()
    ASK = auto()
    ASKED = auto()
    MOVES = auto()
    PREVIEW = auto()
    PLAY_MINE = auto()
    REFUSE = auto()
    REFUSED = auto()
    ACCEPT = auto()
    MY_WORDS = auto()
    TURN_WORDS = auto()
    RESET_WORD = auto()
    ADD_WORDS = auto()
    ADDED_WORDS = auto()


def pack(view: View) -> str:
    """A view as one part of an id."""
    return f"{view.rack},{view.order},{view.only}"


def unpack(packed: str) -> View:
    """The view that `pack` wrote."""
    try:
        rack, order, only = packed.split(",")
        return View(read_rack(rack, FULL_RACK), Order(order), only)
    except ValueError:
        raise InputError(STALE) from None


def side(packed: str | None) -> Side | None:
    """The player that an id or an option names, if it names one."""
    return Side(packed) if packed else None
