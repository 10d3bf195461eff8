"""`wordhive rack` and `wordhive board`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.boards.advice import TOP, Advice, best_moves
from bot.cli.shared import GameOption, JsonOption, WordsOption, open_words, print_json, read_source
from bot.environment import expanded
from bot.solver import Board, InputError, RackWord
from bot.solver.racks.query import RackQuery
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.words.textfile import decode
from bot.words.library import mark_meaning

TilesArgument = Annotated[str, typer.Argument(help="The rack, with ? or _ for a blank.")]


def rack(
    tiles: TilesArgument,
    game: GameOption = "wwf",
    board: Annotated[
        str, typer.Option(help="Loose board letters; each word runs through one.")
    ] = "",
    pattern: Annotated[
        str, typer.Option(help="Board letters in place: . is one tile, * any run.")
    ] = "",
    starts: Annotated[str, typer.Option(help="Only words that start so.")] = "",
    ends: Annotated[str, typer.Option(help="Only words that end so.")] = "",
    contains: Annotated[str, typer.Option(help="Only words with these letters in a row.")] = "",
    length: Annotated[int | None, typer.Option(help="Only words of this length.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Only words that use every tile.")] = False,
    sort: Annotated[str, typer.Option(help="points or length.")] = "points",
    words: WordsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the words that a set of tiles can make."""
    query = RackQuery(
        tiles, game, board, pattern, starts, ends, contains, length, exact, sort.lower()
    ).tidied()
    lexicon, credit = open_words(words, "tiles")
    # For a single search it is not worth indexing the words that are too long.
    short = lexicon.select(lexicon.lengths <= len(query.tiles + query.pattern + query.board[:1]))
    found = list(query.run(short))
    if as_json:
        fields = ("word", "points", "blanks", "on_board", "bonus", "marked")
        listed = [{field: getattr(word, field) for field in fields} for word in found]
        print_json(
            {
                "tiles": query.tiles,
                "game": query.game,
                "list": lexicon.name,
                "count": len(found),
                "words": listed,
            }
        )
        return
    print("\n".join(map(_word_line, found)) or query.advice(short))
    notes = {
        "Lower case is a blank.": any(word.blanks for word in found),
        f"* is {mark_meaning(lexicon)}.": any(word.marked for word in found),
    }
    print(
        f"Words: {len(found):,}. {credit}.", *(note for note, applies in notes.items() if applies)
    )


def board(
    file: Annotated[str, typer.Argument(help="The board as text, or - for standard input.")],
    tiles: TilesArgument,
    game: GameOption = "wwf",
    top: Annotated[int, typer.Option(min=0, help="How many moves to list; 0 for all.")] = TOP,
    picture: Annotated[
        Path | None, typer.Option(help="Draw the best move to this PNG file.")
    ] = None,
    words: WordsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the best moves on a board."""
    if file == words == "-":
        raise InputError("Standard input can hold the board or the word list, not both.")
    position, held = Board.parse(decode(read_source(file)), game), read_rack(tiles, FULL_RACK)
    lexicon, credit = open_words(words, "tiles")
    total, best = best_moves(lexicon, position, held, top=top or None)
    if picture:
        _draw(position, best, expanded(picture))
    unseen = position.unseen(held)
    if as_json:
        head = {"tiles": held, "game": position.game.name, "list": lexicon.name, "count": total}
        print_json(head | {"unseen": unseen, "moves": list(map(_move_json, best))})
        return
    for advice in best:
        move, flags = advice.move, ["opens a triple word"] * advice.opens_triple
        flags += [f"{word} is {mark_meaning(lexicon)}" for word in advice.doubtful]
        print(
            f"{move.points:>4}  {move.at:<4}{move.written:<16}"
            f"keeps {advice.leave or '-':<7}{'; '.join(flags)}".rstrip()
        )
    if unseen is not None:
        print("Unseen:", *(f"{tile}{number}" for tile, number in sorted(unseen.items())))
    print(f"Moves: {total:,}. {credit}. Lower case is a blank.")


def _word_line(word: RackWord) -> str:
    bonus = f"  (with {word.bonus} for all tiles)" if word.bonus else ""
    return f"{word.points:>4}  {word.written}{'*' * word.marked}{bonus}"


def _move_json(advice: Advice) -> dict[str, object]:
    move = advice.move
    return {
        "at": move.at,
        "word": move.word,
        "points": move.points,
        "blanks": move.blanks,
        "leave": advice.leave,
        "words": advice.words,
        "marked": advice.doubtful,
        "opens_triple": advice.opens_triple,
    }


def _draw(position: Board, best: list[Advice], target: Path) -> None:
    from bot.boards.picture import draw_board

    try:
        target.write_bytes(draw_board(position, best[0].move.tiles if best else None))
    except OSError as error:
        raise InputError(f"Can't write {target}: {error.strerror}.") from error
