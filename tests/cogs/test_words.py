"""Clues, and the changes that a server or the host makes to the list."""

import pytest

from bot.bee.hostwords import load_host_words
from bot.bee.rules.reading import is_noise
from bot.config import Settings
from bot.environment import ConfigError
from bot.words.definitions import define
from tests.cogs.test_daily import schedule
from tests.world import POINTS, WORDS, answers, labels, menu, text


def clue_of(word):
    return define(word).clue.text


def slots(shown):
    return {option.label: option.value for option in menu(shown).options}


async def change(world, action, words):
    return text(await world.run("settings word", world.mod, action=action, word=words))


async def test_clues_can_be_skipped_and_chosen_by_slot(world):
    await world.bee()
    left = {"MORAL", "MOLAR", "LLAMA"}
    await world.run("guess", word=" ".join(set(answers()) - left))
    hint = (await world.run("hint", clue=True)).response
    assert list(slots(hint)) == ["LL, 5 letters", "MO, 5 letters (2 words)"]
    seen = []
    for _ in range(4):
        seen += [word for word in left if clue_of(word) in text(hint)]
        await world.ada.click(hint, label="Another word")
    assert (set(seen), seen[0]) == (left, seen[3])

    picked = set()
    for _ in range(2):
        await world.pick(hint, slots(hint)["MO, 5 letters (2 words)"])
        assert "`M O _ _ _`" in text(hint)
        picked |= {word for word in left if clue_of(word) in text(hint)}
    assert picked == {"MORAL", "MOLAR"}
    await world.say("llama")
    assert "has been found" in text(await world.pick(hint, slots(hint)["LL, 5 letters"]))


async def test_every_slot_of_a_large_puzzle_can_be_reached(world):
    await world.bee(letters="raegint")
    hint, reached = (await world.run("hint")).response, set()
    while not (page := {label.split(" (")[0] for label in list(slots(hint))[:-1]}) <= reached:
        reached |= page
        await world.pick(hint, list(slots(hint).values())[-1])
    assert reached == {f"{word[:2]}, {len(word)} letters" for word in answers("RAEGINT")}


async def test_an_unwelcome_answer_of_an_old_game_is_never_clued(world):
    await world.bee(letters="aeimnpr")
    world.query("UPDATE puzzles SET answers = 'RAPE'")
    assert "nothing left" in text(await world.run("hint", clue=True))
    assert labels((await world.run("hint")).response) == []


async def test_a_moderator_makes_several_words_answers_for_later_puzzles(world):
    await world.bee()
    said = await change(world, "answer", "Malm, morl\nmoral")
    assert "Each of **MALM, MORL** is an answer in puzzles that start" in said
    assert "**MORAL** is an answer already." in said
    assert (await world.say("morl"), f"of {POINTS} points" in text(world.scoreboard())) == (
        "⭐",
        True,
    )
    await world.end()
    assert f"0 of {WORDS + 2} words" in text(await world.bee())
    assert await world.say("morl") == "✅"


async def test_one_bad_word_changes_none(world):
    assert "CAT can't fit" in await change(world, "allow", "morl cat")
    assert "“3”" in await change(world, "block", "moral mur3l")
    assert world.query("SELECT * FROM house_words") == []


async def test_allowing_an_answer_says_so_and_unblocks_it(world):
    await change(world, "block", "moral")
    assert await change(world, "allow", "moral") == "**MORAL** is an answer already."
    assert f"0 of {WORDS} words" in text(await world.bee())


async def test_the_hosts_changes_hold_everywhere_unless_a_server_overrules_them(world):
    lines = "# mine\r\nMorl answer\r\n\r\nmoral, Bonus\r\nmural blocked # no\r\ngram blocked"
    (world.bot.settings.home / "word-changes.txt").write_text(lines, encoding="utf-16")
    await world.restart()
    await change(world, "allow", "gram")
    assert f"0 of {WORDS - 1} words" in text(await world.bee())
    said = [await world.say(word) for word in ("morl", "moral", "mural", "gram")]
    assert said == list("✅⭐❓✅")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("moral answer\nmural", "line 2: “mural” is not a word followed by"),
        ("cat answer", "line 1: CAT can never score"),
        ("moral bonus\nmoral blocked", "line 2: An earlier line says that MORAL is bonus"),
        (None, "Can't read"),
    ],
)
def test_a_bad_file_of_changes_names_its_line(tmp_path, lines, cause):
    if lines:
        (tmp_path / "mine.txt").write_text(lines)
    with pytest.raises(ConfigError, match=cause):
        load_host_words(Settings(home=tmp_path, word_changes=tmp_path / "mine.txt"))


async def test_the_hosts_changes_hold_for_a_daily(world):
    world.query("INSERT INTO servers (id) VALUES (?)", world.guild.id)
    world.query("INSERT INTO chosen_dailies VALUES (?, '2026-01-01', 'MAGLORU')", world.guild.id)
    (world.bot.settings.home / "word-changes.txt").write_text("moral bonus")
    await schedule(world)
    await world.skip_to("2026-01-01 09:01")
    assert await world.say("moral") == "⭐"


async def test_an_allowed_word_scores_though_it_looks_like_noise(world):
    await world.bee(letters="rbacket")
    assert await world.say("brrrr") == ""
    await world.run("settings word", world.mod, action="allow", word="brrr")
    assert await world.say("brrr") == "⭐"


async def test_laughter_that_is_a_bonus_word_is_left_alone(world):
    await world.bee(letters="acefhru")
    ((bonus,),) = world.query("SELECT bonus FROM puzzles")
    noises = [word for word in bonus.split() if is_noise(word)]
    assert noises
    assert [await world.say(word) for word in [*noises, "hahaha"]] == [""] * (len(noises) + 1)


@pytest.mark.parametrize("action", ["allow", "reset"])
async def test_a_word_that_was_blocked_at_the_deal_scores_once_it_is_unblocked(world, action):
    await world.run("settings word", world.mod, action="block", word="huge malm mural")
    await world.bee()
    await world.run("settings word", world.mod, action=action, word="huge malm mural")
    assert (await world.say("mural"), await world.say("malm")) == ("✅", "⭐")
    assert f"1 of {WORDS} words" in text(world.scoreboard())
