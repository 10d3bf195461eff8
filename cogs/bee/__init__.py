"""The Spelling Bee in Discord. docs/architecture.md follows a guess and a daily through it."""

from discord.ext.commands import Cog

from bot.bee.following import Following
from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.queue import GuessQueue
from bot.bee.races import Races
from bot.bee.reminders import Reminders
from bot.bee.schedules import Schedules
from bot.bee.store import erasing
from bot.servers.announcements import Announcements
from bot.servers.forgetting import Hook
from cogs.bee.daily.posting import DailyPoster
from cogs.bee.daily.reminding import ReminderDms
from cogs.bee.daily.subscribers import SubscriberDms, dm_pace
from cogs.bee.delivery.bookends import Bookends
from cogs.bee.delivery.cheers import Cheers
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.delivery.history import HistoryReader
from cogs.bee.delivery.messages import ScoreboardSubject
from cogs.bee.delivery.recaps import Recaps
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.playing.commands import BeeCommands
from cogs.bee.playing.dms import DmControls
from cogs.bee.playing.guesses import Guesses
from cogs.bee.playing.handover import NewspaperHandover
from cogs.bee.playing.hints import HintControls
from cogs.bee.playing.idle import IdleDms
from cogs.bee.playing.misdirected import Misdirected
from cogs.bee.playing.results import ResultControls
from cogs.bee.playing.shortcuts import Shortcuts
from cogs.bee.racing.controls import RaceControls
from cogs.bee.racing.lobbies import LobbySubject, RaceRunner
from cogs.bee.recovery import Recovery
from cogs.channels.live import LiveMessages
from cogs.channels.posts import Posts
from cogs.channels.retrywindow import RetryWindow
from cogs.services import Services
from cogs.ui.helpscreen import help_screen


def build(services: Services) -> list[Cog]:
    """Build the Bee's parts, each from those before it, and return the ones that are cogs."""
    settings, db, sender, timer = services.settings, services.db, services.sender, services.timer
    access, membership, delay = services.access, services.membership, settings.edit_delay

    # Delivery: everything that a channel is owed goes through the runner.
    games = Games(db, services.hosts_words, settings.runs)
    following = Following(games, sender.has_left)
    queue, feedback = GuessQueue(games, following), Feedback(db, sender, timer)
    retry_window = RetryWindow()
    posts = Posts(sender, retry_window)
    dispatch = services.tree.client.dispatch
    subject = ScoreboardSubject(games, dispatch, hears_chat=settings.message_content)
    scoreboards = LiveMessages("the scoreboard of venue", subject, posts, sender, timer, delay)
    history = HistoryReader(games, queue, feedback, scoreboards, sender, retry_window)
    cheers = Cheers(games, sender, timer, delay)
    schedules, notices = Schedules(db), services.notices
    runner = VenueRunner(
        games,
        following,
        schedules,
        queue,
        history,
        feedback,
        scoreboards,
        cheers,
        Bookends(games, posts),
        posts,
        sender,
        notices,
        timer,
    )
    recaps = Recaps(games, sender, timer)

    # Races, up to the moment at which their games begin.
    house = House(db, services.hosts_words)
    races = Races(games, house)
    lobbies = LiveMessages("the lobby of race", LobbySubject(races), posts, sender, timer, delay)
    race_runner = RaceRunner(races, lobbies, runner, posts, sender, membership, timer)

    # The daily, and picking up whatever was missed.
    pace = dm_pace()
    subscribers = SubscriberDms(games, runner, posts, sender, membership, pace, timer)
    reminders = ReminderDms(
        games, Reminders(db), scoreboards, posts, sender, membership, pace, timer
    )
    idle_dms = IdleDms(games, following, runner, history, sender, timer)
    announcements = Announcements(settings.home / "announced")
    dailies = DailyPoster(
        runner,
        games,
        schedules,
        subscribers,
        reminders,
        idle_dms,
        announcements,
        access,
        membership,
        timer,
    )
    recovery = Recovery(
        games,
        runner,
        history,
        scoreboards,
        dailies,
        race_runner,
        idle_dms,
        recaps,
        posts,
        access,
        membership,
        timer,
        settings,
    )
    services.forgetting.register(Hook(erasing.erase_player, erasing.erase_server, recovery.plan))

    # What players do.
    dms = DmControls(games, following, runner, scoreboards, sender)
    misdirected = Misdirected(games, schedules, feedback, sender)
    shortcuts = Shortcuts(games, runner, scoreboards, sender, help_screen(settings))
    race_controls = RaceControls(db, races, race_runner, lobbies, sender, access)
    guard = services.spoiler_guard
    return [
        BeeCommands(games, runner, scoreboards, dms, races, race_controls, house, guard, access),
        Guesses(
            games,
            runner,
            queue,
            feedback,
            scoreboards,
            recaps,
            misdirected,
            idle_dms,
            shortcuts,
            NewspaperHandover(db, following, dispatch),
            sender,
            settings.message_content,
        ),
        HintControls(games, idle_dms),
        ResultControls(games, sender),
        dms,
        race_controls,
        reminders,
        dailies,
        recovery,
    ]
