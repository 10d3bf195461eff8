"""Definitions, and suggestions for a server's words."""

from enum import StrEnum, auto

import discord

from bot.bee.rules.house import WordStatus, could_score
from bot.lookups.facts import WordFacts
from bot.words.definitions import Definition, Sense, wiktionary_url
from cogs.ui.controls import SharedControl, button
from cogs.ui.screen import Screen, embed
from cogs.ui.text import cut, plain, safe_name


class WordsControl(StrEnum):
    """The controls."""

    DECIDE = auto()


def definition(
    facts: WordFacts, status: WordStatus | None, owner: int, *, in_server: bool
) -> Screen:
    """A word's senses, its lists, its points and its hooks."""
    lists = ", ".join(facts.lists) or "None"
    front, back = (" ".join(hooks) or "none" for hooks in (facts.front_hooks, facts.back_hooks))
    fields = {
        "Lists": lists + (f" · {status} in this server" if status else ""),
        "Tile points": " · ".join(f"{game} {points}" for game, points in facts.tile_points.items()),
        "Hooks": f"Front: {front}\nBack: {back}",
    }
    controls = [button("Share", SharedControl.SHARE, owner=owner)]
    if in_server and not status and "standard" not in facts.lists and could_score(facts.word):
        controls.append(button("Suggest for the Bee", SharedControl.SUGGEST, facts.word))
    text = _meanings(facts.word, facts.definition)
    footer = "Definitions are model-written, or from WordNet 3.0 (Princeton)" if text else ""
    none = f"I have no definition for this word. [Try Wiktionary]({wiktionary_url(facts.word)})."
    return Screen(embed=embed(facts.word, text or none, footer, **fields), rows=[controls])


def suggestion(word: str, suggester: str) -> Screen:
    """A player's suggestion, for the moderators to see."""
    controls = [
        button("Accept", WordsControl.DECIDE, word, 1, style=discord.ButtonStyle.success),
        button("Decline", WordsControl.DECIDE, word, 0),
    ]
    return Screen(
        f"{safe_name(suggester)} suggests **{word}** as a word. A moderator can accept it.",
        rows=[controls],
    )


def _meanings(word: str, found: Definition) -> str:
    """The clue, then a few more senses of the word and of what it is a form of."""
    clue, most = found.clue, 4 if len(found.senses) == 1 else 2
    blocks = [_line(clue)] if clue else []
    for headword, senses in found.senses.items():
        heading = [] if headword == word else [f"A form of **{headword}**"]
        blocks.append("\n".join([*heading, *map(_line, _varied(found.beyond_clue(senses), most))]))
    return "\n\n".join(filter(None, blocks))


def _varied(senses: list[Sense], most: int) -> list[Sense]:
    """One sense of each part of speech is kept before a second of any."""
    parts = [sense.part for sense in senses]
    kept = sorted(range(len(parts)), key=lambda i: parts[:i].count(parts[i]))[:most]
    return [senses[i] for i in sorted(kept)]


def _line(sense: Sense) -> str:
    return f"*{sense.part}* · {plain(cut(sense.text[0].upper() + sense.text[1:], 240))}"
