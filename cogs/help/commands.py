"""/help, and the two buttons that any screen may have: Share and Cancel."""

from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.solver import InputError
from cogs.ui.controls import STALE, SharedControl, handles
from cogs.ui.options import anywhere
from cogs.ui.screen import Interaction, Screen, Upload, defer_reply, defer_update, embed, show
from cogs.ui.text import safe_name

_RULES = (
    "Start with `/bee`, then type words in the chat. A word has **4+ letters**, uses the "
    "**center**, and may repeat letters. Four letters score 1, longer words their length, and a "
    "**pangram** (all seven letters) 7 more. Find every answer for Queen Bee."
)
_DAILY = (
    "Everybody gets the whole puzzle. Press **Play in DM** and type there, at any hour. Your finds "
    "also raise the group's **hive rank**."
)
_REACTIONS = (
    "✅ answer · 🐝 pangram · ⭐ bonus\n🔁 found already · 🎯 no center\n"
    "❓ not in the list · ⌛ too late\n⚠️ not saved, so try again"
)
_COMMANDS = (
    "`/guess` `/hint` play privately\n"
    "`/leaderboard` `/stats` who's ahead\n"
    "`/rack` `/board` tile game help\n"
    "For your best move, DM me a screenshot, or hold one and pick **Apps**\n"
    "`/define` `/hive` look things up, or DM me “Is qi a word?”\n"
    "`/settings` daily puzzle and more\n"
    "`/forgetme` delete your data"
)


class Help(commands.Cog):
    """The cog for /help, and for the Share and Cancel buttons of every feature."""

    def __init__(self, settings: Settings) -> None:
        """Write the lines about the host that /help shows: the privacy page and the contact."""
        #: These are the host's own words, so they are not escaped and a link stays a link.
        self._host_lines = []
        if settings.privacy_url:
            self._host_lines.append(f"[Privacy policy](<{settings.privacy_url}>)")
        if settings.contact:
            self._host_lines.append(f"Contact: {settings.contact}")

    @app_commands.command(description="How to play, and what each reaction means")
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        """Answer /help privately with the rules, reactions, commands and the host's links."""
        host = "\n".join(self._host_lines)
        card = embed(
            "🐝 Wordhive", _RULES, Daily=_DAILY, Reactions=_REACTIONS, More=_COMMANDS, Host=host
        )
        await show(interaction, Screen(embed=card))

    @handles(SharedControl.SHARE)
    async def share(self, interaction: Interaction) -> None:
        """Handle Share: post a copy of a private result's embed and picture in the channel."""
        if not (interaction.message and interaction.message.embeds):
            raise InputError(STALE)
        await defer_reply(interaction, private=False)
        card = interaction.message.embeds[0]
        upload = None
        for file in interaction.message.attachments:
            if file.filename.endswith(".png"):  # a private message's picture does not last
                upload = Upload(file.filename, await file.read(), file.description)
        await show(
            interaction,
            Screen(f"Shared by {safe_name(interaction.user.display_name)}", card, upload),
        )

    @handles(SharedControl.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        """Handle Cancel: replace a request for confirmation with a note that nothing changed."""
        await defer_update(interaction)
        await show(interaction, "Nothing was changed.")
