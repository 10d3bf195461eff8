"""What is worth announcing: pangrams, Genius and Queen Bee. The scoreboard shows the rest."""

from bot.bee.rules.model import Game, Mode, Venue
from bot.bee.rules.ranks import GENIUS, QUEEN_BEE
from bot.bee.rules.scoring import ScoredGuess
from bot.bee.rules.verdicts import Outcome
from cogs.bee.screens.scoreboard import card_button
from cogs.ui.screen import Screen
from cogs.ui.text import listed, safe_name

_RANK = "rank of "


def pangram_cheers(scored: ScoredGuess, venue: Venue) -> dict[str, str]:
    """Write a venue's line for each pangram in a guess, by topic. Solo words stay secret."""
    words = [verdict.word for verdict in scored.verdicts if verdict.outcome is Outcome.PANGRAM]
    if not words or venue.in_dm or _is_hushed(scored, venue):
        return {}
    who = safe_name(scored.guess.player.name)
    if venue.game.mode is Mode.SOLO:
        return {f"pangram of {who}": f"🐝 {who} found a pangram!"}
    shown = filter(scored.state.may_show, words)
    return {word: f"🐝 {who} found a pangram: **{word}**!" for word in shown}


def rank_cheers(scored: ScoredGuess, venue: Venue) -> dict[str, str]:
    """Write a venue's lines for Genius or Queen Bee, by topic, so that a later one replaces it."""
    if _is_hushed(scored, venue) or not venue.is_playing:
        return {}
    rank, lines = scored.state.progress.rank, {}
    who = "The hive"
    if venue.in_dm:
        who = "You"
    elif venue.game.mode is Mode.SOLO:
        who = safe_name(scored.guess.player.name)
    if scored.ranked_up and rank.level >= GENIUS:
        lines[_RANK + who] = f"🎉 {who} reached **{rank.name}**!"
    if scored.completes_hive and rank.level < QUEEN_BEE:
        lines["the hive"] = f"👑 {who} found the last word, and the hive is **Queen Bee**!"
    return lines


def cheer_text(lines: dict[str, str]) -> str:
    """Join cheers into one short text."""
    return listed(list(lines.values()), 500, "\n")


def cheer(game: Game, lines: dict[str, str]) -> Screen:
    """Make a message of some cheers, which offers a result card if anybody has reached a rank."""
    has_rank = any(topic.startswith(_RANK) for topic in lines)
    return Screen(cheer_text(lines), rows=[[card_button(game)]] if has_rank else [])


def _is_hushed(scored: ScoredGuess, venue: Venue) -> bool:
    """Say whether a guess gets no cheer: it was scored before a stop, or its server is quiet."""
    return scored.guess.was_scored or (scored.state.quiet and not venue.in_dm)
