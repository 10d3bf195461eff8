"""/board: keep a game's board, and find the best move on it."""

from discord.ext.commands import Cog

from bot.boards import store
from bot.boards.saved import Boards
from bot.servers.forgetting import Hook
from cogs.board.commands import BoardCommands
from cogs.board.controls import BoardControls
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """The feature's cogs."""
    services.forgetting.register(Hook(store.erase_player))
    boards = Boards(services.db)
    return [BoardCommands(boards, services.searches), BoardControls(boards, services.searches)]
