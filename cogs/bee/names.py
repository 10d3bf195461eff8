"""The names that the Bee gives to its controls and to its timed jobs."""

from enum import StrEnum, auto


class Act(StrEnum):
    """The controls."""

    GUESS = auto()
    GUESSED = auto()
    SHUFFLE = auto()
    HINTS = auto()
    CLUE = auto()
    ANOTHER_CLUE = auto()
    CLUE_SLOT = auto()
    FOUND = auto()
    FOUND_PAGE = auto()
    END = auto()
    END_NOW = auto()
    CARD = auto()
    #: The same as CARD, for any message but a reveal, which is known by that one.
    MY_CARD = auto()
    SHARE_CARD = auto()
    MISSED_CLUES = auto()
    MISSED_PAGE = auto()
    PLAY_IN_DM = auto()
    REPLAY = auto()
    SWITCH = auto()
    SWITCH_TO = auto()
    SUBSCRIBE = auto()
    RESUME_DAILY = auto()


class Job(StrEnum):
    """The jobs. Setting one is how a part wakes another that it may not call."""

    SCORE = "score guesses in game"
    ANSWER = "answer guesses in game"
    RECAP = "answer private guesses in game"
    EDIT = "update the scoreboard of game"
    CHEER = "cheer in game"
    TIME_UP = "end game"
    POST = "post a reveal or a scoreboard in channel"
    RESUME = "catch up on game"
    PLAN = "check what is due"
    SYNC = "look for other processes' changes"
