"""What the bot says about guesses."""

from collections.abc import Sequence

import discord

from bot.bee.guessing import Turn
from bot.bee.rules.house import could_score
from bot.bee.rules.model import Mode
from bot.bee.rules.verdicts import Outcome, Verdict
from bot.solver.errors import quoted
from cogs.bee.screens.scoreboard import progress_text
from cogs.ui.actions import Act, button
from cogs.ui.screen import Screen
from cogs.ui.text import count, cut, listed, name, plain, spaced

REACTIONS = {
    Outcome.ANSWER: "✅",
    Outcome.PANGRAM: "🐝",
    Outcome.BONUS: "⭐",
    Outcome.ALREADY_FOUND: "🔁",
    Outcome.NO_CENTER: "🎯",
}
MISS = "❓"
_TOP_RANKS = ("Genius", "Queen Bee")


def reaction(turn: Turn) -> str | None:
    """The reaction for a one-word guess. Several words get a reply instead."""
    return _emoji(turn.verdicts[0]) if len(turn.verdicts) == 1 else None


def reply(turn: Turn) -> str:
    """A message's verdicts in a line or two."""
    cheer = cheer_text(cheers(turn)) if len(turn.verdicts) > 1 else ""
    return "\n".join(filter(None, [_tally([turn], 1400), cheer]))


def summary(turns: Sequence[Turn]) -> str:
    """Many guesses at once, a line for each player."""
    by_player: dict[int, list[Turn]] = {}
    for turn in turns:
        by_player.setdefault(turn.player.id, []).append(turn)
    lines = [f"{name(own[0].player.name)}: {_tally(own, 1500)}" for own in by_player.values()]
    whole = "\n".join(lines)
    return whole if len(whole) <= 1900 else _tally(turns, 1900)


def explanation(turn: Turn) -> Screen:
    """The private answer to the form or /guess, with the exact reason for each miss."""
    game = turn.state.game
    lines = [f"{_emoji(verdict)} {_reason(turn, verdict)}" for verdict in turn.verdicts]
    rank = f"🎉 You reached **{turn.progress.rank.name}**!\n" if turn.ranked_up else ""
    status = f"{rank}{spaced(game.honeycomb)}\n{progress_text(turn.state, turn.progress)}"
    again = (
        []
        if game.ending
        else [button("Guess again", Act.GUESS, game.id, style=discord.ButtonStyle.primary)]
    )
    refused = [
        v.word for v in turn.verdicts if v.outcome is Outcome.UNKNOWN and could_score(v.word)
    ]
    suggest = [
        button(f"Suggest {word}", Act.SUGGEST, word) for word in refused[:3] if not game.in_dm
    ]
    verdict_lines = listed(lines, 1600, "\n")
    return Screen(f"{verdict_lines}\n\n{status}", rows=[again + suggest])


def cheers(turn: Turn) -> dict[str, str]:
    """Lines that celebrate a pangram or a new rank, by topic, so that a later rank replaces one.

    A solo game's words stay secret, and only the top of each player's ladder is news.
    """
    if turn.state.quiet:
        return {}
    who, solo, rank = name(turn.player.name), turn.state.game.mode is Mode.SOLO, turn.progress.rank
    lines = {
        f"{who} {verdict.word}": f"🐝 {who} found a pangram"
        + ("!" if solo else f": **{_word(turn, verdict)}**!")
        for verdict in turn.verdicts
        if verdict.outcome is Outcome.PANGRAM
    }
    if turn.ranked_up and not turn.state.game.ending and (not solo or rank.name in _TOP_RANKS):
        climber = who if solo else "The hive"
        lines[climber] = f"🎉 {climber} reached **{rank.name}**!"
    return lines


def cheer_text(lines: dict[str, str]) -> str:
    """Cheers as one short text."""
    return listed(list(lines.values()), 500, "\n")


def _emoji(verdict: Verdict) -> str:
    return REACTIONS.get(verdict.outcome, MISS)


def _word(turn: Turn, verdict: Verdict) -> str:
    hidden = verdict.outcome is Outcome.BLOCKED or not turn.state.may_show(verdict.word)
    return "•••" if hidden else plain(cut(verdict.word, 24))


def _tally(turns: Sequence[Turn], limit: int) -> str:
    """Words grouped by their reaction, finds first, and the points."""
    groups: dict[str, list[str]] = {emoji: [] for emoji in (*REACTIONS.values(), MISS)}
    for turn in turns:
        for verdict in turn.verdicts:
            groups[_emoji(verdict)].append(_word(turn, verdict).lower())
    points = sum(turn.points for turn in turns)
    parts, groups = [f"**+{points}**"] if points else [], {e: w for e, w in groups.items() if w}
    whole = "  ".join(parts + [f"{emoji} {', '.join(words)}" for emoji, words in groups.items()])
    if len(whole) <= limit:
        return whole
    share = limit // len(groups) - 10
    return "  ".join(parts + [f"{emoji} {listed(words, share)}" for emoji, words in groups.items()])


def _reason(turn: Turn, verdict: Verdict) -> str:
    word, points = f"**{_word(turn, verdict)}**", count(verdict.points, "point")
    if verdict.earlier:
        mine = verdict.earlier.player_id == turn.player.id
        finder = "You" if mine else name(turn.state.name(verdict.earlier.player_id))
        return f"{finder} already found {word}."
    strays = [c if c.isascii() and c.isalpha() else plain(quoted(c)) for c in verdict.letters[:7]]
    return {
        Outcome.ANSWER: f"{word} scores {points}.",
        Outcome.PANGRAM: f"{word} is a pangram! It scores {points}.",
        Outcome.BONUS: f"{word} is a bonus word: {points} for you, outside the total.",
        Outcome.NO_CENTER: f"{word} is missing the center letter, {verdict.letters}.",
        Outcome.WRONG_LETTERS: f"{word}: there is no {' or '.join(strays)} in this honeycomb.",
        Outcome.TOO_SHORT: f"{word} is too short. Words need 4 letters or more.",
        Outcome.UNKNOWN: f"{word} is not in the word list.",
        Outcome.BLOCKED: "That word isn't allowed here.",
    }[verdict.outcome]
