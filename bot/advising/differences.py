"""How the words that a player's app takes differ from the list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AppWords:
    """The words on which a player's app differs from the list, each in alphabetical order."""

    refused: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
