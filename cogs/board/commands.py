"""The /board commands."""

from functools import partial

import discord
from discord import app_commands

from bot.boards.saved import check_word, read_name
from bot.boards.store import SavedBoard
from bot.solver import Board, InputError
from bot.solver.tiles.boardtext import LONGEST_TEXT
from bot.solver.tiles.games import FULL_RACK, read_rack, tile_games
from bot.solver.tiles.placing import read_played_word
from bot.solver.words.textfile import decode
from cogs.board.screens import Act
from cogs.board.steps import BoardSteps
from cogs.ui.controls import ask, custom_id
from cogs.ui.options import download, game_choices
from cogs.ui.screen import Interaction, defer_reply

_NAME = "Which of your boards. By default, the one you used last"


class BoardCommands(BoardSteps):
    """Private boards for tile games."""

    board = app_commands.Group(
        name="board",
        description="Keep a tile game's board and find the best move",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    async def _names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        mine = await self.boards.all(interaction.user.id)
        names = [saved.name for saved in mine if typed.strip().casefold() in saved.name.casefold()]
        return [app_commands.Choice(name=name, value=name) for name in names]

    @board.command(description="Start another board")
    @app_commands.describe(name="Your opponent's name, say", game="Words With Friends by default")
    @app_commands.choices(game=game_choices(*tile_games()))
    async def new(self, interaction: Interaction, name: str, game: str = "wwf") -> None:
        """Start an empty board."""
        await defer_reply(interaction)
        saved = await self.boards.create(interaction.user.id, name, Board.empty(game))
        await self.show_board(interaction, saved)

    @board.command(name="show", description="See, export, switch or delete your boards")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def view(self, interaction: Interaction, name: str | None = None) -> None:
        """Show a board."""
        await self.show_board(interaction, await self._open(interaction, name))

    @board.command(description="Add a word that you or your opponent played")
    @app_commands.describe(
        word="The whole word. Mark a blank like PIZ(Z)A",
        at="8D reads across, D8 reads down. Leave it out to pick from a list",
        score="What it scored, to narrow down where it went",
        name=_NAME,
    )
    @app_commands.autocomplete(name=_names)
    async def play(
        self,
        interaction: Interaction,
        word: str,
        at: str | None = None,
        score: app_commands.Range[int, 0, 9999] | None = None,
        name: str | None = None,
    ) -> None:
        """Play a word, or offer the places where it fits."""
        written = read_played_word(word)
        check_word(written)
        saved = await self._open(interaction, name)
        if at:
            await self.lay(interaction, saved, at, written, score)
        elif len(fits := await self.fits(saved, written, score)) == 1 and not fits[0].unknown:
            await self.lay(interaction, saved, fits[0].at, written)
        else:
            await self.show_places(interaction, saved, fits, fits[0], score)

    @board.command(description="The best moves for your tiles")
    @app_commands.describe(tiles="Your rack, with ? for a blank", name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def best(self, interaction: Interaction, tiles: str, name: str | None = None) -> None:
        """List the top ten."""
        rack = read_rack(tiles, FULL_RACK)
        self.searches.admit(interaction.user.id)
        await self.show_moves(interaction, await self._open(interaction, name), rack)

    @board.command(description="Take the last change back")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def undo(self, interaction: Interaction, name: str | None = None) -> None:
        """Undo from the keyboard."""
        saved = await self.boards.undo(await self._open(interaction, name))
        await self.show_board(interaction, saved, "Undone.")

    @board.command(description="Fill a board from text: pasted in a form, typed or attached")
    @app_commands.describe(
        text="The rows, with a dot for an empty square and lower case for a blank",
        file="The same, as a text file",
        name="The board to fill, or a new name",
        game="For a new board. Words With Friends by default",
    )
    @app_commands.choices(game=game_choices(*tile_games()))
    @app_commands.autocomplete(name=_names)
    async def load(
        self,
        interaction: Interaction,
        text: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
        game: str | None = None,
    ) -> None:
        """Read a board, or open a form for one."""
        if text and file:
            raise InputError("Give the board as text or as a file, not both.")
        if file or text:
            await defer_reply(interaction)
            if file:
                data = await download(file, 4 * LONGEST_TEXT)
                text = await self.searches.run(interaction.user.id, partial(decode, data))
            await self.load_text(interaction, text or "", name, game)
            return
        # A form can't be deferred, so it opens before anything is looked up.
        box: discord.ui.TextInput[discord.ui.View] = discord.ui.TextInput(
            custom_id="rows",
            style=discord.TextStyle.paragraph,
            placeholder="A dot is an empty square",
        )
        boxes = {"Its rows, one on each line": box}
        if name:
            boxes["The board's name"] = discord.ui.TextInput(
                custom_id="name", default=read_name(name)
            )
        packed = custom_id(Act.PASTED_NAMED, game or "", owner=interaction.user.id)
        await ask(interaction, "Paste a board", boxes, packed)

    async def _open(self, interaction: Interaction, name: str | None) -> SavedBoard:
        await defer_reply(interaction)
        return await self.boards.open(interaction.user.id, name)
