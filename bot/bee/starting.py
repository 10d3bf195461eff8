"""Turn the options of /bee into a game that is ready to start."""

import asyncio
from dataclasses import dataclass
from random import Random

from bot.bee.rules import dealing
from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import BeeSettings, Difficulty, Mode, Puzzle
from bot.bee.rules.reading import read_word
from bot.bee.spoilers import in_play, spoils
from bot.bee.store import games
from bot.bee.store.games import NewGame
from bot.core.database import Database
from bot.core.times import MINUTE
from bot.solver import InputError, Lexicon


@dataclass(frozen=True)
class BeeRequest:
    """A use of /bee: who sent it, where and when, and its options. None means the default."""

    id: int
    sent_at: int
    server_id: int
    channel_id: int
    player_id: int
    letters: str | None = None
    word: str | None = None
    difficulty: Difficulty | None = None
    mode: Mode | None = None
    minutes: int | None = None

    def check(self) -> None:
        """Refuse what is wrong in any server. This waits for nothing."""
        if self.letters and self.word:
            raise InputError("Give letters or a word, not both.")
        if self.letters:
            dealing.from_letters(Lexicon.standard(), self.letters)


async def plan_game(
    db: Database, request: BeeRequest, defaults: BeeSettings, house: HouseWords
) -> NewGame:
    """Choose the puzzle. Nothing is stored yet."""
    secret = await in_play(db, request.server_id, request.sent_at, Mode.SOLO)
    played = await games.played_honeycombs(db.reader, request.server_id) | secret
    difficulty = request.difficulty or defaults.difficulty
    in_dm = request.server_id == request.player_id

    def choose() -> Puzzle:
        words = Lexicon.standard()
        if request.letters:
            return dealing.from_letters(words, request.letters, house)
        if request.word:
            return dealing.from_pangram(words, read_word(request.word), house)
        return dealing.deal(words, difficulty, played, house, Random())

    puzzle = await asyncio.to_thread(choose)
    if spoils(puzzle.honeycomb, secret, leeway=bool(request.letters or request.word)):
        raise InputError(
            "A daily or a solo game has those letters, or nearly. This would spoil it."
        )
    return NewGame(
        request.server_id,
        request.channel_id,
        puzzle,
        Mode.TOGETHER if in_dm else request.mode or defaults.mode,
        None if request.letters or request.word else difficulty,  # they are as hard as they are
        in_dm=in_dm,
        starter_id=request.player_id,
        deadline=request.sent_at + request.minutes * MINUTE if request.minutes else None,
        after_id=request.id,
    )
