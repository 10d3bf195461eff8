"""The one error path. A player's slip is explained; a fault is logged and apologised for."""

import functools
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar, cast

import aiohttp
import discord
from discord import app_commands

from bot.core.database import StoreError
from bot.solver import InputError
from cogs.ui.screen import Interaction, Screen, show
from cogs.ui.text import cut, plain

if TYPE_CHECKING:
    from bot.client import Wordhive  # noqa: F401  (named in a string below)

log = logging.getLogger(__name__)
C = TypeVar("C", bound=Callable[..., Awaitable[None]])

NOT_SAVED = "I couldn't save that, so it didn't count. Try again soon, or tell the bot's host."
#: Failures of the world outside, which need a line in the log and no traceback.
MISHAPS = (
    discord.HTTPException,
    aiohttp.ClientError,
    OSError,
    TimeoutError,
    StoreError,
    InputError,
)


class Tree(app_commands.CommandTree["Wordhive"]):
    """Sends every slash command's error down the one path."""

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Unwrap the error and report it."""
        if isinstance(error, app_commands.TransformerError):
            await report(
                interaction, InputError("I can't use that option. Pick one from the list.")
            )
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            await report(
                interaction, InputError("That command has changed. Reload Discord and try again.")
            )
        else:
            await report(interaction, getattr(error, "original", error))


def explaining(command: C) -> C:
    """Answer slips and mishaps here, so that only our own faults reach the tree's handler."""

    @functools.wraps(command)
    async def run(cog: object, interaction: Interaction, **options: object) -> None:
        try:
            await command(cog, interaction, **options)
        except MISHAPS as error:
            await report(interaction, error)

    return cast("C", run)


async def report(interaction: Interaction, error: BaseException) -> None:
    """Tell the person, privately, what went wrong."""
    if isinstance(error, InputError):
        text = plain(cut(str(error), 900))
    else:
        command = interaction.command.qualified_name if interaction.command else "a button"
        _log_failure(f"answer {command}", error)
        text = (
            NOT_SAVED
            if isinstance(error, StoreError)
            else "Something went wrong on my side. Please try again."
        )
    await logged(_tell(interaction, text), "report an error")


async def logged(job: Awaitable[object], what: str) -> bool:
    """Await a job, log its failure, and say whether it succeeded."""
    try:
        await job
    except Exception as error:
        _log_failure(what, error)
        return False
    return True


def _log_failure(what: str, error: BaseException) -> None:
    if isinstance(error, MISHAPS):
        log.warning("Could not %s: %s: %s", what, type(error).__name__, error)
    else:
        log.error("Could not %s", what, exc_info=error)


async def _tell(interaction: Interaction, text: str) -> None:
    thinking = interaction.extras.get("thinking")
    if not interaction.response.is_done() or thinking == "private":
        await show(interaction, text)
        return
    # A follow-up can be private only once the promised public answer has been given.
    if thinking:
        await show(interaction, "That didn't work.")
    await interaction.followup.send(**Screen(text).to_send(), ephemeral=True)
    if thinking:
        await interaction.delete_original_response()
