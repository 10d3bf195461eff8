"""The least of Discord's JSON that discord.py accepts."""

import time
from datetime import UTC, datetime

import discord

BOT_ID, OWNER_ID = 1000, 2000
DM_OFFSET = 100_000
EVERYTHING = discord.Permissions.all().value & ~discord.Permissions(administrator=True).value
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
#: The channel of each thread that the bot has started. Such a thread has its first message's id.
PARENTS = {}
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


def application(message_content, installs):
    return {
        "id": str(BOT_ID),
        "name": "Wordhive",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER_ID),
        "verify_key": "",
        "integration_types_config": installs,
        "flags": discord.ApplicationFlags(gateway_message_content_limited=message_content).value,
    }


def guild_of(channel_id):
    """A server's channel is its id plus 1, and that one's thread its id plus 2. A DM has none."""
    return PARENTS.get(channel_id, channel_id) >> 22 << 22


def dm_of(user_id):
    return DM_OFFSET + user_id


def _where(channel_id):
    return {"guild_id": str(guild_of(channel_id))} if guild_of(channel_id) else {}


def channel(channel_id, last_message_id=None):
    if not guild_of(channel_id):
        return {"id": str(channel_id), "type": 1, "recipients": [user(channel_id - DM_OFFSET)]}
    common = {"id": str(channel_id), "name": "bee", "last_message_id": last_message_id}
    if channel_id == guild_of(channel_id) + 1:
        return common | _where(channel_id) | {"type": 0, "position": 0, "permission_overwrites": []}
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": None}
    parent = PARENTS.get(channel_id, channel_id - 1)
    thread = {"type": 11, "parent_id": str(parent), "owner_id": str(OWNER_ID)}
    counts = {"message_count": 0, "member_count": 1, "thread_metadata": metadata}
    return common | _where(channel_id) | thread | counts


def guild(guild_id, last_id_in, started):
    """`started` are the threads that the bot has started there."""
    threads = [*started, guild_id + 2] if last_id_in(guild_id + 2) else started
    return {
        "id": str(guild_id),
        "name": "Friends",
        "unavailable": False,
        "owner_id": str(OWNER_ID),
        "member_count": 10,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYTHING)}],
        "members": [member(BOT_ID)],
        "channels": [channel(guild_id + 1, last_id_in(guild_id + 1))],
        "threads": [channel(thread, last_id_in(thread)) for thread in threads],
    }


def message(channel_id, author_id, body):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        **_where(channel_id),
        **({"message_reference": body["message_reference"]} if "message_reference" in body else {}),
        "reactions": [],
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


def edited(message, body):
    parts = (part for part in ("content", "embeds", "components") if part in body)
    return message | {part: body[part] or message[part][:0] for part in parts}


def command(name, options):
    """An option is a text, a number, a truth value, a file from `attach`, or a `user`."""
    given, resolved = [], {"attachments": {}, "users": {}, "members": {}}
    for option, value in options.items():
        if not isinstance(value, dict):
            kind = {str: 3, int: 4, bool: 5}[type(value)]
            given.append({"name": option, "type": kind, "value": value})
        elif "username" in value:
            given.append({"name": option, "type": 6, "value": value["id"]})
            resolved["users"][value["id"]] = value
            resolved["members"][value["id"]] = member(int(value["id"]))
        else:
            given.append({"name": option, "type": 11, "value": value["id"]})
            resolved["attachments"][value["id"]] = value
    name, _, subcommand = name.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {
        "id": "1",
        "name": name,
        "type": 1,
        "options": given,
        "resolved": resolved,
    }


def filled_form(form, text):
    """What submitting a form sends, with this text in each of its boxes."""
    boxes = [row["component"] for row in form["components"]]
    filled = [{"type": 4, "custom_id": box["custom_id"], "value": text} for box in boxes]
    return {
        "custom_id": form["custom_id"],
        "components": [{"type": 18, "component": box} for box in filled],
    }


def interaction(channel_id, user_id, kind, data, on=None):
    """`on` is the message whose control was used."""
    interaction_id = snowflake()
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"{channel_id}-{interaction_id}",
        "version": 1,
        **_where(channel_id),
        "channel": channel(channel_id),
        **({"member": member(user_id)} if guild_of(channel_id) else {"user": user(user_id)}),
        "app_permissions": str(EVERYTHING),
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(guild_of(channel_id))},
        "data": data,
        **({"message": on} if on else {}),
    }
