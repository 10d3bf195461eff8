"""`wordhive words fetch`, and the download of ENABLE for any other command that needs it."""

import sys

import typer

from bot.cli.settings import load_settings
from bot.environment import EnableSource
from bot.solver import InputError
from bot.words.enable import download, load_enable, save_enable

app = typer.Typer(help="Manage the word lists.", no_args_is_help=True)


@app.command()
def fetch() -> None:
    """Download ENABLE into the data folder, unless it is there already."""
    source = load_settings().enable_source
    try:
        load_enable(source)
    except InputError:
        if not source.is_remote:
            raise
        _download_with_progress(source)
    print(f"ENABLE is ready: {source.path}")


def _download_with_progress(source: EnableSource) -> None:
    """Download ENABLE into the data folder, or raise an InputError that says why that failed."""
    # These are imported here because most runs find ENABLE in place.
    import asyncio

    from bot.cli.progress import progress_bar

    if load_settings().offline:
        raise InputError("WORDHIVE_OFFLINE is set, so ENABLE was not downloaded.")
    bar = progress_bar()
    task = bar.add_task("Downloading ENABLE", total=None)

    def show_progress(done: int, size: int | None) -> None:
        """Move the progress bar to the number of bytes that have arrived."""
        bar.update(task, completed=done, total=size)

    with bar:
        data = asyncio.run(download(source.location, show_progress))
    save_enable(source, data)


def fetch_if_missing(source: EnableSource) -> None:
    """Download ENABLE unless it is here. Print a failure to standard error, and carry on."""
    if source.is_remote and not source.path.exists():
        try:
            _download_with_progress(source)
        except InputError as error:
            print(error, file=sys.stderr)
