"""One message as a value, and the ways to answer an interaction with it."""

import asyncio
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import discord

from cogs.ui.retrying import TIMEOUT_SECONDS, retried
from cogs.ui.text import cut

Interaction: TypeAlias = discord.Interaction[discord.Client]
Control: TypeAlias = discord.ui.Item[discord.ui.View]

COLOR = 0xFFB627
LONGEST_MESSAGE = 2000
_SLOWEST_UPLOAD = 100_000  # bytes a second


@dataclass(frozen=True)
class Upload:
    """A file to attach, with its alt text. With no data, it is one that the message has already."""

    name: str
    data: bytes | None
    alt: str | None = None
    #: A picture goes at the foot of its message's embed, unless it is to lead, under the title.
    leads: bool = False


@dataclass(frozen=True)
class Screen:
    """The content of one Discord message: its text, embed, file and rows of controls."""

    text: str | None = None
    embed: discord.Embed | None = None
    upload: Upload | None = None
    rows: Sequence[Sequence[Control]] = ()

    def without_embed(self) -> "Screen":
        """Return this screen with its embed turned into plain text, for where embeds are barred."""
        if self.embed is None:
            return self
        parts = [self.text, self.embed.title and f"**{self.embed.title}**", self.embed.description]
        parts += [f"**{field.name}**\n{field.value}" for field in self.embed.fields]
        parts.append(self.embed.footer.text)
        return replace(self, text=cut("\n".join(filter(None, parts)), LONGEST_MESSAGE), embed=None)

    def to_send(self) -> dict[str, Any]:
        """Return the keyword arguments with which discord.py sends this screen as a new message."""
        parts = {
            "content": self.text,
            "embeds": self._embeds(),
            "view": self._view(),
            "files": self._files(),
        }
        present = {key: value for key, value in parts.items() if value}
        return present | {"allowed_mentions": discord.AllowedMentions.none()}

    def to_edit(self) -> dict[str, Any]:
        """Return the keyword arguments with which discord.py edits a message into this screen."""
        arguments: dict[str, Any] = {
            "content": self.text,
            "embeds": self._embeds(),
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        keeps_its_file = self.upload is not None and self.upload.data is None
        if not keeps_its_file:
            arguments["attachments"] = self._files()
        return arguments

    def _embeds(self) -> list[discord.Embed]:
        """Return the message's embeds, with an attached PNG shown as an embed's picture.

        A picture that leads takes the title into a first embed of its own, above the text.
        """
        if not (self.embed and self.upload and self.upload.name.endswith(".png")):
            return [self.embed] if self.embed else []
        card, url = self.embed.copy(), f"attachment://{self.upload.name}"
        if not self.upload.leads:
            return [card.set_image(url=url)]
        head = embed(card.title or "").set_image(url=url)
        card.title = None
        return [head, card]

    def _files(self) -> list[discord.File]:
        """Return the upload as a list of one file to send, or an empty list if it has no data."""
        if self.upload is None or self.upload.data is None:
            return []
        alt = self.upload.alt and cut(self.upload.alt, 1024)
        return [discord.File(io.BytesIO(self.upload.data), self.upload.name, description=alt)]

    def _view(self) -> discord.ui.View | None:
        """Lay the rows of controls out as a discord.py view, or return None if there are none.

        The view is stopped, so discord.py draws it but does not keep it. `Controls` handles
        presses.
        """
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for control in row:
                control.row = number
                view.add_item(control)
        view.stop()
        return view if view.children else None


def embed(title: str, description: str = "", footer: str = "", **fields: str) -> discord.Embed:
    """Make an embed in the bot's color, with a field for each keyword that has any text."""
    made = discord.Embed(title=title, description=description or None, color=COLOR)
    for heading, text in fields.items():
        if text:
            made.add_field(name=heading, value=text, inline=False)
    return made.set_footer(text=footer) if footer else made


async def defer_reply(interaction: Interaction, *, private: bool = True) -> None:
    """Acknowledge an interaction, and promise to answer it with a new message.

    Whether that message is private cannot change afterwards.
    """
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await interaction.response.defer(ephemeral=private, thinking=True)
    interaction.extras["thinking"] = "private" if private else "public"


async def defer_update(interaction: Interaction) -> None:
    """Acknowledge a control's use, and promise to update the message that it is on."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await interaction.response.defer()


async def show(interaction: Interaction, screen: Screen | str, *, private: bool = True) -> None:
    """Answer an interaction with a screen or a text.

    A deferred interaction gets the answer that it was promised. Any other gets a new message, which
    is private unless `private` is False.
    """
    screen = Screen(screen) if isinstance(screen, str) else screen
    if interaction.response.is_done():
        await show_deferred(interaction, screen)
    else:
        await interaction.response.send_message(**screen.to_send(), ephemeral=private)


async def show_privately(interaction: Interaction, screen: Screen, stand_in: str) -> None:
    """Show a screen to an interaction's sender alone, even if a public answer was promised.

    A follow-up can be private only once that answer has been given. So the channel sees the text
    `stand_in` for a moment, and then it is deleted.
    """
    thinking = interaction.extras.get("thinking")
    if not interaction.response.is_done() or thinking == "private":
        await show(interaction, screen)
        return
    if thinking:
        await show(interaction, stand_in)
    await interaction.followup.send(**screen.to_send(), ephemeral=True)
    if thinking:
        await interaction.delete_original_response()


async def show_deferred(interaction: Interaction, screen: Screen) -> discord.Message:
    """Fill in a deferred interaction's answer, with retries, and return the message.

    This needs no permission in the channel, and does not wait for the bot's own rate limiter.
    """
    size = len(screen.upload.data or b"") if screen.upload else 0

    async def edit() -> discord.Message:
        """Make one try at editing the answer, allowing more time for a larger upload."""
        async with asyncio.timeout(TIMEOUT_SECONDS + size / _SLOWEST_UPLOAD):
            return await interaction.edit_original_response(**screen.to_edit())

    message = await retried(edit)
    interaction.extras.pop("thinking", None)
    return message
