"""The screen that asks where a typed word went, with all of its places on one picture."""

from bot.solver.tiles.entries import PlayedWord
from cogs.board.ids import BoardControl, Purpose
from cogs.board.screens import parts
from cogs.board.screens.parts import Scene
from cogs.tiles.places import Offer, places_menu
from cogs.tiles.wording import word
from cogs.ui.controls import MOST_OPTIONS
from cogs.ui.screen import Screen
from cogs.ui.text import censored, count


def places(scene: Scene, offer: Offer, entry: PlayedWord, purpose: Purpose) -> Screen:
    """Return the screen that asks where a typed word went, with a menu of the places in `offer`.

    The menu is numbered as the picture is. `purpose` says whether the word is to be played or
    graded.
    """
    saved, picked = scene.saved, offer.picked
    lines = [
        *scene.notes,
        f"**{word(entry.written)}** fits in {count(len(offer.likely), 'way')}.",
    ]
    if len(offer.likely) > MOST_OPTIONS:
        lines.append(f"These are the likeliest {MOST_OPTIONS}. Give its points to narrow them.")
    elif len(offer.likely) < len(offer.fits):
        lines.append("The menu also has places that make a word which my list lacks.")
    if picked.unknown:
        unknown = censored(", ".join(picked.unknown))
        lines.append(f"At {picked.at} it also makes {unknown}, which my list lacks.")
    verb = "Grade" if purpose is Purpose.GRADE else "Play"
    take = parts.control(
        saved,
        f"{verb} at {picked.at}",
        BoardControl.TAKE_PLACE,
        saved.revision,
        purpose,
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
    choices = places_menu(
        offer,
        BoardControl.PREVIEW_PLACE,
        saved.id,
        saved.revision,
        purpose,
        entry.written,
        -1 if entry.points is None else entry.points,
        owner=saved.player_id,
    )
    return parts.screen(scene, parts.card(scene, lines), [choices, buttons])
