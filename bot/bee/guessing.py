"""A guess: words in, verdicts out, and one transaction between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.bee.games import Games
from bot.bee.rules.model import Ending, Find, Game, Mode, Player
from bot.bee.rules.progress import GameState, Progress, progress
from bot.bee.rules.verdicts import Outcome, Verdict, judge_all
from bot.bee.store import finds, seats, unanswered
from bot.bee.store import games as stored
from bot.bee.store.seats import Seat
from bot.bee.store.unanswered import Unanswered
from bot.core.database import Database, Sql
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
    #: Whether it may have been no guess at all, so that only finds are answered.
    may_be_chat: bool = False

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
    #: The rank's level before it.
    level_before: int
    owes_feedback: bool
    #: What it did in the player's other games of the same round.
    elsewhere: Sequence["Turn"] = ()

    @property
    def points(self) -> int:
        """What the guess scored, bonus words included."""
        return sum(verdict.points for verdict in self.verdicts)

    @property
    def new_words(self) -> list[str]:
        """The words that scored."""
        return [verdict.word for verdict in self.verdicts if verdict.points]

    @property
    def ranked_up(self) -> bool:
        """Whether it reached a new rank."""
        return self.progress.rank.level > self.level_before


async def play(games: Games, game: Game, guess: Guess) -> Turn:
    """Judge a guess, and store its finds together with the note that it is owed feedback."""
    async with games.db.writing() as sql:
        before, is_solo = await games.state(game.id, sql), game.mode is Mode.SOLO
        if is_solo and not game.in_dm and await join(games, sql, game, guess.player, guess.sent_at):
            before = await games.state(game.id, sql)
        turn = take_turn(before, guess)
        await _store_finds(sql, before, turn)
        await _store_delivery(sql, before, turn)
        elsewhere = [
            await _play_in(games, sql, seat, guess)
            for seat in (await seats.in_round(sql, guess.player.id, game.id) if is_solo else ())
            if seat.game.id != game.id and _takes(seat, guess.sent_at)
        ]
    if turn.state.game.ending is Ending.QUEEN_BEE:
        games.update_copy(game, ending=Ending.QUEEN_BEE, ended_at=turn.state.game.ended_at)
    games.update_copy(game, read_id=turn.state.game.read_id)
    return replace(turn, elsewhere=elsewhere)


async def join(games: Games, sql: Sql, game: Game, player: Player, now: int) -> bool:
    """Seat a player in a server's solo game, and say whether that is news."""
    if is_news := await seats.add(sql, player.id, game.round, game.id):
        await finds.name_player(sql, game.server_id, player)
        await share_finds(games, sql, game, player, now)
    return is_news


async def share_finds(games: Games, sql: Sql, game: Game, player: Player, now: int) -> None:
    """Give each of a player's running games in a round the words that they have in the others."""
    theirs = await seats.in_round(sql, player.id, game.id)
    found = await finds.words(sql, [seat.game.id for seat in theirs])
    words = list(dict.fromkeys(word for word, finder in found if finder == player.id))
    for seat in theirs:
        if words and not seat.game.ending:
            await _play_in(games, sql, seat, Guess(player, words, 0, now))


async def credit(games: Games, sql: Sql, game: Game, guess: Guess) -> Turn:
    """Score words in a game whose channel did not see them, and so is owed no feedback."""
    before = await games.state(game.id, sql)
    turn = take_turn(before, guess)
    await _store_finds(sql, before, turn)
    await stored.mark_read(sql, game.id, 0, guess.sent_at)
    return turn


async def _play_in(games: Games, sql: Sql, seat: Seat, guess: Guess) -> Turn:
    player = Player(guess.player.id, seat.player_name)
    return await credit(games, sql, seat.game, replace(guess, player=player))


def _takes(seat: Seat, sent_at: int) -> bool:
    """A DM that is read late, by another process, may hold guesses from before a reveal."""
    return seat.game.takes(sent_at) and (seat.is_open or sent_at <= (seat.game.ended_at or 0))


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
    if guess.may_be_chat:
        verdicts = [verdict for verdict in verdicts if verdict.points]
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
        level_before=before.rank.level,
        owes_feedback=any(verdict.points or answers_misses for verdict in verdicts),
    )


async def _store_finds(sql: Sql, before: GameState, turn: Turn) -> None:
    game, guess = turn.state.game, turn.guess
    if new := turn.state.finds[len(before.finds) :]:
        rarity = {find: Lexicon.standard().size(find.word) or 0 for find in new}
        await finds.add(sql, before, rarity, guess.sent_at)
        await stored.mark_stale(sql, game.id)
        if before.names.get(guess.player.id) != guess.player.name:
            await finds.name_player(sql, game.server_id, guess.player)


async def _store_delivery(sql: Sql, before: GameState, turn: Turn) -> None:
    game, guess = turn.state.game, turn.guess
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
    """Whether a player who typed a word in a solo or ended game has yet to be told what to do."""
    if (await finds.help_given(db.reader, game.id, player_id)).redirected:
        return False
    async with db.writing() as sql:
        given = await finds.help_given(sql, game.id, player_id)
        await finds.set_help_given(sql, game.id, player_id, given._replace(redirected=True))
    return not given.redirected
