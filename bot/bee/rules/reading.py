"""Tell guesses from chat, and take the words out of what people type."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bot.solver.bundled import word_set
from bot.solver.errors import InputError
from bot.solver.hive.honeycomb import SHORTEST_WORD
from bot.solver.words.letters import fold, read_letters
from bot.solver.words.lexicon import LONGEST_WORD, Lexicon

# Mentions, custom emoji, timestamps and the like.
_DISCORD_TAG = re.compile(r"<(?:[@#][!&]?\d+|(?:a?:|t:|/)[^<>]{1,100})>")
_LINK = re.compile(r"(?:HTTPS?://|WWW\.)\S+")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
#: A link counts as one word that fits no honeycomb.
_A_LINK = "0"
#: Laughter, groans, and any word that is drawn out to three of a letter.
_NOISE = re.compile(
    r"(?:[AE]|[BM][UW]?A)?(?:H+[AEI]+){2,}H*|(?:JA){2,}|L(?:OL)+|LMF?AO+|ROFL|A+R+G+H+|U+G+H+"
    r"|A+H+|H+M+|.*([A-Z])\1\1.*"
)


class Shortcut(Enum):
    """The words that do what a button or a command does, when typed alone in a DM."""

    HINT = auto()
    SHUFFLE = auto()
    SCORE = auto()
    HELP = auto()


class MessageReading(NamedTuple):
    """A message's distinct guesses. If it `may_be_chat`, only those that score are answered."""

    words: list[str]
    may_be_chat: bool = False


def words_in(text: str) -> list[str]:
    """Split a text into words in upper case. An apostrophe stays, so WE'LL is not WELL."""
    return _WORD.findall(_LINK.sub(f" {_A_LINK} ", fold(_DISCORD_TAG.sub(" ", text))))


def could_fit(word: str, honeycomb: str) -> bool:
    """Say whether a word is long enough to score and uses only a honeycomb's letters."""
    return len(word) >= SHORTEST_WORD and set(word) <= set(honeycomb)


def read_private(text: str) -> list[str]:
    """Return the distinct words in a form or in /guess, where everything is a guess."""
    return list(dict.fromkeys(word for word in words_in(text) if not word.isdigit()))


def read_message(
    text: str, honeycomb: str, known: Lexicon, *, addressed: bool, just_guessed: bool
) -> MessageReading:
    """Pick out the words that a chat message guesses, which are none if it is only chat.

    A message is `addressed` if it is a DM, mentions the bot or replies to the scoreboard. A word
    with one wrong letter is taken as a guess in such a message. If it is a `known` word, it is also
    one in a list of guesses, and alone from somebody who has `just_guessed`.
    """
    words = words_in(text)
    fitting = [word for word in words if could_fit(word, honeycomb)]
    meant = [word for word in fitting if not is_noise(word)]
    slips = [word for word in words if _is_slip(word, honeycomb) and (addressed or word in known)]
    if len(words) == 1 and not fitting:
        is_guess = not _is_small_talk(words[0]) if addressed else just_guessed and bool(slips)
    else:
        is_list = addressed or len(meant) > 1
        short = [word for word in words if len(word) == 3 and set(word) <= set(honeycomb)]
        guesses = meant + slips + short if is_list else meant
        is_guess = 2 * len(guesses) > len(words)
    if is_guess:
        shortest = 1 if len(words) == 1 else SHORTEST_WORD
        return MessageReading([word for word in read_private(text) if len(word) >= shortest])
    if addressed:  # in a DM, a word that does not fit may be one of another daily's
        return MessageReading(long_words(text), may_be_chat=True)
    could_be = 2 * len(fitting) >= len(words)
    return MessageReading(list(dict.fromkeys(fitting)) if could_be else [], may_be_chat=True)


def long_words(text: str) -> list[str]:
    """Return the distinct words of a text that are long enough to score."""
    return [word for word in read_private(text) if len(word) >= SHORTEST_WORD]


def read_shortcut(text: str, honeycomb: str | None) -> Shortcut | None:
    """Return the command that a DM consists of: hint, shuffle, score or help.

    Return None for any other text, and for a word that could be a guess at `honeycomb`.
    """
    words = [word for word in words_in(text) if word not in ("PLEASE", "PLS")]
    if len(words) != 1:
        return None
    (word,) = words
    if honeycomb and could_fit(word, honeycomb) and honeycomb[0] in word:
        return None
    return Shortcut.HINT if word in ("HINTS", "CLUE") else Shortcut.__members__.get(word)


def is_noise(word: str) -> bool:
    """Say whether a word is laughter, a groan, or is drawn out to three of a letter."""
    return bool(_NOISE.fullmatch(word))


def looks_like_a_guess(text: str) -> bool:
    """Say whether a message has a word of four or more letters that is not small talk."""
    return any(len(w) >= SHORTEST_WORD and not _is_small_talk(w) for w in words_in(text))


def _is_slip(word: str, honeycomb: str) -> bool:
    """Say whether a word looks like a guess with just one letter that the honeycomb lacks."""
    has_one_stray = len(set(word) - set(honeycomb)) == 1
    return has_one_stray and len(word) >= SHORTEST_WORD and not _is_small_talk(word)


def _is_small_talk(word: str) -> bool:
    """Say whether a word is laughter, a groan, or chat such as YEAH and THANKS."""
    return word in word_set("small-talk") or is_noise(word)


def read_word(text: str) -> str:
    """Read one word that was typed into a command, in upper case, or raise InputError."""
    if len(words_in(text)) > 1 and len(text.split()) > 1:
        raise InputError("Give me one word at a time.")
    word = read_letters(text.strip().strip("*_?"), "a word")
    if not 2 <= len(word) <= LONGEST_WORD:
        raise InputError(f"A word has 2 to {LONGEST_WORD} letters.")
    return word


def read_words(text: str) -> list[str]:
    """Read one word or several, with spaces or commas between them, and return each once."""
    typed = [part for part in re.split(r"[\s,;]+", text) if part.strip("\"'“”‘’.")]
    return list(dict.fromkeys(map(read_word, typed or [text])))
