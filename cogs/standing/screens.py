"""Leaderboards and stats."""

from enum import StrEnum, auto

import discord

from bot.bee.pictures import draw_calendar
from bot.bee.rules.periods import Period
from bot.bee.rules.ranks import GENIUS, QUEEN_BEE, RANKS
from bot.bee.standing import Leaderboard, Stats
from bot.core.charts import Chart, draw_charts
from bot.play.daily.model import PositionRecord
from bot.play.stats import TileStats
from bot.servers.zones import zone_label
from cogs.standing.tiles import position_line, tile_lines
from cogs.ui.controls import button
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.standings import UNAIDED, standing_line, standings_key
from cogs.ui.text import count, safe_name

_TITLES = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
_SHOWN = 10


class StandingControl(StrEnum):
    """The names in the ids of a leaderboard's buttons."""

    LEADERS = auto()
    DAILY_LEADERS = auto()


def leaderboard(board: Leaderboard, asker: int) -> Screen:
    """Draw a leaderboard's top ten, and the asker wherever they stand."""
    lines = [
        standing_line(place, leader)
        for row, (place, leader) in enumerate(board.leaders)
        if row < _SHOWN or leader.player_id == asker
    ]
    footer = count(len(board.leaders), "player")
    if board.period is not Period.ALL:
        start = "Monday" if board.period is Period.WEEK else "the 1st"
        footer += f" · since {start}, {zone_label(board.timezone)} time"
    footer += f"\n{standings_key(lines)}"
    if any(leader.bonus for _, leader in board.leaders):
        footer += " · ⭐ is bonus points, which only break ties"
    act, other = StandingControl.LEADERS, StandingControl.DAILY_LEADERS
    if board.daily_only:
        act, other = other, act
    style = discord.ButtonStyle
    tabs = [
        button(
            title,
            act,
            period,
            owner=asker,
            style=style.primary if period is board.period else style.secondary,
        )
        for period, title in _TITLES.items()
    ]
    scope = button(
        "All games" if board.daily_only else "Daily only", other, board.period, owner=asker
    )
    heading = f"🏆 {_TITLES[board.period]}"
    if board.daily_only:
        heading += " · Daily Bee"
    text = "\n".join(lines) or (
        "Nobody has scored in a daily yet."
        if board.daily_only
        else "Nobody has scored yet. Dailies count, and so do puzzles that `/bee` deals."
    )
    return Screen(embed=embed(heading, text, footer), rows=[tabs, [scope]])


def stats(record: Stats, at_tiles: TileStats, daily: PositionRecord, who: str) -> Screen:
    """Draw a player's stats, with a calendar of their dailies, or else a chart of recent Bees.

    `record` is for the Bee, `at_tiles` for tile games and `daily` for /puzzle. `who` is their name.
    """
    name, tiles = safe_name(who), {"Tile games": "\n".join(tile_lines(at_tiles))}
    tiles["Daily position"] = position_line(daily)
    if record.totals.games:
        picture = _calendar(record) if record.levels else _chart(record)
        text = "\n".join([f"**{name}**", *_bee_lines(record)])
        return Screen(embed=embed("Stats", text, "", **tiles), upload=picture)
    if any(tiles.values()):
        return Screen(embed=embed("Stats", f"**{name}**", "", **tiles))
    return Screen(f"{name} hasn't found a word here yet. Start a game with `/bee` or `/play`.")


def _bee_lines(record: Stats) -> list[str]:
    """Write a player's totals, streak, and highest-scoring and rarest words in the Bee."""
    totals, levels = record.totals, list(record.levels.values())
    is_all_ranked = totals.ranked_points == totals.points
    ranked = "" if is_all_ranked else f" ({totals.ranked_points:,} ranked)"
    bonus = f"\n⭐\xa0{count(totals.bonus, 'bonus point')}" if totals.bonus else ""
    lines = [
        f"**{count(totals.points, 'point')}** in {count(totals.games, 'game')}{ranked}",
        f"{count(totals.words, 'word')} · {count(totals.pangrams, 'pangram')}{bonus}",
        f"🔥 Streak: {count(record.streak, 'day')} (longest {record.longest_streak})",
    ]
    if levels:
        lines.append(f"👑 {_top_days([day.reached for day in levels])}")
    if any(day.unaided >= GENIUS for day in levels):
        lines.append(f"{UNAIDED} Unaided: {_top_days([day.unaided for day in levels])}")
    if record.best_word:
        lines += [f"Best word: **{record.best_word}**", f"Rarest word: **{record.rarest_word}**"]
    return lines


def _top_days(levels: list[int]) -> str:
    """Write how many of a player's days reached Genius, and Queen Bee, given each day's rank."""
    genius = count(sum(level >= GENIUS for level in levels), "Genius day")
    return f"{genius}, {levels.count(QUEEN_BEE):,} as Queen Bee"


def _calendar(record: Stats) -> Upload:
    """Draw the calendar of a player's dailies as an attachment, with its alt text."""
    latest = sorted(record.levels.items(), reverse=True)[:_SHOWN]
    days = []
    for day, levels in latest:
        said = f"{day:%b} {day.day}: {RANKS[levels.reached][0]}"
        if levels.unaided >= GENIUS:
            said += " (unaided)" if levels.unaided == levels.reached else " (Genius unaided)"
        days.append(said)
    picture = draw_calendar(record.levels, record.today)
    return Upload("calendar.png", picture, f"A calendar of dailies. {', '.join(days)}")


def _chart(record: Stats) -> Upload:
    """Draw a bar chart of a player's points in recent games as an attachment, with its alt text."""
    bars = [(f"{day:%b} {day.day}", points) for day, points in record.recent]
    alt = "Points in recent games: " + ", ".join(f"{label}: {points}" for label, points in bars)
    return Upload("recent.png", draw_charts(Chart("Points in recent games", bars)), alt)
