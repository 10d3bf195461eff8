"""/bee, and the scoreboard's Shuffle and End."""

from discord import app_commands
from discord.ext import commands

from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.rules.model import Difficulty, Ending, Game, Mode
from bot.bee.starting import BeeRequest, plan_game
from bot.bee.store import settings
from bot.core.times import milliseconds
from bot.solver import InputError
from cogs.bee.endings import Endings
from cogs.bee.names import Act
from cogs.bee.reading import running_game
from cogs.bee.scoreboards import Scoreboards
from cogs.bee.screens.reveal import reveal
from cogs.channels.access import Access
from cogs.channels.places import Channel
from cogs.ui.clock import now
from cogs.ui.controls import confirmation, handles
from cogs.ui.errors import RefusalError
from cogs.ui.options import choices, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show
from cogs.ui.text import listed


class Bee(commands.Cog):
    """Starting, showing and ending a game."""

    def __init__(
        self, games: Games, house: House, scoreboards: Scoreboards, endings: Endings, access: Access
    ) -> None:
        self._games, self._house, self._scoreboards = games, house, scoreboards
        self._endings, self._access = endings, access

    @app_commands.command(description="Start a Spelling Bee here, or bring back its scoreboard")
    @app_commands.describe(
        difficulty="How many answers there are, and how rare",
        mode="Together: one shared game. Solo: everyone solves it secretly",
        minutes="Make it a timed round",
        letters="Your own seven letters, center first",
        word="A pangram to build the puzzle around. The channel won't see it",
    )
    @app_commands.choices(difficulty=choices(Difficulty), mode=choices(Mode))
    @where_the_bot_is
    async def bee(
        self,
        interaction: Interaction,
        difficulty: str | None = None,
        mode: str | None = None,
        minutes: app_commands.Range[int, 1, 1440] | None = None,
        letters: str | None = None,
        word: str | None = None,
    ) -> None:
        """Start a game, or show the one that is running."""
        self._access.require_sight(interaction)
        request = BeeRequest(
            interaction.id,
            milliseconds(interaction.created_at),
            server_id(interaction),
            interaction.channel_id or 0,
            interaction.user.id,
            letters,
            word,
            Difficulty(difficulty) if difficulty else None,
            Mode(mode) if mode else None,
            minutes,
        )
        game = self._games.running_in(request.channel_id)
        if game is None:
            request.check()
        await defer_reply(interaction, private=bool(word))  # a public answer shows the options
        if game is None:
            await self._start(interaction, request)
        elif word:
            self._scoreboards.bring_down(game)
            await show(
                interaction, "A game is running here. End it first, then send your word again."
            )
        else:
            await self._scoreboards.present(game, interaction)
            if any((difficulty, mode, minutes, letters)):
                note = "A game is running here, so I brought it back. End it to start another."
                await interaction.followup.send(note, ephemeral=True)

    @handles(Act.SHUFFLE)
    async def shuffle(self, interaction: Interaction, game_id: int) -> None:
        """Rearrange the outer letters."""
        game = running_game(self._games, interaction, game_id)
        await defer_update(interaction)
        await self._games.shuffle(game)
        await self._scoreboards.redraw(game, interaction)

    @handles(Act.END)
    async def ask_to_end(self, interaction: Interaction, game_id: int) -> None:
        """Confirm before ending."""
        await defer_reply(interaction)
        await self._endable(interaction, game_id)
        row = confirmation("End the game", Act.END_NOW, game_id, owner=interaction.user.id)
        await show(
            interaction, Screen("End this game for everybody and reveal its words?", rows=[row])
        )

    @handles(Act.END_NOW)
    async def end(self, interaction: Interaction, game_id: int) -> None:
        """End the game as of the press."""
        await defer_update(interaction)
        game = await self._endable(interaction, game_id)
        await self._endings.end(game, Ending.BY_HAND, milliseconds(interaction.created_at))
        await show(interaction, "Game ended.")
        if "view_channel" in self._access.obstacles(game):  # then only an interaction can post
            await interaction.followup.send(**reveal(await self._games.state(game.id)).to_send())

    async def _start(self, interaction: Interaction, request: BeeRequest) -> None:
        defaults = await settings.get(self._games.db.reader, request.server_id)
        here = {request.channel_id, getattr(interaction.channel, "parent_id", None)}
        if defaults.channels and here.isdisjoint(defaults.channels):
            allowed = listed([f"<#{id_}>" for id_ in defaults.channels])
            raise RefusalError(Screen(f"Games start in {allowed}."))
        if request.word and not self._access.can_post(
            Channel(request.server_id, request.channel_id)
        ):
            raise InputError(
                "I may not post here, so I can't start a game without showing your word."
            )
        house = await self._house.words(request.server_id)
        game = await self._games.start(
            await plan_game(self._games.db, request, defaults, house), now()
        )
        self._endings.watch_deadline(game)
        if request.word:
            await self._endings.close_and_open([], game)
            await show(interaction, "Your puzzle is on its way. Nobody else can see your word.")
        else:
            await self._scoreboards.present(game, interaction)

    async def _endable(self, interaction: Interaction, game_id: int) -> Game:
        game, may = running_game(self._games, interaction, game_id), interaction.permissions
        moderator = may.manage_guild or may.manage_messages
        await self._games.check_may_end(game, interaction.user.id, moderator, now())
        return game
