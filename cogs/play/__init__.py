"""/play and /puzzle: tile games and the daily position."""

from discord.ext.commands import Cog

from bot.play.guarding import TableGuard
from bot.play.model import MessageKind
from bot.play.phases import forget_player
from bot.play.starting import TableStarter
from bot.play.tables import Tables
from bot.servers.forgetting import Hook
from cogs.channels.live import LiveMessages
from cogs.channels.posts import Posts
from cogs.channels.retrywindow import RetryWindow
from cogs.play import daily, turn
from cogs.play.commands import PlayCommands
from cogs.play.listing import GameListing
from cogs.play.messages import TableSubject
from cogs.play.recovery import TableRecovery
from cogs.play.runner import TableRunner
from cogs.services import Services
from cogs.ui.clock import now


def build(services: Services) -> list[Cog]:
    """Return the cogs of tile games and of the daily position."""
    settings, db, sender, timer = services.settings, services.db, services.sender, services.timer
    membership, searches = services.membership, services.searches
    tables, posts = Tables(db), Posts(sender, RetryWindow())

    def live(kind: MessageKind) -> LiveMessages:
        """Build the object that posts and edits tile games' boards, or their opening messages."""
        name, subject = f"the {kind} of tile game", TableSubject(tables, kind)
        return LiveMessages(name, subject, posts, sender, timer, settings.edit_delay)

    cards, boards = live(MessageKind.CARD), live(MessageKind.BOARD)
    runner = TableRunner(
        tables, cards, boards, posts, sender, searches, membership, timer, settings.thinking_seconds
    )
    recovery = TableRecovery(tables, runner, posts, membership, timer, settings)
    services.forgetting.register(
        Hook(lambda sql, id_: forget_player(sql, id_, now()), afterwards=recovery.show_changes)
    )
    services.advice_guard.register(TableGuard(db).check)
    return [
        PlayCommands(db, tables, TableStarter(db), runner, cards, boards, sender, services.access),
        GameListing(tables),
        recovery,
        *turn.build(services, tables, runner),
        *daily.build(services),
    ]
