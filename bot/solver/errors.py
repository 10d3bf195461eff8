"""The error for a person's slip, as opposed to a fault in the program."""


class InputError(ValueError):
    """Something a person asked for cannot be done. The message is plain text, written for them."""


def quoted(text: str, limit: int = 24) -> str:
    """Return a person's text in quotation marks, cut short and printable, for an error message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit]).strip()
    return f"“{shown}{'…' if len(text) > limit else ''}”"
