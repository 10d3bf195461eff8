"""The one sentence that tells a player why a choice is good."""

from collections.abc import Sequence

from bot.solver.engine.choices import DrawCount
from bot.solver.engine.leaves import leave_value
from bot.solver.engine.moves import Move
from bot.solver.tiles.games import BLANK, FULL_RACK, in_order, leave_of

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BAGFULS = ("tiles", "pairs of tiles", "sets of three tiles")
#: A difference of this many points is worth a mention.
NOTABLE = 5


def move_reason(
    move: Move, laid: str, *, bag_is_empty: bool, low_reply: float | None = None
) -> str:
    """Return a short sentence on why a move is good, like "26 points and keeps your blank".

    `laid` is the tiles that it lays. `low_reply` is the opponent's average reply, and is given only
    if it is notably low.
    """
    points, leave = points_text(move.points), leave_of(move.rack, laid)
    if not leave:
        if bag_is_empty:
            return f"{points} and goes out"
        return f"{points} with all {'seven' if len(move.rack) == FULL_RACK else 'your'} tiles"
    if bag_is_empty:
        return f"{points} and leaves {leave}"
    if BLANK in leave:
        return f"{points} and keeps {_blanks_text(leave.count(BLANK), move.rack.count(BLANK))}"
    if low_reply is not None:
        return f"{points} and holds the reply to about {low_reply:.0f}"
    if laid.isupper() and len(laid) <= len(leave) and _is_relief(move, leave):
        return f"{points} and gets rid of {in_order(laid)}"
    return f"{points} and keeps {leave}"


def _is_relief(move: Move, leave: str) -> bool:
    """Return whether the tiles that a move keeps are not good, but far better than its bad rack."""
    game = move.board.game
    value = leave_value(game, leave)
    return value < NOTABLE and leave_value(game, move.rack) + NOTABLE <= min(value, 0)


def swap_reason(rack: str, swap: str) -> str:
    """Return what a swap puts back and what it keeps, like "Swap UUV and keep EIRS"."""
    return f"Swap {swap} and keep {leave_of(rack, swap) or 'nothing'}"


def why_swap(swap: str, best: Move) -> str:
    """Return a clause on why a swap is better than the best move, which it names."""
    game = best.board.game
    scores = f"the best move, {best.word}, scores only {best.points}"
    kept_by_swap = leave_value(game, leave_of(best.rack, swap))
    if best.leave and leave_value(game, best.leave) < kept_by_swap:
        return f"{scores} and leaves you with {best.leave}"
    return f"{scores} and gives them better chances"


def endgame_reason(line: Sequence[Move | None], margin: int, *, proven: bool, scored: bool) -> str:
    """Return the reason for an endgame's first turn, like "Goes out in two and wins by 9".

    `line` is both players' turns to the end, and `margin` is the first player's lead after them.
    Unless the game's score is known (`scored`), the margin is worded as a gain or a loss.
    """
    our_turns = line[::2]
    out = next((turn for turn, move in enumerate(our_turns) if move and not move.leave), None)
    if line[0] is None:
        start = "Passes"
    elif out is None or out > len(_NUMBERS):
        start = points_text(line[0].points)
    else:
        start = f"Goes out in {_NUMBERS[out - 1]}" if out else "Goes out"
    if margin == 0:
        verb, rest = ("tie", "") if scored else ("break", " even")
    elif scored:
        verb, rest = "win" if margin > 0 else "lose", f" by {abs(margin)}"
    else:
        verb, rest = "gain" if margin > 0 else "lose", f" {points_text(abs(margin))} overall"
    return f"{start} and {verb}s{rest}" if proven else f"{start} and should {verb}{rest}"


def draws_reason(move: Move | None, swap: str, count: DrawCount) -> str:
    """Return the sentence that explains a move, swap or pass by how many draws it wins with.

    An example is "26 points and wins with 6 of the 8 tiles that could be in the bag".
    """
    if move is None:
        start = f"Swaps {swap}" if swap else "Passes"
    elif left := count.in_bag - count.drawn:
        start = f"{points_text(move.points)}, leaves {'one' if left == 1 else 'two'} in the bag,"
    else:
        start = points_text(move.points)
    return f"{start} and {draws_text(count)}"


def draws_text(count: DrawCount) -> str:
    """Say how a choice's draws come out, like "wins whichever tile is in the bag"."""
    if count.wins:
        verb, number = "win", count.wins
    else:
        verb, number = ("tie", count.ties) if count.ties else ("lose", count.losses)
    result = f"{verb}s" if count.is_proven else f"should {verb}"
    if count.total == 1:  # the opponent's whole rack is known
        return result
    if number == count.total:
        return f"{result} whichever {'tile is' if count.in_bag == 1 else 'tiles are'} in the bag"
    if 0 < count.drawn < count.in_bag:
        ways = "possible draws"
    else:
        ways = f"{_BAGFULS[count.in_bag - 1]} that could be in the bag"
    text = f"{result} with {number} of the {count.total} {ways}"
    if count.wins and count.ties:
        return f"{text}, and {'ties' if count.is_proven else 'tie'} with {count.ties}"
    return text


def _blanks_text(kept: int, held: int) -> str:
    """Name the blanks that a move keeps of those held, like "your blank" or "two blanks"."""
    if kept == held:
        return "your blank" if kept == 1 else "your blanks"
    return "a blank" if kept == 1 else "two blanks"


def points_text(number: int) -> str:
    """Write a number of points, like "1 point" or "26 points"."""
    return "1 point" if number == 1 else f"{number} points"
