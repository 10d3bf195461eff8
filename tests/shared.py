"""Reference data that lives beside the checkout and is never committed."""

import json
import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    path = SHARED / name
    if not path.exists():
        reason = f"../shared/{name} is missing"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return path


def shared_games(name):
    return json.loads(shared_file(f"games/{name}.json").read_text())
