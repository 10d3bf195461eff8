"""The `wordhive` command. Discord is imported only by the commands that connect to it."""

import sys

import typer

from bot.cli import hive, operating, tiles
from bot.config import EXIT_CONFIG, ConfigError, load_settings
from bot.solver import InputError

EXIT_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    operating.run,
    operating.demo,
    tiles.rack,
    tiles.board,
    operating.doctor,
    operating.backup,
    operating.restore,
):
    app.command()(command)
app.add_typer(hive.app, name="hive")
app.add_typer(operating.words, name="words")


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Word games for Discord. With no command, run the bot, or the demo if there is no token."""
    if context.invoked_subcommand is not None:
        return
    if load_settings().token:
        operating.run()
    else:
        print(operating.HOW_TO_GET_A_TOKEN, flush=True)
        operating.demo()


def main() -> None:
    """Run the command, and turn a person's slip into one plain sentence."""
    try:
        app(prog_name="wordhive")
    except (ConfigError, InputError) as error:
        print(error, file=sys.stderr)
        sys.exit(EXIT_CONFIG if isinstance(error, ConfigError) else EXIT_INPUT)
