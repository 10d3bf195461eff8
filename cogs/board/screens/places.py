"""The screen that asks where a typed word went, with all of its places on one picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.advising.picture import Outline
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.placing import Placement
from cogs.board.ids import BoardControl, Purpose
from cogs.board.screens import parts, wording
from cogs.board.screens.parts import Scene
from cogs.ui.controls import MOST_OPTIONS, menu
from cogs.ui.screen import Screen
from cogs.ui.text import censored, count


@dataclass(frozen=True)
class Offer:
    """A typed word, the places where it fits, and what is to be done with it."""

    entry: PlayedWord
    fits: Sequence[Placement]
    purpose: Purpose
    #: The menu's value for the place that the player is looking at, once they have picked one.
    wanted: str = ""

    @property
    def picked(self) -> Placement:
        """The place that the player has picked, or else the likeliest."""
        return next((fit for fit in self.fits if self.value(fit) == self.wanted), self.fits[0])

    @property
    def likely(self) -> Sequence[Placement]:
        """The places that make no word which the list lacks, or all of them if there is none."""
        return [fit for fit in self.fits if not fit.unknown] or self.fits

    @property
    def numbers(self) -> dict[str, int]:
        """The number of each likely square in the menu. Readings with other blanks share one."""
        squares = dict.fromkeys(fit.at for fit in self.likely[:MOST_OPTIONS])
        return {at: number for number, at in enumerate(squares, 1)}

    @property
    def outlines(self) -> list[Outline]:
        """A numbered outline for each likely square."""
        length = len(self.entry.written)
        return [Outline(Start.parse(at), length, number) for at, number in self.numbers.items()]

    def value(self, fit: Placement) -> str:
        """Return a place's value in the menu."""
        return fit.at if fit.written == self.entry.written else f"{fit.at} {fit.written}"


def places(scene: Scene, offer: Offer) -> Screen:
    """Return the places where a word fits, in a menu that is numbered as the picture is."""
    saved, entry, picked = scene.saved, offer.entry, offer.picked
    lines = [
        *scene.notes,
        f"**{wording.word(entry.written)}** fits in {count(len(offer.likely), 'way')}.",
    ]
    if len(offer.likely) > MOST_OPTIONS:
        lines.append(f"These are the likeliest {MOST_OPTIONS}. Give its points to narrow them.")
    elif len(offer.likely) < len(offer.fits):
        lines.append("The menu also has places that make a word which my list lacks.")
    if picked.unknown:
        unknown = censored(", ".join(picked.unknown))
        lines.append(f"At {picked.at} it also makes {unknown}, which my list lacks.")
    verb = "Grade" if offer.purpose is Purpose.GRADE else "Play"
    take = parts.control(
        saved,
        f"{verb} at {picked.at}",
        BoardControl.TAKE_PLACE,
        saved.revision,
        offer.purpose,
        picked.at,
        picked.written,
        style=parts.GO,
    )
    buttons, put_off = [take], BoardControl.PUT_OFF_WORD
    if len(saved.waiting) > 1:
        lines.append(f"{len(saved.waiting) - 1} more to place. If this one came later, put it off.")
        buttons.append(parts.control(saved, "Later", put_off, saved.revision, entry.written, 1))
    if saved.waiting:
        label = "Leave it out"
        buttons.append(parts.control(saved, label, put_off, saved.revision, entry.written, 0))
    else:
        buttons.append(parts.back(saved))
    choices = menu(
        "Another place…",
        [(_label(offer, fit), offer.value(fit)) for fit in offer.fits[:MOST_OPTIONS]],
        BoardControl.PREVIEW_PLACE,
        saved.id,
        saved.revision,
        offer.purpose,
        entry.written,
        -1 if entry.points is None else entry.points,
        owner=saved.player_id,
        selected=offer.value(picked),
    )
    return parts.screen(scene, parts.card(scene, lines), [choices, buttons])


def _label(offer: Offer, fit: Placement) -> str:
    """Return a place's label in the menu, like `2: F8 down, 17 points`."""
    direction = "across" if Start.parse(fit.at).across else "down"
    label = f"{fit.at} {direction}, {count(fit.points, 'point')}"
    if fit.written != offer.entry.written:
        label += f" as {wording.word(fit.written)}"
    if fit.at in offer.numbers:
        return f"{offer.numbers[fit.at]}: {label}"
    return f"{label}, making {censored(', '.join(fit.unknown))}"
