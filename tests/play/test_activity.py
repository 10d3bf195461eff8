"""What `wordhive status` counts of tile games and daily positions."""

import shutil

from bot.core.times import DAY
from bot.hosting.store import activity
from tests.core.test_file import FIXTURES
from tests.play.games import against_bot, between_friends, invite, take
from tests.play.positions import solve


async def test_each_person_who_played_and_each_running_game_counts_once(world):
    database = world.bot.settings.database
    await invite(world, opponent=world.mod)
    await between_friends(world)
    assert activity(database, 0) == (0, 1)
    await take(world)
    assert activity(database, 0) == (1, 1)
    await against_bot(world, world.ben)
    await take(world)
    assert activity(database, 0) == (1, 2)
    await solve(world, world.mod)
    await world.bee()
    await world.say("moral", world.mod)
    assert activity(database, 0) == (2, 3)
    await solve(world, world.ada)
    assert activity(database, 0) == (3, 3)
    ((last_try,),) = world.query("SELECT max(tried_at) FROM position_tries")
    assert activity(database, last_try + DAY) == (0, 3)


def test_a_database_of_any_format_is_counted_before_its_upgrade(tmp_path):
    for fixture in FIXTURES:
        copy = shutil.copy(fixture, tmp_path / fixture.name)
        assert activity(copy, 0).players == 2
