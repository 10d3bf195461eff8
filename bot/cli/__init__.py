"""The `wordhive` command. Discord is imported only by the commands that connect to it."""

import os


def main() -> None:
    """Run the `wordhive` command. This is the entry point of the installed script."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only cost time
    from bot.cli.app import run

    run()
