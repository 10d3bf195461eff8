"""The `wordhive` command. Discord is imported only by the commands that connect to it."""

import gc


def main() -> None:
    """Run the command. Imports make no garbage, so sparing them the collector saves a tenth."""
    gc.disable()
    from bot.cli.app import run

    gc.freeze()
    gc.enable()
    run()
