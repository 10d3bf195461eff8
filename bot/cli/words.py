"""`wordhive define`: print what words mean."""

import textwrap
from typing import Annotated

import typer

from bot.bee.rules.reading import read_words
from bot.cli.shared import JsonOption, print_json
from bot.words import definitions
from bot.words.definitions import Definition


def define(
    words: Annotated[list[str], typer.Argument(help="One word, or several.")],
    as_json: JsonOption = False,
) -> None:
    """Show what words mean: the clue first, then other senses."""
    found = [(word, definitions.define(word)) for word in read_words(" ".join(words))]
    if as_json:
        print_json({"words": [_definition_json(word, entry) for word, entry in found]})
    else:
        print("\n\n".join(_definition_text(word, entry) for word, entry in found))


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
        return f"{word}\n  No definition here. Try {definitions.wiktionary_url(word)}"
    clue = found.clue
    lines = [f"{clue.part}: {clue.text}"] if clue else []
    for headword, senses in found.senses.items():
        if headword != word:
            lines.append(f"A form of {headword}")
        lines += [f"{part}: {text}" for part, text in found.beyond_clue(senses)]
    indented = (
        textwrap.fill(line, 79, initial_indent="  ", subsequent_indent="    ") for line in lines
    )
    return "\n".join([word, *indented])
