"""Discord's rate limits. It documents the global one; the rest are as others report them."""

import time
from collections import defaultdict, deque

#: (requests, seconds), by route.
LIMITS = {"global": (50, 1), "react": (4, 1), "post": (5, 5), "edit": (1, 1)}


def _headers(most, left, seconds):
    names = ("Limit", "Remaining", "Reset-After")
    return {f"X-RateLimit-{n}": str(v) for n, v in zip(names, (most, left, seconds), strict=True)}


class Limits:
    def __init__(self, enforced):
        self.enforced = enforced
        self._windows = defaultdict(deque)

    def admit(self, route, channel):
        """The body of a 429, or None, and the response's headers."""
        now, headers = time.perf_counter(), _headers(1000, 999, 1)
        for bucket, key in (("global", ()), (route, channel)):
            if self.enforced and bucket in LIMITS:
                (most, seconds), window = LIMITS[bucket], self._windows[bucket, key]
                while window and window[0] <= now - seconds:
                    window.popleft()
                if len(window) >= most:
                    return {"retry_after": window[0] + seconds - now, "global": not key}, {}
                window.append(now)
                if key:
                    headers = _headers(most, most - len(window), seconds)
        return None, headers
