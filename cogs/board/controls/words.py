"""Say which words the app refuses and accepts."""

from bot.boards.advice import View
from bot.boards.store.boards import SavedBoard
from bot.solver import InputError
from bot.solver.errors import quoted
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import read_entries, read_played_word
from bot.solver.tiles.games import tile_game
from cogs.board.names import Act, unpack
from cogs.board.screens import forms, words
from cogs.board.steps import BoardSteps
from cogs.ui.controls import chosen_value, chosen_values, handles, typed
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.ui.text import censored


class WordControls(BoardSteps):
    """The controls for a player's own words."""

    @handles(Act.REFUSE)
    async def refuse(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        rack: str,
        at: str,
        written: str,
    ) -> None:
        """Drop a move's word, after asking which if it makes several."""
        saved = await self.pressed(interaction, board_id, revision)
        made = saved.board.words_made(saved.board.new_tiles(Start.parse(at), written))
        each = list(dict.fromkeys((written.upper(), *made)))
        if len(each) > 1:
            await show(interaction, words.which_refused(saved, rack, each))
        else:
            await self._drop(interaction, saved, rack, each[0])

    @handles(Act.REFUSED)
    async def refuse_chosen(
        self, interaction: Interaction, board_id: int, revision: int, rack: str
    ) -> None:
        """Drop the word that was picked."""
        saved = await self.pressed(interaction, board_id, revision)
        await self._drop(
            interaction, saved, rack, read_played_word(chosen_value(interaction)).upper()
        )

    @handles(Act.ACCEPT)
    async def accept(
        self, interaction: Interaction, board_id: int, revision: int, view: str, word: str
    ) -> None:
        """Count a word as good, and search again."""
        saved = await self.pressed(interaction, board_id, revision)
        game = saved.board.game
        await self.words.mark(saved.player_id, game.name, accepted=[word])
        note = f"{word} is now one of your words in {game.title}."
        await show(interaction, await self.showing.moves(saved, unpack(view), [note]))

    @handles(Act.MY_WORDS)
    async def list_words(self, interaction: Interaction, game: str) -> None:
        """List a player's words in a message of their own."""
        await defer_reply(interaction)
        await self._list(interaction, game, 0)

    @handles(Act.TURN_WORDS)
    async def turn(self, interaction: Interaction, game: str, page: int) -> None:
        """Show another page."""
        await defer_update(interaction)
        await self._list(interaction, game, page)

    @handles(Act.RESET_WORD)
    async def take_off(self, interaction: Interaction, game: str, page: int) -> None:
        """Take off the word that was picked."""
        await defer_update(interaction)
        await self.words.reset(interaction.user.id, game, chosen_values(interaction))
        await self._list(interaction, game, page)

    @handles(Act.ADD_WORDS)
    async def ask_for_words(self, interaction: Interaction, game: str) -> None:
        """Open the form."""
        await forms.app_words(interaction, game)

    @handles(Act.ADDED_WORDS)
    async def add_words(self, interaction: Interaction, game: str) -> None:
        """Store the form's words."""
        refused, accepted = (_words(typed(interaction, box)) for box in ("refused", "accepted"))
        if both := refused & accepted:
            raise InputError(f"{quoted(min(both))} is in both boxes. Which is it?")
        await defer_update(interaction)
        await self.words.mark(interaction.user.id, tile_game(game).name, refused, accepted)
        await self._list(interaction, game, 0)

    async def _drop(
        self, interaction: Interaction, saved: SavedBoard, rack: str, word: str
    ) -> None:
        game = saved.board.game
        await self.words.mark(saved.player_id, game.name, refused=[word])
        note = f"I won't suggest {censored(word)} in {game.title}. **My words** can bring it back."
        await show(interaction, await self.showing.moves(saved, View(rack), [note]))

    async def _list(self, interaction: Interaction, game: str, page: int) -> None:
        person = interaction.user.id
        mine = await self.words.of(person, game)
        await show(interaction, words.my_words(tile_game(game), mine, page, person))


def _words(text: str) -> set[str]:
    return {entry.written.upper() for entry in read_entries(text)} if text.strip() else set()
