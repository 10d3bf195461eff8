"""The message that closes a game. A daily's is the morning post."""

from collections.abc import Iterable

import discord

from bot.bee.rules.model import Ending, Game, Mode
from bot.bee.rules.progress import GameState
from bot.bee.rules.schedule import UNPLAYED
from bot.bee.standing import GroupRecord
from bot.core.times import local_day
from bot.solver import Lexicon
from cogs.bee.names import Act
from cogs.bee.screens import figures
from cogs.ui.controls import MOST_OPTIONS, button, define_menu
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import and_list, count, listed, safe_name, standing_line

_HEADLINES = {
    Ending.QUEEN_BEE: "👑 Queen Bee! Every answer found",
    Ending.TIME_UP: "⏰ Time's up",
    Ending.NEW_DAILY: "🌅 Making way for today's puzzle",
    Ending.PAUSED: "💤 The daily is paused",
}
_WEEKS_LEADERS = 5


def reveal(state: GameState) -> Screen:
    """The end of any game but a daily. Long lists are cut, and a button has the rest."""
    game, solo = state.game, state.game.mode is Mode.SOLO
    found, missed = {find.word for find in state.finds}, _missed(state)
    made = figures.hive_text(state) if solo else figures.progress_text(state, state.hive)
    fields = {
        "Standings": "" if game.in_dm else figures.standings(state),
        "Pangrams": figures.pangrams_text(state),
        f"Found{' by somebody' * solo} ({state.hive.answers})": _listed(
            state, found & state.puzzle.answers
        ),
        "Bonus words": _listed(state, found - state.puzzle.answers),
        f"Missed{' by everybody' * solo} ({len(missed)})": _listed(state, missed),
    }
    text = f"{spaced(game.honeycomb)}\n\n{made}"
    card = embed(_headline(game), text, figures.title(game), **fields)
    return Screen(embed=card, rows=[_result_buttons(game), define_menu(_worth_defining(state))])


def morning_post(state: GameState, record: GroupRecord) -> Screen:
    """The end of a daily: who won, how the group did, and what it missed."""
    game, missed, headline = state.game, _missed(state), _headline(state.game)
    if game.ending is Ending.NEW_DAILY and game.day:
        is_recent = (local_day(game.ended_at or 0, state.timezone) - game.day).days <= 1
        headline = "🌅 Yesterday's Bee" if is_recent else "🌅 The last daily"
    news = _news(state, record) if state.finds else ["Nobody played this one."]
    more = [button("Finish it in a DM", Act.REPLAY, game.id)]
    if game.ending is Ending.PAUSED:
        news = [f"I've stopped posting, because {UNPLAYED}. Anybody can bring it back."]
        more = [button("Resume the daily", Act.RESUME_DAILY, style=discord.ButtonStyle.success)]
    fields = {
        "Standings": figures.standings(state) if len(state.standings()) > 1 else "",
        "Pangrams": figures.pangrams_text(state),
        f"Missed by everybody ({len(missed)})": _listed(state, missed) if state.finds else "",
        "🏆 The week": _week(record),
    }
    text = "\n".join([spaced(game.honeycomb), "", *news])
    clues = button("Clues", Act.MISSED_CLUES, game.id)
    card = embed(headline, text, figures.title(game), **fields)
    return Screen(embed=card, rows=[[*_result_buttons(game), clues], more])


def _news(state: GameState, record: GroupRecord) -> list[str]:
    hive, lines = state.hive, []
    if winners := [row for row in state.standings() if row.place == 1]:
        who = and_list([f"**{safe_name(state.name(row.player_id))}**" for row in winners])
        made, won = winners[0].made, "won" if len(winners) == 1 else "tied"
        rank = f" ({made.rank.name})" * (state.game.mode is Mode.SOLO)
        lines.append(f"👑 {who} {won} with {count(made.points, 'point')}{rank}.")
    words = f"{hive.answers} of {count(len(state.puzzle.answers), 'word')}"
    lines.append(f"🐝 Hive rank: **{hive.rank.name}**, {words}.")
    lines.append(f"🔥 The group's streak: **{count(record.streak, 'day')}**.")
    if lone := next((find for find in state.lone_finds() if state.may_show(find.word)), None):
        lines.append(f"💎 Only {safe_name(state.name(lone.player_id))} found **{lone.word}**.")
    return lines


def _week(record: GroupRecord) -> str:
    if not record.week:
        return ""
    winners = [f"**{safe_name(leader.name)}**" for place, leader in record.week if place == 1]
    crown = f"{and_list(winners)} {'takes' if len(winners) == 1 else 'share'} this week's crown!"
    lines = [
        standing_line(place, leader.name, leader.points, leader.words, leader.bonus)
        for place, leader in record.week[:_WEEKS_LEADERS]
    ]
    return "\n".join([crown, *lines])


def _headline(game: Game) -> str:
    return _HEADLINES.get(game.ending or Ending.BY_HAND, "Game over")


def _result_buttons(game: Game) -> list[Control]:
    """My result comes first, since a reveal is known by it."""
    return [
        button("My result", Act.CARD, game.id, style=discord.ButtonStyle.primary),
        button("My words" if game.mode is Mode.SOLO else "All words", Act.FOUND, game.id),
    ]


def _missed(state: GameState) -> frozenset[str]:
    return state.puzzle.answers - {find.word for find in state.finds}


def _listed(state: GameState, words: Iterable[str]) -> str:
    return listed(figures.word_list(state, words))


def _worth_defining(state: GameState) -> list[str]:
    """The missed words, rarest first, then the found ones, as many as a menu holds."""
    missed, size = _missed(state), Lexicon.standard().size
    words = sorted(filter(state.may_show, state.puzzle.answers))
    words.sort(key=lambda word: (word not in missed, -(size(word) or 0)))
    return sorted(words[:MOST_OPTIONS])
