"""Each way of sending a screenshot, and what becomes of it."""

from PIL import ImageDraw

from bot.boards.screenshots.grid import find_grid
from bot.solver import Board
from tests.drawn import GAME, saved, screenshot
from tests.world import labels, prefilled, text

HONEY = Board.empty().play("8F", "HONEY")


def shot(board=GAME, rack="RETAINS"):
    return "shot.png", saved(screenshot(board, rack, 1))


def boards(world):
    return dict(world.query("SELECT name, grid FROM boards"))


async def test_a_screenshot_updates_its_own_game_and_no_other(world):
    other = Board.empty().play("8H", "WAX")
    await world.run("board load", name="Sam", file=shot(HONEY))
    await world.run("board load", name="Kim", text=str(other))
    best = (await world.run("board best", screenshot=shot())).response
    assert all(part in text(best) for part in ("Sam", "Updated this board", "Rack R E T A I N S"))
    assert (best.ephemeral, labels(best)[0][:5]) == (True, "Play ")
    third = Board.empty().play("8G", "QAT")
    assert "Started a Words With Friends board" in text(
        await world.run("board load", file=shot(third))
    )
    assert boards(world) == {"Sam": str(GAME), "Kim": str(other), "Game 2": str(third)}
    assert "in place of" in text(await world.run("board best", screenshot=shot(), name="Kim"))


async def test_a_picture_in_a_dm_and_the_command_on_a_message(world):
    user = world.ada.user
    answer = await world.dm_file(*shot())
    await user.click(answer, label=labels(answer)[0])
    assert "You played" in text(user.dm_channel.last_message)
    corner = saved(screenshot(GAME, "").crop((0, 0, 99, 99)))
    assert "can't see a whole board" in text(await world.dm_file("cat.png", corner))
    assert not (await world.dm_file("notes.txt", b"hello")).author.bot

    message = await world.ben.send(world.channel, "help?", attachments=[shot(rack="QUIZ?ES")])
    assert world.posts() == []
    best = await world.ben.context_menu(world.channel, "Best move", message)
    assert (best.response.ephemeral, "Rack Q U I Z ? E S" in text(best)) == (True, True)
    chat = await world.ben.send(world.channel, "hello")
    assert "has no picture" in text(await world.ben.context_menu(world.channel, "Best move", chat))


async def test_an_answer_that_closed_dms_refuse_is_no_fault(world, caplog):
    path = f"/channels/{world.ada.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50278)
    await world.dm_file(*shot())
    assert (len(world.requests("POST", path)), "Could not" in caplog.text) == (1, False)


async def test_a_caption_is_not_taken_for_a_guess(world):
    await world.dm_file(*shot(), "what should I play?")
    assert ["Rack R E T A I N S" in text(m) for m in world.posts(world.ada.user.dm_channel)] == [
        True
    ]


async def test_a_doubtful_square_and_a_short_rack_are_corrected_in_one_form(world):
    picture = screenshot(GAME, "RET  NS", 1)
    x, y, side, _ = find_grid(picture).spots()[4 * 15 + 14]
    ImageDraw.Draw(picture).rectangle(
        (x - side / 2, y - side / 2, x + side / 2, y + side / 2), "red"
    )
    asked = (await world.run("board best", screenshot=("a.png", saved(picture)))).response
    assert ("Check O5" in text(asked), "only 5 tiles" in text(asked)) == (True, True)
    assert world.query("SELECT * FROM accepted_words") == []
    form = await world.ada.click(asked, label="Correct")
    assert prefilled(form) == {"squares": "O5 empty", "tiles": "RETNS"}
    await world.ada.submit_modal(form, {"squares": "o5 t", "tiles": "retains"})
    assert (boards(world), "Check" in text(asked)) == ({"My game": str(GAME)}, False)
    assert "Most points" in labels(asked)


async def test_words_that_a_screenshot_shows_are_learned(world):
    await world.run("board best", screenshot=shot(HONEY.play("F8", "HAZz")))
    assert world.query("SELECT game, word FROM accepted_words") == [("wwf", "HAZZ")]
    await world.fill((await world.run("board show")).response, "Correct", squares="F12 Y")
    assert world.query("SELECT * FROM accepted_words") == []


async def test_a_refused_screenshot_changes_nothing(world):
    picture = screenshot(GAME, "RETAINS", 1)
    cropped = saved(picture.crop((picture.width // 2, 0, picture.width, picture.height)))
    assert "Zoom out" in text(await world.run("board best", screenshot=("a.png", cropped)))
    assert boards(world) == {}
    assert "Attach a screenshot" in text(await world.run("board best"))
