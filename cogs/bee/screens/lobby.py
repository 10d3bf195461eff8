"""A race's lobby, and the tally of its series."""

import discord

from bot.bee.rules.model import Mode
from bot.bee.rules.race import Race, Tally
from cogs.bee.controls import BeeControl
from cogs.ui.controls import button
from cogs.ui.screen import Screen, embed
from cogs.ui.text import count, listed, moment, safe_name


def lobby(race: Race, so_far: Tally) -> Screen:
    """Draw the message that players join a race from. `so_far` is the tally of earlier rounds."""
    heading = f"🏁 Race · {count(race.minutes, 'minute')}"
    if race.difficulty:
        heading += f" · {race.difficulty.title()}"
    if so_far.rounds:
        heading += f" · Round {so_far.rounds + 1}"
    how = "Type words here. Each one scores for whoever finds it first."
    if race.mode is Mode.SOLO:
        how = "Everybody gets the whole puzzle. The letters come to your DMs, so type there."
    buttons = [button("Join", BeeControl.JOIN_RACE, race.id, style=discord.ButtonStyle.primary)]
    if race.starts_at:
        status = f"**Get ready!** The letters appear {moment(race.starts_at, 'R')}."
    else:
        status = f"{_who_starts(race)} The lobby closes {moment(race.expires_at, 'R')}."
        buttons += [
            button("Start", BeeControl.START_RACE, race.id, style=discord.ButtonStyle.success),
            button("Leave", BeeControl.LEAVE_RACE, race.id),
            button("Cancel", BeeControl.CANCEL_RACE, race.id),
        ]
    fields = {
        f"Players ({len(race.racers)})": listed([safe_name(racer.name) for racer in race.racers]),
        "Rounds won": tally_text(so_far),
    }
    return Screen(embed=embed(heading, f"{how}\n\n{status}", "", **fields), rows=[buttons])


def tally_text(tally: Tally) -> str:
    """Write how many rounds each winner has won, as in `Ada 2 · Ben 1`."""
    return listed([f"{safe_name(name)}\xa0**{wins}**" for name, wins in tally.wins], 500, " · ")


def _who_starts(race: Race) -> str:
    """Say who is to press Start."""
    if not race.racers:
        return ""
    return f"**{safe_name(race.racers[0].name)}** presses Start when everybody is in."
