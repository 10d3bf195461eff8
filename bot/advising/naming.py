"""How choices are named and listed, on the command line and in Discord alike."""

from collections.abc import Callable, Collection, Iterable, Iterator

from bot.advising.grading import Grade
from bot.solver import Advice, Lexicon
from bot.solver.engine.reasons import NOTABLE
from bot.solver.tiles.entries import bracketed


def choice_name(choice: Advice, show: Callable[[str], str] = bracketed) -> str:
    """Name a choice in a few words, such as `PIZ(Z)A 8F`, `Swap UUV` or `Pass`.

    `show` is given the word, with its blanks in lower case, or the tiles to swap.
    """
    if choice.move:
        return f"{show(choice.move.written)} {choice.move.at}"
    return f"Swap {show(choice.swap)}" if choice.swap else "Pass"


def played_name(grade: Grade, show: Callable[[str], str] = bracketed) -> str:
    """Name the turn that was graded, like `HONEY 8F`, `Pass` or `HOSUE 8F (challenged off)`.

    `show` formats the word, which has its blanks in lower case, or the tiles to swap.
    """
    if grade.withdrawn:
        start, written = grade.withdrawn
        return f"{show(written)} {start} (challenged off)"
    return choice_name(grade.played, show)


def without_idle_pass(choices: Iterable[Advice]) -> Iterator[Advice]:
    """Yield ranked choices, leaving out the pass unless it is the best or close to it."""
    best = None
    for choice in choices:
        best = best or choice
        if choice.move or choice.swap or choice.worth > best.worth - NOTABLE:
            yield choice


def marked_words(words: Lexicon, choice: Advice, accepted: Collection[str] = ()) -> list[str]:
    """List the words of a choice that are only probably valid, less any known to be `accepted`."""
    made = choice.move.words if choice.move else ()
    return [word for word in made if words.is_marked(word) and word not in accepted]


def best_sure_move(
    words: Lexicon, choices: Iterable[Advice], accepted: Collection[str] = ()
) -> Advice | None:
    """Return a safe alternative if the top choice makes a word that is only probably valid.

    That is the highest ranked move with no such word, where those in `accepted` count as valid.
    Return None if the top choice is safe, or if no move is.
    """
    ranked = iter(choices)
    best = next(ranked, None)
    if best is None or not marked_words(words, best, accepted):
        return None
    return next((c for c in ranked if c.move and not marked_words(words, c, accepted)), None)
