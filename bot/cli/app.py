"""Assemble the subcommands of `wordhive`, and say what it does when it is given none."""

import io
import sys
from typing import Annotated

import typer

from bot.cli import board, define, hive, operating, puzzle, rack, words
from bot.environment import EXIT_CONFIG, ConfigError
from bot.solver import InputError

EXIT_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    operating.run,
    operating.demo,
    rack.rack,
    board.board,
    puzzle.puzzle,
    define.define,
    operating.status,
    operating.doctor,
    operating.backup,
    operating.restore,
):
    app.command()(command)
app.add_typer(hive.app, name="hive")
app.add_typer(words.app, name="words")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Word games for Discord. With no command, run the bot, or the demo if there is no token."""
    if version:
        from importlib import metadata

        print(f"Wordhive {metadata.version('wordhive')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        operating.run_or_demo()


def run() -> None:
    """Run the subcommand that was typed. Print bad input or a bad set-up as one line, and exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows code page lacks some of our symbols
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="wordhive")
    except (ConfigError, InputError) as error:
        print(error, file=sys.stderr)
        sys.exit(EXIT_CONFIG if isinstance(error, ConfigError) else EXIT_INPUT)
