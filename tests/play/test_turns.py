"""A player's private screens, through the real cogs."""

from collections import Counter

import pytest

from bot.advising.picture import draw_board
from bot.solver import board_moves
from bot.solver.bundled import blocked_words
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.gcg import read_gcg
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn
from cogs.ui.cooldowns import Cooldowns
from tests.play.desks import (
    WORDS,
    as_typed,
    moves_of,
    open_desk,
    open_form,
    play_top,
    private_messages,
    top_move,
    type_word,
)
from tests.play.games import against_bot, between_friends, board_of, place_of, table_of, take
from tests.world import labels, menu, prefilled, text


def rack_on(desk):
    return "".join(desk.attachments[0].description.split("Rack ")[1].split(".")[0].split())


async def test_a_turn_is_four_taps_and_shows_the_move_with_its_points_first(world):
    await between_friends(world)
    table = await table_of(world)
    move, rack = top_move(table), table.match.rack_of(Side.ME)
    desk = await open_desk(world, world.ben)
    assert (desk.ephemeral, rack_on(desk)) == (True, rack)
    form = await world.ben.click(desk, label="Type a word")
    assert form.modal["components"][0]["label"] == f"Your tiles: {' '.join(rack)}"
    await world.ben.submit_modal(form, {"word": f" {move.at.lower()} {move.word.capitalize()} "})
    assert f"for {move.points} points" in text(desk)
    assert await desk.attachments[0].read() == draw_board(table.match.seen_by(Side.ME), move.tiles)
    assert (await table_of(world)).turns == ()
    await world.ben.click(desk, label="Play it")
    table = await table_of(world)
    assert [turn.tiles for turn in table.turns] == [move.tiles]
    assert " ".join(table.match.rack_of(Side.ME)) in text(desk)
    assert (desk.attachments, labels(desk)) == ([], [])


async def test_a_word_with_many_places_starts_at_its_best_and_another_is_one_tap(world):
    await between_friends(world)
    await take(world)
    moves = moves_of(await take(world))
    word = Counter(m.word for m in moves if len(m.tiles) > 1).most_common(1)[0][0]
    desk = await open_desk(world, world.ben)
    await type_word(world.ben, desk, word)
    assert f"for {max(m.points for m in moves if m.word == word)} points" in text(desk)
    assert "Outlined and numbered" in desk.attachments[0].description
    assert "also fits" not in text(desk)
    options = menu(desk).options
    await world.pick(desk, options[-1].value, world.ben)
    assert f"#{len(options)} of" in text(desk)
    await world.ben.click(desk, label="#2")
    await world.ben.click(desk, label="Play it")
    assert (await table_of(world)).turns[-1].start == options[1].value.split()[0]


async def test_an_illegal_move_is_explained_in_place_and_its_text_is_kept(world):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    word = top_move(await table_of(world)).word
    slur = min(blocked_words())
    for typed, cause, kept in [
        (f"{word} 1a", "must cover the center", f"{word} 1a"),
        ("Zzyq: 8h", "ZZYQ is not in the word list", "Zzyq 8h"),
        ("@everyone **é** 🐝", "Type one word|can't be in a word", "@everyone **e**"),
        ("", "Type one word", ""),
        (slur.lower(), "never playable", ""),
    ]:
        answer = await type_word(world.ada, desk, typed)
        assert any(part in text(desk) for part in cause.split("|"))
        assert (answer.followups, slur in text(desk).upper()) == ([], False)
        assert prefilled(await open_form(world.ada, desk)) == {"word": kept}
    assert (await table_of(world)).turns == ()


async def test_a_word_can_be_tried_out_of_turn_and_played_once_the_turn_comes(world):
    await between_friends(world)
    desk = await open_desk(world, world.ada)
    assert "It's Ben's turn" in text(desk)
    assert {"Pass", "Swap", "Hint"}.isdisjoint(labels(desk))
    table = await table_of(world)
    assert rack_on(desk) == table.match.rack_of(Side.THEM)
    await world.ben.click(other := await open_desk(world, world.ben), label="Pass")
    word = board_moves(WORDS, table.board, rack_on(desk))[0].word
    await type_word(world.ada, desk, word)
    assert "Play it" not in labels(desk)
    await world.ben.click(other, label="Pass my turn")
    await world.ada.click(desk, label="Refresh")
    await world.ada.click(desk, label="Play it")
    assert (await table_of(world)).turns[1].word.upper() == word


async def test_shuffling_changes_the_order_in_the_picture_and_the_form(world):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    before = rack_on(desk)
    await world.ada.click(desk, label="Shuffle")
    after = rack_on(desk)
    assert (after != before, sorted(after)) == (True, sorted(before))
    assert " ".join(after) in (await open_form(world.ada, desk)).modal["components"][0]["label"]
    await world.ada.click(desk, label="Unseen")
    assert "Unseen tiles (97)\nA×" in text(desk)


async def test_a_swap_a_pass_and_a_resignation_each_ask_first(world):
    await between_friends(world)
    desk = await open_desk(world, world.ben)
    await world.ben.click(desk, label="Swap")
    options = menu(desk).options[:2]
    await world.pick(desk, [option.value for option in options], world.ben)
    assert (await table_of(world)).turns == ()
    await world.ben.click(desk, label="Swap them")
    assert (await table_of(world)).turns[0].swap == "".join(option.label for option in options)
    desk = await open_desk(world, world.ada)
    await type_word(world.ada, desk, "swap zz")
    assert "lacks" in text(desk)
    await type_word(world.ada, desk, "Pass")
    await world.ada.click(desk, label="Pass my turn")
    desk = await open_desk(world, world.ada)
    await world.ada.click(desk, label="Resign")
    assert (await table_of(world)).is_running
    await world.ada.click(desk, label="Resign the game")
    table = await table_of(world)
    assert (table.winner, table.turn_number) == (Side.ME, 2)


async def test_a_turn_counts_once_from_two_devices_and_across_a_restart(world):
    await against_bot(world)
    first, second = moves_of(await table_of(world))[:2]
    desks = []
    for move in (first, first, second):
        desks.append(await open_desk(world, world.ada))
        await type_word(world.ada, desks[-1], as_typed(move))
    await world.restart(lambda: world.env.backend.advance_clock(3600))
    seen = []
    for desk in desks:
        await world.ada.click(desk, label="Play it")
        seen.append(("earlier turn" in text(desk), rack_on(desk)))
    table = await table_of(world)
    rack = table.match.rack_of(Side.ME)
    assert seen == [(False, rack), (False, rack), (True, rack)]
    assert (table.turn_number, table.turns[0].tiles) == (2, first.tiles)


async def test_a_stale_form_is_judged_by_the_game_as_it_is(world):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    form, last_form = await open_form(world.ada, desk), await open_form(world.ada, desk)
    move = top_move(await take(world))
    await world.ada.submit_modal(form, {"word": as_typed(move)})
    assert f"for {move.points} points" in text(desk)
    other = await open_desk(world, world.ada)
    await world.ada.click(other, label="Resign")
    await world.ada.click(other, label="Resign the game")
    await world.ada.submit_modal(last_form, {"word": as_typed(move)})
    assert "That game is over" in text(desk)


async def test_an_onlooker_sees_no_rack(world):
    board = await between_friends(world)
    answer = await world.mod.click(board, label="Play")
    assert "You aren't playing" in text(answer)
    assert (answer.response.ephemeral, answer.response.attachments) == (True, [])
    for action in ("tile_review", "tile_gcg"):
        forged = await world.old_menu(f"{action}:0:1", "x")
        assert "until the game is over" in text(await world.pick(forged, "x"))


async def test_checking_moves_is_never_a_lot_of_searching(world, monkeypatch):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    monkeypatch.setattr(Cooldowns, "wait", lambda *_: 30)
    assert "a lot of searching" in text(await world.ada.click(desk, label="Hint"))
    await play_top(world.ada, desk, await table_of(world))
    table = await table_of(world)
    assert (table.turn_number, table.hinted) == (2, frozenset())


async def test_a_hint_comes_in_steps_and_counts_once_a_turn(world):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    for label in ("Hint", "Back", "Hint", "Where?", "How long?"):
        await world.ada.click(desk, label=label)
        assert ("may not be the top score" in text(desk)) == (label == "Hint")
    told = text(desk)
    await world.ada.click(desk, label="Show the word")
    await world.ada.click(desk, label="Play it")
    table = await table_of(world)
    assert f"scores {table.turns[0].points}" in told
    assert table.turns[0].word.upper() not in told
    assert table.hinted == {0}


async def test_there_is_no_hint_between_people(world):
    await between_friends(world)
    assert "Hint" not in labels(await open_desk(world, world.ben))
    forged = await world.old_menu("desk_hint:0:1:0::1", "x")
    await world.pick(forged, "x", world.ben)
    assert "no hints" in text(forged)


@pytest.mark.parametrize("in_dm", [False, True])
async def test_private_messages_do_not_pile_up_against_the_bot(world, in_dm):
    player = world.ada.user if in_dm else world.ada
    await (player.slash("play") if in_dm else against_bot(world))
    for _ in range(3):
        desk = await open_desk(world, player)
        await play_top(player, desk, await table_of(world))
    table = await table_of(world)
    assert f"**{bracketed(table.turns[-1].word)}**" in text(desk)
    assert [m.id for m in private_messages(await place_of(world), player)] == [desk.id]


async def test_a_whole_game_leaves_no_private_message_and_ends_in_a_review_and_a_record(world):
    await between_friends(world)
    thread, players = await place_of(world), {Side.ME: world.ben, Side.THEM: world.ada}
    while (table := await table_of(world)).is_running:
        player = players[table.mover]
        if 6 <= table.turn_number < 18:
            await take(world)
            continue
        await play_top(player, await open_desk(world, player), table)
        assert len(private_messages(thread, player)) == 1
    await world.env.advance_time(301)
    assert private_messages(thread, world.ada) == private_messages(thread, world.ben) == []

    board, scores = await board_of(world), [player.score for player in table.players.values()]
    for viewer, expected in ((world.ben, scores), (world.ada, scores[::-1])):
        record = await (await viewer.click(board, label="GCG")).response.attachments[0].read()
        end = read_gcg(record.decode(), None).position
        assert (end.board, end.final_scores) == (table.board, tuple(expected))
    review = (await world.ada.click(board, label="Review")).response
    assert f"of your {table.turn_number // 2} turns" in text(review)
    await world.ada.click(review, label="Their turns")
    assert "of their" in text(review)
    watched = (await world.mod.click(board, label="Review")).response
    assert "of Ben's" in text(watched)
    await world.mod.click(watched, label=labels(watched)[0])
    assert "Ben chose" in text(watched)


@pytest.mark.parametrize("game", ["wwf", "scrabble", "crossplay"])
@pytest.mark.parametrize("ending", ["resignation", "swaps"])
async def test_the_record_of_a_game_that_ends_early_loads_back(world, game, ending):
    await between_friends(world, game=game)
    table = await take(world)
    if ending == "resignation":
        desk = await open_desk(world, world.ben)
        await world.ben.click(desk, label="Resign")
        await world.ben.click(desk, label="Resign the game")
    while (table := await table_of(world)).is_running:
        await take(world, Turn(None, swap=table.match.rack_of(table.mover)[:2]))
    sent = (await world.ben.click(await board_of(world), label="GCG")).response
    end = read_gcg((await sent.attachments[0].read()).decode(), None).position
    assert (end.board, end.is_over) == (table.board, True)
    assert end.final_scores == tuple(player.score for player in table.players.values())


async def test_a_desk_that_has_been_deleted_is_sent_again(world):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    world.env.inject_error("PATCH", "/webhooks/*/*/messages/*", status=404, code=10008)
    answer = await type_word(world.ada, desk, as_typed(top_move(await table_of(world))))
    (again,) = answer.followups
    assert (again.ephemeral, "Play it" in labels(again)) == (True, True)


async def test_the_expert_answers_in_the_same_private_message(world):
    await against_bot(world, level="expert")
    desk = await open_desk(world, world.ada)
    await play_top(world.ada, desk, await table_of(world))
    assert "It's your turn" in text(desk)
    assert rack_on(desk) == (await table_of(world)).match.rack_of(Side.ME)
