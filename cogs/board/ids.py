"""The controls of /board, and the values that their ids hold."""

from enum import StrEnum, auto

from bot.advising.advice import Order, View
from bot.solver import InputError
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import Side
from cogs.ui.controls import STALE


class BoardControl(StrEnum):
    """The buttons, menus and forms of a board. `ASK_` opens a form, and `GOT_` submits it."""

    SHOW_BOARD = auto()
    BOARD_OPTIONS = auto()
    SWITCH_BOARD = auto()
    UNDO_CHANGE = auto()
    EXPORT_BOARD = auto()
    ASK_NAME = auto()
    GOT_NAME = auto()
    ASK_ENDING = auto()
    GOT_ENDING = auto()
    DELETE_BOARD = auto()
    DELETE_BOARD_NOW = auto()
    ASK_PASTE_AGAIN = auto()
    GOT_PASTE = auto()

    ASK_THEIRS = auto()
    ASK_THEIRS_AGAIN = auto()
    GOT_THEIRS = auto()
    PREVIEW_PLACE = auto()
    TAKE_PLACE = auto()
    PUT_OFF_WORD = auto()
    ASK_CORRECTION = auto()
    GOT_CORRECTION = auto()
    CHOOSE_TURNS = auto()

    ASK_RACK = auto()
    GOT_RACK = auto()
    ADVISE = auto()
    SHOW_MOVE = auto()
    LIST_MOVES = auto()
    PREVIEW_MOVE = auto()
    PLAY_MINE = auto()

    MOVE_HINT = auto()
    SET_HINTS = auto()
    ASK_MINE = auto()
    ASK_MINE_AGAIN = auto()
    GOT_MINE = auto()
    GRADE_TURN = auto()
    REVIEW_GAME = auto()

    REFUSE_MOVE = auto()
    REFUSE_WORD = auto()
    ACCEPT_WORD = auto()
    MY_WORDS = auto()
    MY_WORDS_PAGE = auto()
    RESET_WORD = auto()
    ASK_WORDS = auto()
    GOT_WORDS = auto()


class Purpose(StrEnum):
    """What is to be done with a typed word, once its place is known."""

    PLAY = "any"
    PLAY_MINE = "me"
    PLAY_THEIRS = "them"
    GRADE = "grade"

    @property
    def by(self) -> Side | None:
        """The side whose word it is, if the player has said."""
        if self is Purpose.PLAY:
            return None
        return Side.THEM if self is Purpose.PLAY_THEIRS else Side.ME


def pack_view(view: View) -> str:
    """Pack a rack, and the order and limits for listing its moves, as text for a button's id."""
    return f"{view.rack},{view.order},{view.only},{view.keep}"


def unpack_view(packed: str) -> View:
    """Read the rack, order and limits on moves that `pack_view` wrote, or raise InputError."""
    try:
        rack, order, only, keep = packed.split(",")
        return View(read_rack(rack, FULL_RACK), Order(order), only, keep)
    except ValueError:
        raise InputError(STALE) from None
