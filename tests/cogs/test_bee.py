"""Starting, showing and ending a game."""

import discord
import pytest
from simcord.builders import ChannelHandle

from tests.world import POINTS, WORDS, answers, labels, menu, text


async def test_a_whole_dealt_game(world):
    scoreboard = (await world.run("bee")).response
    (letters,) = world.query("SELECT honeycomb FROM games")[0]
    assert not scoreboard.ephemeral
    assert f"{letters[0]} in the center" in scoreboard.attachments[0].description
    assert labels(scoreboard) == ["Guess", "Shuffle", "Hints", "Found words", "End"]
    assert 24 <= len(answers(letters)) <= 63
    for number, word in enumerate(answers(letters)):
        assert await world.say(word, [world.ada, world.ben][number % 2]) in ("✅", "🐝")
    reveal = text(world.posts()[-1])
    assert all(part in reveal for part in ("Queen Bee!", "Ada", "Ben", "Pangrams"))
    assert "Missed" not in reveal
    assert await world.say(answers(letters)[0]) == ""


async def test_the_scoreboard_follows_the_game_and_keeps_its_picture(world):
    await world.bee()
    await world.say("glamour")
    await world.say("moral", world.ben)
    shown = text(world.scoreboard())
    for part in (
        "[M]** A G L O R U",
        f"**Good** · 19 of {POINTS}",
        "to Solid",
        f"2 of {WORDS} words",
        "moral, **glamour**",
        "Ada: **14**",
        "Ben: **5**",
    ):
        assert part in shown
    assert [file.filename for file in world.scoreboard().attachments] == ["honeycomb.png"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"letters": "qxzjkvw"}, "no pangram"),
        ({"letters": "abc"}, "has 7 letters"),
        ({"word": "moral"}, "MORAL has 5"),
        ({"word": "abcdefg"}, "not in my word list"),
        ({"word": "glamour", "letters": "magloru"}, "not both"),
    ],
)
async def test_a_refusal_is_private_and_gives_the_reason(world, options, cause):
    result = await world.run("bee", **options)
    assert result.response.ephemeral
    assert cause in text(result)
    assert world.query("SELECT * FROM games") == []


async def test_a_chosen_pangram_is_not_shown(world):
    assert (await world.run("bee", word="Glamour")).response.ephemeral
    assert "glamour" not in text(world.scoreboard()).lower()
    assert world.scoreboard().interaction_metadata is None
    assert (await world.run("bee", word="haircut")).response.ephemeral
    assert await world.say("glamour", world.ben) == "🐝"


async def test_bee_brings_a_running_game_back(world):
    first = await world.bee()
    await world.say("moral")
    again = await world.run("bee", world.ben, letters="cahirtu")
    assert "A game is running" in text(again)
    assert f"1 of {WORDS} words" in text(again.response)
    assert first.id not in [message.id for message in world.posts()]


async def test_a_buried_scoreboard_is_reposted_at_the_next_guess(world):
    first = await world.bee()
    for _ in range(15):
        await world.say("chatter")
    assert world.scoreboard().id == first.id
    await world.say("gram")
    assert world.channel.last_message.id == world.scoreboard().id
    assert len(world.posts()) == 1


async def test_channels_threads_dms_and_servers_each_have_their_own_game(world):
    made = world.env.backend.create_thread(world.channel.id, "side", world.ada.id)
    thread, dm = ChannelHandle(world.env, world.guild, made), world.ada.user.dm_channel
    other = world.env.create_guild("Others")
    elsewhere = other.create_text_channel("bee")
    stranger = other.add_member(world.env.create_user("Cy"))
    await world.bee()
    await world.bee(channel=thread)
    await world.bee(stranger, elsewhere)
    await world.ada.user.slash("bee", letters="magloru", mode="solo")
    assert await world.say("moral") == await world.say("moral", channel=thread) == "✅"
    assert await world.say("moral", stranger, elsewhere) == "✅"
    assert world.reactions(await world.ada.send_dm("moral"), dm) == "✅"
    assert "Ada" not in text(await world.run("leaderboard", stranger, elsewhere))


async def test_buttons_and_forms_survive_a_restart(world):
    scoreboard = await world.bee()
    await world.say("moral")
    form = await world.ada.click(scoreboard, label="Guess")
    await world.restart()
    assert "**MURAL** scores 5" in text(await world.ada.submit_modal(form, {"words": "mural"}))
    assert "moral, mural" in text(await world.ben.click(scoreboard, label="Found words"))
    assert f"Left: {WORDS - 2} words, 1 pangram (1 perfect: 7 letters)" in text(
        await world.ben.click(scoreboard, label="Hints")
    )
    await world.ben.click(scoreboard, label="Shuffle")
    assert "[M]** A G L O R U" not in text(world.scoreboard())
    assert "[M]" in text(world.scoreboard())


async def test_who_may_end_a_game(world):
    scoreboard = await world.bee()
    assert "Only the player who started" in text(await world.ben.click(scoreboard, label="End"))
    asked = await world.mod.click(scoreboard, label="End")
    await world.mod.click(asked.response, label="Cancel")
    assert await world.say("moral") == "✅"
    await world.env.advance_time(24 * 3600)
    reveal = await world.end(world.ben)
    found, _, missed = text(reveal).partition("Found (1)")[2].partition(f"Missed ({WORDS - 1})")
    assert (found.strip(), "mural" in missed, "moral," in missed.replace("amoral", "")) == (
        "moral",
        True,
        False,
    )
    assert "**GLAMOUR** (missed)" in text(reveal)
    assert labels(world.fresh(scoreboard)) == []
    assert "MUUMUU" in [option.value for option in menu(reveal).options]


async def test_a_control_of_an_old_game_cannot_touch_the_new_one(world):
    scoreboard = await world.bee()
    form = await world.ada.click(scoreboard, label="Guess")
    asked = await world.ada.click(scoreboard, label="End")
    await world.end()
    await world.bee()
    assert "game is over" in text(await world.ada.submit_modal(form, {"words": "moral"}))
    assert "game is over" in text(await world.ada.click(asked.response, label="End the game"))
    assert await world.say("moral") == "✅"


async def test_a_huge_puzzle_fits_discords_limits(world):
    await world.bee(letters="eainrst")
    assert f"Left: {len(answers('EAINRST')):,}" in text(await world.run("hint"))
    await world.say(" ".join(answers("EAINRST")[:220]))
    words = (await world.ada.click(await world.end(), label="All words")).response
    await world.ada.click(words, label="Next")
    assert "Page 2 of" in text(words)


async def test_a_clue_gives_one_more_letter_each_time(world):
    await world.bee()
    await world.say(" ".join(word for word in answers() if word != "MAMMAL"))
    hint = (await world.run("hint", clue=True)).response
    assert "Warm-blooded" in text(hint)
    assert "`_ _ _ _ _ _`" in text(hint)
    await world.ada.click(hint, label="One more letter")
    await world.restart()
    assert "`M A _ _ _ _`" in text(await world.run("hint", clue=True))
    assert "`_ _ _ _ _ _`" in text(await world.run("hint", world.ben, clue=True))


async def test_help_names_every_command_and_reaction(world):
    shown = text(await world.run("help"))
    assert all(
        f"/{command.name}" in shown
        for command in world.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        if command.name != "help"
    )
    assert all(emoji in shown for emoji in "✅🐝⭐🔁🎯❓")
