import sys

import pytest

from tests.loopback.server import fake_discord

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]  # signals, limits and /proc


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
async def server():
    async with fake_discord(4) as fake:
        yield fake
