import shutil
import sys

import pytest

from tests.demo.process import running_demo

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def demo():
    if sys.platform == "win32":
        pytest.skip("These tests control the demo with POSIX signals")
    with running_demo() as running:
        yield running


@pytest.fixture
def open_tab(demo):
    """A function that opens the demo in Chromium. An error in the page's script fails the test."""
    from playwright.sync_api import sync_playwright

    from tests.demo.visitor import Visitor

    errors = []

    def open_one(**device):
        page = browser.new_page(**device)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(demo.address)
        visitor = Visitor(page, has_touch=device.get("has_touch", False))
        visitor.sees("Type a word")
        return visitor

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield open_one
    assert errors == []


@pytest.fixture
def visitor(open_tab):
    return open_tab()


@pytest.fixture
def phone(open_tab):
    return open_tab(**PHONE)
