"""The screens for a word's definition, and for a player's suggestion of a word."""

from enum import StrEnum, auto

import discord

from bot.bee.rules.acceptance import Acceptance
from bot.lookups.facts import GameAnswer
from bot.lookups.validity import Validity
from bot.words.definitions import Definition, Sense, wiktionary_url
from cogs.ui.controls import SharedControl, button
from cogs.ui.screen import Screen, embed
from cogs.ui.text import cut, plain, safe_name
from cogs.words.lookup import WordReport

_ANSWER_EMOJI = {"yes": "✅", "probably": "🤔", "no": "❌"}


class WordsControl(StrEnum):
    """The controls of a suggestion. DECIDE is both Accept and Decline."""

    DECIDE = auto()


def definition(report: WordReport, owner: int, *, in_server: bool) -> Screen:
    """Make the screen of /define, with a Share button.

    In a server, a word that the Bee lacks and could score also gets a Suggest button.
    """
    controls = [button("Share", SharedControl.SHARE, owner=owner)]
    if in_server and report.bee is Acceptance.UNKNOWN and not report.is_suggested:
        controls.append(button("Suggest for the Bee", SharedControl.SUGGEST, report.facts.word))
    return Screen(embed=word_card(report), rows=[controls])


def word_card(report: WordReport) -> discord.Embed:
    """Make the embed that says which games accept a word, and then gives its meanings and hooks.

    A hook is a letter that makes another word when it is put in front or behind.
    """
    facts = report.facts
    bee_note = "suggested here" if report.is_suggested else report.bee.reason
    answers = [
        *map(_game_line, facts.games),
        _answer_line("Spelling Bee", report.bee.answer, bee_note),
    ]
    notes = []
    if not all([*facts.front_hooks.values(), *facts.back_hooks.values()]):
        notes.append("† not sure in every game")
    if facts.lacks_enable:
        notes.append("ENABLE is not installed, so many rare words are missing")
    meanings = _meanings_text(facts.word, facts.definition)
    if meanings:
        notes.append("Definitions are model-written, or from WordNet 3.0 (Princeton)")
    else:
        link = wiktionary_url(facts.word)
        meanings = f"I have no definition for this word. [Try Wiktionary]({link})."
    hooks = f"Front: {_hooks_text(facts.front_hooks)}\nBack: {_hooks_text(facts.back_hooks)}"
    return embed(facts.word, "\n".join([*answers, "", meanings]), " · ".join(notes), Hooks=hooks)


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


def _game_line(game: GameAnswer) -> str:
    """Write whether a tile game accepts a word, with its points or what the player's app did."""
    if game.validity is Validity.NO:
        note = "your app refused it" if game.is_players_own else ""
    else:
        note = "your app accepted it" if game.is_players_own else f"{game.points} pts"
    return _answer_line(game.title, game.validity, note)


def _answer_line(title: str, answer: str, note: str) -> str:
    """Write one game's answer as a line, such as "✅ Scrabble: **yes** · 11 pts"."""
    line = f"{_ANSWER_EMOJI[answer]} {title}: **{answer}**"
    return f"{line} · {note}" if note else line


def _hooks_text(hooks: dict[str, bool]) -> str:
    """Write the letters that extend a word, with a dagger on each not sure in every game."""
    return " ".join(hook if is_sure else f"{hook}†" for hook, is_sure in hooks.items()) or "none"


def _meanings_text(word: str, found: Definition) -> str:
    """Write a word's clue, then a few more senses of the word and of any word it is a form of."""
    most = 4 if len(found.senses) == 1 else 2
    blocks = [_sense_line(found.clue)] if found.clue else []
    for headword, senses in found.further_senses().items():
        lines = [] if headword == word else [f"A form of **{headword}**"]
        lines += map(_sense_line, _pick_varied_senses(senses, most))
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _pick_varied_senses(senses: list[Sense], most: int) -> list[Sense]:
    """Pick up to `most` senses, in order, with one of each part of speech before any second."""
    parts = [sense.part for sense in senses]
    kept = sorted(range(len(parts)), key=lambda i: parts[:i].count(parts[i]))[:most]
    return [senses[i] for i in sorted(kept)]


def _sense_line(sense: Sense) -> str:
    """Write one sense as a line: its part of speech in italics, then its shortened text."""
    return f"*{sense.part}* · {plain(cut(sense.text[0].upper() + sense.text[1:], 240))}"
