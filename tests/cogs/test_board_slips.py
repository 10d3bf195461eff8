"""A player's slips and changes of mind cost them no score, no history and no hint."""

import pytest

from bot.solver import Board
from tests.boards.stored import boards, everything, kept, more, pick_label
from tests.cogs.test_screenshots import HONEY, shot
from tests.drawn import GAME
from tests.world import labels, prefilled, text

HIVE = HONEY.play("F8", "HIVE")
ZEBRA = HIVE.play("11E", "ZEBRA")
WAX = ZEBRA.play("I10", "WAX")
SCREENS = [(HONEY, "IVEWXOU"), (ZEBRA, "WXOURST"), (WAX.play("J4", "QUERY"), "OURSTLM")]


def last_dm(world):
    return world.ada.user.dm_channel.last_message


async def test_an_older_screenshot_changes_nothing_unless_it_is_given_a_new_name(world):
    for board, rack in SCREENS:
        await world.dm_file(*shot(board, rack))
    before = await kept(world)
    for board, rack in SCREENS[:2]:
        assert "older screenshot of “My game”" in text(await world.dm_file(*shot(board, rack)))
    assert (await kept(world), len(await boards(world))) == (before, 1)
    await world.run("board best", screenshot=shot(*SCREENS[1]), name="Study")
    assert await boards(world) == {"My game": before.board, "Study": ZEBRA}


async def test_a_retake_without_the_tiles_that_were_only_laid_is_not_older(world):
    await world.dm_file(*shot(WAX, "OURST"))
    await world.dm_file(*shot(*SCREENS[1]))
    assert await boards(world) == {"My game": ZEBRA}


async def test_a_misspelled_name_does_not_fork_a_game(world):
    await world.dm_file(*shot(*SCREENS[1]), "vs Mom 120-98")
    assert "**Mom** · You " in text(await world.dm_file(*shot(*SCREENS[2]), "vs Mum"))
    assert list(await boards(world)) == ["Mom"]


async def test_a_first_word_is_theirs_until_the_player_says_otherwise(world):
    answer = await world.dm_file(*shot(HONEY))
    assert answer.content == "**My game** · You 0, them 10"
    await pick_label(world, answer, "You HONEY 10", world.ada.user, "Not their word?")
    assert last_dm(world).content == "**My game** · You 10, them 0"


async def test_a_first_word_that_they_answer_was_the_players(world):
    await world.dm_file(*shot(HONEY, "AAOOUUU"))
    answer = await world.dm_file(*shot(HIVE, "AAOOUUU"))
    assert "You played HONEY for 10, then they played HIVE" in text(answer)
    assert (await kept(world)).position.scores == (10, HONEY.score("F8", "HIVE"))


async def test_a_screenshot_just_after_the_players_move_keeps_the_score(world):
    await world.dm_file(*shot(HONEY, "IVEAOUU"), "0-10")
    await world.dm_file(*shot(HIVE, "AOUUIRS"))
    saved = await kept(world)
    assert (saved.board, saved.position.scores) == (HIVE, (HONEY.score("F8", "HIVE"), 10))


async def test_a_score_can_follow_its_screenshot_in_a_dm(world):
    await world.dm("120-98")
    assert await boards(world) == {}
    await world.dm_file(*shot(), "hint")
    await world.dm("back in 5-10 minutes")
    assert (await kept(world)).position.scores is None
    await world.dm("120-98")
    assert (last_dm(world).content, "###" in text(last_dm(world))) == (
        "**My game** · You 120, them 98",
        False,
    )


async def test_a_score_in_a_dm_gets_one_reply_and_none_about_the_bee(world):
    await world.dm_file(*shot())
    before = len(world.ada.user.dm_channel.history())
    await world.dm("120-98")
    _, *replies = world.ada.user.dm_channel.history()[before:]
    assert ["noted the score" in text(reply) for reply in replies] == [True]


@pytest.mark.parametrize("rack", ["RETAINS", "RETAIN "], ids=["whole", "short"])
async def test_a_hint_stays_a_hint_after_a_correction(world, rack):
    hint = (await world.run("board hint", screenshot=shot(GAME, rack))).response
    await world.fill(hint, "Correct", tiles="QUIZERS")
    assert "The best move scores" in text(hint)
    assert "HIGHLIGHTED" not in everything(hint)


async def test_a_hint_stays_a_hint_after_saying_who_played(world):
    hint = (await world.run("board hint", screenshot=shot(HONEY))).response
    await pick_label(world, hint, "You HONE ", prompt="Not their word?")
    assert ("The best move scores" in text(hint), "them 0" in text(hint)) == (True, False)


@pytest.mark.parametrize("entered", ["HAZE", "HI", "HAVIOUZ"])
async def test_an_entered_move_gives_way_to_the_one_played_on_its_squares(world, entered):
    await world.dm_file(*shot(HONEY, "IVEAZOU"), "0-10")
    await world.run("board play", word=entered, at="F8")
    answer = text(await world.dm_file(*shot(HIVE.play("J4", "QUERY"), "AZOURST")))
    assert (f"I took back {entered} at F8" in answer, "differently" in answer) == (True, False)
    scores = HONEY.score("F8", "HIVE"), 10 + HIVE.score("J4", "QUERY")
    assert (await kept(world)).position.scores == scores
    undone = text(await world.run("board undo"))
    assert "Undone: the last screenshot, with **HIVE** at F8 and **QUERY** at J4." in undone
    assert "Unseen" not in undone


async def test_another_opening_than_the_one_entered_is_still_the_same_game(world):
    await world.dm_file(*shot(Board.empty(), "HONEYQQ"), "vs Mom")
    await world.run("board play", word="hoy", at="8H")
    await world.dm_file(*shot(HIVE, "QQAAOOU"))
    assert await boards(world) == {"Mom": HIVE}
    assert (await kept(world)).position.scores == (10, HONEY.score("F8", "HIVE"))


async def test_a_blank_that_was_entered_goes_with_its_move(world):
    await world.dm_file(*shot(HONEY, "IVEZ?OU"), "0-10")
    await world.run("board play", word="hoz(e)", at="F8")
    await world.dm_file(*shot(HIVE, "Z?OURST"))
    assert await boards(world) == {"My game": HIVE}


async def test_whoever_led_at_a_resignation_is_not_called_the_winner(world):
    shown = (await world.run("board play", word="honey 8F", by="me")).response
    opened = await world.ada.click(await more(world, shown), label="Game over")
    await world.ada.submit_modal(opened, prefilled(opened))
    assert "Game over: you led, 10 to 0" in text(shown)


async def test_a_swap_is_named_once(world):
    await world.run("board load", text=str(Board.empty().play("8G", "DOG")))
    answer = text(await world.run("board best", tiles="UUVVIIW"))
    assert (answer.split("\n")[1][:8], answer.split("\n")[2][:5]) == ("### Swap", "Keep ")


async def test_a_grid_in_a_text_file_in_a_dm_is_a_board_even_with_a_slip(world):
    grid = str(Board.empty().play("8F", "HONEY"))
    assert "Started a Words With Friends board" in text(await world.dm_file("a.txt", grid.encode()))
    slipped = text(await world.dm_file("a.txt", grid.replace("HONEY.", "HONEY").encode()))
    assert "row 8" in slipped.lower()
    assert len(world.posts(world.ada.user.dm_channel)) == 2


async def test_review_is_offered_only_if_some_rack_is_known(world):
    shown = (await world.run("board play", word="honey", at="8F", by="them")).response
    await world.ada.click(shown, label="More")
    assert "Review" not in labels(shown)
    await world.run("board best", tiles="retains")
    shown = (await world.run("board play", word="honeys", at="8F", by="me")).response
    await world.ada.click(shown, label="More")
    assert "of your 1 turn" in text(await world.ada.click(shown, label="Review"))
