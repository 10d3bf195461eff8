"""What each person, and the bot itself, may ask of the workers."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.solver import InputError
from cogs.ui.searches import LONGEST_LINE


def use_up_time(world):
    world.bot.services.searches._time_spent.spend(world.ada.id, 10**6)


async def test_twenty_files_from_one_person_are_all_answered(world):
    searches, user, backend = world.bot.services.searches, world.ada.user, world.env.backend
    searches._time_spent.spend(user.id, 32_000)  # twenty screenshots, each with a whole look-ahead
    # A record takes the same way as a screenshot, and is read in a fraction of the time.
    record = b"15/15/15/15/15/15/15/5HONEY5/15/15/15/15/15/15/15 RETAINS/ 0/12 0"
    for _ in range(20):
        files = backend.store_attachments(user.dm_channel.id, [("game.cgp", record)])
        backend.create_message(user.dm_channel.id, user.id, "", attachments=files)
    await world.env.settle(120)
    assert [len(post.attachments) for post in world.posts(user.dm_channel)] == [1] * 20


async def test_each_file_of_a_message_counts_toward_the_line(world):
    searches = world.bot.services.searches
    async with AsyncExitStack() as turns:
        await turns.enter_async_context(searches.turn_of(world.ada.id, requests=LONGEST_LINE - 1))
        with pytest.raises(InputError, match="29 requests of yours"):
            await turns.enter_async_context(searches.turn_of(world.ada.id, requests=2))
    async with searches.turn_of(world.ada.id, requests=LONGEST_LINE):
        pass


async def test_background_work_is_refused_whole_or_not_at_all(world):
    searches = world.bot.services.searches

    def jobs():
        yield len
        use_up_time(world)
        yield len

    size = await searches.for_bot("wwf", len)
    assert await searches.in_background(world.ada.id, "wwf", jobs()) == [size, size]
    with pytest.raises(InputError, match="a lot of searching"):
        await searches.in_background(world.ada.id, "wwf", [len])


async def test_one_person_cannot_pile_up_background_work(world):
    searches = world.bot.services.searches
    work = [searches.in_background(world.ada.id, "wwf", [bool]) for _ in range(3)]
    *done, refused = await asyncio.gather(*work, return_exceptions=True)
    assert (done, "still working" in str(refused)) == ([[True], [True]], True)


async def test_the_bots_own_jobs_are_never_refused(world):
    searches = world.bot.services.searches
    replies = [searches.for_bot("wwf", bool) for _ in range(100)]
    assert await asyncio.gather(*replies) == [True] * 100
