"""The message that closes a game. A daily's is the morning post."""

from collections.abc import Iterable, Set

import discord

from bot.bee.rules.model import Ending, Game, Mode
from bot.bee.rules.progress import GameState, Hive, progress, winners
from bot.bee.rules.race import Tally
from bot.bee.rules.schedule import UNPLAYED
from bot.bee.standing import GroupRecord
from bot.core.times import local_day
from bot.solver import Lexicon
from cogs.bee.controls import BeeControl
from cogs.bee.screens import figures
from cogs.bee.screens.lobby import tally_text
from cogs.ui.controls import MOST_OPTIONS, button, define_menu
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.standings import standing_line, standings_key
from cogs.ui.text import and_list, count, listed, safe_name, spoiler

_HEADLINES = {
    Ending.QUEEN_BEE: "👑 Queen Bee! Every answer found",
    Ending.TIME_UP: "⏰ Time's up",
    Ending.NEW_DAILY: "🌅 Making way for today's puzzle",
    Ending.PAUSED: "💤 The daily is paused",
}
_WEEKS_LEADERS = 5


def reveal(state: GameState, hive: Hive, tally: Tally | None) -> Screen:
    """Draw the final results of any game but a daily.

    `hive` is what all its players found. For a race, `tally` has each player's wins over it and the
    races before it. Long lists of words are cut, and a button shows the rest.
    """
    game, venue = state.game, state.venue
    is_own = venue.in_dm and venue.is_home
    lines = [spaced(venue.letters), ""]
    if tally and (winner := figures.winner_line(state, hive)):
        lines.append(winner)
    lines.append(figures.group_text(state, hive))
    buttons = _result_buttons(game)
    if tally and venue.is_home:
        style = discord.ButtonStyle.success
        buttons.append(button("Rematch", BeeControl.REMATCH, game.id, style=style))
    elif tally:
        lines.append(f"Rematch is in <#{game.channel_id}>.")
    fields = {
        "Standings": "" if is_own else figures.standings(state, hive),
        "Rounds won": tally_text(tally) if tally else "",
        "Pangrams": figures.pangrams_text(state, hive.words),
    }
    if venue.is_home:
        fields |= _word_fields(state, hive)
    card = embed(_headline(game), "\n".join(lines), figures.title(game), **fields)
    definitions = define_menu(_worth_defining(state, state.puzzle.answers - hive.words))
    return Screen(embed=card, rows=[buttons, definitions])


def _word_fields(state: GameState, hive: Hive) -> dict[str, str]:
    """Write the found, bonus and missed words of a finished game, each under its heading."""
    answers = state.puzzle.answers
    found, missed = hive.words & answers, answers - hive.words
    found_heading, missed_heading = "Found", "Missed"
    if state.game.mode is Mode.SOLO:
        found_heading, missed_heading = "Found by somebody", "Missed by everybody"
    return {
        f"{found_heading} ({len(found)})": _words_text(state, found),
        "Bonus words": _words_text(state, hive.words - answers),
        f"{missed_heading} ({len(missed)})": _words_text(state, missed),
    }


def morning_post(state: GameState, hive: Hive, record: GroupRecord) -> Screen:
    """Draw the end of a daily: who won, how the group did, and what it missed.

    Its words are behind spoiler tags, since a player can still finish it in a DM.
    """
    game, missed, headline = state.game, state.puzzle.answers - hive.words, _headline(state.game)
    if game.ending is Ending.NEW_DAILY and game.day:
        is_recent = (local_day(game.ended_at or 0, state.timezone) - game.day).days <= 1
        headline = "🌅 Yesterday's Bee" if is_recent else "🌅 The last daily"
    news = _news(state, hive, record) if hive.words else ["Nobody played this one."]
    onward = button("Finish it in a DM", BeeControl.REPLAY, game.id)
    if game.ending is Ending.PAUSED:
        news = [f"I've stopped posting, because {UNPLAYED}. Anybody can bring it back."]
        style = discord.ButtonStyle.success
        onward = button("Resume the daily", BeeControl.RESUME_DAILY, style=style)
    missed_text = _words_text(state, missed) if hive.words else ""
    fields = {
        "Standings": figures.standings(state, hive) if hive.players > 1 else "",
        "Pangrams": spoiler(figures.pangrams_text(state, hive.words)),
        f"Missed by everybody ({len(missed)})": spoiler(missed_text),
        "🏆 The week": _weeks_crown(record),
    }
    text = "\n".join([spaced(state.venue.letters), "", *news])
    clues = button("Clues", BeeControl.MISSED_CLUES, game.id)
    card = embed(headline, text, figures.title(game), **fields)
    return Screen(embed=card, rows=[[*_result_buttons(game), clues], [onward]])


def _news(state: GameState, hive: Hive, record: GroupRecord) -> list[str]:
    """Write the lines of news in the message that ends a daily puzzle.

    They give the winner, the rank of all players' words together, the server's streak, and a word
    that only one player found.
    """
    winner = figures.winner_line(state, hive)
    lines = [winner] if winner else []
    made = progress(state.puzzle, hive.words)
    words = f"{made.answers} of {count(len(state.puzzle.answers), 'word')}"
    lines.append(f"🐝 Hive rank: **{made.rank.name}**, {words}.")
    lines.append(f"🔥 The group's streak: **{count(record.streak, 'day')}**.")
    lone_finds = [(word, finder) for word, finder in record.lone_finds if state.may_show(word)]
    if lone_finds and hive.players > 1:
        word, finder = lone_finds[0]
        lines.append(f"💎 Only {safe_name(finder)} found {spoiler(word)}.")
    return lines


def _weeks_crown(record: GroupRecord) -> str:
    """Write who won the week and its top five, or nothing unless this daily ends the week."""
    best = [f"**{safe_name(leader.name)}**" for leader in winners(record.week)]
    if not best:
        return ""
    crown = f"{and_list(best)} {'takes' if len(best) == 1 else 'share'} this week's crown!"
    lines = [standing_line(place, leader) for place, leader in record.week[:_WEEKS_LEADERS]]
    return "\n".join([crown, *lines, f"*{standings_key(lines)}*"])


def _headline(game: Game) -> str:
    """Return the title of a game's final results, which says how the game ended."""
    return _HEADLINES.get(game.ending or Ending.BY_HAND, "Game over")


def _result_buttons(game: Game) -> list[Control]:
    """Make the buttons under a game's final results, for the result card and the found words.

    The message is recognized in a channel's history by the first of them.
    """
    return [
        button("My result", BeeControl.CARD, game.id, style=discord.ButtonStyle.primary),
        button("My words" if game.mode is Mode.SOLO else "All words", BeeControl.FOUND, game.id),
    ]


def _words_text(state: GameState, words: Iterable[str]) -> str:
    """Write words in alphabetical order with their marks, cut to fit an embed's field."""
    return listed(figures.word_list(state, words), 1000)


def _worth_defining(state: GameState, missed: Set[str]) -> list[str]:
    """Choose the answers to offer in a menu of definitions: the missed first, then the rare."""
    size = Lexicon.standard().size
    words = sorted(filter(state.may_show, state.puzzle.answers))
    words.sort(key=lambda word: (word not in missed, -(size(word) or 0)))
    return sorted(words[:MOST_OPTIONS])
