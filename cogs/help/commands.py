"""/help, and the two buttons that any screen may have: Share and Cancel."""

from discord import app_commands

from bot.solver import InputError
from cogs.ui.actions import STALE, Act, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, anywhere
from cogs.ui.screen import Interaction, Screen, embed, hold, show
from cogs.ui.text import name

_RULES = (
    "Start with `/bee`, then type words in the chat. A word has **4+ letters**, uses the "
    "**center**, and may repeat letters. Four letters score 1, longer words their length, and a "
    "**pangram** (all seven letters) 7 more. Find every answer for Queen Bee."
)
_REACTIONS = (
    "✅ answer\n🐝 pangram\n⭐ bonus word (rare, outside the total)\n"
    "🔁 already found\n🎯 center missing\n❓ not in the list"
)
_COMMANDS = (
    "`/guess` `/hint` play privately\n"
    "`/leaderboard` `/stats` who's ahead\n"
    "`/rack` `/board` tile game help\n"
    "`/define` `/hive` look things up\n"
    "`/settings` daily puzzle and more\n"
    "`/forgetme` delete your data"
)


class Help(Feature):
    """The rules on one screen."""

    @app_commands.command(description="How to play, and what each reaction means")
    @anywhere
    @explaining
    async def help(self, interaction: Interaction) -> None:
        """Show the rules."""
        await show(
            interaction,
            Screen(embed=embed("🐝 Wordhive", _RULES, Reactions=_REACTIONS, More=_COMMANDS)),
        )

    @handles(Act.SHARE)
    async def share(self, interaction: Interaction) -> None:
        """Post a private result for the channel to see."""
        if not (interaction.message and interaction.message.embeds):
            raise InputError(STALE)
        text = f"Shared by {name(interaction.user.display_name)}"
        await show(interaction, Screen(text, interaction.message.embeds[0]), private=False)

    @handles(Act.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        """Put a confirmation away."""
        await hold(interaction)
        await show(interaction, "Nothing was changed.")
