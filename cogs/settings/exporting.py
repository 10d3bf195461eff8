"""What /settings export sends: one spreadsheet for each kind of game that a server has played."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.bee.export import history_csv
from bot.core.database import Database
from bot.core.spreadsheets import as_file
from bot.play.daily.export import tries_csv
from bot.play.export import turns_csv
from bot.solver import InputError
from cogs.ui.options import server_id
from cogs.ui.screen import Interaction, Screen, Upload, show
from cogs.ui.searches import Searches


class _Export(NamedTuple):
    """A file's name, what its rows are, and what writes them for a server."""

    name: str
    about: str
    write: Callable[[Database, int], Awaitable[bytes]]


_EXPORTS = (
    _Export("wordhive-history", "One row for each find.", history_csv),
    _Export("wordhive-tile-games", "One row for each turn of a tile game.", turns_csv),
    _Export("wordhive-positions", "One row for each try at a daily position.", tries_csv),
)


async def send_exports(interaction: Interaction, db: Database, searches: Searches) -> None:
    """Answer a deferred interaction with its server's files, each in a private message."""
    screens = []
    for export in _EXPORTS:
        if rows := await export.write(db, server_id(interaction)):
            packing = partial(as_file, export.name, rows)
            name, data = await searches.run(interaction.user.id, packing)
            screens.append(Screen(f"{export.about} Times are in UTC.", upload=Upload(name, data)))
    if not screens:
        raise InputError("There is nothing to export yet. Start a game with /bee or /play.")
    await show(interaction, screens[0])
    for screen in screens[1:]:
        await interaction.followup.send(**screen.to_send(), ephemeral=True)
