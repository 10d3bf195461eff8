"""A page of moves, with one of them previewed."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.boards.advice import MovesPage, Order, View
from bot.boards.store.boards import SavedBoard
from bot.solver import Advice
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.position import Position
from bot.words.choice import SearchResult
from cogs.board.names import Act, pack
from cogs.board.screens import parts
from cogs.ui.controls import button, menu, pager
from cogs.ui.screen import Control, Screen, Upload
from cogs.ui.text import censored, count, listed


def moves(
    saved: SavedBoard,
    drawn: Upload,
    view: View,
    search: SearchResult[MovesPage],
    shown: int,
    notes: Sequence[str],
) -> Screen:
    """The previewed choice with its reason, then the list."""
    found, owner = search.result, saved.player_id
    state, picked = (saved.id, saved.revision), found.choices[shown] if found.choices else None
    lines = [*_short_rack(saved.position), *_lead(picked, view, found), *[""] * bool(notes), *notes]
    head = parts.standing(saved.position) + [f"only {censored(view.only)}"] * bool(view.only)
    every = [_line(choice, found.marked, choice is picked) for choice in found.choices]
    listing = {" · ".join(head): listed(every, separator="\n")}

    options = [(_label(choice), str(number)) for number, choice in enumerate(found.choices)]
    where = (Act.PREVIEW, *state, pack(view), found.page)
    preview = menu("Preview a move…", options, *where, owner=owner, selected=str(shown))
    playing = [_play(saved, picked)] if picked else []
    if not view.only.isalpha():
        is_best = view.order is Order.BEST
        label, order = ("Most points", Order.POINTS) if is_best else ("Best first", Order.BEST)
        other = pack(replace(view, order=order))
        playing.append(button(label, Act.MOVES, *state, other, 0, owner=owner))
    pages = found.page + 1 + found.has_more
    turning = pager(found.page, pages, Act.MOVES, *state, pack(view), owner=owner)
    playing += [control for control in turning if not getattr(control, "disabled", False)]
    changing = [
        parts.their_move(saved, discord.ButtonStyle.secondary),
        button("Narrow", Act.ASK, saved.id, view.rack, view.only, owner=owner),
        parts.correct(saved),
    ]
    undo = [button("Undo", Act.UNDO, *state, owner=owner)] if saved.revision else []
    return Screen(
        embed=parts.card(saved, lines, _legend(search), **listing),
        upload=drawn,
        rows=[preview, playing, changing, [*undo, *_about_words(saved, view, found, picked)]],
    )


def _short_rack(position: Position) -> list[str]:
    """The form offers only the tiles that were kept, so it is easy to leave the new ones out."""
    if not (position.bag and position.is_rack_short):
        return []
    have = f"I have only {len(position.rack)} of your {FULL_RACK} tiles"
    return [f"{parts.WARNING} {have}. Press **Narrow** to add the rest."]


def _lead(picked: Advice | None, view: View, found: MovesPage) -> list[str]:
    if picked is None:
        if found.is_unknown:
            return [f"My list lacks {censored(view.only)}."]
        if view.only:
            return ["No move fits that. Press **Narrow** to change it."]
        return ["These tiles can't be played here. Check the rack, or swap tiles."]
    name, reason = parts.choice_name(picked), censored(picked.reason)
    if picked.move and not reason:
        reason = count(picked.move.points, "point")
    lines = [f"### {name}", *[f"{reason}."] * (reason != name)]
    if picked.line:
        turns = (
            f"{'you' if number % 2 else 'they'} "
            + (f"{parts.word(move.written)} {move.at} ({move.points})" if move else "pass")
            for number, move in enumerate(picked.line)
        )
        lines.append(f"Then {', '.join(turns)}. {'Proven' if picked.proven else 'Not proven'}.")
    elif picked.chance is not None:
        lines.append(f"You win about {max(1, min(99, round(100 * picked.chance)))}% of such games.")
    return lines


def _line(choice: Advice, marked: frozenset[str], is_shown: bool) -> str:
    move, name = choice.move, parts.choice_name(choice)
    line = f"`{move.points if move else 0:>3}` {f'**{name}**' if is_shown else name}"
    if move is None:
        return line
    leave = f"keeps {censored(move.leave)}" if move.leave else "all tiles"
    to_check = [word for word in move.words if word in marked]
    return f"{line} · {leave}" + (f" † {', '.join(to_check)}" if to_check else "")


def _label(choice: Advice) -> str:
    if move := choice.move:
        return f"{move.points} · {parts.word(move.written)} at {move.at}"
    return parts.choice_name(choice)


def _play(saved: SavedBoard, choice: Advice) -> Control:
    """A swap or a pass has no square."""
    move, rack = choice.move, saved.position.rack
    label = f"Play {move.word}" if move else parts.choice_name(choice)
    what = (move.at, move.written) if move else ("", choice.swap)
    state = (saved.id, saved.revision, rack, *what)
    return button(label, Act.PLAY_MINE, *state, owner=saved.player_id, style=parts.GO)


def _about_words(
    saved: SavedBoard, view: View, found: MovesPage, picked: Advice | None
) -> list[Control]:
    owner, state, controls = saved.player_id, (saved.id, saved.revision), []
    to_accept = view.only if found.is_unknown else ""
    if picked and (move := picked.move):
        what = (view.rack, move.at, move.written)
        controls.append(button("The app refused this word", Act.REFUSE, *state, *what, owner=owner))
        to_accept = next((word for word in move.words if word in found.marked), "")
    if to_accept:
        label, what_word = f"The app accepted {censored(to_accept)}", (pack(view), to_accept)
        controls.append(button(label, Act.ACCEPT, *state, *what_word, owner=owner))
    return controls


def _legend(search: SearchResult[MovesPage]) -> str:
    found = search.result
    notes = {
        "(brackets): blank": any(choice.move and choice.move.blanks for choice in found.choices),
        f"† {search.mark_meaning}, so check it": found.marked,
        f"Page {found.page + 1}": found.page,
        count(found.total, "move"): True,
    }
    return " · ".join([*(note for note, applies in notes.items() if applies), search.credit])
