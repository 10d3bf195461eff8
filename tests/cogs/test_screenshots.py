"""Each way of sending a screenshot, and what becomes of it."""

import pytest
from PIL import ImageDraw

from bot.boards.screenshots.grid import likely_grids
from bot.solver import Board, InputError
from cogs.ui.cooldowns import Cooldowns
from cogs.ui.searches import Searches
from tests.boards.stored import alt, boards, kept, learned, more, pick_label
from tests.drawn import GAME, saved, screenshot
from tests.world import labels, prefilled, text

HONEY = Board.empty().play("8F", "HONEY")


def shot(board=GAME, rack="RETAINS"):
    return "shot.png", saved(screenshot(board, rack, 1))


async def test_a_screenshot_updates_its_own_game_and_no_other(world):
    other = Board.empty().play("8H", "WAX")
    await world.run("board load", name="Sam", file=shot(HONEY))
    await world.run("board load", name="Kim", text=str(other))
    best = (await world.run("board best", screenshot=shot())).response
    assert ("Sam" in text(best), "Rack R E T A I N S" in alt(best)) == (True, True)
    assert (best.ephemeral, labels(best)[0][:5]) == (True, "Play ")
    third = Board.empty().play("8G", "QAT")
    assert "Started a Words With Friends board" in text(
        await world.run("board load", file=shot(third))
    )
    assert await boards(world) == {"Sam": GAME, "Kim": other, "Game 2": third}
    assert "in place of" in text(await world.run("board best", screenshot=shot(), name="Kim"))


async def test_a_picture_in_a_dm_and_the_command_on_a_message(world):
    user = world.ada.user
    answer = await world.dm_file(*shot())
    await user.click(answer, label=labels(answer)[0])
    assert "You played" in text(user.dm_channel.last_message)
    corner = saved(screenshot(GAME, "").crop((0, 0, 99, 99)))
    assert "can't see a whole board" in text(await world.dm_file("cat.png", corner))
    assert not (await world.dm_file("notes.pdf", b"hello")).author.bot
    assert "named like a picture" in text(await world.dm_file("notes.png", b"hello"))

    message = await world.ben.send(world.channel, "help?", attachments=[shot(rack="QUIZ?ES")])
    assert world.posts() == []
    best = await world.ben.context_menu(world.channel, "Best move", message)
    assert (best.response.ephemeral, "Rack Q U I Z ? E S" in alt(best.response)) == (True, True)
    chat = await world.ben.send(world.channel, "hello")
    assert "has no picture" in text(await world.ben.context_menu(world.channel, "Best move", chat))


async def test_an_answer_that_closed_dms_refuse_is_no_fault(world, caplog):
    path = f"/channels/{world.ada.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50278)
    await world.dm_file(*shot())
    assert (len(world.requests("POST", path)), "Could not" in caplog.text) == (1, False)


async def test_a_caption_is_not_taken_for_a_guess(world):
    await world.dm_file(*shot(), "what should I play?")
    assert ["Rack R E T A I N S" in alt(m) for m in world.posts(world.ada.user.dm_channel)] == [
        True
    ]


async def test_a_doubtful_square_and_a_short_rack_are_corrected_in_one_form(world):
    picture = screenshot(GAME, "RET  NS", 1)
    x, y, side, _ = next(likely_grids(picture)).spots()[4 * 15 + 14]
    ImageDraw.Draw(picture).rectangle(
        (x - side / 2, y - side / 2, x + side / 2, y + side / 2), "red"
    )
    asked = (await world.run("board best", screenshot=("a.png", saved(picture)))).response
    assert ("Check O5" in text(asked), "only 5 tiles" in text(asked)) == (True, True)
    assert await learned(world) == ()
    form = await world.ada.click(asked, label="Correct")
    assert prefilled(form) == {"squares": "O5 empty", "tiles": "RETNS", "score": ""}
    await world.ada.submit_modal(form, {"squares": "o5 t", "tiles": "retains"})
    assert (await boards(world), "Check" in text(asked)) == ({"My game": GAME}, False)
    assert labels(asked)[0].startswith("Play ")


async def test_words_that_a_screenshot_shows_are_learned(world):
    await world.run("board best", screenshot=shot(HONEY.play("F8", "HAZz")))
    assert await learned(world) == ("HAZZ",)
    await world.fill(
        await more(world, (await world.run("board show")).response), "Correct", squares="F12 Y"
    )
    assert await learned(world) == ()


async def test_a_refused_screenshot_changes_nothing(world):
    picture = screenshot(GAME, "RETAINS", 1)
    cropped = saved(picture.crop((picture.width // 2, 0, picture.width, picture.height)))
    assert "Zoom out" in text(await world.run("board best", screenshot=("a.png", cropped)))
    assert await boards(world) == {}
    assert "Attach a screenshot" in text(await world.run("board best"))


async def test_a_screenshot_that_is_refused_or_whose_search_fails_changes_nothing(
    world, monkeypatch
):
    await world.dm_file(*shot(HONEY))
    await world.run("board new", name="Sam")
    before = world.query("SELECT * FROM boards JOIN board_changes ON id = board_id")

    async def give_up(*_, **__):
        raise InputError("That search crashed")

    with monkeypatch.context() as patch:
        patch.setattr(Searches, "in_tiles", give_up)
        assert "crashed" in text(await world.dm_file(*shot()))
    world.bot.services.searches._time_spent.spend(world.ada.id, 60_000)
    assert "a lot of searching" in text(await world.dm_file(*shot()))
    assert "a lot of searching" in text(await world.run("board best", name="My game", tiles="ab"))
    assert world.query("SELECT * FROM boards JOIN board_changes ON id = board_id") == before


async def test_screenshots_that_come_together_are_all_answered_in_order(world, monkeypatch):
    monkeypatch.setattr("cogs.ui.searches._MOST_TURNS", 1)
    monkeypatch.setattr(world.bot.services.searches, "_time_spent", Cooldowns(1, 60))
    user, backend = world.ada.user, world.env.backend
    games = {word: Board.empty().play("8H", word) for word in ("WAX", "JOY", "QAT", "VEX", "ZIT")}
    files = [backend.store_attachments(user.dm_channel.id, [shot(b)])[0] for b in games.values()]
    backend.create_message(user.dm_channel.id, user.id, "vs WAX", attachments=files[:1])
    captions = "\n".join(f"vs {word}" for word in list(games)[1:])
    backend.create_message(user.dm_channel.id, user.id, captions, attachments=files[1:])
    await world.env.settle()
    assert [post.content[2:5] for post in world.posts(user.dm_channel)] == list(games)
    assert await boards(world) == games


async def test_a_caption_names_the_game_and_later_screenshots_keep_its_score(world):
    answer = await world.dm_file(*shot(HONEY, "IVEAAOU"), "vs Mom 120-98")
    assert "**Mom** · You 120, them 98" in text(answer)
    hive = HONEY.play("F8", "HIVE")
    later = await world.dm_file(*shot(hive.play("11E", "ZEBRA"), "AAOURST"))
    mine, theirs = HONEY.score("F8", "HIVE"), hive.score("11E", "ZEBRA")
    assert f"**Mom** · You {120 + mine}, them {98 + theirs}" in text(later)
    assert f"You played HIVE for {mine}, then they played ZEBRA for {theirs}." in text(later)
    await world.dm_file(*shot(Board.empty().play("8H", "WAX")), "vs mom")
    assert set(await boards(world)) == {"Mom", "mom 2"}


async def test_turns_that_are_ambiguous_are_asked_about(world):
    await world.dm_file(*shot(Board.empty(), "HONEYQQ"))
    answer = await world.dm_file(*shot(HONEY.play("8F", "HONEYS"), "QQYRTIA"))
    assert (answer.content, (await kept(world)).position.scores) == ("**My game**", None)
    await pick_label(world, answer, "You HONE", world.ada.user, "Who played")
    assert f"You {Board.empty().score('8F', 'HONE')}, them " in text(
        world.ada.user.dm_channel.last_message
    )


@pytest.mark.parametrize("rack", ["RETAIN ", "RETAINS"], ids=["from the rack", "unnoticed"])
async def test_an_unplayed_tile_is_not_learned_for_good(world, rack):
    await world.dm_file(*shot(HONEY.play("8F", "HONEYZ"), rack), "vs Mom 120-98")
    clean = await world.dm_file(*shot(HONEY, "RETAINZ"))
    assert (await boards(world), await learned(world)) == ({"Mom": HONEY}, ())
    assert "HONEYZ" not in text(clean)
    assert "My list lacks HONEYZ" in text(await world.run("board best", only="honeyz"))


async def test_a_correction_outlasts_the_games_next_screenshot(world):
    misread = HONEY.with_tiles({(7, 5): "M"})
    await world.fill(
        await more(world, (await world.run("board best", screenshot=shot(misread))).response),
        "Correct",
        squares="F8 H",
    )
    await world.restart()
    await world.dm_file(*shot(misread.play("J4", "QUERY")))
    assert await boards(world) == {"My game": HONEY.play("J4", "QUERY")}


async def test_an_empty_board_that_the_player_named_is_not_taken_over(world):
    await world.run("board new", name="Sam")
    await world.dm_file(*shot())
    assert await boards(world) == {"Sam": Board.empty(), "Game 2": GAME}
    await world.dm_file(*shot(HONEY), "Sam")
    assert (await kept(world, "Sam")).board == HONEY
