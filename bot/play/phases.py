"""The life of a table. Each change is one function here, which runs inside a transaction.

They only write to the database, which includes what the table's messages are owed. The runner in
`cogs/play` then shows it.
"""

from bot.core.database import Sql
from bot.core.times import MINUTE
from bot.play.clock import FORFEIT_AFTER, INVITATION_LASTS, LEAST_NOTICE
from bot.play.model import MessageKind, Table, TableEnding, TablePhase, TakenTurn
from bot.play.store import erasing, messages, tables
from bot.solver import InputError
from bot.solver.bundled import blocked_words
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn

#: A player who has waited this long for the bot has looked away, and is told of its reply.
_LONG_WAIT = MINUTE


async def invite(sql: Sql, table_id: int, now: int, *, mention: bool) -> None:
    """Store that a new tile game waits for the invited person to accept, and when that expires.

    With `mention`, the invitation will mention them.
    """
    addressee = Side.ME if mention else None
    deadline = now + INVITATION_LASTS
    await tables.set_waiting(sql, table_id, TablePhase.INVITED, addressee, now, deadline)


async def begin(sql: Sql, table_id: int, now: int, *, mention: bool) -> None:
    """Store that a tile game is running, and start the clock of its first turn.

    With `mention`, its board will mention the player who moves first.
    """
    await _wait_for_turn(sql, table_id, Side.ME if mention else None, now)
    await messages.mark_stale(sql, table_id, MessageKind.CARD)


async def take_turn(sql: Sql, table: Table, turn: Turn, now: int) -> None:
    """Store the mover's turn, and end the game if it was the last. InputError if it is illegal."""
    after, board = table.match.take(turn), table.board
    if not blocked_words().isdisjoint(board.words_made(turn.tiles)):
        raise InputError("That makes a word that is never playable here.")
    start, word = board.word_of(turn.tiles) if turn.tiles else ("", "")
    swap = after.history.turns[-1].swap
    taken = TakenTurn(turn.tiles, swap, str(start), word, board.points(turn.tiles), now)
    await tables.add_turn(sql, table.id, table.turn_number, taken)

    is_late_reply = table.is_bots_turn and now - table.changed_at > _LONG_WAIT
    addressee = table.mover.other if is_late_reply or not table.against_bot else None
    if final := after.position.final_scores:
        scores = dict(zip(Side, final, strict=True))
        winner = None if final[0] == final[1] else max(Side, key=lambda side: scores[side])
        await tables.set_result(sql, table.id, winner, scores)
        await _end(sql, table, TablePhase.OVER, TableEnding.PLAYED_OUT, addressee, now)
    else:
        await _wait_for_turn(sql, table.id, addressee, now)
        await messages.mark_stale(sql, table.id, MessageKind.BOARD, repost=addressee is not None)


async def remind(sql: Sql, table: Table, now: int) -> None:
    """Have the board posted again for the player to move, with enough time left to answer."""
    await tables.add_reminder(sql, table.id, table.mover, max(table.deadline, now + LEAST_NOTICE))
    await messages.mark_stale(sql, table.id, MessageKind.BOARD, repost=True)


async def resume(sql: Sql, table: Table, now: int) -> None:
    """Carry on with a tile game from a restored backup, and mark its messages to be redrawn.

    Its clock starts again, since the player to move may have taken a turn that is now lost.
    """
    if table.is_running:
        await _wait_for_turn(sql, table.id, table.addressee, now)
    for kind in table.messages:
        await messages.mark_stale(sql, table.id, kind)
    await tables.clear_restored(sql, table.id)


async def concede(sql: Sql, table: Table, loser: Side, ending: TableEnding, now: int) -> None:
    """End a running game as a loss for `loser`, with the scores as they stand.

    `ending` is the reason, such as a resignation or a missed deadline.
    """
    scores = {side: table.points_of(side) for side in Side}
    await tables.set_result(sql, table.id, loser.other, scores)
    await _end(sql, table, TablePhase.OVER, ending, loser.other, now)


async def call_off(sql: Sql, table: Table, ending: TableEnding, now: int) -> None:
    """End an invitation or a tile game with no result, and store `ending` as the reason."""
    await _end(sql, table, TablePhase.CALLED_OFF, ending, None, now)


async def refuse(sql: Sql, table: Table, side: Side, now: int) -> None:
    """Call off an invitation, as declined if `side` is its invitee and else as withdrawn."""
    ending = TableEnding.DECLINED if side is Side.ME else TableEnding.WITHDRAWN
    await call_off(sql, table, ending, now)


async def forget_player(sql: Sql, player_id: int, now: int) -> None:
    """Resign a person's tile games, call off their invitations, and erase their id and name.

    An opponent keeps the games that they played together, against a player with no name.
    """
    for table in await tables.open_anywhere_of(sql, player_id):
        side = table.side_of(player_id)
        if table.is_running:
            await concede(sql, table, side, TableEnding.RESIGNED, now)
        else:
            await refuse(sql, table, side, now)
    await erasing.erase_player(sql, player_id)


async def _wait_for_turn(sql: Sql, table_id: int, addressee: Side | None, now: int) -> None:
    """Store that a tile game waits for a turn from now, with a new deadline for a forfeit.

    `addressee` is the side that its next message should mention, if any.
    """
    await tables.set_waiting(sql, table_id, TablePhase.RUNNING, addressee, now, now + FORFEIT_AFTER)


async def _end(
    sql: Sql, table: Table, phase: TablePhase, ending: TableEnding, addressee: Side | None, now: int
) -> None:
    """Store that a tile game is over or called off, and mark its messages to be redrawn.

    A result is posted anew, so that it is seen. `addressee` is the side to mention, if any.
    """
    await tables.set_ended(sql, table.id, phase, ending, addressee, now)
    await messages.mark_stale(sql, table.id, MessageKind.CARD)
    await messages.mark_stale(sql, table.id, MessageKind.BOARD, repost=phase is TablePhase.OVER)
