"""Run the searches that a board's screens need, and build those screens."""

import time
from collections.abc import Sequence
from functools import partial

from bot.boards.advice import Allowance, View, moves_page
from bot.boards.appwords import PlayersWords
from bot.boards.picture import draw_board
from bot.boards.saved import Boards
from bot.boards.store.boards import SavedBoard
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.placing import Placement
from bot.solver.tiles.position import Side
from cogs.board.screens import board, moves, parts
from cogs.ui.controls import nearest_page
from cogs.ui.screen import Screen, Upload
from cogs.ui.searches import Searches


class Showing:
    """`notes` are lines that say what has just happened."""

    def __init__(
        self, boards: Boards, words: PlayersWords, searches: Searches, thinking: float
    ) -> None:
        self._boards, self._words, self._searches = boards, words, searches
        self._thinking = thinking
        self.admit = searches.admit

    async def board(
        self, saved: SavedBoard, notes: Sequence[str] = (), new: Tiles | None = None
    ) -> Screen:
        """A board as it stands."""
        mine = await self._boards.all(saved.player_id)
        return board.overview(saved, await self._draw(saved, new), mine, notes)

    async def short_rack(self, saved: SavedBoard, notes: Sequence[str]) -> Screen:
        """A screenshot as it was read, with a question about its rack."""
        return board.short_rack(saved, await self._draw(saved, None), notes)

    async def places(
        self,
        saved: SavedBoard,
        entry: PlayedWord,
        fits: Sequence[Placement],
        by: Side | None,
        wanted: str = "",
        notes: Sequence[str] = (),
    ) -> Screen:
        """The places for a word, previewing the one with a menu's value, or the first."""
        shown = next((fit for fit in fits if board.place_value(fit, entry) == wanted), fits[0])
        about = f"{shown.written} is highlighted at {shown.at}."
        drawn = await self._draw(saved, shown.tiles, about)
        return board.places(saved, drawn, entry, fits, shown, by, notes)

    async def moves(
        self,
        saved: SavedBoard,
        view: View,
        notes: Sequence[str] = (),
        *,
        scores: tuple[int, int] | None = None,
        page: int = 0,
        wanted: int = 0,
        asked_at: float | None = None,
    ) -> Screen:
        """A page of moves, previewing one. The board remembers the rack and the score."""
        if (position := saved.position.holding(view.rack, scores)) != saved.position:
            saved = await self._boards.amend(saved, position)
        job = partial(
            moves_page,
            position=position,
            view=view,
            page=max(0, page),
            mine=await self._words.of(saved.player_id, saved.board.game.name),
            allowance=Allowance(self._thinking, asked_at or time.time()),
        )
        found = await self._searches.in_list(saved.player_id, "tiles", job, saved.board.game.name)
        choices = found.result.choices
        shown = nearest_page(len(choices), wanted)
        move = choices[shown].move if choices else None
        about = f"{move.word} is highlighted at {move.at}." if move else ""
        drawn = await self._draw(saved, move.tiles if move else None, about)
        return moves.moves(saved, drawn, view, found, shown, notes)

    async def moves_or_board(
        self, saved: SavedBoard, notes: Sequence[str], new: Tiles | None = None
    ) -> Screen:
        """The moves if it is the player's turn and their whole rack is known, or else the board."""
        position = saved.position
        if position.turn is Side.ME and not position.is_rack_short:
            return await self.moves(saved, View(position.rack), notes)
        return await self.board(saved, notes, new)

    async def _draw(self, saved: SavedBoard, new: Tiles | None, about: str = "") -> Upload:
        drawn = await self._searches.run(saved.player_id, partial(draw_board, saved.position, new))
        return parts.picture(saved.board, drawn, about)
