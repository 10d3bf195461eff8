"""How a choice is expected to end the game, in a few words."""

from bot.solver import Advice
from bot.solver.engine.reasons import draws_text


def percent(chance: float) -> int:
    """Round an estimated chance to a percentage from 1 to 99, since it is never a certainty."""
    return max(1, min(99, round(100 * chance)))


def short_outcome(choice: Advice) -> str:
    """Say how a searched choice ends the game, like "wins by 9" or "should win 6 of 8".

    The score must be known. The text is empty if the search did not follow the choice to the end.
    """
    if draws := choice.draws:
        if draws.total == 1:  # the opponent's whole rack is known
            return draws_text(draws)
        verb = "wins" if draws.is_proven else "should win"
        return f"{verb} {draws.wins} of {draws.total}"
    if choice.margin is None:
        return ""
    if choice.margin == 0:
        return "ties" if choice.proven else "should tie"
    verb, by = "win" if choice.margin > 0 else "lose", abs(choice.margin)
    return f"{verb}s by {by}" if choice.proven else f"should {verb} by {by}"
