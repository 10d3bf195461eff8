"""/puzzle: the three tries, the public message and the answer."""

import csv
import io
from collections import Counter
from random import SystemRandom

import pytest

from bot.solver import Board, Lexicon
from bot.solver.tiles.placing import placements
from tests.cogs.test_privacy import forget, tables_naming
from tests.play.positions import (
    confirm,
    moves_now,
    open_form,
    position_posts,
    seeded_positions,  # noqa: F401
    solve,
    tries_spent,
    try_move,
    type_move,
)
from tests.world import controls, labels, prefilled, text


def everything_in(message):
    """All that a message could give away: its text, its controls' ids and its picture's alt."""
    ids = [control.custom_id for control in controls(message)]
    return "\n".join([text(message), *ids, *(a.description or "" for a in message.attachments)])


async def test_each_try_is_told_its_share_in_private_and_the_channel_learns_only_who_solved(world):
    shown = await world.run("puzzle")
    best, second = moves_now(world)[:2]
    assert not shown.response.ephemeral
    screen = await try_move(world, second)
    assert screen.ephemeral
    assert f"**{100 * second.points // best.points}%** of the best" in text(screen)
    assert "2 tries left" in text(screen)
    assert best.word not in everything_in(screen.message)
    assert "You found it in 2 tries" in text(await try_move(world, best))
    await try_move(world, best, world.ben)
    await try_move(world, second, world.mod)
    (post,) = position_posts(world)
    assert "First try: Ben\n🥈 Second try: Ada\n1 other had a go" in text(post)
    assert len(post.attachments) == 1
    for secret in best.word, second.word, f" {best.points}", "Mod":
        assert secret not in everything_in(post)
    assert "You found it in 2 tries" in text(await open_form(world))


async def test_there_is_no_fourth_try_even_after_a_restart_or_from_an_older_screen(world):
    await world.run("puzzle")
    best, *others = moves_now(world)[:4]
    kept_back = await type_move(world, f"{best.word} {best.at}")
    for move in others:
        screen = await try_move(world, move)
        await world.restart()
    assert "That was your last try" in text(screen)
    assert "That was your last try" in text(await open_form(world))
    assert "used your three tries" in text(await confirm(world, kept_back))
    assert tries_spent(world) == 3


async def test_an_illegal_move_is_explained_and_costs_nothing(world):
    await world.run("puzzle")
    moves = moves_now(world)
    board, rack = moves[0].board, moves[0].rack
    word, clash = next(
        (move.word, place)
        for move in moves
        for place in placements(Lexicon.standard(), board, move.word)
        if place.unknown and not Counter(place.tiles.values()) - Counter(rack)
    )
    refused = await type_move(world, f"{word} {clash.at}")
    assert f"it makes {clash.unknown[0]}" in text(refused)
    assert prefilled(await world.ada.click(refused, label="Change"))["word"].startswith(word)
    assert "ZZZQ is not in the word list" in text(await type_move(world, "zzzq"))
    assert "not in the word list" not in text(await type_move(world, "jukebox"))
    assert "@everyone" not in text(await type_move(world, "@everyone **"))
    assert tries_spent(world) == 0


async def test_a_repeat_a_double_tap_and_a_stale_screen_cost_no_try(world):
    await world.run("puzzle")
    _, first, other = moves_now(world)[:3]
    one, twin, stale = [
        await type_move(world, f"{move.word} {move.at}") for move in (first, first, other)
    ]
    await confirm(world, one)
    await confirm(world, twin)
    assert text(twin) == text(one)
    await confirm(world, stale)
    assert "cost no try" in text(stale)
    again = await type_move(world, f"{first.word.lower()} {first.at}")
    assert "tried this move already" in text(again)
    assert controls(again)[0].disabled
    assert tries_spent(world) == 1
    await world.ada.click(stale, label="Use try 2 of 3")
    assert f"{other.word} at {other.at}" in text(stale)


async def test_a_preview_has_no_points_and_its_places_are_not_ranked(world):
    await world.run("puzzle")
    moves = [move for move in moves_now(world) if len(move.tiles) > 1]
    word, _ = Counter(move.word for move in moves).most_common(1)[0]
    preview = await type_move(world, word)
    options = [option for c in controls(preview) for option in getattr(c, "options", ())]
    assert "point" not in text(preview) + "".join(option.label for option in options)
    points = {move.at: move.points for move in moves_now(world) if move.word == word}
    listed = [points[option.value] for option in options]
    assert listed != sorted(listed, reverse=True)
    await world.pick(preview, options[-1].value)
    await confirm(world, preview)
    assert world.query("SELECT square FROM position_tries") == [(options[-1].value,)]


async def test_the_answer_is_drawn_next_day_and_a_late_try_counts_for_neither_day(world):
    await world.run("puzzle")
    best = moves_now(world)[0]
    await world.wait_until("2026-01-01 23:58")
    late, form = await type_move(world, f"{best.word} {best.at}"), await open_form(world)
    await world.wait_until("2026-01-02 00:01")
    (old,) = position_posts(world)
    assert f"{best.word} for {best.points} points" in text(old)
    assert f"{best.word} is highlighted at {best.at}" in old.attachments[0].description
    today = (await world.run("puzzle")).response
    assert moves_now(world)[0].board != best.board
    assert "has closed" in text(await confirm(world, late))
    assert "has closed" in text(await world.ada.submit_modal(form, {"word": best.word}))
    assert tries_spent(world) == 0
    assert f"{best.word} for" in text(await world.ben.click(today, label="Last answer"))


async def test_a_day_that_closes_while_the_bot_is_off_is_revealed_when_it_returns(world):
    await solve(world)
    best = moves_now(world)[0]
    await world.skip_to("2026-01-04 12:00")
    (post,) = position_posts(world)
    assert best.word in text(post)
    assert "First try: Ada" in text(post)


async def test_a_streak_counts_days_solved_in_a_row(world):
    await solve(world)
    await world.wait_until("2026-01-02 23:00")
    assert "Streak: 2 days" in text(await solve(world))
    assert "Ada\xa0🔥2" in text(position_posts(world)[-1])
    await world.wait_until("2026-01-03 23:30")
    assert "Solved **2** of 2\n🔥 Streak: 2 days" in text(await world.run("stats"))
    await world.wait_until("2026-01-04 00:30")
    assert "Streak: 0 days (longest 2)" in text(await world.run("stats"))
    assert "Streak: 1 day (longest 2)" in text(await solve(world))


async def test_a_second_command_leaves_one_public_copy(world):
    first = (await world.run("puzzle")).response
    await world.restart()
    second = (await world.run("puzzle", world.ben)).response
    assert [post.id for post in position_posts(world)] == [second.id] != [first.id]
    other = world.guild.create_text_channel("other")
    elsewhere = (await world.run("puzzle", world.ben, other)).followups[0]
    assert elsewhere.ephemeral
    assert f"<#{world.channel.id}>" in text(elsewhere)
    assert (len(position_posts(world)), world.posts(other)) == (1, [])
    assert len(world.query("SELECT 1 FROM daily_positions")) == 1


async def test_the_message_moves_when_its_channel_has_been_deleted(world):
    doomed = world.guild.create_text_channel("doomed")
    await world.run("puzzle", world.ada, doomed)
    world.env.backend.delete_channel(doomed.id)
    await solve(world)
    assert "First try: Ada" in text(position_posts(world)[-1])


async def test_thirty_solvers_with_long_names_keep_the_message_short(world):
    await world.run("puzzle")
    for number in range(30):
        world.query(
            """INSERT INTO position_tries
               SELECT id, ?, ?, ?, best_at, best_word, best_points, 0 FROM daily_positions""",
            *(number + 1, number % 3 + 1, f"@everyone **{'W' * 20}"),
        )
    shown = text(await world.run("puzzle"))
    assert len(shown) < 600
    assert shown.count(" more") == 3
    assert "@everyone" not in shown


async def test_a_dm_and_a_channel_that_is_not_allowed_are_told_where_to_go(world):
    assert "belongs to a server" in text(await world.ada.user.slash("puzzle"))
    other = world.guild.create_text_channel("other")
    await world.run("settings show", world.mod)
    world.query("INSERT INTO servers (id, channels) VALUES (?, ?)", world.guild.id, f"[{other.id}]")
    refused = await world.run("puzzle")
    assert text(refused) == f"Games start in <#{other.id}>."
    assert (refused.followups[0].ephemeral, world.posts()) == (True, [])
    assert world.query("SELECT 1 FROM daily_positions") == []


async def test_each_server_has_a_secret_deal_of_its_own(world, monkeypatch):
    monkeypatch.setattr("cogs.play.daily.runner.SystemRandom", SystemRandom)
    guild = world.env.create_guild("Others")
    await world.env.settle()
    await world.run("puzzle")
    await guild.add_member(world.ada.user).slash(guild.create_text_channel("x"), "puzzle")
    assert len(set(world.query("SELECT board FROM daily_positions"))) == 2


async def test_a_change_of_word_list_does_not_alter_the_day(world):
    await world.run("puzzle")
    best = moves_now(world)[0]
    other = next(m for m in moves_now(world) if len(m.words) == 1 and len(m.word) > 3)
    made_up = other.word[0] + other.word[2] + other.word[1] + other.word[3:]
    host_list = world.bot.settings.home / "wwf-words.txt"
    host_list.write_text(f"{made_up}\n{other.word[::-1]}\n{best.rack}\n")
    await world.restart()
    assert "Use try 1 of 3" not in labels(await type_move(world, best.rack))
    assert "You found it" in text(await try_move(world, best))


async def advice_on(world, rows, rack):
    await world.run("board load", text="\n".join(rows))
    return text(await world.run("board best", tiles=rack))


async def test_board_gives_no_advice_on_the_open_position_however_it_is_entered(world):
    await world.run("puzzle")
    best = moves_now(world)[0]
    rows = best.board.rows
    mirrored = ["".join(column) for column in zip(*rows, strict=True)]
    for entered, rack in (rows, best.rack), (mirrored, best.rack), (rows, best.rack[1:] + "?"):
        said = await advice_on(world, entered, rack)
        assert ("daily position" in said, best.word in said) == (True, False)
    await world.wait_until("2026-01-02 00:01")
    assert best.word in await advice_on(world, rows, best.rack)


async def test_part_of_the_board_is_refused_only_with_the_days_own_rack(world):
    await world.run("puzzle")
    board, rack = moves_now(world)[0].board, moves_now(world)[0].rack
    first = next(run for run in board.runs(board.tiles) if board.center in run)
    part = Board.empty().with_tiles({square: board.tiles[square] for square in first})
    assert "daily position" in await advice_on(world, part.rows, rack[::-1])
    assert "daily position" not in await advice_on(world, part.rows, "RETAIN")


async def exported_tries(world):
    shown = await world.run("settings export", world.mod)
    files = [a for m in (shown.response, *shown.followups) for a in m.message.attachments]
    (file,) = [file for file in files if "positions" in file.filename]
    return (await file.read()).decode("utf-8-sig")


async def test_the_export_has_no_move_until_the_day_has_closed(world):
    await solve(world)
    best = moves_now(world)[0]
    (row,) = csv.DictReader(io.StringIO(await exported_tries(world)))
    assert (row["name"], row["solved"]) == ("Ada", "1")
    assert {best.word, best.at, str(best.points)}.isdisjoint(row.values())
    await world.wait_until("2026-01-02 00:01")
    (row,) = csv.DictReader(io.StringIO(await exported_tries(world)))
    assert (row["word"], row["best_points"]) == (best.word, str(best.points))


async def test_forgetme_takes_a_player_off_the_message_and_out_of_the_files(world):
    await solve(world)
    await solve(world, world.ben)
    await forget(world)
    assert tables_naming(world, world.ada) == []
    assert "First try: Ben" in text(position_posts(world)[-1])
    assert "Ada" not in text(position_posts(world)[-1])
    (copy,) = (world.bot.settings.home / "positions").glob("*/*")
    assert str(world.ben.id) not in copy.read_text()


@pytest.mark.parametrize("day", ["2026-13-01", "2025-01-01", "x"])
async def test_a_control_for_a_day_that_the_server_never_had_is_answered(world, day):
    old = await world.old_menu(f"position_show:0:{day}", "x")
    assert "Run " in text(await world.pick(old, "x"))
