"""The steps that the commands and the controls of /board share."""

from collections.abc import Sequence
from functools import partial

from discord.ext import commands

from bot.boards.advice import distinct_moves
from bot.boards.picture import draw_board
from bot.boards.saved import Boards
from bot.boards.store import SavedBoard
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.placing import Placement, placements
from cogs.board import screens
from cogs.ui.controls import page_of
from cogs.ui.screen import Interaction, Upload, show
from cogs.ui.searches import Searches
from cogs.ui.text import count


class BoardSteps(commands.Cog):
    """Each step ends by showing the player a screen."""

    def __init__(self, boards: Boards, searches: Searches) -> None:
        self.boards, self.searches = boards, searches

    async def load_text(
        self, interaction: Interaction, text: str, name: str | None, game: str | None
    ) -> None:
        """Fill a board from text, and show it."""
        saved = await self.boards.load(interaction.user.id, name, game, text)
        await self.show_board(
            interaction, saved, f"Loaded {count(len(saved.board.tiles), 'tile')}."
        )

    async def lay(
        self,
        interaction: Interaction,
        saved: SavedBoard,
        at: str,
        written: str,
        score: int | None = None,
    ) -> None:
        """Play a word, and show it on the board."""
        start = Start.parse(at)
        tiles = saved.board.new_tiles(start, written)
        points = saved.board.points(tiles)
        note = f"Played **{written}** at {start} for {count(points, 'point')}."
        if score not in (None, points):
            note += f" You said {score}: check the square and any blanks, or undo."
        await self.show_board(interaction, await self.boards.play(saved, tiles), note, tiles)

    async def drop(self, interaction: Interaction, saved: SavedBoard, rack: str, word: str) -> None:
        """Leave a word out of a player's results, and search again."""
        await self.boards.set_refused(saved.player_id, word, True)
        await self.show_moves(interaction, saved, rack)

    async def fits(self, saved: SavedBoard, written: str, score: int | None) -> list[Placement]:
        """The places where a word could have gone."""
        job = partial(placements, board=saved.board, written=written, points=score)
        return (await self.searches.in_list(saved.player_id, "tiles", job)).result

    async def show_board(
        self, interaction: Interaction, saved: SavedBoard, note: str = "", new: Tiles | None = None
    ) -> None:
        """Show a board as it stands."""
        person, boards = saved.player_id, self.boards
        drawn = await self._draw(saved, new)
        screen = screens.overview(
            saved, drawn, await boards.all(person), note, bool(await boards.refused(person))
        )
        await show(interaction, screen)

    async def show_places(
        self,
        interaction: Interaction,
        saved: SavedBoard,
        fits: Sequence[Placement],
        shown: Placement,
        score: int | None,
    ) -> None:
        """Offer places for a word, previewing one."""
        about = f"{shown.written} is highlighted at {shown.at}."
        drawn = await self._draw(saved, shown.tiles, about)
        await show(
            interaction, screens.places(saved, drawn, fits, shown, -1 if score is None else score)
        )

    async def show_moves(
        self, interaction: Interaction, saved: SavedBoard, rack: str, wanted: int = 0
    ) -> None:
        """List the best moves, previewing one."""
        refused = await self.boards.refused(saved.player_id)
        job = partial(distinct_moves, board=saved.board, rack=rack, refused=refused)
        found = await self.searches.in_list(saved.player_id, "tiles", job)
        total, best = found.result
        shown = page_of(len(best), wanted)
        move = best[shown].move if best else None
        about = f"{move.word} is highlighted at {move.at}." if move else ""
        drawn = await self._draw(saved, move.tiles if move else None, about)
        footer = screens.legend(best, found.mark_meaning, found.credit)
        await show(interaction, screens.moves(saved, drawn, rack, total, best, shown, footer))

    async def _draw(self, saved: SavedBoard, new: Tiles | None, about: str = "") -> Upload:
        drawn = await self.searches.run(saved.player_id, partial(draw_board, saved.board, new))
        return screens.picture(saved.board, drawn, about)
