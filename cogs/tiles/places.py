"""The places where a typed word fits, numbered on one picture, and the controls that pick one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import discord

from bot.advising.picture import Outline
from bot.solver.tiles.board import Start
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.placing import Placement
from cogs.tiles import wording
from cogs.tiles.pictures import Highlights
from cogs.ui.controls import MOST_OPTIONS, button, menu
from cogs.ui.screen import Control
from cogs.ui.text import and_list, censored, count

_MOST_BUTTONS = 5


@dataclass(frozen=True)
class Offer:
    """The places where a typed word fits, likeliest first, and the one that is being looked at."""

    fits: Sequence[Placement]
    #: The `key` of the place that the player has picked, once they have.
    wanted: str = ""
    #: Whether the points are a secret, which no text may give away.
    hides_points: bool = False

    @property
    def picked(self) -> Placement:
        """The place that the player has picked, or else the likeliest."""
        return next((fit for fit in self.fits if self.key(fit) == self.wanted), self.fits[0])

    @property
    def likely(self) -> Sequence[Placement]:
        """The places that make no word which the list lacks, or all of them if there is none."""
        return [fit for fit in self.fits if not fit.unknown] or self.fits

    @property
    def numbers(self) -> dict[str, int]:
        """The number, from 1, that the picture and the menu give each likely start of the word.

        Moves that differ only in their blanks share one.
        """
        squares = dict.fromkeys(fit.at for fit in self.likely[:MOST_OPTIONS])
        return {at: number for number, at in enumerate(squares, 1)}

    def key(self, fit: Placement) -> str:
        """Return the text that names one placement of the word in a menu or in a button's id."""
        return fit.at if fit.written.isupper() else f"{fit.at} {fit.written}"

    def highlights(self, *, lights_likeliest: bool) -> Highlights:
        """Return what to mark on the board: the word where it was picked, or its places numbered.

        The places are numbered while there are several and none is picked. With `lights_likeliest`,
        the word is then also drawn in the first of them.
        """
        picked = self.picked
        about_picked = f"{picked.written} is highlighted at {picked.at}."
        if self.wanted or len(self.likely) == 1:
            return Highlights(picked.tiles, about=about_picked)
        length = len(picked.written)
        outlines = [Outline(Start.parse(at), length, number) for at, number in self.numbers.items()]
        about = f"Outlined and numbered: {', '.join(self.numbers)}."
        if not lights_likeliest:
            return Highlights(outlines=outlines, about=about)
        outlines[0] = Outline(outlines[0].start, length)  # its badge would hide a letter
        return Highlights(picked.tiles, outlines, f"{about_picked} {about}")


def places_menu(offer: Offer, action: StrEnum, *arguments: int | str, owner: int) -> list[Control]:
    """Return a row with a menu of the places where a typed word fits, numbered as on the board.

    A pick by `owner` calls the action's handler, and its value is that place's `Offer.key`.
    """
    options = [(_label(offer, fit), offer.key(fit)) for fit in offer.fits[:MOST_OPTIONS]]
    selected = offer.key(offer.picked)
    return menu("Another place…", options, action, *arguments, owner=owner, selected=selected)


def place_rows(
    offer: Offer, action: StrEnum, *arguments: int | str, owner: int
) -> list[list[Control]]:
    """Return the rows that pick one of several legal places: buttons, and a menu if there are many.

    A button takes one tap where a menu takes two. The action's handler is given the arguments and
    then a place's key, which is empty if the place was picked from the menu.
    """
    if len(offer.fits) == 1:
        return []
    buttons = []
    for fit in offer.fits[:_MOST_BUTTONS]:
        style = (
            discord.ButtonStyle.primary if fit is offer.picked else discord.ButtonStyle.secondary
        )
        label = f"#{offer.numbers[fit.at]}"
        buttons.append(button(label, action, *arguments, offer.key(fit), owner=owner, style=style))
    if len(offer.fits) <= _MOST_BUTTONS:
        return [buttons]
    return [buttons, places_menu(offer, action, *arguments, "", owner=owner)]


def preview_lines(offer: Offer, all_words: Sequence[str]) -> list[str]:
    """Describe a move before it is played: its word, points, square and other possible places.

    `all_words` is every word that it makes. The points are left out if the offer hides them.
    """
    picked = offer.picked
    lines = [f"### {wording.word(picked.written)}"]
    if not offer.hides_points:
        lines[0] += f" for {count(picked.points, 'point')}"
    crossing = list(all_words)
    crossing.remove(picked.written.upper())
    also = f", also making {and_list(crossing, FULL_RACK)}" if crossing else ""
    lines.append(f"At {wording.place_name(picked.at)}{also}.")
    if len(offer.fits) > MOST_OPTIONS:
        lines.append(
            f"It fits in {len(offer.fits)} places. For one with no number, type its square."
        )
    elif len(offer.fits) > 1:
        number = offer.numbers[picked.at]
        lines.append(f"This is #{number} of {len(offer.fits)} places.")
        # With more places the menu has their points, and a phone has no room to repeat them.
        if len(offer.fits) <= _MOST_BUTTONS and not offer.hides_points:
            others = [fit for fit in offer.fits if fit is not picked]
            scores = [f"#{offer.numbers[fit.at]} for {fit.points}" for fit in others]
            lines[-1] += f" It also fits at {and_list(scores)}."
    laid = picked.tiles.values()
    if any(tile.islower() and tile.upper() in laid for tile in laid):
        lines.append("A blank is in brackets. To move it, type the word with it in brackets.")
    elif not picked.written.isupper():
        lines.append("A blank is in brackets.")
    return lines


def _label(offer: Offer, fit: Placement) -> str:
    """Return a place's label in the menu, like `2: F8 down, 17 points`."""
    label = wording.place_name(fit.at)
    if not offer.hides_points:
        label += f", {count(fit.points, 'point')}"
    if not fit.written.isupper():
        label += f" as {wording.word(fit.written)}"
    if fit.at in offer.numbers:
        return f"{offer.numbers[fit.at]}: {label}"
    return f"{label}, making {censored(', '.join(fit.unknown))}"
