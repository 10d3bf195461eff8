"""/puzzle: the daily position in Discord. docs/position.md says what players see."""

from discord.ext.commands import Cog

from bot.play.daily.guarding import check_advice
from bot.play.daily.positions import DailyPositions
from bot.play.daily.store.tries import erase_player
from bot.servers.announcements import Announcements
from bot.servers.forgetting import Hook
from cogs.channels.live import LiveMessages
from cogs.channels.posts import Posts
from cogs.channels.retrywindow import RetryWindow
from cogs.play.daily.commands import PositionCommands
from cogs.play.daily.message import PositionSubject
from cogs.play.daily.runner import PositionRunner
from cogs.services import Services
from cogs.ui.clock import now


def build(services: Services) -> list[Cog]:
    """Build the daily position's parts, and return the ones that are cogs."""
    settings, db, sender, timer = services.settings, services.db, services.sender, services.timer
    positions = DailyPositions(db, Announcements(settings.home / "positions"))
    posts, subject = Posts(sender, RetryWindow()), PositionSubject(db, positions)
    messages = LiveMessages(
        "the message of position", subject, posts, sender, timer, settings.edit_delay
    )
    runner = PositionRunner(
        db, positions, messages, posts, sender, services.searches, services.membership, timer
    )
    services.forgetting.register(Hook(erase_player, afterwards=runner.plan))
    services.advice_guard.register(lambda _, asked: check_advice(db, asked, now()))
    commands = PositionCommands(db, positions, runner, messages, services.searches, services.access)
    return [runner, commands]
