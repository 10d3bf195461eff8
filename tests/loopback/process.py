"""Run the bot as a real process, and set up or inspect its database from outside."""

import asyncio
import os
import re
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from datetime import time as time_of_day
from pathlib import Path

from bot.bee import phases
from bot.bee.rules.dealing import freeze
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import Mode, Player
from bot.bee.rules.progress import Hive
from bot.bee.rules.schedule import Schedule
from bot.bee.store import finds, games, schedules, venues
from bot.core.database import Database
from bot.core.dbfile import migrations
from bot.core.times import DAY
from bot.servers import store as servers
from bot.solver import Lexicon
from cogs.bee.screens.scoreboard import server_scoreboard
from tests.loopback import payloads
from tests.loopback.server import TOKEN

ROOT = Path(__file__).resolve().parents[2]
#: What Python prints in a worker process whose bot was killed in the instant of starting it.
_ORPHANS_ERROR = re.compile(
    r"Traceback .*\n(?:  .*\n)+    \w+ = reduction.pickle.load\(from_parent\)\n(?: +\^+\n)?EOFError"
)


async def until(condition, seconds=30):
    """Wait for something to become true, and return it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"not true within {seconds} s"
        await asyncio.sleep(0.01)
    return value


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


class BotProcess:
    def __init__(self, process):
        self.process = process
        self.output = ""
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self.output += chunk.decode(errors="replace")

    async def logs(self, text, seconds=30):
        await until(lambda: text in self.output or self.reading.done(), seconds)
        assert text in self.output, self.output

    async def exit_code(self, seconds=30):
        await asyncio.wait_for(asyncio.shield(self.reading), seconds)
        return await self.process.wait()

    def peak_megabytes(self):
        return peak_megabytes(self.process.pid)

    def children(self):
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def bot_process(
    server,
    home,
    command="run",
    *,
    ready=True,
    token=TOKEN,
    sabotage="",
    counts_logins=False,
    **settings,
):
    """The process is killed, with no warning, when the block ends."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("WORDHIVE_")
    }
    environment |= {"DISCORD_TOKEN": token, "PYTHONPATH": str(ROOT)}
    if not counts_logins:  # or a test that restarts the bot over and over would be held back
        for logins in home.glob("locks/logins-*"):
            logins.unlink(missing_ok=True)
    settings = {"home": home, "offline": 1} | settings
    environment |= {f"WORDHIVE_{name.upper()}": str(value) for name, value in settings.items()}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.loopback.launch", server.url, sabotage, *command.split()),
        env=environment,
        cwd=home.parent,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    bot = BotProcess(process)
    try:
        if ready:
            await bot.logs("is ready", 120)
        yield bot
    finally:
        if process.returncode is None:
            process.kill()
        await bot.exit_code()
    assert "Traceback" not in _ORPHANS_ERROR.sub("", bot.output), bot.output[-4000:]
    assert token not in bot.output


def query(home, statement, *values):
    with closing(sqlite3.connect(home / "wordhive.db")) as db:
        return db.execute(statement, values).fetchall()


@asynccontextmanager
async def _writing(home):
    db = Database(home / "wordhive.db")
    await db.open()
    try:
        async with db.writing() as sql:
            yield sql
    finally:
        await db.close()


async def seed_games(server, home, channels, letters="MAGLORU", mode=Mode.TOGETHER, **options):
    """A running game in each channel, with its scoreboard. Returns the answers."""
    puzzle, now = freeze(Lexicon.standard(), letters), int(time.time() * 1000)
    async with _writing(home) as sql:
        change = phases.Change(sql)
        for channel in channels:
            guild = payloads.guild_of(channel)
            player = 0 if guild else channel - payloads.DM_OFFSET
            new = games.NewGame(guild or player, channel, puzzle, mode, None, **options)
            game = await phases.start_game(change, new, phases.Site(channel, 0, player), now)
            state = await finds.state(sql, await venues.home_id(sql, game), None, NO_CHANGES)
            shown = server_scoreboard(state, Hive(frozenset(), [], 0), None, hears_chat=True)
            body = {
                "embeds": [shown.embed.to_dict()],
                "components": shown.to_send()["view"].to_components(),
            }
            posted = await server.publish(channel, body)
            await phases.record_scoreboard(change, state.venue.id, int(posted["id"]))
    return sorted(puzzle.answers)


async def seed_dms(home, channel, player_ids):
    """What pressing Play in DM stores, for each player."""
    async with _writing(home) as sql:
        venue, change = await venues.playing_in(sql, channel), phases.Change(sql)
        await servers.set_name(sql, venue.server_id, "Friends")
        for player in player_ids:
            await finds.name_player(sql, venue.server_id, Player(player, f"user{player}"))
            dm = phases.Site(payloads.dm_of(player), venue.read_id, player)
            await phases.open_venue(change, venue.game, dm)


def as_format_1(home):
    """Rewrite a database of running games as the first release would have left it."""
    path, newer = home / "wordhive.db", home / "newer.db"
    path.rename(newer)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(f"{migrations()[0].read_text()} PRAGMA user_version = 1;")
        db.execute("ATTACH ? AS newer", (str(newer),))
        sources = {
            "servers": "newer.servers",
            "puzzles": "newer.puzzles",
            "games": """(SELECT games.*, opened_id, scoreboard_id, read_id, 0 AS revealed
                         FROM newer.games JOIN newer.venues ON game_id = games.id)""",
        }
        for table, source in sources.items():
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO {table} SELECT {columns} FROM {source}")


async def seed_schedules(home, channels):
    """A daily puzzle in each channel, due since midnight UTC."""
    midnight = int(time.time() * 1000) // DAY * DAY
    async with _writing(home) as sql:
        for channel in channels:
            await servers.ensure(sql, channel - 1)
            await schedules.save(
                sql,
                Schedule(channel - 1, channel, time_of_day(), "UTC", None, None, None, midnight),
            )
