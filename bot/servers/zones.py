"""Time zones, by what people type for them."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.solver.errors import InputError, quoted

# People who say EST mean New York's clock, which the zone called EST is not in summer.
_NICKNAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest",
    "Asia/Kolkata": "india",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}


@cache
def _zones() -> dict[str, str]:
    """Zone names by what a person might type for them."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    regions = [name for name in names if "/" in name and not name.startswith(("Etc/", "SystemV/"))]
    nicknames = {nick: zone for zone, nicks in _NICKNAMES.items() for nick in nicks.split()}
    cities = {_zone_key(name.rpartition("/")[2]): name for name in reversed(regions)}
    return nicknames | cities | {_zone_key(name): name for name in names} | nicknames


def _zone_key(text: str) -> str:
    return re.sub(r"[\s_\"'“”]", "", text.lower())


def read_zone(text: str) -> str:
    """A time zone's name from that name, its city or a common nickname."""
    if zone := _zones().get(_zone_key(text)):
        return zone
    raise InputError(
        f"I don't know the time zone {quoted(text)}. Type a big city and pick from the list."
    )


def suggest_zones(text: str, most: int = 25) -> list[str]:
    """Zones that match what has been typed so far, the closest first."""
    typed = _zone_key(text)
    keys = sorted(
        (key for key in _zones() if typed in key), key=lambda key: not key.startswith(typed)
    )
    return list(dict.fromkeys(_zones()[key] for key in keys))[:most]
