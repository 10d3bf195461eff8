"""The settings for a command. Importing pydantic is slow, so only a command that asks pays."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.config import Settings


def load_settings() -> "Settings":
    """Import `bot.config`, and return the settings that it reads from the environment and .env."""
    from bot import config

    return config.load_settings()
