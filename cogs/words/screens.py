"""Definitions, and suggestions for a server's words."""

import discord

from bot.bee.rules.model import WordStatus
from bot.servers.settings import could_be_allowed
from bot.words.definitions import Entry
from bot.words.facts import WordFacts
from cogs.ui.actions import Act, button
from cogs.ui.screen import Screen, embed
from cogs.ui.text import cut, name, plain


def definition(
    facts: WordFacts, status: WordStatus | None, owner: int, *, in_server: bool
) -> Screen:
    """A word's senses, its lists, its points and its hooks."""
    most = 5 if len(facts.entries) == 1 else 3
    senses = "\n\n".join(_entry(facts.word, entry, most) for entry in facts.entries)
    lists = ", ".join(facts.lists) or "None"
    front, back = (" ".join(hooks) or "none" for hooks in (facts.front_hooks, facts.back_hooks))
    fields = {
        "Lists": lists + (f" · {status} in this server" if status else ""),
        "Tile points": " · ".join(f"{game} {points}" for game, points in facts.tile_points.items()),
        "Hooks": f"Front: {front}\nBack: {back}",
    }
    controls = [button("Share", Act.SHARE, owner=owner)]
    if in_server and not status and "standard" not in facts.lists and could_be_allowed(facts.word):
        controls.append(button("Suggest for the Bee", Act.SUGGEST, facts.word))
    footer = "Definitions mostly from WordNet 3.0, Princeton University" if senses else ""
    return Screen(
        embed=embed(facts.word, senses or "I have no definition for this word.", footer, **fields),
        rows=[controls],
    )


def suggestion(word: str, suggester: str) -> Screen:
    """A player's suggestion, for the moderators to see."""
    controls = [
        button("Accept", Act.DECIDE, word, 1, style=discord.ButtonStyle.success),
        button("Decline", Act.DECIDE, word, 0),
    ]
    return Screen(
        f"{name(suggester)} suggests **{word}** as a word. A moderator can accept it.",
        rows=[controls],
    )


def _entry(word: str, entry: Entry, most: int) -> str:
    # One sense of each part of speech comes before a second of any.
    parts = [part for part, _ in entry.senses]
    kept = sorted(sorted(range(len(parts)), key=lambda i: parts[:i].count(parts[i]))[:most])
    lines = [f"*{parts[i]}* · {plain(cut(entry.senses[i][1], 240))}" for i in kept]
    if entry.headword != word:
        lines.insert(0, f"{'Built from' if entry.related else 'A form of'} **{entry.headword}**")
    return "\n".join(lines)
