"""Sort Discord's refusals into those that last and those that pass.

A refusal is lasting only if its code is listed here, and then it becomes a RefusedError. Any other
stays the HTTPException that discord.py raised, so that the timer tries its job again. That covers
40003 (DMs are being opened too fast), 40004 (sending is disabled for a while), a block by Discord's
firewall, and every code that we have never met.
"""

from enum import IntEnum

import discord


class Code(IntEnum):
    """The codes of the refusals that last."""

    #: Not one of Discord's. The bot knew that it lacked a permission, and did not ask.
    NOT_ASKED = -1
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    TOO_MANY_REACTIONS = 30010
    TOO_OLD_TO_EDIT = 30046
    MISSING_ACCESS = 50001
    DMS_CLOSED = 50007
    MISSING_PERMISSIONS = 50013
    INVALID_MESSAGE = 50035
    THREAD_ARCHIVED = 50083
    NO_SHARED_SERVER = 50278
    BLOCKED_BY_AUTHOR = 90001
    THREAD_EXISTS = 160004
    THREAD_LOCKED = 160005
    BLOCKED_BY_AUTOMOD = 200000


_CLOSED_DMS = (Code.DMS_CLOSED, Code.NO_SHARED_SERVER)
_CLOSED_CHANNEL = (
    *_CLOSED_DMS,
    Code.NOT_ASKED,
    Code.UNKNOWN_CHANNEL,
    Code.MISSING_ACCESS,
    Code.MISSING_PERMISSIONS,
    Code.THREAD_LOCKED,
)


class RefusedError(Exception):
    """A lasting refusal: the same request would get the same answer."""

    def __init__(self, code: Code) -> None:
        super().__init__(f"refused with {code.name}")
        self.code = code

    @property
    def is_about_channel(self) -> bool:
        """Whether nothing can be posted in the channel, as opposed to one message being refused."""
        return self.code in _CLOSED_CHANNEL

    @property
    def means_closed_dms(self) -> bool:
        """Whether the person takes no DMs from the bot."""
        return self.code in _CLOSED_DMS


def lasting_refusal(error: discord.HTTPException) -> RefusedError | None:
    """Return a Discord error as a RefusedError if it would recur, or None if a retry may work."""
    if error.status < 500 and error.code in list(Code):
        return RefusedError(Code(error.code))
    return None


def is_unexplained_refusal(error: Exception) -> bool:
    """Say whether Discord refused a request for a cause that may or may not pass.

    A caller that has another way to get its message across, or that must not wait for ever, can
    tell such a refusal from an outage or a rate limit, which always passes.
    """
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
