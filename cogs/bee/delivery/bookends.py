"""The messages that go before and after a server's game in a DM, each of them once."""

from contextlib import suppress
from dataclasses import dataclass

from bot.bee import dmdetails
from bot.bee.games import Games
from bot.bee.rules.model import Venue
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.messages import draw_reveal, post_of
from cogs.bee.screens.dm import morning_dm
from cogs.channels.posts import Post, Posts
from cogs.channels.refusals import RefusedError
from cogs.ui.controls import custom_id
from cogs.ui.screen import Screen


@dataclass
class Bookends:
    """Posts a subscriber's morning message, and the result of a side game."""

    games: Games
    posts: Posts

    async def post_morning(self, venue: Venue) -> None:
        """Tell a subscriber how the last daily went, before today's scoreboard is posted.

        `venue` is today's daily in their DM.
        """
        if yesterday := await dmdetails.yesterday(self.games, venue.game, venue.player_id):
            first_button = custom_id(BeeControl.MISSED_CLUES, yesterday.state.game.id)
            post = Post(venue, first_button, venue.read_id)
            if self.posts.is_unrecorded(post_of(venue, BeeControl.GUESS)):
                self.posts.may_exist(post)  # whoever may have sent the scoreboard sent this first
            await self._post_once(post, morning_dm(yesterday))
        await self.games.mark_morning_sent(venue)

    async def post_result(self, venue: Venue) -> None:
        """Post the result of a server's game in a DM that played it to its end."""
        screen = await draw_reveal(self.games, venue)
        with suppress(RefusedError):
            await self._post_once(post_of(venue, BeeControl.CARD), screen)

    async def _post_once(self, post: Post, screen: Screen) -> None:
        """Send a message unless it is in its DM already. Raise RefusedError if the DM is closed."""
        try:
            if not await self.posts.find(post):
                await self.posts.send(post, screen)
        except RefusedError as error:
            if error.is_about_channel:
                raise
        self.posts.recorded(post)
