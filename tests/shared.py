"""Reference data that lives beside the checkout and is never committed."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    """Return a file's path. With no folder the test is skipped; with no file it fails."""
    if not SHARED.is_dir():
        pytest.skip("there is no ../shared, which holds the reference data")
    path = SHARED / name
    if not path.exists():
        pytest.fail(f"../shared/{name} is missing")
    return path


def shared_games(name):
    return json.loads(shared_file(f"games/{name}.json").read_text())
