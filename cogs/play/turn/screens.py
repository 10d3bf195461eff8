"""The private screens of a tile game. Each draws its picture, so call it off the event loop."""

from collections.abc import Sequence

import discord

from bot.solver.tiles.board import Tiles
from bot.solver.tiles.games import BLANK, leave_of
from bot.solver.tiles.turns import Turn
from cogs.play.screens import ending_row, is_last_turn, last_move, name_of, result_lines, turn_line
from cogs.play.turn.desk import Desk
from cogs.play.turn.ids import DeskControl
from cogs.tiles.hints import MoveHint
from cogs.tiles.pictures import Highlights, board_picture
from cogs.tiles.places import Offer, place_rows, preview_lines
from cogs.tiles.wording import WARNING, spaced, unseen_field
from cogs.ui.controls import button, custom_id
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import count, plain

_PRIMARY, _GO = discord.ButtonStyle.primary, discord.ButtonStyle.success
_SECONDARY, _DANGER = discord.ButtonStyle.secondary, discord.ButtonStyle.danger


def at_rest(desk: Desk, warning: str = "") -> Screen:
    """Draw a player's main private screen: the board, their rack and all that they can do.

    A finished game shows its result instead. `warning` is plain text to put first.
    """
    table, lines = desk.table, [_warning(warning)] if warning else []
    if not table.is_running:
        if not table.is_over:
            return Screen("That game isn't being played.")
        return Screen("\n".join([*lines, *result_lines(table)]), rows=[ending_row(table)])
    if table.turns:
        lines.append(f"{turn_line(table, table.turn_number - 1)}.")
    lines.append(_whose_turn(desk))
    first = [_type_word(desk), _button(desk, "Shuffle", DeskControl.DESK_SHUFFLE)]
    second = [
        _button(desk, "Unseen", DeskControl.DESK_UNSEEN),
        _button(desk, "Resign", DeskControl.DESK_ASK_RESIGN),
    ]
    if desk.is_to_move:
        number = table.turn_number
        second.insert(0, _button(desk, "Pass", DeskControl.DESK_ASK_PASS, number))
        if desk.can_swap:
            second.insert(0, _button(desk, "Swap", DeskControl.DESK_ASK_SWAP, number))
        if table.against_bot:
            first.append(_button(desk, "Hint", DeskControl.DESK_HINT, number, "", 1))
    else:
        second.insert(0, _button(desk, "Refresh", DeskControl.DESK_SHOW))
    return _screen(desk, lines, [first, second], _last_move(desk))


def receipt(desk: Desk, since: int) -> Screen:
    """Draw the short note that replaces a player's private board once their turn is done.

    It names the last two turns from number `since` on, and their new tiles or that the game is
    over.
    """
    table = desk.table
    lines = [f"{turn_line(table, number)}." for number in range(since, table.turn_number)[-2:]]
    if table.is_running:
        return Screen(" ".join([*lines, f"Your tiles: **{spaced(desk.position.rack)}**"]))
    return Screen(" ".join([*lines, "The game is over."]))


def unseen(desk: Desk) -> Screen:
    """Return the board with the tiles that the player has not seen."""
    opponent = name_of(desk.table, desk.side.other)
    lines = [f"These are in the bag or on {opponent}'s rack. {BLANK} is a blank."]
    rows = [[_type_word(desk), _back(desk)]]
    return _screen(desk, lines, rows, _last_move(desk), unseen_field(desk.position))


def refused(desk: Desk, reason: str, kept: str) -> Screen:
    """Explain an illegal move, with a button that reopens the form with the `kept` text in it."""
    again = _button(desk, "Try again", DeskControl.DESK_ASK_WORD, kept, style=_PRIMARY)
    lines = [_warning(reason), "That costs you nothing."]
    return _screen(desk, lines, [[again, _back(desk)]], Highlights())


def preview(desk: Desk, offer: Offer, kept: str) -> Screen:
    """Return a legal move on the board, with its other places. `kept` is what was typed."""
    table, picked = desk.table, offer.picked
    lines = preview_lines(offer, table.board.words_made(picked.tiles))
    if desk.is_to_move:
        lines += _end_warning(desk, picked.tiles)
        action, number = DeskControl.DESK_PLAY, table.turn_number
        go_on = _button(desk, "Play it", action, number, picked.at, picked.written, style=_GO)
    else:
        lines.append(f"It's {name_of(table, table.mover)}'s turn, so this is only a trial.")
        go_on = _button(desk, "Refresh", DeskControl.DESK_RETRY, kept)
    places = place_rows(offer, DeskControl.DESK_PLACE, table.id, kept, owner=desk.player_id)
    change = _button(desk, "Change", DeskControl.DESK_ASK_WORD, kept)
    rows = [*places, [go_on, change, _back(desk)]]
    return _screen(desk, lines, rows, offer.highlights(lights_likeliest=True))


def swap_menu(desk: Desk) -> Screen:
    """Return the board with a menu in which the player ticks the tiles to swap."""
    table, rack = desk.table, desk.position.rack
    in_bag = len(table.match.bag)
    options = [
        discord.SelectOption(label="Blank" if tile == BLANK else tile, value=f"{place}{tile}")
        for place, tile in enumerate(rack)
    ]
    packed = custom_id(DeskControl.DESK_GOT_SWAP, table.id, table.turn_number, owner=desk.player_id)
    tiles: Control = discord.ui.Select(
        placeholder="Tiles to swap…",
        options=options,
        max_values=min(len(rack), in_bag),
        custom_id=packed,
    )
    lines = ["Pick the tiles to put back. A swap takes your turn."]
    if in_bag < len(rack):
        lines.append(f"The bag has only {count(in_bag, 'tile')}, so you can swap no more.")
    return _screen(desk, lines, [[tiles], [_back(desk)]], Highlights())


def confirm_scoreless(desk: Desk, tiles: str) -> Screen:
    """Ask the player to confirm a swap, or with no tiles a pass. InputError if it is illegal."""
    table = desk.table
    after = table.match.take(Turn(None, swap=tiles))
    if tiles:
        kept = spaced(leave_of(desk.position.rack, tiles)) or "nothing"
        lines = [f"### Swap {spaced(tiles)}?", f"You keep {kept}, and score nothing this turn."]
    else:
        lines = ["### Pass?", "You keep your tiles, and score nothing this turn."]
    if after.is_over:
        lines.append(_warning("This ends the game."))
    elif after.pass_turn().is_over:
        opponent = name_of(table, desk.side.other)
        lines.append(f"{WARNING} {opponent} could then end the game by passing.")
    label = "Swap them" if tiles else "Pass my turn"
    go_on = _button(desk, label, DeskControl.DESK_SKIP, table.turn_number, tiles, style=_PRIMARY)
    return _screen(desk, lines, [[go_on, _back(desk)]], Highlights())


def confirm_resignation(desk: Desk) -> Screen:
    """Ask the player to confirm that they give the game up."""
    opponent = name_of(desk.table, desk.side.other)
    lines = ["### Resign?", f"{opponent} wins, whatever the score is. This can't be undone."]
    resign = _button(desk, "Resign the game", DeskControl.DESK_RESIGN, style=_DANGER)
    return _screen(desk, lines, [[resign, _back(desk)]], Highlights())


def hint(desk: Desk, given: MoveHint, key: str, step: int) -> Screen:
    """Draw a player's board with the first `step` hints at a move, and a button for the next.

    `key` names the move, swap or pass, so that the next hint is about the same one.
    """
    number, label = desk.table.turn_number, given.next_label
    if given.is_last:
        go_on = _button(desk, label, DeskControl.DESK_HINTED_CHOICE, number, key)
    else:
        go_on = _button(desk, label, DeskControl.DESK_HINT, number, key, step + 1)
    lines = list(given.lines)
    if step == 1:
        lines.append("It may not be the top score, since I weigh the turns to come.")
    lines.append("However far you go, this counts as one hint.")
    return _screen(desk, lines, [[_type_word(desk), go_on, _back(desk)]], given.highlights)


def _screen(
    desk: Desk,
    lines: Sequence[str],
    rows: Sequence[Sequence[Control]],
    highlights: Highlights,
    fields: dict[str, str] | None = None,
) -> Screen:
    """Lay out a player's private screen: the score, the board with the rack, text and controls."""
    table = desk.table
    mine, theirs = table.points_of(desk.side), table.points_of(desk.side.other)
    score = f"You **{mine}** · {name_of(table, desk.side.other)} **{theirs}**"
    heading = f"{score} · {len(table.match.bag)} in the bag"
    card = embed("", "\n".join(lines), **(fields or {}))
    return Screen(heading, card, board_picture(desk.position, highlights), rows)


def _last_move(desk: Desk) -> Highlights:
    """Return the highlights that light the last move on the board, if there has been one."""
    last = last_move(desk.table)
    if last is None:
        return Highlights()
    return Highlights(last.tiles, about=f"{last.word} is highlighted at {last.start}.")


def _whose_turn(desk: Desk) -> str:
    """Say that it is the player's turn, or whom they are waiting for."""
    if desk.is_to_move:
        if is_last_turn(desk.table):
            return "**It's your last turn,** since the bag is empty."
        return "**It's your turn.**"
    if desk.table.is_bots_turn:
        return "I'm thinking…"
    return f"It's {name_of(desk.table, desk.table.mover)}'s turn. You can try words meanwhile."


def _end_warning(desk: Desk, tiles: Tiles) -> list[str]:
    """Return a line if laying some tiles ends the game or starts its last turns, or else none."""
    match = desk.table.match
    after = match.play(tiles)
    if after.is_over:
        return [_warning("This ends the game.")]
    if desk.table.rules.ending.last_turns and match.bag and not after.bag:
        return [_warning("This empties the bag. You then have one more turn each.")]
    return []


def _warning(text: str) -> str:
    """Return a line that warns of something, given as plain text."""
    return f"{WARNING} {plain(text)}"


def _type_word(desk: Desk) -> Control:
    """Return the button that opens the empty form for a move."""
    label = "Type a word" if desk.is_to_move else "Try a word"
    return _button(desk, label, DeskControl.DESK_ASK_WORD, "", style=_PRIMARY)


def _back(desk: Desk) -> Control:
    """Return the button that goes back to the board and the rack."""
    return _button(desk, "Back", DeskControl.DESK_SHOW)


def _button(
    desk: Desk,
    label: str,
    action: DeskControl,
    *arguments: int | str,
    style: discord.ButtonStyle = _SECONDARY,
) -> Control:
    """Return a button that only this player may press.

    Its handler is given the game's id, and then these arguments.
    """
    return button(label, action, desk.table.id, *arguments, owner=desk.player_id, style=style)
