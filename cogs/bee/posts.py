"""Messages that must appear once, even if the bot is killed just after sending one.

A nonce covers a repeat within minutes. After that, the message is looked for in the channel's
history, where its first button gives it away.
"""

from bot.bee.rules.model import Game
from cogs.bee.names import Act
from cogs.bee.reading import leads_with
from cogs.channels.sender import Sender
from cogs.ui.screen import Screen

#: The kinds of message, each by its first button.
SCOREBOARD, REVEAL = Act.GUESS, Act.CARD


class Posts:
    """Keeps track of which posts may be in a channel without being in the database."""

    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._unconfirmed: set[tuple[int, Act]] = set()

    def may_exist(self, game: Game, kind: Act) -> None:
        """Note that a post is being made, or that an earlier process may have been making it."""
        self._unconfirmed.add((game.id, kind))

    def confirm(self, game: Game, kind: Act) -> None:
        """Note that whatever was posted is known."""
        self._unconfirmed.discard((game.id, kind))

    async def find(self, game: Game, kind: Act) -> int | None:
        """The id of a post that was made and not recorded. With no such chance, it asks nothing."""
        if (game.id, kind) in self._unconfirmed:
            async for message in self._sender.history(game, game.scoreboard_id or game.read_id):
                if message.author.id == self._sender.own_id and leads_with(message, kind, game):
                    return message.id
            self.confirm(game, kind)
        return None

    async def send(
        self, game: Game, kind: Act, screen: Screen, ping_role: int | None = None
    ) -> int:
        """Post a message, which stays unconfirmed until the caller has recorded it."""
        self.may_exist(game, kind)
        key = (kind.value, game.id, game.scoreboard_id)
        return (await self._sender.send(game, screen, key=key, ping_role=ping_role)).id
