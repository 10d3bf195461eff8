"""The pages of a game's review: a summary for each side, and each of its costliest turns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord
from cachetools import LRUCache

from bot.advising.chart import draw_lead
from bot.advising.differences import AppWords
from bot.advising.review import Review, ReviewedTurn, can_review, review_from, review_jobs
from bot.solver import InputError
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Side
from cogs.tiles import wording
from cogs.tiles.pictures import Highlights, board_picture
from cogs.ui.screen import Control, Upload, embed
from cogs.ui.searches import Searches
from cogs.ui.text import censored, count, listed, safe_name

_MOST_KEPT = 16
_NOTHING_TO_REVIEW = (
    "I can review only turns whose whole rack I know, and this game has none. Send a screenshot "
    "or give me your tiles before each of your turns."
)


class Reviews:
    """Has games graded, and keeps the latest reviews so that turning a page grades nothing."""

    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._kept: LRUCache[tuple[History, AppWords], Review] = LRUCache(_MOST_KEPT)

    async def of(self, person: int, history: History, mine: AppWords) -> Review:
        """Return a grade for each turn of a tile game, or raise InputError if none can be graded.

        `mine` has the words on which the player's app differs from the list. Call this outside
        `Searches.turn_of`, so that the person's other requests need not wait.
        """
        whole = self._kept.get((history, mine))
        if whole is None and can_review(history):
            jobs = review_jobs(history, without=mine.refused, also=mine.accepted)
            game = history.start.board.game.name
            whole = review_from(history, await self._searches.in_background(person, game, jobs))
            self._kept[history, mine] = whole
        if whole is None or not whole.turns:
            raise InputError(_NOTHING_TO_REVIEW)
        return whole


@dataclass(frozen=True)
class ReviewPage:
    """One page of a review, for a feature to lay out with its own heading and buttons."""

    card: discord.Embed
    picture: Upload
    #: At most four, which lead to the other pages.
    buttons: list[Control]


@dataclass(frozen=True)
class Reviewer:
    """Makes the pages of one game's review for one person."""

    searches: Searches
    person: int
    history: History
    whole: Review
    #: Gives the id of the button for a side's turn with some number, or with 0 for its summary.
    page_id: Callable[[Side, int], str]
    #: The names of the history's user and opponent, if the person is neither of them.
    names: tuple[str, str] | None = None

    async def page(self, side: Side | None = None, number: int = 0) -> ReviewPage:
        """Return the page of a game's review for turn `number`, or with 0 a side's summary.

        With no side it is the user's, unless only the opponent's racks are known.
        """
        whole = self.whole
        if turn := next((turn for turn in whole.turns if turn.number == number), None):
            return await self._turn_page(turn)
        side = side or (Side.ME if whole.of(Side.ME).turns else Side.THEM)
        review = whole.of(side)
        buttons = self._turn_buttons(review, side, 0)
        if whole.of(side.other).turns:
            label = "Their turns" if side is Side.ME else "My turns"
            buttons.append(self._button("Other player" if self.names else label, side.other, 0))
        return ReviewPage(self._summary(review, side), await self._chart(review), buttons)

    def _summary(self, review: Review, side: Side) -> discord.Embed:
        """Return an embed that sums up a side's good turns, missed words and worst turns."""
        owner = "your" if side is Side.ME else "their"
        if self.names:
            owner = f"{self._subject(side)}'s"
        lines = [
            f"### {review.good} of {owner} {count(len(review.turns), 'turn')}: best or near it",
            f"The very best: {review.best}. Near it: {review.good - review.best}.",
        ]
        taken = sum(turn.by is side for turn in self.history.named_turns)
        if taken > len(review.turns):
            lines.append(
                f"I couldn't grade {taken - len(review.turns)} more without {owner} tiles."
            )
        missed = [
            f"{wording.word(move.written)} ({move.points}, turn {turn.number})"
            for turn in review.missed
            if turn.grade.missed and (move := turn.grade.missed.move)
        ]
        costliest = [
            f"Turn {turn.number}: {wording.name_of_played(turn.grade)} cost about "
            f"{turn.grade.loss:.0f}"
            for turn in review.costliest
        ]
        card = embed("", "\n".join(lines), self._numbering() if missed or costliest else "")
        card.add_field(name="All-tile words missed", value=listed(missed) or "None", inline=False)
        card.add_field(name="Costliest turns", value="\n".join(costliest) or "None", inline=False)
        return card

    def _numbering(self) -> str:
        """Return a sentence that says how the review's turns are numbered."""
        history = self.history
        if history.start.board.tiles or any(turn.is_gap for turn in history.turns):
            return "Turn numbers count both players' turns, but only those that I followed."
        return "Turn numbers count both players' turns."

    async def _turn_page(self, turn: ReviewedTurn) -> ReviewPage:
        """Return the review's page about one mistake, whose picture has the better move."""
        grade = turn.grade
        chosen = f"**{wording.name_of_played(grade)}**"
        if grade.played.move:
            chosen += f" for {grade.points}"
        lines = [
            f"### Turn {turn.number}: {wording.name_of(grade.best)} was better",
            f"{censored(grade.best.reason)}.",
            f"{self._subject(turn.by)} chose {chosen}, which cost about {grade.loss:.0f}.",
            censored(grade.reason),
        ]
        job = partial(board_picture, turn.before, Highlights.of_choice(grade.best))
        buttons = self._turn_buttons(self.whole.of(turn.by), turn.by, turn.number)
        return ReviewPage(
            embed("", "\n".join(lines)),
            await self.searches.run(self.person, job),
            [*buttons, self._button("Summary", turn.by, 0)],
        )

    async def _chart(self, review: Review) -> Upload:
        """Draw the chart of the lead, or the board if the score has never been known."""
        leads = [lead for lead in review.leads[1:] if lead is not None]
        if not leads:
            job = partial(board_picture, self.history.position, Highlights())
            return await self.searches.run(self.person, job)
        user, opponent = map(censored, self.names or ("You", "Them"))
        drawn = await self.searches.run(self.person, partial(draw_lead, review, (user, opponent)))
        owner = f"{user}'s" if self.names else "your"
        alt = f"A chart of {owner} lead after each turn: {', '.join(map(str, leads))}."
        return Upload("lead.png", drawn, alt, leads=True)

    def _subject(self, side: Side) -> str:
        """Return what a side is called at the start of a sentence."""
        user, opponent = map(safe_name, self.names or ("You", "They"))
        return user if side is Side.ME else opponent

    def _turn_buttons(self, review: Review, side: Side, shown: int) -> list[Control]:
        """Return a button for each of a side's worst turns. That of turn number `shown` is lit."""
        return [
            self._button(f"Turn {turn.number}", side, turn.number, is_lit=turn.number == shown)
            for turn in review.costliest
        ]

    def _button(self, label: str, side: Side, number: int, *, is_lit: bool = False) -> Control:
        """Return the button for one turn of a side's review, or with 0 for its summary."""
        style = discord.ButtonStyle.primary if is_lit else discord.ButtonStyle.secondary
        return discord.ui.Button(label=label, custom_id=self.page_id(side, number), style=style)
