"""CGP, the one-line format for a position that Macondo and Woogles write.

It has the rows, the racks, the scores, a count of scoreless turns, and then options. Slashes part
the rows, and a number stands for that many empty squares:

    15/15/15/15/15/15/15/5HONEY5/15/15/15/15/15/15/15 ADLLSU?/ 0/22 0 bdn CrosswordGame;

Two options are our own. `me 2;` says that the user is not the one to move, and `over yes;` that the
game has ended with these scores.
"""

import re
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.games import EMPTY, FULL_RACK, TileGame, read_rack
from bot.solver.tiles.recordfields import check_variant, game_of_board, unused_notes

_ROWS = re.compile(r"(?<!\S)(?:[^\s/.]{1,45}/){10,20}[^\s/.]{1,45}(?!\S)")
_NUMBER = r"[-+]?[0-9]{1,4}"
#: A rack may come without its slash, but not in small letters, which would be an option's name.
_RACKS = re.compile(r"((?:[^\s/0-9]*/)+[^\s/0-9;]*|[A-Z?_*]+)(?:[ ,;]+|$)")
_SCORES = re.compile(rf"({_NUMBER}(?: ?/ ?{_NUMBER})+|{_NUMBER}(?:,? |[-:,]){_NUMBER})(?:[ ,;]+|$)")
_COUNT = re.compile(r"([0-9]{1,4})(?:[ ,;]+|$)")
_HONORED = ("bb", "bdn", "ld", "lex", "mcnz", "me", "over", "var")


class Cgp(NamedTuple):
    """A position that was read from CGP. The first rack and the first score are the user's own."""

    rows: list[str]
    racks: tuple[str, str]
    scores: tuple[int, int] | None
    scoreless: int
    #: The value of each option, by its name in lower case.
    options: dict[str, str]
    #: Whatever stands before the rows.
    title: str

    @property
    def game(self) -> TileGame | None:
        """The game whose board the position names, if it names one."""
        return game_of_board(self.options["bdn"]) if "bdn" in self.options else None

    @property
    def is_my_turn(self) -> bool:
        """Whether the user is the one to move."""
        return self.options.get("me") != "2"

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences that tell the user which parts of this CGP text the bot ignores."""
        unused = [f"{k} {v}".strip() for k, v in self.options.items() if k not in _HONORED]
        if self.title:
            unused.insert(0, self.title)
        return unused_notes(self.options.get("lex"), unused)

    def check_rules(self, game: TileGame) -> None:
        """Raise InputError if an option sets a rule that this game does not have."""
        for option, rule, ours in (
            ("bb", "the bonus for using all seven tiles", game.all_tiles_bonus),
            ("mcnz", "the number of scoreless turns that end a game", game.ending.scoreless_turns),
        ):
            if (theirs := self.options.get(option, str(ours))) != str(ours):
                raise InputError(
                    f"That position has {quoted(f'{option} {theirs}')}, but in {game.title} {rule} "
                    f"is {ours}. Name its game, or take that option out."
                )


def read_cgp(text: str) -> Cgp | None:
    """Parse a CGP position, or return None if the text is not CGP.

    Several positions, a third player, or an unknown language or variant raise InputError.
    """
    text = " ".join(re.sub("[`\"'“”]", " ", text).split())
    found = _ROWS.search(text)
    if found is None or not re.search("[0-9]", found[0]) or re.search("[-_]", found[0]):
        return None
    if _ROWS.search(text, found.end()):
        raise InputError("That has several CGP positions. Give me one.")
    rows = re.sub("[0-9]{1,2}", lambda run: EMPTY * int(run[0]), found[0]).split("/")
    racks_text, rest = _take(_RACKS, _close_up_racks(text[found.end() :].strip()))
    scores_text, rest = _take(_SCORES, rest)
    count, rest = _take(_COUNT, rest) if scores_text else ("", rest)
    racks = [read_rack(rack, FULL_RACK) if rack else "" for rack in racks_text.split("/")]
    scores = [int(number) for number in re.findall(r"(?<![0-9])-?[0-9]+", scores_text)]
    if len(racks) > 2 or len(scores) > 2:
        raise InputError("That position has a third player, and I follow games of two.")
    options = _read_options(rest)
    _check_own_options(options)
    check_variant(options.get("ld"), options.get("lex"), options.get("var"))
    if len(racks) == 1:
        racks.append("")
    if options.get("me") == "2":
        racks.reverse()
        scores.reverse()
    pair = (scores[0], scores[1]) if scores else None
    title = text[: found.start()].strip()
    return Cgp(rows, (racks[0], racks[1]), pair, int(count or 0), options, title)


def _close_up_racks(fields: str) -> str:
    """Return the fields after a CGP line's rows without spaces around the slash between racks."""
    fields = re.sub(r"^([^\s/]*) ?/ ?(?=[A-Z?]+(?: |$))", r"\1/", fields)
    return re.sub(r"^([^\s/]+) /", r"\1/", fields)


def _check_own_options(options: dict[str, str]) -> None:
    """Raise InputError unless a CGP line's `me` is 1 or 2 and its `over` yes or no, if given."""
    for name, values in (("me", ("1", "2")), ("over", ("yes", "no"))):
        if name in options and options[name] not in values:
            given = quoted(f"{name} {options[name]}".strip())
            raise InputError(f"I can't read {given}. Write {name} {' or '.join(values)}.")


def _take(field: re.Pattern[str], text: str) -> tuple[str, str]:
    """Return the field that some text starts with, or "" if there is none, and the rest."""
    found = field.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def _read_options(text: str) -> dict[str, str]:
    """Parse options like `bb 50; lex NWL23;`, or raise InputError if the text is something else."""
    options: dict[str, str] = {}
    for option in filter(None, (part.strip(" ,.") for part in text.split(";"))):
        name, _, value = option.partition(" ")
        if not name.isalpha():
            raise InputError(
                f"I can't read {quoted(option)}. After its rows, CGP has the racks, the scores and "
                "the scoreless turns, like ADLLSU?/ 0/22 0."
            )
        if name.lower() in _HONORED and " " in value:
            raise InputError(f"I can't read {quoted(option)}. Each option ends with a semicolon.")
        if options.setdefault(name.lower(), value) != value:
            raise InputError(f"That position has the option {quoted(name)} twice.")
    return options
