"""Limits on how much each person may do in a while."""

import time

from cachetools import TTLCache
from discord.app_commands import Cooldown

_MOST_PEOPLE = 100_000


class Cooldowns:
    """Lets each person spend `amount` in a window of `seconds` that opens when they start."""

    def __init__(self, amount: int, seconds: float) -> None:
        self._unspent = Cooldown(amount, seconds)
        self._people: TTLCache[int, Cooldown] = TTLCache(_MOST_PEOPLE, seconds)

    def wait(self, person: int) -> float:
        """Return the seconds until a person is under their rate limit again, or 0 if they are."""
        return self._people.get(person, self._unspent).get_retry_after(time.monotonic())

    def spend(self, person: int, amount: int = 1) -> bool:
        """Count `amount` uses against a person's rate limit. Return False if that exceeds it."""
        cooldown = self._people.get(person) or self._unspent.copy()
        self._people[person] = cooldown  # storing it again puts off its expiry
        return cooldown.update_rate_limit(time.monotonic(), tokens=amount) is None
