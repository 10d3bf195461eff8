"""The `wordhive` command. Discord is imported only by the commands that connect to it."""

import gc
import os


def main() -> None:
    """Run the command. Imports make no garbage, so sparing them the collector saves a tenth."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only cost time
    gc.disable()
    from bot.cli.app import run

    gc.freeze()
    gc.enable()
    run()
