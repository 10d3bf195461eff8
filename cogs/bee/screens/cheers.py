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
    """Write a line of congratulation for each pangram in a guess, to post in `venue`'s channel.

    Each is keyed by its topic, so that a later line on that topic replaces it. In a solo game the
    word is not named, and a DM gets no lines.
    """
    words = [verdict.word for verdict in scored.verdicts if verdict.outcome is Outcome.PANGRAM]
    if not words or venue.in_dm or _is_hushed(scored, venue):
        return {}
    who = safe_name(scored.guess.player.name)
    if venue.game.mode is Mode.SOLO:
        return {f"pangram of {who}": f"🐝 {who} found a pangram!"}
    shown = filter(scored.state.may_show, words)
    return {word: f"🐝 {who} found a pangram: **{word}**!" for word in shown}


def rank_cheers(scored: ScoredGuess, venue: Venue) -> dict[str, str]:
    """Write the congratulations for a guess that reached Genius or Queen Bee, if it did.

    Each line is keyed by its topic, so that a later line on that topic replaces it.
    """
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
    """Join lines of congratulation, given by topic, into one text of up to 500 characters."""
    return listed(list(lines.values()), 500, "\n")


def cheer(game: Game, lines: dict[str, str]) -> Screen:
    """Make a message of congratulations, with a result-card button if one is for a rank."""
    has_rank = any(topic.startswith(_RANK) for topic in lines)
    return Screen(cheer_text(lines), rows=[[card_button(game)]] if has_rank else [])


def _is_hushed(scored: ScoredGuess, venue: Venue) -> bool:
    """Say whether a guess is to get no congratulations in one of its game's channels.

    It gets none if it was scored once already, or in the channel of a server that is set to quiet.
    """
    return scored.guess.was_scored or (scored.state.quiet and not venue.in_dm)
