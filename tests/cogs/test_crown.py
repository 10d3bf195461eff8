"""Clues count toward a rank, and never toward a place."""

from bot.solver.hive.honeycomb import word_points
from tests.cogs.test_daily import schedule
from tests.cogs.test_dms import daily
from tests.cogs.test_standings import guess, points
from tests.world import answers, text


async def open_clue(world, player):
    """Have a player ask for a clue, and return the word that it is for."""
    await world.run("hint", player, clue=True)
    return world.query("SELECT clue_word FROM aids WHERE player_id = ?", player.id)[0][0]


async def test_the_day_the_week_and_the_leaderboard_go_by_unaided_points(world):
    await schedule(world, mode=None)
    await world.skip_to("2026-01-04 10:00")  # a Sunday
    words = world.answers_now()
    await world.run("hint", world.ben)  # the counts are free
    clued = []
    for _ in range(2):
        clued.append(await open_clue(world, world.ada))
        await guess(world, world.ada, clued[-1:])
    await guess(world, world.ada, words)
    bens = set(words) - {min(clued, key=word_points)}
    await guess(world, world.ben, bens)
    total, aided = points(words), points(clued)
    shown = text(world.scoreboard())
    assert "Hive rank: **Queen Bee**" in shown
    assert f"🥇 Ben: **{points(bens)}** · Genius\xa0✨" in shown
    assert f"🥈 Ada: **{total - aided}** · Queen Bee (Genius\xa0✨) · {len(words)} words" in shown
    assert f"💡\xa0{aided}\n*By unaided points · 💡" in shown
    board = text(await world.run("leaderboard"))
    assert ("🥇 Ben" in board, "By unaided points" in board) == (True, True)
    await world.wait_until("2026-01-05 09:01")
    morning = world.posts()[-2]
    assert f"**Ben** won with {points(bens)} unaided points" in text(morning)
    assert "**Ben** takes this week's crown" in text(morning)
    card = text(await world.ada.click(morning, label="My result"))
    assert card.splitlines()[0] == "🐝 Wordhive Daily Bee · Jan 4, 2026"
    assert ("Queen Bee ✨ Genius unaided" in card, "2 words after a clue" in card) == (True, True)
    stats = (await world.run("stats")).response
    assert "Unaided: 1 Genius day, 0 as Queen Bee" in text(stats)
    assert stats.attachments[0].description.endswith("Queen Bee (Genius unaided)")
    assert world.query("SELECT * FROM opened_clues") == []


async def test_a_skipped_clue_is_remembered_across_a_restart_and_costs_only_its_reader(world):
    await world.bee(mode="solo")
    word = await open_clue(world, world.ada)
    hints = await world.run("hint", clue=True)
    await world.ada.click(hints.response, label="Another word")
    await world.restart()
    for player in world.ada, world.ben:
        await guess(world, player, [word])
    assert world.query("SELECT is_aided FROM finds ORDER BY number") == [(1,), (0,)]


async def test_nobody_wins_with_only_bonus_words_or_clues(world):
    await daily(world)
    ((bonus,),) = world.query("SELECT bonus FROM puzzles")
    await guess(world, world.ben, bonus.split()[:1])
    await guess(world, world.ada, [await open_clue(world, world.ada)])
    await world.wait_until("2026-01-02 09:01")
    morning = text(world.posts()[-2])
    assert "Hive rank" in morning
    assert [mark for mark in ("👑", "🥇", "💎") if mark in morning] == []


async def test_the_morning_post_hides_every_answer_behind_spoiler_tags(world):
    words = await daily(world)
    await guess(world, world.ada, words[:5])
    await guess(world, world.ben, words[:2])
    await world.wait_until("2026-01-02 09:01")
    parts = text(world.posts()[-2]).upper().split("||")
    in_sight = set(" ".join(parts[::2]).replace("*", " ").replace(",", " ").split())
    assert in_sight & set(words) <= {"HIVE", "RANK"}  # the post's own words may be answers
    assert all(word in " ".join(parts[1::2]) for word in words[5:])


async def test_a_daily_counts_in_a_streak_on_its_own_date(world):
    await schedule(world, mode=None)
    await world.skip_to("2026-01-03 10:00")
    await guess(world, world.ada, world.answers_now()[:1])
    await world.wait_until("2026-01-05 08:00")
    assert "Streak: 1 day" in text(await world.run("stats"))  # Sunday's is still open
    await guess(world, world.ada, world.answers_now()[:1])
    assert "Streak: 2 days" in text(await world.run("stats"))


async def test_a_replay_earns_no_unaided_mark(world):
    words = await daily(world)
    await world.wait_until("2026-01-02 09:01")
    await world.run("bee", day="yesterday")
    await world.dm(" ".join(words))
    reveal = world.posts(world.ada.user.dm_channel)[-1]
    card = text(await world.ada.user.click(reveal, label="My result"))
    assert ("Queen Bee" in card, "unaided" in card) == (True, False)


async def test_a_bonus_pangram_is_called_one(world):
    await world.bee()
    await world.run("settings word", world.mod, action="allow", word="glamouro")
    assert "GLAMOURO" not in answers()
    await world.say("glamouro")
    assert "**GLAMOURO** is a bonus pangram" in world.posts()[-1].content


async def test_one_more_letter_opens_no_other_clue_once_its_word_is_found(world):
    await world.bee(mode="solo")
    hints = (await world.run("hint", clue=True)).response
    ((word,),) = world.query("SELECT word FROM opened_clues")
    await guess(world, world.ada, [word])
    await world.ada.click(hints, label="One more letter")
    assert world.query("SELECT word FROM opened_clues") == [(word,)]
    assert f"{word.lower()}\xa0💡" in text(
        await world.ada.click(world.scoreboard(), label="Found words")
    )


async def test_a_word_that_was_sent_before_its_clue_was_opened_is_unaided(world):
    await world.bee()
    with world.gateway_down():
        world.say_unseen(" ".join(answers()))
    await world.env.advance_time(60)
    await open_clue(world, world.ada)
    await world.restart()
    assert world.query("SELECT DISTINCT is_aided FROM finds") == [(0,)]
