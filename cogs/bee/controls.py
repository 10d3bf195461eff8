"""The Bee's buttons, menus and forms."""

from enum import StrEnum, auto


class BeeControl(StrEnum):
    """The names in the ids of the Bee's controls. Most are followed by a game's id."""

    #: The first button of a running game's scoreboard, by which it is known in history.
    GUESS = auto()
    GUESSED = auto()
    SHUFFLE = auto()
    HINTS = auto()
    CLUE = auto()
    ONE_MORE_LETTER = auto()
    ANOTHER_CLUE = auto()
    CLUE_SLOT = auto()
    FOUND = auto()
    FOUND_PAGE = auto()
    END = auto()
    END_NOW = auto()
    #: The first button of a reveal, by which it is known in history.
    CARD = auto()
    #: The same as CARD, for any message but a reveal.
    MY_CARD = auto()
    SHARE_CARD = auto()
    #: The first button of a morning DM, by which it is known in history.
    MISSED_CLUES = auto()
    MISSED_PAGE = auto()
    PLAY_IN_DM = auto()
    REPLAY = auto()
    SWITCH = auto()
    SWITCH_TO = auto()
    SUBSCRIBE = auto()
    REMIND = auto()
    #: The first button of a reminder, by which it is known in history.
    PLAY_NOW = auto()
    RESUME_DAILY = auto()
    #: The first button of a lobby, by which it is known in history. These four take a race's id.
    JOIN_RACE = auto()
    START_RACE = auto()
    LEAVE_RACE = auto()
    CANCEL_RACE = auto()
    REMATCH = auto()
