"""Where things are on the host's machine, and the error for a set-up that the host must fix.

These stand apart from `bot.config` so that the worker process can use them without pydantic.
"""

from dataclasses import dataclass
from pathlib import Path

EXIT_CONFIG = 78


class ConfigError(Exception):
    """The host must change something before the bot can run. The message says what."""


def expanded(path: str | Path) -> Path:
    """Replace a path's leading ~ with the home folder. A ~name of no known user stays as it is."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        return Path(path)


@dataclass(frozen=True)
class EnableSource:
    """A path or URL to read the ENABLE word list from, and the data folder for its download."""

    location: str
    home: Path

    @property
    def is_remote(self) -> bool:
        """Whether the word list's location is a URL, as opposed to a local file."""
        return self.location.lower().startswith(("http://", "https://"))

    @property
    def compiled(self) -> Path:
        """The folder that keeps the compiled move engine."""
        return self.home / "compiled"

    @property
    def path(self) -> Path:
        """The local file that holds the word list, or will hold it once it is downloaded."""
        return self.home / "enable1.txt" if self.is_remote else expanded(self.location)


@dataclass(frozen=True)
class ListSources:
    """Where the word lists that are not bundled come from: ENABLE, and the host's own lists."""

    enable: EnableSource
    #: Each tile game for which a setting names a file, with that file.
    named_files: tuple[tuple[str, Path], ...] = ()

    def host_list(self, game: str) -> Path | None:
        """Return the file of the host's own word list for a game, or None if there is none.

        It is the one that a setting names, or else one like scrabble-words.txt in the data folder.
        """
        default = self.enable.home / f"{game}-words.txt"
        return dict(self.named_files).get(game) or (default if default.exists() else None)
