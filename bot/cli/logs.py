"""Set up the log, which has one line for each event and never shows the token."""

import logging

from bot.config import Settings


class _Formatter(logging.Formatter):
    """A log formatter that keeps each message on one line and hides the bot's token."""

    def __init__(self, token: str) -> None:
        """Set the log's line format, and the token that is to be hidden."""
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        """Format a log record's message as a single line. A traceback is added afterwards."""
        return " ".join(super().formatMessage(record).splitlines())

    def format(self, record: logging.LogRecord) -> str:
        """Format a whole log record, with the bot's token replaced by `[token]`."""
        text = super().format(record)
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(settings: Settings) -> None:
    """Send the log to standard error, at the level that the settings ask for.

    Libraries are never let down to DEBUG, where they would print people's chat.
    """
    handler = logging.StreamHandler()
    token = settings.token.get_secret_value() if settings.token else ""
    handler.setFormatter(_Formatter(token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    # discord.py warns of missing support for voice and for prefix commands. The bot uses neither.
    logging.getLogger("discord.client").addFilter(
        lambda record: "voice will NOT" not in record.getMessage()
    )
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
