"""Moves, advice, grades and reviews in the form that `wordhive board --json` prints."""

from bot.advising.grading import Grade
from bot.advising.review import Review, ReviewedTurn
from bot.solver import Advice, Lexicon, Move
from bot.solver.engine.choices import DrawCount
from bot.solver.tiles.position import Side


def move_json(words: Lexicon, move: Move) -> dict[str, object]:
    """Return a move as --json prints it, with any of its words that may not be valid."""
    fields = ("at", "word", "points", "blanks", "leave", "words", "opens_triple")
    marked = [word for word in move.words if words.is_marked(word)]
    return {field: getattr(move, field) for field in fields} | {"marked": marked}


def advice_json(words: Lexicon, choice: Advice) -> dict[str, object]:
    """Return an advised move, swap or pass as --json prints it, with its value and reason."""
    return {
        "move": choice.move and move_json(words, choice.move),
        "swap": choice.swap,
        "worth": round(choice.worth, 2),
        "reason": choice.reason,
        "chance": choice.chance,
        "line": [move and move_json(words, move) for move in choice.line],
        "margin": choice.margin,
        "proven": choice.proven,
        "draws": choice.draws and _draws_json(choice.draws),
    }


def _draws_json(draws: DrawCount) -> dict[str, object]:
    """Return for --json with how many of the last tiles' draws a choice wins, ties and loses."""
    fields = ("wins", "ties", "losses", "total", "is_proven")
    return {field: getattr(draws, field) for field in fields}


def grade_json(grade: Grade) -> dict[str, object]:
    """Return for --json how the turn given by --played ranks, and what it loses to the best."""
    return {
        "points": grade.points,
        "rank": grade.rank,
        "loss": round(grade.loss, 2),
        "verdict": grade.verdict,
        "reason": grade.reason,
    }


def costly_turn_json(words: Lexicon, turn: ReviewedTurn, player: str) -> dict[str, object]:
    """Return for --json a mistake in a reviewed game: the turn played, the best, and the loss."""
    return {
        "turn": turn.number,
        "player": player,
        "cost": round(turn.grade.loss, 2),
        "done": advice_json(words, turn.grade.played),
        "best": advice_json(words, turn.grade.best),
        "reason": turn.grade.reason,
    }


def review_json(words: Lexicon, review: Review, players: dict[Side, str]) -> dict[str, object]:
    """Return for --json a reviewed game's lead after each turn, and how each player did."""
    return {
        "leads": review.leads[1:],
        "players": [_player_json(words, review.of(side), name) for side, name in players.items()],
    }


def _player_json(words: Lexicon, review: Review, name: str) -> dict[str, object]:
    """Return for --json how many of a player's turns were best or near it, and missed bingos."""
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
