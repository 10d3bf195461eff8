"""Playing through a tile game's private screens."""

from bot.solver import Lexicon, board_moves
from bot.solver.bundled import blocked_words
from bot.solver.tiles.entries import bracketed
from bot.words.tiles import build_tile_list
from tests.play.games import board_of
from tests.world import labels

#: The words that a game takes in tests, which have no ENABLE.
WORDS: Lexicon = build_tile_list("wwf", None)


def moves_of(table):
    """The mover's moves, the highest scoring first."""
    rack = table.match.rack_of(table.mover)
    return board_moves(WORDS, table.board, rack, without=blocked_words())


def top_move(table):
    return next(iter(moves_of(table)), None)


def as_typed(move):
    return f"{bracketed(move.written)} {move.at}"


async def open_desk(world, player):
    return (await player.click(await board_of(world), label="Play")).response


async def open_form(player, desk):
    ways = ("Type a word", "Try a word", "Try again", "Change")
    return await player.click(desk, label=next(way for way in ways if way in labels(desk)))


async def type_word(player, desk, word):
    return await player.submit_modal(await open_form(player, desk), {"word": word})


async def play_top(player, desk, table):
    """Take a turn at a desk: the highest-scoring move, or a pass."""
    if move := top_move(table):
        await type_word(player, desk, as_typed(move))
        await player.click(desk, label="Play it")
    else:
        await player.click(desk, label="Pass")
        await player.click(desk, label="Pass my turn")


def private_messages(channel, player):
    return [message for message in channel.history(viewer=player) if message.flags.ephemeral]
