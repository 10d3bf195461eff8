"""The names in the ids of a tile game's private controls."""

from enum import StrEnum, auto


class DeskControl(StrEnum):
    """The buttons, menus and form of a desk. Each takes the table's id first.

    Those that take or lead to a turn also have its number, so that they count only for that turn.
    """

    DESK_SHOW = auto()
    DESK_SHUFFLE = auto()
    DESK_UNSEEN = auto()

    DESK_ASK_WORD = auto()
    DESK_GOT_WORD = auto()
    DESK_RETRY = auto()
    DESK_PLACE = auto()
    DESK_PLAY = auto()

    DESK_ASK_SWAP = auto()
    DESK_GOT_SWAP = auto()
    DESK_ASK_PASS = auto()
    #: Takes a swap, or with no tiles a pass.
    DESK_SKIP = auto()
    DESK_ASK_RESIGN = auto()
    DESK_RESIGN = auto()

    DESK_HINT = auto()
    DESK_HINTED_CHOICE = auto()
    DESK_REVIEW = auto()
