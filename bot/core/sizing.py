"""How many worker processes this host has room for."""

import proclimits

from bot.core.worker import MOST_BYTES

MOST_WORKERS = 4
#: The memory that is left to the bot's own process.
_BOT_BYTES = 256 * 2**20


def pool_size(share: float) -> int:
    """Return how many workers fit in a share of the host, or of its container. It is at least 1.

    Each needs a core, and all the memory that one job may take.
    """
    cores = proclimits.get_cpu_limit() or proclimits.get_machine_cpu_count() or 0
    budget = proclimits.get_memory_budget()
    memory = budget.limit if budget else proclimits.get_machine_memory_bytes() or 0
    room = min(cores * share, (memory * share - _BOT_BYTES) / MOST_BYTES, MOST_WORKERS)
    return max(1, int(room))
