"""Help with a newspaper's puzzle, by command, by form and in a DM."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.newspaper.rules.page import page_text
from tests.cogs.test_dms import daily, dm_posts, play_in_dm
from tests.cogs.test_privacy import forget
from tests.cogs.test_spoilers import honeycomb
from tests.newspaper.sample import A_MISSING_WORD, FOUND, GRID, MISSING, PAGE, PAIRS
from tests.newspaper.simulated import page_of
from tests.world import controls, labels, menu, text

ONE_LINE = " ".join(PAGE.split())


async def solving(world, grid=ONE_LINE, found=FOUND, **options):
    return (await world.run("hive solve", grid=grid, found=found, **options)).response


async def press(world, shown, label):
    return (await world.ada.click(shown, label=label)).response


async def answer_to(world, content, **options):
    await world.ada.user.send_dm(content, **options)
    return world.ada.user.dm_channel.last_message


def replying_to(message):
    return {"channel_id": str(message.channel.id), "message_id": str(message.id)}


def is_on_disk(world, word):
    files = (path for path in world.bot.settings.home.rglob("*") if path.is_file())
    return any(word.encode() in path.read_bytes() for path in files)


async def test_the_command_shows_what_is_left_privately(world):
    shown = await solving(world)
    assert shown.ephemeral
    assert "**Amazing** · 77 points · 13 to Genius" in text(shown)
    assert "Left: 12 words, 52 points, 1 pangram (1\xa0perfect)" in text(shown)
    assert "AM-1\nGL-4\nLO-1\nMA-2 MO-3 MU-1" in text(shown)
    assert "Left: 11 words" in text(await world.run("hive solve", found="glam"))
    assert "Left: 11 words" in text(await world.run("hive solve"))
    assert "Left:" not in text(await world.run("hive solve", world.ben))
    attached = await world.run("hive solve", world.ben, grid_file=("a.txt", PAGE.encode("utf-16")))
    assert "Left: 34 words" in text(attached)


async def test_forms_take_the_page_in_parts_and_words_both_ways(world):
    shown = (await world.run("hive solve")).response
    shown = (await world.fill(shown, "Paste the hints", hints=GRID, found="moral")).response
    assert "Clues need the seven letters" in text(shown)
    shown = (await world.fill(shown, "Paste the rest", hints=PAIRS, letters="magloru")).response
    assert labels(shown) == ["Add words", "Clue", "My words", "Paste the rest"]
    shown = (await world.fill(shown, "Add words", found="Moral, morl, moray, gram")).response
    assert text(shown).startswith(
        "Added MORL and GRAM. My list lacks MORL, so take back any typo. You had MORAL already. "
        "Set aside MORAY."
    )
    assert "MORAY: there is no Y" in text(shown)
    shown = (await world.fill(shown, "Add words", mistaken="morl")).response
    assert "Took back MORL." in text(shown)
    listed = await press(world, shown, "My words")
    assert "gram, moral" in text(listed)
    assert menu(listed).options[0].label == "MORAY"
    shown = await world.pick(listed, "MORAY")
    assert "Left: 32 words" in text(shown)
    assert "Not counted" not in text(shown)


async def test_clues_show_no_word_until_it_is_asked_for(world):
    shown, slots = await press(world, await solving(world), "Clue"), []
    for _ in MISSING:
        everything = text(shown) + str([control.to_dict() for control in controls(shown)])
        assert not re.search(A_MISSING_WORD, everything.upper())
        slots.append(re.search(r"`(\w \w)[ _]+` \((\d)", text(shown)).expand(r"\1\2"))
        shown = await press(world, shown, "Next word")
    assert sorted(slots) == sorted(f"{word[0]} {word[1]}{len(word)}" for word in MISSING)
    assert slots[-1] == "G L7"
    shown = await press(world, shown, "One more letter")
    assert "`A M O _ _ _`" in text(shown)
    shown = await press(world, shown, "Show the word")
    assert "`A M O R A L`" in text(shown)
    choice = next(option for option in menu(shown).options if option.label == "MA, 4 letters")
    shown = (await world.pick(shown, choice.value)).response
    assert "of my words fit here. This one is very likely." in text(shown)
    assert "This one is less likely." in text(await press(world, shown, "Another that fits"))


async def test_show_the_word_never_shows_another_than_the_clues(world):
    shown = await press(world, await solving(world), "Clue")
    await world.run("hive solve", found="amoral")
    assert "`G L _ _`" in text(await press(world, shown, "Show the word"))


async def test_a_word_that_was_shown_is_added_with_one_press(world):
    shown = await press(world, await press(world, await solving(world), "Clue"), "Show the word")
    assert "Added AMORAL." in text(await press(world, shown, "Add it"))
    assert "Left: 11 words" in text(await world.run("hive solve"))


async def test_a_typo_that_counts_is_first_in_the_menu_that_takes_words_back(world):
    listed = await press(world, await solving(world, found="gram morl mural"), "My words")
    assert [option.label for option in menu(listed).options] == ["MORL", "MURAL", "GRAM"]


async def test_letters_that_a_page_lacks_complete_it_and_list_no_answers(world):
    await solving(world, GRID)
    assert "TACTIC" in text(await world.run("hive solve", letters="tacinlp")).upper()
    shown = await world.run("hive solve", letters="magloru")
    assert not re.search(A_MISSING_WORD, text(shown).upper())
    assert "Clue" in labels(shown.response)
    assert "GLAMOUR" in text(await world.run("hive solve", letters="magloru")).upper()


async def test_the_letters_can_follow_in_a_dm_of_their_own(world):
    await answer_to(world, GRID)
    assert "Clue" in labels(await answer_to(world, "M A G L O R U"))


async def test_a_reply_of_hint_gives_a_clue_unless_it_could_be_an_answer(world):
    shown = await answer_to(world, PAGE + FOUND)
    assert "`A M _ _ _ _`" in text(await answer_to(world, "hint", reference=replying_to(shown)))
    assert "Not counted" not in text(await answer_to(world, "score", reference=replying_to(shown)))
    shown = await answer_to(world, page_text(page_of("HEGINTW", ["HINT", "WEIGHTING"])))
    assert "Added HINT." in text(await answer_to(world, "hint", reference=replying_to(shown)))


async def test_a_paste_in_a_dm_is_no_guess_and_a_plain_word_still_is(world):
    await world.bee(mode="solo")
    await play_in_dm(world)
    shown = await answer_to(world, f"{PAGE}\nmarl mama")
    assert "Added MARL and MAMA." in text(shown)
    assert "Added GRAM." in text(await answer_to(world, "gram", reference=replying_to(shown)))
    assert "Left: 12 words" in text(await answer_to(world, FOUND))
    assert "Added GLAM and LOAM." in text(await world.dm_file("message.txt", b"Glam\nLoam"))
    assert await world.dm("magma") == "✅"
    await world.restart()
    assert world.finds() == ["MAGMA"]
    assert "Left: 10 words" in text(await world.run("hive solve"))


async def test_a_page_cut_anywhere_over_two_dms(world):
    for cut in ("\t4\t5", "l:\t", "Σ:", "Two letter", "MA-6"):
        first, second = PAGE[: PAGE.index(cut)], PAGE[PAGE.index(cut) :]
        posts = len(dm_posts(world))
        await answer_to(world, first)
        shown = await answer_to(world, second)
        assert "Left: 34 words, 129 points" in text(shown)
        assert labels(shown) == ["Add words", "Clue", "My words"]
        assert len(dm_posts(world)) == posts + 2
        world.query("DELETE FROM newspaper_puzzles")


async def test_a_refused_paste_changes_nothing(world):
    await world.dm_file("message.txt", (PAGE + FOUND).encode())
    assert "Row M of the grid" in text(await answer_to(world, PAGE.replace("MO-6", "MO-5")))
    assert "I see no hints" in text(await world.dm_file("notes.txt", b"buy milk\nand tea"))
    assert "Left: 12 words" in text(await answer_to(world, PAGE))
    await world.say(PAGE, world.ben)
    assert world.posts() == []


async def test_a_made_up_grid_draws_no_clue_for_a_running_daily(world):
    secret, letters = await daily(world), honeycomb(world)
    made_up = page_text(page_of(letters, secret))
    shown = await solving(world, made_up, "")
    assert f"Left: {len(secret)} words" in text(shown)
    assert "or nearly" in text(await world.ada.click(shown, label="Clue"))
    in_dm = await answer_to(world, made_up)
    assert "or nearly" in text(await world.ada.user.click(in_dm, label="Clue"))
    stranger = world.env.create_user("Cy")
    theirs = await stranger.slash("hive solve", grid=made_up)
    assert "Clue\n" in text(await stranger.click(theirs.response, label="Clue"))


async def test_a_page_one_letter_from_a_running_game_has_clues_for_its_other_words(world):
    await world.bee(letters="maglore")
    shown, seen = await press(world, await solving(world), "Clue"), set()
    assert "no clue for a word that fits a Bee" in text(shown)
    for _ in range(4):
        shown = await press(world, shown, "Show the word")
        seen.add(re.search("`([A-Z ]+)` \\(", text(shown))[1].replace(" ", ""))
        shown = await press(world, shown, "Next word")
    assert seen == {"MOGUL", "MURMUR", "GLAMOUR"}


async def test_a_puzzle_is_deleted_after_a_day_and_is_in_no_daily_backup(world):
    shown = await solving(world)
    await world.wait_until("2026-01-01 23:50")
    await world.run("hive solve", found="murmur")
    assert is_on_disk(world, "MURMUR")
    await world.wait_until("2026-01-02 00:10")
    assert not is_on_disk(world, "GRAMMAR")
    (backup, *_) = sorted(world.bot.settings.home.rglob("daily-*.db"))
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT * FROM newspaper_puzzles").fetchall() == []
    assert "for a day only" in text(await world.ada.click(shown, label="Clue"))


async def test_a_day_that_ends_during_or_after_a_stop(world):
    await solving(world)
    await world.skip_to("2026-01-01 12:00")
    await world.run("hive solve", world.ben, grid=PAIRS, found="murmur")
    await world.skip_to("2026-01-02 11:00")
    assert (is_on_disk(world, "GRAMMAR"), is_on_disk(world, "MURMUR")) == (False, True)
    await world.wait_until("2026-01-02 12:01")
    assert not is_on_disk(world, "MURMUR")


async def test_a_player_can_export_and_delete_their_puzzle(world):
    listed = await press(world, await solving(world), "My words")
    (file,) = (await press(world, listed, "Export")).message.attachments
    exported = await file.read()
    await press(world, await press(world, listed, "Delete"), "Delete it")
    assert not is_on_disk(world, "GRAMMAR")
    assert "Left: 12 words, 52 points" in text(await world.dm_file(file.filename, exported))
    await forget(world)
    assert not is_on_disk(world, "GRAMMAR")


@pytest.mark.parametrize("has_game", [False, True])
async def test_plain_words_in_a_dm_are_the_newspapers_if_no_bee_can_use_them(world, has_game):
    if has_game:
        await world.ada.user.slash("bee", letters="cahirtu")
    await solving(world)
    before = len(dm_posts(world))
    assert await world.dm("glam") == ""
    await world.restart()
    (answer,) = dm_posts(world)[before:]
    assert "Left: 11 words" in text(answer)
    assert await world.dm("chat") == ("✅" if has_game else "")
