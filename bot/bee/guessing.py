"""A guess: words in, verdicts out, and one transaction between them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.bee.games import Games
from bot.bee.rules.model import Ending, Find, Game, Mode, Player
from bot.bee.rules.progress import GameState, Progress, progress
from bot.bee.rules.verdicts import Outcome, Verdict, judge_all
from bot.bee.store import finds, unanswered
from bot.bee.store import games as stored
from bot.bee.store.unanswered import Unanswered
from bot.core.database import Database, Sql
from bot.core.times import local_day
from bot.solver import Lexicon


@dataclass(frozen=True)
class Guess:
    """Words from one message, form or command. `id` is that message's or interaction's."""

    player: Player
    words: list[str]
    id: int
    sent_at: int
    #: The interaction's token, if the guess is private.
    token: str | None = None
    #: Whether it was scored before a stop, so that only its feedback is owed.
    replayed: bool = False

    @property
    def record(self) -> Unanswered:
        """What the database keeps of it until it has been answered."""
        return Unanswered(self.id, self.sent_at, self.token)


@dataclass(frozen=True)
class Turn:
    """What a guess did. `state` is the game after it, and every find in it is on the disk."""

    guess: Guess
    verdicts: list[Verdict]
    state: GameState
    progress: Progress
    ranked_up: bool
    owes_feedback: bool

    @property
    def points(self) -> int:
        """What the guess scored."""
        return sum(verdict.points for verdict in self.verdicts)


async def play(games: Games, game: Game, guess: Guess) -> Turn:
    """Judge a guess, and store its finds together with the note that it is owed feedback."""
    async with games.db.writing() as sql:
        before = await games.state(game.id, sql)
        turn = take_turn(before, guess)
        await _store(sql, before, turn)
    if turn.state.game.ending is Ending.QUEEN_BEE:
        games.update_copy(game, ending=Ending.QUEEN_BEE, ended_at=turn.state.game.ended_at)
    games.update_copy(game, read_id=turn.state.game.read_id)
    return turn


def take_turn(state: GameState, guess: Guess) -> Turn:
    """What a guess does to a game."""
    game, player = state.game, guess.player
    seen = state.seen_by(player.id)
    scored_before = {find.word for find in seen if find.message_id == guess.id}
    words = [word for word in guess.words if guess.replayed or word not in scored_before]
    verdicts = [
        verdict
        if game.takes(guess.sent_at) or verdict.word in scored_before
        else Verdict(verdict.word, Outcome.TOO_LATE)
        for verdict in judge_all(words, state.puzzle, seen, state.house, guess.id)
    ]
    new = [
        Find(verdict.word, game.seat(player.id), player.id, verdict.points, guess.id)
        for verdict in verdicts
        if verdict.points and verdict.word not in scored_before
    ]
    before, after = progress(state.puzzle, seen), progress(state.puzzle, seen + new)
    if new and game.mode is Mode.TOGETHER and after.answers == len(state.puzzle.answers):
        game = replace(game, ending=Ending.QUEEN_BEE, ended_at=guess.sent_at)
    if guess.token is None:
        game = replace(game, read_id=max(game.read_id, guess.id))
    # A typed miss goes unanswered in a quiet server, and when an edit adds it to a find.
    answers_misses = bool(guess.token) or not (state.quiet or scored_before)
    return Turn(
        guess,
        verdicts,
        replace(
            state,
            game=game,
            finds=[*state.finds, *new],
            names={**state.names, player.id: player.name},
        ),
        after,
        ranked_up=after.rank.level > before.rank.level,
        owes_feedback=any(verdict.points or answers_misses for verdict in verdicts),
    )


async def _store(sql: Sql, before: GameState, turn: Turn) -> None:
    game, guess = turn.state.game, turn.guess
    if new := turn.state.finds[len(before.finds) :]:
        rarity = {find: Lexicon.standard().size(find.word) or 0 for find in new}
        await finds.add(sql, game, rarity, guess.sent_at, local_day(guess.sent_at, before.timezone))
        await stored.mark_stale(sql, game.id)
        if before.names.get(guess.player.id) != guess.player.name:
            await finds.name_player(sql, game.server_id, guess.player)
    await stored.mark_read(sql, game.id, game.read_id, guess.sent_at)
    if game.ending and game.ending is not before.game.ending:
        await stored.end(sql, game.id, game.ending, guess.sent_at)
    if turn.owes_feedback:
        await unanswered.add(sql, game.id, guess.record)
    elif guess.replayed:
        await unanswered.remove(sql, game.id, [guess.record])


async def mark_answered(db: Database, game_id: int, guesses: Iterable[Unanswered]) -> None:
    """Record that guesses have had their feedback, or never can."""
    async with db.writing() as sql:
        await unanswered.remove(sql, game_id, guesses)


async def first_redirect(db: Database, game: Game, player_id: int) -> bool:
    """Whether a player who typed a guess in a solo game has yet to be told where guesses go."""
    if (await finds.help_given(db.reader, game.id, player_id)).redirected:
        return False
    async with db.writing() as sql:
        given = await finds.help_given(sql, game.id, player_id)
        await finds.set_help_given(sql, game.id, player_id, given._replace(redirected=True))
    return not given.redirected
