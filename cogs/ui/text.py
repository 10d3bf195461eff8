"""Make text safe to post in Discord, and make it fit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal

from discord.utils import format_dt

from bot.core.times import SECOND
from bot.solver.bundled import blocked_words
from bot.solver.words.letters import fold

_MARKDOWN = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]|(?<=^\d)\.", re.MULTILINE)
# Where a zero-width space stops a mention, a link or an invite from forming.
_LIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\.)(?=gg/|com/)", re.IGNORECASE)
_LONGEST_NAME = 24
BAR_LENGTH = 10


def censored(text: str) -> str:
    """Return the text with each slur in it replaced by dots."""
    return re.sub(
        r"[^\W\d_]+", lambda word: "•••" if fold(word[0]) in blocked_words() else word[0], text
    )


def plain(text: str) -> str:
    """Escape text so that Discord shows it as written, with no markdown, mention, link or slur."""
    return _LIVE.sub("\u200b", _MARKDOWN.sub(r"\\\g<0>", censored(text)))


def visible_name(text: str) -> str:
    """Return a person's name on one line, less the characters that hide or reorder text."""
    visible = "".join(
        char for char in " ".join(text.split()) if char.isprintable() or char == "\u200d"
    )
    return visible.strip() or "someone"


def safe_name(text: str) -> str:
    """Return a person's name as one short, escaped line that cannot reorder the text around it."""
    shown = plain(cut(visible_name(text), _LONGEST_NAME))
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in shown)
    return f"\u2068{shown}\u2069" if right_to_left else shown


def cut(text: str, limit: int) -> str:
    """Shorten text to at most `limit` characters, ending with an ellipsis if any was removed."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def count(number: int, noun: str) -> str:
    """Write a number with its noun, in the plural unless it is one: `1 word`, `1,200 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    """Write a place in a sentence: `1st`, `2nd`, `11th`."""
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def listed(items: Sequence[str], limit: int = 1024, separator: str = ", ") -> str:
    """Join as many items as fit in `limit` characters, and then say how many more there are."""
    if len(whole := separator.join(items)) <= limit:
        return whole
    shown = chunks(items, limit - 20, separator)[0]
    return f"{separator.join(shown)}{separator}and {len(items) - len(shown):,} more"


def progress_bar(filled: int) -> str:
    """Return a bar of BAR_LENGTH segments, of which the first `filled` are solid."""
    return ("▰" * filled).ljust(BAR_LENGTH, "▱")


def and_list(items: Sequence[str], most: int = 4) -> str:
    """Join items as a sentence does: `A and B`, or beyond `most` items, `A, B, C and 5 more`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def chunks(items: Iterable[str], limit: int, separator: str = ", ") -> list[list[str]]:
    """Split items into groups that each fit in `limit` characters once they are joined.

    There is always at least one group, which is empty if there are no items.
    """
    groups: list[list[str]] = [[]]
    room = limit
    for item in items:
        if len(item) > room and groups[-1]:
            groups.append([])
            room = limit
        groups[-1].append(item)
        room -= len(item) + len(separator)
    return groups


def moment(at: int, style: Literal["F", "R"]) -> str:
    """Write Unix milliseconds as a Discord timestamp, which each reader sees in their own zone.

    Style F is the full date and time. Style R is relative, and counts down by itself.
    """
    return format_dt(datetime.fromtimestamp(at // SECOND, UTC), style)


def spoiler(text: str) -> str:
    """Hide a text behind spoiler tags, so that it shows only when tapped. Empty stays empty."""
    return f"||{text}||" if text else ""
