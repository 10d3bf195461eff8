"""The one error path. A player's slip is explained; a fault is logged and apologised for."""

import logging

import discord
from discord import app_commands

from bot.core.database import StoreError
from bot.environment import ConfigError
from bot.solver import InputError
from cogs.ui.retrying import NETWORK_ERRORS
from cogs.ui.screen import Interaction, Screen, show_privately
from cogs.ui.text import cut, plain

log = logging.getLogger(__name__)

NOT_SAVED = "I couldn't save that, so it didn't count. Try again soon, or tell the bot's host."
#: The ways in which a request to Discord can fail and work later.
DISCORD_ERRORS = (*NETWORK_ERRORS, discord.HTTPException, discord.RateLimited)
#: Failures that are no fault of ours, and so need a line in the log and no traceback.
EXPECTED_ERRORS = (*DISCORD_ERRORS, StoreError, InputError, ConfigError)


class FormattedInputError(InputError):
    """A player's slip whose explanation has a link, a mention or a button, and so is a screen."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.text)
        self.screen = screen


async def report(interaction: Interaction, error: Exception) -> None:
    """Tell the person, privately, why their command, button, menu or form did not work."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    command = interaction.command.qualified_name if interaction.command else "a button"
    try:
        screen = explanation(error, f"answer {command}")
        await show_privately(interaction, screen, "That didn't work.")
    except Exception as another:
        log_failure("report an error", another)


def log_failure(what: str, error: Exception) -> None:
    """Log that the bot could not do something, with a traceback if the fault is ours."""
    if isinstance(error, EXPECTED_ERRORS):
        log.warning("Could not %s: %s: %s", what, type(error).__name__, error)
    else:
        log.error("Could not %s", what, exc_info=error)


def explanation(error: Exception, what: str) -> Screen:
    """Return the message that tells a person why their command or button press failed.

    An error that is not their own slip is also logged, as "Could not" followed by `what`.
    """
    match error:
        case FormattedInputError():
            return error.screen
        case InputError():
            return Screen(plain(cut(str(error), 900)))
        case app_commands.TransformerError():
            return Screen("I can't use that option. Pick one from the list.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return Screen("That command has changed. Reload Discord and try again.")
    log_failure(what, error)
    if isinstance(error, ConfigError):  # its message is for the host, and names their files
        return Screen("One of my files can't be read. The host can run: wordhive doctor")
    failed = "Something went wrong on my side. Please try again."
    return Screen(NOT_SAVED if isinstance(error, StoreError) else failed)
