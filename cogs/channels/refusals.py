"""Discord's refusals, told apart by their codes."""

from enum import IntEnum


class Code(IntEnum):
    """The codes that the bot acts on."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_REACTIONS = 30010
    TOO_OLD_TO_EDIT = 30046
    FIREWALL = 40333
    MISSING_ACCESS = 50001
    DMS_CLOSED = 50007
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    BLOCKED_BY_AUTHOR = 90001
    THREAD_LOCKED = 160005


#: Refusals that are about one message, and say nothing about its channel.
ONE_MESSAGE = (
    Code.UNKNOWN_MESSAGE,
    Code.TOO_MANY_REACTIONS,
    Code.TOO_OLD_TO_EDIT,
    Code.THREAD_ARCHIVED,
    Code.BLOCKED_BY_AUTHOR,
)


class RefusedError(Exception):
    """Asking again would not help. If somebody can fix the cause, they have been told.

    `code` is Discord's, or 0 where the bot knew better than to ask.
    """

    def __init__(self, code: int = 0) -> None:
        super().__init__(f"refused with code {code}")
        self.code = code
