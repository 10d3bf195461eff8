"""What a newcomer does first. These need Chromium or a package index: `make test-slow`."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.loopback.process import ROOT
from tests.world import answers

pytestmark = pytest.mark.slow


@pytest.fixture
def demo():
    """Bare `wordhive` with no token. Yields the page's address."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "bot.cli"]
    with subprocess.Popen(
        command, env=environment | {"PYTHONPATH": str(ROOT)}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            lines = [process.stdout.readline() for _ in range(4)]
            assert "DISCORD_TOKEN" in lines[0]
            yield re.search(r"http://127\.0\.0\.1:\S+", lines[3])[0]
        finally:
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == 0


def test_the_demo_in_chromium(demo):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(demo)
        channel = page.locator("#channel-message-list")

        def send(text, option=""):
            page.locator("#channel-composer-input").click()
            page.keyboard.type(text, delay=20)
            if text.startswith("/"):
                page.get_by_role("option").filter(has_text=text[1:]).first.wait_for()
                page.keyboard.press("Enter")
                page.get_by_label(f"Command {text}").wait_for()
                page.keyboard.type(option, delay=20)
            page.get_by_role("button", name="Send", exact=True).click()

        send("/bee")
        expect(channel).to_contain_text("Beginner")
        letters = "".join(re.search(r"\[(\w)\]((?: \w){6})", channel.inner_text()).groups())
        first, second = answers(letters)[:2]
        send(first.lower())
        expect(channel).to_contain_text(re.compile(r"1 of \d+ words"))
        page.get_by_label("Viewing as").select_option(label="Player 2")
        page.wait_for_timeout(2500)
        send(second.lower())
        expect(channel).to_contain_text(re.compile(r"2 of \d+ words"))
        send("/rack", "piza?")
        expect(channel).to_contain_text("PIZzA")
        page.screenshot(path="demo.png")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_works_outside_the_checkout(tmp_path, source):
    def run(*command, code=0):
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    run(sys.executable, "-m", "venv", "venv")
    pip, wordhive, target = "venv/bin/pip", "venv/bin/wordhive", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", ROOT)
        (target,) = tmp_path.glob("*.whl")
    run(pip, "install", target)
    assert "PIZzA" in run(wordhive, "rack", "piza?")
    assert "standard has" in run(wordhive, "doctor")
    assert "needs its extra" in run(wordhive, "demo", code=78)
    (tmp_path / "board.txt").write_text(("." * 15 + "\n") * 15)
    assert "HONEY" in run(wordhive, "board", "board.txt", "honey", "--picture", "board.png")
    run("venv/bin/python", "-c", "from bot.core.dbfile import migrations; assert migrations()")
