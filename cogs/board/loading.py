"""Taking in a screenshot, a record or a typed board, and choosing the screen that answers it."""

import time
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.advising.advice import read_view
from bot.boards.filing import Filed, LoadRequest, file_away
from bot.boards.keeping import Boards
from bot.boards.screenshots.opening import LARGEST_PICTURE
from cogs.board.ids import BoardControl
from cogs.board.screens import forms, wording
from cogs.board.showing import Showing
from cogs.ui.screen import Screen
from cogs.ui.searches import Searches

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic")


def is_picture(file: discord.Attachment) -> bool:
    """Return whether an attachment's type or name says that it is a picture."""
    has_the_type = (file.content_type or "").startswith("image/")
    return has_the_type or file.filename.lower().endswith(_PICTURES)


@dataclass(frozen=True)
class Loading:
    """Fills boards from files and text."""

    boards: Boards
    searches: Searches
    showing: Showing

    async def load(
        self,
        given: str | discord.Attachment,
        request: LoadRequest,
        *,
        only: str = "",
        keep: str = "",
        is_hint: bool = False,
    ) -> Screen:
        """Fill a board from a file or a text. Return its screen, with advice if the rack is known.

        `only` limits the moves to a square or a word, and `keep` to those that leave these tiles on
        the rack. A game record is shown without advice, unless a rack is given or a hint is asked
        for.
        """
        asked_at = time.time()
        filed = await self._read(given, request)
        draft, position = filed.after, filed.after.position
        is_hint = is_hint or filed.wants_hint
        notes = wording.filed_notes(filed) + await self.showing.learned_notes(draft, is_typed=False)
        is_wanted = is_hint or not filed.loaded.record
        if request.rack or (is_wanted and position.rack and not position.is_rack_short):
            view = read_view(position.rack, only, keep, draft.board)
            return await self.showing.advice(draft, view, notes, is_hint=is_hint, asked_at=asked_at)
        if filed.loaded.is_screenshot and not position.is_over:
            return await self.showing.short_rack(draft, notes, is_hint=is_hint)
        return await self.showing.board(draft, notes)

    async def load_typed(self, text: str, request: LoadRequest) -> Screen:
        """Fill a board from text. If it is refused, the player can correct it and try again."""
        reopen = BoardControl.ASK_PASTE_AGAIN
        with forms.kept_for_another_try(
            request.player_id, text, request.name, reopen, request.game
        ):
            return await self.load(text, request)

    async def score(self, player_id: int, scores: tuple[int, int]) -> Screen | None:
        """Give the current board a score and show it. Return None if it has no tiles.

        The board is shown without advice, since its screenshot may have asked only for a hint.
        """
        saved = await self.boards.open(player_id, None)
        if not saved.board.tiles:
            return None
        draft = saved.holding(saved.position.rack, scores)
        return await self.showing.board(draft, ["I've noted the score."])

    async def _read(self, given: str | discord.Attachment, request: LoadRequest) -> Filed:
        """Have the worker read a file or a text, and put it on the player's matching or new board.

        Return what was read, and that board before and after. Nothing is saved.
        """
        person, mine = request.player_id, await self.boards.all(request.player_id)
        if isinstance(given, str):
            job = partial(file_away, given=given, request=request, mine=mine)
            return await self.searches.in_any_game(person, job)
        request = replace(request, is_named_like_a_picture=is_picture(given))
        job = partial(file_away, request=request, mine=mine)
        return await self.searches.on_file(person, given, LARGEST_PICTURE, job)
