"""Run the bot as a real process, and set up or inspect its database from outside."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from datetime import time as time_of_day
from pathlib import Path

from bot.bee.rules.dealing import freeze
from bot.bee.rules.model import DAY, Mode
from bot.bee.rules.schedule import Schedule
from bot.bee.store import games, schedules
from bot.core.database import Database
from bot.servers import store as servers
from bot.solver import Lexicon
from tests.loopback import payloads
from tests.loopback.server import TOKEN

ROOT = Path(__file__).resolve().parents[2]


async def until(condition, seconds=30):
    """Wait for something to become true, and return it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"not true within {seconds} s"
        await asyncio.sleep(0.01)
    return value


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
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def bot_process(server, home, command="run", *, ready=True, token=TOKEN, **settings):
    """The process is killed, with no warning, when the block ends."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("WORDHIVE_")
    }
    environment |= {"DISCORD_TOKEN": token, "PYTHONPATH": str(ROOT)}
    settings = {"home": home, "offline": 1} | settings
    environment |= {f"WORDHIVE_{name.upper()}": str(value) for name, value in settings.items()}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.loopback.launch", server.url, command),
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
    assert "Traceback" not in bot.output, bot.output[-4000:]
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


async def seed_games(server, home, channels, letters="MAGLORU", day=None):
    """A running game in each channel, with its scoreboard. Returns the answers."""
    puzzle = freeze(Lexicon.standard(), letters)
    async with _writing(home) as sql:
        for channel in channels:
            new = games.NewGame(channel - 1, channel, puzzle, Mode.TOGETHER, None, day=day)
            game = await games.create(sql, new, int(time.time() * 1000))
            scoreboard = payloads.message(channel, payloads.BOT_ID, {})
            server.messages[channel].append(scoreboard)
            await games.set_scoreboard(sql, game.id, int(scoreboard["id"]))
    return sorted(puzzle.answers)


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
