"""Opening, migrating, backing up and restoring the database."""

import hashlib
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.core import dbfile as file
from bot.core.database import Database
from bot.environment import ConfigError
from tests.world import text

FIXTURES = sorted(Path(__file__).with_name("formats").glob("*.db"), key=lambda path: int(path.stem))
RELEASED = {
    "001_initial.sql": "b2ef8b0f5f9b0735",
    "002_delivery.sql": "1c9c4b218c74effb",
    "003_daily.sql": "89b5d4835c67113d",
    "004_boards.sql": "b130b128873542e4",
    "005_venues.sql": "516e87da5a2526ff",
    "006_friends.sql": "73193f36e365d961",
    "007_newspaper.sql": "c8cbd322ed9a8c2a",
    "008_board_turns.sql": "eaf22042ef44c93d",
    "009_tile_games.sql": "3f48b4fecadeba13",
    "010_daily_positions.sql": "c252023ada271acf",
    "011_tile_game_recovery.sql": "5563315b9a1fce23",
    "012_withdrawn_plays.sql": "bfd5d9603fd0ec82",
}
REPLACED_COLUMNS = {"revealed", "version", "source_server_id", "game", "is_restored"}
#: What a DM's venue keeps of the copy of a server's game that it used to be.
COPYS_COLUMNS = ("id", "channel_id", "honeycomb", "scoreboard_id", "read_id")


def dump(path):
    """Every row of every table, by column name."""
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {
            table: [dict(row) for row in db.execute(f"SELECT * FROM {table}")] for table in tables
        }


def as_boards_were(tables):
    """Rebuild the positions and the learned words that boards had before they had changes."""
    tables["earlier_grids"], boards = [], {board["id"]: board for board in tables["boards"]}
    for change in tables["board_changes"]:
        board, scores = boards[change["board_id"]], (change["start_scores"] or "").split()
        mine, theirs = map(int, scores) if scores else (None, None)
        position = {"my_score": mine, "their_score": theirs, "turn": change["start_turn"]}
        position |= {name: change[name] for name in ("rack", "doubtful")}
        board |= position | {"grid": change["start_grid"]}
        tables["earlier_grids"].append(board | change | {"revision": change["number"]})
        for word in change["learned"].split()[:1]:
            tables["accepted_words"].append(board | change | {"word": word})


def assert_nothing_is_lost(before, after):
    """Every row is still there, though a game's columns may now be its venue's.

    The exceptions are those of `test_upgrade.py`, and the counters that a restore moves on.
    """
    games = {game["id"]: game for game in after["games"]}
    if "venues" not in before:
        after["games"] = [games[venue["game_id"]] | venue for venue in after["venues"]]
        after["unanswered"] = [row | {"game_id": row["venue_id"]} for row in after["unanswered"]]
    if "earlier_grids" in before:
        as_boards_were(after)
    for table in before.keys() - {"dailies", "seats", "sqlite_sequence"}:
        for row in before[table]:
            is_copy = table == "games" and row["id"] not in games
            columns = COPYS_COLUMNS if is_copy else row.keys() - REPLACED_COLUMNS
            assert any(all(kept[name] == row[name] for name in columns) for kept in after[table])


@pytest.fixture
def database(tmp_path):
    path = Path(shutil.copy(FIXTURES[-1], tmp_path / "wordhive.db"))
    file.prepare(path)
    return path


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    folder = shutil.copytree(file.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(file, "MIGRATIONS", folder)
    return (folder / "999_next.sql").write_text


def test_every_format_has_a_fixture_and_no_migration_has_been_edited():
    digests = {
        path.name: hashlib.sha256(path.read_text().encode()).hexdigest()[:16]
        for path in file.migrations()
    }
    assert digests == RELEASED
    assert len(FIXTURES) == len(RELEASED)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
async def test_every_format_opens_whole_and_plays_on(world, fixture, tmp_path):
    before = dump(shutil.copy(fixture, tmp_path / "before.db"))
    assert all(rows for table, rows in before.items() if table != "chosen_dailies")
    path = world.bot.settings.database
    await world.wait_until("2026-01-01 01:00")
    after = {}

    def upgrade():
        file.restore(tmp_path / "before.db", path)
        file.prepare(path)
        after.update(dump(path))

    await world.restart(upgrade)
    assert_nothing_is_lost(before, after)
    assert (await world.say("moral"), await world.say("gram")) == ("🔁", "✅")
    assert "**20 points** in 1 game (0 ranked)" in text(await world.run("stats"))
    shown = await world.run("board show")
    assert f"Unseen tiles ({99 if int(fixture.stem) < 4 else 95})" in text(shown)
    await world.ada.click(shown.response, label="More")
    assert "Refused\nHONEYS" in text(await world.ada.click(shown.response, label="My words"))


def test_an_upgrade_tells_bonus_words_blocked_words_and_dealt_games_apart(tmp_path):
    path = Path(shutil.copy(FIXTURES[0], tmp_path / "wordhive.db"))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE finds SET word = 'MALM' WHERE word = 'GLAMOUR'")
        db.execute("UPDATE house_words SET word = 'MORAL', status = 'blocked'")
    file.prepare(path)
    tables = dump(path)
    assert {row["word"]: (row["is_bonus"], row["is_dropped"]) for row in tables["finds"]} == {
        "CHAT": (0, 0),
        "MALM": (1, 0),
        "MORAL": (0, 1),
    }
    assert [game["ranked"] for game in tables["games"]] == [1, 0, 0]


def test_a_migration_backs_up_first(database, add_migration):
    before = dump(database)
    add_migration("CREATE TABLE later (id INTEGER);")
    file.prepare(database)
    assert dump(database) == before | {"later": []}
    assert [dump(backup) for backup in (database.parent / "backups").glob("*.db")] == [before]


def test_a_failed_migration_changes_nothing(database, add_migration):
    before = dump(database)
    add_migration("DELETE FROM finds; NOT SQL;")
    with pytest.raises(ConfigError):
        file.prepare(database)
    assert (dump(database), file.inspect(database)) == (before, len(RELEASED))


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda data: b"not a database" * 100, "damaged.*wordhive restore"),
        (lambda data: data[: len(data) // 2], "damaged.*wordhive restore"),
        (
            lambda data: data[:20_000] + b"\xff" * 20_000 + data[40_000:],
            "damaged.*wordhive restore",
        ),
        (lambda data: data[:60] + (999).to_bytes(4) + data[64:], "newer Wordhive.*upgrade"),
        (lambda data: data[:60] + bytes(4) + data[64:], "not a Wordhive database"),
    ],
)
def test_an_unusable_database_is_refused_untouched(database, spoil, advice):
    spoiled = spoil(database.read_bytes())
    database.write_bytes(spoiled)
    with pytest.raises(ConfigError, match=advice):
        file.prepare(database)
    assert database.read_bytes() == spoiled


async def test_a_backup_made_during_play_restores_that_moment(world, tmp_path):
    path = world.bot.settings.database
    await world.bee()
    await world.run("guess", word="moral")
    file.back_up(path, tmp_path / "backup.db")
    await world.run("guess", word="mural")
    await world.restart(lambda: file.restore(tmp_path / "backup.db", path))
    assert world.finds() == ["MORAL"]
    assert len(dump(path.with_name("replaced-1.db"))["finds"]) == 2
    assert world.query("PRAGMA journal_mode") == [("wal",)]


def test_a_backup_copied_over_a_crashed_database_does_not_get_its_log(database, tmp_path):
    file.back_up(database, tmp_path / "backup.db")
    log, finds = Path(f"{database}-wal"), dump(database)["finds"]
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("DELETE FROM finds")
        left_by_a_crash = log.read_bytes()
    shutil.copy(tmp_path / "backup.db", database)
    log.write_bytes(left_by_a_crash)
    file.prepare(database)
    assert dump(database)["finds"] == finds


@pytest.mark.parametrize("put_back", [file.restore, shutil.copy])
async def test_after_a_restore_the_buttons_of_what_is_gone_reach_nothing(world, tmp_path, put_back):
    path = world.bot.settings.database
    file.back_up(path, tmp_path / "backup.db")
    scoreboard, board = await world.bee(), (await world.run("board new", name="Sam")).response
    await world.restart(lambda: put_back(tmp_path / "backup.db", path))
    await world.bee(letters="RAEGINT")
    await world.run("board new", name="Kim")
    assert "That game is over" in text(await world.ada.click(scoreboard, label="End"))
    assert "That board is gone" in text(await world.ada.click(board, label="More"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_the_data_is_private_even_in_a_folder_that_is_not(tmp_path):
    database = Database(tmp_path / "open" / "wordhive.db")
    (tmp_path / "open").mkdir(mode=0o755)
    await database.open()
    file.back_up(tmp_path / "open" / "wordhive.db", tmp_path / "open" / "backup.db")
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("open/*.db*")}
    await database.close()
    assert ("wordhive.db-wal" in modes, set(modes.values())) == (True, {0o600})


async def test_a_stopped_bot_has_let_go_of_the_file_and_left_no_log(world):
    await world.bee()
    await world.run("board new", name="Sam")
    home, left = world.bot.settings.home, []
    await world.restart(lambda: left.extend(path.name for path in home.glob("wordhive.db*")))
    assert left == ["wordhive.db"]


def test_the_database_itself_refuses_a_second_find_of_a_word(database):
    with closing(sqlite3.connect(database)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute("INSERT INTO finds SELECT * FROM finds LIMIT 1")
