"""/rack and /hive."""

import multiprocessing
import os
import signal
import time
from functools import partial

import pytest

from cogs.ui import searches
from cogs.ui.searches import LARGEST_ATTACHMENT
from tests.world import labels, text


@pytest.fixture
async def world(with_enable, world):
    return world


async def test_rack_is_private_paged_and_shareable(world):
    shown = (await world.run("rack", tiles="aeirs??", list="enable")).response
    assert shown.ephemeral
    assert all(
        part in text(shown)
        for part in ("6,369 words", "Page 1 of", "🎉 +35", "List: enable", "slurs not shown")
    )
    await world.restart()
    await world.ada.click(shown, label="Next")
    assert all(part in text(shown) for part in ("6,369 words", "Page 2 of"))
    shared = (await world.ada.click(shown, label="Share")).response
    assert (shared.ephemeral, "Page 2 of" in text(shared)) == (False, True)


async def test_a_full_rack_shows_what_each_word_keeps(world):
    assert "QUIZ · keeps EL?" in text(await world.run("rack", tiles="quiz?le", length=4))
    assert "keeps" not in text(await world.run("rack", tiles="quizle"))


async def test_a_word_one_letter_longer_than_the_rack_needs_the_board(world):
    advice = text(await world.run("rack", tiles="troilbs", length=8))
    assert "through any of A E I O S on the board: try board:A" in advice


async def test_rack_shows_blanks_board_letters_and_new_words(world):
    assert "` 16` PIZ(Z)A" in text(await world.run("rack", tiles="piza?"))
    assert "` 15` PIZ(Z)A" in text(await world.run("rack", tiles="piza?", game="scrabble"))
    assert "ADORBS †" in text(await world.run("rack", tiles="adorbs"))
    shown = (await world.run("rack", tiles="troilbs", board="s", length=8, starts="s")).response
    assert "1 word" in text(shown)
    assert "**S**TROBILS" in text(shown)
    assert ("bold: on the board" in text(shown), "(brackets)" in text(shown)) == (True, False)
    assert labels(shown) == ["Share"]
    assert "hop plant (plural)" in text(await world.pick(shown, "STROBILS"))


async def test_no_match_says_what_to_loosen(world):
    assert "Try without length (1 found)" in text(
        await world.run("rack", tiles="qi", length=5, starts="q")
    )


async def test_rack_shows_no_slur(world):
    for options in {}, {"list": "enable"}, {"file": ("mine.txt", b"coon\nnook")}:
        shown = text(await world.run("rack", tiles="ocnok", **options))
        assert ("NOOK" in shown, "COON" in shown) == (True, False)


async def test_an_attached_list(world):
    shown = text(
        await world.run(
            "rack", tiles="zork", file=("mine.csv", "word;n\nZork;1\nit's;2".encode("utf-16"))
        )
    )
    assert all(part in shown for part in ("ZORK", "List: your file", "Skipped not one word"))
    assert "a .pdf file" in text(await world.run("rack", tiles="zork", file=("a.txt", b"%PDF-1.4")))
    assert "**14**" in text(await world.run("hive best", file=("a.txt", b"glamour")))
    assert "over 10 MiB" in text(
        await world.run("hive stats", file=("a.txt", b"a" * (LARGEST_ATTACHMENT + 1)))
    )


async def test_commands_for_one_person_can_be_user_installed(world):
    commands = [command.to_dict(world.bot.tree) for command in world.bot.tree.get_commands()]
    installable = {command["name"] for command in commands if 1 in command["integration_types"]}
    assert installable == {"rack", "board", "define", "help", "forgetme", "Best move"}


async def test_too_much_searching_is_limited_per_player(world, monkeypatch):
    monkeypatch.setattr(searches, "SECONDS_A_MINUTE", 0.001)
    await world.restart()
    await world.run("hive best")
    assert "Try again in" in text(await world.run("rack", tiles="abc"))
    assert "Try again in" not in text(await world.run("define", word="moral"))
    assert "[R]" in text(await world.run("hive best", world.ben))


async def test_time_that_the_worker_spends_waiting_for_a_busy_host_is_free(world, monkeypatch):
    await world.run("rack", tiles="abc")
    monkeypatch.setattr(searches, "SECONDS_A_MINUTE", 0.5)
    await world.restart()
    await world.bot.services.searches.run(world.ada.id, partial(time.sleep, 0.6))
    assert "CAB" in text(await world.run("rack", tiles="abc"))


async def test_hive_best_and_stats(world):
    assert "**[R]** A E G I N T · **3,898**\n537 words, 50 pangrams" in text(
        await world.run("hive best")
    )
    assert "**8,681**" in text(await world.run("hive best", top=1, allow_s=True))
    assert "**[X]** C I N O P R · **14**" in text(await world.run("hive best", worst=True))
    refused = await world.run("hive best", containing="a", avoiding="A")
    assert ("both contain and avoid A" in text(refused), refused.followups[-1].ephemeral) == (
        True,
        True,
    )
    stats = (await world.run("hive stats")).response
    assert ("55,902` honeycombs" in text(stats), stats.attachments[0].filename) == (
        True,
        "charts.png",
    )


async def test_hive_solve(world):
    shown = (await world.run("hive solve", letters="e adinrt", list="enable")).response
    assert shown.ephemeral
    assert all(part in text(shown) for part in ("3,672 points", "andradite", "Genius\xa02,570"))
    await world.ada.click(shown, label="Next")
    assert "Page 2 of" in text(shown)
    hints = text(await world.run("hive solve", letters="magloru", hints=True))
    assert ("MU-" in hints, "glamour" in hints.lower()) == (True, False)


async def test_hive_solve_refuses_letters_in_play_in_the_server(world):
    await world.bee()
    elsewhere = world.guild.create_text_channel("general")
    assert "in play" in text(await world.run("hive solve", None, elsewhere, letters="glamour"))
    assert "in play" in text(await world.run("hive solve", letters="maglorx"))
    await world.end()
    assert "Pangrams\nglamour" in text(await world.run("hive solve", letters="glamour"))


@pytest.mark.parametrize(
    ("command", "options"), [("hive best", {}), ("hive stats", {}), ("rack", {"tiles": "glamour"})]
)
async def test_a_files_lines_are_shown_only_to_its_sender(world, command, options):
    file = ("mine.txt", b"glamour\nmoral\nmural\ntop-secret")
    shown = (await world.run(command, file=file, **options)).response
    assert (shown.ephemeral, "secret" in text(shown)) == (True, True)
    shared = (await world.ada.click(shown, label="Share")).response
    assert (shared.ephemeral, "secret" in text(shared)) == (False, False)
    assert "List: your file" in text(shared)
    assert len(shared.attachments) == (command == "hive stats")


async def test_a_search_goes_on_after_its_worker_has_died(world):
    await world.run("rack", tiles="qi")
    pid = await world.bot.workers.run(os.getpid)
    os.kill(pid, signal.SIGTERM)
    while pid in [child.pid for child in multiprocessing.active_children()]:
        await world.run("help")
    assert "QI" in text(await world.run("rack", tiles="qi"))


@pytest.mark.parametrize(
    "control",
    [
        "move:0:1:1:S",
        "restore:0",
        "rack:0:t:0000,QI,,,,,:1",
        "rack:0:t:1",
        "solve:0:standard:MAGLORU:last",
        "Not one of ours",
    ],
)
async def test_a_control_that_the_bot_does_not_know_says_what_to_run(world, control):
    answer = await world.pick(await world.old_menu(control, "1"), "1")
    assert "Run its command again: /bee" in text(answer)
