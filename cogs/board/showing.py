"""Turning the draft of a board into a screen: search, draw, save, and then lay it out.

The draft is saved only after the searches, so a request that is refused or fails changes nothing.
Throughout, `notes` are lines that say what has just happened.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.advising.advice import Allowance, MovesPage, View, lookahead_topic, moves_page
from bot.advising.guard import AdviceGuard, InPlayError
from bot.boards.appwords import PlayersWords
from bot.boards.following import possible_turns
from bot.boards.keeping import Boards
from bot.boards.saved import SavedBoard
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.position import Position, Side
from cogs.board.ids import Purpose
from cogs.board.screens import hints, moves, overview, places, wording
from cogs.board.screens.parts import Scene
from cogs.tiles.hints import hint_at
from cogs.tiles.pictures import Highlights, board_picture
from cogs.tiles.places import Offer
from cogs.ui.clock import now
from cogs.ui.screen import Control, Screen, Upload
from cogs.ui.searches import Searches

_UNREACHABLE = "No game could reach this board, so I can't advise. Press **Correct** to mend it."


@dataclass(frozen=True)
class Showing:
    """Makes the screens of a board and of its moves. Each method saves the draft it is given."""

    boards: Boards
    words: PlayersWords
    searches: Searches
    guard: AdviceGuard
    thinking_seconds: float

    async def board(
        self, draft: SavedBoard, notes: Sequence[str] = (), lit: Tiles | None = None
    ) -> Screen:
        """Save a board, and return its main screen with the tiles in `lit` highlighted.

        `notes` are lines that say what has just happened.
        """
        scene = await self.scene(draft, await self.picture(draft, Highlights(lit or {})), notes)
        return overview.overview(scene, await self._switch_menu(scene.saved))

    async def options(self, draft: SavedBoard, notes: Sequence[str] = ()) -> Screen:
        """Save a board, and return the screen with all its buttons, such as Export and Rename."""
        scene = await self.scene(draft, await self.picture(draft), notes)
        return overview.options(scene, await self._switch_menu(scene.saved))

    async def short_rack(self, draft: SavedBoard, notes: Sequence[str], *, is_hint: bool) -> Screen:
        """Save a board read from a screenshot, and return a screen about its missing rack tiles.

        With `is_hint`, its buttons lead on to a hint and not to the best move.
        """
        scene = await self.scene(draft, await self.picture(draft), notes)
        return overview.short_rack(scene, is_hint=is_hint)

    async def places(
        self,
        draft: SavedBoard,
        offer: Offer,
        entry: PlayedWord,
        purpose: Purpose,
        notes: Sequence[str] = (),
    ) -> Screen:
        """Save a board, and return the screen that asks where a typed word went.

        Its picture marks all the places in `offer`, or shows the word in the one that was picked.
        """
        picture = await self.picture(draft, offer.highlights(lights_likeliest=False))
        return places.places(await self.scene(draft, picture, notes), offer, entry, purpose)

    async def next_step(
        self,
        draft: SavedBoard,
        notes: Sequence[str],
        lit: Tiles | None = None,
        *,
        is_hint: bool = False,
    ) -> Screen:
        """Save a board that has just changed, and return the screen that should follow.

        That is advice if it is the player's turn and their whole rack is known, and with `is_hint`
        only a hint. Otherwise it is the board, with the tiles in `lit` highlighted.
        """
        position = draft.position
        if position.turn is Side.ME and not position.is_rack_short:
            try:
                return await self.advice(draft, View(position.rack), notes, is_hint=is_hint)
            except InPlayError as refusal:  # the turn that was entered still counts
                notes = [*notes, str(refusal)]
        return await self.board(draft, notes, lit)

    async def advice(
        self,
        draft: SavedBoard,
        view: View,
        notes: Sequence[str] = (),
        *,
        is_hint: bool = False,
        asked_at: float | None = None,
    ) -> Screen:
        """Save a board, and return the screen of its best move for the rack and limits in `view`.

        It is a first hint instead if `is_hint` is set or the player prefers hints. `asked_at` is
        when the request came, since a slow one gets less time to look ahead.
        """
        if is_hint or await self.boards.wants_hints(draft.player_id):
            return await self.hint(draft, view, notes, asked_at=asked_at)
        return await self.answer(draft, view, notes, asked_at=asked_at)

    async def answer(
        self,
        draft: SavedBoard,
        view: View,
        notes: Sequence[str] = (),
        *,
        wanted: str = "",
        asked_at: float | None = None,
    ) -> Screen:
        """Save a board, and return the screen of its best move for the rack and limits in `view`.

        `wanted` picks another move by its `choice_key`. `asked_at` is when the request came, since
        a slow one gets less time to look ahead.
        """
        draft = draft.holding(view.rack)
        if screen := await self._instead_of_advice(draft, notes):
            return screen
        found = await self._search(draft, view, wanted=wanted, asked_at=asked_at)
        picture = await self.picture(draft, Highlights.of_choice(found.picked))
        scene = await self.scene(draft, picture, notes)
        return moves.answer(scene, view, found)

    async def move_list(self, draft: SavedBoard, view: View, page: int, wanted: str = "") -> Screen:
        """Save a board, and return a page of its ranked moves for the rack and limits in `view`.

        The picture shows the move whose `choice_key` is `wanted`, or else the page's first.
        """
        draft = draft.holding(view.rack)
        if screen := await self._instead_of_advice(draft, ()):
            return screen
        found = await self._search(draft, view, page=max(0, page), wanted=wanted)
        picture = await self.picture(draft, Highlights.of_choice(found.picked))
        scene = await self.scene(draft, picture)
        return moves.move_list(scene, view, found)

    async def hint(
        self,
        draft: SavedBoard,
        view: View,
        notes: Sequence[str] = (),
        *,
        step: int = 1,
        wanted: str = "",
        asked_at: float | None = None,
    ) -> Screen:
        """Save a board, and return the first `step` hints at its best move for the rack in `view`.

        `wanted` picks another move by its `choice_key`. `asked_at` is when the request came, since
        a slow one gets less time to look ahead.
        """
        draft = draft.holding(view.rack)
        if screen := await self._instead_of_advice(draft, notes):
            return screen
        found = await self._search(draft, view, wanted=wanted, asked_at=asked_at)
        highlights = hint_at(found.picked, step).highlights if found.picked else None
        picture = await self.picture(draft, highlights)
        return hints.hint_screen(await self.scene(draft, picture, notes), view, found, step)

    async def scene(self, draft: SavedBoard, picture: Upload, notes: Sequence[str] = ()) -> Scene:
        """Save a board, and return it with all else that its screens are built from.

        That is its picture, the notes on what just happened, whether the player prefers hints, and
        any question about a screenshot's turns. Call this last, so that a failed search saves
        nothing.
        """
        player_id = draft.player_id
        scene = Scene(draft, picture, notes, wants_hints=await self.boards.wants_hints(player_id))
        if draft.has_open_turns:
            job = partial(possible_turns, saved=draft)
            question = await self.searches.in_tiles(player_id, draft.board.game.name, job)
            scene = replace(scene, question=question)
        return replace(scene, saved=await self.boards.save(draft, now()))

    async def picture(
        self,
        draft: SavedBoard,
        highlights: Highlights | None = None,
        position: Position | None = None,
    ) -> Upload:
        """Have the worker draw a board as it stands, or in the earlier `position`, as an upload."""
        job = partial(board_picture, position or draft.position, highlights or Highlights())
        return await self.searches.run(draft.player_id, job)

    async def learned_notes(self, draft: SavedBoard, *, is_typed: bool) -> list[str]:
        """Say which unlisted words on an unsaved board are newly taken as accepted by the app.

        With `is_typed`, add that a typo can be undone.
        """
        if not draft.learned:
            return []
        known = await self.words.of(draft.player_id, draft.board.game.name)
        new = sorted(draft.learned.difference(known.accepted, known.refused))
        return wording.learned_notes(new, is_typed=is_typed)

    def allowance(self, asked_at: float | None = None) -> Allowance:
        """Return the engine's thinking time for a request made at `asked_at`, or just now."""
        return Allowance(self.thinking_seconds, asked_at or time.time())

    async def _instead_of_advice(self, draft: SavedBoard, notes: Sequence[str]) -> Screen | None:
        """Return a board's main screen if its game is impossible or over, and else None."""
        if draft.position.is_unreachable:
            return await self.board(draft, [*notes, _UNREACHABLE])
        return await self.board(draft, notes) if draft.position.is_over else None

    async def _search(
        self,
        draft: SavedBoard,
        view: View,
        *,
        page: int = 0,
        wanted: str = "",
        asked_at: float | None = None,
    ) -> MovesPage:
        """Have the worker rank the moves for the rack and limits in `view`, and return one page.

        `wanted` is the `choice_key` of the move to pick out. Raise InPlayError if the position is
        being played on this bot, where advice is not allowed.
        """
        await self.guard.check(draft.player_id, [draft.position])
        job = partial(
            moves_page,
            position=draft.position,
            view=view,
            mine=await self.words.on_board(draft),
            allowance=self.allowance(asked_at),
            page=page,
            wanted=wanted,
        )
        game, topic = draft.board.game.name, lookahead_topic(draft.position)
        return await self.searches.in_tiles(draft.player_id, game, job, topic=topic)

    async def _switch_menu(self, saved: SavedBoard) -> list[Control]:
        """Return the row with the menu that switches between the boards of this board's player."""
        return overview.switch_menu(await self.boards.all_replayed(saved.player_id), now())
