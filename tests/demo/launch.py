"""Run `wordhive` with a wall clock that is ahead by the seconds in the file `ahead`."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

from simcord.preview import _pages

from bot.cli import main
from bot.cli.demo import clock


def real_time():
    return datetime.now(UTC) + timedelta(seconds=float(Path("ahead").read_text()))


if __name__ == "__main__":
    clock.real_time = real_time
    # simcord times a tab's silence by a clock that, on some systems, also counts sleep.
    _pages.time = SimpleNamespace(monotonic=lambda: real_time().timestamp())
    main()
