"""Take each venue through its life: post its scoreboard, score its guesses, reveal, and close.

One job does all of that for a venue, and never runs twice at once, which keeps guesses in order. It
works out what is owed from the venue's stage, so it is harmless to run at any time. Whatever
changes a venue, or queues a guess for it, calls `wake`. `_advance` is the place to start reading.
"""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from bot.bee import dms
from bot.bee.following import Following
from bot.bee.games import GameDeletedError, Games
from bot.bee.queue import GuessQueue
from bot.bee.rules.model import EVERYBODY, Ending, Phase, Stage, Venue
from bot.bee.rules.race import warning_time
from bot.bee.rules.scoring import ScoredGuess
from bot.bee.schedules import Schedules
from bot.core.timer import RETRY_SECONDS, Timer
from bot.core.times import SECOND
from bot.servers.forgetting import ForgottenError
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.bookends import Bookends
from cogs.bee.delivery.cheers import Cheers
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.delivery.history import HistoryReader
from cogs.bee.delivery.messages import draw_reveal, post_of
from cogs.bee.screens.verdicts import no_dm_for_racer, time_left
from cogs.channels.limiter import Priority
from cogs.channels.live import LiveMessages
from cogs.channels.notices import Notices
from cogs.channels.places import Place
from cogs.channels.posts import Post, Posts
from cogs.channels.refusals import Code, RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import now, time_of
from cogs.ui.errors import DISCORD_ERRORS, log_failure

log = logging.getLogger(__name__)

#: Why a daily is paused, in words that follow "because".
DELETED, MAY_NOT_POST = "the channel was deleted", "I may not post there"
_ADVANCE = "do what is owed to venue"
_SECONDS_AFTER_A_REFUSED_SCOREBOARD = 600


@dataclass
class VenueRunner:
    """Does what each venue's channel is owed, in order."""

    games: Games
    following: Following
    schedules: Schedules
    queue: GuessQueue
    history: HistoryReader
    feedback: Feedback
    scoreboards: LiveMessages
    cheers: Cheers
    bookends: Bookends
    posts: Posts
    sender: Sender
    notices: Notices
    timer: Timer

    def __post_init__(self) -> None:
        self.timer.register(_ADVANCE, self._advance)

    def wake(self, venue: Venue) -> None:
        """Schedule a game's pending work in one channel, to be done in the background.

        That may be to post its scoreboard, score queued guesses, post the final results, or close.
        """
        self.timer.set(_ADVANCE, venue.id)

    def show_changes(self, venues: Iterable[Venue]) -> None:
        """Bring Discord up to date, in the background, with games that changed in some channels.

        Where a game is starting or finishing, its scoreboard or its results are posted. Elsewhere
        its scoreboard is edited if that is out of date.
        """
        for venue in venues:
            if venue.stage in (Stage.OPENING, Stage.CLOSING):
                self.wake(venue)
            elif venue.shown_version < venue.version:
                self.scoreboards.update_soon(venue.id)

    async def run_channel(self, channel_id: int) -> None:
        """Do the pending posting and scoring for each game in a channel, oldest first, and wait.

        Failures are logged.
        """
        for venue in self.games.venues_in(channel_id):
            await self.timer.run_or_log(_ADVANCE, venue.id)

    def may_have_guesses(self, channel_id: int) -> bool:
        """Say whether a channel's games may have a guess that is not yet scored."""
        return any(
            self.history.is_unread(venue.id)
            or self.queue.has_waiting(venue.id)
            or self.timer.is_running(_ADVANCE, venue.id)
            for venue in self.games.venues_in(channel_id)
        )

    async def abandon(self, place: Place, reason: str) -> None:
        """Give up on a channel that can't be used: stop its games, and pause its daily.

        A server's games there end with their found words kept. A DM only leaves its game, which
        goes on running. `reason` tells the server why its daily is paused.
        """
        for venue in self.games.venues_in(place.channel_id):
            if not venue.in_dm or venue.owes_reveal:
                await self.games.end(venue.game, Ending.CHANNEL_GONE, now())
                changed = await self.games.reveal(venue.game, now())
                self.show_changes(other for other in changed if other.id != venue.id)
            await self.games.close(venue.id, now())
            await self.scoreboards.retire(venue.id)
            self.wake(venue)
        await self.pause_daily(place, reason)

    async def pause_daily(self, place: Place, reason: str) -> None:
        """Pause the daily puzzle that is posted in a channel, if any, and tell its server why."""
        if await self.schedules.pause(place.server_id, place.channel_id, reason):
            text = f"The daily puzzle in <#{place.channel_id}> is paused, because {reason}."
            self.notices.tell(place, f"{text} Use `/settings daily` to start it again.")

    async def _advance(self, venue_id: int) -> None:
        """Do a game's pending work in one channel, until it has closed or must wait for something.

        By its stage, that is to post the scoreboard, score guesses, post the final results, or
        close.
        """
        try:
            while venue := self.games.cached_venue(venue_id):
                if venue.stage is Stage.OPENING:
                    await self._open(venue)
                elif venue.stage is Stage.OPEN:
                    await self._play(venue)
                elif venue.owes_reveal:
                    await self._reveal(venue)
                else:
                    await self._close(venue)
                # A closing venue never waits: each step above moves it on, or raises.
                latest = self.games.cached_venue(venue_id)
                if latest and latest.is_playing and latest.stage is venue.stage:
                    return
        except GameDeletedError:
            await self.games.refresh([venue_id])
        self.queue.turn_away(venue_id)
        self.history.forget(venue_id)

    async def _open(self, venue: Venue) -> None:
        """Post a game's first scoreboard in a channel, once earlier games there are wound up.

        If the bot can post nothing in the channel, it gives that channel up.
        """
        if len(self.games.venues_in(venue.channel_id)) > 1:
            return  # `_close` wakes it
        try:
            if venue.owes_morning:
                await self.bookends.post_morning(venue)
            await self.scoreboards.post_first(venue.id)
        except RefusedError as error:
            if not error.is_about_channel:
                self.timer.set(_ADVANCE, venue.id, _SECONDS_AFTER_A_REFUSED_SCOREBOARD)
                return
            if error.means_closed_dms:
                await dms.unsubscribe(self.games.db, venue.player_id)
                if venue.game.deadline and not venue.is_home:  # a racer, with the clock running
                    home = await self.games.venue_of_game(venue.game.id, EVERYBODY)
                    self.feedback.say(home, None, no_dm_for_racer(venue.player_id))
            is_gone = error.code == Code.UNKNOWN_CHANNEL
            await self.abandon(venue, DELETED if is_gone else MAY_NOT_POST)

    async def _play(self, venue: Venue) -> None:
        """Score the guesses waiting in a running game's channel, and see to any time limit."""
        for home in self.games.venues_in(venue.game.channel_id):
            is_revealing = home.owes_reveal and home.game.id == venue.game.id
            if is_revealing and self.posts.is_unrecorded(post_of(home, BeeControl.CARD)):
                self.wake(home)  # the answers may be out, so this DM's guesses wait until it knows
                return
        await self._score_all(venue.id)
        await self._watch_the_clock(venue)

    async def _watch_the_clock(self, venue: Venue) -> None:
        """Warn a timed game's channel in its last minute, and end the game at its deadline."""
        deadline, warn_at = venue.game.deadline, warning_time(venue.game)
        if deadline is None or warn_at is None:
            return
        if now() >= deadline:
            if venue.is_home:
                await self.games.end(venue.game, Ending.TIME_UP, deadline)
            return
        if now() >= warn_at and not venue.was_warned:
            await self.games.mark_warned(venue.id)
            self.feedback.say(venue, None, time_left(deadline - now()))
        next_at = warn_at if now() < warn_at else deadline
        self.timer.set(_ADVANCE, venue.id, (next_at - now()) / SECOND)

    async def _reveal(self, venue: Venue) -> None:
        """Score an ended game's guesses that came in time, in DMs too, and post its results."""
        await self.scoreboards.adopt_lost_copy(venue.id)
        venue = self.games.cached_venue(venue.id) or venue
        post = post_of(venue, BeeControl.CARD)
        self.history.mark_unread(venue)  # the gateway may be late with the last guesses
        # If the reveal is up already, its time is recorded first, so that no copied word scores.
        reveal_id = await self.posts.find(post)
        if venue.opened_id and not reveal_id:
            await self._score_all(venue.id)
            await self.feedback.flush(venue.id)
            for dm in await self.games.unclosed_venues(venue.game):
                if dm.opened_id and not dm.is_home:
                    await self.timer.run_or_log(_ADVANCE, dm.id)
            reveal_id = await self.posts.find(post) or await self._post_reveal(venue, post)
        revealed_at = time_of(reveal_id) if reveal_id else now()
        self.show_changes(await self.games.reveal(venue.game, revealed_at))
        self.posts.recorded(post)
        if venue.opened_id:
            await self.history.look_once_more(self.games.cached_venue(venue.id) or venue)
        log.info("Game %d in channel %d is over", venue.game.id, venue.channel_id)

    async def _post_reveal(self, venue: Venue, post: Post) -> int | None:
        """Post an ended game's final results, and return the message's id.

        If Discord refuses the post, the scoreboard is edited to show them, and None is returned.
        """
        try:
            async with self.sender.reserve(Priority.POST):  # so that it has the last finds
                screen = await draw_reveal(self.games, venue)
                return await self.posts.send(post, screen)
        except RefusedError:
            await self.scoreboards.retire(venue.id, screen)
            return None

    async def _close(self, venue: Venue) -> None:
        """Answer a game's last guesses in one channel, finish with it there, and start the next.

        When a game other than a daily ends in a DM, the DM gets the result if it was a server's
        game, and goes back to any daily that it had left.
        """
        await self._score_all(venue.id)
        await self.feedback.flush(venue.id)
        ends_side_game = venue.in_dm and not (venue.game.is_daily or venue.is_set_aside)
        if ends_side_game and venue.opened_id and not venue.is_home:
            await self.bookends.post_result(venue)
        async with self.queue.database_shares.of(venue.game):
            await self.games.close(venue.id, now())
        self.scoreboards.update_soon(venue.id)
        if ends_side_game:
            for daily in await self.following.go_back(venue):
                self.history.mark_unread(daily)  # for the words typed since the result
        for next_venue in self.games.venues_in(venue.channel_id):
            self.wake(next_venue)

    async def _score_all(self, venue_id: int) -> None:
        """Score the guesses waiting in a game's channel, first any typed while the bot was away."""
        while (venue := self.games.cached_venue(venue_id)) and venue.opened_id:
            if self.history.is_unread(venue_id):
                await self._catch_up(venue)
            elif self.queue.has_waiting(venue_id):
                await self._score_next(venue)
            else:
                return

    async def _catch_up(self, venue: Venue) -> None:
        """Queue the guesses that the bot missed in a channel's history.

        If the game's final results are posted there already, the game is ended too.
        """
        try:
            reveal_id = await self.history.catch_up(venue)
        except DISCORD_ERRORS:
            self.timer.set(_ADVANCE, venue.id, RETRY_SECONDS)  # with no back-off: players wait
            raise
        if reveal_id and venue.game.phase is not Phase.REVEALED:
            self.posts.exists(post_of(venue, BeeControl.CARD), reveal_id)
            await self.games.end(venue.game, Ending.BY_HAND, time_of(reveal_id))

    async def _score_next(self, venue: Venue) -> None:
        """Score the next guess in a game's channel, and queue its answer and scoreboard edits.

        Congratulations are queued too, if it earned any.
        """
        guess, result = self.queue.take_next(venue.id)
        try:
            outcome = await self.queue.score(venue, guess)
        except Exception as error:
            if result:
                result.set_exception(error)
            elif isinstance(error, GameDeletedError):
                raise
            elif not isinstance(error, ForgottenError):
                log_failure(f"save a guess in game {venue.game.id}", error)
                self.feedback.not_saved(venue, guess)
            return
        if outcome is None:
            return
        scored, changed = outcome
        if result:
            result.set_result(scored)
        elif scored.owes_feedback:
            self.feedback.give(scored)
        for part, shown_in in product(scored.parts, changed):
            if shown_in.game.id == part.state.game.id:
                self._show_guess(part, shown_in)

    def _show_guess(self, scored: ScoredGuess, venue: Venue) -> None:
        """Schedule an edit of one channel's scoreboard after a guess, and any congratulations.

        Those go only to the channel of the guess and to the one in which the game started.
        """
        if venue.shown_version < venue.version or self.scoreboards.is_buried(venue.id):
            self.scoreboards.update_soon(venue.id)
        if venue.is_home or venue.id == scored.state.venue.id:
            self.cheers.add(scored, venue)
