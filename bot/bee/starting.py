"""Turn what a player asked of /bee into a game that is ready to start."""

from dataclasses import dataclass
from random import Random

from bot.bee.rules import dealing
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import MINUTE, Difficulty, Mode, Puzzle, Server
from bot.bee.rules.reading import read_word
from bot.bee.store import games
from bot.bee.store.games import NewGame
from bot.core.database import Database
from bot.core.limits import Workers
from bot.servers import store as servers
from bot.solver import InputError, Lexicon


@dataclass(frozen=True)
class Wish:
    """The options of /bee, and who gave them where. None means the server's default."""

    channel_id: int
    player_id: int
    in_dm: bool
    letters: str | None = None
    word: str | None = None
    difficulty: Difficulty | None = None
    mode: Mode | None = None
    minutes: int | None = None


async def plan_game(
    db: Database, workers: Workers, server: Server, wish: Wish, now: int
) -> NewGame:
    """Choose the puzzle. Nothing is stored yet."""
    if wish.letters and wish.word:
        raise InputError("Give letters or a word, not both.")
    house = NO_CHANGES.under(await servers.words(db.reader, server.id))
    played = await games.played_honeycombs(db.reader, server.id)
    difficulty: Difficulty | None = wish.difficulty or server.difficulty
    if wish.letters or wish.word:
        difficulty = None  # chosen letters are as hard as they are

    def choose() -> Puzzle:
        words = Lexicon.standard()
        if wish.letters:
            return dealing.from_letters(words, wish.letters, house)
        if wish.word:
            return dealing.from_pangram(words, read_word(wish.word), house)
        return dealing.deal(words, difficulty or server.difficulty, played, house, Random())

    return NewGame(
        server.id,
        wish.channel_id,
        await workers.quick(choose),
        Mode.TOGETHER if wish.in_dm else wish.mode or server.mode,
        difficulty,
        in_dm=wish.in_dm,
        starter_id=wish.player_id,
        deadline=now + wish.minutes * MINUTE if wish.minutes else None,
    )
