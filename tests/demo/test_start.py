"""Starting the demo."""

import socket
import subprocess
import sys
from importlib.resources import files
from urllib.request import urlopen

import pytest
from simcord.preview._server import PreviewServer

from bot.cli.demo.patches import PATCHES
from tests.demo.process import running_demo
from tests.loopback.process import ROOT


def test_each_patch_has_one_place_in_simcords_files():
    for patch in PATCHES:
        source = files("simcord.preview") / "static" / PreviewServer._STATIC_FILES[patch.path]
        assert source.read_text(encoding="utf-8").count(patch.old) == 1, patch


@pytest.mark.slow
def test_the_first_start_with_nothing_compiled_serves_the_page(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    with running_demo() as demo, urlopen(demo.address) as page:
        assert b"Wordhive demo" in page.read()


@pytest.mark.slow
def test_a_port_that_is_taken_is_named_as_the_cause(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "bot.cli", "demo", "--no-browser", "--port", port]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 78
    assert "try another --port" in ended.stderr
