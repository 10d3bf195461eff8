"""Text that is safe to post, and that fits."""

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


def censored(text: str) -> str:
    """Text with any slur in it hidden."""
    return re.sub(
        r"[^\W\d_]+", lambda word: "•••" if fold(word[0]) in blocked_words() else word[0], text
    )


def plain(text: str) -> str:
    """Text that shows as written: no markdown, mention, link or slur comes out of it."""
    return _LIVE.sub("\u200b", _MARKDOWN.sub(r"\\\g<0>", censored(text)))


def safe_name(text: str) -> str:
    """A person's name as one short plain line that cannot reorder the text around it."""
    visible = "".join(
        char for char in " ".join(text.split()) if char.isprintable() or char == "\u200d"
    )
    shown = plain(cut(visible.strip(), _LONGEST_NAME)) or "someone"
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in shown)
    return f"\u2068{shown}\u2069" if right_to_left else shown


def cut(text: str, limit: int) -> str:
    """Text of at most `limit` characters."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def count(number: int, noun: str) -> str:
    """`1 word`, `1,200 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], limit: int = 1024, separator: str = ", ") -> str:
    """As many items as fit in `limit` characters, then how many more there are."""
    if len(whole := separator.join(items)) <= limit:
        return whole
    shown = chunks(items, limit - 20, separator)[0]
    return f"{separator.join(shown)}{separator}and {len(items) - len(shown):,} more"


def and_list(items: Sequence[str], most: int = 4) -> str:
    """`A`, `A and B`, or `A, B, C and 5 more`."""
    *first, last = (
        items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} more"]
    )
    return f"{', '.join(first)} and {last}" if first else last


def chunks(items: Iterable[str], limit: int, separator: str = ", ") -> list[list[str]]:
    """Items in groups that each fit in `limit` characters. There is always one group."""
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
    """A time that each reader sees in their own zone. Style R counts down by itself."""
    return format_dt(datetime.fromtimestamp(at // SECOND, UTC), style)


def place(number: int) -> str:
    """A medal, or a number that Discord does not take for a list."""
    return "🥇🥈🥉"[number - 1] if number <= 3 else f"`{number:>2}`"


def standing_line(
    number: int, who: str, points: int, words: int, bonus: int, rank: str = ""
) -> str:
    """A player's place and figures, the same on every screen. Bonus points stand apart."""
    parts = [f"**{points:,}**", rank, count(words, "word"), f"⭐\xa0{bonus:,}" * bool(bonus)]
    return f"{place(number)} {safe_name(who)}: {' · '.join(filter(None, parts))}"
