"""The settings of a server that belong to no one game."""

from dataclasses import dataclass

#: The server id of a channel that is a DM. Like a DM, it falls to shard 0.
NO_SERVER = 0


@dataclass(frozen=True)
class Server:
    """A server, with the general settings that its moderators have chosen."""

    id: int
    timezone: str = "UTC"
    rack_allowed: bool = True
    #: Whether the daily position is posted under the daily Bee.
    posts_position: bool = False
