import pytest

from bot.solver import Board
from tests.world import labels, menu, text

HONEY = Board.empty().play("8F", "HONEY")


@pytest.fixture
async def world(with_enable, world):
    await world.run("board play", word="Honey", at="8f")
    return world


def grid(world, name="My game"):
    return world.query("SELECT grid FROM boards WHERE name = ?", name)[0][0]


async def test_playing_and_undoing(world):
    played = await world.run("board play", word="hi(v)e", at="f8")
    assert (played.response.ephemeral, "Played **HIvE** at F8 for 5 points" in text(played)) == (
        True,
        True,
    )
    await world.restart()
    assert grid(world) == str(HONEY.play("F8", "HIvE"))
    await world.ada.click(played.response, label="Undo")
    assert grid(world) == str(HONEY)
    await world.run("board undo")
    assert "nothing to undo" in text(await world.run("board undo"))


async def test_an_illegal_placement_changes_nothing(world):
    assert "needs C at F8" in text(await world.run("board play", word="cat", at="F8"))
    assert grid(world) == str(HONEY)


async def test_without_a_square_it_offers_places(world):
    offer = (await world.run("board play", word="hive")).response
    assert grid(world) == str(HONEY)
    await world.pick(offer, "I5")
    await world.ada.click(offer, label="Play at I5")
    assert grid(world) == str(HONEY.play("I5", "HIVE"))


async def test_a_score_that_fits_one_place_plays_it(world):
    assert "at F8" in text(
        await world.run("board play", word="hive", score=HONEY.score("F8", "HIVE"))
    )


async def test_best_moves_can_be_previewed_and_played(world):
    best = (await world.run("board best", tiles="quizes?")).response
    assert len({option.label.upper() for option in menu(best).options}) == 10
    assert all(part in text(best) for part in ("Unseen tiles (92)", "List: tiles"))
    _, _, written, _, at = menu(best).options[3].label.split()
    await world.pick(best, "3")
    assert f"highlighted at {at}" in best.attachments[0].description
    stale = (await world.run("board best", tiles="s")).response
    await world.ada.click(best, label=f"Play {written.upper()}")
    assert grid(world) == str(HONEY.play(at, written))
    assert "board has changed" in text(await world.ada.click(stale, label=labels(stale)[0]))


async def test_a_refused_word_is_dropped_for_that_player_only(world):
    best = (await world.run("board best", tiles="s")).response
    assert "HONEYS 8F" in text(best)
    await world.ada.click(best, label="The app refused this word")
    assert "HONEYS" not in text(best)
    await world.run("board play", world.ben, word="honey", at="8F")
    assert "HONEYS" in text(await world.run("board best", world.ben, tiles="s"))
    shown = (await world.run("board show")).response
    await world.ada.click(shown, label="Refused words")
    await world.pick(shown, "HONEYS")
    assert "HONEYS" in text(await world.run("board best", tiles="s"))


async def test_a_move_with_several_words_asks_which_was_refused(world):
    best = (await world.run("board best", tiles="zas")).response
    assert "† ZAS" in text(best)
    await world.ada.click(best, label="The app refused this word")
    await world.pick(best, "ZAS")
    assert ("ZAS" in text(best), "moves" in text(best)) == (False, True)


async def test_boards_are_named_private_and_follow_the_player(world):
    await world.run("board new", name="Sam", game="wwf_fast")
    assert "already have" in text(await world.run("board new", name=" sam "))
    assert "11×11" in text(await world.ada.user.slash("board show"))
    assert "no board called" in text(await world.run("board show", name="Kim"))
    assert await world.ben.autocomplete(world.channel, "board show", "name", "") == []
    shown = (await world.run("board show", name="SAM")).response
    await world.pick(shown, menu(shown).options[0].value)
    await world.ada.click(shown, label="Delete")
    await world.ada.click(shown, label="Delete it")
    assert world.query("SELECT name FROM boards") == [("Sam",)]


async def test_export_and_each_way_of_loading(world):
    shown = (await world.run("board show")).response
    exported = await (await world.ada.click(shown, label="Export")).response.attachments[0].read()
    await world.run("board load", name="file", file=("board.txt", exported))
    await world.run("board load", name="typed", text=str(HONEY).lower().replace("\n", " "))
    await world.ada.submit_modal(
        await world.run("board load", name="form"), {"rows": f"```\n{HONEY}\n```", "name": "form"}
    )
    assert {grid(world, name) for name in ("file", "typed", "form")} == {str(HONEY)}
    assert "Row 8 has 14" in text(
        await world.run("board load", text=str(HONEY).replace("HONEY", "HONE"))
    )


async def test_a_place_that_makes_an_unknown_word_is_offered_too(world):
    await world.run("board new", name="Sam")
    await world.run("board play", word="grrl", at="8E")
    offer = (await world.run("board play", word="lots")).response
    assert menu(offer).options[0].value == "H8"
    assert "I5" in [option.value for option in menu(offer).options]


async def test_no_slur_is_played_even_across(world):
    await world.run("board play", word="coo", at="G6")
    assert "don't play that" in text(await world.run("board play", word="no", at="9G"))
