"""Grading a player's turns and reviewing their games. Each method returns the next screen."""

from dataclasses import dataclass, replace
from functools import partial

from bot.advising.advice import graded, lookahead_topic
from bot.advising.grading import Grade
from bot.boards.appwords import PlayersWords
from bot.boards.entering import as_held, check_running
from bot.boards.keeping import Boards
from bot.boards.saved import SavedBoard
from bot.solver import InputError
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn
from cogs.board.ids import BoardControl
from cogs.board.screens import coaching, parts
from cogs.board.showing import Showing
from cogs.tiles.pictures import Highlights
from cogs.tiles.review import Reviewer, Reviews
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen
from cogs.ui.searches import Searches

_NEEDS_RACK = "I can grade a turn only with your whole rack. Give me all of your tiles."


@dataclass(frozen=True)
class Coaching:
    """Makes the screens of grades and reviews."""

    boards: Boards
    words: PlayersWords
    searches: Searches
    showing: Showing
    reviews: Reviews

    async def grade_next(self, draft: SavedBoard, turn: Turn) -> Screen:
        """Return the screen that grades a turn which the player is thinking of taking."""
        check_running(draft)
        grade, unknown = await self._grade(draft, draft.position, turn)
        picture = await self.showing.picture(draft, Highlights.of_choice(grade.played))
        return coaching.grade_before(await self.showing.scene(draft, picture), grade, unknown)

    async def grade_past(
        self, saved: SavedBoard, index: int, rack: str, *, shows_best: bool = False
    ) -> Screen:
        """Return the screen that grades a past turn, by its index in a board's history.

        It draws that turn, or with `shows_best` the engine's choice. `rack` is what the player says
        that they held, or is empty to use what the history knows.
        """
        if not 0 <= index < len(saved.history.turns):
            raise InputError("That turn is no longer on this board.")
        before, turn = saved.history.faced(index), saved.history.turns[index]
        before = before.holding(rack or before.rack)
        grade, _ = await self._grade(
            saved, before, replace(turn, tiles=as_held(before, turn.tiles))
        )
        drawn = grade.best if shows_best else grade.played
        picture = await self.showing.picture(saved, Highlights.of_choice(drawn), before)
        scene = await self.showing.scene(saved, picture)
        return coaching.grade_after(scene, grade, index, before.rack, shows_best=shows_best)

    async def review(self, saved: SavedBoard, side: Side | None = None, number: int = 0) -> Screen:
        """Return a page of a game's review: one side's summary, or the turn that has this `number`.

        With no side it is the player's, unless only the opponent's racks are known. Call this
        outside `Searches.turn_of`, since it joins the player's line of requests itself.
        """

        def page_id(side: Side, number: int) -> str:
            """Return the id of the review's button for a side's summary, or for one turn."""
            action = BoardControl.REVIEW_GAME
            return custom_id(action, saved.id, saved.revision, side, number, owner=saved.player_id)

        person, history = saved.player_id, saved.history
        faced = [history.faced(index) for index in range(len(history.turns))]
        await self.showing.guard.check(person, [*faced, saved.position])
        whole = await self.reviews.of(person, history, await self.words.on_board(saved))
        async with self.searches.turn_of(person, is_search=False):
            reviewer = Reviewer(self.searches, person, history, whole, page_id)
            page = await reviewer.page(side, number)
            unchanged = await self.boards.get(person, saved.id, saved.revision)
            scene = await self.showing.scene(unchanged, page.picture)
        return parts.screen(scene, page.card, [[*page.buttons, parts.back(scene.saved)]])

    async def _grade(
        self, saved: SavedBoard, before: Position, turn: Turn
    ) -> tuple[Grade, list[str]]:
        """Have the worker grade a turn taken from the position `before`.

        Return the grade, and the turn's words that the list lacks. Raise InputError unless the
        whole rack is known.
        """
        if before.is_rack_short:
            raise InputError(_NEEDS_RACK)
        await self.showing.guard.check(saved.player_id, [before, saved.position])
        mine, allowance = await self.words.on_board(saved), self.showing.allowance()
        job = partial(graded, position=before, turn=turn, mine=mine, allowance=allowance)
        game, topic = saved.board.game.name, lookahead_topic(before)
        return await self.searches.in_tiles(saved.player_id, game, job, topic=topic)
