"""Additions to the screen of a search: what its word file left out, and a Share button."""

from dataclasses import replace
from typing import Any

from bot.words.choice import SearchResult
from cogs.ui.controls import SharedControl, button
from cogs.ui.screen import Screen
from cogs.ui.text import cut, plain


def with_skipped(screen: Screen, found: SearchResult[Any]) -> Screen:
    """Return the screen with notes on what was skipped in the attached word file, if anything.

    The notes quote the file. They go outside the embed, since Share posts the embed.
    """
    notes = "\n".join(plain(f"Skipped {note}") for note in found.skipped)
    return replace(screen, text=cut(notes, 1500)) if notes else screen


def with_share(screen: Screen, owner: int) -> Screen:
    """Return the screen with a Share button added, which lets its owner post it in the channel."""
    return replace(screen, rows=[*screen.rows, [button("Share", SharedControl.SHARE, owner=owner)]])
