"""A player's board: as it stands, with the places that a word fits, or with the best moves."""

from collections.abc import Sequence
from enum import StrEnum, auto

import discord

from bot.boards.advice import Advice
from bot.boards.store import SavedBoard
from bot.solver import Board
from bot.solver.tiles.games import BLANK
from bot.solver.tiles.placing import Placement
from cogs.ui.controls import MOST_OPTIONS, button, menu
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import censored, count, listed, plain

_GO = discord.ButtonStyle.success


class Act(StrEnum):
    """The controls."""

    BOARD = auto()
    PASTED = auto()
    PASTED_NAMED = auto()
    PLACE = auto()
    PLAY = auto()
    MOVE = auto()
    REFUSE = auto()
    REFUSED = auto()
    RESTORE = auto()
    UNDO = auto()
    EXPORT = auto()
    DELETE = auto()
    DELETE_NOW = auto()


def picture(board: Board, drawn: bytes, about: str) -> Upload:
    """The board's picture with its alt text."""
    alt = f"A {board.game.title} board with {count(len(board.tiles), 'tile')}. {about}"
    return Upload("board.png", drawn, alt.strip())


def overview(
    saved: SavedBoard, drawn: Upload, mine: Sequence[SavedBoard], note: str, has_refused: bool
) -> Screen:
    """A board with its unseen tiles, and the ways to manage it."""
    owner = saved.player_id
    hint = "Add a word with `/board play`, or find a move with `/board best`."
    card = embed(_title(saved), note or hint, saved.board.game.title, **_unseen(saved.board, ""))
    controls = [
        button("Undo", Act.UNDO, saved.id, saved.revision, owner=owner),
        button("Export", Act.EXPORT, saved.id, owner=owner),
        button("Delete", Act.DELETE, saved.id, owner=owner),
    ]
    if has_refused:
        controls.append(button("Refused words", Act.RESTORE, owner=owner))
    others = [(censored(other.name), str(other.id)) for other in mine if other.id != saved.id]
    return Screen(
        embed=card,
        upload=drawn,
        rows=[controls, menu("Switch board…", others, Act.BOARD, owner=owner)],
    )


def places(
    saved: SavedBoard, drawn: Upload, fits: Sequence[Placement], shown: Placement, points: int
) -> Screen:
    """The places where a word fits, with one of them previewed."""
    word, owner = shown.written, saved.player_id
    lines = [
        f"**{word}** fits in {count(len(fits), 'place')}.",
        f"This is **{shown.at}**, for {count(shown.points, 'point')}.",
    ]
    if shown.unknown:
        lines.append(f"It also makes {censored(', '.join(shown.unknown))}, which my list lacks.")
    if len(fits) > MOST_OPTIONS:
        lines.append(
            f"The menu has the best {MOST_OPTIONS}. Give the score or the square to narrow it."
        )
    options = [
        (f"{fit.at} {_direction(fit.at)} · {count(fit.points, 'point')}", fit.at) for fit in fits
    ]
    rows = [
        menu(
            "Another place…",
            options,
            Act.PLACE,
            saved.id,
            saved.revision,
            word,
            points,
            owner=owner,
            selected=shown.at,
        ),
        [
            button(
                f"Play at {shown.at}",
                Act.PLAY,
                saved.id,
                saved.revision,
                shown.at,
                word,
                owner=owner,
                style=_GO,
            )
        ],
    ]
    return Screen(embed=embed(_title(saved), "\n".join(lines)), upload=drawn, rows=rows)


def moves(
    saved: SavedBoard,
    drawn: Upload,
    rack: str,
    total: int,
    best: Sequence[Advice],
    shown: int,
    footer: str,
) -> Screen:
    """The top moves, with one of them previewed."""
    owner, state = saved.player_id, (saved.id, saved.revision, rack)
    head = f"Rack {' '.join(censored(rack))} · {count(total, 'move')}"
    if not best:
        text = f"{head}\nThese tiles can't be played here. Check the rack, or swap tiles."
        return Screen(embed=embed(_title(saved), text, footer), upload=drawn)
    lines = [_move_line(advice, number == shown) for number, advice in enumerate(best)]
    card = embed(_title(saved), "\n".join([head, "", *lines]), footer, **_unseen(saved.board, rack))
    options = [
        (f"{a.move.points} · {a.move.written} at {a.move.at}", str(n)) for n, a in enumerate(best)
    ]
    move = best[shown].move
    controls = [
        button(
            f"Play {move.word}",
            Act.PLAY,
            saved.id,
            saved.revision,
            move.at,
            move.written,
            owner=owner,
            style=_GO,
        ),
        button("The app refused this word", Act.REFUSE, *state, move.at, move.written, owner=owner),
    ]
    preview = menu("Preview a move…", options, Act.MOVE, *state, owner=owner, selected=str(shown))
    return Screen(embed=card, upload=drawn, rows=[preview, controls])


def legend(best: Sequence[Advice], mark_meaning: str, credit: str) -> str:
    """What the marks on these moves mean."""
    notes = {
        "lower case: blank": any(advice.move.blanks for advice in best),
        "⚠️ opens a triple-word square": any(advice.opens_triple for advice in best),
        f"† {mark_meaning}, so check it": any(advice.doubtful for advice in best),
    }
    return " · ".join([*(note for note, applies in notes.items() if applies), credit])


def which_refused(saved: SavedBoard, rack: str, words: Sequence[str]) -> Screen:
    """Ask which of a move's words the app would not take."""
    options = [(word, word) for word in words]
    row = menu(
        "The refused word…",
        options,
        Act.REFUSED,
        saved.id,
        saved.revision,
        rack,
        owner=saved.player_id,
    )
    return Screen("That move makes several words. Which one did the app refuse?", rows=[row])


def refused_words(words: Sequence[str], owner: int) -> Screen:
    """The words that a player has dropped, and the way to bring one back."""
    row = menu("Bring a word back…", [(word, word) for word in words], Act.RESTORE, owner=owner)
    return Screen(embed=embed("Refused words", listed(words, 3000) or "None."), rows=[row])


def _title(saved: SavedBoard) -> str:
    return plain(saved.name)


def _direction(at: str) -> str:
    return "across" if at[0].isdigit() else "down"


def _move_line(advice: Advice, is_shown: bool) -> str:
    move = advice.move
    play = f"{move.written} {move.at}"
    leave = f"keeps {censored(advice.leave)}" if advice.leave else "all tiles"
    flags = " ⚠️" * advice.opens_triple + (
        f" † {', '.join(advice.doubtful)}" if advice.doubtful else ""
    )
    return f"`{move.points:>3}` {f'**{play}**' if is_shown else play} · {leave}{flags}"


def _unseen(board: Board, rack: str) -> dict[str, str]:
    unseen = board.unseen(rack)
    if unseen is None:
        return {}
    order = sorted(unseen, key=lambda tile: (tile == BLANK, tile))
    return {f"Unseen tiles ({unseen.total()})": " ".join(f"{tile}{unseen[tile]}" for tile in order)}
