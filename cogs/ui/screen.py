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
    """A message."""

    text: str | None = None
    embed: discord.Embed | None = None
    upload: Upload | None = None
    rows: Sequence[Sequence[Control]] = ()

    def without_embed(self) -> "Screen":
        """The same in plain text."""
        if self.embed is None:
            return self
        parts = [self.text, self.embed.title and f"**{self.embed.title}**", self.embed.description]
        parts += [f"**{field.name}**\n{field.value}" for field in self.embed.fields]
        parts.append(self.embed.footer.text)
        return replace(self, text=cut("\n".join(filter(None, parts)), LONGEST_MESSAGE), embed=None)

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for sending it."""
        parts = {
            "content": self.text,
            "embeds": self._embeds(),
            "view": self._view(),
            "files": self._files(),
        }
        present = {key: value for key, value in parts.items() if value}
        return present | {"allowed_mentions": discord.AllowedMentions.none()}

    def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for turning another message into it."""
        keep_file = self.upload is not None and self.upload.data is None
        return {
            "content": self.text,
            "embeds": self._embeds(),
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions.none(),
        } | ({} if keep_file else {"attachments": self._files()})

    def _embeds(self) -> list[discord.Embed]:
        if not (self.embed and self.upload and self.upload.name.endswith(".png")):
            return [self.embed] if self.embed else []
        card, url = self.embed.copy(), f"attachment://{self.upload.name}"
        if not self.upload.leads:
            return [card.set_image(url=url)]
        head, card.title = embed(card.title or "").set_image(url=url), None
        return [head, card]

    def _files(self) -> list[discord.File]:
        if self.upload is None or self.upload.data is None:
            return []
        alt = self.upload.alt and cut(self.upload.alt, 1024)
        return [discord.File(io.BytesIO(self.upload.data), self.upload.name, description=alt)]

    def _view(self) -> discord.ui.View | None:
        """A stopped view, which discord.py draws but does not keep. `Controls` handles presses."""
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for control in row:
                control.row = number
                view.add_item(control)
        view.stop()
        return view if view.children else None


def embed(title: str, description: str = "", footer: str = "", **fields: str) -> discord.Embed:
    """An embed in the bot's color. Fields with no text are left out."""
    made = discord.Embed(title=title, description=description or None, color=COLOR)
    for heading, text in fields.items():
        if text:
            made.add_field(name=heading, value=text, inline=False)
    return made.set_footer(text=footer) if footer else made


async def defer_reply(interaction: Interaction, *, private: bool = True) -> None:
    """Promise a new message. Whether it is private cannot change afterwards."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await interaction.response.defer(ephemeral=private, thinking=True)
    interaction.extras["thinking"] = "private" if private else "public"


async def defer_update(interaction: Interaction) -> None:
    """Promise an update to the message whose control was used."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await interaction.response.defer()


async def show(interaction: Interaction, screen: Screen | str, *, private: bool = True) -> None:
    """Answer a deferred interaction, or at once one that was not."""
    screen = Screen(screen) if isinstance(screen, str) else screen
    if interaction.response.is_done():
        await show_deferred(interaction, screen)
    else:
        await interaction.response.send_message(**screen.to_send(), ephemeral=private)


async def show_deferred(interaction: Interaction, screen: Screen) -> discord.Message:
    """Answer a deferred interaction. This needs no permission, and no turn at the limiter."""
    size = len(screen.upload.data or b"") if screen.upload else 0

    async def edit() -> discord.Message:
        async with asyncio.timeout(TIMEOUT_SECONDS + size / _SLOWEST_UPLOAD):
            return await interaction.edit_original_response(**screen.to_edit())

    message = await retried(edit)
    interaction.extras.pop("thinking", None)
    return message
