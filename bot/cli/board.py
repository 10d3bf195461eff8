"""`wordhive board`: advise on a board that is read from a file, grade a turn, or review a game."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.advising.grading import grade_turn
from bot.advising.naming import best_sure_move, without_idle_pass
from bot.cli.settings import load_settings
from bot.cli.streams import JsonOption, print_json, read_source
from bot.cli.wordlists import WordsOption, open_words_by_game
from bot.environment import expanded
from bot.solver import InputError, Move, board_moves
from bot.solver.engine import keep_compiled_in
from bot.solver.engine.advice import advise_position
from bot.solver.engine.choices import Choices
from bot.solver.tiles.board import square_name
from bot.solver.tiles.entries import read_scores
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turntext import read_turn

if TYPE_CHECKING:
    from bot.boards.loading import Loaded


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
    played: Annotated[
        str | None, typer.Option(help='Grade a turn, like "AUTO D6", "swap UUV" or "pass".')
    ] = None,
    review_pictures: Annotated[
        Path | None, typer.Option(help="Draw a record's review to PNG files in this folder.")
    ] = None,
    words: WordsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Advise a move on a board, and list the top-scoring ones. A game's record is reviewed too."""
    # These are imported here because they need Pillow, and the other commands do not.
    from bot.advising.advice import distinct
    from bot.boards.loading import load
    from bot.cli.boardreport import BoardReport
    from bot.cli.boardreview import review_with_progress, save_review_pictures

    if file == words == "-":
        raise InputError("Standard input can hold the board or the word list, not both.")
    keep_compiled_in(load_settings().enable_source.compiled)
    data = read_source(file)
    list_of = open_words_by_game(words)
    loaded = load(lambda name: list_of(name).words, data, game)
    lexicon, credit = list_of(loaded.position.board.game.name)
    position, record = _position_with(loaded, tiles, score), loaded.record
    if review_pictures and not record:
        raise InputError("Only a GCG record has the turns that a review needs.")
    turn = None if played is None else read_turn(lexicon, position, played)
    can_move = bool(position.rack) and not position.is_over
    moves = board_moves(lexicon, position.board, position.rack) if can_move else []
    choices = Choices.none()
    if can_move and not position.is_unreachable:
        choices = advise_position(lexicon, position, seconds)
    report = BoardReport(
        lexicon,
        position,
        advice=list(islice(distinct(without_idle_pass(choices)), top or None)),
        best_sure=best_sure_move(lexicon, choices),
        moves=list(moves[: top or None]),
        move_count=len(moves),
        warnings=_list_warnings(loaded, position, is_typed=bool(tiles)),
        grade=grade_turn(lexicon, position, turn, seconds, choices=choices) if turn else None,
        review=review_with_progress(lexicon, record.history) if record else None,
        players=_printable_names(record.players if record else ("", "")),
    )
    if picture:
        _save_picture(position, moves[0] if moves else None, expanded(picture))
    if review_pictures and report.review:
        save_review_pictures(report.review, report.players, expanded(review_pictures))
    if as_json:
        print_json(report.as_json())
    else:
        report.print(credit, with_board=loaded.is_screenshot or record is not None)


def _position_with(loaded: "Loaded", tiles: str, score: str) -> Position:
    """Return a file's position with any rack and score that were typed, or raise InputError."""
    rack = read_rack(tiles, FULL_RACK) if tiles else _rack_in(loaded)
    position = loaded.position.holding(rack, read_scores(score) if score else None)
    if not (rack or loaded.record or loaded.is_screenshot or position.is_over):
        raise InputError("That file has no rack. Give your tiles after it, like RETAIN?.")
    return position


def _rack_in(loaded: "Loaded") -> str:
    """Return the user's rack as a file gives it, or "" if it gives none.

    In a game's record, the tiles that the user kept from their last turn do not count as a rack if
    they have drawn since.
    """
    position, record = loaded.position, loaded.record
    if record is None or position.is_over:
        return position.rack
    rack = position.racks[0]
    is_only_kept = rack == record.history.position.rack and position.is_rack_short
    return "" if is_only_kept else rack


def _printable_names(players: tuple[str, str]) -> dict[Side, str]:
    """Return each side's nickname, without any character that could command a terminal."""
    mine, theirs = ("".join(filter(str.isprintable, name)) for name in players)
    return {Side.ME: mine or "You", Side.THEM: theirs or "Opponent"}


def _list_warnings(loaded: "Loaded", position: Position, *, is_typed: bool) -> list[str]:
    """List what the player should check: faults in the position, doubtful squares, a short rack.

    `is_typed` says that the rack was given on the command line, and so was not misread.
    """
    warnings = position.faults()
    if position.is_unreachable:
        warnings.append("No game could reach this board, so there is no advice.")
    warnings += loaded.notes
    if position.doubtful:
        warnings.append(f"Check {', '.join(map(square_name, sorted(position.doubtful)))}.")
    if position.is_over:
        return warnings
    if position.turn is Side.THEM:
        warnings.append("It is their turn. The advice is for this board, as if it were yours.")
    if loaded.record and not position.rack:
        warnings.append("The record does not give your rack. Give it after the file's name.")
    elif position.is_rack_short and is_typed and position.bag == 0:
        warnings.append(
            f"You hold more than those {len(position.rack)} tiles, so the endgame is not searched."
        )
    elif position.is_rack_short and not is_typed:
        warnings.append(
            f"I found {len(position.rack)} of your tiles. Give them all after the file's name, and "
            "check that the board has none that is not yet played."
        )
    return warnings


def _save_picture(position: Position, move: Move | None, target: Path) -> None:
    """Draw the board, with a move on it if one is given, and write that to a PNG file."""
    from bot.advising.picture import draw_board

    try:
        target.write_bytes(draw_board(position, move.tiles if move else None))
    except OSError as error:
        raise InputError(f"Can't write {target}: {error.strerror}.") from error
