"""The pieces that a board's screens share: the picture, the card under it, and the controls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.advising.advice import View
from bot.advising.review import can_review
from bot.boards.explaining import Explanation
from bot.boards.following import explanation_key
from bot.boards.saved import SavedBoard
from bot.solver import Advice
from bot.solver.tiles.board import square_name
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.games import EMPTY
from cogs.board.ids import BoardControl, pack_view
from cogs.board.screens import wording
from cogs.tiles.wording import WARNING, name_of
from cogs.ui.controls import button, menu
from cogs.ui.screen import Control, Screen, Upload, embed
from cogs.ui.text import censored, plain

PRIMARY = discord.ButtonStyle.primary
SECONDARY = discord.ButtonStyle.secondary
GO = discord.ButtonStyle.success
#: As many as fit in a button's id.
_MOST_DOUBTS = 10


@dataclass(frozen=True)
class Scene:
    """What every screen of a board is built from."""

    saved: SavedBoard
    picture: Upload
    #: Lines that say what has just happened.
    notes: Sequence[str] = ()
    #: The turns that the last screenshot may show, if the player must say which it does.
    question: Sequence[Explanation] = ()
    #: Whether the player has made hints their default.
    wants_hints: bool = False


def screen(scene: Scene, card: discord.Embed, rows: Sequence[Sequence[Control]]) -> Screen:
    """Return a board's whole message: its name and score, its picture, an embed and controls."""
    name, score = f"**{plain(scene.saved.name)}**", wording.score_text(scene.saved.position)
    return Screen(f"{name} · {score}" if score else name, card, scene.picture, rows)


def card(scene: Scene, lines: Sequence[str], footer: str = "", **fields: str) -> discord.Embed:
    """Return the embed under a board's picture: `lines`, then any warnings about the position."""
    checks = wording.warnings(scene.saved)
    return embed("", "\n".join([*lines, *checks]).strip(), footer, **fields)


def compact_card(scene: Scene, lines: Sequence[str]) -> discord.Embed:
    """Return the embed under a board's picture, with the notes on what just happened as its footer.

    `lines` come first. Notes that are warnings follow them at full size.
    """
    warnings = [note for note in scene.notes if note.startswith(WARNING)]
    small = [note.replace("**", "") for note in scene.notes if note not in warnings]
    return card(scene, [*lines, *warnings], " ".join(small))


def control(
    saved: SavedBoard,
    label: str,
    action: BoardControl,
    *arguments: int | str,
    style: discord.ButtonStyle = SECONDARY,
) -> Control:
    """Return a button that only a board's owner may press.

    Its `action` is handled with the board's id, and then these arguments.
    """
    return button(label, action, saved.id, *arguments, owner=saved.player_id, style=style)


def question_menu(scene: Scene, *, is_hint: bool = False) -> list[Control]:
    """Return a row with the menu that asks which turns a board's last screenshot shows.

    The row is empty if there is nothing to ask. If `is_hint` is set, a choice leads to a hint and
    not to the best move.
    """
    saved = scene.saved
    options = [
        (wording.explanation_label(saved.board, turns), explanation_key(turns))
        for turns in scene.question
    ]
    action, owner = BoardControl.CHOOSE_TURNS, saved.player_id
    prompt = (
        "Not their word? Pick…" if saved.has_assumed_opening else "Who played what? I can't tell…"
    )
    return menu(prompt, options, action, saved.id, saved.revision, int(is_hint), owner=owner)


def their_move(saved: SavedBoard, style: discord.ButtonStyle = SECONDARY) -> Control:
    """Return the button for the opponent's turn. Its id has the rack, to fill the form in."""
    return control(saved, "Their move", BoardControl.ASK_THEIRS, saved.position.rack, style=style)


def my_move(saved: SavedBoard, label: str = "My move") -> Control:
    """Return the button with which the player enters a move of their own, to grade or play it."""
    return control(saved, label, BoardControl.ASK_MINE, saved.position.rack)


def best_move(saved: SavedBoard, style: discord.ButtonStyle = SECONDARY) -> Control:
    """Return the button for the best move. It asks for the rack unless all of it is known."""
    rack = saved.position.rack
    if saved.position.is_rack_short:
        return control(saved, "Best move", BoardControl.ASK_RACK, rack, "", "", 0, style=style)
    view = pack_view(View(rack))
    return control(saved, "Best move", BoardControl.ADVISE, saved.revision, view, style=style)


def hint(saved: SavedBoard, style: discord.ButtonStyle = SECONDARY) -> Control:
    """Return the button for a first hint. It asks for the rack unless all of it is known."""
    rack = saved.position.rack
    if saved.position.is_rack_short:
        return control(saved, "Hint", BoardControl.ASK_RACK, rack, "", "", 1, style=style)
    view = pack_view(View(rack))
    return control(saved, "Hint", BoardControl.MOVE_HINT, saved.revision, view, "", 1, style=style)


def advice_buttons(scene: Scene, style: discord.ButtonStyle = SECONDARY) -> list[Control]:
    """Return a board's Best move and Hint buttons, or only Hint if the player prefers hints.

    `scene` has the board and that preference. `style` is that of the first button.
    """
    if scene.wants_hints:
        return [hint(scene.saved, style)]
    return [best_move(scene.saved, style), hint(scene.saved)]


def narrow(saved: SavedBoard, view: View, *, is_hint: bool = False) -> Control:
    """Return the Narrow button, which opens a form for the rack, the score and limits on moves.

    The form is filled in from `view`. With `is_hint`, it leads to a hint and not to the best move.
    """
    action = BoardControl.ASK_RACK
    return control(saved, "Narrow", action, view.rack, view.only, view.keep, int(is_hint))


def play(saved: SavedBoard, choice: Advice, label: str = "") -> Control:
    """Return the button that records a move, swap or pass as the player's turn.

    With no `label` it names the turn, as in `Play HONEY`.
    """
    if move := choice.move:
        name, at, tiles = f"Play {censored(move.word)}", move.at, move.written
    else:
        name, at, tiles = name_of(choice), "", choice.swap
    rack = saved.position.rack
    return control(
        saved, label or name, BoardControl.PLAY_MINE, saved.revision, rack, at, tiles, style=GO
    )


def undo(saved: SavedBoard) -> list[Control]:
    """Return the Undo button in a list, which is empty if there is nothing to undo."""
    if not saved.can_undo:
        return []
    return [control(saved, "Undo", BoardControl.UNDO_CHANGE, saved.revision)]


def review(saved: SavedBoard, style: discord.ButtonStyle = SECONDARY) -> list[Control]:
    """Return the Review button in a list, which is empty if no turn has a known rack."""
    if not can_review(saved.history):
        return []
    return [control(saved, "Review", BoardControl.REVIEW_GAME, saved.revision, "", 0, style=style)]


def more(saved: SavedBoard, label: str = "More") -> Control:
    """Return the button for the rest of what can be done with a board."""
    return control(saved, label, BoardControl.BOARD_OPTIONS)


def back(saved: SavedBoard) -> Control:
    """Return the button that goes back to the board as it stands."""
    return control(saved, "Back", BoardControl.SHOW_BOARD)


def correct(saved: SavedBoard, *, is_hint: bool = False) -> Control:
    """Return the button for corrections. Its id has the rack, and doubtful squares like `H8E`.

    If `is_hint` is set, a correction leads to a hint and not to the best move.
    """
    squares = sorted(saved.position.doubtful)[:_MOST_DOUBTS]
    doubts = "".join(square_name(at) + saved.board.tiles.get(at, EMPTY) for at in squares)
    action = BoardControl.ASK_CORRECTION
    return control(saved, "Correct", action, saved.position.rack, doubts, int(is_hint))


def doubts_as_typed(doubts: str) -> str:
    """Write the doubtful squares in a Correct button's id as a player would type them."""
    pairs = re.findall(r"([A-Z][0-9]+)(.)", doubts)
    return ", ".join(f"{at} {'empty' if tile == EMPTY else bracketed(tile)}" for at, tile in pairs)
