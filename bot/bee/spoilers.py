"""The honeycombs whose words must not be shown, because people are looking for them."""

from collections.abc import Iterable

from bot.bee.rules.model import Mode
from bot.bee.store import dailies, games
from bot.core.database import Database
from bot.core.times import DAY, local_day

#: A daily that is older than this is no time zone's latest, though a server may have left it open.
_OLDEST_DAILY = 3 * DAY


async def in_play(db: Database, server_id: int, now: int, mode: Mode | None = None) -> set[str]:
    """The honeycombs of a server's running games, in one mode or any, and of anybody's daily.

    A DM has those of the solo games in its player's servers too.
    """
    running = await games.running(db.reader, server_id)
    since = local_day(now - _OLDEST_DAILY, "UTC")
    return {
        *(game.honeycomb for game in running if mode in (None, game.mode)),
        *await games.solo_honeycombs_around(db.reader, server_id),
        *await dailies.running_honeycombs(db.reader, since),
    }


def spoils(letters: str, honeycombs: Iterable[str], leeway: int = 0) -> bool:
    """Whether letters are those of one of the honeycombs, give or take `leeway`."""
    return any(len(set(honeycomb) - set(letters)) <= leeway for honeycomb in honeycombs)
