"""Buttons, menus and forms that keep all of their state in their ids, and so outlive a restart.

An id is `act:owner:argument:argument`. An owner of 0 lets anybody press. Each feature names its
own acts, in an enum whose values are never renamed.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, TypeVar

import discord

from bot.solver import InputError
from cogs.ui.errors import report
from cogs.ui.screen import Control, Interaction
from cogs.ui.text import cut

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

#: The one answer to a control that the bot does not know, such as one from an earlier version.
STALE = (
    "That no longer works. Run its command again: /bee for the game, /board show for your board, "
    "or /help to see the others."
)
MOST_OPTIONS = 25
_LONGEST_ID = 100
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class SharedControl(StrEnum):
    """Controls that any feature's screen may have. Old messages hold these names."""

    DEFINE = auto()
    SUGGEST = auto()
    SHARE = auto()
    CANCEL = auto()


def handles(act: StrEnum) -> Callable[[H], H]:
    """Mark a cog's method as an act's handler. Its `int` and `str` parameters come from the id."""

    def mark(method: H) -> H:
        method.__dict__["act"] = act
        return method

    return mark


class Controls:
    """Sends each press to the handler that a feature registered for it."""

    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}

    def register(self, cog: object) -> None:
        """Take a cog's `@handles` methods."""
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if act := getattr(method, "act", None):
                if act in self.handlers:
                    raise ValueError(f"Two controls are called {act!r}")
                self.handlers[act] = method

    async def dispatch(self, interaction: Interaction) -> None:
        """Run the handler for a press, if the presser may."""
        if interaction.type not in _PRESSES:
            return
        try:
            handler, owner, arguments = read_id(_data(interaction)["custom_id"], self.handlers)
            if owner not in (0, interaction.user.id):
                raise InputError(
                    "That belongs to somebody else. Run the command yourself to get your own."
                )
            await handler(interaction, *arguments)
        except Exception as error:
            await report(interaction, error)


def custom_id(act: StrEnum, *arguments: int | str, owner: int = 0) -> str:
    """The id for an act."""
    packed = ":".join([act, f"{owner:x}", *map(str, arguments)])
    if len(packed) > _LONGEST_ID:
        raise InputError(
            "That is more than Discord lets me remember at once. Drop a filter or two."
        )
    return packed


def read_id(packed: str, handlers: dict[str, Handler]) -> tuple[Handler, int, list[int | str]]:
    """An id's handler, owner and arguments."""
    found = re.fullmatch(r"([a-z_]+):([0-9a-f]{1,16})((?::[ -9;-~]*)*)", packed)
    handler = handlers.get(found[1]) if found else None
    if found is None or handler is None:
        raise InputError(STALE)
    texts = found[3].split(":")[1:]
    _, *kinds = (each.annotation for each in inspect.signature(handler).parameters.values())
    if len(texts) != len(kinds):
        raise InputError(STALE)
    pairs = list(zip(kinds, texts, strict=True))
    if any(kind is int and not re.fullmatch("-?[0-9]{1,18}", text) for kind, text in pairs):
        raise InputError(STALE)
    try:
        return handler, int(found[2], 16), [kind(text) for kind, text in pairs]
    except ValueError:
        raise InputError(STALE) from None


def button(
    label: str,
    act: StrEnum,
    *arguments: int | str,
    owner: int = 0,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
) -> Control:
    """A button."""
    packed = custom_id(act, *arguments, owner=owner)
    return discord.ui.Button(label=cut(label, 80), custom_id=packed, style=style, disabled=disabled)


def menu(
    prompt: str,
    options: Iterable[tuple[str, str]],
    act: StrEnum,
    *arguments: int | str,
    owner: int = 0,
    selected: str | None = None,
) -> list[Control]:
    """A row with a menu of the first 25 (label, value) options, or an empty row without any."""
    shown = [
        discord.SelectOption(label=cut(label, 100), value=value, default=value == selected)
        for label, value in list(options)[:MOST_OPTIONS]
    ]
    packed = custom_id(act, *arguments, owner=owner)
    return [discord.ui.Select(placeholder=prompt, options=shown, custom_id=packed)] if shown else []


def define_menu(words: Iterable[str]) -> list[Control]:
    """A row that offers definitions."""
    return menu("Define a word…", ((word, word) for word in words), SharedControl.DEFINE)


def confirmation(label: str, act: StrEnum, *arguments: int | str, owner: int) -> list[Control]:
    """A row that asks before something that cannot be undone."""
    return [
        button(label, act, *arguments, owner=owner, style=discord.ButtonStyle.danger),
        button("Cancel", SharedControl.CANCEL, owner=owner),
    ]


def nearest_page(pages: int, wanted: int) -> int:
    """The nearest page that exists, counting from 0."""
    return max(0, min(wanted, pages - 1))


def page_note(page: int, pages: int) -> str:
    """`Page 2 of 5`, or nothing for a single page."""
    return f"Page {page + 1} of {pages}" if pages > 1 else ""


def pager(page: int, pages: int, act: StrEnum, *arguments: int | str, owner: int) -> list[Control]:
    """Previous and Next, which pass the page last. A single page has neither."""
    if pages <= 1:
        return []
    return [
        button("Previous", act, *arguments, page - 1, owner=owner, disabled=page == 0),
        button("Next", act, *arguments, page + 1, owner=owner, disabled=page + 1 == pages),
    ]


async def show_form(
    interaction: Interaction,
    title: str,
    boxes: "Mapping[str, discord.ui.TextInput[Any]]",
    packed: str,
) -> None:
    """Show a form, with its boxes by their labels."""
    form = discord.ui.Modal(title=title, custom_id=packed)
    for label, box in boxes.items():
        form.add_item(discord.ui.Label(text=label, component=box))
    form.stop()
    await interaction.response.send_modal(form)


def chosen_values(interaction: Interaction) -> Sequence[str]:
    """The values picked in a menu."""
    return list(_data(interaction).get("values", []))


def chosen_value(interaction: Interaction) -> str:
    """The one value picked in a menu."""
    if len(values := chosen_values(interaction)) != 1:
        raise InputError(STALE)
    return values[0]


def chosen_number(interaction: Interaction) -> int:
    """The one number picked in a menu."""
    if not (text := chosen_value(interaction)).isdecimal():
        raise InputError(STALE)
    return int(text)


def typed(interaction: Interaction, box: str) -> str:
    """Return the text that was typed in one box of the submitted form."""
    for row in _data(interaction)["components"]:
        field = row.get("component", {})
        if field.get("custom_id") == box:
            return str(field.get("value") or "")
    raise InputError(STALE)


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})
