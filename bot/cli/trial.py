"""`wordhive doctor --channel`: try, in a real channel, what the bot relies on Discord to do."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace

import discord

from bot.bee.pictures import draw_honeycomb
from bot.bee.rules.dealing import freeze
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import Find, Game, Mode, Venue
from bot.bee.rules.progress import GameState, Hive
from bot.solver import Lexicon
from cogs.bee.screens.scoreboard import server_scoreboard
from cogs.channels.refusals import Code
from cogs.ui.retrying import NETWORK_ERRORS

_LETTERS = "MAGLORU"
_WORD = "MORAL"
_REACTION = "✅"
_NOBODY = Hive(frozenset(), leaders=[], players=0)
_ADVICE: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: ". Copy the id of a text channel, not of its server",
    Code.MISSING_ACCESS: ". Invite the bot to that server, and give it View Channel there",
    Code.MISSING_PERMISSIONS: ". Give the bot its permissions in that channel's settings",
}


class _UnexpectedResultError(Exception):
    """Discord accepted a request, but did not do what the bot expects."""


class ChannelTrial:
    """Posts, edits, reacts to and deletes a test scoreboard, to see that Discord behaves."""

    def __init__(self, channel: discord.PartialMessageable) -> None:
        """Prepare a made-up Spelling Bee, whose scoreboard will be posted to test the channel."""
        self._channel, self._nonce = channel, secrets.token_hex(8)
        self._posted: list[discord.Message] = []
        # No game has the id 0, so the buttons do nothing.
        game = Game(
            id=0, server_id=0, channel_id=channel.id, honeycomb=_LETTERS, mode=Mode.TOGETHER
        )
        venue = Venue(id=0, game=game, channel_id=channel.id, letters=_LETTERS)
        puzzle = freeze(Lexicon.standard(), _LETTERS)
        self._state = GameState(venue, puzzle, [], {}, NO_CHANGES)

    async def run(self) -> AsyncIterator[tuple[str, str | None]]:
        """Test posting, editing, reacting and deleting in the channel, and yield each result.

        A result is the test's description, with why it failed or None if it passed. If nothing can
        be posted, the tests stop. No other failure stops the later ones.
        """
        steps: dict[str, Callable[[], Awaitable[None]]] = {
            "A scoreboard can be posted": self._post,
            "It can be edited": self._edit,
            "Its picture is still there, once": self._check_picture,
            "A reaction stays on it": self._react,
            "It is in the channel's history": self._read_history,
            "A repeated nonce makes no second post": self._repeat_nonce,
            "It can be deleted": self._clean_up,
        }
        for claim, step in steps.items():
            try:
                await step()
                yield claim, None
            except discord.HTTPException as error:
                said = f"Discord answered {error.status}, code {error.code}: {error.text}"
                yield claim, said + _ADVICE.get(error.code, "")
            except (_UnexpectedResultError, *NETWORK_ERRORS) as error:
                yield claim, str(error) or type(error).__name__
            if not self._posted:
                return

    async def _post(self) -> None:
        """Post the test scoreboard, with a nonce for spotting a repeat, and keep the message."""
        screen = server_scoreboard(self._state, _NOBODY, draw_honeycomb(_LETTERS), hears_chat=True)
        screen = replace(screen, text="A test by the bot's host. It will be gone in a moment.")
        message = await self._channel.send(**screen.to_send(), nonce=self._nonce)
        if message not in self._posted:
            self._posted.append(message)

    async def _edit(self) -> None:
        """Edit a found word into the test scoreboard, and check that the message shows it."""
        found = replace(self._state, finds=[Find(_WORD, None)])
        message = self._channel.get_partial_message(self._posted[0].id)
        screen = server_scoreboard(found, _NOBODY, None, hears_chat=True)
        edited = await message.edit(**screen.to_edit())
        if not any(field.value == _WORD.lower() for card in edited.embeds for field in card.fields):
            raise _UnexpectedResultError("The message does not show the edit")

    async def _check_picture(self) -> None:
        """Check that the edited scoreboard still has its picture, and has it only once.

        Discord leaves a file out of a message's attachments while an embed shows it.
        """
        message = await self._channel.fetch_message(self._posted[0].id)
        shown = [card.image.url for card in message.embeds if card.image.url]
        files = [*shown, *(file.url for file in message.attachments)]
        if not shown or any(url.startswith("attachment:") for url in shown):
            raise _UnexpectedResultError("The picture has gone from the embed")
        if (copies := len({url.partition("?")[0] for url in files})) > 1:
            raise _UnexpectedResultError(f"The message has {copies} pictures")

    async def _react(self) -> None:
        """Add a reaction to the test scoreboard, and check that it stays there."""
        await self._posted[0].add_reaction(_REACTION)
        message = await self._channel.fetch_message(self._posted[0].id)
        if _REACTION not in [reaction.emoji for reaction in message.reactions]:
            raise _UnexpectedResultError("The reaction is not on the message")

    async def _read_history(self) -> None:
        """Check that the test scoreboard can be found in the channel's history."""
        history = self._channel.history(limit=10, after=discord.Object(self._posted[0].id - 1))
        if self._posted[0] not in [message async for message in history]:
            raise _UnexpectedResultError("The history lacks it; the bot needs Read Message History")

    async def _repeat_nonce(self) -> None:
        """Post the scoreboard again with the same nonce, and check that no second one appears."""
        await self._post()
        if len(self._posted) > 1:
            raise _UnexpectedResultError("Discord posted it again")

    async def _clean_up(self) -> None:
        """Delete every test message that was posted in the channel."""
        for message in self._posted:
            await message.delete()
