"""How choices are named and listed, on the command line and in Discord alike."""

from collections.abc import Callable, Iterable, Iterator

from bot.solver import Advice
from bot.solver.engine.reasons import NOTABLE
from bot.solver.tiles.entries import bracketed


def choice_name(choice: Advice, show: Callable[[str], str] = bracketed) -> str:
    """Name a choice in a few words, such as `PIZ(Z)A 8F`, `Swap UUV` or `Pass`.

    `show` is given the word, with its blanks in lower case, or the tiles to swap.
    """
    if choice.move:
        return f"{show(choice.move.written)} {choice.move.at}"
    return f"Swap {show(choice.swap)}" if choice.swap else "Pass"


def without_idle_pass(choices: Iterable[Advice]) -> Iterator[Advice]:
    """Yield ranked choices, leaving out the pass unless it is the best or close to it."""
    best = None
    for choice in choices:
        best = best or choice
        if choice.move or choice.swap or choice.worth > best.worth - NOTABLE:
            yield choice
