"""A word list that the host gives for a tile game."""

import os

import pytest

from bot.client import create_bot
from bot.config import load_settings
from bot.environment import ConfigError
from bot.words.library import library_at
from tests.world import text


def tiles(game):
    return library_at(load_settings().list_sources).tiles(game)


@pytest.fixture
def home(isolated):
    home = load_settings().home
    home.mkdir(exist_ok=True)
    return home


def test_a_file_in_the_data_folder_is_exact_for_its_game_alone(home):
    (home / "wwf-words.txt").write_text("ADORBS\nZZV\nCOON\n")
    for game in "wwf", "wwf_fast":
        assert (list(tiles(game)), tiles(game).marked.any()) == (["ADORBS", "ZZV"], False)
    assert ("CAT" in tiles("scrabble"), "ZZV" in tiles("scrabble")) == (True, False)


@pytest.mark.parametrize("game", ["wwf", "scrabble", "crossplay"])
def test_a_setting_wins_over_the_data_folder(home, tmp_path, monkeypatch, game):
    (home / f"{game}-words.txt").write_text("cat\n")
    (tmp_path / "official.txt").write_text("dog\n")
    monkeypatch.setenv(f"WORDHIVE_{game.upper()}_WORDS", str(tmp_path / "official.txt"))
    assert list(tiles(game)) == ["DOG"]


def test_a_changed_file_is_read_again(home):
    path = home / "scrabble-words.txt"
    path.write_text("cat\n")
    assert list(tiles("scrabble")) == ["CAT"]
    path.write_text("dog\n")
    os.utime(path, (0, 0))
    assert list(tiles("scrabble")) == ["DOG"]


@pytest.mark.parametrize(
    "content",
    [
        "AA lava, rough [n AAS]\r\nAAH to sigh [v AAHED, AAHING, AAHS]\r\nAAS <aa=n> [n]\r\n",
        "Official words (2023). 3 words. Words only.\n\nAA\nAAH\nAAS\n",
        "AA\t(Hawaii) lava, rough [n -S]\nAAH\tto sigh [v -ED, -ING, -S]\nAAS\tAA, a lava [n]\n",
        "AA lava [n AAS]\nAAH to sigh [v AAHED]\nAAS AA, lava [n]\nICE CREAM, a dessert\n",
        "AA\nAAH+\nAAS#\n",
    ],
    ids=["definitions", "title", "tabs", "forms", "marks"],
)
def test_a_list_is_read_as_word_programs_save_it(home, content):
    (home / "scrabble-words.txt").write_text(content)
    assert list(tiles("scrabble")) == ["AA", "AAH", "AAS"]


def test_the_bot_does_not_start_with_a_list_that_it_cannot_read(monkeypatch):
    monkeypatch.setenv("WORDHIVE_CROSSPLAY_WORDS", "absent.txt")
    with pytest.raises(ConfigError, match=r"absent\.txt, the word list for Crossplay"):
        create_bot()


async def test_players_get_the_hosts_list_and_never_another_in_its_place(world, home):
    path = home / "scrabble-words.txt"
    path.write_text("ZZV\n")
    shown = text(await world.run("rack", tiles="zzvat", game="scrabble"))
    assert all(part in shown for part in ("1 word", "ZZV\n", "List: tiles (the host's own)"))
    assert "Scrabble: **yes**" in text(await world.run("define", word="zzv"))
    path.write_bytes(b"%PDF-1.4")
    os.utime(path, (0, 0))
    refusal = text(await world.run("rack", tiles="zzvat", game="scrabble"))
    assert ("wordhive doctor" in refusal, str(home) in refusal) == (True, False)
