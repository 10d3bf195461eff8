"""Hints, grades and reviews."""

import re

import pytest

from bot.advising.picture import draw_board
from bot.solver import Board
from bot.solver.tiles.exporting import write_gcg
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from tests.boards.games import by_equity
from tests.boards.stored import alt, everything, kept, more, pick_label
from tests.cogs.test_screenshots import shot
from tests.world import labels, text

HONEY = Board.empty().play("8F", "HONEY")


@pytest.fixture
async def world(with_enable, world):
    await world.run("board play", word="honey", at="8F", by="them")
    return world


async def best_move(world, rack):
    """The word and square of the best move, as Ben is told them."""
    await world.run("board play", world.ben, word="honey", at="8F", by="them")
    best = (await world.run("board best", world.ben, tiles=rack, score="0-10")).response
    return re.search(r"(\w+) is highlighted at (\w+)", alt(best)).groups()


async def test_a_hint_gives_the_points_the_place_the_length_and_only_then_the_word(world):
    word, at = await best_move(world, "retains")
    hint = (await world.run("board hint", tiles="retains")).response
    assert f"scores {HONEY.score(at, word)}" in text(hint)
    assert await hint.attachments[0].read() == draw_board((await kept(world)).position)
    column, row = re.search("[A-O]", at)[0], re.search("[0-9]+", at)[0]
    for label, told in (
        ("Where?", f"starts at **{column}{row}**"),
        ("How long?", f"**{len(word)} letters**, and begins with **{word[0]}**"),
        ("Show the word", f"### {word} {at}"),
    ):
        assert (told in text(hint), word in everything(hint)) == (False, False)
        await world.ada.click(hint, label=label)
        assert told in text(hint)


async def test_with_hints_by_default_no_answer_spoils_the_turn(world):
    word, _ = await best_move(world, "retains")
    assert "From now on" in text(await world.run("board hint", always=True))
    await world.restart()
    answers = [
        await world.dm_file(*shot(HONEY)),
        (await world.run("board best")).response,
        (await world.run("board load", file=shot(HONEY))).response,
    ]
    corrected = (await world.run("board best")).response
    await world.fill(corrected, "Correct")
    await world.run("board play", word="pass")
    after_theirs = (await world.run("board play", word="pass")).response
    for answer in [*answers, corrected, after_theirs]:
        assert ("The best move scores" in text(answer), word in everything(answer)) == (True, False)
    await world.fill(after_theirs, "My move", words="hat F8")
    assert ("there is better" in text(after_theirs), word in everything(after_theirs)) == (
        True,
        False,
    )
    assert "Best move" not in labels(after_theirs)
    options = await more(world, (await world.run("board best")).response)
    assert word not in everything(options)
    await world.ada.click(options, label="Turn hints off")
    assert "highlighted" in alt((await world.run("board best")).response)


async def test_a_caption_can_ask_for_a_hint_and_a_swap_is_hinted_too(world):
    hint = await world.dm_file(*shot(HONEY, "IIIIUUV"), "just a hint")
    assert ("scores nothing" in text(hint), "SWAP" in everything(hint)) == (True, False)


async def test_a_move_is_graded_before_it_is_played_and_after(world):
    word, at = await best_move(world, "retains")
    assert "whole rack" in text(await world.run("board grade", word="hat F8"))
    best = await world.run("board grade", word=f"{word} {at}", tiles="retains")
    assert f"{word} {at}: the best" in text(best)
    offer = (await world.run("board grade", word="net")).response
    await pick_label(world, offer, "H8 down")
    await world.ada.click(offer, label="Grade at H8")
    assert "NET H8: there is better" in text(offer)
    graded = (await world.run("board grade", word="hat")).response  # the rack has no H of its own
    assert (await kept(world)).board == HONEY
    assert re.search(r"number [\d,]+ of [\d,]+ choices. It gives up about \d+", text(graded))
    assert "less than the best move" in text(graded)
    await world.ada.click(graded, label="Play HAT")
    await world.ada.click(graded, label="Grade it")
    assert ("HAT F8: there is better" in text(graded), word in everything(graded)) == (True, False)
    await world.ada.click(graded, label="Show the best")
    assert f"{word} is highlighted at {at}" in alt(graded)
    assert "HAT F8: there is better" in text(await world.run("board grade", word="hat"))


async def test_a_past_move_is_graded_once_its_rack_is_given_and_so_is_a_swap(world):
    assert "no turn of yours" in text(await world.run("board grade"))
    assert "Swap AE: there is" in text(await world.run("board grade", word="-ae", tiles="retains"))
    await world.run("board new", name="Sam")
    await world.run("board play", word="hat", at="8H")
    assert "whole rack" in text(await world.run("board grade"))
    assert "HAT 8H: there is better" in text(await world.run("board grade", tiles="hatsier"))


async def test_a_review_has_a_chart_the_missed_words_and_the_costliest_turns_drawn(world):
    assert "this game has none" in text(await world.run("board review"))
    match = Match.deal(tile_game("wwf"), 1)
    for _ in range(4):
        match = match.pass_turn()
        match = match.take(by_equity(match.seen_by(match.mover)))
    await world.run("board load", name="Sam", file=("a.gcg", write_gcg(match.history).encode()))
    await world.run("board best", tiles="retains")
    await world.run("board play", word="pass")
    review = (await world.run("board review")).response
    assert ("0 of your 5 turns" in text(review), "chart of your lead" in alt(review)) == (
        True,
        True,
    )
    assert re.search(r"missed\n.*[A-Z]{7,8} \(\d+, turn 9\)", text(review))
    turns = [label for label in labels(review) if label.startswith("Turn")]
    assert len(turns) == 3
    for label in turns:
        await world.ada.click(review, label=label)
        better = re.search(rf"{label}: (\S+) (\S+)", text(review))
        assert f"{re.sub('[()]', '', better[1])} is highlighted at {better[2]}" in alt(review)
    await world.ada.click(review, label="Summary")
    await world.ada.click(review, label="Their turns")
    assert "4 of their 4 turns" in text(review)


async def test_a_play_that_was_challenged_off_is_named_in_the_review_and_exported(world):
    record = ">a: AEHOSUY 8F HOSUE +16 16\n>a: AEHOSUY -- -16 0\n>b: AEINRST 8G AT +4 4\n"
    await world.run("board load", name="Sam", file=("a.gcg", record.encode()))
    review = (await world.run("board review")).response
    assert "Turn 1: HOSUE 8F (challenged off) cost" in text(review)
    await world.ada.click(review, label="Turn 1")
    assert "You chose **HOSUE 8F (challenged off)**, which" in text(review)
    assert "Pass" not in text(review)
    exported = write_gcg((await kept(world)).history)
    assert ">me: AEHOSUY 8F HOSUE +16 16\n>me: AEHOSUY -- -16 0\n" in exported
