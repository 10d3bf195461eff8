"""`python -m benchmarks [NAME...]`. Exits with 1 if any target is missed."""

import asyncio
import inspect
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    capacity,
    chaos,
    crowd,
    footprint,
    inference,
    levels,
    load,
    meanings,
    newspaper,
    preendgames,
    replies,
    screenshots,
    solver,
    speedup,
    standing,
    strength,
    versus,
    workers,
)
from benchmarks.report import ENABLE, missed

SUITES = {
    "honeycombs": solver.honeycombs,
    "newspaper": newspaper.newspaper,
    "racks": solver.racks,
    "boards": solver.boards,
    "speedup": speedup.speedup,
    "screenshots": screenshots.screenshots,
    "answers": screenshots.answers,
    "rush": workers.rush,
    "reviews": workers.reviews,
    "strength": strength.strength,
    "lookahead": strength.lookahead,
    "endgames": strength.endgames,
    "preendgames": preendgames.preendgames,
    "noise": strength.noise,
    "inference": inference.inference,
    "release": versus.release,
    "levels": levels.levels,
    "scaling": footprint.scaling,
    "startup": footprint.startup,
    "compiling": footprint.compiling,
    "stalls": footprint.stalls,
    "definitions": meanings.definitions,
    "standing": standing.standing,
    "chaos": chaos.chaos,
    "capacity": capacity.capacity,
    "steady": load.steady,
    "burst": load.burst,
    "crowd": crowd.crowd,
    "dailies": load.dailies,
    "abuse": load.abuse,
    "replies": replies.replies,
}

if unknown := set(sys.argv[1:]) - SUITES.keys():
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(SUITES)}.")
if not ENABLE.exists():
    sys.exit(f"The benchmarks need {ENABLE}.")

if len(names := sys.argv[1:] or list(SUITES)) > 1:
    # A process each, or one suite's caches and garbage would be measured by the next.
    command = [sys.executable, "-m", "benchmarks"]
    short = [name for name in names if subprocess.run([*command, name]).returncode]
    sys.exit(f"\nMissed a target: {', '.join(short)}" if short else 0)

suite = SUITES[names[0]]
print(f"\n{names[0]}: {suite.__doc__}", flush=True)
with tempfile.TemporaryDirectory() as folder:
    if inspect.iscoroutinefunction(suite):
        asyncio.run(suite(Path(folder) / "home"))
    else:
        suite()
sys.exit(bool(missed))
