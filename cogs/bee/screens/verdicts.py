"""What the bot says about guesses."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.bee.guessing import Guess, Turn
from bot.bee.rules.house import could_score
from bot.bee.rules.model import Ending, Game
from bot.bee.rules.progress import GameState
from bot.bee.rules.ranks import GENIUS
from bot.bee.rules.verdicts import Outcome, Verdict
from bot.solver.errors import quoted
from cogs.bee.names import Act
from cogs.bee.screens.cheers import cheer_text, pangram_cheers
from cogs.bee.screens.figures import decorated, progress_text
from cogs.bee.screens.scoreboard import card_button, switch_menu
from cogs.ui.controls import SharedControl, button
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import LONGEST_MESSAGE, Screen
from cogs.ui.text import count, cut, listed, moment, plain, safe_name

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
    "This is a solo game, so words stay secret and that one didn't count. Press **Play in DM** on "
    "the scoreboard to type them, or use `/guess`."
)
CANT_READ = (
    "I can't read messages here unless they mention me. Use the **Guess** button or `/guess`."
)
TOO_LATE = "That came in too late for its game, so it wasn't scored."
HISTORY_LOST = (
    "Discord won't let me read back through this channel. A guess with no answer wasn't scored."
)


@dataclass(frozen=True)
class Answer:
    """The feedback for one message: each word with its emoji, and anything else to be said."""

    who: str = ""
    marks: Sequence[tuple[str, str]] = ()
    points: int = 0
    bonus: int = 0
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
    note = cheer_text(pangram_cheers(turn)) if len(marks) > 1 else ""
    if [verdict.outcome for verdict in turn.verdicts] == [Outcome.WRONG_LETTERS]:
        note = f"There is no {_strays(turn.verdicts[0])} in this honeycomb."
    bonus = sum(verdict.points for verdict in turn.verdicts if verdict.outcome is Outcome.BONUS)
    return Answer(safe_name(turn.guess.player.name), marks, turn.points - bonus, bonus, note)


def unsaved(guess: Guess, note: str) -> Answer:
    """The feedback for a guess that could not be stored."""
    marks = [(UNSAVED, plain(cut(word, 24)).lower()) for word in guess.words]
    return Answer(safe_name(guess.player.name), marks, note=note)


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
    words = listed([decorated(state, find.word) for find in own])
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
    if turn.progress.rank.level >= GENIUS:
        again.append(card_button(game))
    refused = [
        v.word for v in turn.verdicts if v.outcome is Outcome.UNKNOWN and could_score(v.word)
    ]
    suggest = [
        button(f"Suggest {word}", SharedControl.SUGGEST, word)
        for word in refused[:3]
        if not game.in_dm
    ]
    if others := sum(not other.state.game.in_dm for other in turn.elsewhere if other.points):
        status += f"\nIt counts in {count(others, 'server' if game.in_dm else 'more server')}."
    verdict_lines = listed(lines, 1600, "\n")
    return Screen(f"{verdict_lines}\n\n{status}", rows=[again + suggest])


def game_over(game: Game, next_daily: int | None) -> str:
    """For a word that is typed after the reveal."""
    over = "every word was found" if game.ending is Ending.QUEEN_BEE else "its words are out"
    lines = [f"That game is over: {over}. `/bee` starts a new one."]
    if game.day:
        lines.append(f"`/bee day:{game.day}` lets you play this one by yourself.")
    if next_daily:
        lines.append(f"The next daily comes {moment(next_daily, 'R')}.")
    return " ".join(lines)


def idle_dm(last: Game | None, set_aside: Sequence[Game]) -> Screen:
    """For what is typed in a DM with no game."""
    why = "That game is over, so that didn't count" if last else "No game is running here"
    text = (
        f"{why}. To play a server's daily, press **Play in DM** on its scoreboard. `/bee` starts "
        "a game of your own, a screenshot of a tile game gets its best move, and `/help` has more."
    )
    return Screen(text, rows=[switch_menu(set_aside)])


def _emoji(verdict: Verdict) -> str:
    return REACTIONS.get(verdict.outcome, MISS)


def _word(turn: Turn, verdict: Verdict) -> str:
    hidden = verdict.outcome is Outcome.BLOCKED or not turn.state.may_show(verdict.word)
    return "•••" if hidden else plain(cut(verdict.word, 24))


def _strays(verdict: Verdict) -> str:
    shown = [c if c.isascii() and c.isalpha() else plain(quoted(c)) for c in verdict.letters[:7]]
    return " or ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def _tally(answers: Sequence[Answer], limit: int) -> str:
    """Words grouped by their emoji, finds first, and the points."""
    groups: dict[str, list[str]] = {emoji: [] for emoji in (*REACTIONS.values(), MISS, UNSAVED)}
    for given in answers:
        for emoji, word in given.marks:
            groups[emoji].append(word)
    points, bonus = sum(given.points for given in answers), sum(given.bonus for given in answers)
    parts = [f"**+{points}**"] * bool(points) + [f"+{bonus} bonus"] * bool(bonus)
    groups = {emoji: words for emoji, words in groups.items() if words}
    whole = "  ".join(parts + [f"{emoji} {', '.join(words)}" for emoji, words in groups.items()])
    if len(whole) <= limit:
        return whole
    share = limit // len(groups) - 10
    return "  ".join(parts + [f"{emoji} {listed(words, share)}" for emoji, words in groups.items()])


def _reason(turn: Turn, verdict: Verdict) -> str:
    word, points = f"**{_word(turn, verdict)}**", count(verdict.points, "point")
    if verdict.earlier:
        mine = verdict.earlier.player_id == turn.guess.player.id
        finder = "You" if mine else safe_name(turn.state.name(verdict.earlier.player_id))
        return f"{finder} already found {word}."
    return {
        Outcome.ANSWER: f"{word} scores {points}.",
        Outcome.PANGRAM: f"{word} is a pangram! It scores {points}.",
        Outcome.BONUS: f"{word} is a bonus word: {points}, outside the total.",
        Outcome.NO_CENTER: f"{word} is missing the center letter, {verdict.letters}.",
        Outcome.WRONG_LETTERS: f"{word}: there is no {_strays(verdict)} in this honeycomb.",
        Outcome.TOO_SHORT: f"{word} is too short. Words need 4 letters or more.",
        Outcome.UNKNOWN: f"{word} is not in the word list.",
        Outcome.BLOCKED: "That word isn't allowed here.",
        Outcome.TOO_LATE: f"{word} came after the game had ended.",
    }[verdict.outcome]
