"""The demo as a process, and for `make test-slow` in Chromium, on the real clock."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.request import urlopen

import pytest

from tests.loopback.process import ROOT
from tests.world import answers


@contextmanager
def running_demo():
    """Bare `wordhive` with no token."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "bot.cli"]
    with subprocess.Popen(
        command, env=environment | {"PYTHONPATH": str(ROOT)}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert "DISCORD_TOKEN" in process.stdout.readline()
            line = next(line for line in process.stdout if "The demo is at" in line)
            yield re.search(r"http://127\.0\.0\.1:\S+", line)[0]
        finally:
            process.send_signal(signal.SIGINT)
            try:
                assert process.wait(10) == 0
            finally:
                process.kill()


def test_the_first_start_with_nothing_compiled_serves_the_page(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    with running_demo() as address, urlopen(address) as page:
        assert b"channel-message-list" in page.read()


class Demo:
    def __init__(self, page, expect):
        self.page, self.expect = page, expect
        self.channel = page.locator("#channel-message-list")

    def shows(self, text, seconds=10):
        self.expect(self.channel).to_contain_text(text, timeout=seconds * 1000)

    def send(self, text, **options):
        page = self.page
        page.locator("#channel-composer-input").click()
        page.keyboard.type(text, delay=20)
        if text.startswith("/"):
            page.get_by_role("option").filter(has_text=text[1:]).first.wait_for()
            page.keyboard.press("Enter")
            page.get_by_label(f"Command {text}").wait_for()
            for name, value in options.items():
                self.fill(name, value)
        page.get_by_role("button", name="Send", exact=True).click()

    def fill(self, name, value):
        box = self.page.locator("form").last.get_by_label(re.compile(f"^{name}"))
        if not box.count():
            if not self.page.get_by_role("option", name=f"{name} …").count():
                self.page.get_by_role("button", name=re.compile(r"^\+\d+ (option|more)")).click()
            self.page.get_by_role("option", name=f"{name} …").click()
        self.page.keyboard.type(value, delay=20)
        if name == "channel":
            self.page.get_by_role("option", name=value).click()
        else:
            self.page.keyboard.press("Tab")

    def press(self, label):
        self.channel.get_by_role("button", name=label, exact=True).last.click()


@pytest.fixture
def demo():
    from playwright.sync_api import expect, sync_playwright

    with running_demo() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        made = Demo(page, expect)
        made.shows("Type a word")
        yield made
        page.screenshot(path="demo.png")


@pytest.mark.slow
def test_it_opens_on_a_bee_that_both_players_can_play(demo):
    letters = "".join(re.search(r"\[(\w)\]((?: \w){6})", demo.channel.inner_text()).groups())
    first, second = answers(letters)[:2]
    demo.send(first.lower())
    demo.shows(re.compile(r"1 of \d+ words"))
    demo.page.get_by_label("Viewing as").select_option(label="Player 2")
    demo.expect(demo.channel).not_to_contain_text("Sample")
    demo.send(second.lower())
    demo.shows(re.compile(r"2 of \d+ words"))


@pytest.mark.slow
def test_a_move_can_be_previewed_under_the_newest_message(demo):
    demo.send("/board best")
    menus = demo.channel.locator(".select-trigger")
    demo.expect(menus).to_have_count(2, timeout=20_000)
    menus.last.click()
    option = demo.page.locator(".preview-select.is-open .select-option").nth(2)
    _, _, word, _, at = option.inner_text().split()
    option.click()
    demo.expect(demo.channel.get_by_role("heading").last).to_have_text(f"{word} {at}")


@pytest.mark.slow
def test_the_answer_to_a_button_further_up_comes_into_view(demo):
    demo.press("Most points")
    demo.shows("Best first")
    demo.press("Hints")
    demo.shows("First two letters")
    demo.press("End")
    demo.expect(demo.channel.get_by_role("button", name="End the game")).to_be_in_viewport()


@pytest.mark.slow
def test_200_quick_presses_while_the_clock_redraws(demo):
    demo.press("End")
    demo.press("End the game")
    demo.send("/bee", minutes="10")
    demo.shows("Ends in")
    demo.send("/rack", tiles="retains")
    demo.shows("Page 1 of")
    for _ in range(100):
        for label, page in ("Next", 2), ("Previous", 1):
            demo.press(label)
            demo.shows(f"Page {page} of")


@pytest.mark.slow
def test_a_timed_reveal_and_a_daily_come_on_time_untouched(demo):
    demo.press("End")
    demo.press("End the game")
    due = (datetime.now(UTC) + timedelta(seconds=140)).replace(second=0, microsecond=0)
    demo.send("/settings daily", channel="bee", time=f"{due:%H:%M}", timezone="UTC")
    demo.shows("Next:")
    demo.send("/bee", minutes="1")
    demo.shows(re.compile(r"Ends in (a minute|1 minute|[56]\d seconds)"))
    demo.shows(re.compile(r"Ends in [123]\d seconds"), 50)
    demo.shows("Time's up", 45)
    demo.shows("Daily Bee", (due - datetime.now(UTC)).total_seconds() + 5)
    assert datetime.now(UTC) >= due
