"""The list of moves, and a player's own words."""

import json
import re
from pathlib import Path

import pytest

from bot.solver import Board
from bot.words.definitions import short_meaning
from tests.boards.stored import alt, kept, more, pick_label
from tests.shared import shared_file
from tests.world import controls, labels, menu, text

HONEY = Board.empty().play("8F", "HONEY")


@pytest.fixture
async def world(with_enable, world):
    await world.run("board play", word="Honey", at="8f")
    return world


async def move_list(world, **options):
    return await more(world, (await world.run("board best", **options)).response)


def listed(shown):
    """The points, word and square of each move in the menu."""
    parts = (option.label.split() for option in menu(shown).options)
    return [(int(part[0]), part[2], part[4]) for part in parts if part[0].isdigit()]


async def test_the_answer_is_a_picture_a_move_two_more_and_five_buttons(world):
    best = (await world.run("board best", tiles="retains")).response
    picture, card = best.embeds
    assert (picture.image.url is not None, picture.description, card.image.url) == (
        True,
        None,
        None,
    )
    heading, why, meaning, *others = card.description.splitlines()
    word, at = heading.split()[1:]
    assert f"{word} is highlighted at {at}" in alt(best)
    assert (" points" in why, meaning[:20] == f"*{short_meaning(word)}"[:20]) == (True, True)
    assert (len(others), len(controls(best)) <= 5, labels(best)[1]) == (2, True, "More")
    assert not re.search("list|enable|moves", text(best), re.IGNORECASE)


async def test_a_moves_cross_words_are_named(world):
    best = await move_list(world, tiles="ox", only="ox")
    await pick_label(world, best, "at 9F")
    assert "Also makes HO." in text(best)


async def test_moves_can_be_previewed_and_played(world):
    best = await move_list(world, tiles="quizest")
    _, word, at = listed(best)[3]
    await pick_label(world, best, f"{word} at {at}")
    assert f"highlighted at {at}" in alt(best)
    stale = (await world.run("board best", tiles="s", only="honeys")).response
    await world.ada.click(best, label=f"Play {word}")
    assert (await kept(world)).board == HONEY.play(at, word)
    assert "board has changed" in text(await world.ada.click(stale, label="Play HONEYS"))


async def test_the_best_move_keeps_a_blank_that_the_most_points_spend(world):
    best = await move_list(world, tiles="ULV?DZW", score="0-10")
    assert ("points and keeps your blank" in text(best), "You win about" in text(best)) == (
        True,
        True,
    )
    first = listed(best)[0]
    await world.ada.click(best, label="Most points")
    points = [move[0] for move in listed(best)]
    assert (points == sorted(points, reverse=True), points[0] > first[0]) == (True, True)
    assert "(" in listed(best)[0][1]


async def test_moves_can_be_narrowed_to_those_that_keep_a_tile(world):
    best = await move_list(world, tiles="retains", keep="s")
    lines = best.embeds[1].fields[0].value.splitlines()
    assert len(lines) == 10
    assert all(re.search("keeps [A-Z]*S|Swap [A-RT-Z]+$", line) for line in lines)
    assert "can't keep Q" in text(await world.run("board best", tiles="retains", keep="q"))


async def test_a_probable_best_move_is_marked_and_comes_with_the_best_sure_one(world):
    await world.run("board load", text=str(Board.empty().play("8F", "ANGRY").play("H8", "GO")))
    best = (await world.run("board best", tiles="h")).response
    assert ("### HANGRY 8E †" in text(best), "best sure move" in text(best)) == (True, True)
    await world.ada.click(best, label="Sure move")
    assert ("HANGRY" in alt(best), "only probably" in text(best)) == (False, False)
    crossing = (await world.run("board best", tiles="ah", only="ah")).response
    await pick_label(world, await more(world, crossing), "at E7")
    assert "† HANGRY is only probably valid" in text(crossing)
    await world.ada.click(crossing, label="The app accepted HANGRY")
    assert "†" not in text(crossing)


async def test_an_endgame_gives_its_margin(world):
    cases = json.loads(shared_file("screenshots/truth.json").read_text())
    rows = next(case["rows"] for case in cases if case["file"] == "woogleslight-1.png")
    await world.run("board load", name="Sam", game="scrabble", text="\n".join(rows))
    assert "Game over" in text(await world.run("board best", tiles="AT"))
    await world.run("board load", name="Sam", text="\n".join(rows).replace("FIREE", "FIRE."))
    best = text(await world.run("board best", tiles="AT", score="100-105"))
    assert re.search(r"Goes out and wins by \d", best)


@pytest.fixture
def with_time_to_think(monkeypatch):
    monkeypatch.setenv("WORDHIVE_THINKING_SECONDS", "1.5")


async def test_with_one_tile_in_the_bag_the_advice_counts_the_draws(with_time_to_think, world):
    rows = (Path(__file__).parents[1] / "solver/inputs/one-in-the-bag.txt").read_text()
    await world.run("board load", name="Sam", text=rows)
    best = text(await world.run("board best", tiles="AGILOTV", score="381-392"))
    assert re.search(r"(wins|should win) with \d of the 8 tiles that could be in the bag", best)
    assert "You win about" not in best


async def test_a_swap_is_advised_and_recorded(world):
    best = (await world.run("board best", tiles="IIIIUUV")).response
    swap = labels(best)[0]
    assert (swap[:5], f"### {swap}" in text(best)) == ("Swap ", True)
    await world.ada.click(best, label=swap)
    position = (await kept(world)).position
    assert (sorted(position.rack + swap[5:]), position.turn) == (sorted("IIIIUUV"), "them")


async def test_pages_list_each_word_once_and_can_be_narrowed(world):
    best = await move_list(world, tiles="retains")
    first = listed(best)
    await world.ada.click(best, label="Next")
    words = [word for _, word, _ in first + listed(best)]
    assert len(set(words)) == len(words) == 20
    await world.ada.click(best, label="Previous")
    assert listed(best) == first
    await world.fill(best, "Narrow", tiles="retains", only="Rats")
    await more(world, best)
    assert ({word for _, word, _ in listed(best)}, len(listed(best)) > 3) == ({"RATS"}, True)
    await world.fill(best, "Narrow", tiles="retains", only="11f")
    await more(world, best)
    assert len(listed(best)) == 10
    assert all((10, 5) in HONEY.play(at, word).tiles for _, word, at in listed(best))


async def test_a_refused_word_is_dropped_for_that_player_and_game_only(world):
    best = await move_list(world, tiles="s", only="honeys")
    await world.ada.click(best, label="The app refused this word")
    assert ("HONEYS 8F" in text(best), "won't suggest HONEYS" in text(best)) == (False, True)
    for player, name, game in ((world.ben, "Ada", "wwf"), (world.ada, "Sam", "scrabble")):
        await world.run("board load", player, text=str(HONEY), name=name, game=game)
        assert "HONEYS 8F" in text(await world.run("board best", player, tiles="s", only="honeys"))
    shown = await more(world, (await world.run("board show", name="My game")).response)
    await world.pick((await world.ada.click(shown, label="My words")).response, "HONEYS")
    assert "HONEYS 8F" in text(await world.run("board best", tiles="s", only="honeys"))


async def test_a_move_with_several_words_asks_which_was_refused(world):
    best = await move_list(world, tiles="ox", only="ox")
    await pick_label(world, best, "at 9F")
    await world.ada.click(best, label="The app refused this word")
    await world.pick(best, "HO")
    assert "9F" not in [at for _, _, at in listed(await move_list(world, tiles="ox", only="ox"))]


async def test_a_word_that_the_list_lacks_is_suggested_once_it_is_accepted(world):
    best = (await world.run("board best", tiles="zas", only="hazs")).response
    assert "My list lacks HAZS" in text(best)
    await world.ada.click(best, label="The app accepted HAZS")
    assert "HAZS F8" in text(best)


async def test_every_one_of_many_words_can_be_taken_off(world):
    shown = await more(world, (await world.run("board show")).response)
    mine = (await world.ada.click(shown, label="My words")).response
    words = [first + second for first in "QX" for second in "ABCDEFGHIJKLMNO"]
    await world.fill(mine, "Add words", refused=" ".join(words), accepted="zzz")
    await world.ada.click(mine, label="Next")
    assert [option.value for option in menu(mine).options] == [*words[25:], "ZZZ"]
    await world.pick(mine, "XO")
    assert world.query("SELECT count(*) FROM refused_words") == [(29,)]


async def test_advice_for_only_the_kept_tiles_says_so(world):
    best = (await world.run("board best", tiles="honeyab")).response
    assert "I have only" not in text(best)
    await world.ada.click(best, label=labels(best)[0])
    await world.fill(best, "Best move", tiles="ab")
    assert "I have only 2 of your 7 tiles" in text(best)
