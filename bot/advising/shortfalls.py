"""Why one choice is worth less than the best, in words that do not give the best move away.

A choice's worth is its points, the tiles that it keeps, and the board that it leaves. Whichever of
the three costs the most is the cause that is named, unless a search shows how the game would end.
"""

from bot.advising.outcomes import percent
from bot.solver import Advice
from bot.solver.engine import leave_value
from bot.solver.engine.choices import DrawCount
from bot.solver.engine.leaves import PRE_ENDGAME_BAG
from bot.solver.engine.reasons import points_text
from bot.solver.tiles.games import BLANK, FULL_RACK, leave_of
from bot.solver.tiles.position import Position

#: Late in a game, a chance to win that is this much lower is named as the cause.
NOTABLE_CHANCE = 0.05


def shortfall(position: Position, played: Advice, best: Advice) -> str:
    """Say why a played choice is worse than the engine's best, as a clause to follow "It".

    An example is "scores 12 points less than the best move".
    """
    if ending := _in_the_ending(position, played, best):
        return ending
    if played.move is None and best.move:
        return f"scores nothing, when the best move scores {points_text(best.move.points)}"
    if played.move is None and not played.swap:
        return "keeps the same tiles, when a swap would improve them"
    game, kept, best_kept = position.board.game, _kept(position, played), _kept(position, best)
    points = _points(best) - _points(played)
    tiles = 0 if position.bag == 0 else leave_value(game, best_kept) - leave_value(game, kept)
    board = best.worth - played.worth - points - tiles
    if points >= max(tiles, board):
        return _in_points(points, kept, best)
    if tiles >= board or played.move is None:
        return _in_tiles(position, kept, best_kept, "move" if best.move else "swap")
    if position.bag == 0:
        return f"leaves you with {kept} still to play"
    if played.move.opens_triple and not (best.move and best.move.opens_triple):
        return "opens a triple-word square for the other player"
    return "leaves the other player better openings than the best choice does"


def chance_given_up(position: Position, played: Advice, best: Advice) -> float:
    """Return how much less likely a played choice is to win than the best, as the bag runs out.

    It is 0 at other stages of a game, and unless both choices were played out with a known score.
    """
    is_late = position.bag is not None and 0 < position.bag <= PRE_ENDGAME_BAG
    if not is_late or played.chance is None or best.chance is None:
        return 0
    return best.chance - played.chance


def _in_the_ending(position: Position, played: Advice, best: Advice) -> str | None:
    """Return a clause on how a played choice ends the game worse than the best, or else None."""
    if position.bag == 0 and played.margin is not None and best.margin is not None:
        if position.lead is None:
            return f"ends {points_text(best.margin - played.margin)} behind the best choice"
        ours, theirs = _result(played.margin), _result(best.margin)
        if not (played.proven and best.proven):
            return f"should lead to {ours}, and the best choice to {theirs}"
        return f"leads to {ours} with best play, and the best choice to {theirs}"
    if played.draws and best.draws and (fewer := _in_draws(played.draws, best.draws)):
        return fewer
    if position.is_ended_by_run(position.scoreless + 1):
        if played.move is None and best.move:
            return "ends the game, when playing on is better"
        if played.move and best.move is None:
            return "plays on, when a scoreless turn would end the game in your favor"
    elif position.is_ended_by_run(position.scoreless + 2):
        is_behind = position.lead is not None and position.lead < 0
        if played.move is None and best.move and is_behind:
            return "lets the other player end the game while they are ahead"
    return _in_chances(position, played, best)


def _in_chances(position: Position, played: Advice, best: Advice) -> str | None:
    """Return a clause on how a played choice is less likely to win than the best, or else None.

    Two choices whose last draws were both searched differ only in that chance and in their margins.
    """
    if chance_given_up(position, played, best) >= NOTABLE_CHANCE:
        ours, theirs = percent(played.chance or 0), percent(best.chance or 0)
        return f"wins about {ours}% of the time, and the best choice about {theirs}%"
    if played.draws and best.draws:
        return "comes out a little worse over the possible draws"
    return None


def _in_draws(played: DrawCount, best: DrawCount) -> str | None:
    """Return a clause on how a played choice wins less often than the best one, or else None.

    Wins are counted over the possible draws of the bag's last tiles.
    """
    if played.wins / played.total >= best.wins / best.total:
        return None
    is_proven = played.is_proven and best.is_proven
    if played.total == 1:  # the opponent's whole rack is known
        return "gives up a win" if is_proven else "seems to give up a win"
    ours = f"{played.wins or 'none'} of the {played.total} possible draws"
    theirs = best.wins if best.total == played.total else f"{best.wins} of {best.total}"
    return f"{'wins' if is_proven else 'should win'} with {ours}, and the best choice with {theirs}"


def _in_points(points: int, kept: str, best: Advice) -> str:
    """Return a clause which says that a choice scores `points` less than the best move.

    If the choice leaves some tiles `kept` and the best move uses all seven, it says that too.
    """
    clause = f"scores {points_text(points)} less than the best move"
    if kept and best.move and len(best.move.tiles) == FULL_RACK:
        return f"{clause}, which uses all seven tiles"
    return clause


def _in_tiles(position: Position, kept: str, best_kept: str, best_kind: str) -> str:
    """Return a clause on why the tiles `kept` are worse than those that the best choice keeps.

    `best_kind` is what to call that choice: "move" or "swap".
    """
    for tile, name in ((BLANK, "a blank"), ("S", "an S")):
        if kept.count(tile) < best_kept.count(tile):
            return f"gives up {name} that the best {best_kind} keeps"
    if kept and leave_value(position.board.game, kept) < 0:
        return (
            f"leaves you with {kept}, which is harder to play than what the best {best_kind} keeps"
        )
    return f"gives up good tiles that the best {best_kind} keeps"


def _result(margin: int) -> str:
    """Describe a final lead, like "a win by 9", "a tie" or "a loss by 3"."""
    if margin == 0:
        return "a tie"
    return f"a win by {margin}" if margin > 0 else f"a loss by {-margin}"


def _points(choice: Advice) -> int:
    """Return the points that a choice scores."""
    return choice.move.points if choice.move else 0


def _kept(position: Position, choice: Advice) -> str:
    """Return the tiles that stay on the user's rack after a choice."""
    return choice.move.leave if choice.move else leave_of(position.rack, choice.swap)
