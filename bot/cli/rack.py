"""`wordhive rack`: list the words that some tiles can make."""

from typing import Annotated

import typer

from bot.cli.streams import JsonOption, print_json
from bot.cli.wordlists import WordsOption, open_words_by_game
from bot.solver import RackWord
from bot.solver.racks.query import RackQuery
from bot.words.library import mark_meaning


def rack(
    tiles: Annotated[str, typer.Argument(help="The rack, with ? or _ for a blank.")],
    game: Annotated[str, typer.Option(help="wwf, wwf_fast, scrabble or crossplay.")] = "wwf",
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
    lexicon, credit = open_words_by_game(words)(query.game)
    within_reach = query.within_reach(lexicon)
    found = list(query.run(within_reach))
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
    print("\n".join(map(_word_line, found)) or query.suggest_change(within_reach))
    summary = f"Words: {len(found):,}. {credit}."
    if any(word.blanks for word in found):
        summary += " Lower case is a blank."
    if any(word.marked for word in found):
        summary += f" * is {mark_meaning(lexicon)}."
    print(summary)


def _word_line(word: RackWord) -> str:
    """Return a line for the list of a rack's words: points, spelling and any all-tiles bonus.

    A * follows a word that may not be valid.
    """
    line = f"{word.points:>4}  {word.written}"
    if word.marked:
        line += "*"
    if word.bonus:
        line += f"  (with {word.bonus} for all tiles)"
    return line
