"""The one screen of help, for /help and for `help` typed in a DM."""

from bot.config import Settings
from cogs.ui.screen import Screen, embed

_RULES = (
    "Start with `/bee` and type words. A word has **4+ letters**, uses the **center**, and may "
    "repeat letters. Four letters score 1, more score their length, and a **pangram** (all seven) "
    "adds 7."
)
_DAILY = (
    "Press **Play in DM** and type there. Clues count for your rank, but the crown goes by unaided "
    "points."
)
_REACTIONS = (
    "✅ answer · 🐝 pangram · ⭐ bonus\n🔁 found already · 🎯 no center\n"
    "❓ not in the list · ⌛ too late\n⚠️ not saved, so try again"
)
_COMMANDS = (
    "`/play` a tile game with me or a friend\n"
    "`/games` yours · `/puzzle` one a day\n"
    "`/rack` `/board` help with other apps\n"
    "DM me a screenshot, or hold one and pick **Apps**, or ask “Is qi a word?”\n"
    "`/bee minutes:` race your friends\n"
    "`/guess` `/hint` play privately\n"
    "`/leaderboard` `/stats` who's ahead\n"
    "`/define` `/hive` look things up\n"
    "`/hive solve` the newspaper's hints\n"
    "`/settings` daily puzzle and more\n"
    "`/forgetme` delete your data"
)


def help_screen(settings: Settings) -> Screen:
    """Draw the rules, the reactions and the commands, with the host's privacy page and contact."""
    # These are the host's own words, so they are not escaped and a link stays a link.
    host_lines = []
    if settings.privacy_url:
        host_lines.append(f"[Privacy policy](<{settings.privacy_url}>)")
    if settings.contact:
        host_lines.append(f"Contact: {settings.contact}")
    fields = {"Daily": _DAILY, "Reactions": _REACTIONS, "More": _COMMANDS}
    return Screen(embed=embed("🐝 Wordhive", _RULES, "", **fields, Host="\n".join(host_lines)))
