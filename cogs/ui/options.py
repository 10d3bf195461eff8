"""Helpers for declaring slash commands, and for seeing where and by whom one was run."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import Literal, TypeVar

from discord import app_commands

from bot.solver import InputError
from bot.solver.tiles.games import tile_game
from cogs.ui.errors import FormattedInputError
from cogs.ui.screen import Interaction, Screen
from cogs.ui.text import listed

T = TypeVar("T")
ListName = Literal["tiles", "enable", "standard"]


def anywhere(command: T) -> T:
    """Let a command be installed on a person's account, and used in any server or DM."""
    contexts: Callable[[T], T] = app_commands.allowed_contexts(
        guilds=True, dms=True, private_channels=True
    )
    installs: Callable[[T], T] = app_commands.allowed_installs(guilds=True, users=True)
    return contexts(installs(command))


def where_the_bot_is(command: T) -> T:
    """Offer a command in servers that have the bot, and in DMs with it."""
    contexts: Callable[[T], T] = app_commands.allowed_contexts(
        guilds=True, dms=True, private_channels=False
    )
    return contexts(command)


def choices(kind: type[StrEnum]) -> list[app_commands.Choice[str]]:
    """Turn an enum's values into the choices of a slash command's option."""
    return [app_commands.Choice(name=member.value, value=member.value) for member in kind]


def game_choices(*names: str) -> list[app_commands.Choice[str]]:
    """Turn the names of tile games into an option's choices, each shown by the game's title."""
    return [app_commands.Choice(name=tile_game(name).title, value=name) for name in names]


def server_id(interaction: Interaction) -> int:
    """Return the id of the server that an interaction came from, or in a DM the player's own id."""
    return interaction.guild_id or interaction.user.id


def require_manager(interaction: Interaction) -> None:
    """Raise InputError unless the person is in a server and has Manage Server there."""
    if not (interaction.guild_id and interaction.permissions.manage_guild):
        raise InputError("Only people with the Manage Server permission can do that.")


def require_allowed_channel(interaction: Interaction, channels: Collection[int]) -> None:
    """Refuse to start a game outside the channels that a server's moderators have chosen.

    A thread counts as its parent. If they have chosen none, every channel is allowed.
    """
    here = {interaction.channel_id, getattr(interaction.channel, "parent_id", None)}
    if channels and here.isdisjoint(channels):
        allowed = listed([f"<#{id_}>" for id_ in channels])
        raise FormattedInputError(Screen(f"Games start in {allowed}."))
