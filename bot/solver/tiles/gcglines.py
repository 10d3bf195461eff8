"""Sorting the lines of a GCG record into pragmas, turns and text that is not used."""

import re

from bot.solver.errors import InputError

#: A line with a player, what they did, its points and their total, and perhaps a remark.
EVENT = re.compile(r">([^:]{1,60}):(.{0,80}?) ([+-]{0,2}[0-9]{1,4}) (-?[0-9]{1,5})(?: [^0-9].*)?")
_HONORED = re.compile(
    r"#(player[12]|rack[12]|incomplete|me|over|character-encoding|lexicon|tile-distribution"
    r"|game-type|board-layout)"
)
_GIVEN_ONCE = ("#me", "#lexicon", "#tile-distribution", "#game-type", "#board-layout")


def read_pragmas(lines: list[str]) -> dict[str, str]:
    """Map the name of each `#` line of a GCG record, such as `#lexicon`, to its last value.

    Raise InputError if a line that may be given only once has two values, or if `#over` has any but
    `yes`.
    """
    pragmas: dict[str, str] = {}
    for line in lines:
        if line.startswith("#"):
            name, _, value = line.partition(" ")
            if name in _GIVEN_ONCE and pragmas.get(name, value) != value:
                raise InputError(f"That record has {name} twice, with different values.")
            pragmas[name] = value
    if pragmas.get("#over", "") not in ("", "yes"):
        raise InputError("#over takes no value. Take that line out if the game goes on.")
    return pragmas


def unused_parts(lines: list[str]) -> list[str]:
    """List what the bot ignores in a GCG record: names of `#` lines, remarks and stray lines."""
    unused, is_in_note = [], False
    for line in lines:
        if line.startswith("#"):
            name = line.split()[0]
            is_in_note = not _HONORED.fullmatch(name)
            if is_in_note:
                unused.append(name)
        elif event := EVENT.fullmatch(line):
            is_in_note = False
            if remark := line[event.end(4) :].strip():
                unused.append(remark)
        elif re.search(r"\w", line) and not is_in_note and not line.startswith("```"):
            unused.append(line)
    return list(dict.fromkeys(unused))
