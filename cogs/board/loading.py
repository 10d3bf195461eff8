"""Take in a screenshot, a record or a typed board. Each step returns the screen that comes next."""

import time
from functools import partial

import discord

from bot.boards.advice import View, read_only
from bot.boards.appwords import PlayersWords
from bot.boards.loading import Loaded, load
from bot.boards.matching import same_game
from bot.boards.review import review_game
from bot.boards.saved import Boards
from bot.boards.screenshots.opening import LARGEST_PICTURE
from bot.boards.store.boards import SavedBoard
from cogs.board.names import Act
from cogs.board.screens import board, forms
from cogs.board.screens.parts import WARNING
from cogs.board.showing import Showing
from cogs.ui.screen import Screen
from cogs.ui.searches import Searches
from cogs.ui.text import count, safe_name

_UNDO = "**Undo** takes this back."


class Loading:
    """Nothing is stored until all of it has been read."""

    def __init__(
        self, boards: Boards, words: PlayersWords, searches: Searches, showing: Showing
    ) -> None:
        self._boards, self._words, self._searches, self._showing = boards, words, searches, showing

    async def load(
        self,
        person: int,
        given: str | discord.Attachment,
        board_name: str | None = None,
        game: str | None = None,
        *,
        rack: str = "",
        scores: tuple[int, int] | None = None,
        only: str = "",
    ) -> Screen:
        """Fill a board, and show its moves if the rack is known. `rack` overrides what is read."""
        asked_at = time.time()
        loaded = await self._read(person, given, board_name, game)
        position = loaded.position
        only = read_only(only, position.board)
        if rack or scores:
            position = position.holding(rack or position.rack, scores)
        before, saved = await self._boards.load(
            person, board_name, position, is_screenshot=loaded.is_screenshot
        )
        notes = [_what_changed(before, saved), *(f"{WARNING} {note}" for note in loaded.notes)]
        learned = await self._words.learn(saved, loaded.new_words)
        notes += board.learned_note(learned, is_typed=False)
        if loaded.record:
            job = partial(review_game, history=loaded.record.history)
            review = await self._searches.in_tiles(person, position.board.game.name, job)
            notes += [f"You are {safe_name(loaded.record.player)}, who is next to play."]
            notes += board.review_notes(review, loaded.record.players)
        if not loaded.record and (rack or not position.is_rack_short):
            view = View(position.rack, only=only)
            return await self._showing.moves(saved, view, notes, asked_at=asked_at)
        if loaded.is_screenshot:
            return await self._showing.short_rack(saved, notes)
        return await self._showing.board(saved, notes)

    async def load_typed(self, person: int, text: str, board_name: str, game: str) -> Screen:
        """The same for text, which can be corrected if it is refused."""
        with forms.kept_for_another_try(person, text, board_name, Act.PASTE_AGAIN, game):
            return await self.load(person, text, board_name, game)

    async def _read(
        self, person: int, given: str | discord.Attachment, board_name: str | None, game: str | None
    ) -> Loaded:
        target = await self._boards.find(person, board_name)
        likely = target.board.game.name if target else "wwf"
        job = partial(load, game=game, likely=likely)
        if isinstance(given, str):
            return await self._searches.in_any_game(person, partial(job, given=given))
        return await self._searches.on_file(person, given, LARGEST_PICTURE, job)


def _what_changed(before: SavedBoard | None, after: SavedBoard) -> str:
    tiles = count(len(after.board.tiles), "tile")
    if before is None:
        return f"Started a {after.board.game.title} board, with {tiles}."
    gone = before.board.tiles.keys() - after.board.tiles.keys()
    if same_game([before.board], after.board) is None:
        old = count(len(before.board.tiles), "tile")
        return f"{WARNING} Loaded {tiles} **in place of** this board's {old}. {_UNDO}"
    if gone:
        return f"{WARNING} That lacks {count(len(gone), 'tile')} that this board had. {_UNDO}"
    return f"Updated this board, which now has {tiles}."
