"""Keep each player's newspaper puzzle for a day, and then delete it."""

from collections.abc import Callable, Collection

from bot.core.database import Database
from bot.core.timer import Timer
from bot.core.times import DAY, HOUR, SECOND
from bot.newspaper import store
from bot.newspaper.rules.page import HintsPage
from bot.newspaper.rules.puzzle import PaperPuzzle, Paste, Pasted, apply_paste
from bot.newspaper.store import KeptPuzzle
from bot.solver import InputError

NO_PUZZLE = (
    "I have no newspaper puzzle of yours, since I keep one for a day only. Paste its hints with "
    "/hive solve."
)
_EXPIRE = "delete day-old newspaper puzzles"
_SCRUB = "clear deleted newspaper puzzles from the database's log"


async def could_be_answers(db: Database, player_id: int, words: Collection[str], now: int) -> bool:
    """Say whether a player has a newspaper puzzle whose letters make each of some words."""
    kept = await store.of_player(db.reader, player_id, now)
    return kept is not None and all(set(word) <= kept.puzzle.page.letters for word in words)


class PaperPuzzles:
    """Each player's one newspaper puzzle. `now` returns the time in Unix milliseconds."""

    def __init__(self, db: Database, timer: Timer, now: Callable[[], int]) -> None:
        self._db, self._timer, self._now = db, timer, now
        timer.register(_EXPIRE, self._expire)
        timer.register(_SCRUB, lambda _: db.scrub())

    def watch_expiry(self) -> None:
        """Delete the puzzles whose day is over, in the background, and the others as theirs end."""
        self._timer.set(_EXPIRE)

    async def of_player(self, player_id: int) -> KeptPuzzle:
        """Return a player's puzzle, or raise InputError if they have none."""
        kept = await store.of_player(self._db.reader, player_id, self._now())
        if kept is None:
            raise InputError(NO_PUZZLE)
        return kept

    async def page_of(self, player_id: int) -> HintsPage:
        """Return what a player has pasted of a page, which is empty if they have no puzzle."""
        kept = await store.of_player(self._db.reader, player_id, self._now())
        return kept.puzzle.page if kept else HintsPage()

    async def paste(self, player_id: int, paste: Paste, taken_back: Collection[str] = ()) -> Pasted:
        """Add a paste to a player's puzzle, and take some found words off it.

        The puzzle's day starts again when its page changes, and not when words are added. A paste
        that is refused, or that changes nothing, stores nothing.
        """
        now = self._now()
        async with self._db.writing() as sql:
            kept = await store.of_player(sql, player_id, now)
            pasted = apply_paste(kept.puzzle if kept else PaperPuzzle(), paste, taken_back)
            if pasted.after != pasted.before:
                is_same_page = pasted.after.page == pasted.before.page
                expires_at = kept.expires_at if kept and is_same_page else now + DAY
                await store.save(sql, player_id, KeptPuzzle(pasted.after, expires_at))
        self.watch_expiry()
        return pasted

    async def delete(self, player_id: int) -> None:
        """Delete a player's puzzle now."""
        async with self._db.writing() as sql:
            await store.erase_player(sql, player_id)
        self._timer.set(_SCRUB)

    async def _expire(self, _: int) -> None:
        """Delete the puzzles whose day is over, and run again when the next one's is.

        It waits an hour at most, since the timer stands still while a host's computer sleeps.
        """
        now = self._now()
        first = await store.first_expiry(self._db.reader)
        if first is None:
            return
        if first <= now:
            async with self._db.writing() as sql:
                await store.erase_expired(sql, now)
            self._timer.set(_SCRUB)
        self._timer.set(_EXPIRE, seconds=min(first - now, HOUR) / SECOND)
