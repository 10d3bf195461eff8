"""/settings. The command and each of its controls need Manage Server."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.bee.export import export_history
from bot.bee.rules.house import WordStatus
from bot.bee.rules.model import Difficulty, Mode
from bot.bee.rules.schedule import Schedule, read_time, read_zone, suggest_zones
from bot.solver import InputError
from cogs.channels.places import NEEDS
from cogs.settings import screens
from cogs.ui.actions import STALE, Act, choice, chosen, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, choices, now, require_manager, server_id
from cogs.ui.screen import Interaction, Screen, Upload, hold, show, think
from cogs.ui.text import censored

_WORD_ACTIONS = {
    "allow": (WordStatus.ALLOWED, "now counts as a bonus word here, in running games too."),
    "block": (
        WordStatus.BLOCKED,
        "is blocked here. A running game that has it as an answer keeps it, hidden.",
    ),
    "reset": (None, "follows the word list again."),
}


async def _zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zones = await interaction.client.workers.quick(lambda: suggest_zones(typed))
    return [app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in zones]


class Settings(Feature):
    """What moderators control."""

    settings = app_commands.Group(
        name="settings",
        description="Set Wordhive up for this server",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @settings.command(name="show", description="See and change this server's settings")
    @explaining
    async def show_panel(self, interaction: Interaction) -> None:
        """Show the panel."""
        await self._begin(interaction)
        await self._panel(interaction)

    @settings.command(description="Post a puzzle every day. Turn it off from /settings show")
    @app_commands.describe(
        channel="Where to post it",
        time="Like 9am, 09:00 or 9.30 pm",
        timezone="Start typing a city",
        mode="Together or solo",
        difficulty="How hard",
        role="A role to notify",
    )
    @app_commands.choices(difficulty=choices(Difficulty), mode=choices(Mode))
    @app_commands.autocomplete(timezone=_zones)
    @explaining
    async def daily(
        self,
        interaction: Interaction,
        channel: discord.TextChannel,
        time: str,
        timezone: str,
        mode: str | None = None,
        difficulty: str | None = None,
        role: discord.Role | None = None,
    ) -> None:
        """Start, change or resume the schedule."""
        await self._begin(interaction)
        schedule = Schedule(
            channel.guild.id,
            channel.id,
            read_time(time),
            await self.bot.workers.quick(lambda: read_zone(timezone)),
            Mode(mode) if mode else None,
            Difficulty(difficulty) if difficulty else None,
            role.id if role else None,
            next_at=0,
        )
        self.bot.outlet.reconsider(schedule.server_id)
        if not self.bot.outlet.can_post(schedule):
            lacking = ", ".join(self._missing(schedule))
            raise InputError(
                f"I can't post in that channel. Give me these there, then try again: {lacking}."
            )
        if (
            role
            and not role.mentionable
            and not channel.permissions_for(channel.guild.me).mention_everyone
        ):
            raise InputError("I can't notify that role. Let anyone mention it, or leave it out.")
        schedule = await self.bot.dailies.set(schedule, now())
        self.bot.alarm.wake_by(schedule.next_at)
        schedule = replace(schedule, next_at=max(schedule.next_at, now()))
        await show(
            interaction,
            f"The daily puzzle is on.\n{screens.daily_text(schedule, self._missing(schedule))}",
        )

    @settings.command(description="Set the time zone of leaderboards, streaks and the daily puzzle")
    @app_commands.describe(timezone="Start typing a city")
    @app_commands.autocomplete(timezone=_zones)
    @explaining
    async def timezone(self, interaction: Interaction, timezone: str) -> None:
        """Change the time zone."""
        await self._begin(interaction)
        zone = await self.bot.workers.quick(lambda: read_zone(timezone))
        await self.bot.dailies.set_zone(server_id(interaction), zone, now())
        self.bot.alarm.ring()
        await self._panel(interaction)

    @settings.command(description="Allow or block a word here. With no word, list the changes")
    @app_commands.describe(action="What to do", word="The word")
    @explaining
    async def word(
        self,
        interaction: Interaction,
        action: Literal["allow", "block", "reset", "list"],
        word: str | None = None,
    ) -> None:
        """Change one word, or list them."""
        await self._begin(interaction)
        if action == "list" or word is None:
            await self._words(interaction, 0)
        else:
            status, outcome = _WORD_ACTIONS[action]
            changed = await self.bot.servers.set_word(server_id(interaction), word, status)
            await show(interaction, f"**{censored(changed)}** {outcome}")

    @settings.command(description="Download this server's games and finds as a spreadsheet")
    @explaining
    async def export(self, interaction: Interaction) -> None:
        """Send the history."""
        await self._begin(interaction)
        name, data = await export_history(
            self.bot.db, self.bot.workers, server_id(interaction), interaction.user.id
        )
        await show(
            interaction,
            Screen("One row for each find. Times are in UTC.", upload=Upload(name, data)),
        )

    @handles(Act.SETTING)
    async def change(self, interaction: Interaction, setting: str, switch: str) -> None:
        """Change one setting from the panel."""
        await self._begin(interaction)
        readers: dict[str, Callable[[], Any]] = {
            "difficulty": lambda: Difficulty(choice(interaction)),
            "mode": lambda: Mode(choice(interaction)),
            "channels": lambda: tuple(map(int, chosen(interaction))),
            "quiet": lambda: switch == "1",
            "rack_allowed": lambda: switch == "1",
        }
        try:
            value = readers[setting]()
        except (KeyError, ValueError):
            raise InputError(STALE) from None
        await self.bot.servers.change(server_id(interaction), **{setting: value})
        await self._panel(interaction)

    @handles(Act.DAILY_OFF)
    async def daily_off(self, interaction: Interaction) -> None:
        """Stop the daily puzzle."""
        await self._begin(interaction)
        await self.bot.dailies.turn_off(server_id(interaction))
        await self._panel(interaction)

    @handles(Act.HOUSE_WORDS)
    async def list_words(self, interaction: Interaction, page: int) -> None:
        """Show a page of the server's words."""
        await self._begin(interaction)
        await self._words(interaction, page)

    @handles(Act.REVIEW)
    async def review(self, interaction: Interaction, accept: int) -> None:
        """Accept or decline a suggestion from the list."""
        await self._begin(interaction)
        await self.bot.servers.decide(
            server_id(interaction), choice(interaction), accept=bool(accept)
        )
        await self._words(interaction, 0)

    async def _begin(self, interaction: Interaction) -> None:
        """Check the permission here too, since a server can override the command's default."""
        require_manager(interaction)
        await (hold if interaction.message else think)(interaction)

    async def _panel(self, interaction: Interaction) -> None:
        server = await self.bot.servers.get(server_id(interaction))
        schedule = await self.bot.dailies.get(server.id)
        daily = screens.daily_text(schedule, self._missing(schedule) if schedule else [])
        await show(interaction, screens.panel(server, daily, bool(schedule), interaction.user.id))

    async def _words(self, interaction: Interaction, page: int) -> None:
        words = await self.bot.servers.words(server_id(interaction))
        await show(interaction, screens.house_words(words, page, interaction.user.id))

    def _missing(self, schedule: Schedule) -> list[str]:
        return [NEEDS[need][0] for need in self.bot.outlet.missing(schedule)]
