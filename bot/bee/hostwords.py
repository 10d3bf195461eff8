"""The host's file of word changes, which holds for every server."""

import re
from pathlib import Path

from bot.bee.rules.house import NO_CHANGES, HouseWords, WordStatus, could_score
from bot.bee.rules.reading import read_word
from bot.config import Settings
from bot.environment import ConfigError
from bot.solver import InputError
from bot.solver.errors import quoted
from bot.solver.words.textfile import decode, read_limited

_STATUSES = {
    "answer": WordStatus.ANSWER,
    "bonus": WordStatus.BONUS,
    "blocked": WordStatus.BLOCKED,
    "block": WordStatus.BLOCKED,  # as /settings word has it
}


def load_host_words(settings: Settings) -> HouseWords:
    """Read the file of words that the bot's host allows or blocks in every server.

    If no file is configured and the default one is absent, no word is changed.
    """
    path = settings.word_changes or settings.home / "word-changes.txt"
    return _read_changes(path) if settings.word_changes or path.exists() else NO_CHANGES


def _read_changes(path: Path) -> HouseWords:
    """Read a file of word changes, or raise a ConfigError that names the bad line."""
    statuses: dict[str, WordStatus] = {}
    where = str(path)
    try:
        for number, line in enumerate(decode(read_limited(path)).splitlines(), 1):
            where = f"{path}, line {number}"
            if fields := re.findall(r"[^\s,;:=\"'“”‘’]+", line.partition("#")[0]):
                word, status = _read_change(fields)
                if statuses.setdefault(word, status) is not status:
                    raise InputError(f"An earlier line says that {word} is {statuses[word]}.")
    except InputError as error:
        raise ConfigError(f"{where}: {error}") from None
    return HouseWords(statuses)


def _read_change(fields: list[str]) -> tuple[str, WordStatus]:
    """Turn the fields of one line of the file into a word and its status."""
    if len(fields) != 2 or fields[1].lower() not in _STATUSES:
        raise InputError(
            f"{quoted(' '.join(fields))} is not a word followed by answer, bonus or blocked."
        )
    word, status = read_word(fields[0]), _STATUSES[fields[1].lower()]
    if status is not WordStatus.BLOCKED and not could_score(word):
        raise InputError(
            f"{word} can never score. A word needs 4 letters or more, of at most 7 kinds, "
            "and must not be a slur."
        )
    return word, status
