"""The demo's clock through pauses and sleep, seen through the requests that its page makes."""

import json
import random
import re
import threading
import time
from urllib.request import Request, urlopen

import pytest

from tests.world import answers

HOUR = 3600


class Tab:
    """A tab of the demo, without a browser."""

    def __init__(self, demo):
        self.site, capability = demo.address.split("/#")
        self.headers = {"X-Simcord-Capability": capability}
        self.headers["X-Simcord-Context"] = self.request("pages", {})["context"]["id"]
        self.sequence = 0

    def request(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"{self.site}/api/{path}", data, self.headers), timeout=60) as reply:
            return json.load(reply)

    def act(self, kind, **details):
        state = self.request("state")
        self.sequence += 1
        envelope = {
            "protocol_version": 3,
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
        }
        receipt = self.request("action", {**envelope, "kind": kind, **details})
        assert receipt["settlement"] == "settled", receipt

    def go_to(self, place):
        self.act("viewer", viewer_id=self.request("state")["viewerId"], place=place)

    def run(self, name, **options):
        entries = self.request("commands")["entries"]
        command = next(entry for entry in entries if entry["invocation"] == name)
        self.act(
            "run_command",
            command_id=command["commandId"],
            path=command["path"],
            schema_fingerprint=command["schemaFingerprint"],
            options=options,
        )

    def mark(self):
        """Return the newest message's id."""
        return int(self.request("state")["timeline"][-1])

    def wait_for(self, pattern, after=0):
        """Return the matches of a pattern in the messages after an id, once there is one."""
        for _ in range(1200):
            messages = self.request("state")["messages"]
            newer = [message for number, message in messages.items() if int(number) > after]
            if found := re.findall(pattern, json.dumps(newer, ensure_ascii=False)):
                return found
            time.sleep(0.05)
        pytest.fail(f"{pattern} never came")

    def start_a_round(self):
        """Start a game of one minute and score in it. Return its scoreboard's id and deadline."""
        before = self.mark()
        self.run("bee", letters="MAGLORU", minutes="1")
        deadline = int(self.wait_for(r"Ends <t:(\d+):R>", before)[0])
        scoreboard = self.mark()
        self.act("send_message", content=answers("MAGLORU")[0])
        self.wait_for(r"1 of \d+ words", before)
        return scoreboard, deadline


@pytest.fixture
def tab(demo):
    """A tab in its player's DM, where no game is in the way."""
    opened = Tab(demo)
    opened.go_to("dm")
    return opened


def stall_across_deadlines(demo, tab, seed, rounds):
    """Stall at a random moment before each round's deadline, and check that the round ends."""
    chance = random.Random(seed)
    for _ in range(rounds):
        scoreboard, deadline = tab.start_a_round()
        demo.skip(deadline - demo.now() - chance.uniform(0, 0.4))
        time.sleep(chance.uniform(0, 0.3))
        demo.stall(0.2, skipping=chance.choice([3, 200, 9 * HOUR]))
        tab.wait_for("Time's up", scoreboard)


def test_rounds_end_and_the_next_daily_comes_through_stalls_and_sleep(demo, tab):
    stall_across_deadlines(demo, tab, seed=1, rounds=2)
    tab.go_to("daily")
    before = tab.mark()
    demo.stall(0, skipping=26 * HOUR)
    tab.wait_for("Play in DM", before)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3, 4])
def test_play_goes_on_through_stalls_at_any_moment(demo, tab, seed):
    chance, is_over = random.Random(seed), threading.Event()

    def keep_stalling():
        while not is_over.wait(chance.uniform(0, 0.3)):
            demo.stall(chance.choice([0.05, 0.15, 0.5]))

    staller = threading.Thread(target=keep_stalling)
    staller.start()
    try:
        stall_across_deadlines(demo, tab, seed, rounds=8)
    finally:
        is_over.set()
        staller.join()


@pytest.mark.slow
def test_a_round_ends_after_a_pause_of_three_seconds_across_its_deadline(demo, tab):
    scoreboard, deadline = tab.start_a_round()
    time.sleep(deadline - demo.now() - 0.4)
    demo.stall(3)
    tab.wait_for("Time's up", scoreboard)
    tab.start_a_round()


@pytest.mark.slow
def test_the_wall_clock_can_be_set_back(demo, tab):
    demo.skip(-HOUR)
    tab.start_a_round()


@pytest.mark.slow
def test_tabs_that_were_never_closed_make_room_for_a_new_one(demo, tab):
    for _ in range(20):
        Tab(demo).wait_for("Type a word")
        tab.wait_for("Send me a screenshot")
