"""The demo as a process that can be paused, or put to sleep for hours."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.loopback.process import ROOT


class RunningDemo:
    def __init__(self, process, address):
        self.process, self.address = process, address
        self.ahead = 0

    def skip(self, seconds):
        """Move the demo's wall clock."""
        self.ahead += seconds
        Path("ahead.new").write_text(str(self.ahead))
        Path("ahead.new").replace("ahead")

    def now(self):
        return time.time() + self.ahead

    def stall(self, seconds, skipping=0):
        """Stop the process for a while. As in a laptop's sleep, its wall clock may go further."""
        self.process.send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        if skipping:
            self.skip(skipping)
        self.process.send_signal(signal.SIGCONT)


@contextmanager
def running_demo():
    """Bare `wordhive` with no token. It must log no fault, and stop cleanly on Ctrl+C."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["PYTHONPATH"] = str(ROOT)
    Path("ahead").write_text("0")
    log = Path("demo.log")
    command = [sys.executable, "-m", "tests.demo.launch"]
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            assert "DISCORD_TOKEN" in process.stdout.readline()
            line = next((line for line in process.stdout if "The demo is at" in line), None)
            assert line, log.read_text()
            yield RunningDemo(process, re.search(r"http://127\.0\.0\.1:\S+", line)[0])
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()
            print(log.read_text())
    assert [line for line in log.read_text().splitlines() if "ENABLE" not in line] == []
