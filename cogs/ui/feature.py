"""The base of every cog, and what cogs ask about an interaction."""

import inspect
from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.bee.rules.model import SECOND, Player
from bot.core.limits import MOST_JOBS_EACH, give_way
from bot.solver import InputError, Lexicon
from bot.solver.tiles.games import tile_game
from cogs.ui.screen import Interaction
from cogs.ui.text import censored

if TYPE_CHECKING:
    from bot.client import Wordhive

T = TypeVar("T")
ListName = Literal["tiles", "enable", "standard"]

LARGEST_ATTACHMENT = 10 * 2**20


class Feature(commands.Cog):
    """A cog whose `@handles` methods answer buttons, menus and forms."""

    def __init__(self, bot: "Wordhive") -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        """Register the handlers."""
        for _, method in inspect.getmembers(self, inspect.ismethod):
            if act := getattr(method, "act", None):
                self.bot.actions[act] = method

    async def word_list(
        self,
        interaction: Interaction,
        name: str | None,
        file: discord.Attachment | None,
        default: str,
    ) -> Lexicon:
        """The list that a search should use. An attached one lives only as long as the request."""
        person, library = interaction.user.id, self.bot.library
        if file is None:
            return await self.bot.workers.search(person, lambda: library.named(name or default))
        if name:
            raise InputError("Choose a list or attach one, not both.")
        self.bot.workers.admit(person)
        with self.bot.workers.counted(person, MOST_JOBS_EACH):  # one file at a time
            data = await download(file, LARGEST_ATTACHMENT)
            return await self.bot.workers.carry_on(
                person, lambda: Lexicon.from_bytes(data, "your file", pause=give_way)
            )

    def credit(self, words: Lexicon) -> str:
        """The footer that names a result's list, and what was skipped if it came from a file."""
        skipped = [censored(f"Skipped {note}") for note in words.skipped]
        return " · ".join([self.bot.library.credit(words), *skipped])


def anywhere(command: T) -> T:
    """Let a command be installed on a person's account, and used in any server or DM."""
    contexts: Callable[[T], T] = app_commands.allowed_contexts(True, True, True)
    installs: Callable[[T], T] = app_commands.allowed_installs(True, True)
    return contexts(installs(command))


def where_the_bot_is(command: T) -> T:
    """Offer a command in servers that have the bot, and in DMs with it."""
    contexts: Callable[[T], T] = app_commands.allowed_contexts(True, True, False)
    return contexts(command)


def choices(kind: type[StrEnum]) -> list[app_commands.Choice[str]]:
    """An enum's values as a command's choices."""
    return [app_commands.Choice(name=member.value, value=member.value) for member in kind]


def game_choices(*names: str) -> list[app_commands.Choice[str]]:
    """Tile games as a command's choices."""
    return [app_commands.Choice(name=tile_game(name).title, value=name) for name in names]


async def download(file: discord.Attachment, limit: int) -> bytes:
    """An attachment's bytes, unless it is too large."""
    if file.size > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise InputError(f"That file is over {size}, which is the limit here.")
    return await file.read()


def milliseconds(when: datetime) -> int:
    """A time as the rest of the bot counts it."""
    return round(when.timestamp() * SECOND)


def now() -> int:
    """The time. Nothing else in the bot reads the wall clock."""
    return milliseconds(discord.utils.utcnow())


def server_id(interaction: Interaction) -> int:
    """The server, or in a DM the player, whose state an interaction may touch."""
    return interaction.guild_id or interaction.user.id


def player(user: discord.User | discord.Member) -> Player:
    """A Discord user as a player."""
    return Player(user.id, user.display_name)


def require_manager(interaction: Interaction) -> None:
    """Refuse anybody who lacks Manage Server."""
    if not (interaction.guild_id and interaction.permissions.manage_guild):
        raise InputError("Only people with the Manage Server permission can do that.")
