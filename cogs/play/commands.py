"""/play, and the buttons that answer an invitation or ask for a rematch."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.bee.settings import bee_settings
from bot.core.database import Database
from bot.play.levels import DEFAULT_LEVEL, Level
from bot.play.model import Contestant, Table
from bot.play.starting import TableRequest, TableStarter, rematch_opponent
from bot.play.tables import Tables
from bot.servers.settings import NO_SERVER
from bot.solver import InputError
from bot.solver.tiles.games import TileGame, tile_game, tile_games
from cogs.channels.access import Access
from cogs.channels.live import LiveMessages
from cogs.channels.places import Channel
from cogs.channels.sender import Sender
from cogs.play.controls import TableControl
from cogs.play.runner import TableRunner
from cogs.ui.clock import now
from cogs.ui.controls import handles
from cogs.ui.options import game_choices, require_allowed_channel, where_the_bot_is
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.ui.text import and_list, safe_name, visible_name

_USUAL_GAME = "wwf"
_LEVELS = [
    app_commands.Choice(name=f"{level.label}: {level.summary}", value=level.value)
    for level in Level
]
_GAMES = game_choices(*(name for name, game in tile_games().items() if game.counts))


@dataclass(eq=False)
class PlayCommands(commands.Cog):
    """Starts tile games."""

    db: Database
    tables: Tables
    starter: TableStarter
    runner: TableRunner
    cards: LiveMessages
    boards: LiveMessages
    sender: Sender
    access: Access

    @app_commands.command(description="Play a tile game against me, or invite a friend")
    @app_commands.describe(
        opponent="The friend to invite. Leave it out to play me",
        level=f"How well I play ({DEFAULT_LEVEL.label} unless you say)",
        game="Whose rules to play by (Words With Friends unless you say)",
    )
    @app_commands.choices(level=_LEVELS, game=_GAMES)
    @where_the_bot_is
    async def play(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        level: str | None = None,
        game: str = _USUAL_GAME,
    ) -> None:
        """Start a game against the bot at once, or invite a person to one."""
        if opponent is None or opponent.id == self.sender.own_id:
            await self._play_bot(interaction, tile_game(game), Level(level or DEFAULT_LEVEL))
            return
        _check_opponent(interaction, opponent)
        if level:
            raise InputError("A level is for a game against me. Leave it out to invite a friend.")
        await self._invite(interaction, tile_game(game), _contestant(opponent))

    @handles(TableControl.TILE_NEW)
    async def new_game(self, interaction: Interaction) -> None:
        """Start a tile game against the bot, with the default rules and level of /play."""
        await self._play_bot(interaction, tile_game(_USUAL_GAME), DEFAULT_LEVEL)

    @handles(TableControl.TILE_REMATCH)
    async def rematch(self, interaction: Interaction, table_id: int) -> None:
        """Start another game like a finished one, or invite its other player to one."""
        last = await self.tables.load(table_id)
        last.side_of(interaction.user.id)  # which refuses somebody who only watched
        if not last.is_over:
            raise InputError("That game isn't over yet.")
        if last.level:
            await self._play_bot(interaction, last.rules, last.level, last)
        else:
            opponent = rematch_opponent(last, interaction.user.id)
            await self._invite(interaction, last.rules, opponent, last)

    @handles(TableControl.TILE_ACCEPT)
    async def accept(self, interaction: Interaction, table_id: int) -> None:
        """Begin a game, when the person who was invited accepts."""
        await defer_update(interaction)
        await self.starter.accept(table_id, _contestant(interaction.user), now())
        self.runner.wake(table_id)

    @handles(TableControl.TILE_DECLINE)
    async def decline(self, interaction: Interaction, table_id: int) -> None:
        """Call off an invitation. Either of its two people may."""
        await defer_update(interaction)
        await self.starter.refuse(table_id, interaction.user.id, now())
        self.runner.wake(table_id)

    @handles(TableControl.TILE_WITHDRAW)
    async def withdraw(self, interaction: Interaction, table_id: int) -> None:
        """Call off an invitation, by the button that is meant for its sender."""
        await self.decline(interaction, table_id)

    async def _play_bot(
        self, interaction: Interaction, rules: TileGame, level: Level, last: Table | None = None
    ) -> None:
        """Start a game against the bot, and answer with its board or its thread's first post.

        `last` is the finished game of which this is a rematch, if it is one.
        """
        place = self._check_place(interaction)
        await defer_reply(interaction, private=False)
        request = await self._request(interaction, rules, last)
        in_thread = self.access.can_start_thread(place)
        table = await self.starter.against_bot(request, level, in_thread=in_thread)
        try:
            await (self.cards if in_thread else self.boards).show_as_answer(table.id, interaction)
        finally:
            self.runner.wake(table.id)

    async def _invite(
        self,
        interaction: Interaction,
        rules: TileGame,
        invitee: Contestant,
        last: Table | None = None,
    ) -> None:
        """Invite a person to a tile game, or to a rematch of `last`, and tell the sender privately.

        The invitation is posted as a message of its own, since a command's answer could notify
        nobody.
        """
        place = self._check_place(interaction)
        await defer_reply(interaction)
        if last:
            await self._check_still_here(interaction, place.server_id, invitee.id or 0)
        table = await self.starter.invite(await self._request(interaction, rules, last), invitee)
        self.runner.wake(table.id)
        name = safe_name(invitee.name)
        if table.is_running:
            text = f"**{name}** had invited you already, so the game is on."
        elif table.place.after_id == interaction.id:
            text = f"I've invited **{name}**. The game begins when they accept."
        else:
            text = f"You have invited them already, in <#{table.place.channel_id}>."
        await show(interaction, text)

    async def _check_still_here(
        self, interaction: Interaction, server_id: int, person_id: int
    ) -> None:
        """Raise InputError if a past opponent has left the server, or can't see this channel."""
        if member := await self.sender.member(server_id, person_id):
            _check_can_see(interaction, member)
        elif await self.sender.has_left(server_id, person_id):
            raise InputError("That player has left this server.")

    def _check_place(self, interaction: Interaction) -> Channel:
        """Return an interaction's channel, or raise InputError if the bot can't post there."""
        self.access.require_sight(interaction)
        place = Channel(interaction.guild_id or NO_SERVER, interaction.channel_id or 0)
        if not self.access.can_post(place):
            missing = self.access.missing(place)
            cause = f"I lack {and_list(missing)}" if missing else "This thread is locked"
            raise InputError(f"{cause}, so I can't post a game here. Try another channel.")
        return place

    async def _request(
        self, interaction: Interaction, rules: TileGame, last: Table | None
    ) -> TableRequest:
        """Gather who asks for a tile game and where, or raise InputError in a disallowed channel.

        `last` is the finished game of which this is a rematch, if it is one.
        """
        if interaction.guild_id:
            settings = await bee_settings(self.db, interaction.guild_id)
            require_allowed_channel(interaction, settings.channels)
        return TableRequest(
            player_id=interaction.user.id,
            player_name=visible_name(interaction.user.display_name),
            server_id=interaction.guild_id,
            channel_id=interaction.channel_id or 0,
            after_id=interaction.id,
            now=now(),
            rules=rules,
            rematch_of=last,
        )


def _contestant(user: discord.User | discord.Member) -> Contestant:
    """Return a Discord user as a player, with the name that they have where they are."""
    return Contestant(user.id, visible_name(user.display_name))


def _check_opponent(interaction: Interaction, opponent: discord.User | discord.Member) -> None:
    """Raise InputError unless this is another person, who can see the channel of a server."""
    if opponent.id == interaction.user.id:
        raise InputError("You can't play yourself. Leave out the opponent to play me.")
    if opponent.bot:
        raise InputError("Other bots can't play. Leave out the opponent to play me.")
    if interaction.guild is None:
        raise InputError("Invite a friend in a server that you share. Here you can play me.")
    if not isinstance(opponent, discord.Member):
        raise InputError("They aren't in this server, so they couldn't see the game.")
    _check_can_see(interaction, opponent)


def _check_can_see(interaction: Interaction, opponent: discord.Member) -> None:
    """Raise InputError unless an opponent can see an interaction's channel, or its thread's."""
    channel = interaction.channel
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if (
        isinstance(home, discord.abc.GuildChannel)
        and not home.permissions_for(opponent).view_channel
    ):
        raise InputError("They can't see this channel. Invite them in one that they can.")
