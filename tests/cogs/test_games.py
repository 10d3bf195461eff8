"""A board as a whole game: its ending, the limit on boards, records, and export."""

from pathlib import Path

import pytest

from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.exporting import write_cgp
from bot.solver.tiles.gcg import read_gcg
from bot.solver.tiles.position import Side
from tests.boards.games import played
from tests.boards.stored import alt, boards, kept, learned, more
from tests.world import labels, text

INPUTS = Path(__file__).parents[1] / "solver" / "inputs"


def file(name):
    return name, (INPUTS / name).read_bytes()


async def end(world, shown, **boxes):
    await world.fill(await more(world, shown), "Game over", **boxes)


@pytest.mark.parametrize("by", Side)
async def test_going_out_ends_the_game_and_counts_the_tiles_left(world, by):
    *_, before, after = played(1)
    turn, side = after.history.turns[-1], before.mover if by is Side.ME else before.mover.other
    start, word = before.position.board.word_of(turn.tiles)
    await world.run("board load", text=write_cgp(before.seen_by(side)))
    shown = await world.run("board play", word=bracketed(word), at=str(start))
    left = sum(map(after.position.board.game.value, after.rack_of(before.mover.other)))
    mine, theirs = after.seen_by(side).scores
    gain = left if by is Side.ME else -left
    assert left > 0
    assert f"You {mine + gain}, them {theirs - gain}" in text(shown)
    assert labels(shown.response) == ["Review", "Export", "Undo", "More"]
    for command in "board best", "board hint":
        again = await world.run(command)
        assert ("Game over" in text(again), labels(again.response)[0]) == (True, "Review")
    assert f"You {mine + gain}, them {theirs - gain}" in text(
        await world.run("board best", tiles="q")
    )
    assert "game is over" in text(await world.run("board play", word="pass"))
    assert "Game over" not in text(await world.run("board undo"))


async def test_scoreless_turns_end_a_game(world):
    await world.run("board play", word="honey", at="8F", by="me")
    for _ in range(3):
        shown = await world.run("board play", word="pass")
    assert "Game over: you won, 10 to 0\nNobody scored for 3 turns." in text(shown)


async def test_finished_games_do_not_count_and_the_oldest_make_room(world, monkeypatch):
    monkeypatch.setattr("bot.boards.keeping.MOST_BOARDS", 2)
    first = (await world.run("board play", word="hosue", at="8F", name="A")).response
    second = (await world.run("board new", name="B")).response
    assert "2 running games" in text(await world.run("board new", name="C"))
    await end(world, first, score="402-365")
    assert "Game over: you won, 402 to 365" in text(first)
    await end(world, second)
    await end(world, (await world.run("board new", name="b")).response)
    assert set(await boards(world)) == {"A", "B (over)", "b"}
    await world.run("board new", name="D")
    assert (set(await boards(world)), await learned(world)) == ({"B (over)", "b", "D"}, ("HOSUE",))


async def test_records_are_honored_when_they_are_sent_in_a_dm(world):
    await world.run("board new", name="Sam", game="scrabble")
    for name, *expected in (
        ("game-over.gcg", "Game over: you won, 15 to -12"),
        ("scoreless-count.cgp", "### Pass"),
        ("spaced-scores.cgp", "You 0, them 22", "NWL23"),
        ("same-nickname.gcg", "Both players are called “Guest”"),
    ):
        answer = text(await world.dm_file(*file(name)))
        assert [part for part in expected if part not in answer] == []
    assert not (await kept(world, "Sam")).board.tiles


async def test_all_that_a_record_knows_is_stored(world):
    await world.run("board load", name="rack", file=file("their-rack.cgp"))
    await world.run("board load", name="count", file=file("scoreless-count.cgp"))
    await world.run("board load", name="record", file=file("record.gcg"))
    await world.restart()
    assert (await kept(world, "rack")).position.their_rack == "EIQSUZ?"
    record = read_gcg((INPUTS / "record.gcg").read_text(), None)
    saved = await kept(world, "record")
    assert (saved.history.turns, saved.position) == (record.history.turns, record.position)
    assert "Game over" in text(await world.run("board play", name="count", word="pass"))


async def test_a_board_that_no_game_could_reach_gets_no_advice(world):
    shown = await world.run("board load", file=file("letter-for-empty.txt"))
    assert "Best" not in text(shown)
    await world.run("board load", name="Sam", text="QQ" + "." * 13 + ("\n" + "." * 15) * 14)
    refusal = await world.run("board best", tiles="retains")
    assert ("can't advise" in text(refusal), labels(refusal.response)[0]) == (True, "Correct")
    assert "highlighted" not in alt(refusal.response)


async def test_a_game_is_exported_as_gcg_if_all_its_turns_are_known(world):
    await world.run("board play", word="honey", at="8F", by="them")
    await world.run("board best", tiles="ive?aou")
    await world.run("board play", word="hi(v)e", at="F8")
    shown = await more(world, (await world.run("board play", word="swap 2")).response)
    exported = await world.ada.click(shown, label="Export")
    gcg = await exported.followups[-1].attachments[0].read()
    assert b">me: AEIOUV? F8 .IvE +5 5" in gcg
    await world.run("board load", name="Copy", file=("game.gcg", gcg))
    assert (await kept(world, "Copy")).position == (await kept(world, "My game")).position
    await world.run("board play", word="zebra 11E, query J4", name="My game")
    assert "There is no GCG" in text(await world.ada.click(shown, label="Export"))
