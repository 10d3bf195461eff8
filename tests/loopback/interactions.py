"""Commands, presses and forms, and the private or public messages that answer them."""

from dataclasses import dataclass

from tests.loopback import payloads

COMMAND, PRESS, SUBMISSION = 2, 3, 5
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9


@dataclass
class Exchange:
    """One interaction, and what has come of it."""

    channel: int
    #: The message whose control was used.
    on: dict | None
    #: The message that the bot edits through this interaction, and whether a new one is private.
    original: dict | None = None
    is_private: bool = True
    #: The latest message or form that its sender was shown.
    shown: dict | None = None


class Interactions:
    def __init__(self, server):
        self.server = server
        self.exchanges = {}

    async def send(self, channel, author, kind, data, on=None):
        interaction = payloads.interaction(channel, author, kind, data, on)
        self.exchanges[interaction["token"]] = Exchange(channel, on)
        guild = payloads.guild_of(channel)
        await self.server.gateway.emit(guild, "INTERACTION_CREATE", interaction)
        return interaction["token"]

    async def acknowledge(self, token, kind, body):
        exchange = self.exchanges[token]
        self.server.answers[token] = None
        if kind in (REPLY, DEFERRED_REPLY):
            exchange.is_private = _is_private(body)
        else:
            exchange.original = exchange.on
        if kind in (REPLY, UPDATE):
            await self.edit_original(token, body)
        elif kind == FORM:
            self.server.answers[token] = exchange.shown = body

    async def edit_original(self, token, body):
        exchange = self._answered(token, body)
        if exchange.original is None:
            exchange.original = await self._new(exchange.channel, body, exchange.is_private)
        elif _is_private(exchange.original):
            exchange.original = payloads.edited(exchange.original, body)
        else:
            self.server.change(exchange.original["id"], body)
        exchange.shown = exchange.original
        return exchange.shown

    async def follow_up(self, token, body):
        exchange = self._answered(token, body)
        exchange.shown = await self._new(exchange.channel, body, _is_private(body))
        return exchange.shown

    def withdraw(self, token):
        original = self.exchanges[token].original
        if original and not _is_private(original):
            self.server.remove(original["id"])

    def _answered(self, token, body):
        del self.server.answers[token]  # a token is unknown unless its interaction was acknowledged
        self.server.answers[token] = body
        return self.exchanges[token]

    async def _new(self, channel, body, is_private):
        if is_private:
            return payloads.message(channel, payloads.BOT_ID, body) | {"flags": payloads.EPHEMERAL}
        return await self.server.publish(channel, body)


def _is_private(message):
    return bool(message.get("flags", 0) & payloads.EPHEMERAL)
