"""What is worth announcing: pangrams, Genius and Queen Bee. The scoreboard shows the rest."""

from bot.bee.guessing import Turn
from bot.bee.rules.model import Game, Mode
from bot.bee.rules.ranks import GENIUS, QUEEN_BEE
from bot.bee.rules.verdicts import Outcome
from cogs.bee.screens.scoreboard import card_button
from cogs.ui.screen import Screen
from cogs.ui.text import listed, safe_name

_RANK = "rank of "


def pangram_cheers(turn: Turn) -> dict[str, str]:
    """A line for each pangram, by topic. A solo game's words stay secret."""
    state, who = turn.state, safe_name(turn.guess.player.name)
    if _is_hushed(turn) or state.game.in_dm:
        return {}
    words = [verdict.word for verdict in turn.verdicts if verdict.outcome is Outcome.PANGRAM]
    if state.game.mode is Mode.SOLO:
        return {f"pangram of {who}": f"🐝 {who} found a pangram!"} if words else {}
    return {
        word: f"🐝 {who} found a pangram: **{word}**!" for word in filter(state.may_show, words)
    }


def rank_cheers(turn: Turn) -> dict[str, str]:
    """A line for Genius or Queen Bee, by topic, so that the later replaces the earlier."""
    game, rank, lines = turn.state.game, turn.progress.rank, {}
    if _is_hushed(turn) or game.ending:
        return {}
    who = safe_name(turn.guess.player.name) if game.mode is Mode.SOLO else "The hive"
    if turn.ranked_up and rank.level >= GENIUS:
        lines[_RANK + who] = f"🎉 {'You' if game.in_dm else who} reached **{rank.name}**!"
    if rank.level < QUEEN_BEE and _completes_the_hive(turn):
        lines["the hive"] = f"👑 {who} found the last word, and the hive is **Queen Bee**!"
    return lines


def cheer_text(lines: dict[str, str]) -> str:
    """Cheers as one short text."""
    return listed(list(lines.values()), 500, "\n")


def cheer(game: Game, lines: dict[str, str]) -> Screen:
    """Cheers as a message, which offers a card to whoever has reached a rank."""
    has_rank = any(topic.startswith(_RANK) for topic in lines)
    return Screen(cheer_text(lines), rows=[[card_button(game)]] if has_rank else [])


def _is_hushed(turn: Turn) -> bool:
    return turn.state.quiet or turn.guess.replayed


def _completes_the_hive(turn: Turn) -> bool:
    state = turn.state
    earlier = {find.word for find in state.finds[: len(state.finds) - len(turn.new_words)]}
    return earlier | set(turn.new_words) >= state.puzzle.answers > earlier & state.puzzle.answers
