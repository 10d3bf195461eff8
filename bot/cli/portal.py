"""The doctor's checks against Discord: the token, the application, its commands and servers."""

from collections.abc import AsyncIterator, Iterator

import discord

from bot.cli.findings import FAIL, NOTE, OK, Finding
from bot.cli.trial import ChannelTrial
from bot.client import Wordhive
from bot.config import TURN_ON_INTENT, Settings
from cogs.channels.access import WANTS, invite_url

_SERVERS_CHECKED = 200
_INSTALLATION = "on the Installation page of the developer portal"


async def ask_discord(
    settings: Settings, token: str, channel: int | None
) -> AsyncIterator[Finding]:
    """Log in and yield findings on the token, the application, its commands and its servers.

    With a channel's id, also try posting, editing and reacting there. This never connects to the
    gateway, so the bot may be running meanwhile.
    """
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        application = client.application or await client.application_info()
        yield Finding(OK, f"The token works, for {client.user}.")
        for finding in _check_application(application, settings):
            yield finding
        yield await _check_commands(client, application.id, settings)
        async for finding in _check_servers(client, invite_url(application.id)):
            yield finding
        if channel:
            trial = ChannelTrial(client.get_partial_messageable(channel))
            async for claim, fault in trial.run():
                if fault:
                    yield Finding(FAIL, f"{claim}: no. {fault}.")
                else:
                    yield Finding(OK, f"{claim}.")


def _check_application(application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    """Check the developer portal's settings: the message-content intent and both installs."""
    flags = application.flags
    if not settings.message_content:
        yield Finding(OK, "The message-content intent is not asked for.")
    elif flags.gateway_message_content or flags.gateway_message_content_limited:
        yield Finding(OK, "The message-content intent is on.")
    else:
        yield Finding(NOTE, f"The message-content intent is off. {TURN_ON_INTENT}")
    in_servers = application.guild_integration_config
    defaults = in_servers and in_servers.oauth2_install_params
    if not (defaults and "bot" in defaults.scopes):
        yield Finding(NOTE, f"Add App leaves the bot out; add the bot scope {_INSTALLATION}.")
    elif missing := _missing_permissions(defaults.permissions):
        yield Finding(NOTE, f"Add App does not ask for {missing}; tick them {_INSTALLATION}.")
    else:
        yield Finding(OK, "Add App brings the bot, with its permissions.")
    if application.user_integration_config is None:
        yield Finding(NOTE, f"People can't use /board anywhere; tick User Install {_INSTALLATION}.")
    else:
        yield Finding(OK, "User installs are on.")


async def _check_commands(
    client: discord.Client, application_id: int, settings: Settings
) -> Finding:
    """Check that every slash command that the bot has is published on Discord."""
    published = {found["name"] for found in await client.http.get_global_commands(application_id)}
    if not published:
        return Finding(NOTE, "No command is published yet. Run the bot, and see its log.")
    if missing := await Wordhive(settings).command_names() - published:
        names = ", ".join(sorted(missing))
        return Finding(NOTE, f"Commands that are not published: {names}. Run the bot; see its log.")
    return Finding(OK, f"All {len(published)} commands are published.")


async def _check_servers(client: discord.Client, invite: str) -> AsyncIterator[Finding]:
    """Report each server where the bot lacks a permission, or that it is in no server yet."""
    servers = await client.http.get_guilds(_SERVERS_CHECKED)
    for server in servers:
        if missing := _missing_permissions(discord.Permissions(int(server.get("permissions", 0)))):
            yield Finding(NOTE, f"In {server['name']!r} it lacks {missing}; invite again: {invite}")
    if servers:
        yield Finding(OK, f"Servers whose permissions were checked: {len(servers)}.")
    else:
        yield Finding(NOTE, f"The bot is in no server yet; invite it: {invite}")


def _missing_permissions(has: discord.Permissions) -> str:
    """Name the permissions that the bot asks for and `has` lacks, joined by commas."""
    if has.administrator:
        return ""
    return ", ".join(title for need, (title, _) in WANTS.items() if not getattr(has, need))
