"""/settings. The command and each of its controls need Manage Server.

It raises `schedule_change` and `house_words_change`, each with a server's id, so that the Bee and
the daily position can post or redraw what a change calls for.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.bee.house import House
from bot.bee.rules.house import WordStatus
from bot.bee.rules.model import Difficulty, Mode
from bot.bee.rules.reading import read_words
from bot.bee.rules.schedule import Schedule, read_time
from bot.bee.schedules import Schedules
from bot.bee.settings import bee_settings, change_settings
from bot.core.database import Database
from bot.servers.options import allow_rack, server_settings, set_posts_position
from bot.servers.zones import read_zone, suggest_zones, zone_label
from bot.solver import InputError
from cogs.channels.access import Access
from cogs.settings import screens
from cogs.settings.exporting import send_exports
from cogs.settings.screens import SettingsControl
from cogs.ui.clock import now
from cogs.ui.controls import STALE, chosen_value, chosen_values, handles
from cogs.ui.options import choices, require_manager, server_id
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.ui.searches import Searches
from cogs.ui.text import and_list

_WORD_ACTIONS = {
    "allow": WordStatus.ALLOWED,
    "answer": WordStatus.ANSWER,
    "block": WordStatus.BLOCKED,
    "reset": None,
}


async def _offer_zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Offer the time zones that match what has been typed in an option."""
    zones = await asyncio.to_thread(suggest_zones, typed)
    return [app_commands.Choice(name=zone_label(zone), value=zone) for zone in zones]


class SettingsCommands(commands.Cog):
    """Lets moderators set up the daily, change words, export history and use the panel."""

    settings = app_commands.Group(
        name="settings",
        description="Set Wordhive up for this server",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(
        self,
        db: Database,
        house: House,
        schedules: Schedules,
        access: Access,
        searches: Searches,
    ) -> None:
        self._db = db
        self._house = house
        self._schedules = schedules
        self._access = access
        self._searches = searches

    @settings.command(name="show", description="See and change this server's settings")
    async def show_panel(self, interaction: Interaction) -> None:
        """Answer `/settings show` with the panel of this server's settings."""
        await self._check_and_defer(interaction)
        await self._show_panel(interaction)

    @settings.command(description="Post a puzzle every day. Turn it off from /settings show")
    @app_commands.describe(
        channel="Where to post it. Needed the first time",
        time="Like 9am, 09:00 or 9.30 pm. Needed the first time",
        timezone="Start typing a city. Needed the first time",
        mode="Solo, where everybody gets the whole puzzle (the default), or together",
        difficulty="How hard",
        role="A role to notify. Left out, it stays as it was",
        position="Post the daily position of /puzzle under it too",
    )
    @app_commands.choices(difficulty=choices(Difficulty), mode=choices(Mode))
    @app_commands.autocomplete(timezone=_offer_zones)
    async def daily(
        self,
        interaction: Interaction,
        time: str | None = None,
        channel: discord.TextChannel | None = None,
        timezone: str | None = None,
        mode: str | None = None,
        difficulty: str | None = None,
        role: discord.Role | None = None,
        position: bool | None = None,
    ) -> None:
        """Start, change or resume a server's daily puzzle, if the bot can post in its channel."""
        self._access.require_bot(interaction)
        await self._check_and_defer(interaction)
        old = await self._schedules.get(server_id(interaction))
        zone = await asyncio.to_thread(read_zone, timezone) if timezone else old and old.timezone
        if channel is None and old and interaction.guild:
            kept = interaction.guild.get_channel(old.channel_id)
            channel = kept if isinstance(kept, discord.TextChannel) else None
        at = old.at if old else None
        if time is not None:
            at = read_time(time)
        if channel is None or not zone or at is None:
            given = {"a time": at, "a channel": channel, "a timezone": zone}
            missing = [name for name, value in given.items() if value is None]
            raise InputError(f"To start the daily, give me {and_list(missing)}.")
        schedule = Schedule(
            channel.guild.id,
            channel.id,
            at,
            zone,
            Mode(mode) if mode else None,
            Difficulty(difficulty) if difficulty else None,
            role.id if role else None,
            next_at=0,
        )
        self._access.reconsider(schedule.server_id)
        if not self._access.can_post(schedule):
            lacking = ", ".join(self._access.missing(schedule))
            raise InputError(
                f"I can't post in that channel. Give me these there, then try again: {lacking}."
            )
        if (
            role
            and not role.mentionable
            and not channel.permissions_for(channel.guild.me).mention_everyone
        ):
            raise InputError("I can't notify that role. Let anyone mention it, or leave it out.")
        schedule = await self._schedules.set(schedule, now())
        if position is not None:
            await set_posts_position(self._db, schedule.server_id, position)
        interaction.client.dispatch("schedule_change", schedule.server_id)
        has_had_todays = await self._schedules.has_had_todays(schedule, now())
        can_post_now = now() < schedule.next_at and not has_had_todays
        schedule = replace(schedule, next_at=max(schedule.next_at, now()))
        server = await server_settings(self._db, schedule.server_id)
        missing = self._access.missing(schedule)
        await show(interaction, screens.daily_set(server, schedule, missing, can_post_now))

    @handles(SettingsControl.POST_POSITION)
    async def post_position(self, interaction: Interaction, is_posted: int) -> None:
        """Start or stop posting the tile puzzle of /puzzle under the daily Bee, and show settings.

        `is_posted` is 1 to start, and 0 to stop.
        """
        await self._check_and_defer(interaction)
        await set_posts_position(self._db, server_id(interaction), bool(is_posted))
        interaction.client.dispatch("schedule_change", server_id(interaction))
        await self._show_panel(interaction)

    @handles(SettingsControl.POST_NOW)
    async def post_now(self, interaction: Interaction) -> None:
        """Post today's puzzle without waiting for its hour, but ask first if that ends a game."""
        await self._check_and_defer(interaction)
        if in_the_way := await self._schedules.games_in_the_way(server_id(interaction), now()):
            await show(interaction, screens.ask_to_end(in_the_way[-1], interaction.user.id))
        else:
            await self._post_now(interaction)

    @handles(SettingsControl.END_AND_POST)
    async def end_and_post(self, interaction: Interaction) -> None:
        """Post today's puzzle now, for a moderator who has agreed to end the running game."""
        await self._check_and_defer(interaction)
        await self._post_now(interaction)

    @handles(SettingsControl.CLEAR_ROLE)
    async def clear_role(self, interaction: Interaction) -> None:
        """Have the daily notify no role from now on, and show the panel."""
        await self._check_and_defer(interaction)
        await self._schedules.clear_role(server_id(interaction))
        await self._show_panel(interaction)

    async def _post_now(self, interaction: Interaction) -> None:
        """Make today's daily due at once, and answer a deferred interaction to say so."""
        schedule = await self._schedules.post_now(server_id(interaction), now())
        interaction.client.dispatch("schedule_change", schedule.server_id)
        await show(
            interaction,
            f"Today's puzzle is on its way to <#{schedule.channel_id}>. "
            f"The next comes tomorrow at {schedule.at:%H:%M}.",
        )

    @settings.command(description="Set the time zone of leaderboards, streaks and the daily puzzle")
    @app_commands.describe(timezone="Start typing a city")
    @app_commands.autocomplete(timezone=_offer_zones)
    async def timezone(self, interaction: Interaction, timezone: str) -> None:
        """Change a server's time zone, and show the panel."""
        await self._check_and_defer(interaction)
        zone = await asyncio.to_thread(read_zone, timezone)
        await self._schedules.set_timezone(server_id(interaction), zone, now())
        interaction.client.dispatch("schedule_change", server_id(interaction))
        await self._show_panel(interaction)

    @settings.command(description="Allow or block words here, or make them answers")
    @app_commands.describe(action="What to do", word="One word, or several")
    async def word(
        self,
        interaction: Interaction,
        action: Literal["allow", "answer", "block", "reset", "list"],
        word: str | None = None,
    ) -> None:
        """Answer `/settings word`: allow, block or reset words in the Bee, or make them answers.

        With `list`, or with no word, it lists those that the server has changed.
        """
        await self._check_and_defer(interaction)
        if action == "list" or word is None:
            await self._show_words(interaction, 0)
        else:
            words, status = read_words(word), _WORD_ACTIONS[action]
            answers = await self._house.change(server_id(interaction), words, status)
            interaction.client.dispatch("house_words_change", server_id(interaction))
            await show(interaction, screens.words_changed(words, status, answers))

    @settings.command(description="Download this server's games as spreadsheets")
    async def export(self, interaction: Interaction) -> None:
        """Send a moderator their server's games as CSV files."""
        await self._check_and_defer(interaction)
        await send_exports(interaction, self._db, self._searches)

    @handles(SettingsControl.SETTING)
    async def change(self, interaction: Interaction, setting: str, switch: str) -> None:
        """Store the setting that a control of the settings panel changed, and redraw the panel.

        `setting` is its name. For an on-off button, `switch` is "1" or "0". A menu's value is read
        from the interaction.
        """
        await self._check_and_defer(interaction)
        readers: dict[str, Callable[[], Any]] = {
            "difficulty": lambda: Difficulty(chosen_value(interaction)),
            "mode": lambda: Mode(chosen_value(interaction)),
            "channels": lambda: tuple(map(int, chosen_values(interaction))),
            "quiet": lambda: switch == "1",
            "rack_allowed": lambda: switch == "1",
        }
        try:
            value = readers[setting]()
        except (KeyError, ValueError):
            raise InputError(STALE) from None
        if setting == "rack_allowed":
            await allow_rack(self._db, server_id(interaction), value)
        else:
            await change_settings(self._db, server_id(interaction), **{setting: value})
        await self._show_panel(interaction)

    @handles(SettingsControl.DAILY_OFF)
    async def daily_off(self, interaction: Interaction) -> None:
        """Turn a server's daily puzzle off, and redraw the panel."""
        await self._check_and_defer(interaction)
        await self._schedules.turn_off(server_id(interaction))
        interaction.client.dispatch("schedule_change", server_id(interaction))
        await self._show_panel(interaction)

    @handles(SettingsControl.HOUSE_WORDS)
    async def list_words(self, interaction: Interaction, page: int) -> None:
        """Show a page of the words that a server has changed or had suggested."""
        await self._check_and_defer(interaction)
        await self._show_words(interaction, page)

    @handles(SettingsControl.REVIEW)
    async def review(self, interaction: Interaction, accept: int) -> None:
        """Accept or decline the suggested word that was picked in a menu, and redraw the list."""
        await self._check_and_defer(interaction)
        await self._house.decide(
            server_id(interaction), chosen_value(interaction), accept=bool(accept)
        )
        await self._show_words(interaction, 0)

    async def _check_and_defer(self, interaction: Interaction) -> None:
        """Refuse anybody without Manage Server, and then defer the interaction.

        Discord's own check is not enough, since a server can open the command to others.
        """
        require_manager(interaction)
        await (defer_update(interaction) if interaction.message else defer_reply(interaction))

    async def _show_panel(self, interaction: Interaction) -> None:
        """Answer a deferred interaction with the panel of its server's settings."""
        server = await server_settings(self._db, server_id(interaction))
        bee = await bee_settings(self._db, server.id)
        schedule = await self._schedules.get(server.id)
        missing = self._access.missing(schedule) if schedule else []
        daily = screens.daily_text(server, schedule, missing)
        await show(interaction, screens.panel(server, bee, daily, schedule, interaction.user.id))

    async def _show_words(self, interaction: Interaction, page: int) -> None:
        """Answer a deferred interaction with a page of its server's changed words."""
        words = await self._house.changes(server_id(interaction))
        await show(interaction, screens.house_words(words, page, interaction.user.id))
