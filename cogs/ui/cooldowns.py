"""A cooldown for each person."""

import time

from cachetools import TTLCache
from discord.app_commands import Cooldown

_MOST_PEOPLE = 100_000


class Cooldowns:
    """Each person may spend `amount` in so many `seconds`."""

    def __init__(self, amount: int, seconds: float) -> None:
        self._fresh = Cooldown(amount, seconds)
        self._people: TTLCache[int, Cooldown] = TTLCache(_MOST_PEOPLE, seconds)

    def wait(self, person: int) -> float:
        """The seconds until a person may spend again. Zero if they may now."""
        return self._people.get(person, self._fresh).get_retry_after(time.monotonic())

    def spend(self, person: int, amount: int = 1) -> bool:
        """Charge a person, and say whether they could afford it."""
        cooldown = self._people[person] = self._people.get(person) or self._fresh.copy()
        return cooldown.update_rate_limit(time.monotonic(), tokens=amount) is None
