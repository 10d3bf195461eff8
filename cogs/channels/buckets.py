"""Make the cost of a request independent of how many channels are in use.

discord.py 2.7 scans all of its rate-limit buckets whenever it adds one, and it has a bucket for
each route of each channel. With thousands of games that takes most of a processor.
"""

from cachetools.func import ttl_cache
from discord.http import HTTPClient

_SWEEP = "_try_clear_expired_ratelimits"
_SECONDS_BETWEEN_SWEEPS = 60


def sweep_buckets_rarely(http: HTTPClient) -> None:
    """Make discord.py clear its expired rate-limit buckets once a minute at most.

    The method that does so is private, so this does nothing if it has been renamed.
    """
    if sweep := getattr(http, _SWEEP, None):
        setattr(http, _SWEEP, ttl_cache(ttl=_SECONDS_BETWEEN_SWEEPS)(sweep))
