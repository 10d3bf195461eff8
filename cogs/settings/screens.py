"""A server's settings, and its own words."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

import discord

from bot.bee.rules.house import WordStatus
from bot.bee.rules.model import BeeSettings, Difficulty, Game, Mode
from bot.bee.rules.schedule import Schedule
from bot.servers.settings import Server
from bot.servers.zones import zone_label
from cogs.ui.controls import button, confirmation, custom_id, menu, nearest_page, pager
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import censored, chunks, listed, moment

GAME_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.forum,
]


class SettingsControl(StrEnum):
    """The names in the ids of the controls of /settings."""

    SETTING = auto()
    DAILY_OFF = auto()
    POST_NOW = auto()
    END_AND_POST = auto()
    CLEAR_ROLE = auto()
    POST_POSITION = auto()
    HOUSE_WORDS = auto()
    REVIEW = auto()


def daily_text(server: Server, schedule: Schedule | None, missing: Sequence[str]) -> str:
    """Describe where and when a server's daily is posted, or that it is off or paused.

    `missing` names the permissions that the bot lacks in its channel.
    """
    if schedule is None:
        return "Off. Turn it on with `/settings daily`."
    extras = [
        schedule.mode,
        schedule.difficulty,
        schedule.role_id and f"notifies <@&{schedule.role_id}>",
        server.posts_position and "with the daily position",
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


def daily_set(
    server: Server, schedule: Schedule, missing: Sequence[str], can_post_now: bool
) -> Screen:
    """Draw the answer to `/settings daily`, with a button that posts today's if that can be.

    `missing` names the permissions that the bot lacks in the daily's channel.
    """
    post = button("Post today's now", SettingsControl.POST_NOW, style=discord.ButtonStyle.primary)
    text = f"The daily puzzle is on.\n{daily_text(server, schedule, missing)}"
    buttons = [post] if can_post_now else []
    if schedule.role_id:
        buttons.append(button("Notify no role", SettingsControl.CLEAR_ROLE))
    return Screen(text, rows=[buttons])


def ask_to_end(game: Game, owner: int) -> Screen:
    """Ask a moderator whether to end a running game so that today's daily can be posted.

    `owner` is that moderator's id, which the buttons carry.
    """
    what = "The last daily is still" if game.day else "A game is"
    text = (
        f"{what} running in <#{game.channel_id}>. Posting today's puzzle now ends it and reveals "
        "its words."
    )
    row = confirmation("End it and post", SettingsControl.END_AND_POST, owner=owner)
    return Screen(text, rows=[row])


def panel(
    server: Server, bee: BeeSettings, daily: str, schedule: Schedule | None, owner: int
) -> Screen:
    """Draw the panel that shows a server's settings, with a control for each.

    `daily` is the text that describes its daily puzzle, and `owner` is the id of the moderator whom
    the controls are for.
    """
    games = [
        f"Default: {bee.difficulty}, {bee.mode}",
        f"Start in: {listed([f'<#{id_}>' for id_ in bee.channels], 700) or 'any channel'}",
        f"Feedback: {'quiet (finds only)' if bee.quiet else 'full'}",
        f"`/rack`: {'allowed' if server.rack_allowed else 'off'}",
        f"Time zone: `{zone_label(server.timezone)}`",
    ]
    channels: Control = discord.ui.ChannelSelect(
        custom_id=custom_id(SettingsControl.SETTING, "channels", "", owner=owner),
        placeholder="Channels where games may start",
        channel_types=GAME_CHANNELS,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(id_, type=discord.abc.GuildChannel) for id_ in bee.channels],
    )
    toggles = [
        button(
            "Full feedback" if bee.quiet else "Quieter feedback",
            SettingsControl.SETTING,
            "quiet",
            int(not bee.quiet),
            owner=owner,
        ),
        button(
            "Turn /rack off" if server.rack_allowed else "Allow /rack",
            SettingsControl.SETTING,
            "rack_allowed",
            int(not server.rack_allowed),
            owner=owner,
        ),
    ]
    more = [button("Words", SettingsControl.HOUSE_WORDS, 0, owner=owner)]
    if schedule:
        more.append(button("Turn daily off", SettingsControl.DAILY_OFF, owner=owner))
        label = "Stop posting /puzzle" if server.posts_position else "Post /puzzle daily too"
        switch = int(not server.posts_position)
        more.append(button(label, SettingsControl.POST_POSITION, switch, owner=owner))
    if schedule and schedule.role_id:
        more.append(button("Notify no role", SettingsControl.CLEAR_ROLE, owner=owner))
    menus = [
        menu(
            setting.title(),
            [(f"{setting.title()}: {value}", value) for value in map(str, kind)],
            SettingsControl.SETTING,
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
    """Say what `/settings word` did to some words. `answers` are those that needed no change."""
    outcome = {
        WordStatus.ALLOWED: "now counts as a bonus word here, in running games too.",
        WordStatus.ANSWER: "is an answer in puzzles that start from now on. In a running game it "
        "scores as a bonus word.",
        WordStatus.BLOCKED: "is blocked here: it neither scores nor is needed, from now on.",
        None: "follows the word list again.",
    }[status]
    groups = {outcome: [w for w in words if w not in answers], "is an answer already.": answers}
    lines = []
    for said, group in groups.items():
        if group:
            line = f"**{censored(listed(group, 800))}** {said}"
            lines.append(f"Each of {line}" if len(group) > 1 else line)
    return "\n".join(lines)


def house_words(words: Mapping[str, WordStatus], page: int, owner: int) -> Screen:
    """Draw a page of a server's allowed and blocked words, with menus for deciding suggestions.

    `owner` is the id of the moderator whom the controls are for.
    """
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
        menu("Accept a suggestion…", suggested, SettingsControl.REVIEW, 1, owner=owner),
        menu("Decline a suggestion…", suggested, SettingsControl.REVIEW, 0, owner=owner),
        pager(page, len(pages), SettingsControl.HOUSE_WORDS, owner=owner),
    ]
    return Screen(embed=embed("This server's words", text, "", **fields), rows=rows)
