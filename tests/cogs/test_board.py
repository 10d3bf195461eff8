"""Keeping a board by hand: its commands, its buttons and its forms."""

import re

import pytest

from bot.solver import Board
from tests.boards.stored import alt, boards, kept, learned, more, pick_label
from tests.world import labels, menu, prefilled, text

HONEY = Board.empty().play("8F", "HONEY")


@pytest.fixture
async def world(with_enable, world):
    await world.run("board play", word="Honey", at="8f")
    return world


async def grid(world, name="My game"):
    return str((await kept(world, name)).board)


async def test_playing_and_undoing(world):
    played = await world.run("board play", word="hi(v)e", at="f8")
    assert played.response.ephemeral
    assert "Played **HI(V)E** at F8 for 5 points" in text(played)
    await world.restart()
    assert await grid(world) == str(HONEY.play("F8", "HIvE"))
    await world.ada.click(played.response, label="Undo")
    assert "Undone: **HI(V)E** at F8" in text(played.response)
    assert await grid(world) == str(HONEY)
    await world.run("board undo")
    assert "nothing to undo" in text(await world.run("board undo"))


async def test_an_illegal_placement_changes_nothing(world):
    assert "needs C at F8" in text(await world.run("board play", word="cat", at="F8"))
    assert await grid(world) == str(HONEY)


async def test_without_a_square_it_offers_places(world):
    offer = (await world.run("board play", word="hive")).response
    assert await grid(world) == str(HONEY)
    squares = [option.value for option in menu(offer).options if "making" not in option.label]
    assert (len(squares) > 1, f"numbered: {', '.join(squares)}." in alt(offer)) == (True, True)
    await world.pick(offer, "I5")
    assert "HIVE is highlighted at I5" in alt(offer)
    await world.ada.click(offer, label="Play at I5")
    assert await grid(world) == str(HONEY.play("I5", "HIVE"))


async def test_a_score_plays_a_word_only_if_it_has_one_reading(world):
    points = HONEY.score("F8", "HAZE")
    assert "at F8" in text(await world.run("board play", word="haze", score=points))
    await world.run("board undo")
    points = HONEY.score("F8", "HAzE")
    assert "**HA(Z)E** at F8" in text(await world.run("board play", word=f"haze {points}"))
    await world.run("board new", name="Sam")
    await world.run("board play", word="honey", at="8H")
    offer = (await world.run("board play", word="phone", score=17)).response
    assert "J5" in [option.value for option in menu(offer).options]
    await world.pick(offer, "7F pHONE")
    await world.ada.click(offer, label="Play at 7F")
    assert await grid(world, "Sam") == str(Board.empty().play("8H", "HONEY").play("7F", "pHONE"))


async def test_a_place_that_makes_an_unknown_word_is_offered_too(world):
    await world.run("board new", name="Sam")
    await world.run("board play", word="grrl", at="8E")
    offer = (await world.run("board play", word="lots")).response
    assert menu(offer).options[0].value == "H8"
    assert "I5" in [option.value for option in menu(offer).options]


async def test_several_words_in_any_order(world):
    await world.run("board new", name="Sam")
    words = "zebra 11E, quiz A1, wax, hi(v)e F8, honey 8F, oxen"
    offer = (await world.run("board play", word=words)).response
    board = HONEY.play("F8", "HIvE").play("11E", "ZEBRA")
    assert (await grid(world, "Sam"), "**WAX** fits" in text(offer)) == (str(board), True)
    await world.restart()
    await world.ada.click(offer, label="Later")
    assert "**OXEN** fits" in text(offer)
    await world.ada.click(offer, label="Leave it out")
    await world.pick(offer, "I10")
    await world.ada.click(offer, label="Play at I10")
    assert await grid(world, "Sam") == str(board.play("I10", "WAX"))
    assert "no place for QUIZ" in text(offer)


async def test_a_whole_turn_takes_no_slash_command_and_keeps_the_score(world):
    shown = (await world.run("board show")).response
    await world.fill(shown, "Best move", tiles="haze qii", only="haze")
    assert "You 0, them 10" in text(shown)
    await pick_label(world, await more(world, shown), "F8")
    await world.ada.click(shown, label="Play HAZE")
    form = await world.ada.click(shown, label="Their move")
    assert sorted(prefilled(form)["tiles"]) == sorted("HQII")
    await world.ada.submit_modal(form, {"words": "honeys 8f", "tiles": "HQIIATE"})
    mine = HONEY.score("F8", "HAZE")
    assert "They played HONEYS at 8F" in text(shown)
    assert f"**My game** · You {mine}, them 21" in text(shown)
    assert ("Rack H Q I I A T E" in alt(shown), labels(shown)[0][:5]) == (True, "Play ")


async def test_their_pass_and_a_correction_from_an_old_message(world):
    old = await more(world, (await world.run("board show")).response)
    shown = (await world.run("board show")).response
    await world.fill(shown, "Their move", tiles="retains")
    assert ("They passed" in text(shown), labels(shown)[0][:5]) == (True, "Play ")
    await world.fill(old, "Correct", squares="J8 (y)")
    position = (await kept(world)).position
    assert (position.rack, position.scores) == ("RETAINS", (7, 0))
    await world.fill(
        await more(world, (await world.run("board show")).response), "Correct", squares="J8 empty"
    )
    assert (await kept(world)).position.scores is None
    await world.run("board undo")
    await world.run("board play", word="hive F8, honeys 8F")
    assert (await kept(world)).position.rack == ""


async def test_what_was_typed_as_their_move_can_be_corrected(world):
    shown = (await world.run("board show")).response
    refusal = await world.fill(shown, "Their move", words="hive F9", tiles="abc")
    assert "HIVE at F9 runs into other tiles" in text(refusal)
    form = await world.ada.click(refusal.followups[-1], label="Correct it")
    assert prefilled(form) == {"words": "hive F9", "tiles": "abc"}


async def test_a_played_word_that_the_list_lacks_is_learned_until_it_is_undone(world):
    played = await world.run("board play", word="hosue", at="F8")
    assert "added HOSUE to your words" in text(played)
    for game, is_known in (("wwf", True), ("scrabble", False)):
        await world.run("board new", name=game, game=game)
        best = await world.run("board best", tiles="hosue", only="hosue")
        assert ("Play HOSUE" in labels(best.response)) is is_known
    await world.ada.click(played.response, label="Undo")
    assert await learned(world) == ()


async def test_a_slur_is_recorded_and_never_shown_learned_or_suggested(world):
    played = await world.run("board play", word="co(o)n", at="H5")
    assert (await grid(world), "•••" in text(played)) == (str(HONEY.play("H5", "COoN")), True)
    assert not re.search(r"CO\W?O\W?N", text(played))
    assert await learned(world) == ()
    best = (await world.run("board best", tiles="coon", only="coon")).response
    assert "never suggest" in text(await world.ada.click(best, label=labels(best)[-1]))


async def test_too_many_of_a_tile_is_pointed_out(world):
    await world.run("board play", word="haze", at="F8")
    assert "2 of Z" in text(await world.run("board best", tiles="z"))


async def test_boards_are_named_private_and_follow_the_player(world):
    await world.run("board new", name="Lee", game="wwf_fast")
    shown = await more(world, (await world.run("board show")).response)
    assert "already have" in text(await world.fill(shown, "Rename", name="my GAME"))
    await world.fill(shown, "Rename", name="Sam")
    assert "already have" in text(await world.run("board new", name=" sam "))
    assert "11×11" in text(await world.ada.user.slash("board show"))
    assert "no board called" in text(await world.run("board show", name="Kim"))
    assert await world.ben.autocomplete(world.channel, "board show", "name", "") == []
    shown = (await world.run("board show", name="SAM")).response
    await pick_label(world, shown, "My game")
    await world.ada.click(await more(world, shown), label="Delete")
    await world.ada.click(shown, label="Delete it")
    assert world.query("SELECT name FROM boards") == [("Sam",)]


async def test_export_and_each_way_of_loading(world):
    await world.run("board new", name="Sam", game="scrabble")
    shown = (await world.run("board play", word="honey", at="8F")).response
    export = (await world.ada.click(await more(world, shown), label="Export")).response
    await world.run("board show", name="My game")
    await world.run("board load", name="file", file=("b.txt", await export.attachments[0].read()))
    await world.run("board load", name="cgp", text=export.content.split("```")[1])
    await world.run("board show", name="My game")
    await world.run("board load", name="typed", text=str(HONEY).lower().replace("\n", " "))
    await world.ada.submit_modal(
        await world.run("board load", name="form"), {"rows": f"```\n{HONEY}\n```", "name": "form"}
    )
    games = {name: b.game.name for name, b in (await boards(world)).items() if b.rows == HONEY.rows}
    assert games == {"My game": "wwf", "typed": "wwf", "form": "wwf"} | dict.fromkeys(
        ("Sam", "file", "cgp"), "scrabble"
    )
    refusal = await world.run("board load", name="typed", text=export.content.split("```")[1])
    assert "is a Words With Friends board, and that is Scrabble" in text(refusal)


async def test_a_bad_paste_changes_nothing_and_can_be_corrected(world):
    rows = str(HONEY).replace("HONEY", "HONE")
    form = await world.run("board load", name="Lee")
    refusal = await world.ada.submit_modal(form, {"rows": rows, "name": "Lee"})
    assert "Row 8 has 14" in text(refusal)
    assert world.query("SELECT name FROM boards") == [("My game",)]
    again = await world.ada.click(refusal.response, label="Correct it")
    assert prefilled(again) == {"rows": rows, "name": "Lee"}


async def test_loading_over_another_game_says_so_and_can_be_undone(world):
    loaded = await world.run("board load", text=str(Board.empty().play("8H", "WAX")))
    assert "3 tiles **in place of** this board's 5 tiles" in text(loaded)
    await world.run("board undo")
    assert await grid(world) == str(HONEY)
    longer = HONEY.play("F8", "HAZEL").play("12F", "LUMP")
    await world.run("board load", text=str(longer))
    loaded = await world.run("board load", text=str(HONEY.play("F8", "HAZEL")))
    assert "lacks 3 tiles that this board had" in text(loaded)


@pytest.mark.parametrize("typed", ["-vwk", "swap kwv"])
async def test_a_swap_is_not_taken_for_a_word(world, typed):
    assert "You swapped KVW" in text(await world.run("board play", word=typed))
    await world.run("board undo")
    await world.run("board best", tiles="vwkaeio")
    assert "which the rack VWKAEIO lacks" in text(await world.run("board play", word="-uuv"))
    await world.run("board play", word=typed)
    position = (await kept(world)).position
    assert (position.board, position.rack, position.turn) == (HONEY, "AEIO", "them")
    assert "by itself" in text(await world.run("board play", word="hive F8, -vwk"))


async def test_undo_takes_back_their_pass_and_says_so(world):
    shown = (await world.run("board play", word="hive", at="F8", by="me")).response
    await world.fill(shown, "Their move")
    await world.ada.click(shown, label="Undo")
    assert "Undone: their pass or swap." in text(shown)
    assert await grid(world) == str(HONEY.play("F8", "HIVE"))
    await world.run("board play", word="pass")
    assert "Undone: their pass." in text(await world.run("board undo"))
    assert "Undone: your **HIVE** at F8." in text(await world.run("board undo"))


@pytest.mark.parametrize("rack", ["", "retains"])
async def test_their_pass_shows_who_made_the_move_before_it(world, rack):
    await world.run("board new", name="Sam", game="scrabble")
    shown = (await world.run("board play", word="quartz", at="8H")).response
    await world.fill(shown, "Their move", tiles=rack)
    assert "You 50, them 0" in text(shown)


async def test_a_learned_word_goes_with_its_board_or_when_it_is_taken_off(world):
    shown = await more(world, (await world.run("board play", word="hosue", at="F8")).response)
    await world.run("board play", word="hosuez", at="F8")
    assert await learned(world) == await learned(world, "wwf_fast") == ("HOSUE", "HOSUEZ")
    await world.pick((await world.ada.click(shown, label="My words")).response, "HOSUEZ")
    assert await learned(world) == ("HOSUE",)
    await world.ada.click(shown, label="Delete")
    await world.ada.click(shown, label="Delete it")
    assert await learned(world) == ()


async def test_the_menu_tells_games_apart_by_score_last_word_and_age(world):
    await world.run("board play", word="hive", at="F8", by="me")
    await world.skip_to("2026-01-04 01:00")
    await world.run("board new", name="Mom")
    shown = (await world.run("board play", word="wax", at="8H", by="them")).response
    mine = HONEY.score("F8", "HIVE")
    assert [(option.label, option.description) for option in menu(shown).options] == [
        ("Mom · You 0, them 13", "WAX · just now"),
        (f"My game · You {mine}, them 10", "HIVE · 3 days ago"),
    ]
