"""Moves, advice, grades and reviews in the form that `wordhive board --json` prints."""

from bot.advising.grading import Grade
from bot.advising.review import Review, ReviewedTurn
from bot.solver import Advice, Lexicon, Move
from bot.solver.tiles.position import Side


def move_json(words: Lexicon, move: Move) -> dict[str, object]:
    """Return a move's fields, with the words in it that need checking."""
    fields = ("at", "word", "points", "blanks", "leave", "words", "opens_triple")
    marked = [word for word in move.words if words.is_marked(word)]
    return {field: getattr(move, field) for field in fields} | {"marked": marked}


def advice_json(words: Lexicon, choice: Advice) -> dict[str, object]:
    """Return the fields of an advised move, swap or pass."""
    return {
        "move": choice.move and move_json(words, choice.move),
        "swap": choice.swap,
        "worth": round(choice.worth, 2),
        "reason": choice.reason,
        "chance": choice.chance,
        "line": [move and move_json(words, move) for move in choice.line],
        "margin": choice.margin,
        "proven": choice.proven,
    }


def grade_json(grade: Grade) -> dict[str, object]:
    """Return the grade of the turn that --played names."""
    return {
        "points": grade.points,
        "rank": grade.rank,
        "loss": round(grade.loss, 2),
        "verdict": grade.verdict,
        "reason": grade.reason,
    }


def costly_turn_json(words: Lexicon, turn: ReviewedTurn, player: str) -> dict[str, object]:
    """Return one of a record's costliest turns, with its actual and its best choice."""
    return {
        "turn": turn.number,
        "player": player,
        "cost": round(turn.grade.loss, 2),
        "done": advice_json(words, turn.grade.played),
        "best": advice_json(words, turn.grade.best),
        "reason": turn.grade.reason,
    }


def review_json(words: Lexicon, review: Review, players: dict[Side, str]) -> dict[str, object]:
    """Return a record's lead after each turn, and how each player did, the user first."""
    return {
        "leads": review.leads[1:],
        "players": [_player_json(words, review.of(side), name) for side, name in players.items()],
    }


def _player_json(words: Lexicon, review: Review, name: str) -> dict[str, object]:
    """Return one player's counts of graded turns, and the all-tile words that they missed."""
    missed = [
        {"turn": turn.number, "move": move_json(words, choice.move)}
        for turn in review.turns
        if (choice := turn.grade.missed) and choice.move
    ]
    return {
        "player": name,
        "graded": len(review.turns),
        "best": review.best,
        "near": review.good - review.best,
        "missed": missed,
    }
