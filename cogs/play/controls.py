"""The names in the ids of a table's public controls."""

from enum import StrEnum, auto


class TableControl(StrEnum):
    """The buttons of a table's card and board. All but the last three take the table's id."""

    TILE_ACCEPT = auto()
    TILE_DECLINE = auto()
    TILE_WITHDRAW = auto()
    #: Opens the presser's rack, privately.
    TILE_TURN = auto()
    TILE_REVIEW = auto()
    TILE_REMATCH = auto()
    TILE_GCG = auto()
    #: Starts a game as /play does with no options.
    TILE_NEW = auto()
    TILE_GAMES = auto()
    TILE_MUTE = auto()
