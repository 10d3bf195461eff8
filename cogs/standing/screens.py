"""Leaderboards and stats."""

from enum import StrEnum, auto

import discord

from bot.bee.rules.periods import Period
from bot.bee.standing import Leaderboard, Stats
from bot.core.charts import Chart, draw_charts
from cogs.ui.controls import button
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import count, name, place

_TITLES = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
_SHOWN = 10


class Act(StrEnum):
    """The controls."""

    LEADERS = auto()


def leaderboard(board: Leaderboard, asker: int) -> Screen:
    """The top ten, and the asker wherever they stand. Equal scores share a place."""
    lines, number, above = [], 0, None
    for row, leader in enumerate(board.leaders, 1):
        number, above = number if leader.points == above else row, leader.points
        if row <= _SHOWN or leader.player_id == asker:
            lines.append(
                f"{place(number)} {name(leader.name)}: **{leader.points:,}** · "
                f"{count(leader.words, 'word')}"
            )
    footer = count(len(board.leaders), "player")
    if board.period is not Period.ALL:
        start = "Monday" if board.period is Period.WEEK else "the 1st"
        footer += f" · since {start}, {board.timezone} time"
    style = discord.ButtonStyle
    tabs = [
        button(
            title,
            Act.LEADERS,
            period,
            owner=asker,
            style=style.primary if period is board.period else style.secondary,
        )
        for period, title in _TITLES.items()
    ]
    text = "\n".join(lines) or "Nobody has scored yet. Start a game with `/bee`."
    return Screen(embed=embed(f"🏆 {_TITLES[board.period]}", text, footer), rows=[tabs])


def stats(record: Stats, who: str) -> Screen:
    """A player's record, with a chart of their recent games."""
    if not record.games:
        return Screen(f"{name(who)} hasn't found a word here yet. Start a game with `/bee`.")
    lines = [
        f"**{name(who)}**",
        f"**{count(record.points, 'point')}** in {count(record.games, 'game')}",
        f"{count(record.words, 'word')} · {count(record.pangrams, 'pangram')}",
        f"🔥 Streak: {count(record.streak, 'day')} (longest {record.longest_streak})",
    ]
    if record.best_word:
        lines += [f"Best word: **{record.best_word}**", f"Rarest word: **{record.rarest_word}**"]
    bars = [(f"{day:%b} {day.day}", points) for day, points in record.recent]
    alt = "Points in recent games: " + ", ".join(f"{label}: {points}" for label, points in bars)
    chart = Upload("recent.png", draw_charts(Chart("Points in recent games", bars)), alt)
    return Screen(embed=embed("Stats", "\n".join(lines)), upload=chart)
