"""Post the message that closes a game, once."""

from dataclasses import dataclass

from bot.bee.games import Games
from bot.bee.rules.model import Venue
from bot.bee.standing import group_record
from cogs.bee.controls import BeeControl
from cogs.bee.screens.reveal import morning_post, reveal
from cogs.channels.limiter import Priority
from cogs.channels.live import LiveMessages
from cogs.channels.posts import Post, Posts
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import now, time_of
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen


def reveal_post(venue: Venue) -> Post:
    """Describe a venue's reveal, so that it can be posted once and found again."""
    button_id = custom_id(BeeControl.CARD, venue.game.id)
    return Post(venue, button_id, venue.scoreboard_id or venue.read_id)


async def draw_reveal(games: Games, venue: Venue) -> Screen:
    """Draw the message that closes a venue's game, which for a daily is the morning post."""
    state = await games.state(venue.id)
    hive, game = await games.hive(state), state.game
    if venue.in_dm or game.day is None:
        return reveal(state, hive)
    return morning_post(state, hive, await group_record(games.db, game, game.day))


@dataclass
class Reveals:
    """Posts each ended game's reveal in its home venue, and records that its answers are out."""

    games: Games
    scoreboards: LiveMessages
    posts: Posts
    sender: Sender

    def found(self, venue: Venue, message_id: int) -> None:
        """Note that a venue's reveal is in its channel already, so that no second is posted."""
        self.posts.exists(reveal_post(venue), message_id)

    async def post(self, venue: Venue) -> list[Venue]:
        """Post a reveal unless it is there already, and return the venues that this changes."""
        post = reveal_post(venue)
        message_id = await self.posts.find(post) or await self._send(venue, post)
        changed = await self.games.reveal(venue.game, time_of(message_id) if message_id else now())
        self.posts.recorded(post)
        return changed

    async def _send(self, venue: Venue, post: Post) -> int | None:
        """Send a reveal and return its id. If that is refused, it replaces the scoreboard."""
        try:
            async with self.sender.reserve(Priority.POST):  # so that it has the last finds
                screen = await draw_reveal(self.games, venue)
                return await self.posts.send(post, screen)
        except RefusedError:
            await self.scoreboards.retire(venue.id, screen)
            return None
