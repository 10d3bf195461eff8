"""Whose request the running code is serving.

The client names the requester once, as a command, a press or a message comes in, and every task
that it starts inherits the name. The database can then refuse the write of a player who has had
their data deleted since they asked, without any feature having to check.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Requester(NamedTuple):
    """A player, and a Discord id from the moment at which they asked. Those ids rise with time."""

    player_id: int
    asked_id: int


#: None in background work, which nobody in particular has asked for.
current_requester: ContextVar[Requester | None] = ContextVar("requester", default=None)


@contextmanager
def working_for(requester: Requester | None) -> Iterator[None]:
    """Note which player's request the block, and any task that it starts, is serving.

    None means nobody's. The database refuses the writes of a player who has since had their data
    deleted.
    """
    token = current_requester.set(requester)
    try:
        yield
    finally:
        current_requester.reset(token)
