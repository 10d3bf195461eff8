"""What `wordhive board` has found, and how that is printed as text or as JSON."""

import sys
from dataclasses import dataclass

from bot.advising.grading import Grade, GradeVerdict
from bot.advising.naming import choice_name, marked_words
from bot.advising.review import Review
from bot.cli.boardjson import advice_json, costly_turn_json, grade_json, move_json, review_json
from bot.cli.boardreview import print_review
from bot.solver import Advice, Lexicon, Move
from bot.solver.tiles.board import square_name
from bot.solver.tiles.boardtext import labelled
from bot.solver.tiles.position import Position, Side
from bot.words.library import mark_meaning


@dataclass(frozen=True)
class BoardReport:
    """The findings on one position. `advice` and `moves` are only those that are to be listed."""

    words: Lexicon
    position: Position
    advice: list[Advice]
    #: The best move that makes only sure words, if the best choice of all makes a probable one.
    best_sure: Advice | None
    moves: list[Move]
    move_count: int
    warnings: list[str]
    #: The grade of the turn that --played names, and the review if the file was a record.
    grade: Grade | None
    review: Review | None
    players: dict[Side, str]

    def as_json(self) -> dict[str, object]:
        """Return the board's advice and top-scoring moves as the object that --json prints."""
        words, position, review = self.words, self.position, self.review
        costliest = review.costliest if review else []
        return {
            "tiles": position.rack,
            "game": position.board.game.name,
            "list": words.name,
            "count": self.move_count,
            "unseen": position.board.unseen(position.rack),
            "moves": [move_json(words, move) for move in self.moves],
            "board": position.board.rows,
            "advice": [advice_json(words, choice) for choice in self.advice],
            "best_sure": self.best_sure and advice_json(words, self.best_sure),
            "doubtful": [square_name(square) for square in sorted(position.doubtful)],
            "scores": position.final_scores if position.is_over else position.scores,
            "over": position.is_over,
            "their_tiles": position.their_rack,
            "scoreless": position.scoreless,
            "warnings": self.warnings,
            "played": self.grade and grade_json(self.grade),
            "costliest": [
                costly_turn_json(words, turn, self.players[turn.by]) for turn in costliest
            ],
            "review": review and review_json(words, review, self.players),
        }

    def print(self, credit: str, *, with_board: bool) -> None:
        """Print the advice on a board for a person to read. `credit` names the word list.

        `with_board` prints the board itself too.
        """
        board, rack = self.position.board, self.position.rack
        if self.review:
            print_review(self.review, self.players)
        if with_board:
            print(labelled(board.game, board.rows), end="")
        if self.position.is_over:
            print(self._result())
        else:
            if with_board:
                print(f"Rack: {rack or 'not known'}\n")
            self._print_choices(credit)
        for warning in self.warnings:
            print(warning, file=sys.stderr)

    def _result(self) -> str:
        """Return the line that says that the game is over, with its score if that is known."""
        if (final := self.position.final_scores) is None:
            return "The game is over. Its final score is not known."
        mine, theirs = self.players[Side.ME], self.players[Side.THEM]
        return f"The game is over, {final[0]} to {final[1]} ({mine}, then {theirs})."

    def _print_choices(self, credit: str) -> None:
        """Print any verdict on --played, the advice, the top-scoring moves and the unseen tiles.

        `credit` is the line that names the word list.
        """
        if self.grade:
            _print_grade(self.grade)
        if self.position.their_rack:
            print(f"They are known to hold {self.position.their_rack}.")
        if self.advice:
            self._print_best_choice()
        for move in self.moves:
            print(_move_line(self.words, move))
        if (unseen := self.position.board.unseen(self.position.rack)) is not None:
            print("Unseen:", *(f"{tile}{number}" for tile, number in sorted(unseen.items())))
        print(f"Moves: {self.move_count:,}. {credit}. Lower case is a blank.")

    def _print_best_choice(self) -> None:
        """Print the advised move, swap or pass, with its reason and the chance to win.

        If it makes a word that may not be valid, say so, and print the best move that makes none.
        """
        best = self.advice[0]
        if best.move:
            print(f"Best: {choice_name(best)}. {best.reason}.")
        else:  # The reason for a swap or a pass names it already.
            print(f"Best: {best.reason}.")
        if best.chance is not None:
            print(f"Chance to win: {best.chance:.0%}")
        for word in marked_words(self.words, best):
            print(f"{word} is {mark_meaning(self.words)}.")
        if self.best_sure:
            print(f"Best sure move: {choice_name(self.best_sure)}. {self.best_sure.reason}.")
        print()


def _print_grade(grade: Grade) -> None:
    """Print a played turn's place among the choices, what it gives up, and why."""
    place = f"number {grade.rank:,} of {grade.choices:,} choices"
    if grade.verdict is not GradeVerdict.BEST:
        place += f", giving up {grade.loss:.1f}"
    print(f"Played: {choice_name(grade.played)} for {grade.points}, {place}. {grade.reason}\n")


def _move_line(words: Lexicon, move: Move) -> str:
    """Return a line for the list of top moves: points, square, word, tiles kept and cautions."""
    flags = ["opens a triple word"] if move.opens_triple else []
    flags += [f"{word} is {mark_meaning(words)}" for word in move.words if words.is_marked(word)]
    keeps = f"keeps {move.leave or '-':<7}"
    return f"{move.points:>4}  {move.at:<4}{move.written:<16}{keeps}{'; '.join(flags)}".rstrip()
