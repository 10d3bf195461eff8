"""/hint, and the controls that ask for clues."""

from discord import app_commands
from discord.ext import commands

from bot.bee import clues
from bot.bee.clues import ClueChooser
from bot.bee.games import Games
from bot.bee.rules.model import Venue
from bot.core.times import milliseconds
from cogs.bee.controls import BeeControl
from cogs.bee.playing.idle import IdleDms
from cogs.bee.reading import playing_venue
from cogs.bee.screens.hints import game_hints, read_slot_choice
from cogs.ui.controls import chosen_value, handles
from cogs.ui.options import where_the_bot_is
from cogs.ui.screen import Interaction, defer_reply, defer_update, show


class HintControls(commands.Cog):
    """Gives a player private help with the words that they are missing."""

    def __init__(self, games: Games, idle_dms: IdleDms) -> None:
        self._games = games
        self._idle_dms = idle_dms

    @app_commands.command(description="Hints about the words that are still missing")
    @app_commands.describe(clue="Add a clue for one word, or one more letter of it")
    @where_the_bot_is
    async def hint(self, interaction: Interaction, clue: bool = False) -> None:
        """Answer /hint with counts of the player's missing words, and with a clue if asked."""
        await self._idle_dms.take_up_for(interaction)
        venue = playing_venue(self._games, interaction)
        if not interaction.response.is_done():
            await defer_reply(interaction)
        await self._show(interaction, venue, clues.one_more_letter if clue else None)

    @handles(BeeControl.HINTS)
    async def show_hints(self, interaction: Interaction, game_id: int) -> None:
        """Answer the Hints button with counts of the player's missing words."""
        venue = playing_venue(self._games, interaction, game_id)
        await defer_reply(interaction)
        await self._show(interaction, venue, None)

    @handles(BeeControl.CLUE)
    async def give_clue(self, interaction: Interaction, game_id: int) -> None:
        """Add a clue to a player's hints, or one more letter to the clue that they have."""
        await self._update(interaction, game_id, clues.one_more_letter)

    @handles(BeeControl.ONE_MORE_LETTER)
    async def add_letter(self, interaction: Interaction, game_id: int) -> None:
        """Show one more letter of a player's clue. If its word has been found, give no new clue."""
        venue = playing_venue(self._games, interaction, game_id)
        await defer_update(interaction)
        state = await self._games.state(venue.id, interaction.user.id)
        is_open = await clues.has_open_clue(self._games.db, state, interaction.user.id)
        await self._show(interaction, venue, clues.one_more_letter if is_open else None)

    @handles(BeeControl.ANOTHER_CLUE)
    async def skip_clue(self, interaction: Interaction, game_id: int) -> None:
        """Replace the clue in a player's hints with one for another missing word."""
        await self._update(interaction, game_id, clues.another_word)

    @handles(BeeControl.CLUE_SLOT)
    async def choose_clue(self, interaction: Interaction, game_id: int) -> None:
        """Give a clue for a word with the start and length picked in the menu, or turn its page."""
        page, slot = read_slot_choice(chosen_value(interaction))
        await self._update(interaction, game_id, clues.word_in(slot) if slot else None, page)

    async def _update(
        self, interaction: Interaction, game_id: int, choose: ClueChooser | None, page: int = 0
    ) -> None:
        """Redraw a player's hints after a press, with a clue for the word that `choose` picks.

        With no `choose`, there is no clue. `page` is that of the menu of words to get a clue for.
        """
        venue = playing_venue(self._games, interaction, game_id)
        await defer_update(interaction)
        await self._show(interaction, venue, choose, page)

    async def _show(
        self, interaction: Interaction, venue: Venue, choose: ClueChooser | None, page: int = 0
    ) -> None:
        """Answer a deferred interaction with a player's hints, and the clue that `choose` picks.

        With no `choose`, there is no clue. `page` is that of the menu of words to get a clue for.
        """
        player_id = interaction.user.id
        state = await self._games.state(venue.id, player_id)
        clue = None
        if choose:
            asked_at = milliseconds(interaction.created_at)
            clue = await clues.give_clue(self._games.db, state, player_id, choose, asked_at)
        hive = await self._games.hive(state)
        await show(interaction, game_hints(state, player_id, clue, hive.words, page))
