"""`wordhive board`: advise a move on a board that is read from a file."""

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.settings import load_settings
from bot.cli.shared import JsonOption, WordsOption, open_words_by_game, print_json, read_source
from bot.environment import expanded
from bot.solver import Advice, InputError, Lexicon, Move, advise, board_moves
from bot.solver.engine import keep_compiled_in
from bot.solver.tiles.board import square_name
from bot.solver.tiles.boardtext import labelled
from bot.solver.tiles.entries import read_scores
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import Position
from bot.words.library import mark_meaning

if TYPE_CHECKING:
    from bot.boards.loading import Loaded
    from bot.boards.review import Slip


def board(
    file: Annotated[
        str, typer.Argument(help="A screenshot, GCG, CGP or a grid; or - for standard input.")
    ],
    tiles: Annotated[
        str, typer.Argument(help="The rack, with ? or _ for a blank, if the file has none.")
    ] = "",
    game: Annotated[
        str | None,
        typer.Option(help="wwf, wwf_fast, scrabble or crossplay, if the file does not show it."),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many moves to list; 0 for all.")] = 10,
    score: Annotated[str, typer.Option(help="Yours, then theirs, like 120-98.")] = "",
    seconds: Annotated[
        float, typer.Option(min=0, max=600, help="How long to look ahead. 0 is repeatable.")
    ] = 0,
    picture: Annotated[
        Path | None, typer.Option(help="Draw the top-scoring move to this PNG file.")
    ] = None,
    words: WordsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Advise a move on a board, and list the top-scoring ones."""
    # These are imported here because they need Pillow, and the other commands do not.
    from bot.boards.advice import distinct
    from bot.boards.loading import load
    from bot.boards.review import costliest_turns

    if file == words == "-":
        raise InputError("Standard input can hold the board or the word list, not both.")
    keep_compiled_in(load_settings().enable_source.compiled)
    data = read_source(file)
    list_of = open_words_by_game(words)
    loaded = load(lambda name: list_of(name).words, data, game)
    lexicon, credit = list_of(loaded.position.board.game.name)
    rack = read_rack(tiles, FULL_RACK) if tiles else loaded.position.rack
    position = loaded.position.holding(rack, read_scores(score) if score else None)
    if not (rack or loaded.record or loaded.is_screenshot):
        raise InputError("That file has no rack. Give your tiles after it, like RETAIN?.")
    moves = board_moves(lexicon, position.board, rack) if rack else []
    choices = advise(lexicon, position.board, rack, position.lead, seconds) if rack else []
    advice = list(islice(distinct(choices), top or None))
    best = moves[: top or None]
    slips = costliest_turns(lexicon, loaded.record) if loaded.record else []
    warnings = _list_warnings(loaded, position, is_typed=bool(tiles))
    if picture:
        _save_picture(position, best[0] if best else None, expanded(picture))
    unseen = position.board.unseen(rack)
    if as_json:
        print_json(
            {
                "tiles": rack,
                "game": position.board.game.name,
                "list": lexicon.name,
                "count": len(moves),
                "unseen": unseen,
                "moves": [_move_json(lexicon, move) for move in best],
                "board": position.board.rows,
                "advice": [_advice_json(lexicon, choice) for choice in advice],
                "doubtful": [square_name(square) for square in sorted(position.doubtful)],
                "scores": position.scores,
                "warnings": warnings,
                "costliest": [_slip_json(lexicon, slip) for slip in slips],
            }
        )
        return
    if loaded.is_screenshot or loaded.record:
        print(f"{labelled(position.board.game, position.board.rows)}Rack: {rack or 'not known'}\n")
    _print_slips(slips)
    if advice:
        _print_best_choice(advice[0])
    for move in best:
        print(_move_line(lexicon, move))
    if unseen is not None:
        print("Unseen:", *(f"{tile}{number}" for tile, number in sorted(unseen.items())))
    print(f"Moves: {len(moves):,}. {credit}. Lower case is a blank.")
    for warning in warnings:
        print(warning, file=sys.stderr)


def _print_slips(slips: "list[Slip]") -> None:
    """Print a line for each costly turn of a game record: what was played, and what was better."""
    for slip in slips:
        done, better = _choice_name(slip.done), _choice_name(slip.best)
        print(f"Turn {slip.number}, {slip.player}: {done} cost {slip.cost:.0f}. Better: {better}")


def _print_best_choice(best: Advice) -> None:
    """Print the advised choice with its reason, and the chance to win if that is known."""
    if best.move:
        print(f"Best: {_choice_name(best)}. {best.reason}.")
    else:  # The reason for a swap or a pass names it already.
        print(f"Best: {best.reason}.")
    if best.chance is not None:
        print(f"Chance to win: {best.chance:.0%}")
    print()


def _list_warnings(loaded: "Loaded", position: Position, *, is_typed: bool) -> list[str]:
    """List what the player should check: faults in the position, doubtful squares, a short rack.

    `is_typed` says that the rack was given on the command line, and so is not in doubt.
    """
    warnings = [*position.faults(), *loaded.notes]
    if position.doubtful:
        warnings.append(f"Check {', '.join(map(square_name, sorted(position.doubtful)))}.")
    if position.is_rack_short and not is_typed:
        warnings.append(
            f"I found {len(position.rack)} of your tiles. Give them all after the file's name, and "
            "check that the board has none that is not yet played."
        )
    return warnings


def _choice_name(choice: Advice) -> str:
    """Name a choice of turn in a few words, such as `HONEY 8F`, `Swap UUV` or `Pass`."""
    if choice.move:
        return f"{choice.move.written} {choice.move.at}"
    return f"Swap {choice.swap}" if choice.swap else "Pass"


def _move_line(words: Lexicon, move: Move) -> str:
    """Return a move's line of the listing: its points, square, word, leave and any cautions."""
    flags = ["opens a triple word"] if move.opens_triple else []
    flags += [f"{word} is {mark_meaning(words)}" for word in move.words if words.is_marked(word)]
    keeps = f"keeps {move.leave or '-':<7}"
    return f"{move.points:>4}  {move.at:<4}{move.written:<16}{keeps}{'; '.join(flags)}".rstrip()


def _move_json(words: Lexicon, move: Move) -> dict[str, object]:
    """Return a move in the form that --json prints, with the words in it that need checking."""
    fields = ("at", "word", "points", "blanks", "leave", "words", "opens_triple")
    marked = [word for word in move.words if words.is_marked(word)]
    return {field: getattr(move, field) for field in fields} | {"marked": marked}


def _advice_json(words: Lexicon, choice: Advice) -> dict[str, object]:
    """Return an advised move, swap or pass in the form that --json prints."""
    return {
        "move": choice.move and _move_json(words, choice.move),
        "swap": choice.swap,
        "worth": round(choice.worth, 2),
        "reason": choice.reason,
        "chance": choice.chance,
        "line": [move and _move_json(words, move) for move in choice.line],
        "margin": choice.margin,
        "proven": choice.proven,
    }


def _slip_json(words: Lexicon, slip: "Slip") -> dict[str, object]:
    """Return a costly turn, with its actual and its best choice, in the form that --json prints."""
    return {
        "turn": slip.number,
        "player": slip.player,
        "cost": round(slip.cost, 2),
        "done": _advice_json(words, slip.done),
        "best": _advice_json(words, slip.best),
    }


def _save_picture(position: Position, move: Move | None, target: Path) -> None:
    """Draw the board, with a move on it if one is given, and write that to a PNG file."""
    from bot.boards.picture import draw_board

    try:
        target.write_bytes(draw_board(position, move.tiles if move else None))
    except OSError as error:
        raise InputError(f"Can't write {target}: {error.strerror}.") from error
