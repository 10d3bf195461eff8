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
    """Say whether a player has a newspaper puzzle, and all these words use only its letters."""
    kept = await store.of_player(db.reader, player_id, now)
    return kept is not None and all(set(word) <= kept.puzzle.page.letters for word in words)


class PaperPuzzles:
    """Each player's one newspaper puzzle. `now` returns the time in Unix milliseconds."""

    def __init__(self, db: Database, timer: Timer, now: Callable[[], int]) -> None:
        self._db, self._timer, self._now = db, timer, now
        timer.register(_EXPIRE, self._expire)
        timer.register(_SCRUB, lambda _: db.scrub())

    def watch_expiry(self) -> None:
        """Start the background job that deletes each newspaper puzzle once it is a day old."""
        self._timer.set(_EXPIRE)

    async def of_player(self, player_id: int) -> KeptPuzzle:
        """Return a player's newspaper puzzle, or raise InputError if none is kept."""
        kept = await store.of_player(self._db.reader, player_id, self._now())
        if kept is None:
            raise InputError(NO_PUZZLE)
        return kept

    async def page_of(self, player_id: int) -> HintsPage:
        """Return the newspaper's hints page as far as a player has pasted it, or an empty page."""
        kept = await store.of_player(self._db.reader, player_id, self._now())
        return kept.puzzle.page if kept else HintsPage()

    async def paste(self, player_id: int, paste: Paste, taken_back: Collection[str] = ()) -> Pasted:
        """Add pasted hints or found words to a player's newspaper puzzle, and store the result.

        `taken_back` are found words to remove. Return the puzzle before and after. It is kept for a
        day from when its hints last changed. A paste that is refused, or that changes nothing,
        stores nothing.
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
        """Delete a player's newspaper puzzle now."""
        async with self._db.writing() as sql:
            await store.erase_player(sql, player_id)
        self._timer.set(_SCRUB)

    async def _expire(self, _: int) -> None:
        """Delete the newspaper puzzles that have expired, and run again when the next one does.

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
