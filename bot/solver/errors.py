"""The error for a person's slip, as opposed to a fault in the program."""


class InputError(ValueError):
    """Something a person asked for cannot be done. The message is plain text, written for them."""


def quoted(text: str, limit: int = 24) -> str:
    """A person's own text, cut short and made printable so that a message can name it."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit]).strip()
    return f"“{shown}{'…' if len(text) > limit else ''}”"
