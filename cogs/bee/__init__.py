"""The Spelling Bee in Discord. docs/architecture.md follows a guess and a daily through it."""

from discord.ext.commands import Cog

from bot.bee.announcements import Announcements
from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.queue import GuessQueue
from bot.bee.schedules import Schedules
from bot.bee.store import erasing
from bot.servers.forgetting import Hook
from cogs.bee.daily.posting import DailyPoster
from cogs.bee.daily.subscribers import SubscriberDms
from cogs.bee.delivery.cheers import Cheers
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.delivery.history import HistoryReader
from cogs.bee.delivery.recaps import Recaps
from cogs.bee.delivery.reveals import Reveals
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.delivery.scoreboards import ScoreboardSubject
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
    """Build the Bee's cogs. All of them act on channels through one VenueRunner."""
    settings, sender, timer = services.settings, services.sender, services.timer
    retry_window = RetryWindow()
    posts = Posts(sender, retry_window)
    runner = _build_runner(services, posts, retry_window)
    games, recaps = runner.games, Recaps(runner.games, sender, timer)

    subscribers = SubscriberDms(runner, posts, sender, services.membership, timer)
    announcements = Announcements(settings.home)
    dailies = DailyPoster(
        runner, subscribers, announcements, services.access, services.membership, timer
    )
    recovery = Recovery(services, runner, dailies, recaps, posts)
    services.forgetting.register(Hook(erasing.erase_player, erasing.erase_server, recovery.plan))

    dms = DmControls(runner, sender)
    house = House(services.db, services.hosts_words)
    misdirected = Misdirected(runner, sender)
    return [
        BeeCommands(runner, dms, house, services.spoiler_guard, services.access),
        Guesses(runner, recaps, misdirected, sender, hears_chat=settings.message_content),
        HintControls(games),
        ResultControls(games, sender),
        dms,
        dailies,
        recovery,
    ]


def _build_runner(services: Services, posts: Posts, retry_window: RetryWindow) -> VenueRunner:
    """Build the VenueRunner, with the games and the parts that deliver to their channels."""
    settings, db, sender, timer = services.settings, services.db, services.sender, services.timer
    games = Games(
        db,
        services.hosts_words,
        lambda venue: settings.shard_of(venue.server_id) in settings.shards,
    )
    subject = ScoreboardSubject(games, hears_chat=settings.message_content)
    scoreboards = LiveMessages(
        "the scoreboard of venue", subject, posts, sender, timer, settings.edit_delay
    )
    queue, feedback = GuessQueue(games), Feedback(db, sender, timer)
    return VenueRunner(
        games=games,
        schedules=Schedules(db),
        queue=queue,
        history=HistoryReader(games, queue, feedback, scoreboards, sender, retry_window),
        feedback=feedback,
        scoreboards=scoreboards,
        cheers=Cheers(games, sender, timer, settings.edit_delay),
        reveals=Reveals(games, scoreboards, posts, sender),
        notices=services.notices,
        timer=timer,
    )
