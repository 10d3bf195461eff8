"""Somebody who uses the demo's page in a browser, with a mouse or a finger."""

import re

from playwright.sync_api import expect

from bot.solver import board_moves
from bot.solver.tiles.entries import bracketed
from tests.loopback.tileplay import known_words
from tests.world import answers

expect.set_options(timeout=30_000)


class Visitor:
    def __init__(self, page, has_touch):
        self.page, self.has_touch = page, has_touch
        self.channel = page.locator("#channel-message-list")
        self.newest = self.channel.locator(".channel-message").last
        self.box = page.locator("#channel-composer-input")
        self.send_button = page.get_by_role("button", name="Send", exact=True)

    def touch(self, target):
        if self.has_touch:
            target.tap()
        else:
            target.click()

    def sees(self, text):
        expect(self.channel).to_contain_text(text)

    def does_not_see(self, text):
        expect(self.channel).not_to_contain_text(text)

    def has_in_view(self, target):
        """Check that something comes into view, and is still there when pictures have loaded."""
        expect(target).to_be_in_viewport(ratio=0.95)
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
        self.page.wait_for_timeout(500)
        expect(target).to_be_in_viewport(ratio=0.95, timeout=1)

    def is_in(self, place):
        expect(self.page.locator("nav[id^=demo] [aria-current=true]")).to_have_text(place)

    def go_to(self, place):
        self.touch(self.page.get_by_role("button", name=place, exact=True))
        self.is_in(place)

    def become(self, player):
        self.page.get_by_label("Viewing as").select_option(label=player)
        expect(self.page.locator("#action-status")).not_to_have_text("Switching viewer…")

    def say(self, text):
        self.touch(self.box)
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def type_command(self, command, **options):
        self.touch(self.box)
        self.page.keyboard.type(command, delay=20)
        suggestions = self.page.get_by_role("option").filter(visible=True)
        self.touch(suggestions.filter(has_text=command).first)
        self.page.get_by_label(f"Command {command}").wait_for()
        for name, value in options.items():
            self._fill(name, value)

    def run(self, command, **options):
        self.type_command(command, **options)
        self.touch(self.send_button)
        expect(self.box).to_be_visible()

    def _fill(self, name, value):
        page = self.page
        box = page.locator("#channel-composer").get_by_label(re.compile(f"^{name}"))
        if not box.count():
            if not page.get_by_role("option", name=f"{name} …").count():
                self.touch(page.get_by_role("button", name=re.compile(r"^\+\d+ (option|more)")))
            self.touch(page.get_by_role("option", name=f"{name} …"))
        page.keyboard.type(value, delay=20)
        page.keyboard.press("Tab")

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=True).last

    def press(self, label):
        self.touch(self.button(label))

    def end_the_game(self):
        self.press("End")
        self.press("End the game")

    def answers(self):
        """Return the answers of the newest honeycomb."""
        center, others = re.findall(r"\[(\w)\]((?: \w){6})", self.channel.inner_text())[-1]
        return [word.lower() for word in answers(center + others)]

    def type_a_move(self, board):
        """Open the form, type the best everyday move for the rack in it, and return that move."""
        self.press("Type a word")
        form = self.page.get_by_role("dialog")
        rack = re.search(r"Your tiles: ((?:[A-Z?] ?)+)", form.inner_text())[1].replace(" ", "")
        moves = board_moves(known_words(None), board, rack)
        form.get_by_role("textbox").fill(
            f"{bracketed(moves[0].written)} {moves[0].at}" if moves else "pass"
        )
        self.touch(form.get_by_role("button", name="Submit"))
        return moves[0] if moves else None
