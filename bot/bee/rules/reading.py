"""Tell guesses from chat, and take the words out of what people type."""

import re

from bot.solver.errors import InputError
from bot.solver.hive.honeycomb import SHORTEST_WORD
from bot.solver.words.letters import fold, read_letters
from bot.solver.words.lexicon import LONGEST_WORD

# Mentions, custom emoji, timestamps and the like.
_DISCORD_TAG = re.compile(r"<(?:[@#][!&]?\d+|(?:a?:|t:|/)[^<>]{1,100})>")
_LINK = re.compile(r"(?:HTTPS?://|WWW\.)\S+")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
#: A link counts as one word that fits no honeycomb.
_A_LINK = "0"


def words_in(text: str) -> list[str]:
    """The words of a text in upper case. An apostrophe stays in its word: WE'LL is not WELL."""
    return _WORD.findall(_LINK.sub(f" {_A_LINK} ", fold(_DISCORD_TAG.sub(" ", text))))


def could_fit(word: str, honeycomb: str) -> bool:
    """Whether a word is long enough and uses only the seven letters."""
    return len(word) >= SHORTEST_WORD and set(word) <= set(honeycomb)


def read_guess(text: str, honeycomb: str, *, addressed: bool) -> list[str]:
    """The distinct words that a message guesses, or none if it is chat.

    A message that is `addressed` to the bot is always a guess. Any other is one when at least
    half of its words could fit; its short words are then taken for chatter.
    """
    words = words_in(text)
    if not addressed:
        if 2 * sum(could_fit(word, honeycomb) for word in words) < len(words):
            return []
        words = [word for word in words if len(word) >= SHORTEST_WORD]
    return list(dict.fromkeys(word for word in words if not word.isdigit()))


def read_word(text: str) -> str:
    """One word, as typed into a command."""
    if len(words_in(text)) > 1 and len(text.split()) > 1:
        raise InputError("Give me one word at a time.")
    word = read_letters(text.strip().strip("*_?"), "a word")
    if not 2 <= len(word) <= LONGEST_WORD:
        raise InputError(f"A word has 2 to {LONGEST_WORD} letters.")
    return word


def read_words(text: str) -> list[str]:
    """One word or several, with spaces or commas between them, each once."""
    typed = [part for part in re.split(r"[\s,;]+", text) if part.strip("\"'“”‘’.")]
    return list(dict.fromkeys(map(read_word, typed or [text])))
