"""Who is ahead, in a game, in the morning post and over weeks."""

import pytest

from bot.bee.rules.hints import PHONE_COLUMNS
from bot.solver import Lexicon, solve_honeycomb
from bot.solver.hive.honeycomb import word_points
from tests.cogs.test_daily import schedule
from tests.world import LETTERS, POINTS, WORDS, answers, text


def points(words):
    return sum(map(word_points, words))


async def guess(world, player, words):
    await world.run("guess", player, word=" ".join(words))


async def test_the_morning_post_and_the_weeks_crown(world):
    await schedule(world, mode=None)
    totals = {"Ada": 0, "Ben": 0}
    for day in 1, 2, 3, 4:  # Thursday to Sunday
        await world.wait_until(f"2026-01-0{day} 10:00")
        missed, lone, *rest = sorted(world.answers_now(), key=word_points)
        await guess(world, world.ada, rest)
        await world.wait_until(f"2026-01-0{day + 1} 08:00")
        await guess(world, world.ben, [lone, *rest])
        totals["Ada"] += points(rest)
        totals["Ben"] += points([lone, *rest])
    await world.wait_until("2026-01-05 09:01")
    mornings = [post for post in world.posts() if "Yesterday's Bee" in text(post)]
    assert ["crown" in text(post) for post in mornings] == [False, False, False, True]
    assert world.posts()[-2:] == [mornings[-1], world.scoreboard()]
    for part in (
        f"**Ben** won with {points([lone, *rest])} unaided points (Genius)",
        f"Hive rank: **Genius**, {len(rest) + 1} of {len(rest) + 2} words",
        "streak: **4 days**",
        f"Only Ben found ||{lone}||",
        f"Missed by everybody (1)\n||{missed.lower()}||",
        f"**Ben** takes this week's crown!\n🥇 Ben: **{totals['Ben']}**",
        f"🥈 Ada: **{totals['Ada']}**",
    ):
        assert part in text(mornings[-1])
    clues = text(await world.ada.click(mornings[-1], label="Clues"))
    assert f"everybody__\n**{missed.lower()}**: " in clues
    assert f"others__\n**{lone.lower()}**: " in clues
    assert "Nobody has scored" in text(await world.run("leaderboard"))  # those were Sunday's
    assert f"Ben: **{totals['Ben']}**" in text(await world.run("leaderboard", period="month"))


async def test_stats_count_and_draw_genius_and_queen_bee_days(world):
    await schedule(world, mode=None)
    for day, words in enumerate([slice(None), slice(1, None), slice(1)], 1):
        await world.wait_until(f"2026-01-0{day} 10:00")
        await guess(world, world.ada, sorted(world.answers_now(), key=word_points)[words])
    stats = (await world.run("stats")).response
    assert "2 Genius days, 1 as Queen Bee" in text(stats)
    assert stats.attachments[0].description.endswith(
        "Jan 2: Genius (unaided), Jan 1: Queen Bee (unaided)"
    )


async def test_only_dealt_puzzles_are_ranked_and_the_daily_can_be_shown_alone(world):
    other = world.guild.create_text_channel("other")
    await schedule(world)
    await world.wait_until("2026-01-01 10:00")
    words, ((letters,),) = world.answers_now(), world.query("SELECT honeycomb FROM games")
    await world.say(words[0])
    await world.wait_until("2026-01-02 10:00")
    await world.bee(channel=other, letters=letters)
    await world.say(" ".join(words), world.ben, other)
    await world.run("bee", world.mod, other)
    await world.say(world.answers_now(other)[0], world.mod, other)
    board = (await world.run("leaderboard")).response
    assert [who in text(board) for who in ("Ada", "Mod", "Ben")] == [True, True, False]
    await world.ada.click(board, label="Daily only")
    await world.ada.click(board, label="All time")
    assert [who in text(board) for who in ("Ada", "Mod", "Ben")] == [True, False, False]
    assert text(await world.run("leaderboard", period="all", daily=True)) == text(board)
    assert f"**{points(words)} points** in 1 game (0 ranked)" in text(
        await world.run("stats", world.ben)
    )


async def test_bonus_points_only_break_ties_and_counts_agree_on_every_screen(world):
    bonus = solve_honeycomb(Lexicon.standard(), LETTERS).bonus
    await world.bee(mode="solo")
    world.query("UPDATE games SET ranked = 1")
    await guess(world, world.ada, ["GRAM", *bonus])
    await guess(world, world.ben, ["GRAM"])
    await guess(world, world.mod, ["MORAL"])
    ada = f"1 word · ⭐\xa0{points(bonus)}"
    assert f"🥇 Mod: **5** · Good Start · 1 word\n🥈 Ada: **1** · Beginner · {ada}\n🥉 Ben" in text(
        world.scoreboard()
    )
    assert f"🥈 Ada: **1** · {ada}\n🥉 Ben" in text(await world.run("leaderboard"))
    assert "**1 point** in 1 game\n1 word" in text(await world.run("stats"))
    assert "Found (1)" in text(await world.ada.click(world.scoreboard(), label="Found words"))
    reveal = await world.end()
    assert "Found by somebody (2)" in text(reveal)
    assert text(await world.ada.click(reveal, label="My result")).endswith("1 point · 1 word")


async def test_forgotten_players_are_never_placed(world):
    await world.bee()
    for player, word in (world.ada, "glamour"), (world.ben, "moral"), (world.mod, "gram"):
        await world.say(word, player)
    for player in world.ada, world.ben:
        await player.click((await world.run("forgetme", player)).response, label="Delete my data")
    assert text(world.scoreboard()).endswith("Players\n🥇 Mod: **1** · 1 word\n*By unaided points*")
    assert f"20 of {POINTS} points" in text(world.scoreboard())


@pytest.mark.parametrize("was_found", [False, True])
async def test_a_word_that_is_blocked_mid_game_neither_scores_nor_is_needed(world, was_found):
    await world.bee()
    await world.say("moral mural" if was_found else "moral")
    await world.run("settings word", world.mod, action="block", word="mural")
    assert f"5 of {POINTS - 5} points" in text(world.scoreboard())
    assert "Ada: **5** · 1 word" in text(world.scoreboard())
    assert "**5 points**" in text(await world.run("stats"))
    assert await world.say("mural") == "❓"
    await world.run("settings word", world.mod, action="reset", word="mural")
    assert f"{1 + was_found} of {WORDS} words" in text(world.scoreboard())


async def test_blocking_the_last_missing_word_is_queen_bee(world):
    await world.bee()
    await world.say(" ".join(word for word in answers() if word != "MURAL"))
    await world.run("settings word", world.mod, action="block", word="mural")
    assert "Queen Bee! Every answer found" in text(world.posts()[-1])


async def test_the_honeycomb_comes_first_and_the_largest_hints_fit_a_phone(world):
    scoreboard = await world.bee(letters="raegint")
    await world.say("rate")
    for head, rest in scoreboard.embeds, world.scoreboard().embeds:
        assert (bool(head.image.url), head.description, bool(rest.image.url)) == (True, None, False)
    grid, pairs = text(await world.run("hint")).split("```")[1::2]
    assert grid.split()[-1] == str(len(answers("RAEGINT")) - 1)
    assert max(map(len, (grid + pairs).splitlines())) <= PHONE_COLUMNS
