"""Installs, which need a package index: `make test-slow`."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.drawn import GAME, saved, screenshot
from tests.loopback.process import ROOT

pytestmark = pytest.mark.slow

PYTHON, PIP, WORDHIVE = "venv/bin/python", "venv/bin/pip", "venv/bin/wordhive"
#: A guess in a Bee, a turn against the lowest and the highest level, and tries at a daily position.
PLAYING_TESTS = (
    "tests/cogs/test_guesses.py::test_one_word_gets_one_reaction",
    "tests/play/test_playing.py::test_the_bot_replies_on_the_same_message_with_a_new_picture",
    "tests/play/test_turns.py::test_the_expert_answers_in_the_same_private_message",
    "tests/play/test_position.py::test_a_streak_counts_days_solved_in_a_row",
)


def run(*command, code=0):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def address_of(source):
    """Where pip finds the package. It gets no constraints, so it takes the newest dependencies."""
    if source == "git":
        return f"git+file://localhost{ROOT}"  # older versions of pip need the host's name
    run(PIP, "wheel", "--no-deps", ROOT)
    (wheel,) = Path.cwd().glob("*.whl")
    return wheel.as_uri()


def use_the_commands():
    assert "PIZzA" in run(WORDHIVE, "rack", "piza?")
    assert "wildcat" in run(WORDHIVE, "define", "ocelot")
    assert "standard has" in run(WORDHIVE, "doctor")
    assert "needs its extra" in run(WORDHIVE, "demo", code=78)
    Path("board.txt").write_text(("." * 15 + "\n") * 15)
    assert "HONEY" in run(WORDHIVE, "board", "board.txt", "honey", "--picture", "board.png")
    Path("shot.png").write_bytes(saved(screenshot(GAME, "RETAIN?", 1)))
    found = json.loads(run(WORDHIVE, "board", "shot.png", "--json"))
    assert (found["board"], found["tiles"]) == (list(GAME.rows), "RETAIN?")


def open_the_demo():
    command = [WORDHIVE, "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            line = next((line for line in demo.stdout if "The demo is at" in line), "")
            address = re.search(r"http://127\.0\.0\.1:\S+", line)
            assert address, "the demo ended before it served its page"
            with urlopen(address[0]) as page:
                assert b"Wordhive demo" in page.read()
        finally:
            demo.terminate()


def play_in_the_simulator():
    """Run a few of the tests from a copy that has only the installed package to import."""
    run(PIP, "install", "hypothesis", "pytest-asyncio")
    shutil.copytree(ROOT / "tests", "tests")
    shutil.copy(ROOT / "pyproject.toml", ".")
    Path(".pytest_cache").mkdir()
    Path(".pytest_cache/compiled").symlink_to(os.environ["NUMBA_CACHE_DIR"])
    assert f"{len(PLAYING_TESTS)} passed" in run(PYTHON, "-m", "pytest", *PLAYING_TESTS)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_works_outside_the_checkout(monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # or the checkout would fill any gap
    run(sys.executable, "-m", "venv", "venv")
    address = address_of(source)
    run(PIP, "install", f"wordhive @ {address}")
    use_the_commands()
    run(PIP, "install", f"wordhive[demo] @ {address}")
    open_the_demo()
    play_in_the_simulator()
