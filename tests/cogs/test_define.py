"""/define and "Is it a word?", with which /rack and /board agree."""

import re

import pytest

from bot.boards.appwords import PlayersWords
from bot.words.definitions import define
from tests.cogs.test_dms import daily, play_in_dm
from tests.world import labels, text

GAMES = ("wwf", "scrabble", "crossplay")


@pytest.fixture
async def world(with_enable, world):
    return world


def verdicts(shown):
    """The answers that lead a message: for the three tile games, and then for the Bee."""
    return re.findall(r": \*\*(yes|probably|no)\*\*", text(shown))


async def mark(world, game, **words):
    await PlayersWords(world.bot.db).mark(world.ada.id, game, **words)


async def ask(world, question):
    """Send the bot a DM, and return the messages that it sends back."""
    sent = await world.ada.user.send_dm(question)
    return [post for post in world.posts(world.ada.user.dm_channel) if post.id > sent.id]


async def test_define_leads_with_each_games_answer_and_then_the_clue(world):
    shown = (await world.run("define", word="Till")).response
    assert shown.embeds[0].description.split("\n")[:6] == [
        "✅ Words With Friends: **yes** · 6 pts",
        "✅ Scrabble: **yes** · 4 pts",
        "✅ Crossplay: **yes** · 6 pts",
        "✅ Spelling Bee: **yes**",
        "",
        f"*noun* · {define('TILL').clue.text}",
    ]


async def test_define_gives_base_words_and_hooks_and_no_slur(world):
    shown = text(await world.run("define", word="Mice"))
    assert all(part in shown for part in ("A form of **MOUSE**", "rodents", "Front: A\nBack: none"))
    assert "don't define" in text(await world.run("define", word="coons"))


async def test_a_hook_that_some_game_lacks_is_marked(world):
    await mark(world, "scrabble", refused=["AMICE"], accepted=["MICEY"])
    shown = text(await world.run("define", word="mice"))
    assert all(part in shown for part in ("Front: A†\nBack: Y†", "† not sure in every game"))


async def test_a_word_with_no_definition_links_to_wiktionary(world):
    shown = await world.run("define", word="morl")
    assert verdicts(shown) == ["no"] * 4
    assert "(https://en.wiktionary.org/wiki/morl#English)" in text(shown)


@pytest.mark.parametrize("word", ["YEET", "DI", "PO", "ADORBS"])
async def test_rack_and_board_agree_with_define(world, word):
    await mark(world, "crossplay", refused=["PO"], accepted=["ADORBS", "DI"])
    answers = verdicts(await world.run("define", word=word))
    for game, answer in zip(GAMES, answers[:3], strict=True):
        rack = text(await world.run("rack", tiles=word, game=game))
        assert (f"` {word}" in rack, f"{word} †" in rack) == (answer != "no", answer == "probably")
        await world.run("board new", name=game, game=game)
        best = text(await world.run("board best", tiles=word, only=word))
        is_advised = bool(re.search(rf"{word}\** (8[A-H]|H[1-8])", best))
        assert (is_advised, "†" in best) == (answer != "no", answer == "probably")


async def test_a_players_own_words_count_for_them_alone_and_in_that_game(world):
    await mark(world, "scrabble", refused=["MORAL"], accepted=["MORL"])
    refused, accepted = [await world.run("define", word=word) for word in ("moral", "morl")]
    assert (verdicts(refused), "your app refused it" in text(refused)) == (
        ["yes", "no", "yes", "yes"],
        True,
    )
    assert verdicts(accepted) == ["no", "yes", "no", "no"]
    assert verdicts(await world.run("define", world.ben, word="moral")) == ["yes"] * 4
    assert "MORAL" in text(await world.run("rack", tiles="moral", game="scrabble", list="enable"))


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("malm", "**yes** · as a bonus word"),
        ("qi", "**no** · under 4 letters"),
        ("question", "**no** · over 7 different letters"),
        ("moral", "**no** · blocked here"),
        ("morl", "**yes** · as a bonus word"),
    ],
)
async def test_the_bees_answer_counts_house_words_and_gives_its_reason(world, word, line):
    await world.run("settings word", world.mod, action="block", word="moral")
    await world.run("settings word", world.mod, action="allow", word="morl")
    shown = (await world.run("define", word=word)).response
    assert f"Spelling Bee: {line}\n" in text(shown)
    assert labels(shown) == ["Share"]


async def test_a_question_in_a_dm_gets_the_answer_of_define_and_nothing_else(world):
    (answer,) = await ask(world, "Is qi a word?")
    assert text(answer) == text(await world.run("define", word="qi"))
    (refusal,) = await ask(world, "is mp3 a word")
    assert "“3”" in text(refusal)
    await world.say("Is qi a word?")
    assert world.posts() == []


async def test_a_question_in_a_dm_is_no_guess_and_counts_that_bees_house_words(world):
    await daily(world)
    await play_in_dm(world)
    await world.run("settings word", world.mod, action="allow", word="morl")
    (answer,) = await ask(world, f"is {world.answers_now()[0]} a word?")
    assert (verdicts(answer)[3], world.finds()) == ("yes", [])
    (answer,) = await ask(world, "is morl a word?")
    assert verdicts(answer) == ["no", "no", "no", "yes"]


@pytest.mark.parametrize(
    ("label", "outcome"), [("Accept", "now counts as a bonus word"), ("Decline", "was declined")]
)
async def test_a_suggestion_says_what_the_moderator_decided(world, label, outcome):
    definition = (await world.run("define", word="morl")).response
    suggestion = (await world.ada.click(definition, label="Suggest for the Bee")).response
    await world.mod.click(suggestion, label=label)
    assert f"**MORL** {outcome}" in text(suggestion)
