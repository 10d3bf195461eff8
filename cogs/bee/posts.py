"""Messages that must appear once, even if the bot is killed just after sending one.

A nonce covers a repeat within minutes. After that, the message is looked for in the channel's
history, where its first button gives it away.
"""

import logging

from bot.bee.rules.model import Game
from cogs.bee.names import Act
from cogs.bee.patience import Patience
from cogs.bee.reading import game_named
from cogs.channels.sender import Sender
from cogs.ui.errors import EXPECTED_ERRORS
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

#: The kinds of message, each by its first button.
SCOREBOARD, REVEAL = Act.GUESS, Act.CARD


class Posts:
    """Keeps track of which posts may be in a channel without being in the database."""

    def __init__(self, sender: Sender, patience: Patience) -> None:
        self._sender, self._patience = sender, patience
        #: Each with its id, once that is known.
        self._unconfirmed: dict[tuple[int, Act], int | None] = {}

    def may_exist(self, game: Game, kind: Act) -> None:
        """Note that a post is being made, or that an earlier process may have been making it."""
        self._unconfirmed[game.id, kind] = None

    def confirm(self, game: Game, kind: Act) -> None:
        """Note that whatever was posted is known."""
        self._unconfirmed.pop((game.id, kind), None)

    async def find(self, game: Game, kind: Act) -> int | None:
        """The id of a post that was made and not recorded. With no such chance, it asks nothing."""
        if (game.id, kind) not in self._unconfirmed:
            return None
        if message_id := self._unconfirmed[game.id, kind]:
            return message_id
        try:
            async for message in self._sender.history(game, game.scoreboard_id or game.read_id):
                if (
                    message.author.id == self._sender.own_id
                    and game_named(message, kind) == game.id
                ):
                    self._unconfirmed[game.id, kind] = message.id
                    return message.id
        except EXPECTED_ERRORS:
            if not self._patience.has_run_out(game.channel_id):
                raise
            log.warning("Game %d: gave up on looking for an earlier post", game.id)
        self.confirm(game, kind)
        return None

    async def send(
        self, game: Game, kind: Act, screen: Screen, ping_role: int | None = None
    ) -> int:
        """Post a message, which stays unconfirmed until the caller has recorded it."""
        self.may_exist(game, kind)
        key = (kind.value, game.id, game.scoreboard_id or game.read_id)
        message = await self._sender.send(game, screen, key=key, ping_role=ping_role)
        self._unconfirmed[game.id, kind] = message.id
        return message.id
