"""A server's settings, and its own words."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

import discord

from bot.bee.rules.house import WordStatus
from bot.bee.rules.model import BeeSettings, Difficulty, Mode
from bot.bee.rules.schedule import Schedule
from bot.servers.settings import Server
from bot.servers.zones import zone_label
from cogs.ui.controls import button, custom_id, menu, nearest_page, pager
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import censored, chunks, listed, moment

GAME_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.forum,
]


class Act(StrEnum):
    """The controls."""

    SETTING = auto()
    DAILY_OFF = auto()
    POST_NOW = auto()
    HOUSE_WORDS = auto()
    REVIEW = auto()


def daily_text(schedule: Schedule | None, missing: Sequence[str]) -> str:
    """Where and when the daily puzzle is posted, and anything that stands in its way."""
    if schedule is None:
        return "Off. Turn it on with `/settings daily`."
    extras = [
        schedule.mode,
        schedule.difficulty,
        schedule.role_id and f"notifies <@&{schedule.role_id}>",
    ]
    where = f"<#{schedule.channel_id}> at {schedule.at:%H:%M}, `{zone_label(schedule.timezone)}`"
    lines = [" · ".join([where, *(str(extra) for extra in extras if extra)])]
    if schedule.paused:
        lines.append(
            f"⏸️ **Paused**, because {schedule.paused}. Use `/settings daily` to start it again."
        )
    else:
        lines.append(f"Next: {moment(schedule.next_at, 'F')}, {moment(schedule.next_at, 'R')}")
    if missing:
        lines.append(f"⚠️ I lack these permissions there: {', '.join(missing)}.")
    return "\n".join(lines)


def daily_set(schedule: Schedule, missing: Sequence[str], can_post_now: bool) -> Screen:
    """The answer to /settings daily."""
    post = button("Post today's now", Act.POST_NOW, style=discord.ButtonStyle.primary)
    text = f"The daily puzzle is on.\n{daily_text(schedule, missing)}"
    return Screen(text, rows=[[post]] if can_post_now else [])


def panel(server: Server, bee: BeeSettings, daily: str, has_daily: bool, owner: int) -> Screen:
    """Every setting, with a control for each."""
    games = [
        f"Default: {bee.difficulty}, {bee.mode}",
        f"Start in: {listed([f'<#{id_}>' for id_ in bee.channels], 700) or 'any channel'}",
        f"Feedback: {'quiet (finds only)' if bee.quiet else 'full'}",
        f"`/rack`: {'allowed' if server.rack_allowed else 'off'}",
        f"Time zone: `{zone_label(server.timezone)}`",
    ]
    channels: Control = discord.ui.ChannelSelect(
        custom_id=custom_id(Act.SETTING, "channels", "", owner=owner),
        placeholder="Channels where games may start",
        channel_types=GAME_CHANNELS,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(id_, type=discord.abc.GuildChannel) for id_ in bee.channels],
    )
    toggles = [
        button(
            "Full feedback" if bee.quiet else "Quieter feedback",
            Act.SETTING,
            "quiet",
            int(not bee.quiet),
            owner=owner,
        ),
        button(
            "Turn /rack off" if server.rack_allowed else "Allow /rack",
            Act.SETTING,
            "rack_allowed",
            int(not server.rack_allowed),
            owner=owner,
        ),
    ]
    more = [button("Words", Act.HOUSE_WORDS, 0, owner=owner)]
    if has_daily:
        more.append(button("Turn daily off", Act.DAILY_OFF, owner=owner))
    menus = [
        menu(
            setting.title(),
            [(f"{setting.title()}: {value}", value) for value in map(str, kind)],
            Act.SETTING,
            setting,
            "",
            owner=owner,
            selected=getattr(bee, setting),
        )
        for setting, kind in (("difficulty", Difficulty), ("mode", Mode))
    ]
    card = embed("Settings", "", "", **{"Daily puzzle": daily, "Games": "\n".join(games)})
    return Screen(embed=card, rows=[*menus, [channels], toggles, more])


def words_changed(words: Sequence[str], status: WordStatus | None, answers: Sequence[str]) -> str:
    """What /settings word did. `answers` are the words that were answers without it."""
    outcome = {
        WordStatus.ALLOWED: "now counts as a bonus word here, in running games too.",
        WordStatus.ANSWER: "is an answer in puzzles that start from now on. In a running game it "
        "scores as a bonus word.",
        WordStatus.BLOCKED: "is blocked here: it neither scores nor is needed, from now on.",
        None: "follows the word list again.",
    }[status]
    groups = {outcome: [w for w in words if w not in answers], "is an answer already.": answers}
    return "\n".join(
        f"{'Each of ' * (len(group) > 1)}**{censored(listed(group, 800))}** {said}"
        for said, group in groups.items()
        if group
    )


def house_words(words: Mapping[str, WordStatus], page: int, owner: int) -> Screen:
    """The words that a server has changed, and the suggestions that await it."""
    pages = chunks(words, 800)
    page = nearest_page(len(pages), page)
    fields = {
        status.title(): ", ".join(w for w in pages[page] if words[w] is status)
        for status in WordStatus
    }
    text = (
        "Change one with `/settings word`."
        if words
        else "Nothing yet. Allow or block a word with `/settings word`."
    )
    suggested = [(word, word) for word, status in words.items() if status is WordStatus.SUGGESTED]
    rows = [
        menu("Accept a suggestion…", suggested, Act.REVIEW, 1, owner=owner),
        menu("Decline a suggestion…", suggested, Act.REVIEW, 0, owner=owner),
        pager(page, len(pages), Act.HOUSE_WORDS, owner=owner),
    ]
    return Screen(embed=embed("This server's words", text, "", **fields), rows=rows)
