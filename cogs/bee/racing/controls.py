"""Opening a lobby, and its buttons: Join, Start, Leave, Cancel, and a result's Rematch."""

from contextlib import suppress
from dataclasses import dataclass

from discord.ext import commands

from bot.bee.races import Races
from bot.bee.rules.model import Mode
from bot.bee.rules.race import Race, Racer
from bot.bee.settings import bee_settings
from bot.bee.starting import BeeRequest
from bot.bee.store.games import NewGame
from bot.core.database import Database
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.racing.lobbies import RaceRunner
from cogs.bee.reading import is_moderator
from cogs.channels.access import Access
from cogs.channels.live import LiveMessages
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import now
from cogs.ui.controls import handles
from cogs.ui.errors import DISCORD_ERRORS
from cogs.ui.options import require_allowed_channel
from cogs.ui.screen import Interaction, defer_reply, defer_update, show

_NO_DM = (
    "You're in, but I can't open a DM with you. When the letters appear here, use **Guess** or "
    "`/guess`."
)


@dataclass(eq=False)
class RaceControls(commands.Cog):
    """What players do in a race before its game begins, and after it has ended."""

    db: Database
    races: Races
    runner: RaceRunner
    lobbies: LiveMessages
    sender: Sender
    access: Access

    async def open_lobby(self, interaction: Interaction, request: BeeRequest, new: NewGame) -> None:
        """Answer a deferred `/bee minutes:` with a message from which players join the race.

        `new` has the game's mode and difficulty, with the server's defaults filled in.
        """
        race = Race(
            server_id=new.server_id,
            channel_id=new.channel_id,
            mode=new.mode,
            minutes=request.minutes or 1,
            difficulty=new.difficulty,
            letters=request.letters,
            word=request.word,
            racers=(await self._racer(interaction, new.mode),),
            opened_at=request.sent_at,
            after_id=interaction.id,
        )
        race = await self._store(interaction, race)
        if request.word:  # a public answer would show the command's options
            self.runner.wake(race.id)
            await show(interaction, "Your lobby is on its way. Nobody else can see your word.")
        else:
            await self.bring_back(interaction, race)

    async def bring_back(self, interaction: Interaction, race: Race) -> None:
        """Answer a deferred interaction with a race's lobby, and delete any earlier copy."""
        try:
            await self.lobbies.show_as_answer(race.id, interaction)
        finally:
            self.runner.wake(race.id)

    @handles(BeeControl.JOIN_RACE)
    async def join(self, interaction: Interaction, race_id: int) -> None:
        """Add a player to the lobby whose Join they pressed."""
        await defer_update(interaction)
        race = await self.races.gathering(race_id)
        racer = await self._racer(interaction, race.mode)
        await self.races.join(race_id, racer)
        await self._redraw(interaction, race_id)
        if race.mode is Mode.SOLO and racer.dm_id is None:
            await interaction.followup.send(_NO_DM, ephemeral=True)
        elif race.has(racer.id):
            await interaction.followup.send("You're in already.", ephemeral=True)

    @handles(BeeControl.LEAVE_RACE)
    async def leave(self, interaction: Interaction, race_id: int) -> None:
        """Take a player out of a lobby. It closes when its last player leaves."""
        await defer_update(interaction)
        await self.races.leave(race_id, interaction.user.id)
        await self._redraw(interaction, race_id)

    @handles(BeeControl.START_RACE)
    async def start(self, interaction: Interaction, race_id: int) -> None:
        """Begin a race's countdown, if Start was pressed by its first player or a moderator."""
        await defer_update(interaction)
        await self._require_starter(interaction, race_id, "start")
        await self.races.count_down(race_id, now())
        await self._redraw(interaction, race_id)

    @handles(BeeControl.CANCEL_RACE)
    async def cancel(self, interaction: Interaction, race_id: int) -> None:
        """Call a race off, if Cancel was pressed by its first player or a moderator."""
        await defer_reply(interaction)
        await self._require_starter(interaction, race_id, "cancel")
        await self.races.call_off(race_id)
        self.runner.wake(race_id)
        await show(interaction, "The race is off.")

    @handles(BeeControl.REMATCH)
    async def rematch(self, interaction: Interaction, game_id: int) -> None:
        """Open a lobby with a finished race's players in it, or join the one that is open."""
        await defer_reply(interaction, private=False)
        settings = await bee_settings(self.db, interaction.guild_id or 0)
        require_allowed_channel(interaction, settings.channels)
        last = await self.races.of_game(game_id)
        if last is None:
            raise InputError("I no longer have that race. Start another with /bee minutes:")
        starter = await self._racer(interaction, last.mode)
        race = await self.races.gathering_in(last.channel_id)
        if race is None:
            planned = await self.races.plan_rematch(last, starter, interaction.id, now())
            race = await self._store(interaction, planned)
        if not race.has(starter.id):
            await self.races.join(race.id, await self._racer(interaction, race.mode))
        await self.bring_back(interaction, race)

    async def _store(self, interaction: Interaction, race: Race) -> Race:
        """Store a new race, or return the one whose lobby its channel has already."""
        if not self.access.can_post(race):
            raise InputError(
                "I may not post here, so I can't show a race's letters when it starts."
            )
        return await self.races.open_lobby(
            race, interaction.guild.name if interaction.guild else ""
        )

    async def _racer(self, interaction: Interaction, mode: Mode) -> Racer:
        """Return an interaction's sender as a racer, with their DM's id if the race is solo.

        The id is None if the DM can't be opened.
        """
        user, dm_id = interaction.user, None
        if mode is Mode.SOLO:
            with suppress(RefusedError, *DISCORD_ERRORS):
                dm_id = (await self.sender.open_dm(user.id)).channel_id
        return Racer(user.id, user.display_name, dm_id)

    async def _require_starter(self, interaction: Interaction, race_id: int, verb: str) -> None:
        """Raise InputError unless an interaction is from a race's first player or a moderator.

        `verb` is what they tried to do, such as "start", for the error's text.
        """
        race = await self.races.gathering(race_id)
        if not (race.is_led_by(interaction.user.id) or is_moderator(interaction)):
            raise InputError(f"Only the first player in the lobby, or a moderator, can {verb} it.")

    async def _redraw(self, interaction: Interaction, race_id: int) -> None:
        """Redraw the lobby whose button was pressed, then have its race begun or ended if due."""
        try:
            race = await self.races.get(race_id)
            if race and race.is_gathering:
                await self.lobbies.redraw(race_id, interaction)
                await self.races.mark_shown(race_id, race.version)
        finally:
            self.runner.wake(race_id)
