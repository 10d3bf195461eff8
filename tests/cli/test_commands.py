import io
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.cli.claim import claim_shards
from bot.config import Settings, load_settings
from bot.core.dbfile import prepare
from bot.solver import Board
from tests.drawn import GAME, saved, screenshot
from tests.loopback.process import ROOT


def test_rack(wordhive, with_enable):
    assert wordhive(
        "rack", "troilbs", "--board", "s", "--length", 8, "--starts", "s", "--json"
    ) == {
        "tiles": "TROILBS",
        "game": "wwf",
        "list": "tiles",
        "count": 1,
        "words": [
            {
                "word": "STROBILS",
                "points": 47,
                "blanks": [],
                "on_board": [0],
                "bonus": 35,
                "marked": False,
            }
        ],
    }
    assert wordhive("rack", "troilbss", "--words", "enable", "--json")["count"] == 149
    assert "  15  PIZzA\n" in wordhive("rack", "piza?", "--game", "Scrabble")


def test_rack_without_enable_says_so(wordhive):
    assert "List: standard (ENABLE is not installed)" in wordhive("rack", "qi")
    assert "wordhive words fetch" in wordhive("rack", "qi", "--words", "enable", code=2)
    assert "OFFLINE" in wordhive("words", "fetch", code=2)


def test_a_list_from_standard_input_or_a_missing_file(wordhive):
    printed = wordhive("rack", "zork", "--words", "-", stdin=b"zork\nit's\n")
    assert ("ZORK" in printed, "Skipped not one word" in printed) == (True, True)
    assert "Can't read nowhere.txt" in wordhive("rack", "zork", "--words", "nowhere.txt", code=2)


def test_a_windows_code_page_and_an_odd_file_name(wordhive, monkeypatch):
    assert "Can't read ~nobody9" in wordhive("board", "~nobody9.txt", "cat", code=2)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    wordhive("hive", "solve", "magloru", "--hints")
    assert b"MU-" in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize("name", ["rack", "define"])
def test_a_quick_command_imports_only_what_it_needs(name):
    command = [sys.executable, "-X", "importtime", "-m", "bot.cli", name, "qi"]
    options = {"env": os.environ | {"PYTHONPATH": str(ROOT)}, "text": True, "check": True}
    imported = subprocess.run(command, capture_output=True, **options).stderr
    heavy = ("numpy", "numba", "PIL", "discord", "pydantic", "chardet")
    assert [package for package in heavy if package in imported] == ["numpy", "pydantic"]


def test_hive(wordhive, with_enable):
    best = {"letters": "AEGINRT", "center": "R", "points": 4036, "words": 537, "pangrams": 50}
    assert wordhive("hive", "best", "--top", 1, "--four-letter-points", 4, "--json") == {
        "list": "enable",
        "honeycombs": [best],
    }
    table = wordhive("hive", "best", "--csv").splitlines()
    assert (table[1], len(table)) == ("AEGINRT,R,3898,537,50", 55_902 + 2)
    assert "3,898" in wordhive("hive", "best")
    solved = wordhive("hive", "solve", "eadinrt", "--words", "enable", "--json")
    assert (
        solved["points"],
        solved["place"],
        solved["pangrams"][0],
        solved["ranks"]["Genius"],
    ) == (3672, 4, "ANDRADITE", 2570)
    assert "GLAMOUR" in wordhive("hive", "solve", "magloru")
    assert "GLAMOUR" not in wordhive("hive", "solve", "magloru", "--hints")
    assert "GLAMOUR" not in str(wordhive("hive", "solve", "magloru", "--hints", "--json"))
    assert wordhive("hive", "stats", "--json")["without_s"] == 44_585
    assert "E 28,203 ━" in wordhive("hive", "stats")


def test_hive_with_no_pangram_in_the_list(wordhive):
    assert "No honeycomb" in wordhive("hive", "best", "--words", "-", stdin=b"cat")
    assert "not ranked" in wordhive("hive", "solve", "magloru", "--words", "-", stdin=b"cat")
    assert "0  honeycombs" in wordhive("hive", "stats", "--words", "-", stdin=b"cat")


def test_board(wordhive, with_enable, tmp_path):
    (tmp_path / "board.txt").write_text(str(Board.empty().play("8F", "HONEY")), encoding="utf-16")
    found = wordhive("board", "board.txt", "s", "--top", 1, "--json", "--picture", "out.png")
    move = {
        "at": "8F",
        "word": "HONEYS",
        "points": 11,
        "blanks": [],
        "leave": "",
        "words": ["HONEYS"],
    }
    assert found["moves"] == [move | {"marked": [], "opens_triple": False}]
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert (found["board"][7], found["doubtful"]) == (".....HONEY.....", [])
    assert "ADORBS is only probably valid" in wordhive("board", "board.txt", "adorbs")
    assert "Row 1 has 3 squares" in wordhive("board", "-", "s", stdin=b"...", code=2)


def test_board_advises_and_takes_its_game_and_tiles_from_the_file(wordhive, tmp_path):
    (tmp_path / "shot.png").write_bytes(saved(screenshot(GAME, "IIIIUUV", 1)))
    found = wordhive("board", "shot.png", "--json")
    assert (found["board"], found["tiles"]) == (list(GAME.rows), "IIIIUUV")
    assert (found["advice"][0]["move"], found["advice"][0]["reason"][:5]) == (None, "Swap ")
    assert "Chance to win: " in wordhive("board", "shot.png", "--seconds", 1, "--score", "9-1")
    assert "2 of Z" in wordhive("board", "shot.png", "zap")
    inputs = ROOT / "tests/solver/inputs"
    found = wordhive("board", inputs / "game-record.cgp", "--json")
    assert (found["game"], found["tiles"], found["scores"]) == ("scrabble", "AEINRST", [18, 6])
    assert "ann: Pass cost" in wordhive("board", inputs / "record.gcg")
    assert "has no rack" in wordhive("board", inputs / "boxed-board.txt", code=2)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("WORDHIVE_OFFLINE", "maybe"),
        ("WORDHIVE_SHARD_COUNT", "0"),
        ("WORDHIVE_SHARD_IDS", "3"),
        ("WORDHIVE_SHARD_IDS", "one"),
        ("DISCORD_TOKEN", "my secret"),
        ("DISCORD_TOKEN", ""),
    ],
)
def test_a_bad_setting_is_one_sentence_and_exit_78(wordhive, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    printed = wordhive("run", code=78)
    assert (printed.startswith(variable), printed.count("\n"), "secret" in printed) == (
        True,
        1,
        False,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_env_file_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / ".env").write_bytes(
        'DISCORD_TOKEN = "Bot a.b.c" \r\nWORDHIVE_LOG_LEVEL=debug\r\n'.encode(encoding)
    )
    assert (load_settings().token.get_secret_value(), load_settings().log_level) == (
        "a.b.c",
        "DEBUG",
    )


@pytest.mark.parametrize(
    ("encoding", "contact"), [("cp1252", "Zoé"), ("utf-8", "Zoé"), ("utf-8", "鉴赫疵产鉴赫疵产")]
)
def test_an_env_file_keeps_its_accents_and_scripts(encoding, contact):
    Path(".env").write_text(f"WORDHIVE_CONTACT={contact}\nWORDHIVE_BACKUPS=3\n", encoding)
    assert load_settings().contact == contact


@pytest.mark.parametrize(
    "data", [b"{\\rtf1\nDISCORD_TOKEN=a\n}", "DISCORD_TOKEN=a".encode("utf-16")[:-1]]
)
def test_an_env_file_that_is_not_text_is_refused(wordhive, data):
    Path(".env").write_bytes(data)
    assert "The .env file can't be read" in wordhive("run", code=78)


def test_the_environment_wins_over_the_env_file_unless_it_is_empty(monkeypatch):
    Path(".env").write_text("WORDHIVE_BACKUPS=3\nWORDHIVE_SHARD_COUNT=4\nwordhive_shard_ids=2, 0")
    monkeypatch.setenv("WORDHIVE_BACKUPS", ' "5" ')  # Docker passes quotes on.
    monkeypatch.setenv("WORDHIVE_SHARD_COUNT", "")
    settings = load_settings()
    assert (settings.backups, settings.shard_count, settings.shards) == (5, 4, (0, 2))


def test_only_the_documented_variables_set_anything():
    defaults = load_settings()
    Path(".env").write_text("TOKEN=a\nWORDHIVE_TOKEN=b\nBACKUPS=1\nWORDHIVE_INTENT_WAS_REFUSED=1")
    assert load_settings() == defaults


def test_settings_that_are_made_in_code_ignore_the_environment(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    assert Settings(backups=0).token is None


def test_a_control_character_hides_no_move_of_a_record(wordhive):
    record = (ROOT / "tests/solver/inputs/record.gcg").read_bytes()
    before, mark, last_move = record.rpartition(b">")
    damaged = before + b"\x1b" + mark + last_move
    assert "invisible control character" in wordhive("board", "-", stdin=damaged, code=2)


def test_the_example_env_explains_every_setting_and_changes_none(tmp_path):
    example, defaults = (ROOT / ".env.example").read_text(), load_settings()
    assert all(f"{name.upper()}=" in example for name in defaults.model_dump())
    (tmp_path / ".env").write_text(example)
    assert load_settings() == defaults


def test_version(wordhive):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert wordhive("--version") == f"Wordhive {declared}\n"


def test_another_users_env_file_is_passed_over_if_the_data_folder_is_named(wordhive, monkeypatch):
    Path(".env").write_text("WORDHIVE_SHARD_COUNT=none")
    assert "WORDHIVE_SHARD_COUNT" in wordhive("backup", code=78)
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert "no database" in wordhive("backup", code=78)


def test_backup_restore_and_doctor(wordhive):
    settings = load_settings()
    assert "no database" in wordhive("backup", code=78)
    prepare(settings.database)
    backup = wordhive("backup").strip()
    assert "exists already" in wordhive("backup", backup, code=2)
    assert Path(wordhive("backup", "nightly/").strip()).parent == Path("nightly")
    settings.database.write_bytes(b"rubbish" * 1000)
    assert "FAIL database" in wordhive("doctor", code=78)
    with claim_shards(settings):
        assert "stop it first." in wordhive("restore", backup, code=78)
    assert "nothing was restored" in wordhive("restore", settings.database, code=78)
    assert "is a folder" in wordhive("restore", "nightly", code=78)
    assert "missing or empty" in wordhive("restore", "nowhere.db", code=78)
    wordhive("restore", backup)
    assert "is sound, in format" in wordhive("doctor")


def test_a_backup_is_restored_by_the_name_that_made_it(wordhive, monkeypatch, tmp_path):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    prepare(load_settings().database)
    wordhive("backup", "~/copy.db")  # No shell on Windows expands the ~.
    assert f"Restored {tmp_path / 'copy.db'}." in wordhive("restore", "~/copy.db")


def test_the_doctor_names_a_misspelt_setting_and_a_channel_that_is_no_id(wordhive, monkeypatch):
    assert "is no setting" not in wordhive("doctor")
    monkeypatch.setenv("WORDHIVE_BACKUP", "3")
    Path(".env").write_text("WORDHIVE_OFLINE=1\nEDITOR=vi")
    notes = [line for line in wordhive("doctor").splitlines() if "is no setting" in line]
    assert [line.split()[2] for line in notes] == ["WORDHIVE_BACKUP", "WORDHIVE_OFLINE"]
    assert "Copy Link" in wordhive("doctor", "--channel", "#general", code=2)


@pytest.mark.parametrize("difficulty", ["easy", "Expert"])
def test_hive_deal(wordhive, difficulty):
    options = ("hive", "deal", "--difficulty", difficulty, "--count", 3, "--seed", 1)
    puzzles = wordhive(*options, "--json")["puzzles"]
    assert len({puzzle["honeycomb"] for puzzle in puzzles}) == 3
    for puzzle in puzzles:
        solved = wordhive("hive", "solve", puzzle["honeycomb"], "--json")
        assert puzzle == {
            key: solved[key] for key in ("honeycomb", "points", "answers", "pangrams")
        }
        assert puzzle["pangrams"][0] in wordhive(*options)


def test_define(wordhive):
    mice, walked, morl = wordhive("define", "Mice,", "walked", "morl", "--json")["words"]
    assert (mice["word"], mice["senses"][-1]["headword"]) == ("MICE", "MOUSE")
    assert walked["clue"].endswith("(past tense)")
    assert (morl["word"], morl["clue"], morl["senses"]) == ("MORL", None, [])
    assert "wiktionary.org/wiki/morl" in wordhive("define", "morl")
    assert "“3”" in wordhive("define", "m3", code=2)


def test_define_says_which_games_accept_a_word(wordhive, with_enable):
    di, adorbs, till = wordhive("define", "di", "adorbs", "till", "--json")["words"]
    assert di["valid"] == {"wwf": "yes", "wwf_fast": "yes", "scrabble": "no", "crossplay": "no"}
    assert (adorbs["valid"]["wwf"], di["bee"], till["bee"]) == ("probably", "no", "yes")
    line = "DI\n  Words With Friends: yes, Scrabble: no, Crossplay: no, Bee: no\n"
    assert wordhive("define", "di").startswith(line)


def test_rack_and_board_use_the_list_of_their_game(wordhive, tmp_path):
    for game, has_di in ("wwf", True), ("scrabble", False):
        (tmp_path / "board.txt").write_text(str(Board.empty(game)), encoding="utf-8")
        words = wordhive("rack", "di", "--game", game, "--json")["words"]
        moves = wordhive("board", "board.txt", "di", "--game", game, "--json")["moves"]
        for found in words, moves:
            assert ("DI" in [entry["word"] for entry in found]) == has_di


def test_board_gives_the_best_sure_move_when_the_best_is_only_probable(wordhive, with_enable):
    Path("board.txt").write_text(str(Board.empty()), encoding="utf-8")
    found = wordhive("board", "board.txt", "hangry", "--top", 1, "--json")
    assert found["advice"][0]["move"]["marked"] == ["HANGRY"]
    every = wordhive("board", "board.txt", "hangry", "--top", 0, "--json")["advice"]
    assert found["best_sure"] == next(c for c in every if c["move"] and not c["move"]["marked"])
    shown = wordhive("board", "board.txt", "hangry", "--top", 1)
    assert f"only probably valid.\nBest sure move: {found['best_sure']['move']['word']} " in shown
    assert wordhive("board", "board.txt", "honey", "--json")["best_sure"] is None


def test_the_doctor_checks_a_hosts_word_lists(wordhive, monkeypatch, tmp_path):
    (tmp_path / "mine.txt").write_text("at\ncat\nhouse\nit's\n")
    monkeypatch.setenv("WORDHIVE_SCRABBLE_WORDS", "mine.txt")
    report = wordhive("doctor")
    assert "Scrabble has 3 words, from mine.txt" in report
    assert all(part in report for part in ("it's", "mine.txt lacks QUESTION, WONDERFUL, ZOO"))
    (tmp_path / "mine.txt").write_text("")
    assert "mine.txt, the word list for Scrabble: That file" in wordhive("doctor", code=78)


def test_nothing_is_fetched_offline(wordhive):
    assert "WORDHIVE_OFFLINE" in wordhive("words", "fetch", code=2)
