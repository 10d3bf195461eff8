"""The screens of advice: the short answer, and the longer list of moves behind its More button."""

import re
import textwrap
from dataclasses import replace

import discord

from bot.advising.advice import MovesPage, Order, View, choice_key
from bot.boards.saved import SavedBoard
from bot.solver import Advice
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.position import Position, Side
from cogs.board.ids import BoardControl, pack_view
from cogs.board.screens import parts
from cogs.board.screens.choices import LINE_LENGTH, about, line_of_play, list_line
from cogs.board.screens.parts import Scene
from cogs.tiles.wording import WARNING, name_of, word
from cogs.ui.controls import menu
from cogs.ui.screen import Control, Screen
from cogs.ui.text import censored, count, listed

_OTHER_MOVES = 2
#: The answer must fit a phone's screen of 390 by 720 pixels. These are that screen's measures: the
#: characters in a line of small print, and the heights of its parts in pixels.
_SMALL_LINE_LENGTH = 45
_LINE, _SMALL_LINE, _BUTTON_ROW, _MENU = 19, 16, 40, 46
#: What is left for text, a menu and a second row of buttons, once the picture has been drawn.
_ROOM = 194
#: A button that names a longer word than this leaves no room for two others in its row.
_LONGEST_NAMED = 6


def answer(scene: Scene, view: View, found: MovesPage) -> Screen:
    """Return the phone-sized screen that recommends the move picked in `found`.

    It has the board's picture, the move and why, two other moves, and five buttons. If there is
    much to say, it keeps only one row of buttons, then says less of the move, and then lists only
    one other.
    """
    saved, position, picked = scene.saved, scene.saved.position, found.picked
    if picked is None:
        return nothing_fits(scene, view, found)
    others = [choice for choice in found.choices if choice is not picked]
    extras = [parts.correct(saved), parts.my_move(saved), *parts.undo(saved)]
    if found.sure and choice_key(found.sure) != choice_key(picked):
        sure_key = choice_key(found.sure)
        others = [found.sure, *(choice for choice in others if choice_key(choice) != sure_key)]
        extras.insert(1 if position.doubtful else 0, _show(saved, "Sure move", view, sure_key))
    listing = [list_line(choice, found, position) for choice in others[:_OTHER_MOVES]]
    limits, brief = cautions(position, view), about(picked, found, is_brief=True)
    cards = [
        parts.compact_card(scene, [*lines, *limits])
        for lines in (about(picked, found) + listing, brief + listing, brief + listing[:1])
    ]
    room = _ROOM - _MENU if scene.question else _ROOM
    card = next((card for card in cards if _text_height(card) <= room), cards[-1])
    more = _list(saved, "More", view, 0)
    if _text_height(cards[0]) + _BUTTON_ROW <= room:
        buttons = [parts.play(saved, picked), more, *extras[:3]]
    else:
        is_long = picked.move is not None and len(picked.move.word) > _LONGEST_NAMED
        buttons = [parts.play(saved, picked, "Play it" if is_long else ""), more, extras[0]]
    return parts.screen(scene, card, [parts.question_menu(scene), buttons])


def move_list(scene: Scene, view: View, found: MovesPage) -> Screen:
    """Return a page of moves with one of them drawn, and the ways to narrow and reorder them."""
    saved, position, picked = scene.saved, scene.saved.position, found.picked
    if picked is None:
        return nothing_fits(scene, view, found)
    lines = [*about(picked, found), *line_of_play(picked), *cautions(position, view)]
    heading = "Best first" if view.order is Order.BEST else "Most points first"
    if found.page:
        heading += f", page {found.page + 1}"
    listing = listed(
        [list_line(choice, found, position) for choice in found.choices], separator="\n"
    )
    legend = ["(A) is a blank"] if any(c.move and c.move.blanks for c in found.choices) else []
    if found.probable:
        legend.append("† is only probably valid")
    preview = menu(
        "Preview a move…",
        [(_label(choice), choice_key(choice)) for choice in found.choices],
        BoardControl.PREVIEW_MOVE,
        saved.id,
        saved.revision,
        pack_view(view),
        found.page,
        owner=saved.player_id,
        selected=choice_key(picked),
    )
    rows = [
        preview,
        [parts.play(saved, picked), *_paging(saved, view, found)],
        [
            parts.narrow(saved, view),
            parts.their_move(saved),
            parts.my_move(saved),
            parts.correct(saved),
            *parts.undo(saved),
        ],
        _word_buttons(saved, view, picked, found),
        [parts.more(saved, "Board options"), _show(saved, "Back", view, "")],
    ]
    card = parts.card(scene, [*lines, *scene.notes], " · ".join(legend), **{heading: listing})
    return parts.screen(scene, card, rows)


def nothing_fits(scene: Scene, view: View, found: MovesPage, *, is_hint: bool = False) -> Screen:
    """Return the screen that says no move fits the rack and the limits in `view`.

    Its buttons change the limits or correct the board, and with `is_hint` lead on to a hint.
    """
    saved = scene.saved
    buttons = [
        parts.narrow(saved, view, is_hint=is_hint),
        parts.correct(saved, is_hint=is_hint),
        parts.more(saved),
    ]
    if found.is_unknown:
        line = f"My list lacks {censored(view.only)}."
        buttons.append(_accept(saved, view, view.only))
    elif view.only or view.keep:
        line = "No move fits that. Press **Narrow** to change it."
    else:
        line = "These tiles can't be played here. Check the rack, or swap tiles."
    rows = [parts.question_menu(scene, is_hint=is_hint), buttons]
    return parts.screen(scene, parts.compact_card(scene, [line]), rows)


def cautions(position: Position, view: View) -> list[str]:
    """Return lines that warn if advice covers only some moves or tiles, or comes out of turn."""
    limits = []
    if view.only:
        limits.append(f"{'of' if view.only.isalpha() else 'on'} {censored(view.only)}")
    if view.keep:
        limits.append(f"that keep {censored(view.keep)}")
    lines = [f"Only moves {' '.join(limits)}."] if limits else []
    if position.bag is not None and position.is_rack_short:
        held = FULL_RACK if position.bag else position.held
        whole = count(held, "tile") if held else "tiles"
        lines.append(f"{WARNING} I have only {len(position.rack)} of your {whole}.")
    if position.turn is Side.THEM:
        lines.append(f"{WARNING} I don't have their move yet.")
    return lines


def _text_height(card: discord.Embed) -> int:
    """Estimate the height of a card's text on a phone, in pixels."""
    lines = re.sub(r"[*`#]", "", card.description or "").splitlines()
    large = sum(len(textwrap.wrap(line, LINE_LENGTH)) for line in lines)
    small = len(textwrap.wrap(card.footer.text or "", _SMALL_LINE_LENGTH))
    return large * _LINE + small * _SMALL_LINE


def _label(choice: Advice) -> str:
    """Return the label of a move, swap or pass in the preview menu, like `22 · HONEY at 8F`."""
    if move := choice.move:
        return f"{move.points} · {word(move.written)} at {move.at}"
    return name_of(choice)


def _show(saved: SavedBoard, label: str, view: View, key: str) -> Control:
    """Return a button that shows the move whose `choice_key` is `key`, or else the best move."""
    return parts.control(saved, label, BoardControl.SHOW_MOVE, saved.revision, pack_view(view), key)


def _list(saved: SavedBoard, label: str, view: View, page: int) -> Control:
    """Return a button for a page of ranked moves, with the rack, order and limits in `view`."""
    action = BoardControl.LIST_MOVES
    return parts.control(saved, label, action, saved.revision, pack_view(view), page)


def _paging(saved: SavedBoard, view: View, found: MovesPage) -> list[Control]:
    """Return the buttons that reorder the list of moves and turn its pages."""
    buttons = []
    if view.order is Order.POINTS:
        buttons.append(_list(saved, "Best first", replace(view, order=Order.BEST), 0))
    elif not view.only.isalpha():
        buttons.append(_list(saved, "Most points", replace(view, order=Order.POINTS), 0))
    if found.page:
        buttons.append(_list(saved, "Previous", view, found.page - 1))
    if found.has_more:
        buttons.append(_list(saved, "Next", view, found.page + 1))
    return buttons


def _word_buttons(saved: SavedBoard, view: View, picked: Advice, found: MovesPage) -> list[Control]:
    """Return the buttons with which a player reports that their app refused the picked move.

    If the move makes a word that is only probably valid, one reports that the app accepted it.
    """
    move = picked.move
    if move is None:
        return []
    label, action = "The app refused this word", BoardControl.REFUSE_MOVE
    buttons = [
        parts.control(saved, label, action, saved.revision, view.rack, move.at, move.written)
    ]
    if probable := next((word for word in move.words if word in found.probable), None):
        buttons.append(_accept(saved, view, probable))
    return buttons


def _accept(saved: SavedBoard, view: View, word: str) -> Control:
    """Return the button that says that the app accepted a word."""
    label, action = f"The app accepted {censored(word)}", BoardControl.ACCEPT_WORD
    return parts.control(saved, label, action, saved.revision, pack_view(view), word)
