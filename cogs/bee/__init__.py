"""The Spelling Bee in Discord. docs/architecture.md follows a guess and a daily through it."""

from discord.ext.commands import Cog

from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.queue import GuessQueue
from bot.bee.schedules import Schedules
from bot.bee.store import erasing
from bot.servers.announcements import Announcements
from bot.servers.forgetting import Hook
from cogs.bee.daily.posting import DailyPoster
from cogs.bee.daily.subscribers import SubscriberDms
from cogs.bee.delivery.cheers import Cheers
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.delivery.history import HistoryReader
from cogs.bee.delivery.messages import ScoreboardSubject
from cogs.bee.delivery.recaps import Recaps
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.playing.commands import BeeCommands
from cogs.bee.playing.dms import DmControls
from cogs.bee.playing.guesses import Guesses
from cogs.bee.playing.hints import HintControls
from cogs.bee.playing.misdirected import Misdirected
from cogs.bee.playing.results import ResultControls
from cogs.bee.recovery import Recovery
from cogs.channels.live import LiveMessages
from cogs.channels.posts import Posts
from cogs.channels.retrywindow import RetryWindow
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Build the Bee's parts, each from those before it, and return the ones that are cogs."""
    settings, db, sender, timer = services.settings, services.db, services.sender, services.timer
    access, membership, delay = services.access, services.membership, settings.edit_delay

    # Delivery: everything that a channel is owed goes through the runner.
    games = Games(db, services.hosts_words, settings.runs)
    queue, feedback, retry_window = GuessQueue(games), Feedback(db, sender, timer), RetryWindow()
    posts = Posts(sender, retry_window)
    subject = ScoreboardSubject(games, hears_chat=settings.message_content)
    scoreboards = LiveMessages("the scoreboard of venue", subject, posts, sender, timer, delay)
    history = HistoryReader(games, queue, feedback, scoreboards, sender, retry_window)
    cheers = Cheers(games, sender, timer, delay)
    schedules, notices = Schedules(db), services.notices
    runner = VenueRunner(
        games,
        schedules,
        queue,
        history,
        feedback,
        scoreboards,
        cheers,
        posts,
        sender,
        notices,
        timer,
    )
    recaps = Recaps(games, sender, timer)

    # The daily, and picking up whatever was missed.
    subscribers = SubscriberDms(games, runner, posts, sender, membership, timer)
    announcements = Announcements(settings.home)
    dailies = DailyPoster(
        runner, games, schedules, subscribers, announcements, access, membership, timer
    )
    recovery = Recovery(
        games,
        runner,
        history,
        scoreboards,
        dailies,
        recaps,
        posts,
        access,
        membership,
        timer,
        settings,
    )
    services.forgetting.register(Hook(erasing.erase_player, erasing.erase_server, recovery.plan))

    # What players do.
    dms = DmControls(games, runner, scoreboards, sender)
    misdirected = Misdirected(games, schedules, feedback, sender)
    house = House(db, services.hosts_words)
    return [
        BeeCommands(games, runner, scoreboards, dms, house, services.spoiler_guard, access),
        Guesses(
            games,
            runner,
            queue,
            feedback,
            scoreboards,
            recaps,
            misdirected,
            sender,
            settings.message_content,
        ),
        HintControls(games),
        ResultControls(games, sender),
        dms,
        dailies,
        recovery,
    ]
