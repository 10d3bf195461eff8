"""The progress bar of a slow command. Rich is slow to import, so import this only when needed."""

import sys

from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    """Make a bar that shows on standard error if that is a terminal, and goes when it is done."""
    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
