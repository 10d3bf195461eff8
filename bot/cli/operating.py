"""The commands for whoever hosts the bot. Each imports what it needs, to keep the others quick."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.settings import load_settings
from bot.cli.streams import JsonOption
from bot.environment import ConfigError, expanded
from bot.solver import InputError
from bot.solver.errors import quoted

_HOW_TO_GET_A_TOKEN = """\
No DISCORD_TOKEN is set. Create an application at https://discord.com/developers/applications.
On its Bot page, turn on Message Content Intent, then press Reset Token and copy the token.
Put DISCORD_TOKEN=<that token> in a file named .env here, and start again. Until then, a demo:"""


def run_or_demo() -> None:
    """Run the bot if there is a token. If not, say how to get one, and start the demo."""
    if load_settings().token:
        run()
    else:
        print(_HOW_TO_GET_A_TOKEN, flush=True)
        demo()


def run() -> None:
    """Connect to Discord and run the bot."""
    settings = load_settings()
    if settings.token is None:
        raise ConfigError(
            "DISCORD_TOKEN is not set; put your bot's token in the environment or in .env."
        )
    from bot.cli.serve import serve

    serve(settings, settings.token.get_secret_value())


def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try the bot in a browser page on this computer, with no Discord account."""
    try:
        from bot.cli.demo.serving import run_demo
    except ModuleNotFoundError as error:
        raise ConfigError(
            'The demo needs its extra; run pip install ".[demo]" in the Wordhive folder.'
        ) from error
    run_demo(load_settings(), port, browser)


def _read_channel_id(text: str) -> int:
    """Return the id of a channel that was given as an id, a link or a mention."""
    found = re.fullmatch(r"(?:<#|https://\S+/channels/[0-9]+/)?([1-9][0-9]{0,19})>?", text.strip())
    if found is None:
        raise typer.BadParameter(
            f"{quoted(text)} is not a channel's id. In Discord, hold or right-click the channel, "
            "choose Copy Link, and give that."
        )
    return int(found[1])


def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            parser=_read_channel_id, metavar="ID", help="Also post, edit, react and clean up there."
        ),
    ] = None,
) -> None:
    """Check the set-up, and say how to fix what is wrong."""
    from bot.cli.doctor import run_checks

    raise typer.Exit(run_checks(channel))


def status(as_json: JsonOption = False) -> None:
    """Say how the running bot is doing. Exits with 1 unless it is connected."""
    from bot.cli.status import print_status

    raise typer.Exit(print_status(load_settings(), as_json=as_json))


def backup(
    where: Annotated[
        str,
        typer.Argument(help="A file, or a folder/. By default, backups/ in the data folder."),
    ] = "",
) -> None:
    """Copy the database to a backup file, and print its path. The bot may be running."""
    from bot.core.dbfile import back_up, backups_of

    settings = load_settings()
    target = expanded(where) if where else backups_of(settings.database)
    if not where or where.endswith(("/", os.sep)) or target.is_dir():
        target /= f"wordhive-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if target.exists():
        raise InputError(f"{target} exists already. Choose another name.")
    back_up(settings.database, target)
    print(target)


def restore(source: Annotated[Path, typer.Argument(help="A file that backup made.")]) -> None:
    """Replace the database with a backup. The bot must be stopped."""
    from bot.cli.claim import claim_everything
    from bot.core import dbfile
    from bot.servers.deletions import add_to_record, read_copy

    settings, source = load_settings(), expanded(source)
    with claim_everything(settings):
        aside = dbfile.restore(source, settings.database)
        add_to_record(settings.database, read_copy(source.parent))  # it may be another machine's
    if aside:
        print(f"Restored {source}. The database that it replaced is now {aside}.")
    else:
        print(f"Restored {source}.")
