"""The steps that the commands and the controls of /board share."""

from collections.abc import Sequence

from bot.boards.advice import distinct_moves
from bot.boards.store import SavedBoard
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.placing import Placement, placements
from bot.words.library import mark_meaning
from cogs.board import screens
from cogs.ui import actions
from cogs.ui.feature import Feature
from cogs.ui.screen import Interaction, show
from cogs.ui.text import count


class BoardSteps(Feature):
    """Each step ends by showing the player a screen."""

    async def load_text(
        self, interaction: Interaction, text: str, name: str | None, game: str | None
    ) -> None:
        """Fill a board from text, and show it."""
        saved = await self.bot.boards.load(interaction.user.id, name, game, text)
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
        await self.show_board(interaction, await self.bot.boards.play(saved, tiles), note, tiles)

    async def drop(self, interaction: Interaction, saved: SavedBoard, rack: str, word: str) -> None:
        """Leave a word out of a player's results, and search again."""
        await self.bot.boards.set_refused(saved.player_id, word, True)
        await self.show_moves(interaction, saved, rack)

    async def fits(self, saved: SavedBoard, written: str, score: int | None) -> list[Placement]:
        """The places where a word could have gone."""
        return await self.bot.workers.search(
            saved.player_id, lambda: placements(self.bot.library.tiles, saved.board, written, score)
        )

    async def show_board(
        self, interaction: Interaction, saved: SavedBoard, note: str = "", new: Tiles | None = None
    ) -> None:
        """Show a board as it stands."""
        person, boards = saved.player_id, self.bot.boards
        drawn = await self.bot.workers.carry_on(
            saved.player_id, lambda: screens.picture(saved.board, new)
        )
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
        drawn = await self.bot.workers.carry_on(
            saved.player_id, lambda: screens.picture(saved.board, shown.tiles, about)
        )
        await show(
            interaction, screens.places(saved, drawn, fits, shown, -1 if score is None else score)
        )

    async def show_moves(
        self, interaction: Interaction, saved: SavedBoard, rack: str, wanted: int = 0
    ) -> None:
        """List the best moves, previewing one."""
        refused, words = (
            await self.bot.boards.refused(saved.player_id),
            await self.word_list(interaction, None, None, "tiles"),
        )
        total, best = await self.bot.workers.carry_on(
            saved.player_id, lambda: distinct_moves(words, saved.board, rack, refused)
        )
        shown = actions.page_of(len(best), wanted)
        move = best[shown].move if best else None
        about = f"{move.word} is highlighted at {move.at}." if move else ""
        drawn = await self.bot.workers.carry_on(
            saved.player_id,
            lambda: screens.picture(saved.board, move.tiles if move else None, about),
        )
        footer = screens.legend(best, mark_meaning(words), self.credit(words))
        await show(interaction, screens.moves(saved, drawn, rack, total, best, shown, footer))
