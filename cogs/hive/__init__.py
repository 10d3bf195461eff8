"""/hive: the solver's answers about honeycombs, and help with a newspaper's puzzle."""

from discord.ext.commands import Cog

from bot.newspaper import store
from bot.newspaper.keeping import PaperPuzzles
from bot.servers.forgetting import Hook
from cogs.hive.commands import HiveCommands
from cogs.hive.paper.controls import PaperControls
from cogs.hive.paper.dms import PastedDms
from cogs.hive.paper.helper import PaperHelper
from cogs.services import Services
from cogs.ui.clock import now


def build(services: Services) -> list[Cog]:
    """Return the cogs that have the /hive commands, and a newspaper puzzle's controls and DMs."""
    guard, searches = services.spoiler_guard, services.searches
    puzzles = PaperPuzzles(services.db, services.timer, now)
    helper = PaperHelper(puzzles, guard, searches)
    dms = PastedDms(helper, services.sender, services.tree.client.dispatch)
    services.forgetting.register(Hook(store.erase_player, afterwards=dms.drop_halves))
    return [HiveCommands(guard, searches, helper), PaperControls(puzzles, helper), dms]
