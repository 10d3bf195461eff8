"""The settings of a server that belong to no one game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Server:
    """What a server's moderators have chosen."""

    id: int
    timezone: str = "UTC"
    rack_allowed: bool = True
