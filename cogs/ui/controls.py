"""Buttons, menus and forms that keep all of their state in their ids, and so outlive a restart.

A control's id is `action:owner:argument:argument`. The action picks the handler, and is a member
of the feature's own enum. The owner is the only person who may press, or 0 for anybody.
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
_ID = re.compile(r"(?P<action>[a-z_]+):(?P<owner>[0-9a-f]{1,16})(?P<arguments>(?::[ -9;-~]*)*)")
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class SharedControl(StrEnum):
    """The controls that any feature's screen may have."""

    DEFINE = auto()
    SUGGEST = auto()
    SHARE = auto()
    CANCEL = auto()


def handles(action: StrEnum) -> Callable[[H], H]:
    """Return a decorator that marks a cog's method as the handler of one kind of control.

    The method takes the interaction, then one parameter for each argument in the control's id. Each
    argument is converted to its parameter's type.
    """

    def mark(method: H) -> H:
        """Note the action on the method, where `Controls.register` will find it."""
        method.__dict__["action"] = action
        return method

    return mark


class Controls:
    """Sends each press to the handler that a feature registered for it."""

    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}

    def register(self, cog: object) -> None:
        """Add each method of a cog that is marked with `@handles` as its control's handler."""
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if action := getattr(method, "action", None):
                if action in self.handlers:
                    raise ValueError(f"Two controls are called {action!r}")
                self.handlers[action] = method

    async def dispatch(self, interaction: Interaction) -> None:
        """Run the handler for a button, menu or form, and tell the person of any error.

        A control that was made for one person refuses everybody else. Slash commands are ignored.
        """
        if interaction.type not in _PRESSES:
            return
        try:
            handler, owner, arguments = read_id(_payload(interaction)["custom_id"], self.handlers)
            if owner not in (0, interaction.user.id):
                raise InputError(
                    "That belongs to somebody else. Run the command yourself to get your own."
                )
            await handler(interaction, *arguments)
        except Exception as error:
            await report(interaction, error)


def custom_id(action: StrEnum, *arguments: int | str, owner: int = 0) -> str:
    """Return the id of a button, menu or form, which holds its action and handler's arguments.

    `owner` is the only person who may use it, or 0 for anybody. Raise InputError if the id is too
    long for Discord.
    """
    packed = ":".join([action, f"{owner:x}", *map(str, arguments)])
    if len(packed) > _LONGEST_ID:
        raise InputError(
            "That is more than Discord lets me remember at once. Drop a filter or two."
        )
    return packed


def read_id(packed: str, handlers: dict[str, Handler]) -> tuple[Handler, int, list[int | str]]:
    """Split a control's id into its handler, its owner's id and the handler's arguments.

    Raise InputError if the action is unknown, or if the arguments do not fit its handler.
    """
    found = _ID.fullmatch(packed)
    if found is None or found["action"] not in handlers:
        raise InputError(STALE)
    handler = handlers[found["action"]]
    texts = found["arguments"].split(":")[1:]
    _interaction, *parameters = inspect.signature(handler).parameters.values()
    if len(texts) != len(parameters):
        raise InputError(STALE)
    arguments = [
        _read_argument(text, parameter.annotation)
        for text, parameter in zip(texts, parameters, strict=True)
    ]
    return handler, int(found["owner"], 16), arguments


def _read_argument(text: str, kind: type[int] | type[str]) -> int | str:
    """Convert one part of a control's id to the type that its handler asks for, or refuse it."""
    if kind is int and not re.fullmatch("-?[0-9]{1,18}", text):  # SQLite holds 18 digits.
        raise InputError(STALE)
    try:
        return kind(text)
    except ValueError:
        raise InputError(STALE) from None


def button(
    label: str,
    action: StrEnum,
    *arguments: int | str,
    owner: int = 0,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
) -> Control:
    """Make a button that calls an action's handler with these arguments when it is pressed.

    `owner` is the only person who may press it, or 0 for anybody.
    """
    packed = custom_id(action, *arguments, owner=owner)
    return discord.ui.Button(label=cut(label, 80), custom_id=packed, style=style, disabled=disabled)


def menu(
    prompt: str,
    options: Iterable[tuple[str, str]],
    action: StrEnum,
    *arguments: int | str,
    owner: int = 0,
    selected: str | None = None,
    details: Mapping[str, str] | None = None,
) -> list[Control]:
    """Make a row with a menu of the first 25 (label, value) options, or an empty row with none.

    A pick calls the action's handler with `arguments`, and only `owner` may pick, unless that is 0.
    `selected` is the value shown as picked, and `details` has a second line for some values.
    """
    shown = [
        discord.SelectOption(
            label=cut(label, 100),
            value=value,
            description=cut((details or {}).get(value, ""), 100) or None,
            default=value == selected,
        )
        for label, value in list(options)[:MOST_OPTIONS]
    ]
    packed = custom_id(action, *arguments, owner=owner)
    return [discord.ui.Select(placeholder=prompt, options=shown, custom_id=packed)] if shown else []


def define_menu(words: Iterable[str]) -> list[Control]:
    """Make a row with a menu of words, in which picking one shows its definition."""
    return menu("Define a word…", ((word, word) for word in words), SharedControl.DEFINE)


def confirmation(label: str, action: StrEnum, *arguments: int | str, owner: int) -> list[Control]:
    """Make a row with a red button that confirms a lasting action, and a Cancel button.

    Only the person whose id is `owner` may press them.
    """
    return [
        button(label, action, *arguments, owner=owner, style=discord.ButtonStyle.danger),
        button("Cancel", SharedControl.CANCEL, owner=owner),
    ]


def nearest_page(pages: int, wanted: int) -> int:
    """Return the existing page that is nearest to the wanted one, counting from 0."""
    return max(0, min(wanted, pages - 1))


def page_note(page: int, pages: int) -> str:
    """Return a note such as `Page 2 of 5`, or an empty text if there is only one page."""
    return f"Page {page + 1} of {pages}" if pages > 1 else ""


def pager(
    page: int, pages: int, action: StrEnum, *arguments: int | str, owner: int
) -> list[Control]:
    """Make the Previous and Next buttons, or none if there is only one page.

    Each button passes the page that it turns to as its handler's last argument.
    """
    if pages <= 1:
        return []
    return [
        button("Previous", action, *arguments, page - 1, owner=owner, disabled=page == 0),
        button("Next", action, *arguments, page + 1, owner=owner, disabled=page + 1 == pages),
    ]


async def show_form(
    interaction: Interaction,
    title: str,
    boxes: "Mapping[str, discord.ui.TextInput[Any]]",
    packed: str,
) -> None:
    """Open a form with these text boxes, keyed by their labels.

    `packed` is the form's id from `custom_id`, which names the handler of its submission.
    """
    form = discord.ui.Modal(title=title, custom_id=packed)
    for label, box in boxes.items():
        form.add_item(discord.ui.Label(text=label, component=box))
    form.stop()  # discord.py keeps no stopped form, and `Controls` handles its submission.
    await interaction.response.send_modal(form)


def chosen_values(interaction: Interaction) -> Sequence[str]:
    """Return all of the values that the person picked in a menu."""
    return list(_payload(interaction).get("values", []))


def chosen_value(interaction: Interaction) -> str:
    """Return the one value that the person picked in a menu. Refuse none or several."""
    if len(values := chosen_values(interaction)) != 1:
        raise InputError(STALE)
    return values[0]


def chosen_number(interaction: Interaction) -> int:
    """Return the one value that the person picked in a menu, as a whole number."""
    if not (text := chosen_value(interaction)).isdecimal():
        raise InputError(STALE)
    return int(text)


def typed(interaction: Interaction, box: str) -> str:
    """Return the text that was typed in one box of the submitted form."""
    for row in _payload(interaction)["components"]:
        field = row.get("component", {})
        if field.get("custom_id") == box:
            return str(field.get("value") or "")
    raise InputError(STALE)


def _payload(interaction: Interaction) -> dict[str, Any]:
    """Return the raw data that Discord sent with an interaction, as a plain dictionary."""
    return dict(interaction.data or {})
