"""/bee, and the scoreboard's Shuffle and End."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.bee.dailies import past_dailies, past_daily
from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.phases import Site
from bot.bee.races import Races
from bot.bee.rules.model import EVERYBODY, Difficulty, Ending, Mode, Venue
from bot.bee.rules.progress import may_end
from bot.bee.rules.race import Race
from bot.bee.settings import bee_settings
from bot.bee.spoilers import SpoilerGuard
from bot.bee.starting import BeeRequest, plan_game
from bot.bee.store.games import NewGame
from bot.core.times import milliseconds
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.messages import draw_reveal
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.playing.dms import DmControls
from cogs.bee.racing.controls import RaceControls
from cogs.bee.reading import is_moderator, playing_venue
from cogs.channels.access import Access
from cogs.channels.live import LiveMessages
from cogs.ui.clock import now
from cogs.ui.controls import MOST_OPTIONS, confirmation, handles
from cogs.ui.options import choices, require_allowed_channel, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show


@dataclass(eq=False)
class BeeCommands(commands.Cog):
    """Starts, shows and ends games."""

    games: Games
    runner: VenueRunner
    scoreboards: LiveMessages
    dms: DmControls
    races: Races
    race_controls: RaceControls
    house: House
    guard: SpoilerGuard
    access: Access

    @app_commands.command(description="Start a Spelling Bee here, or bring back its scoreboard")
    @app_commands.describe(
        difficulty="How many answers there are, and how rare",
        mode="Together: one shared game. Solo: everyone solves it secretly",
        minutes="Make it a timed round. In a server, friends join a lobby first",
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
        """Answer /bee: start a game, bring back the running one, or replay a past daily."""
        if day:
            has_options = any((difficulty, mode, minutes, letters, word))
            await self._replay(interaction, day, has_options=has_options)
            return
        self.access.require_sight(interaction)
        request = BeeRequest(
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
        venue = self.games.playing_in(request.channel_id)
        # In a DM that plays a server's game, options start a game of the player's own beside it.
        if venue is None or (request.has_options and not venue.is_home):
            await self._start(interaction, request)
        elif word:
            self.scoreboards.bring_down(venue.id)
            await show(
                interaction, "A game is running here. End it first, then send your word again."
            )
        else:
            await self._bring_back(interaction, venue, has_options=request.has_options)

    @bee.autocomplete("day")
    async def offer_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        """Offer the latest past dailies that match what has been typed in the option `day`."""
        days = await past_dailies(self.games.db, interaction.guild_id, interaction.user.id)
        labels = {day: f"{day:%A, %B} {day.day}, {day.year}" for day in days}
        return [
            Choice(name=label, value=str(day))
            for day, label in labels.items()
            if all(part in f"{label} {day}".lower() for part in typed.lower().split())
        ][:MOST_OPTIONS]

    @handles(BeeControl.SHUFFLE)
    async def shuffle(self, interaction: Interaction, game_id: int) -> None:
        """Rearrange the outer letters on the scoreboard whose button was pressed."""
        venue = playing_venue(self.games, interaction, game_id)
        await defer_update(interaction)
        await self.games.shuffle(venue)
        await self.scoreboards.redraw(venue.id, interaction)

    @handles(BeeControl.END)
    async def ask_to_end(self, interaction: Interaction, game_id: int) -> None:
        """Ask a player who pressed End to confirm it, if they may end the game."""
        await defer_reply(interaction)
        await self._venue_to_end(interaction, game_id)
        row = confirmation("End the game", BeeControl.END_NOW, game_id, owner=interaction.user.id)
        await show(
            interaction, Screen("End this game for everybody and reveal its words?", rows=[row])
        )

    @handles(BeeControl.END_NOW)
    async def end(self, interaction: Interaction, game_id: int) -> None:
        """End a game as of the press that confirms it, and have its final results posted."""
        await defer_update(interaction)
        venue = await self._venue_to_end(interaction, game_id)
        pressed_at = milliseconds(interaction.created_at)
        self.runner.show_changes(await self.games.end(venue.game, Ending.BY_HAND, pressed_at))
        await show(interaction, "Game ended.")
        if "view_channel" in self.access.obstacles(venue):  # then only an interaction can post
            await interaction.followup.send(**(await draw_reveal(self.games, venue)).to_send())

    async def _replay(self, interaction: Interaction, day: str, *, has_options: bool) -> None:
        """Answer `/bee day:` by sending that past daily to the player's DM."""
        if has_options:
            raise InputError("A past daily comes as it was, so give the day alone.")
        await defer_reply(interaction)
        db, player_id = self.games.db, interaction.user.id
        daily = await past_daily(db, interaction.guild_id, player_id, day, now())
        await self.dms.replay(interaction, daily)

    async def _bring_back(
        self, interaction: Interaction, venue: Venue, *, has_options: bool
    ) -> None:
        """Answer /bee with the running game's scoreboard, and say why any options went unused."""
        await defer_reply(interaction, private=False)
        await self.scoreboards.show_as_answer(venue.id, interaction)
        self.runner.wake(venue)
        if has_options:
            advice = "End it to start another"
            if venue.game.day:
                advice = "Start yours in another channel or a DM"
            note = f"A game is running here, so I brought it back. {advice}."
            await interaction.followup.send(note, ephemeral=True)

    async def _answer_with_lobby(
        self, interaction: Interaction, race: Race, request: BeeRequest
    ) -> None:
        """Answer a deferred /bee with the lobby of the race that is gathering in its channel.

        If the command had options, the player is told why they went unused.
        """
        if request.word:
            raise InputError("A race is gathering here. Send your word again when it is over.")
        await self.race_controls.bring_back(interaction, race)
        if request.has_options:
            note = "A race is gathering here, so I brought its lobby back. Join it, or cancel it."
            await interaction.followup.send(note, ephemeral=True)

    async def _start(self, interaction: Interaction, request: BeeRequest) -> None:
        """Start the game that a /bee asks for, and answer with its scoreboard or its lobby."""
        request.check()
        await defer_reply(interaction, private=bool(request.word))  # a public one shows the options
        if race := await self.races.gathering_in(request.channel_id):
            await self._answer_with_lobby(interaction, race, request)
            return
        db = self.games.db
        defaults = await bee_settings(db, request.server_id)
        require_allowed_channel(interaction, defaults.channels)
        if request.word and not self.access.can_post(request):
            raise InputError(
                "I may not post here, so I can't start a game without showing your word."
            )
        new = await plan_game(db, request, defaults, await self.house.words(request.server_id))
        if request.chooses_letters:
            await self.guard.check_new_game(new.server_id, request.player_id, new.puzzle.honeycomb)
        if request.minutes and interaction.guild_id:
            await self.race_controls.open_lobby(interaction, request, new)
        else:
            await self._start_now(interaction, request, new)

    async def _start_now(self, interaction: Interaction, request: BeeRequest, new: NewGame) -> None:
        """Store a game that needs no lobby, and answer a deferred /bee with its scoreboard."""
        owner = EVERYBODY if interaction.guild_id else request.player_id
        changed = await self.games.start(new, Site(new.channel_id, interaction.id, owner), now())
        try:
            if request.word:
                await self.runner.run_channel(new.channel_id)
                await show(interaction, "Your puzzle is on its way. Nobody else can see your word.")
            else:
                venue = playing_venue(self.games, interaction)
                await self.scoreboards.show_as_answer(venue.id, interaction)
        finally:
            for venue in changed:
                self.runner.wake(venue)

    async def _venue_to_end(self, interaction: Interaction, game_id: int) -> Venue:
        """Return the running game whose End button was pressed, as its channel's Venue.

        Raise InputError if the presser may not end it, or may not end it from this channel.
        """
        venue = playing_venue(self.games, interaction, game_id)
        if not venue.is_home:
            raise InputError("This game is the server's, and ends there.")
        game = (await self.games.state(venue.id)).game  # another process may have had a guess
        if not may_end(
            game, interaction.user.id, is_moderator=is_moderator(interaction), now=now()
        ):
            who = (
                "the player who started this game or a moderator"
                if game.starter_id
                else "a moderator"
            )
            raise InputError(f"Only {who} can end it. Anyone can once it has been idle for a day.")
        return venue
