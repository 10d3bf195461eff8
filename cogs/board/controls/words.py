"""The controls with which a player says which words their app refuses and accepts."""

from bot.advising.advice import View
from bot.boards.saved import SavedBoard
from bot.solver import InputError
from bot.solver.errors import quoted
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import read_entries, read_played_word
from bot.solver.tiles.games import tile_game
from cogs.board.base import BoardCog
from cogs.board.ids import BoardControl, unpack_view
from cogs.board.screens import forms, words
from cogs.ui.controls import chosen_value, chosen_values, handles, typed
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show
from cogs.ui.text import censored


class WordControls(BoardCog):
    """Handles the controls for a player's own words."""

    @handles(BoardControl.REFUSE_MOVE)
    async def refuse_move(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        rack: str,
        at: str,
        written: str,
    ) -> None:
        """Stop suggesting the word `written` at the square `at`, which the player's app refused.

        If that move makes several words, ask which one it was. Otherwise, advise again for `rack`.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            made = saved.board.words_made(saved.board.new_tiles(Start.parse(at), written))
            each = list(dict.fromkeys((written.upper(), *made)))
            if len(each) > 1:
                await show(interaction, words.which_refused(saved, rack, each))
            else:
                await show(interaction, await self._refuse(saved, rack, each[0]))

    @handles(BoardControl.REFUSE_WORD)
    async def refuse_picked(
        self, interaction: Interaction, board_id: int, revision: int, rack: str
    ) -> None:
        """Stop suggesting the word that was picked as refused by the app, and advise again."""
        async with self.pressed(interaction, board_id, revision) as saved:
            word = read_played_word(chosen_value(interaction)).upper()
            await show(interaction, await self._refuse(saved, rack, word))

    @handles(BoardControl.ACCEPT_WORD)
    async def accept(
        self, interaction: Interaction, board_id: int, revision: int, view: str, word: str
    ) -> None:
        """Record that the player's app accepts a word, and advise again for the rack in `view`."""
        async with self.pressed(interaction, board_id, revision) as saved:
            game, wanted = saved.board.game, unpack_view(view)
            await self.words.mark(saved.player_id, game.name, accepted=[word])
            note = f"{word} is now one of your words in {game.title}."
            await show(interaction, await self.showing.advice(saved, wanted, [note]))

    @handles(BoardControl.MY_WORDS)
    async def list_words(self, interaction: Interaction, game: str) -> None:
        """List the words that a player's app refuses and accepts in a game, in a new message."""
        await defer_reply(interaction)
        await self._show_page(interaction, game, 0)

    @handles(BoardControl.MY_WORDS_PAGE)
    async def turn_page(self, interaction: Interaction, game: str, page: int) -> None:
        """Show another page of the words that a player's app refuses and accepts."""
        await defer_update(interaction)
        await self._show_page(interaction, game, page)

    @handles(BoardControl.RESET_WORD)
    async def take_off(self, interaction: Interaction, game: str, page: int) -> None:
        """Forget that the player's app refuses or accepts the word picked in the menu."""
        await defer_update(interaction)
        await self.words.reset(interaction.user.id, game, chosen_values(interaction))
        await self._show_page(interaction, game, page)

    @handles(BoardControl.ASK_WORDS)
    async def ask_for_words(self, interaction: Interaction, game: str) -> None:
        """Open the form for words that the app accepts or refuses."""
        await forms.app_words(interaction, game)

    @handles(BoardControl.GOT_WORDS)
    async def add_words(self, interaction: Interaction, game: str) -> None:
        """Store the words that the player typed in a form as accepted or refused by their app."""
        refused = _typed_words(typed(interaction, "refused"))
        accepted = _typed_words(typed(interaction, "accepted"))
        if both := refused & accepted:
            raise InputError(f"{quoted(min(both))} is in both boxes. Which is it?")
        await defer_update(interaction)
        await self.words.mark(interaction.user.id, tile_game(game).name, refused, accepted)
        await self._show_page(interaction, game, 0)

    async def _refuse(self, saved: SavedBoard, rack: str, word: str) -> Screen:
        """Record that the app refused a word, and return the advice without it."""
        game = saved.board.game
        await self.words.mark(saved.player_id, game.name, refused=[word])
        note = f"I won't suggest {censored(word)} in {game.title}. **My words** can bring it back."
        return await self.showing.advice(saved, View(rack), [note])

    async def _show_page(self, interaction: Interaction, game: str, page: int) -> None:
        """Answer with a page of the words that the player's app refuses and accepts in a game."""
        person = interaction.user.id
        mine = await self.words.of(person, game)
        await show(interaction, words.my_words(tile_game(game), mine, page, person))


def _typed_words(text: str) -> set[str]:
    """Return the words in a form's box, in upper case."""
    return {entry.written.upper() for entry in read_entries(text)} if text.strip() else set()
