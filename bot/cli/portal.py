"""What the doctor asks Discord: the token, the application's settings, and a trial."""

from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

import discord

from bot.cli.trial import Trial
from bot.client import Wordhive
from bot.config import TURN_ON_INTENT, Settings
from cogs.channels.access import NEEDS, invite_url

OK, NOTE, FAIL = "ok", "note", "FAIL"
_SERVERS_CHECKED = 200
_INSTALLATION = "on the Installation page of the developer portal"


class Finding(NamedTuple):
    """One line of the report. Only a FAIL stops the bot from working."""

    level: str
    text: str


async def ask_discord(
    settings: Settings, token: str, channel: int | None
) -> AsyncIterator[Finding]:
    """Everything, without connecting to the gateway, so that the bot may be running."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        application = client.application or await client.application_info()
        yield Finding(OK, f"The token works, for {client.user}.")
        for finding in _application(application, settings):
            yield finding
        yield await _commands(client, application.id, settings)
        async for finding in _servers(client, invite_url(application.id)):
            yield finding
        if channel:
            async for claim, fault in Trial(client.get_partial_messageable(channel)).run():
                yield Finding(FAIL, f"{claim}: no. {fault}.") if fault else Finding(OK, f"{claim}.")


def _application(application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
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
    elif missing := _missing(defaults.permissions):
        yield Finding(NOTE, f"Add App does not ask for {missing}; tick them {_INSTALLATION}.")
    else:
        yield Finding(OK, "Add App brings the bot, with its permissions.")
    if application.user_integration_config is None:
        yield Finding(NOTE, f"People can't use /board anywhere; tick User Install {_INSTALLATION}.")
    else:
        yield Finding(OK, "User installs are on.")


async def _commands(client: discord.Client, application_id: int, settings: Settings) -> Finding:
    published = {found["name"] for found in await client.http.get_global_commands(application_id)}
    if not published:
        return Finding(NOTE, "No command is published yet. Run the bot, and see its log.")
    if missing := await Wordhive(settings).command_names() - published:
        names = ", ".join(sorted(missing))
        return Finding(NOTE, f"Commands that are not published: {names}. Run the bot; see its log.")
    return Finding(OK, f"All {len(published)} commands are published.")


async def _servers(client: discord.Client, invite: str) -> AsyncIterator[Finding]:
    granted = await client.http.get_guilds(_SERVERS_CHECKED)
    for server in granted:
        if missing := _missing(discord.Permissions(int(server.get("permissions", 0)))):
            yield Finding(NOTE, f"In {server['name']!r} it lacks {missing}; invite again: {invite}")
    if granted:
        yield Finding(OK, f"Servers whose permissions were checked: {len(granted)}.")
    else:
        yield Finding(NOTE, f"The bot is in no server yet; invite it: {invite}")


def _missing(has: discord.Permissions) -> str:
    lacked = (title for need, (title, _) in NEEDS.items() if not getattr(has, need))
    return "" if has.administrator else ", ".join(lacked)
