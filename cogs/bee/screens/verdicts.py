"""What the bot says about guesses."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.bee.guessing import Guess, Turn
from bot.bee.rules.house import could_score
from bot.bee.rules.model import Mode
from bot.bee.rules.progress import GameState
from bot.bee.rules.verdicts import Outcome, Verdict
from bot.solver.errors import quoted
from cogs.bee.names import Act
from cogs.bee.screens.scoreboard import decorated, progress_text
from cogs.ui.controls import SharedAct, button
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import LONGEST_MESSAGE, Screen
from cogs.ui.text import count, cut, listed, name, plain

REACTIONS = {
    Outcome.ANSWER: "✅",
    Outcome.PANGRAM: "🐝",
    Outcome.BONUS: "⭐",
    Outcome.ALREADY_FOUND: "🔁",
    Outcome.NO_CENTER: "🎯",
    Outcome.TOO_LATE: "⌛",
}
MISS, UNSAVED = "❓", "⚠️"
SOLO_ONLY = (
    "This is a solo game, so words stay secret. Guess with the **Guess** button or `/guess`."
)
CANT_READ = (
    "I can't read messages here unless they mention me. Use the **Guess** button or `/guess`."
)
TOO_LATE = "That came in too late for its game, so it wasn't scored."
HISTORY_LOST = (
    "Discord won't let me read back through this channel. A guess with no answer wasn't scored."
)
_TOP_RANKS = ("Genius", "Queen Bee")


@dataclass(frozen=True)
class Answer:
    """The feedback for one message: each word with its emoji, and anything else to be said."""

    who: str = ""
    marks: Sequence[tuple[str, str]] = ()
    points: int = 0
    note: str = ""

    @property
    def reaction(self) -> str | None:
        """The emoji that says it all, if one does. Otherwise it takes a reply."""
        return self.marks[0][0] if len(self.marks) == 1 and not self.note else None

    @property
    def size(self) -> int:
        """About how many characters it adds to a summary."""
        return len(self.note) + sum(len(word) + 2 for _, word in self.marks)


def answer(turn: Turn) -> Answer:
    """The feedback for a typed guess."""
    marks = [(_emoji(verdict), _word(turn, verdict).lower()) for verdict in turn.verdicts]
    cheer = cheer_text(cheers(turn)) if len(marks) > 1 else ""
    return Answer(name(turn.guess.player.name), marks, turn.points, cheer)


def unsaved(guess: Guess, note: str) -> Answer:
    """The feedback for a guess that could not be stored."""
    marks = [(UNSAVED, plain(cut(word, 24)).lower()) for word in guess.words]
    return Answer(name(guess.player.name), marks, note=note)


def reply(given: Answer) -> str:
    """One message's feedback in a line or two."""
    return "\n".join(filter(None, [_tally([given], 1400), given.note]))


def summary(answers: Sequence[Answer]) -> str:
    """Many messages' feedback at once, a line for each player."""
    by_player: dict[str, list[Answer]] = {}
    for given in answers:
        if given.marks:
            by_player.setdefault(given.who, []).append(given)
    notes = list(dict.fromkeys(given.note for given in answers if given.note))
    lines = [f"{who}: {_tally(own, 1400)}" for who, own in by_player.items()]
    if len("\n".join([*lines, *notes])) > LONGEST_MESSAGE:
        lines = [_tally(answers, 1400)]
    return cut("\n".join([*lines, *notes]), LONGEST_MESSAGE)


def recap(state: GameState, guess_id: int) -> Screen:
    """The late answer to a private guess, of which only the finds were kept."""
    own = [find for find in state.finds if find.message_id == guess_id]
    words = listed([decorated(state, find.word) for find in own if state.may_show(find.word)])
    scored = f"scored {count(sum(find.points for find in own), 'point')}: {words}"
    return Screen(f"Sorry for the wait. Your guess {scored if own else 'found no new word'}.")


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
        button(f"Suggest {word}", SharedAct.SUGGEST, word) for word in refused[:3] if not game.in_dm
    ]
    verdict_lines = listed(lines, 1600, "\n")
    return Screen(f"{verdict_lines}\n\n{status}", rows=[again + suggest])


def cheers(turn: Turn) -> dict[str, str]:
    """Lines that celebrate a pangram or a new rank, by topic, so that a later rank replaces one.

    A solo game's words stay secret, and only the top of each player's ladder is news.
    """
    if turn.state.quiet or turn.guess.replayed:
        return {}
    who, solo, rank = (
        name(turn.guess.player.name),
        turn.state.game.mode is Mode.SOLO,
        turn.progress.rank,
    )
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


def _tally(answers: Sequence[Answer], limit: int) -> str:
    """Words grouped by their emoji, finds first, and the points."""
    groups: dict[str, list[str]] = {emoji: [] for emoji in (*REACTIONS.values(), MISS, UNSAVED)}
    for given in answers:
        for emoji, word in given.marks:
            groups[emoji].append(word)
    points = sum(given.points for given in answers)
    parts, groups = [f"**+{points}**"] if points else [], {e: w for e, w in groups.items() if w}
    whole = "  ".join(parts + [f"{emoji} {', '.join(words)}" for emoji, words in groups.items()])
    if len(whole) <= limit:
        return whole
    share = limit // len(groups) - 10
    return "  ".join(parts + [f"{emoji} {listed(words, share)}" for emoji, words in groups.items()])


def _reason(turn: Turn, verdict: Verdict) -> str:
    word, points = f"**{_word(turn, verdict)}**", count(verdict.points, "point")
    if verdict.earlier:
        mine = verdict.earlier.player_id == turn.guess.player.id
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
        Outcome.TOO_LATE: f"{word} came after the game had ended.",
    }[verdict.outcome]
