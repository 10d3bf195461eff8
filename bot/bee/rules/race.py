"""Races: timed rounds in a server, which begin in a lobby.

    LOBBY -> Start is pressed -> COUNTDOWN -> its game begins -> STARTED

Before its game begins, a race is CALLED_OFF if it is cancelled, emptied, or never started. A
rematch is a new race in the same series.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.bee.rules.model import Difficulty, Game, Mode
from bot.bee.rules.progress import Leader, winners, with_places
from bot.core.times import MINUTE, SECOND

COUNTDOWN = 5 * SECOND
LOBBY_LIFE = 15 * MINUTE
#: If the bot is off for this long after a countdown, the racers are no longer watching.
_LATEST_START = 2 * MINUTE
#: A solo race writes to every racer's DM at once, and Discord refuses a few dozen.
MOST_RACERS = 20


class RacePhase(StrEnum):
    """Where a race is in its life. `bot/bee/races.py` has a function for each step."""

    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    STARTED = "started"
    CALLED_OFF = "called_off"


class Racer(NamedTuple):
    """A player who has joined a race. `dm_id` is their DM's, if the letters are to go there."""

    id: int
    name: str
    dm_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Race:
    """A timed round with its lobby. Its puzzle is dealt only when its game begins."""

    id: int = 0
    server_id: int
    channel_id: int
    phase: RacePhase = RacePhase.LOBBY
    mode: Mode
    minutes: int
    difficulty: Difficulty | None = None
    #: The starter's own letters or pangram, if they gave either.
    letters: str | None = None
    word: str | None = None
    #: In a rematch, the id of the first race.
    series_id: int | None = None
    #: The players in the order in which they joined. The first is the starter.
    racers: tuple[Racer, ...]
    opened_at: int
    starts_at: int | None = None
    #: A Discord id from before the lobby's message, and then that message's own.
    after_id: int
    message_id: int | None = None
    version: int = 0
    shown_version: int = 0

    @property
    def is_gathering(self) -> bool:
        """Whether the race is still taking players: it has neither begun nor been called off."""
        return self.phase in (RacePhase.LOBBY, RacePhase.COUNTDOWN)

    @property
    def series(self) -> int:
        """The id that a race shares with all of its rematches."""
        return self.series_id or self.id

    @property
    def expires_at(self) -> int:
        """The time at which the race is called off if its game has not begun.

        Once it is counting down, that happens only if the bot is off until then.
        """
        return self.starts_at + _LATEST_START if self.starts_at else self.opened_at + LOBBY_LIFE

    def has(self, player_id: int) -> bool:
        """Say whether a player has joined this race."""
        return any(racer.id == player_id for racer in self.racers)

    def is_led_by(self, player_id: int) -> bool:
        """Say whether a player leads this race, as whoever has been in its lobby longest does."""
        return bool(self.racers) and self.racers[0].id == player_id


class Tally(NamedTuple):
    """A series so far: how many rounds it has had, and each winner's name and wins, most first."""

    rounds: int
    wins: list[tuple[str, int]]


def tally(rounds: Sequence[Iterable[Leader]]) -> Tally:
    """Count the rounds that each player has won, given each round's scores. A tie is a win each."""
    won = [winner for leaders in rounds for winner in winners(with_places(leaders))]
    names = {winner.player_id: winner.name for winner in won}
    wins = Counter(winner.player_id for winner in won)
    return Tally(len(rounds), [(names[player_id], n) for player_id, n in wins.most_common()])


def warning_time(game: Game) -> int | None:
    """Return when a timed game's players are told that time is nearly up, or None if untimed.

    That is a minute before the end, or half a minute in a round of one.
    """
    if game.deadline is None:
        return None
    is_short = game.deadline - game.started_at <= MINUTE
    return game.deadline - (MINUTE // 2 if is_short else MINUTE)
