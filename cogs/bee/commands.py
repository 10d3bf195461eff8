"""/bee, and the scoreboard's Shuffle and End."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.bee.dailies import past_dailies, past_daily
from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.rules.model import Difficulty, Ending, Game, Mode
from bot.bee.schedules import Schedules
from bot.bee.starting import BeeRequest, plan_game
from bot.bee.store import settings
from bot.core.times import milliseconds
from bot.solver import InputError
from cogs.bee.dms import Dms
from cogs.bee.endings import Endings
from cogs.bee.names import Act
from cogs.bee.reading import running_game
from cogs.bee.scoreboards import Scoreboards
from cogs.bee.screens.reveal import reveal
from cogs.channels.access import Access
from cogs.ui.clock import now
from cogs.ui.controls import MOST_OPTIONS, confirmation, handles
from cogs.ui.errors import FormattedInputError
from cogs.ui.options import choices, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show
from cogs.ui.text import listed


class Bee(commands.Cog):
    """Starting, showing and ending a game."""

    def __init__(
        self,
        games: Games,
        house: House,
        schedules: Schedules,
        scoreboards: Scoreboards,
        endings: Endings,
        dms: Dms,
        access: Access,
    ) -> None:
        self._games, self._house, self._scoreboards = games, house, scoreboards
        self._schedules, self._endings, self._dms, self._access = schedules, endings, dms, access

    @app_commands.command(description="Start a Spelling Bee here, or bring back its scoreboard")
    @app_commands.describe(
        difficulty="How many answers there are, and how rare",
        mode="Together: one shared game. Solo: everyone solves it secretly",
        minutes="Make it a timed round",
        letters="Your own seven letters, center first",
        word="A pangram to build the puzzle around. The channel won't see it",
        day="Play or finish a past daily by yourself, in a DM",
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
        day: str | None = None,
    ) -> None:
        """Start a game, or show the one that is running."""
        has_options = any((difficulty, mode, minutes, letters, word))
        if day:
            await self._replay(interaction, day, has_options)
            return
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
        if game and game.is_linked and has_options:
            game = None  # it will be set aside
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
            if has_options:
                advice = (
                    "Start yours in another channel or a DM"
                    if game.day
                    else "End it to start another"
                )
                note = f"A game is running here, so I brought it back. {advice}."
                await interaction.followup.send(note, ephemeral=True)

    @bee.autocomplete("day")
    async def offer_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        """The latest dailies that are over, and that match what has been typed."""
        days = await past_dailies(self._games.db, server_id(interaction), interaction.user.id)
        labels = {day: f"{day:%A, %B} {day.day}, {day.year}" for day in days}
        return [
            Choice(name=label, value=str(day))
            for day, label in labels.items()
            if all(part in f"{label} {day}".lower() for part in typed.lower().split())
        ][:MOST_OPTIONS]

    @handles(Act.RESUME_DAILY)
    async def resume_daily(self, interaction: Interaction) -> None:
        """Let anybody start a daily again that paused for want of players."""
        await defer_reply(interaction)
        await self._schedules.post_now(server_id(interaction), now(), only_to_resume=True)
        await show(interaction, "The daily is back, and today's puzzle is on its way.")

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

    async def _replay(self, interaction: Interaction, day: str, has_options: bool) -> None:
        if has_options:
            raise InputError("A past daily comes as it was, so give the day alone.")
        await defer_reply(interaction)
        where, player_id = server_id(interaction), interaction.user.id
        daily = await past_daily(self._games.db, where, player_id, day, now())
        await self._dms.replay(interaction, daily)

    async def _start(self, interaction: Interaction, request: BeeRequest) -> None:
        defaults = await settings.get(self._games.db.reader, request.server_id)
        here = {request.channel_id, getattr(interaction.channel, "parent_id", None)}
        if defaults.channels and here.isdisjoint(defaults.channels):
            allowed = listed([f"<#{id_}>" for id_ in defaults.channels])
            raise FormattedInputError(Screen(f"Games start in {allowed}."))
        if request.word and not self._access.can_post(request):
            raise InputError(
                "I may not post here, so I can't start a game without showing your word."
            )
        house = await self._house.words(request.server_id)
        new = await plan_game(self._games.db, request, defaults, house)
        if (linked := self._games.running_in(request.channel_id)) and linked.is_linked:
            await self._endings.end(linked, Ending.SET_ASIDE, request.sent_at)
        game = await self._games.start(new, now())
        self._endings.watch_deadline(game)
        if request.word:
            await self._endings.close_and_open([], game)
            await show(interaction, "Your puzzle is on its way. Nobody else can see your word.")
        else:
            await self._scoreboards.present(game, interaction)

    async def _endable(self, interaction: Interaction, game_id: int) -> Game:
        game, may = running_game(self._games, interaction, game_id), interaction.permissions
        if game.is_linked:
            raise InputError("This game is the server's, and ends there.")
        moderator = may.manage_guild or may.manage_messages
        await self._games.check_may_end(game, interaction.user.id, moderator, now())
        return game
