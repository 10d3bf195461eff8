"""The names of boards, and the captions in which a player names a game and gives its score."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count

from bot.solver import InputError

LONGEST_NAME = 30
FIRST_NAME = "My game"

_LONGEST_CAPTION = 200
_HINT = re.compile(
    r"(?<!\bno )(?:\b(?:just|only|give|me|an?|one) )*\bhints?\b(?: (?:please|pls|only)\b)?", re.I
)
_SCORE = re.compile(r"(?<![\w/:-])([0-9]{1,4}) ?(?:[-–—]|to) ?([0-9]{1,4})(?![\w/:-])", re.I)
_MINE = r"\b(?:me:?|I have) (?P<mine>[0-9]{1,4})\b"
_THEIRS = r"\b(?:(?:them|him|her):?|s?he has|they have) (?P<theirs>[0-9]{1,4})\b"
_SPELLED_SCORES = (
    re.compile(rf"{_MINE},? (?:and )?{_THEIRS}", re.I),
    re.compile(rf"{_THEIRS},? (?:and )?{_MINE}", re.I),
)
_VERSUS = re.compile(r"(?:^v|\b(?:vs|versus|against|game with))\b[.:]? *([^,;:!?()|]+)", re.I)
_BEHIND = re.compile(r"\b(?:down|losing|behind|trailing)\b", re.I)
_AHEAD = re.compile(r"\b(?:up|winning|ahead|leading)\b", re.I)
#: Words that end a name, or show that the text beside a score is not one.
_CHAT = re.compile(
    r"\b(?:scores?|it|its|i|im|is|now|what|whats|help|please|pls|best|move|currently|still|tied"
    r"|down|losing|behind|trailing|up|winning|ahead|leading|ok|ugh|lol|thanks|hi|hey)\b",
    re.I,
)


@dataclass(frozen=True)
class Caption:
    """What a player wrote with a screenshot."""

    name: str = ""
    #: The player's score, then the opponent's.
    scores: tuple[int, int] | None = None
    wants_hint: bool = False


def read_name(text: str) -> str:
    """Tidy a typed name for a board, or raise InputError if it is empty or too long."""
    visible = "".join(char for char in text if char.isprintable() or char.isspace())
    name = " ".join(visible.split()).strip("\"'“” ")
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"A board's name has 1 to {LONGEST_NAME} characters.")
    return name


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """Return a board name that is not `taken`: `wanted`, with a number after it if need be.

    If `wanted` is empty, make one up, such as `Game 2`.
    """
    used = {name.casefold() for name in taken}
    if not wanted and not used:
        return FIRST_NAME
    stem = wanted[: LONGEST_NAME - 3].rstrip() or "Game"
    names = chain([wanted], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if name and name.casefold() not in used)


def is_made_up(name: str) -> bool:
    """Return whether a name is one that the bot gives to a board that the player has not named."""
    return bool(re.fullmatch(rf"{FIRST_NAME}|Game [0-9]+", name))


def is_called(name: str, said: str) -> bool:
    """Return whether `said`, a name in a caption, refers to the board called `name`.

    For example, Mom refers to the boards Mom, vs Mom and Mom 2.
    """
    pattern = rf"(?:vs\.? )?{re.escape(said.casefold())}(?: [0-9]+)?"
    return bool(re.fullmatch(pattern, name.casefold()))


def read_caption(text: str, names: Iterable[str] = ()) -> Caption:
    """Find a game's name, its score and a wish for a hint in a caption like `vs Mom 120-98`.

    A name needs a word such as `vs` before it, a score beside it, or to be one of the player's
    `names` already. Anything else is chat, and is passed over.
    """
    text, hints = _HINT.subn(",", " ".join(text[:_LONGEST_CAPTION].split()))
    scores, rest = _take_scores(text)
    bare = rest.strip(" ,.:;!-–—()")
    if any(is_called(name, bare) for name in names):
        said = bare
    elif versus := _VERSUS.search(rest):
        said = _CHAT.split(versus[1].split(". ")[0])[0]
    elif scores and re.fullmatch(r"[^\W\d]+(?: \w+)?", bare) and not _CHAT.search(bare):
        said = bare
    else:
        said = ""
    with suppress(InputError):
        return Caption(read_name(said.strip(" .-–—")), scores, bool(hints))
    return Caption("", scores, bool(hints))


def read_lone_score(text: str) -> tuple[int, int] | None:
    """Return the score in a message that is nothing else, like `120-98`, or else None."""
    scores, rest = _take_scores(" ".join(text[:_LONGEST_CAPTION].split()))
    return scores if not rest.strip(" ,.!") else None


def _take_scores(text: str) -> tuple[tuple[int, int] | None, str]:
    """Return the one score in a caption, the player's first, and the caption without it."""
    for pattern in _SPELLED_SCORES:
        if found := pattern.search(text):
            return (int(found["mine"]), int(found["theirs"])), pattern.sub(",", text)
    pairs = _SCORE.findall(text)
    if len(pairs) != 1:
        return None, text
    mine, theirs = map(int, pairs[0])
    # People put the leader first, as in "down 120-98".
    if (_BEHIND.search(text) and mine > theirs) or (_AHEAD.search(text) and mine < theirs):
        mine, theirs = theirs, mine
    return (mine, theirs), _SCORE.sub(",", text)
