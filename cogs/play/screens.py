"""What everybody can see of a table: its card and its board. No rack is shown before the end."""

import discord

from bot.advising.picture import draw_board
from bot.play.model import MessageKind, Table, TableEnding, TablePhase, TakenTurn, side_of_turn
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.position import EndCause, Position, Side
from cogs.play.controls import TableControl
from cogs.ui.controls import button
from cogs.ui.screen import Control, Screen, Upload, embed
from cogs.ui.text import censored, count, cut, moment, safe_name

_TITLE = "Wordhive Tiles"
_PRIMARY = discord.ButtonStyle.primary
#: Each player has then seen both their own last turn and the answer to it.
_TURNS_NAMED = 2


def name_of(table: Table, side: Side) -> str:
    """Return the name of one side's player, made safe to post."""
    return safe_name(table.players[side].name)


def title_of(table: Table) -> str:
    """Return the title of a tile game's messages, with the bot's level if it is playing."""
    return f"{_TITLE} · {table.level.label}" if table.level else _TITLE


def rules_of(table: Table) -> str:
    """Name the rules that a tile game is played by, like `Scrabble rules`."""
    return f"{table.rules.title} rules"


def thread_name(table: Table) -> str:
    """Name a tile game's thread after its players. Discord shows no markdown there."""
    names = (cut(" ".join(player.name.split()), 32) for player in table.players.values())
    return censored(" v ".join(names))


def turn_line(table: Table, number: int) -> str:
    """Say what was done in one turn, as anybody may know it. A blank is in brackets."""
    turn, who = table.turns[number], name_of(table, side_of_turn(number))
    if turn.tiles:
        return f"{who} played **{bracketed(turn.word)}** at {turn.start} for {turn.points}"
    return f"{who} swapped {count(len(turn.swap), 'tile')}" if turn.swap else f"{who} passed"


def last_move(table: Table) -> TakenTurn | None:
    """Return a game's latest turn that laid tiles, if there has been one."""
    return next((turn for turn in reversed(table.turns) if turn.tiles), None)


def is_last_turn(table: Table) -> bool:
    """Return whether the player to move gets no other turn, by rules that end with the bag."""
    return bool(table.rules.ending.last_turns) and not table.match.bag


def result_lines(table: Table) -> list[str]:
    """Say who won a finished game and how, and count each player's leftover tiles."""
    lines = [f"{_verdict(table)} {_cause(table)}"]
    for side, player in table.players.items():
        line = f"{name_of(table, side)} **{player.score}**"
        before = table.points_of(side)
        if change := (player.score or 0) - before:
            line += f" ({before} {'+' if change > 0 else '-'} {abs(change)})"
        if rack := table.match.rack_of(side):
            line += f", left with `{rack}`"
        lines.append(line)
    return lines


def ending_row(table: Table) -> list[Control]:
    """Make the Review, Rematch and GCG buttons of a finished tile game."""
    return [
        button("Review", TableControl.TILE_REVIEW, table.id, style=_PRIMARY),
        button("Rematch", TableControl.TILE_REMATCH, table.id),
        button("GCG", TableControl.TILE_GCG, table.id),
    ]


def card(table: Table) -> Screen:
    """Draw a tile game's opening message: an invitation, a link to its board, or its result."""
    first, second = name_of(table, Side.ME), name_of(table, Side.THEM)
    if table.phase is TablePhase.INVITED:
        text = (
            f"{_addressed(table, Side.ME)}, **{second}** invites you to a game by the "
            f"{rules_of(table)}. You would move first. The invitation ends "
            f"{moment(table.deadline, 'R')}."
        )
        row = [
            button("Accept", TableControl.TILE_ACCEPT, table.id, style=_PRIMARY),
            button("Decline", TableControl.TILE_DECLINE, table.id),
            button("Withdraw", TableControl.TILE_WITHDRAW, table.id),
        ]
        return Screen(text, rows=[row])
    if table.phase is TablePhase.CALLED_OFF:
        return Screen(_why_called_off(table))
    lines = [f"**{first}** v **{second}**", f"{title_of(table)} · {rules_of(table)}"]
    if table.is_over:
        scores = sorted((player.score or 0 for player in table.players.values()), reverse=True)
        is_played_out = table.ending is TableEnding.PLAYED_OUT
        how = f"It ended {scores[0]} to {scores[1]}." if is_played_out else _cause(table)
        lines.append(f"{_verdict(table)} {how}")
    board = table.messages.get(MessageKind.BOARD)
    is_beside_board = board and board.channel_id == table.messages[MessageKind.CARD].channel_id
    if board and not is_beside_board:
        lines.append(f"The board is in <#{board.channel_id}>.")
    if is_beside_board or table.is_over:
        return Screen("\n".join(lines))
    play = button("Play", TableControl.TILE_TURN, table.id, owner=card_owner(table), style=_PRIMARY)
    return Screen("\n".join(lines), rows=[[play]])


def card_owner(table: Table) -> int:
    """Return the id of the only person who may press Play on a tile game's opening message.

    That is the player in a game against the bot. Between two people it is 0, which means anybody.
    """
    return (table.players[Side.ME].id or 0) if table.against_bot else 0


def board(table: Table) -> Screen:
    """Draw a game's public board with its last move lit, the scores, and the turn or the result."""
    if table.phase is TablePhase.CALLED_OFF:
        return Screen(_why_called_off(table))
    latest = range(table.turn_number)[-_TURNS_NAMED:]
    lines = [turn_line(table, number) for number in latest]
    notes = []
    if table.is_over:
        text = f"<@{table.to_mention}>, your game is over." if table.to_mention else None
        lines = [*result_lines(table), "", *lines]
        row = ending_row(table)
    else:
        text = _call(table)
        scores = " · ".join(f"{name_of(table, side)} **{table.points_of(side)}**" for side in Side)
        lines = [scores, *lines]
        if is_last_turn(table):
            lines.append(f"The bag is empty, so this is {name_of(table, table.mover)}'s last turn.")
        notes.append(f"{count(len(table.match.bag), 'tile')} in the bag")
        row = [
            button("Play", TableControl.TILE_TURN, table.id, style=_PRIMARY),
            button("My games", TableControl.TILE_GAMES),
        ]
        if not table.against_bot:
            row.append(button("Mute", TableControl.TILE_MUTE, 1))
    notes.append(rules_of(table))
    if table.hinted:
        notes.append(count(len(table.hinted), "hint"))
    shown = embed(title_of(table), "\n".join(lines).strip(), " · ".join(notes))
    return Screen(text, shown, _picture(table), [row])


def _picture(table: Table) -> Upload:
    """Draw the board with no rack and with its last move lit, as an attachment with alt text."""
    last = last_move(table)
    if last is None:
        return Upload("board.png", draw_board(Position(table.board)), "The empty board")
    words = ", ".join(f"{turn.word} at {turn.start}" for turn in table.turns if turn.tiles)
    return Upload("board.png", draw_board(Position(table.board), last.tiles), f"Played: {words}")


def _call(table: Table) -> str:
    """Say whose turn it is, and after a reminder how long they have."""
    if table.is_bots_turn:
        return "It's my turn."
    who = _addressed(table, table.mover)
    if table.reminders:
        return f"{who}, it's still your turn. You forfeit {moment(table.deadline, 'R')}."
    return f"{who}, it's your turn."


def _addressed(table: Table, side: Side) -> str:
    """Write a player as a mention if the message is to notify them, and otherwise by name."""
    if table.addressee is side and table.to_mention:
        return f"<@{table.to_mention}>"
    return f"**{name_of(table, side)}**"


def _verdict(table: Table) -> str:
    """Say who won a finished game, and if a person beat the bot with hints."""
    if table.winner is None:
        return "🤝 **It's a tie.**"
    is_aided = table.hinted and table.winner is Side.ME
    hints = f", with {count(len(table.hinted), 'hint')}" if is_aided else ""
    return f"🏆 **{name_of(table, table.winner)} wins{hints}.**"


def _cause(table: Table) -> str:
    """Say why a finished game is over."""
    if table.winner and table.ending is not TableEnding.PLAYED_OUT:
        loser = name_of(table, table.winner.other)
        if table.ending is TableEnding.RESIGNED:
            return f"{loser} resigned."
        if table.ending is TableEnding.LEFT_SERVER:
            return f"{loser} left the server, and forfeits."
        return f"{loser} ran out of time, and forfeits."
    position = table.match.position
    if position.end_cause is EndCause.WENT_OUT:
        return f"{name_of(table, table.mover.other)} went out."
    if position.end_cause is EndCause.SCORELESS:
        return f"{position.scoreless} turns in a row scored nothing."
    return "The bag is empty, and both have had their last turn."


def _why_called_off(table: Table) -> str:
    """Say why an invitation or a tile game ended with no result."""
    invitee, inviter = name_of(table, Side.ME), name_of(table, Side.THEM)
    if table.ending is TableEnding.DECLINED:
        return f"**{invitee}** declined a game with **{inviter}**."
    if table.ending is TableEnding.WITHDRAWN:
        return f"**{inviter}** withdrew an invitation to **{invitee}**."
    if table.ending is TableEnding.EXPIRED:
        return f"An invitation from **{inviter}** to **{invitee}** has expired."
    return "This game is off, because its channel was deleted."
