import io
import json
import logging
import sys

import pytest

from bot.cli import main


@pytest.fixture
def wordhive(capsys, monkeypatch):
    """Run the command, check its exit code, and return what it printed."""
    monkeypatch.setattr(logging.root, "handlers", [])  # the doctor sets up its own

    def run(*arguments, code=0, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["wordhive", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == code, err
        return json.loads(out) if "--json" in arguments and not code else out + err

    return run
