"""Grading a player's turns and reviewing their games. Each method returns the next screen."""

from dataclasses import dataclass, replace
from functools import partial

from bot.advising.advice import graded, lookahead_topic, reviewed
from bot.advising.chart import draw_lead
from bot.advising.grading import Grade
from bot.advising.review import Review, can_review
from bot.boards.appwords import PlayersWords
from bot.boards.entering import as_held, check_running
from bot.boards.saved import SavedBoard
from bot.solver import Advice, InputError
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn
from cogs.board.screens import coaching
from cogs.board.showing import Showing
from cogs.ui.screen import Screen, Upload
from cogs.ui.searches import Searches

_NEEDS_RACK = "I can grade a turn only with your whole rack. Give me all of your tiles."
_NOTHING_TO_REVIEW = (
    "I can review only turns whose whole rack I know, and this game has none. Send a screenshot "
    "or give me your tiles before each of your turns."
)


@dataclass(frozen=True)
class Coaching:
    """Makes the screens of grades and reviews."""

    words: PlayersWords
    searches: Searches
    showing: Showing

    async def grade_next(self, draft: SavedBoard, turn: Turn) -> Screen:
        """Grade a turn that the player is thinking of taking."""
        check_running(draft)
        grade, unknown = await self._grade(draft, draft.position, turn)
        picture = await self._picture(draft, draft.position, grade.played)
        return coaching.grade_before(await self.showing.scene(draft, picture), grade, unknown)

    async def grade_past(
        self, saved: SavedBoard, index: int, rack: str, *, shows_best: bool = False
    ) -> Screen:
        """Grade the turn at an index of a board's history, and draw it or the best choice.

        `rack` is what the player says that they held, or is empty to use what the history knows.
        """
        if not 0 <= index < len(saved.history.turns):
            raise InputError("That turn is no longer on this board.")
        before, turn = saved.history.faced(index), saved.history.turns[index]
        before = before.holding(rack or before.rack)
        grade, _ = await self._grade(
            saved, before, replace(turn, tiles=as_held(before, turn.tiles))
        )
        picture = await self._picture(saved, before, grade.best if shows_best else grade.played)
        scene = await self.showing.scene(saved, picture)
        return coaching.grade_after(scene, grade, index, before.rack, shows_best=shows_best)

    async def review(self, saved: SavedBoard, side: Side | None = None, number: int = 0) -> Screen:
        """Show the summary of a side's turns, or the costly turn that has a number.

        With no side it is the player's, unless only the opponent's racks are known.
        """
        if not can_review(saved.history):
            raise InputError(_NOTHING_TO_REVIEW)
        job = partial(reviewed, history=saved.history, mine=await self.words.on_board(saved))
        whole = await self.searches.in_tiles(saved.player_id, saved.board.game.name, job)
        if not whole.turns:
            raise InputError(_NOTHING_TO_REVIEW)
        side = side or (Side.ME if whole.of(Side.ME).turns else Side.THEM)
        if turn := next((turn for turn in whole.turns if turn.number == number), None):
            picture = await self._picture(saved, turn.before, turn.grade.best)
            return coaching.review_turn(await self.showing.scene(saved, picture), whole, turn)
        chart = await self._chart(saved, whole.of(side))
        return coaching.review_summary(await self.showing.scene(saved, chart), whole, side)

    async def _grade(
        self, saved: SavedBoard, before: Position, turn: Turn
    ) -> tuple[Grade, list[str]]:
        """Have the worker grade a turn. Return the grade, and its words that the list lacks."""
        if before.is_rack_short:
            raise InputError(_NEEDS_RACK)
        mine, allowance = await self.words.on_board(saved), self.showing.allowance()
        job = partial(graded, position=before, turn=turn, mine=mine, allowance=allowance)
        game, topic = saved.board.game.name, lookahead_topic(before)
        return await self.searches.in_tiles(saved.player_id, game, job, topic=topic)

    async def _picture(self, saved: SavedBoard, before: Position, choice: Advice) -> Upload:
        """Draw a position with a choice's move on it, if it is a move."""
        if move := choice.move:
            about = f"{move.word} is highlighted at {move.at}."
            return await self.showing.picture(saved, before, move.tiles, about=about)
        return await self.showing.picture(saved, before)

    async def _chart(self, saved: SavedBoard, review: Review) -> Upload:
        """Draw the chart of the lead, or the board if the score has never been known."""
        leads = [lead for lead in review.leads[1:] if lead is not None]
        if not leads:
            return await self.showing.picture(saved)
        drawn = await self.searches.run(saved.player_id, partial(draw_lead, review))
        alt = f"A chart of your lead after each turn: {', '.join(map(str, leads))}."
        return Upload("lead.png", drawn, alt, leads=True)
