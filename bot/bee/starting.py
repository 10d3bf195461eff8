"""Turn the options of /bee into a game that is ready to start."""

import asyncio
from dataclasses import dataclass
from random import SystemRandom

from bot.bee.rules import dealing
from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import BeeSettings, Difficulty, Mode, Puzzle
from bot.bee.rules.reading import read_word
from bot.bee.store import games
from bot.bee.store.games import NewGame
from bot.core.database import Database
from bot.core.times import MINUTE
from bot.solver import InputError, Lexicon


@dataclass(frozen=True)
class BeeRequest:
    """A use of /bee: who sent it, where and when, and its options. None means the default."""

    sent_at: int
    #: In a DM, the player's id.
    server_id: int
    channel_id: int
    player_id: int
    letters: str | None = None
    word: str | None = None
    difficulty: Difficulty | None = None
    mode: Mode | None = None
    minutes: int | None = None

    @property
    def chooses_letters(self) -> bool:
        """Whether the player gave the letters or the pangram, so that none are picked at random."""
        return bool(self.letters or self.word)

    @property
    def has_options(self) -> bool:
        """Whether the player gave /bee any option at all."""
        return self.chooses_letters or any((self.difficulty, self.mode, self.minutes))

    def check(self) -> None:
        """Raise InputError for /bee options that would be wrong in any server. No query is made."""
        if self.letters and self.word:
            raise InputError("Give letters or a word, not both.")
        if self.letters:
            dealing.from_letters(Lexicon.standard(), self.letters)


async def plan_game(
    db: Database, request: BeeRequest, defaults: BeeSettings, house: HouseWords
) -> NewGame:
    """Choose the puzzle and the options of the game that a /bee asks for. Nothing is stored yet."""
    words, difficulty = Lexicon.standard(), None
    if request.letters:
        puzzle = await asyncio.to_thread(dealing.from_letters, words, request.letters, house)
    elif request.word:
        puzzle = await asyncio.to_thread(
            dealing.from_pangram, words, read_word(request.word), house
        )
    else:
        difficulty = request.difficulty or defaults.difficulty
        puzzle = await deal_for_server(db, request.server_id, difficulty, house)
    is_private = request.server_id == request.player_id
    return NewGame(
        request.server_id,
        request.channel_id,
        puzzle,
        Mode.TOGETHER if is_private else request.mode or defaults.mode,
        difficulty,
        starter_id=request.player_id,
        deadline=request.sent_at + request.minutes * MINUTE if request.minutes else None,
    )


async def deal_for_server(
    db: Database, server_id: int, difficulty: Difficulty, house: HouseWords
) -> Puzzle:
    """Choose a random puzzle for a server, with letters that nobody can predict.

    While any others are left, it avoids letters that the server has had, and those of ranked or
    solo games that are being played elsewhere.
    """
    played = await games.played_honeycombs(db.reader, server_id)
    in_play = {honeycomb for honeycomb, _ in await games.secret_honeycombs(db.reader, server_id)}
    return await asyncio.to_thread(
        dealing.deal, Lexicon.standard(), difficulty, played, house, SystemRandom(), in_play
    )
