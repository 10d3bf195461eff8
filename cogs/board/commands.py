"""The /board commands."""

from typing import Literal

import discord
from discord import app_commands

from bot.advising.advice import read_view
from bot.boards.entering import turn_to_grade
from bot.boards.filing import LoadRequest
from bot.boards.names import read_name
from bot.boards.saved import SavedBoard
from bot.solver import InputError
from bot.solver.tiles.board import Start
from bot.solver.tiles.games import FULL_RACK, read_rack, tile_games
from cogs.board.base import BoardCog, typed_scores
from cogs.board.ids import Purpose
from cogs.board.screens import forms, wording
from cogs.ui.controls import MOST_OPTIONS
from cogs.ui.options import game_choices
from cogs.ui.screen import Interaction, defer_reply, show

_NAME = "Which of your boards. By default, the one you used last"
_SCREENSHOT = "The whole board and your rack"
_TILES = "Your rack, with ? for a blank. A screenshot needs none"
_SCORE = "Yours, then theirs, like 120-98, so that I can play to win"


class BoardCommands(BoardCog):
    """The commands with which a player follows their tile games, in private."""

    board = app_commands.Group(
        name="board",
        description="Keep a tile game's board and find the best move",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    async def _names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """Suggest the names of the player's boards that contain what has been typed."""
        wanted = typed.strip().casefold()
        names = [n for n in await self.boards.names(interaction.user.id) if wanted in n.casefold()]
        return [app_commands.Choice(name=name, value=name) for name in names[:MOST_OPTIONS]]

    @board.command(description="Start another board")
    @app_commands.describe(name="Your opponent's name, say", game="Words With Friends by default")
    @app_commands.choices(game=game_choices(*tile_games()))
    async def new(self, interaction: Interaction, name: str, game: str = "wwf") -> None:
        """Answer /board new by starting an empty board with this name, for this game."""
        draft = SavedBoard.empty(interaction.user.id, read_name(name), game)
        await defer_reply(interaction)
        async with self.searches.turn_of(draft.player_id, is_search=False):
            await show(interaction, await self.showing.board(draft))

    @board.command(name="show", description="See, export, switch or delete your boards")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def view(self, interaction: Interaction, name: str | None = None) -> None:
        """Show a board as it stands."""
        async with self.opened(interaction, name, is_search=False) as saved:
            await show(interaction, await self.showing.board(saved))

    @board.command(description="Add a turn that you or your opponent took, or several words")
    @app_commands.describe(
        word="The whole word, with a blank like PIZ(Z)A. Or: swap UUV; pass; HONEY 8F, WAX",
        at="8D reads across, D8 reads down. Leave it out to pick from a picture",
        score="What it scored, to narrow down where it went",
        name=_NAME,
        by="Who played it. By default, turns alternate",
    )
    @app_commands.autocomplete(name=_names)
    async def play(
        self,
        interaction: Interaction,
        word: str,
        at: str | None = None,
        score: app_commands.Range[int, 0, 9999] | None = None,
        name: str | None = None,
        by: Literal["me", "them"] | None = None,
    ) -> None:
        """Answer /board play by recording a turn or several words, or asking where a word went."""
        start, purpose = Start.parse(at) if at else None, Purpose(by) if by else Purpose.PLAY
        async with self.opened(interaction, name) as saved:
            await show(
                interaction, await self.playing.take_text(saved, word, purpose, start, score)
            )

    @board.command(description="The best moves, from a screenshot or from your tiles")
    @app_commands.describe(
        screenshot=_SCREENSHOT,
        tiles=_TILES,
        name=_NAME,
        score=_SCORE,
        only="Only moves on this square, or of this word",
        keep="Only moves that keep these tiles, like S or ?",
    )
    @app_commands.autocomplete(name=_names)
    async def best(
        self,
        interaction: Interaction,
        screenshot: discord.Attachment | None = None,
        tiles: str | None = None,
        name: str | None = None,
        score: str | None = None,
        only: str = "",
        keep: str = "",
    ) -> None:
        """Show the best move, or a first hint if the player has made hints their default.

        The position is a screenshot's, or a saved board's with `tiles` as the rack. `only` limits
        the moves to a square or a word, and `keep` to those that leave these tiles on the rack.
        """
        request = _request(interaction, name, tiles, score)
        await self._advise(interaction, screenshot, request, only=only, keep=keep)

    @board.command(description="The best move in steps, so that you can find it yourself")
    @app_commands.describe(
        screenshot=_SCREENSHOT,
        tiles=_TILES,
        name=_NAME,
        score=_SCORE,
        always="Make hints your default, so that none of my answers spoils a turn",
    )
    @app_commands.autocomplete(name=_names)
    async def hint(
        self,
        interaction: Interaction,
        screenshot: discord.Attachment | None = None,
        tiles: str | None = None,
        name: str | None = None,
        score: str | None = None,
        always: bool | None = None,
    ) -> None:
        """Answer /board hint with a first hint at the best move, for a screenshot or a saved board.

        `always` sets whether the player gets hints in place of answers from now on.
        """
        request = _request(interaction, name, tiles, score)
        if always is not None:
            await defer_reply(interaction)
            await self.boards.set_wants_hints(request.player_id, always)
            if not (screenshot or tiles):
                await show(interaction, wording.hints_note(always))
                return
        await self._advise(interaction, screenshot, request, is_hint=True)

    @board.command(description="How good a move of yours is, before or after you play it")
    @app_commands.describe(
        word="Like HONEY, HONEY 8F, swap UUV or pass. By default, your last turn",
        tiles="Your rack for that turn, if I don't know it",
        name=_NAME,
    )
    @app_commands.autocomplete(name=_names)
    async def grade(
        self,
        interaction: Interaction,
        word: str = "",
        tiles: str | None = None,
        name: str | None = None,
    ) -> None:
        """Grade a turn that the player has taken, or one that they are thinking of."""
        rack = read_rack(tiles, FULL_RACK) if tiles else ""
        async with self.opened(interaction, name) as saved:
            index = turn_to_grade(saved, word, rack)
            if index is None:
                draft = saved.holding(rack or saved.position.rack)
                screen = await self.playing.take_text(draft, word, Purpose.GRADE)
            else:
                screen = await self.coaching.grade_past(saved, index, rack)
            await show(interaction, screen)

    @board.command(description="Go over a game: the lead, the words missed, the costliest turns")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def review(self, interaction: Interaction, name: str | None = None) -> None:
        """Show the review of a board's game."""
        await defer_reply(interaction)
        saved = await self.boards.open(interaction.user.id, name)
        await show(interaction, await self.coaching.review(saved))

    @board.command(description="Take the last change back")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def undo(self, interaction: Interaction, name: str | None = None) -> None:
        """Take a board's last change back."""
        async with self.opened(interaction, name, is_search=False) as saved:
            await show(interaction, await self.undone(saved))

    @board.command(description="Fill a board from a screenshot, a game record or text")
    @app_commands.describe(
        text="CGP, or the rows, with a dot for an empty square and lower case for a blank",
        file="A screenshot, a GCG record, or the same as a text file",
        name="The board to fill, or a new name",
        game="For text that doesn't say. By default, the board's own or Words With Friends",
    )
    @app_commands.choices(game=game_choices(*tile_games()))
    @app_commands.autocomplete(name=_names)
    async def load(
        self,
        interaction: Interaction,
        text: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
        game: str = "",
    ) -> None:
        """Fill a board from a file or from text, or with neither open a form for the text."""
        person, name = interaction.user.id, read_name(name) if name else ""
        if text and file:
            raise InputError("Give the board as text or as a file, not both.")
        if not (file or text):
            await forms.paste(interaction, game, name)
            return
        request = LoadRequest(person, name, game, fills_current=True)
        await defer_reply(interaction)
        async with self.searches.turn_of(person):
            if file:
                await show(interaction, await self.loading.load(file, request))
            else:
                await show(interaction, await self.loading.load_typed(text or "", request))

    async def _advise(
        self,
        interaction: Interaction,
        screenshot: discord.Attachment | None,
        request: LoadRequest,
        *,
        only: str = "",
        keep: str = "",
        is_hint: bool = False,
    ) -> None:
        """Answer with the best move or a hint, for a screenshot or else for a saved board.

        `only` limits the moves to a square or a word, and `keep` to those that leave these tiles on
        the rack. `is_hint` asks for a hint, whatever the player's default.
        """
        if not interaction.response.is_done():
            await defer_reply(interaction)
        async with self.searches.turn_of(request.player_id):
            if screenshot:
                screen = await self.loading.load(
                    screenshot, request, only=only, keep=keep, is_hint=is_hint
                )
            else:
                saved = await self.boards.open(request.player_id, request.name)
                position = saved.position
                if not request.rack and position.is_rack_short and not position.is_over:
                    raise InputError("Attach a screenshot of your game, or give me your tiles.")
                view = read_view(request.rack or position.rack, only, keep, saved.board)
                draft = saved.holding(view.rack, request.scores)
                screen = await self.showing.advice(draft, view, is_hint=is_hint)
        await show(interaction, screen)


def _request(
    interaction: Interaction, name: str | None, tiles: str | None, score: str | None
) -> LoadRequest:
    """Read the options that /board best and /board hint share, or raise InputError."""
    return LoadRequest(
        interaction.user.id,
        read_name(name) if name else "",
        rack=read_rack(tiles, FULL_RACK) if tiles else "",
        scores=typed_scores(score),
        fills_current=True,
    )
