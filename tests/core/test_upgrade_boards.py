"""Opening a database of format 4, in which a board was a position and its earlier positions.

`boards.db` was written by that release. Ada has boards with named and unnamed turns, with waiting
words, with a doubtful square and of 11×11. Two have taught a word, as has one that she deleted.
"""

from pathlib import Path

import pytest

from bot.boards.keeping import Boards
from bot.core.dbfile import restore
from bot.solver.tiles.board import square_name
from tests.boards.stored import kept, learned
from tests.core.test_upgrade import changed_copy, rows
from tests.world import text

FIXTURE = Path(__file__).with_name("boards.db")
COLUMNS = "grid, rack, my_score, their_score, turn, doubtful"


@pytest.fixture
async def world(world, tmp_path):
    old = changed_copy(tmp_path, source=FIXTURE)
    await world.restart(lambda: restore(old, world.bot.settings.database))
    return world


def as_it_was_stored(position):
    scores = position.scores or (None, None)
    doubts = " ".join(map(square_name, sorted(position.doubtful)))
    return str(position.board), position.rack, *scores, position.turn, doubts


async def test_every_board_and_every_position_that_undo_had_is_there(world, tmp_path):
    old, undone = changed_copy(tmp_path, source=FIXTURE), 0
    for board_id, player_id, name, waiting, *now in rows(
        old, f"SELECT id, player_id, name, waiting, {COLUMNS} FROM boards"
    ):
        saved = await Boards(world.bot.db).get(player_id, board_id)
        assert (saved.name, ", ".join(map(str, saved.waiting))) == (name, waiting)
        assert as_it_was_stored(saved.position) == tuple(now)
        earlier = f"SELECT {COLUMNS} FROM earlier_grids WHERE board_id = {board_id}"
        for position in rows(old, f"{earlier} ORDER BY revision DESC"):
            saved, undone = saved.undone(), undone + 1
            assert as_it_was_stored(saved.position) == position
        assert not saved.can_undo
    assert undone == 8


async def test_an_old_board_plays_on_and_undo_still_unlearns(world):
    assert await learned(world) == ("BLORP", "GRRLZ", "HOSUE")
    played = await world.run("board play", word="honeys", at="8F")
    assert "**Mom** · You 131, them 98" in text(played)
    for undone in "your **HONEYS**", "**ZE(B)RA** at 12E", "**HOSUE** at F8":
        assert "HOSUE" in await learned(world)
        assert f"Undone: {undone}" in text(await world.run("board undo"))
    assert await learned(world) == ("BLORP", "GRRLZ")
    await world.run("board play", name="Unsided", word="pass", by="them")
    assert (await kept(world)).position.scores == (13, 50)
