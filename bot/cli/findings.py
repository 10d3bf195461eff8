"""The lines of the report that `wordhive doctor` prints."""

from typing import NamedTuple

OK, NOTE, FAIL = "ok", "note", "FAIL"


class Finding(NamedTuple):
    """What one check found, at the level OK, NOTE or FAIL. Only a FAIL has to be fixed."""

    level: str
    text: str

    def line(self, topic: str) -> str:
        """Return the finding as a line of the report, with the topic of its check."""
        return f"{self.level:<5}{topic:<10}{self.text}"
