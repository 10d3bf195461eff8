"""Put played words on a board. Each step returns the screen that comes next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.boards.appwords import PlayersWords, lacking
from bot.boards.entering import next_to_place, without
from bot.boards.saved import Boards
from bot.boards.store.boards import SavedBoard
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.placing import Placement, lay_together, placements
from bot.solver.tiles.position import Position, Side
from cogs.board.screens import board, parts
from cogs.board.showing import Showing
from cogs.ui.screen import Screen
from cogs.ui.searches import Searches
from cogs.ui.text import censored, count

_WHO = {Side.ME: "You played", Side.THEM: "They played", None: "Played"}


class Playing:
    """The list need not know a played word: the app knows more."""

    def __init__(
        self, boards: Boards, words: PlayersWords, searches: Searches, showing: Showing
    ) -> None:
        self._boards, self._words, self._searches, self._showing = boards, words, searches, showing

    async def enter(
        self, saved: SavedBoard, entries: Sequence[PlayedWord], by: Side | None
    ) -> Screen:
        """Play a word or several, or offer the places where one fits."""
        if len(entries) > 1:
            rack = saved.position.rack if by is Side.THEM else ""
            saved = replace(saved, position=replace(saved.position, rack=rack))
            return await self._together(saved, {}, entries)
        entry, saved = entries[0], replace(saved, waiting=())
        if entry.at:
            return await self.lay(saved, entry.at, entry.written, by, entry.points)
        fits = await self.fits(saved, entry)
        if len(fits) == 1 and not fits[0].unknown and fits[0].written == entry.written:
            return await self.lay(saved, Start.parse(fits[0].at), entry.written, by)
        saved = await self._boards.amend(saved, saved.position)
        return await self._showing.places(saved, entry, fits, by)

    async def fits(self, saved: SavedBoard, entry: PlayedWord) -> list[Placement]:
        """The places where a word could have gone."""
        job = partial(
            placements,
            board=saved.board,
            written=entry.written,
            points=entry.points,
            also=await self._accepted(saved),
        )
        return await self._searches.in_tiles(saved.player_id, saved.board.game.name, job)

    async def lay(
        self,
        saved: SavedBoard,
        start: Start,
        written: str,
        by: Side | None,
        said: int | None = None,
    ) -> Screen:
        """Play a word at a square. `said` is what the player says that it scored."""
        tiles = saved.board.new_tiles(start, written)
        if (left := without(saved.waiting, written)) != list(saved.waiting):
            return await self._together(saved, tiles, left)
        points, by = saved.board.points(tiles), by or saved.position.mover(tiles)
        note = f"{_WHO[by]} **{parts.word(written)}** at {start} for {count(points, 'point')}."
        if said not in (None, points):
            note += f" You said {said}: check the square and any blanks, or undo."
        saved, notes = await self._change(saved, saved.position.after(tiles, by), tiles)
        return await self._showing.moves_or_board(saved, [note, *notes], tiles)

    async def swap(self, saved: SavedBoard, tiles: str) -> Screen:
        """Record the player's swap, or with no tiles their pass."""
        saved = await self._boards.change(saved, saved.position.after_swapping(tiles))
        note = f"You swapped {censored(tiles)}." if tiles else "You passed."
        return await self._showing.board(saved, [note])

    async def their_pass(self, saved: SavedBoard) -> Screen:
        """Record that the opponent laid no tile."""
        saved = await self._boards.amend(saved, replace(saved.position, turn=Side.ME))
        return await self._showing.moves_or_board(saved, ["They passed or swapped."])

    async def put_off(self, saved: SavedBoard, written: str, *, keep: bool) -> Screen:
        """Move a waiting word to the end of the line, or drop it."""
        left = without(saved.waiting, written)
        last = [entry for entry in saved.waiting if keep and entry not in left]
        return await self._ask_next(saved, left + last, [], {})

    async def _together(
        self, saved: SavedBoard, laid: Tiles, entries: Sequence[PlayedWord]
    ) -> Screen:
        """The order of such words is not known, and so neither is the score."""
        more, waiting = lay_together(saved.board.with_tiles(laid), entries)
        notes, tiles = list[str](), {**laid, **more}
        if tiles:
            grown = saved.board.with_tiles(tiles)
            position = replace(saved.position, board=grown, scores=None, turn=None)
            saved, notes = await self._change(saved, position, tiles)
            notes.insert(0, f"Added {count(len(tiles), 'tile')}.")
        return await self._ask_next(saved, waiting, notes, tiles)

    async def _ask_next(
        self, saved: SavedBoard, waiting: Sequence[PlayedWord], notes: list[str], new: Tiles
    ) -> Screen:
        also = await self._accepted(saved)
        job = partial(next_to_place, board=saved.board, waiting=waiting, also=also)
        found = await self._searches.in_tiles(saved.player_id, saved.board.game.name, job)
        saved = await self._boards.amend(saved, saved.position, waiting if found else ())
        if found:
            return await self._showing.places(saved, *found, None, notes=notes)
        return await self._showing.board(saved, notes + board.left_out_note(waiting), new)

    async def _change(
        self, saved: SavedBoard, position: Position, tiles: Tiles
    ) -> tuple[SavedBoard, list[str]]:
        """Store new tiles, and learn their words."""
        job = partial(lacking, made=saved.board.words_made(tiles))
        unknown = await self._searches.in_tiles(saved.player_id, saved.board.game.name, job)
        saved = await self._boards.change(saved, position)
        return saved, board.learned_note(await self._words.learn(saved, unknown), is_typed=True)

    async def _accepted(self, saved: SavedBoard) -> tuple[str, ...]:
        return (await self._words.of(saved.player_id, saved.board.game.name)).accepted
