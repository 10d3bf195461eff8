"""The Spelling Bee in a channel. docs/architecture.md follows a guess and a daily through it."""

from discord.ext.commands import Cog

from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.schedules import Schedules
from bot.bee.store import erasing
from bot.servers.forgetting import Hook
from cogs.bee.cheers import Cheers
from cogs.bee.commands import Bee
from cogs.bee.dailies import Dailies
from cogs.bee.dms import Dms
from cogs.bee.endings import Endings
from cogs.bee.feedback import Feedback
from cogs.bee.guesses import Guesses
from cogs.bee.hints import Hints
from cogs.bee.intake import Intake
from cogs.bee.misdirected import Misdirected
from cogs.bee.outside import Outside
from cogs.bee.patience import Patience
from cogs.bee.posts import Posts
from cogs.bee.recaps import Recaps
from cogs.bee.recovery import Recovery
from cogs.bee.results import Results
from cogs.bee.scoreboards import Scoreboards
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """The Bee's parts, each built from those before it."""
    settings, db, timer = services.settings, services.db, services.timer
    sender, access, membership = services.sender, services.access, services.membership
    has_dms = 0 in settings.shards

    games, schedules = Games(db, services.hosts_words), Schedules(db, timer)
    patience = Patience()
    posts = Posts(sender, patience)
    scoreboards = Scoreboards(games, posts, sender, timer, settings)
    feedback = Feedback(db, sender, timer)
    recaps = Recaps(games, sender, timer)
    cheers = Cheers(games, sender, timer, settings.edit_delay)
    intake = Intake(games, feedback, scoreboards, cheers, sender, patience, timer)
    endings = Endings(
        games,
        schedules,
        intake,
        scoreboards,
        posts,
        sender,
        services.notices,
        timer,
        has_dms=has_dms,
    )
    dailies = Dailies(
        games, schedules, services.hosts_words, endings, access, sender, membership, timer
    )
    recovery = Recovery(
        games, posts, intake, scoreboards, dailies, recaps, access, membership, timer, settings
    )
    services.forgetting.register(Hook(erasing.erase_player, erasing.erase_server, recovery.plan))
    dms = Dms(games, scoreboards, sender, timer, has_dms=has_dms)
    return [
        Bee(games, House(db, services.hosts_words), schedules, scoreboards, endings, dms, access),
        Guesses(
            games,
            intake,
            feedback,
            recaps,
            Misdirected(games, schedules, feedback, sender),
            scoreboards,
            sender,
            hears_chat=settings.message_content,
        ),
        Hints(games),
        Results(games, sender),
        Outside(games, scoreboards, endings, membership, timer, is_alone=settings.share == 1),
        dms,
        endings,
        recovery,
    ]
