"""Find a time zone from what people type for it: a name, a city, a nickname or an offset."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.solver.errors import InputError, quoted
from bot.solver.words.letters import fold

# Big places that no zone is named for. People who say EST mean New York's clock, which the zone
# called EST is not in summer.
_NICKNAMES = {
    "America/New_York": "et est edt eastern nyc boston philadelphia washingtondc dc atlanta miami "
    "orlando tampa baltimore pittsburgh charlotte cleveland",
    "America/Chicago": "ct cst cdt central dallas houston austin sanantonio minneapolis stlouis "
    "nashville neworleans kansascity milwaukee",
    "America/Denver": "mt mst mdt mountain saltlakecity albuquerque",
    "America/Los_Angeles": "pt pst pdt pacific la california sanfrancisco sandiego "
    "seattle lasvegas",
    "America/Toronto": "ottawa quebec",
    "America/Edmonton": "calgary",
    "America/Sao_Paulo": "riodejaneiro brasilia",
    "Europe/London": "uk bst england scotland wales manchester edinburgh glasgow liverpool cardiff",
    "Europe/Dublin": "ireland",
    "Europe/Berlin": "cet cest germany munich munchen hamburg frankfurt cologne stuttgart",
    "Europe/Paris": "france lyon marseille",
    "Europe/Rome": "italy milan naples turin florence",
    "Europe/Madrid": "spain barcelona seville",
    "Europe/Amsterdam": "netherlands rotterdam",
    "Europe/Zurich": "switzerland geneva bern",
    "Europe/Warsaw": "krakow",
    "Europe/Istanbul": "ankara",
    "Africa/Johannesburg": "southafrica capetown durban",
    "Asia/Dubai": "abudhabi",
    "Asia/Karachi": "pakistan lahore islamabad",
    "Asia/Kolkata": "india mumbai bombay delhi newdelhi bangalore bengaluru chennai pune",
    "Asia/Shanghai": "china beijing shenzhen guangzhou chengdu wuhan",
    "Asia/Ho_Chi_Minh": "vietnam hanoi",
    "Asia/Manila": "philippines",
    "Asia/Seoul": "southkorea busan",
    "Asia/Tokyo": "jst osaka kyoto",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "newzealand wellington christchurch",
    "UTC": "utc gmt",
}
#: Offsets with minutes, each with a zone that keeps to it all year.
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])0?([0-9]{1,2}?)(?::?(00|30|45))?")


@cache
def _zones_by_key() -> dict[str, str]:
    """Map each name, city and nickname that a person might type to its time zone's name."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    regions = [name for name in names if "/" in name and not name.startswith(("Etc/", "SystemV/"))]
    nicknames = {nick: zone for zone, nicks in _NICKNAMES.items() for nick in nicks.split()}
    cities = {_zone_key(name.rpartition("/")[2]): name for name in reversed(regions)}
    return nicknames | cities | {_zone_key(name): name for name in names} | nicknames


def _zone_key(text: str) -> str:
    """Reduce typed text to a look-up key: lower case, with no accents, spaces, dots or quotes."""
    return re.sub(r"[\s_.\"'“”]", "", fold(text).lower()).replace("\N{MINUS SIGN}", "-")


def _offset_zone(key: str) -> str | None:
    """Return the time zone for an offset such as `utc+2`, or None if the key is no known offset.

    The zone database's own names have the sign the other way round.
    """
    if not (found := _OFFSET.fullmatch(key)):
        return None
    sign, hours, minutes = found.groups()
    if minutes not in (None, "00"):
        return _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
    return _zones_by_key().get(f"etc/gmt{-int(sign + hours):+}")


def read_zone(text: str) -> str:
    """Return the time zone that a name, city, nickname or offset means, or raise InputError."""
    if zone := _offset_zone(_zone_key(text)) or _zones_by_key().get(_zone_key(text)):
        return zone
    raise InputError(
        f"I don't know the time zone {quoted(text)}. Type your continent, such as Europe, and pick "
        "a city with your clock from the list. Or give an offset, such as UTC+2."
    )


def zone_label(zone: str) -> str:
    """Write a time zone's name as people would, such as `America/New York` or `UTC+2`."""
    offset = zone.removeprefix("Etc/GMT")
    return f"UTC{-int(offset):+}" if offset[:1] in ("+", "-") else zone.replace("_", " ")


def suggest_zones(text: str, most: int = 25) -> list[str]:
    """List the time zones that match partly typed text, first those that start with it."""
    typed = _zone_key(text)
    if zone := _offset_zone(typed):
        return [zone]
    keys = sorted(
        (key for key in _zones_by_key() if typed in key), key=lambda key: not key.startswith(typed)
    )
    return list(dict.fromkeys(_zones_by_key()[key] for key in keys))[:most]
