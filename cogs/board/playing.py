"""Taking the turns and words that a player types. Each method returns the next screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.boards import entering
from bot.boards.appwords import PlayersWords, with_learned, words_to_learn
from bot.boards.saved import SavedBoard
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.placing import lay_together
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn
from bot.solver.tiles.turntext import read_swap_or_pass
from cogs.board.coaching import Coaching
from cogs.board.ids import Purpose
from cogs.board.screens import wording
from cogs.board.showing import Showing
from cogs.tiles.places import Offer
from cogs.tiles.wording import WARNING
from cogs.ui.screen import Screen
from cogs.ui.searches import Searches


@dataclass(frozen=True)
class Playing:
    """Puts typed turns on boards. A played word need not be in the list, since apps know more."""

    words: PlayersWords
    searches: Searches
    showing: Showing
    coaching: Coaching

    async def take_text(
        self,
        draft: SavedBoard,
        text: str,
        purpose: Purpose,
        at: Start | None = None,
        points: int | None = None,
    ) -> Screen:
        """Record on a board, or grade, what a player typed, and return the next screen.

        It may be a word, a swap, a pass or, to record, several words. `at` and `points` are the
        square and score of a single word, if they were given apart.
        """
        entering.check_running(draft)
        swap = None if at or points else read_swap_or_pass(text)
        if swap is not None:
            return await self.take_swap(replace(draft, waiting=()), swap, purpose)
        entries = entering.read_words(text, at, points, is_one=purpose is Purpose.GRADE)
        if len(entries) > 1:
            rack = draft.position.rack if purpose is Purpose.PLAY_THEIRS else ""
            return await self._lay_together(draft, {}, entries, rack)
        entry, draft = entries[0], replace(draft, waiting=())
        if entry.at:
            return await self.take_word(draft, entry.at, entry.written, purpose, entry.points)
        offer = await self.offer(draft, entry, purpose)
        if place := entering.only_place(entry, offer.fits):
            return await self.take_word(draft, Start.parse(place.at), place.written, purpose)
        return await self.showing.places(draft, offer, entry, purpose)

    async def offer(self, draft: SavedBoard, entry: PlayedWord, purpose: Purpose) -> Offer:
        """Have the worker find the places on a board where a typed word fits, likeliest first.

        If `purpose` says that the word is the player's own, their rack narrows the places.
        """
        job = partial(
            entering.places_for,
            position=draft.position,
            entry=entry,
            is_mine=purpose.by is Side.ME,
            also=(await self.words.on_board(draft)).accepted,
        )
        fits = await self.searches.in_tiles(draft.player_id, draft.board.game.name, job)
        return Offer(fits)

    async def take_word(
        self,
        draft: SavedBoard,
        start: Start,
        written: str,
        purpose: Purpose,
        said: int | None = None,
    ) -> Screen:
        """Record on a board, or grade, a word that starts at a square, and return the next screen.

        `said` is what the player says that it scored. They are warned if it scores otherwise.
        """
        tiles = draft.board.new_tiles(start, written)
        if purpose is Purpose.GRADE:
            turn = Turn(Side.ME, entering.as_held(draft.position, tiles))
            return await self.coaching.grade_next(draft, turn)
        left = entering.without_word(draft.waiting, written)
        if len(left) < len(draft.waiting):
            return await self._lay_together(draft, tiles, left, draft.position.rack)
        draft = await self._learn_from(entering.with_move(draft, tiles, purpose.by), tiles)
        ((board, turn),) = draft.last_turns()
        notes = [wording.turns_note([(board, turn)])]
        if said not in (None, turn.points_on(board)):
            notes.append(
                f"{WARNING} You said {said}: check the square and blanks, or use /board undo."
            )
        notes += await self.showing.learned_notes(draft, is_typed=True)
        return await self.showing.next_step(draft, notes, turn.tiles)

    async def take_swap(self, draft: SavedBoard, tiles: str, purpose: Purpose) -> Screen:
        """Record on a board, or grade, a swap of `tiles` or with none a pass. Return the screen."""
        if purpose is Purpose.GRADE:
            return await self.coaching.grade_next(draft, Turn(Side.ME, swap=tiles))
        draft = entering.with_swap(draft, tiles, purpose.by)
        return await self.showing.next_step(draft, [wording.turns_note(draft.last_turns())])

    async def put_off(self, draft: SavedBoard, written: str, *, keeps_it: bool) -> Screen:
        """Skip the word `written`, and return the screen that asks where the next one goes.

        It is one of several words that were typed together, and that the player is placing one by
        one. With `keeps_it` it goes to the end of the line, and otherwise it is dropped.
        """
        left = entering.without_word(draft.waiting, written)
        if keeps_it:
            left += [entry for entry in draft.waiting if entry not in left]
        return await self._ask_about_next(draft, left, [], {})

    async def _lay_together(
        self, draft: SavedBoard, placed: Tiles, entries: Sequence[PlayedWord], rack: str
    ) -> Screen:
        """Lay several typed words on a board, and return the screen that asks where the rest go.

        The tiles in `placed` are laid, and so are the `entries` that have a square and join the
        board. `rack` is what the player holds afterwards.
        """
        more, waiting = lay_together(draft.board.with_tiles(placed), entries)
        notes, tiles = list[str](), {**placed, **more}
        if tiles:
            draft = await self._learn_from(entering.with_words(draft, tiles, rack), tiles)
            notes = [wording.added_note(tiles)]
            notes += await self.showing.learned_notes(draft, is_typed=True)
        else:
            draft = draft.holding(rack)
        return await self._ask_about_next(draft, waiting, notes, tiles)

    async def _ask_about_next(
        self, draft: SavedBoard, waiting: Sequence[PlayedWord], notes: list[str], lit: Tiles
    ) -> Screen:
        """Return the screen that asks where the next of the typed words in `waiting` goes.

        If none of them fits, drop them and return the board, with the tiles in `lit` highlighted.
        `notes` are lines that say what has just happened.
        """
        also = (await self.words.on_board(draft)).accepted
        job = partial(entering.next_to_place, board=draft.board, waiting=waiting, also=also)
        found = await self.searches.in_tiles(draft.player_id, draft.board.game.name, job)
        if found is None:
            notes = notes + wording.left_out_notes(waiting)
            return await self.showing.board(replace(draft, waiting=()), notes, lit)
        entry, fits = found
        draft = replace(draft, waiting=tuple(waiting))
        return await self.showing.places(draft, Offer(fits), entry, Purpose.PLAY, notes)

    async def _learn_from(self, draft: SavedBoard, tiles: Tiles) -> SavedBoard:
        """Return a board that notes the unlisted words made by `tiles` as accepted by the app."""
        job = partial(words_to_learn, board=draft.board, runs=list(draft.board.runs(tiles)))
        learned = await self.searches.in_tiles(draft.player_id, draft.board.game.name, job)
        return with_learned(draft, learned)
