"""/board: follow a player's game in another app, advise on it, and coach them."""

from discord.ext.commands import Cog

from bot.boards.appwords import PlayersWords
from bot.boards.keeping import Boards
from bot.boards.store import boards as board_store
from bot.boards.store import words as word_store
from bot.servers.forgetting import Hook
from cogs.board.coaching import Coaching
from cogs.board.commands import BoardCommands
from cogs.board.compiling import compile_ahead
from cogs.board.controls.advising import AdviceControls
from cogs.board.controls.coaching import CoachingControls
from cogs.board.controls.entering import EntryControls
from cogs.board.controls.keeping import KeepingControls
from cogs.board.controls.words import WordControls
from cogs.board.files import BoardFiles
from cogs.board.loading import Loading
from cogs.board.playing import Playing
from cogs.board.showing import Showing
from cogs.services import Services
from cogs.tiles.review import Reviews


def build(services: Services) -> list[Cog]:
    """Build the cogs of /board, register its data with /forgetme, and have the engine compiled."""
    services.forgetting.register(Hook(board_store.erase_player))
    services.forgetting.register(Hook(word_store.erase_player))
    compile_ahead(services.settings.enable_source.compiled, services.workers, services.timer)
    boards, words, searches = Boards(services.db), PlayersWords(services.db), services.searches
    showing = Showing(
        boards, words, searches, services.advice_guard, services.settings.thinking_seconds
    )
    coaching = Coaching(boards, words, searches, showing, Reviews(searches))
    playing = Playing(words, searches, showing, coaching)
    loading = Loading(boards, searches, showing)
    kinds = (
        BoardCommands,
        KeepingControls,
        EntryControls,
        AdviceControls,
        CoachingControls,
        WordControls,
    )
    cogs: list[Cog] = [
        kind(boards, words, searches, showing, playing, coaching, loading) for kind in kinds
    ]
    return [*cogs, BoardFiles(loading, searches, services.sender, services.tree)]
