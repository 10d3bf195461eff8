"""What the bot says about guesses."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.bee.rules.house import could_score
from bot.bee.rules.model import Ending, Game
from bot.bee.rules.progress import GameState
from bot.bee.rules.ranks import GENIUS
from bot.bee.rules.scoring import Guess, ScoredGuess
from bot.bee.rules.verdicts import Outcome, Verdict
from bot.core.times import SECOND
from bot.solver.errors import quoted
from bot.solver.hive.honeycomb import word_points
from cogs.bee.controls import BeeControl
from cogs.bee.screens.cheers import cheer_text, pangram_cheers
from cogs.bee.screens.dm import switch_menu
from cogs.bee.screens.figures import decorated, progress_text
from cogs.bee.screens.scoreboard import card_button
from cogs.ui.controls import SharedControl, button
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import LONGEST_MESSAGE, Screen
from cogs.ui.text import and_list, count, cut, listed, moment, plain, safe_name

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
HISTORY_LOST = (
    "Discord won't let me read back through this channel. A guess with no answer wasn't scored."
)


@dataclass(frozen=True)
class GuessAnswer:
    """The feedback for one message: each word with its emoji, and anything else to be said."""

    who: str = ""
    marks: Sequence[tuple[str, str]] = ()
    points: int = 0
    bonus: int = 0
    note: str = ""

    @property
    def reaction(self) -> str | None:
        """The one emoji that answers a guess by itself, or None if the guess needs a reply."""
        return self.marks[0][0] if len(self.marks) == 1 and not self.note else None

    @property
    def size(self) -> int:
        """About how many characters this answer adds to a reply that covers several guesses."""
        return len(self.note) + sum(len(word) + 2 for _, word in self.marks)


def answer(scored: ScoredGuess) -> GuessAnswer:
    """Work out the emoji, the points and any note with which a typed guess is answered."""
    judged = [(part, verdict) for part in scored.parts for verdict in part.verdicts]
    marks = [(_emoji(verdict), _shown_word(part, verdict).lower()) for part, verdict in judged]
    notes = [_reason(part, verdict) for part, verdict in judged if verdict.is_bonus_pangram][:1]
    if len(marks) > 1:
        notes.append(cheer_text(pangram_cheers(scored, scored.state.venue)))
    if [verdict.outcome for _, verdict in judged] == [Outcome.WRONG_LETTERS]:
        notes.append(f"There is no {_strays(judged[0][1])} in this honeycomb.")
    notes += [_went_elsewhere(server_name, part) for server_name, part in scored.elsewhere]
    points = sum(part.points for part in scored.parts)
    bonus = sum(verdict.points for _, verdict in judged if verdict.outcome is Outcome.BONUS)
    note = cut("\n".join(filter(None, notes)), 550)
    return GuessAnswer(safe_name(scored.guess.player.name), marks, points - bonus, bonus, note)


def _went_elsewhere(server_name: str, part: ScoredGuess) -> str:
    """Write which words of a DM's guess went to another daily, and the player's standing there."""
    counted = [verdict for verdict in part.verdicts if verdict.points]
    words = and_list([_shown_word(part, verdict) for verdict in counted or part.verdicts])
    daily, made = f"the daily of **{safe_name(server_name)}**", part.state.progress
    if not counted:
        return f"I tried {words} in {daily}."
    return f"{words} counted in {daily}: {made.rank.name}, {count(made.points, 'point')}."


def unsaved(guess: Guess, note: str) -> GuessAnswer:
    """Make the answer to a typed guess that could not be stored, with ⚠️ on each word."""
    marks = [(UNSAVED, plain(cut(word, 24)).lower()) for word in guess.words]
    return GuessAnswer(safe_name(guess.player.name), marks, note=note)


def reply(given: GuessAnswer) -> str:
    """Write the reply to one message of guesses: its points, its words by emoji, and any note."""
    return "\n".join(filter(None, [_tally([given], 1400), given.note]))


def summary(answers: Sequence[GuessAnswer]) -> str:
    """Write one reply to many messages of guesses, with a line of results for each player."""
    by_player: dict[str, list[GuessAnswer]] = {}
    for given in answers:
        if given.marks:
            by_player.setdefault(given.who, []).append(given)
    notes = list(dict.fromkeys(given.note for given in answers if given.note))
    lines = [f"{who}: {_tally(own, 1400)}" for who, own in by_player.items()]
    if len("\n".join([*lines, *notes])) > LONGEST_MESSAGE:
        lines = [_tally(answers, 1400)]
    return cut("\n".join([*lines, *notes]), LONGEST_MESSAGE)


def recap(state: GameState, words: Sequence[str]) -> Screen:
    """Draw an apology for the wait, with the words and points that a private guess scored.

    It is sent when the first answer to /guess or the form was lost, to Discord or to a restart.
    """
    if not words:
        return Screen("Sorry for the wait. Your guess found no new word.")
    points = count(sum(map(word_points, words)), "point")
    shown = listed([decorated(state, word) for word in words])
    return Screen(f"Sorry for the wait. Your guess scored {points}: {shown}.")


def explanation(scored: ScoredGuess) -> Screen:
    """Draw the private answer to the form or /guess, with the exact reason for each miss."""
    state, rank = scored.state, scored.state.progress.rank
    reasons = [f"{_emoji(verdict)} {_reason(scored, verdict)}" for verdict in scored.verdicts]
    for server_name, part in scored.elsewhere:
        reasons += [f"{_emoji(verdict)} {_reason(part, verdict)}" for verdict in part.verdicts]
        reasons.append(_went_elsewhere(server_name, part))
    lines = [listed(reasons, 1600, "\n"), ""]
    if scored.ranked_up:
        lines.append(f"🎉 You reached **{rank.name}**!")
    lines += [spaced(state.venue.letters), progress_text(state)]

    buttons = []
    if state.venue.is_playing and state.missing:
        primary = discord.ButtonStyle.primary
        buttons.append(button("Guess again", BeeControl.GUESS, state.game.id, style=primary))
    if rank.level >= GENIUS:
        buttons.append(card_button(state.game))
    if not state.venue.in_dm:
        unknown = [
            verdict.word for verdict in scored.verdicts if verdict.outcome is Outcome.UNKNOWN
        ]
        refused = [word for word in unknown if could_score(word)][:3]
        buttons += [button(f"Suggest {word}", SharedControl.SUGGEST, word) for word in refused]
    return Screen("\n".join(lines), rows=[buttons])


def game_over(game: Game, next_daily: int | None) -> str:
    """Write the reply to a word typed after a game is over, saying what can be played instead."""
    over = "every word was found" if game.ending is Ending.QUEEN_BEE else "its words are out"
    lines = [f"That game is over: {over}. `/bee` starts a new one."]
    if game.day:
        lines.append(f"`/bee day:{game.day}` lets you play this one by yourself.")
    if next_daily:
        lines.append(f"The next daily comes {moment(next_daily, 'R')}.")
    return " ".join(lines)


def time_left(span: int) -> str:
    """Write the warning that a timed game ends within some milliseconds, a minute at most."""
    seconds = max(1, round(span / SECOND))
    left = "One minute" if seconds > 55 else count(seconds, "second")
    return f"⏳ **{left} left!**"


def no_dm_for_racer(player_id: int) -> str:
    """Tell a race's channel that a racer's DMs are closed. The mention notifies nobody."""
    return f"<@{player_id}>, I can't send you a DM, so play here with **Guess** or `/guess`."


def idle_dm(others: Sequence[tuple[Game, str | None]], had_game: bool) -> Screen:
    """Tell somebody who types in a DM with no game what they can play there."""
    if any(game.is_daily for game, _ in others):
        text = "That isn't a word of today's daily. Type `score` to see its honeycomb."
        return Screen(text, rows=[switch_menu(others)])
    why = "That game is over, so that didn't count" if had_game else "No game is running here"
    text = (
        f"{why}. To play a server's daily, press **Play in DM** on its scoreboard. `/bee` starts "
        "a game of your own, a screenshot of a tile game gets its best move, and `/help` has more."
    )
    return Screen(text, rows=[switch_menu(others)])


def _emoji(verdict: Verdict) -> str:
    """Return the emoji that shows how a guessed word scored or missed."""
    return REACTIONS.get(verdict.outcome, MISS)


def _shown_word(scored: ScoredGuess, verdict: Verdict) -> str:
    """Return a guessed word in a form that is safe to post, or dots if it is blocked."""
    hidden = verdict.outcome is Outcome.BLOCKED or not scored.state.may_show(verdict.word)
    return "•••" if hidden else plain(cut(verdict.word, 24))


def _strays(verdict: Verdict) -> str:
    """List the letters of a guess that are not in the honeycomb, as in `E, S or Y`."""
    shown = [c if c.isascii() and c.isalpha() else plain(quoted(c)) for c in verdict.letters[:7]]
    return " or ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def _tally(answers: Sequence[GuessAnswer], limit: int) -> str:
    """Write the points of some guesses, then their words by emoji, in about `limit` characters."""
    groups: dict[str, list[str]] = {emoji: [] for emoji in (*REACTIONS.values(), MISS, UNSAVED)}
    for given in answers:
        for emoji, word in given.marks:
            groups[emoji].append(word)
    points, bonus = sum(given.points for given in answers), sum(given.bonus for given in answers)
    parts = []
    if points:
        parts.append(f"**+{points}**")
    if bonus:
        parts.append(f"+{bonus} bonus")
    groups = {emoji: words for emoji, words in groups.items() if words}
    whole = "  ".join(parts + [f"{emoji} {', '.join(words)}" for emoji, words in groups.items()])
    if len(whole) <= limit:
        return whole
    share = limit // len(groups) - 10
    return "  ".join(parts + [f"{emoji} {listed(words, share)}" for emoji, words in groups.items()])


def _reason(scored: ScoredGuess, verdict: Verdict) -> str:
    """Write a sentence that says what one guessed word scored, or exactly why it missed."""
    word, points = f"**{_shown_word(scored, verdict)}**", count(verdict.points, "point")
    if verdict.earlier:
        mine = verdict.earlier.player_id == scored.guess.player.id
        finder = "You" if mine else safe_name(scored.state.name(verdict.earlier.player_id))
        return f"{finder} already found {word}."
    if verdict.is_bonus_pangram:
        return f"{word} is a bonus pangram! It scores {points}, outside the total."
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
