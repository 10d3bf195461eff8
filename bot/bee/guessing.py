"""A guess: words in, verdicts out, and one transaction between them."""

from dataclasses import dataclass, replace

from bot.bee.games import Games
from bot.bee.rules.model import Ending, Find, Game, Mode, Player
from bot.bee.rules.progress import GameState, Progress, progress
from bot.bee.rules.schedule import local_day
from bot.bee.rules.verdicts import Verdict, judge_all
from bot.bee.store import finds
from bot.bee.store import games as stored
from bot.solver import Lexicon


@dataclass(frozen=True)
class Guess:
    """Words from one message, form or command. `id` is that message's or interaction's."""

    player: Player
    words: list[str]
    id: int
    sent_at: int
    #: Whether it was typed in the channel, and every message before it has been read.
    in_order: bool


@dataclass(frozen=True)
class Turn:
    """What a guess did. `state` is the game after it, and every find in it is on the disk."""

    player: Player
    verdicts: list[Verdict]
    state: GameState
    progress: Progress
    ranked_up: bool

    @property
    def points(self) -> int:
        """What the guess scored."""
        return sum(verdict.points for verdict in self.verdicts)


async def play(games: Games, game: Game, guess: Guess) -> Turn | None:
    """Judge and store a guess. None if it was not sent while this game was open."""
    async with games.lock(game.channel_id):
        current = games.get(game.id)
        if current is None or not _in_time(current, guess):
            return None
        state, player = await games.state(game.id), guess.player
        seen = state.seen_by(player.id)
        verdicts = judge_all(guess.words, state.puzzle, seen, state.house, guess.id)
        new = [
            Find(verdict.word, game.seat(player.id), player.id, verdict.points, guess.id)
            for verdict in verdicts
            if verdict.points
        ]
        before, after = progress(state.puzzle, seen), progress(state.puzzle, seen + new)
        finished = game.mode is Mode.TOGETHER and after.answers == len(state.puzzle.answers)
        async with games.db.writing_together() as sql:
            if new:
                rarity = {find: Lexicon.standard().size(find.word) or 0 for find in new}
                day = local_day(guess.sent_at, state.timezone)
                await finds.add(sql, game, rarity, guess.sent_at, day)
                if state.names.get(player.id) != player.name:
                    await finds.name_player(sql, game.server_id, player)
            await stored.mark_read(sql, game.id, guess.id if guess.in_order else 0, guess.sent_at)
            if finished:
                await stored.end(sql, game.id, Ending.QUEEN_BEE, guess.sent_at)
        if finished:
            games.ended(game, Ending.QUEEN_BEE)
    state = replace(
        state,
        game=games.get(game.id) or current,
        finds=[*state.finds, *new],
        names={**state.names, player.id: player.name},
    )
    return Turn(player, verdicts, state, after, after.rank.level > before.rank.level)


def _in_time(game: Game, guess: Guess) -> bool:
    """Ids rise with Discord's own clock, so they order a guess and a game whatever ours says."""
    opened = game.opened_id is not None and guess.id > game.opened_id
    return opened and not game.ending and (game.deadline is None or guess.sent_at <= game.deadline)


async def first_redirect(games: Games, game: Game, player_id: int) -> bool:
    """Whether a player who typed a guess in a solo game has yet to be told where guesses go."""
    if (await finds.aid(games.db.reader, game.id, player_id)).redirected:
        return False
    async with games.db.writing() as sql:
        aid = await finds.aid(sql, game.id, player_id)
        await finds.set_aid(sql, game.id, player_id, aid._replace(redirected=True))
    return not aid.redirected
