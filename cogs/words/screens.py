"""The screens for a word's definition, and for a player's suggestion of a word."""

from enum import StrEnum, auto

import discord

from bot.bee.rules.house import WordStatus, could_score
from bot.lookups.facts import WordFacts
from bot.words.definitions import Definition, Sense, wiktionary_url
from cogs.ui.controls import SharedControl, button
from cogs.ui.screen import Screen, embed
from cogs.ui.text import cut, plain, safe_name


class WordsControl(StrEnum):
    """The controls of a suggestion. DECIDE is both Accept and Decline."""

    DECIDE = auto()


def definition(
    facts: WordFacts, status: WordStatus | None, owner: int, *, in_server: bool
) -> Screen:
    """Make the screen of a word's meanings, the lists that have it, its points and its hooks.

    In a server, a word that the Bee lacks and could score also gets a Suggest button.
    """
    lists = ", ".join(facts.lists) or "None"
    if status:
        lists += f" · {status} in this server"
    front, back = (" ".join(hooks) or "none" for hooks in (facts.front_hooks, facts.back_hooks))
    fields = {
        "Lists": lists,
        "Tile points": " · ".join(f"{game} {points}" for game, points in facts.tile_points.items()),
        "Hooks": f"Front: {front}\nBack: {back}",
    }
    controls = [button("Share", SharedControl.SHARE, owner=owner)]
    if in_server and not status and "standard" not in facts.lists and could_score(facts.word):
        controls.append(button("Suggest for the Bee", SharedControl.SUGGEST, facts.word))
    text = _meanings_text(facts.word, facts.definition)
    if text:
        footer = "Definitions are model-written, or from WordNet 3.0 (Princeton)"
    else:
        footer = ""
        link = wiktionary_url(facts.word)
        text = f"I have no definition for this word. [Try Wiktionary]({link})."
    return Screen(embed=embed(facts.word, text, footer, **fields), rows=[controls])


def suggestion(word: str, suggester: str) -> Screen:
    """Make the message that announces a suggested word, with Accept and Decline buttons."""
    controls = [
        button("Accept", WordsControl.DECIDE, word, 1, style=discord.ButtonStyle.success),
        button("Decline", WordsControl.DECIDE, word, 0),
    ]
    return Screen(
        f"{safe_name(suggester)} suggests **{word}** as a word. A moderator can accept it.",
        rows=[controls],
    )


def _meanings_text(word: str, found: Definition) -> str:
    """Write a word's clue, then a few more senses of the word and of any word it is a form of."""
    most = 4 if len(found.senses) == 1 else 2
    blocks = [_sense_line(found.clue)] if found.clue else []
    for headword, senses in found.senses.items():
        lines = [] if headword == word else [f"A form of **{headword}**"]
        lines += map(_sense_line, _pick_varied_senses(found.beyond_clue(senses), most))
        blocks.append("\n".join(lines))
    return "\n\n".join(filter(None, blocks))


def _pick_varied_senses(senses: list[Sense], most: int) -> list[Sense]:
    """Pick up to `most` senses, in order, with one of each part of speech before any second."""
    parts = [sense.part for sense in senses]
    kept = sorted(range(len(parts)), key=lambda i: parts[:i].count(parts[i]))[:most]
    return [senses[i] for i in sorted(kept)]


def _sense_line(sense: Sense) -> str:
    """Write one sense as a line: its part of speech in italics, then its shortened text."""
    return f"*{sense.part}* · {plain(cut(sense.text[0].upper() + sense.text[1:], 240))}"
