"""Putting a screenshot, a record or a typed position on the right one of a player's boards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.boards.appwords import with_learned
from bot.boards.changes import BoardChange, ChangeKind, starting_from
from bot.boards.following import follow_screenshot
from bot.boards.loading import Loaded, load, sure_new_words
from bot.boards.matching import board_shown, is_outdated, is_same_game
from bot.boards.names import free_name, is_made_up, read_caption
from bot.boards.saved import SavedBoard
from bot.boards.screenshots.opening import open_picture
from bot.solver import InputError, Lexicon
from bot.solver.errors import quoted
from bot.solver.tiles.position import Position, opening
from bot.words.library import WordsOfGame


@dataclass(frozen=True)
class LoadRequest:
    """What a player said along with a file or a text."""

    player_id: int
    #: The board to fill, which may be a new one.
    name: str = ""
    game: str = ""
    caption: str = ""
    #: These overrule what is read.
    rack: str = ""
    scores: tuple[int, int] | None = None
    #: With no name, text goes to the current board if this is set, and else to that of its game.
    fills_current: bool = False
    is_named_like_a_picture: bool = False


@dataclass(frozen=True)
class Filed:
    """What was read, and the board that it went to, before and after. `after` is a draft."""

    loaded: Loaded
    before: SavedBoard | None
    after: SavedBoard
    wants_hint: bool


def file_away(
    words_of: WordsOfGame, given: bytes | str, request: LoadRequest, mine: Sequence[SavedBoard]
) -> Filed:
    """Read a screenshot, a record or a typed position, and put it on the right board.

    That is one of `mine`, which are the player's boards with the current one first, or a new one.
    Return what was read, and that board before and after. Nothing is stored.
    """
    names = [saved.name for saved in mine]
    caption = read_caption(request.caption, names)
    named = next((s for s in mine if s.name.casefold() == request.name.casefold()), None)
    loaded = _read(words_of, given, request, mine, named)
    scores = request.scores or caption.scores
    position = replace(loaded.position, rack=request.rack or loaded.position.rack)
    game = position.board.game
    if request.name:
        before = _of_same_rules(named, position)
    elif request.fills_current and not loaded.is_screenshot:
        before = mine[0] if mine and mine[0].board.game == game else None
    else:
        before = board_shown(mine, position, caption.name)
    if loaded.is_screenshot:
        is_placed = request.name or (before and (before.board.tiles or caption.name))
        _check_not_outdated(position, filter(None, [before]) if is_placed else mine)
    saved = before or SavedBoard.empty(request.player_id, request.name, game.name)
    if not saved.name or (caption.name and is_made_up(saved.name)):
        saved = replace(saved, name=_name_for(saved, caption.name, mine))
    if loaded.is_screenshot:
        saved = _with_screenshot(words_of(game.name), saved, replace(position, scores=scores))
    else:
        saved = _with_text(saved, loaded)
        if request.rack or scores:
            saved = saved.holding(position.rack, scores)
    return Filed(loaded, before, saved, caption.wants_hint)


def _read(
    words_of: WordsOfGame,
    given: bytes | str,
    request: LoadRequest,
    mine: Sequence[SavedBoard],
    named: SavedBoard | None,
) -> Loaded:
    """Read a screenshot, a record or a typed position, or raise InputError.

    `mine` has the player's boards, and `named` is the one that the request names, if it exists. A
    text that names no game is taken to be of the same game as the board that it will fill.
    """
    target = named if request.name else next(iter(mine), None)
    likely = target.board.game.name if target else "wwf"
    kept = [Position(saved.board, doubtful=saved.changes[-1].doubtful) for saved in mine]
    try:
        return load(words_of, given, request.game or None, likely, kept)
    except InputError:
        if request.is_named_like_a_picture and isinstance(given, bytes) and not open_picture(given):
            raise InputError(
                "That file is named like a picture, but it isn't one. Send a screenshot as a PNG "
                "or a JPEG."
            ) from None
        raise


def _of_same_rules(named: SavedBoard | None, position: Position) -> SavedBoard | None:
    """Return the board that the player named, or raise InputError if it is of another game."""
    if named and named.board.game != position.board.game:
        raise InputError(
            f"{quoted(named.name)} is a {named.board.game.title} board, and that is "
            f"{position.board.game.title}. Give a new name."
        )
    return named


def _check_not_outdated(shown: Position, boards: Iterable[SavedBoard]) -> None:
    """Raise InputError if a screenshot would take one of these boards back to an earlier turn."""
    for saved in boards:
        if is_outdated(saved, shown):
            raise InputError(
                f"That is an older screenshot of {quoted(saved.name)}, so I've left the game as it "
                "is. To go back, use /board undo. To study it, give it a new name in /board best."
            )


def _name_for(saved: SavedBoard, said: str, mine: Sequence[SavedBoard]) -> str:
    """Return a name for a board that no other board in `mine` has, based on the caption's `said`.

    A new board may take the name of a finished one.
    """
    others = [other for other in mine if other.id != saved.id]
    if not saved.id:
        others = [
            o for o in others if o.name.casefold() != said.casefold() or not o.position.is_over
        ]
    return free_name(said, [other.name for other in others])


def _with_screenshot(words: Lexicon, saved: SavedBoard, shown: Position) -> SavedBoard:
    """Return a board updated from a screenshot, or started afresh if it held another game."""
    if is_same_game(saved, shown):
        saved = follow_screenshot(words, saved, shown)
    else:
        game = shown.board.game.name
        fresh = follow_screenshot(words, SavedBoard.empty(saved.player_id, saved.name, game), shown)
        saved = saved.changed(replace(fresh.changes[-1], start=opening(game)))
    return with_learned(saved, sure_new_words(words, saved.position))


def _with_text(saved: SavedBoard, loaded: Loaded) -> SavedBoard:
    """Return an unsaved copy of a board, filled from a game record or a typed position.

    A bare grid with just the tiles that the board has already changes nothing.
    """
    position, change = loaded.position, starting_from(loaded.position)
    if record := loaded.record:
        change = BoardChange(
            ChangeKind.LOAD,
            record.history.start,
            record.history.turns,
            rack=position.rack,
            their_rack=position.their_rack,
            scores=change.scores,
            is_final=position.is_final,
        )
    elif position == Position(saved.board):
        return saved
    return saved.changed(change) if saved.id else saved.with_last(change)
