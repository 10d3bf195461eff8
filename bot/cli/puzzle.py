"""`wordhive puzzle`: deal positions of the kind that /puzzle gives a server each day."""

from random import Random
from typing import Annotated

import typer

from bot.cli.settings import load_settings
from bot.cli.streams import JsonOption, print_json
from bot.cli.wordlists import WordsOption, open_words_by_game
from bot.play.daily.dealing import REMEMBERED_ANSWERS, Deal, deal_position
from bot.solver.engine import keep_compiled_in
from bot.solver.tiles.boardtext import labelled
from bot.solver.tiles.games import tile_game

_MOST_POSITIONS = 10_000


def puzzle(
    count: Annotated[
        int, typer.Option(min=1, max=_MOST_POSITIONS, help="How many positions to deal.")
    ] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same ones.")] = None,
    game: Annotated[str, typer.Option(help="wwf, scrabble or crossplay.")] = "wwf",
    words: WordsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Deal boards and racks in which one move clearly scores most, as /puzzle does."""
    from bot.cli.progress import progress_bar  # Rich is slow to import.

    rules = tile_game(game)
    keep_compiled_in(load_settings().enable_source.compiled)
    lexicon, credit = open_words_by_game(words)(rules.name)
    luck = Random(None if seed is None else str(seed))  # as a number, -7 would be the same as 7
    deals: list[Deal] = []
    with progress_bar() as bar:
        for _ in bar.track(range(count), description="Dealing"):
            recent = [deal.best.word for deal in deals[-REMEMBERED_ANSWERS:]]
            deals.append(deal_position(lexicon, rules, luck, recent))
    if as_json:
        print_json({"puzzles": [_deal_json(deal) for deal in deals]})
        return
    for deal in deals:
        print(labelled(rules, deal.board.rows), end="")
        print(f"Rack: {deal.rack}")
        print(f"Best: {deal.best.word} at {deal.best.at} for {deal.best.points}\n")
    print(f"{rules.title} · {credit}")


def _deal_json(deal: Deal) -> dict[str, object]:
    """Return a dealt position's board, rack and top-scoring move in the form that --json prints."""
    best = deal.best
    return {
        "game": deal.board.game.name,
        "board": deal.board.rows,
        "tiles": deal.rack,
        "best": {"at": best.at, "word": best.word, "points": best.points, "blanks": best.blanks},
    }
