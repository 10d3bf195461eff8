"""`wordhive define`: print which games accept words, and what they mean."""

import sys
import textwrap
from typing import Annotated

import typer

from bot.bee.rules.acceptance import Acceptance, acceptance
from bot.bee.rules.reading import read_words
from bot.cli.settings import load_settings
from bot.cli.streams import JsonOption, print_json
from bot.lookups.validity import Validity, validity
from bot.solver.tiles.games import tile_game, tile_games
from bot.words import definitions
from bot.words.definitions import Definition
from bot.words.labels import LISTED_GAMES
from bot.words.library import Library


def define(
    words: Annotated[list[str], typer.Argument(help="One word, or several.")],
    as_json: JsonOption = False,
) -> None:
    """Show which games accept each word, and what it means."""
    from bot.bee.hostwords import load_host_words  # it needs pydantic, which is slow to import

    asked = read_words(" ".join(words))
    settings = load_settings()
    library, house = Library(settings.list_sources), load_host_words(settings)
    entries, texts = [], []
    for word in asked:
        valid = {game: validity(word, library.tiles(game)) for game in tile_games()}
        bee, found = acceptance(word, house), definitions.define(word)
        entries.append(_definition_json(word, found) | {"valid": valid, "bee": bee.answer})
        texts.append("\n".join([word, _validity_text(valid, bee), _definition_text(word, found)]))
    if as_json:
        print_json({"words": entries})
    else:
        print("\n\n".join(texts))
    if any(map(library.lacks_enable, LISTED_GAMES)):
        print(
            "Many rare words are missing without ENABLE. Run: wordhive words fetch", file=sys.stderr
        )


def _validity_text(valid: dict[str, Validity], bee: Acceptance) -> str:
    """Return the line that says yes, probably or no for each tile game and for the Bee."""
    answers = [f"{tile_game(game).title}: {valid[game]}" for game in LISTED_GAMES]
    return f"  {', '.join(answers)}, Bee: {bee.answer}"


def _definition_json(word: str, found: Definition) -> dict[str, object]:
    """Return a word's clue and all of its senses in the form that --json prints."""
    senses = [
        {"headword": headword, "part": part, "text": text}
        for headword, listed in found.senses.items()
        for part, text in listed
    ]
    return {"word": word, "clue": found.clue and found.clue.text, "senses": senses}


def _definition_text(word: str, found: Definition) -> str:
    """Return a word's definition as wrapped text, or a link to Wiktionary if it has none."""
    if not found.senses:
        return f"  No definition here. Try {definitions.wiktionary_url(word)}"
    clue = found.clue
    lines = [f"{clue.part}: {clue.text}"] if clue else []
    for headword, senses in found.further_senses().items():
        if headword != word:
            lines.append(f"A form of {headword}")
        lines += [f"{part}: {text}" for part, text in senses]
    indented = (
        textwrap.fill(line, 79, initial_indent="  ", subsequent_indent="    ") for line in lines
    )
    return "\n".join(indented)
