"""/games, which lists a player's tile games, and the switch for their mentions."""

from dataclasses import dataclass
from itertools import count as numbers

import discord
from discord import app_commands
from discord.ext import commands

from bot.play.model import Table
from bot.play.starting import MOST_GAMES, counts_for
from bot.play.tables import Tables
from bot.servers.settings import NO_SERVER
from cogs.play.controls import TableControl
from cogs.ui.controls import button, handles
from cogs.ui.options import where_the_bot_is
from cogs.ui.screen import Control, Interaction, Screen, defer_reply, embed, show
from cogs.ui.text import censored, cut, listed, moment, safe_name

_YOURS, _INVITED, _THEIRS = "Your turn", "Invitations", "Their turn"
_BUTTONS_IN_A_ROW = 5


@dataclass(eq=False)
class GameListing(commands.Cog):
    """Shows a player their own games, privately."""

    tables: Tables

    @app_commands.command(description="Your tile games, first those in which it's your turn")
    @where_the_bot_is
    async def games(self, interaction: Interaction) -> None:
        """List the sender's tile games in every server."""
        await self.show_games(interaction)

    @handles(TableControl.TILE_GAMES)
    async def show_games(self, interaction: Interaction) -> None:
        """List the presser's tile games in every server."""
        await defer_reply(interaction)
        player_id, here = interaction.user.id, interaction.guild_id or NO_SERVER
        tables, is_muted = (
            await self.tables.open_of(player_id),
            await self.tables.is_muted(player_id),
        )
        await show(interaction, _listing(tables, player_id, here, is_muted=is_muted))

    @handles(TableControl.TILE_MUTE)
    async def mute(self, interaction: Interaction, muted: int) -> None:
        """Turn the presser's turn mentions off if `muted` is 1, or else on, and offer to undo."""
        await defer_reply(interaction)
        await self.tables.set_muted(interaction.user.id, muted=bool(muted))
        if muted:
            text = (
                "I won't mention you for a turn or an invitation in any tile game. You'll still be "
                "reminded before you forfeit one. `/games` shows where it's your turn."
            )
        else:
            text = "I'll mention you once whenever it's your turn."
        await show(interaction, Screen(text, rows=[[_switch(is_muted=bool(muted))]]))


def _listing(tables: list[Table], player_id: int, here: int, *, is_muted: bool) -> Screen:
    """Draw a player's list of running tile games and invitations, for /games.

    Each running game in the server whose id is `here` gets a button.
    """
    groups: dict[str, list[Table]] = {_YOURS: [], _INVITED: [], _THEIRS: []}
    for table in sorted(tables, key=lambda table: table.deadline):
        groups[_heading(table, player_id)].append(table)
    parts, buttons, numbering = [], [], numbers(1)
    for heading, group in groups.items():
        lines = []
        for table, number in zip(group, numbering, strict=False):
            lines.append(f"`{number}` {_line(table, player_id)}")
            if table.is_running and table.place.server_id == here:
                buttons.append(_play_button(table, player_id, number))
        if lines:
            room = 800 if heading == _INVITED else 1600
            parts += [f"**{heading}**", listed(lines, room, "\n")]
    if not groups[_YOURS]:
        parts.insert(0, "No game is waiting for you. `/play` starts one.")
    used = sum(counts_for(table, player_id) for table in tables)
    shown = embed("Your tile games", "\n".join(parts), f"{used} of {MOST_GAMES} games")
    rows = [buttons[:_BUTTONS_IN_A_ROW], buttons[_BUTTONS_IN_A_ROW:], [_switch(is_muted=is_muted)]]
    return Screen(embed=shown, rows=rows)


def _heading(table: Table, player_id: int) -> str:
    """Return the /games heading for a player's game: Your turn, Their turn or Invitations."""
    if not table.is_running:
        return _INVITED
    return _YOURS if table.mover is table.side_of(player_id) else _THEIRS


def _line(table: Table, player_id: int) -> str:
    """Write the /games line for a player's running game or invitation, with a link to it."""
    side, place = table.side_of(player_id), table.place
    path = [place.server_id or "@me", place.channel_id, place.message_id]
    link = f"https://discord.com/channels/{'/'.join(str(part) for part in path if part)}"
    opponent = f"[{safe_name(_opponent(table, player_id))}]({link})"
    if not table.is_running:
        return f"To {opponent}" if counts_for(table, player_id) else f"From {opponent}"
    line = f"{opponent}, {table.points_of(side)} to {table.points_of(side.other)}"
    return f"{line}, due {moment(table.deadline, 'R')}" if table.mover is side else line


def _opponent(table: Table, player_id: int) -> str:
    """Name a player's opponent. The bot goes by its level, which tells its games apart."""
    if table.level:
        return f"{table.level.label} bot"
    return table.players[table.side_of(player_id).other].name


def _play_button(table: Table, player_id: int, number: int) -> Control:
    """Make the button that opens a player's rack in the game with this number in the list."""
    side, style = table.side_of(player_id), discord.ButtonStyle
    label = f"{number} · {censored(cut(_opponent(table, player_id), 12))}"
    lit = style.primary if table.mover is side else style.secondary
    return button(label, TableControl.TILE_TURN, table.id, style=lit)


def _switch(*, is_muted: bool) -> Control:
    """Make the button that turns a player's mentions on if they are off, and off if they are on."""
    if is_muted:
        return button("Turn mentions on", TableControl.TILE_MUTE, 0)
    return button("Turn mentions off", TableControl.TILE_MUTE, 1)
