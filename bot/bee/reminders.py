"""Reminders: one DM before a daily closes, for a player whose streak would end with it."""

from bot.bee.rules.periods import streak_at_risk
from bot.bee.store import reminders
from bot.bee.store.reminders import PendingReminder
from bot.bee.store.standing import PlayersRecord
from bot.core.database import Database
from bot.core.times import HOUR

#: How long before a daily closes its reminders are sent.
NOTICE = 3 * HOUR


class Reminders:
    """Stores who wants reminders, and works out which of them need one."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def start(self, server_id: int, player_id: int, channel_id: int) -> None:
        """Sign a player up for a DM whenever their streak in a server's daily is about to end.

        `channel_id` is the id of their DM.
        """
        async with self._db.writing() as sql:
            await reminders.add(sql, server_id, player_id, channel_id)

    async def stop(self, server_id: int, player_id: int) -> None:
        """Send a player no more reminders of a server's daily."""
        async with self._db.writing() as sql:
            await reminders.remove(sql, server_id, player_id)

    async def pending(self) -> list[PendingReminder]:
        """List the players, each with a running daily, whose streaks have yet to be checked.

        They are those who asked for reminders. The daily that ends soonest comes first.
        """
        return await reminders.pending(self._db.reader)

    async def days_at_risk(self, reminder: PendingReminder) -> int:
        """Return how many days of streak a player loses if today's daily ends now, or else 0."""
        record = PlayersRecord(self._db.reader, [reminder.server_id], reminder.player_id)
        return streak_at_risk(await record.days_played(), reminder.day)

    async def mark_seen(self, reminder: PendingReminder) -> None:
        """Record that a reminder has been sent for its date, or is not needed."""
        async with self._db.writing() as sql:
            await reminders.mark_seen(sql, reminder)
