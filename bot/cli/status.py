"""`wordhive status`: how the bot on this data folder is doing. It changes nothing."""

import time
from datetime import UTC, datetime
from importlib.metadata import version

from bot.cli.claim import running_shards
from bot.cli.streams import print_json
from bot.config import Settings
from bot.core.times import DAY, SECOND
from bot.hosting.backups import last_backup
from bot.hosting.pulse import pulse_path, read_pulse
from bot.hosting.store import activity

EXIT_UNHEALTHY = 1


def print_status(settings: Settings, *, as_json: bool) -> int:
    """Print how the bot on this data folder is doing, and return the exit code.

    The figures cover every process. The code is 0 if these settings' shards are all connected.
    """
    running = running_shards(settings)
    pulses = [pulse for shard in running if (pulse := read_pulse(pulse_path(settings.home, shard)))]
    connected = {shard for pulse in pulses if pulse.is_connected for shard in pulse.shards}
    backed_up = last_backup(settings.database)
    played = None
    if settings.database.exists():
        played = activity(settings.database, round(time.time() * SECOND) - 7 * DAY)
    status = {
        "version": version("wordhive"),
        "up": running.issuperset(settings.shards),
        "connected": connected.issuperset(settings.shards),
        "servers": sum(pulse.servers for pulse in pulses),
        "players_this_week": played.players if played else 0,
        "running_games": played.running_games if played else 0,
        "last_backup": backed_up and datetime.fromtimestamp(int(backed_up), UTC).isoformat(),
        "errors_this_hour": sum(pulse.errors for pulse in pulses),
        "warnings_this_hour": sum(pulse.warnings for pulse in pulses),
        "429s_this_hour": sum(pulse.rate_limited for pulse in pulses),
        "data_folder": str(settings.home),
    }
    if as_json:
        print_json(status)
    else:
        for name, value in status.items():
            label = name.replace("_", " ").capitalize()
            print(f"{label:<20}{_value_text(value)}")
    return 0 if status["connected"] else EXIT_UNHEALTHY


def _value_text(value: object) -> str:
    """Write a status value for a person, with yes, no and none for True, False and None."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
