"""Logging: one line per event, and never the token."""

import logging

from bot.config import Settings


class _Formatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return " ".join(super().formatMessage(record).splitlines())

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(settings: Settings) -> None:
    """Log to standard error. Libraries never log at DEBUG, where they would print chat."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings.token.get_secret_value() if settings.token else ""))
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("discord.client").addFilter(
        lambda record: "voice will NOT" not in record.getMessage()
    )
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
