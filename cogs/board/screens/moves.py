"""The screens of advice: the short answer, and the longer list of moves behind its More button."""

import re
import textwrap
from dataclasses import replace

import discord

from bot.advising.advice import MovesPage, Order, View, choice_key
from bot.boards.saved import SavedBoard
from bot.solver import Advice
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.position import Position
from cogs.board.ids import BoardControl, pack_view
from cogs.board.screens import parts
from cogs.board.screens.parts import Scene
from cogs.tiles.wording import WARNING, name_of, word
from cogs.ui.controls import menu
from cogs.ui.screen import Control, Screen
from cogs.ui.text import and_list, censored, count, cut, listed, plain

_OTHER_MOVES = 2
#: The answer must fit a phone's screen of 390 by 720 pixels. These are that screen's measures: the
#: characters in a line of text and of small print, and the heights of its parts in pixels.
_LINE_LENGTH, _SMALL_LINE_LENGTH = 38, 45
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
    saved, picked = scene.saved, found.picked
    if picked is None:
        return nothing_fits(scene, view, found)
    others = [choice for choice in found.choices if choice is not picked]
    extras = [parts.correct(saved), parts.my_move(saved), *parts.undo(saved)]
    if found.sure and choice_key(found.sure) != choice_key(picked):
        sure_key = choice_key(found.sure)
        others = [found.sure, *(choice for choice in others if choice_key(choice) != sure_key)]
        extras.insert(
            1 if saved.position.doubtful else 0, _show(saved, "Sure move", view, sure_key)
        )
    listing = [_line(choice, found) for choice in others[:_OTHER_MOVES]]
    limits, brief = cautions(saved.position, view), _about(picked, found, is_brief=True)
    cards = [
        parts.compact_card(scene, [*lines, *limits])
        for lines in (_about(picked, found) + listing, brief + listing, brief + listing[:1])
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
    saved, picked = scene.saved, found.picked
    if picked is None:
        return nothing_fits(scene, view, found)
    lines = [*_about(picked, found), *_line_of_play(picked), *cautions(saved.position, view)]
    heading = "Best first" if view.order is Order.BEST else "Most points first"
    if found.page:
        heading += f", page {found.page + 1}"
    listing = listed([_line(choice, found) for choice in found.choices], separator="\n")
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
    """Return lines that warn if advice covers only some moves, or only part of the rack."""
    limits = []
    if view.only:
        limits.append(f"{'of' if view.only.isalpha() else 'on'} {censored(view.only)}")
    if view.keep:
        limits.append(f"that keep {censored(view.keep)}")
    lines = [f"Only moves {' '.join(limits)}."] if limits else []
    if position.bag and position.is_rack_short:
        have = f"{len(position.rack)} of your {FULL_RACK} tiles"
        lines.append(f"{WARNING} I have only {have}.")
    return lines


def _text_height(card: discord.Embed) -> int:
    """Estimate the height of a card's text on a phone, in pixels."""
    lines = re.sub(r"[*`#]", "", card.description or "").splitlines()
    large = sum(len(textwrap.wrap(line, _LINE_LENGTH)) for line in lines)
    small = len(textwrap.wrap(card.footer.text or "", _SMALL_LINE_LENGTH))
    return large * _LINE + small * _SMALL_LINE


def _about(choice: Advice, found: MovesPage, *, is_brief: bool = False) -> list[str]:
    """Return the lines on a move, swap or pass: its name, why, its other words and its meaning.

    A brief account leaves out the chance to win, and cuts the meaning to one line.
    """
    move, name = choice.move, name_of(choice)
    reason = censored(choice.reason) or count(move.points if move else 0, "point")
    if choice.swap:  # the heading has named the swap already
        reason = reason.replace(f"{name} and keep", "Keep")
    sentences = [] if reason == name else [f"{reason}."]
    if move and move.words[1:]:
        sentences.append(f"Also makes {and_list([censored(word) for word in move.words[1:]], 7)}.")
    reason_has_chance = choice.draws is not None or "for certain" in reason
    if choice.chance is not None and not is_brief and not reason_has_chance:
        sentences.append(f"You win about {max(1, min(99, round(100 * choice.chance)))}%.")
    probable = [word for word in move.words if word in found.probable] if move else []
    if probable:
        name += " †"
        verb = "is" if len(probable) == 1 else "are"
        sentences.append(f"† {and_list(probable)} {verb} only probably valid.")
    lines = [f"### {name}", " ".join(sentences)]
    if found.meaning:
        longest = _LINE_LENGTH if is_brief else 2 * _LINE_LENGTH
        lines.append(f"*{plain(cut(found.meaning, longest))}*")
    return list(filter(None, lines))


def _line_of_play(choice: Advice) -> list[str]:
    """Return a line with the turns expected after a move in an endgame, or none if it has none."""
    turns = []
    for number, move in enumerate(choice.line):
        done = f"{word(move.written)} {move.at} ({move.points})" if move else "pass"
        turns.append(f"{'you' if number % 2 else 'they'} {done}")
    if not turns:
        return []
    return [f"Then {', '.join(turns)}. {'Proven' if choice.proven else 'Not proven'}."]


def _line(choice: Advice, found: MovesPage) -> str:
    """Return the line for a move, swap or pass in a list: its points, name and the tiles it keeps.

    The best move whose words are all surely valid says so in place of its tiles.
    """
    move, name = choice.move, name_of(choice)
    if move is None:
        return f"`  0` {name}"
    if not found.probable.isdisjoint(move.words):
        name += " †"
    if found.sure and choice_key(choice) == choice_key(found.sure):
        return f"`{move.points:>3}` {name} · **best sure move**"
    leave = f"keeps {censored(move.leave)}" if move.leave else "all tiles"
    return f"`{move.points:>3}` {name} · {leave}"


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
