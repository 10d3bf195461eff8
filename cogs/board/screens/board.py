"""A board as it stands, and with the places where a word fits."""

from collections.abc import Sequence

import discord

from bot.boards.advice import View
from bot.boards.review import Review
from bot.boards.store.boards import SavedBoard
from bot.solver.tiles.boardtext import labelled
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.exporting import write_cgp
from bot.solver.tiles.placing import Placement
from bot.solver.tiles.position import Side
from cogs.board.names import Act, pack
from cogs.board.screens import parts
from cogs.ui.controls import MOST_OPTIONS, button, menu
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import and_list, censored, count, plain, safe_name

_NEXT, _OTHER = discord.ButtonStyle.primary, discord.ButtonStyle.secondary
_HINT = "Enter moves with the buttons, or send a screenshot with `/board best`."


def overview(
    saved: SavedBoard, drawn: Upload, mine: Sequence[SavedBoard], notes: Sequence[str]
) -> Screen:
    """A board, with the buttons for a turn and the ways to manage it."""
    owner, position = saved.player_id, saved.position
    lines = [*(notes or [_HINT]), " · ".join(parts.standing(position))]
    theirs, ours = (_NEXT, _OTHER) if position.turn is Side.THEM else (_OTHER, _NEXT)
    turn = [
        parts.their_move(saved, theirs),
        button("Best move", Act.ASK, saved.id, position.rack, "", owner=owner, style=ours),
        button("Undo", Act.UNDO, saved.id, saved.revision, owner=owner),
        parts.correct(saved),
    ]
    managing = [
        button("My words", Act.MY_WORDS, saved.board.game.name, owner=owner),
        button("Export", Act.EXPORT, saved.id, owner=owner),
        button("Rename", Act.RENAME, saved.id, owner=owner),
        button("Delete", Act.DELETE, saved.id, owner=owner),
    ]
    others = [(censored(other.name), str(other.id)) for other in mine if other.id != saved.id]
    return Screen(
        embed=parts.card(saved, lines, saved.board.game.title),
        upload=drawn,
        rows=[turn, managing, menu("Switch board…", others, Act.BOARD, owner=owner)],
    )


def short_rack(saved: SavedBoard, drawn: Upload, notes: Sequence[str]) -> Screen:
    """Ask about a screenshot that shows too few tiles."""
    rack, owner = saved.position.rack, saved.player_id
    controls = [
        parts.correct(saved),
        button("Undo", Act.UNDO, saved.id, saved.revision, owner=owner),
    ]
    if rack:
        question = (
            f"I see only {count(len(rack), 'tile')} on your rack. If the others are on the board "
            "but not played, recall them and send another screenshot. If I missed some, press "
            "**Correct**."
        )
        state = (saved.id, saved.revision, pack(View(rack)), 0)
        controls.insert(1, button("That's all I have", Act.MOVES, *state, owner=owner))
    else:
        question = "I can't see your rack. Press **Correct**, and type your tiles."
    card = parts.card(saved, [*notes, question], saved.board.game.title)
    return Screen(embed=card, upload=drawn, rows=[controls])


def places(
    saved: SavedBoard,
    drawn: Upload,
    entry: PlayedWord,
    fits: Sequence[Placement],
    shown: Placement,
    by: Side | None,
    notes: Sequence[str],
) -> Screen:
    """The places where a word fits, with one of them previewed."""
    owner, state = saved.player_id, (saved.id, saved.revision, by or "")
    reading = f" as **{parts.word(shown.written)}**" * (shown.written != entry.written)
    lines = [
        *notes,
        f"**{parts.word(entry.written)}** fits in {count(len(fits), 'way')}.",
        f"This is **{shown.at}**{reading}, for {count(shown.points, 'point')}.",
    ]
    if shown.unknown:
        lines.append(f"It also makes {censored(', '.join(shown.unknown))}, which my list lacks.")
    if len(fits) > MOST_OPTIONS:
        lines.append(
            f"The menu has the best {MOST_OPTIONS}. Give the score or the square to narrow it."
        )
    play = (Act.PLAY_BY, *state, shown.at, shown.written)
    controls = [button(f"Play at {shown.at}", *play, owner=owner, style=parts.GO)]
    put_off = (Act.PUT_OFF, saved.id, saved.revision, entry.written)
    if len(saved.waiting) > 1:
        lines.append(f"{len(saved.waiting) - 1} more to place. If this one came later, put it off.")
        controls.append(button("Later", *put_off, 1, owner=owner))
    if saved.waiting:
        controls.append(button("Leave it out", *put_off, 0, owner=owner))
    options = menu(
        "Another place…",
        [(_place_label(fit, entry), place_value(fit, entry)) for fit in fits],
        *(Act.PLACE_BY, *state, entry.written, -1 if entry.points is None else entry.points),
        owner=owner,
        selected=place_value(shown, entry),
    )
    card = embed(plain(saved.name), "\n".join(lines))
    return Screen(embed=card, upload=drawn, rows=[options, controls])


def place_value(fit: Placement, entry: PlayedWord) -> str:
    """A place's value in the menu."""
    return fit.at if fit.written == entry.written else f"{fit.at} {fit.written}"


def learned_note(words: Sequence[str], *, is_typed: bool) -> list[str]:
    """Say which words have been learned, if any."""
    note = f"My list lacks {and_list(words or [''])}, so I've added {_them(words)} to your words."
    return [note + " If that is a typo, undo." * is_typed] if words else []


def left_out_note(entries: Sequence[PlayedWord]) -> list[str]:
    """Say which words fit nowhere, if any."""
    names = [parts.word(entry.written) for entry in entries]
    return (
        [f"I found no place for {and_list(names, 10)}, and left {_them(names)} out."]
        if names
        else []
    )


def review_notes(review: Review, players: tuple[str, str]) -> list[str]:
    """A record's costliest turns."""
    names = dict(zip(Side, players, strict=True))
    lines = [
        f"- Turn {turn.number}, {safe_name(names[turn.by])}: "
        f"{parts.choice_name(turn.grade.played)} cost about {turn.grade.loss:.0f}. "
        f"Better: {parts.choice_name(turn.grade.best)}"
        for turn in review.costliest
    ]
    return ["### The turns that cost the most", *lines, ""] if lines else []


def exported(saved: SavedBoard) -> Screen:
    """A board as CGP, and as a grid in a file. /board load reads both."""
    board, position = saved.board, saved.position
    cgp = write_cgp(position)
    return Screen(
        f"{board.game.title}, as CGP and as a grid:\n```\n{cgp}\n```",
        upload=Upload("board.txt", labelled(board.game, board.rows).encode()),
    )


def _place_label(fit: Placement, entry: PlayedWord) -> str:
    label = f"{fit.at} {'across' if fit.at[0].isdigit() else 'down'} · {count(fit.points, 'point')}"
    return label if fit.written == entry.written else f"{label} as {parts.word(fit.written)}"


def _them(words: Sequence[str]) -> str:
    return "it" if len(words) == 1 else "them"
