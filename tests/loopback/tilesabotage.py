"""Ways to break tile games on purpose, one for each thing that their judge checks."""

import logging
from dataclasses import replace

from bot.play.tables import Tables
from bot.solver import Board
from bot.solver.tiles import match
from cogs.channels.sender import Sender
from cogs.play import screens
from cogs.play.runner import TableRunner
from cogs.play.turn.desk import Desk
from cogs.ui.screen import Screen


async def _nothing(*arguments):
    return None


def miscount_points():
    points = Board.points
    Board.points = lambda board, new: points(board, new) + bool(new)


def drop_a_tile_at_each_draw():
    draw = match._draw
    match._draw = lambda bag, kept, side: draw(bag[1:], kept, side)


def trade_the_kept_tiles():
    draw = match._draw
    match._draw = lambda bag, kept, side: draw(bag[:20] + kept + bag[20:], "", side)


def forget_turns():
    Tables.take = lambda tables, table_id, *turn: tables.load(table_id)


def take_stale_turns():
    take = Tables.take

    async def take_as_next(tables, table_id, player_id, _, turn, now):
        number = (await tables.load(table_id)).turn_number
        return await take(tables, table_id, player_id, number, turn, now)

    Desk.check_turn, Tables.take = lambda desk, number: None, take_as_next


def never_reply():
    TableRunner._reply = _nothing


def keep_old_boards():
    Sender.delete = _nothing


def start_two_threads():
    start = Sender.start_thread

    async def start_twice(sender, place, message_id, name):
        await start(sender, place, (await sender.send(place, Screen("A game"))).id, name)
        return await start(sender, place, message_id, name)

    Sender.start_thread = start_twice


def name_a_rack_in_public():
    call = screens._call
    screens._call = lambda table: f"{call(table)} {table.match.rack_of(table.mover.other)}"


def draw_a_rack_in_public():
    draw = screens.draw_board
    screens.draw_board = lambda position, *lit: draw(replace(position, rack="ABC"), *lit)


def log_racks():
    take = Tables.take

    async def take_and_log(tables, *arguments):
        table = await take(tables, *arguments)
        logging.getLogger("bot").warning("%s", table.match.history.turns[-1])
        return table

    Tables.take = take_and_log
