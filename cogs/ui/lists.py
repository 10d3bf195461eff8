"""Saying which word list a result came from."""

from dataclasses import replace
from typing import Any

from bot.words.choice import SearchResult
from cogs.ui.controls import SharedControl, button
from cogs.ui.screen import Screen
from cogs.ui.text import cut, plain


def with_skipped(screen: Screen, found: SearchResult[Any]) -> Screen:
    """Say what was left out of a file, outside the embed, since Share posts the embed."""
    notes = "\n".join(plain(f"Skipped {note}") for note in found.skipped)
    return replace(screen, text=cut(notes, 1500)) if notes else screen


def with_share(screen: Screen, owner: int) -> Screen:
    """A private screen that its owner can post for the channel."""
    return replace(screen, rows=[*screen.rows, [button("Share", SharedControl.SHARE, owner=owner)]])
