"""How the screens of advice describe one move, swap or pass: at length, and as a list's line."""

from bot.advising.advice import MovesPage, choice_key
from bot.advising.outcomes import percent, short_outcome
from bot.solver import Advice
from bot.solver.engine.reasons import draws_text
from bot.solver.tiles.position import Position
from cogs.tiles.wording import name_of, word
from cogs.ui.text import and_list, censored, count, cut, plain

#: The characters in a line of text on a phone.
LINE_LENGTH = 38
#: A chance to win is given beside a proven count of draws if it differs from it by this much.
_NOTABLE_CHANCE = 0.03


def about(choice: Advice, found: MovesPage, *, is_brief: bool = False) -> list[str]:
    """Return the lines on a move, swap or pass: its name, why, its other words and its meaning.

    A brief account leaves out the chance to win, and cuts the meaning to one line.
    """
    move, name = choice.move, name_of(choice)
    sentences = _reason_sentences(choice)
    if move and move.words[1:]:
        sentences.append(f"Also makes {and_list([censored(word) for word in move.words[1:]], 7)}.")
    if not is_brief:
        sentences += _chance_sentences(choice)
    probable = [word for word in move.words if word in found.probable] if move else []
    if probable:
        name += " †"
        verb = "is" if len(probable) == 1 else "are"
        sentences.append(f"† {and_list(probable)} {verb} only probably valid.")
    lines = [f"### {name}", " ".join(sentences)]
    if found.meaning:
        longest = LINE_LENGTH if is_brief else 2 * LINE_LENGTH
        lines.append(f"*{plain(cut(found.meaning, longest))}*")
    return list(filter(None, lines))


def _reason_sentences(choice: Advice) -> list[str]:
    """Return the sentences that give a choice's points and reason, without naming it again."""
    reason, name = censored(choice.reason), name_of(choice)
    if choice.move:
        points = count(choice.move.points, "point")
        if reason.startswith(points):
            return [f"{reason}."]
        return [f"{points}.", f"{reason}."] if reason else [f"{points}."]
    if choice.swap and choice.draws:
        reason = draws_text(choice.draws).capitalize()
    return [] if reason == name else [f"{reason.replace(f'{name} and keep', 'Keep')}."]


def _chance_sentences(choice: Advice) -> list[str]:
    """Return a sentence with a choice's chance to win, unless its reason says as much.

    A proven count of draws says as much, except when the opponent's last turn makes some of those
    draws likelier than others.
    """
    chance, draws = choice.chance, choice.draws
    if chance is None or "for certain" in choice.reason:
        return []
    if not (draws and draws.is_proven):
        return [f"You win about {percent(chance)}%."]
    if abs(chance - draws.share) < _NOTABLE_CHANCE:
        return []
    return [f"Going by their last turn, you win about {percent(chance)}%."]


def line_of_play(choice: Advice) -> list[str]:
    """Return a line with the turns expected after a move in an endgame, or none if it has none."""
    turns = []
    for number, move in enumerate(choice.line):
        done = f"{word(move.written)} {move.at} ({move.points})" if move else "pass"
        turns.append(f"{'you' if number % 2 else 'they'} {done}")
    if not turns:
        return []
    return [f"Then {', '.join(turns)}. {'Proven' if choice.proven else 'Not proven'}."]


def list_line(choice: Advice, found: MovesPage, position: Position) -> str:
    """Return the line for a move, swap or pass in a list: its points, name and the tiles it keeps.

    In place of its tiles, the best move whose words are all surely valid says so, and a choice that
    was searched to the end of the game says how that comes out.
    """
    move, name = choice.move, name_of(choice)
    outcome = short_outcome(choice) if position.scores else ""
    if move is None:
        return f"`  0` {name} · {outcome}" if outcome else f"`  0` {name}"
    if not found.probable.isdisjoint(move.words):
        name += " †"
    if found.sure and choice_key(choice) == choice_key(found.sure):
        return f"`{move.points:>3}` {name} · **best sure move**"
    leave = f"keeps {censored(move.leave)}" if move.leave else "all tiles"
    return f"`{move.points:>3}` {name} · {outcome or leave}"
