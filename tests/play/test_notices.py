"""What a tile game's screens tell a player before they commit to a turn."""

import re

import pytest

from bot.solver.tiles.board import Start
from bot.solver.tiles.placing import Placement
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn
from cogs.tiles.places import Offer, preview_lines
from tests.play.desks import as_typed, moves_of, open_desk, top_move, type_word
from tests.play.games import against_bot, between_friends, board_of, table_of, take
from tests.world import labels, menu, text


async def mover_at_desk(world, table):
    player = world.ben if table.mover is Side.ME else world.ada
    return player, await open_desk(world, player)


async def test_a_preview_gives_the_points_of_the_other_places(world):
    await against_bot(world)
    word = next(move.word for move in moves_of(await table_of(world)) if len(move.word) == 3)
    desk = await open_desk(world, world.ada)
    await type_word(world.ada, desk, word)
    await world.ada.click(desk, label="#2")
    assert re.search(r"#2 of 3 places\. It also fits at #1 for \d+ and #3 for \d+\.", text(desk))


@pytest.mark.parametrize(("written", "can_move"), [("TOoT", True), ("TOOl", False)])
def test_a_preview_tells_how_to_move_a_blank_only_if_it_can_move(written, can_move):
    tiles = dict(zip(Start.parse("8H").squares(4), written, strict=True))
    *_, last = preview_lines(Offer([Placement("8H", written, 5, tiles, ())]), [written.upper()])
    assert (last.startswith("A blank is in brackets."), "To move it" in last) == (True, can_move)


@pytest.mark.parametrize("typed", ["Swap", "swap 3"])
async def test_a_swap_that_names_no_tiles_opens_their_menu(world, typed):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    await type_word(world.ada, desk, typed)
    assert (menu(desk, "swap").max_values, "The bag has only" in text(desk)) == (7, False)


@pytest.mark.parametrize("game", ["wwf", "crossplay"])
async def test_the_end_of_a_game_never_comes_unannounced(world, game):
    await between_friends(world, game=game)
    table, warned, small_bags = await table_of(world), [], 0
    while len(table.match.bag) > 7:
        table = await take(world)
    while table.is_running:
        player, desk = await mover_at_desk(world, table)
        in_bag = len(table.match.bag)
        is_last = game == "crossplay" and not in_bag
        assert (
            ("last turn" in text(desk)) == ("last turn" in text(await board_of(world))) == is_last
        )
        assert ("Swap" in labels(desk)) == bool(in_bag)
        if 0 < in_bag < 7:
            await player.click(desk, label="Swap")
            assert f"The bag has only {in_bag} tile" in text(desk)
            await player.click(desk, label="Back")
            small_bags += 1
        move = top_move(table)
        await type_word(player, desk, as_typed(move))
        table = await take(world, Turn(None, move.tiles))
        assert ("This ends the game" in text(desk)) == table.is_over
        if "This empties the bag" in text(desk):
            warned.append(table.turn_number)
    assert warned == ([table.turn_number - 2] if game == "crossplay" else [])
    assert small_bags


async def test_a_played_blank_is_in_brackets_as_it_was_in_the_preview(world):
    await between_friends(world)
    table = await table_of(world)
    while (move := top_move(table)).written.isupper():
        table = await take(world, Turn(None, move.tiles))
    player, desk = await mover_at_desk(world, table)
    await type_word(player, desk, as_typed(move))
    previewed = re.search(r"### (\S*\(\S+)", text(desk))[1]
    await player.click(desk, label="Play it")
    assert f"**{previewed}**" in text(desk)
    assert f"**{previewed}**" in text(await board_of(world))
