"""The least of Discord's JSON that discord.py accepts."""

import time
from datetime import UTC, datetime

import discord

BOT_ID, OWNER_ID = 1000, 2000
EVERYTHING = discord.Permissions.all().value & ~discord.Permissions(administrator=True).value
_last_id = 0


def snowflake():
    global _last_id
    _last_id = max(_last_id + 1, int(time.time() * 1000) - discord.utils.DISCORD_EPOCH << 22)
    return _last_id


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": None,
        "flags": 0,
        "permissions": str(EVERYTHING),
    }


def application(message_content):
    return {
        "id": str(BOT_ID),
        "name": "Wordhive",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER_ID),
        "verify_key": "",
        "flags": discord.ApplicationFlags(gateway_message_content_limited=message_content).value,
    }


def channel(channel_id, last_message_id=None):
    return {
        "id": str(channel_id),
        "guild_id": str(channel_id - 1),
        "type": 0,
        "name": "bee",
        "position": 0,
        "permission_overwrites": [],
        "last_message_id": last_message_id,
    }


def guild(guild_id, last_message_id):
    """A server with one channel, whose id is one more than its own."""
    return {
        "id": str(guild_id),
        "name": "Friends",
        "unavailable": False,
        "owner_id": str(OWNER_ID),
        "member_count": 10,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYTHING)}],
        "members": [member(BOT_ID)],
        "channels": [channel(guild_id + 1, last_message_id)],
    }


def message(channel_id, author_id, body):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "guild_id": str(channel_id - 1),
        "author": user(author_id),
        "type": 0,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": datetime.now(UTC).isoformat(),
        "edited_timestamp": None,
    }


def interaction(channel_id, user_id, command, options):
    types = {str: 3, int: 4, bool: 5, dict: 11}
    files = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    given = [
        {
            "name": name,
            "type": types[type(value)],
            "value": value["id"] if isinstance(value, dict) else value,
        }
        for name, value in options.items()
    ]
    name, _, subcommand = command.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    interaction_id = snowflake()
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": 2,
        "token": f"{channel_id}-{interaction_id}",
        "version": 1,
        "guild_id": str(channel_id - 1),
        "channel": channel(channel_id),
        "member": member(user_id),
        "app_permissions": str(EVERYTHING),
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(channel_id - 1)},
        "data": {
            "id": "1",
            "name": name,
            "type": 1,
            "options": given,
            "resolved": {"attachments": files},
        },
    }
