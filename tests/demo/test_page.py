"""The demo's page in Chromium, on a computer and on a phone."""

import re
from pathlib import Path

import pytest

from bot.cli.demo.scene import draw_sample
from bot.solver import Board
from bot.solver.tiles.entries import bracketed

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

HOUR = 3600


def found(count):
    return re.compile(rf"(?<!\d){count} of \d+ words")


def test_both_players_can_play_the_opening_bee(visitor):
    first, second = visitor.answers()[:2]
    visitor.say(first)
    visitor.sees(found(1))
    visitor.become("Player 2")
    visitor.does_not_see("Sample")
    visitor.say(second)
    visitor.sees(found(2))


def test_the_opening_message_leads_to_a_turn_against_the_bot_in_a_thread(phone):
    phone.has_in_view(phone.button("Play a tile game"))
    phone.press("Play a tile game")
    phone.touch(phone.channel.locator(".mention", has_text="Player 1 v Wordhive").first)
    phone.is_in("Player 1 v Wordhive")
    phone.has_in_view(phone.button("Play"))
    phone.press("Play")
    move = phone.type_a_move(Board.empty())
    phone.has_in_view(phone.button("Play it"))
    picture = phone.newest.locator("img[src^='blob:']")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    phone.has_in_view(picture)
    phone.press("Play it")
    phone.sees(f"Player 1 played {bracketed(move.written)} at {move.at} for {move.points}")
    expect(phone.newest).to_contain_text(re.compile("Wordhive (played|swapped)"))
    phone.has_in_view(phone.button("Type a word"))


def test_words_typed_in_a_rush_all_count(visitor):
    words = visitor.answers()[:6]
    visitor.box.click()
    visitor.page.keyboard.type("\n".join(words) + "\n")
    visitor.sees(found(6))
    expect(visitor.box).to_be_empty()


def test_the_daily_is_played_in_the_dm_that_the_link_leads_to(phone):
    phone.go_to("#daily")
    phone.press("Play in DM")
    phone.touch(phone.channel.get_by_role("link", name="your DMs"))
    phone.is_in("DMs")
    phone.has_in_view(phone.button("Found words"))
    word = phone.answers()[0]
    phone.say(word)
    phone.sees(found(1))
    phone.go_to("#daily")
    phone.sees(found(1))
    assert len(phone.page.context.pages) == 1

    phone.go_to("DMs")
    phone.become("Player 2")
    phone.sees("Send me a screenshot")
    phone.does_not_see(word)


def test_yesterdays_daily_is_finished_in_a_dm(phone):
    phone.go_to("#daily")
    phone.press("Finish it in a DM")
    phone.touch(phone.channel.get_by_role("link", name="your DMs"))
    phone.is_in("DMs")
    phone.sees(found(0))
    phone.press("Guess")
    phone.page.get_by_role("dialog").get_by_role("textbox").fill(phone.answers()[0])
    phone.touch(phone.page.get_by_role("dialog").get_by_role("button", name="Submit"))
    phone.sees(found(1))


def test_the_sample_screenshot_is_answered_in_a_dm(phone):
    phone.go_to("DMs")
    phone.touch(phone.page.get_by_role("button", name="Send a sample screenshot"))
    phone.has_in_view(phone.button("More"))
    picture = phone.newest.locator("img[src^='blob:']")
    expect(picture.last).not_to_have_js_property("naturalWidth", 0)


def test_what_is_typed_goes_with_a_picture_as_its_caption(phone):
    phone.go_to("DMs")
    phone.box.fill("vs Dad 120-98")
    phone.touch(phone.page.get_by_role("button", name="Send a sample screenshot"))
    phone.sees("You 120, them 98")
    expect(phone.box).to_have_value("")


def test_a_visitors_own_screenshot_is_answered_after_two_slips(visitor):
    def attach(data):
        Path("game.png").write_bytes(data)
        with visitor.page.expect_file_chooser() as choosing:
            visitor.page.get_by_label("Attach a picture").click()
        choosing.value.set_files("game.png")

    notice = visitor.page.locator("#demo-notice")
    attach(draw_sample())
    expect(notice).to_contain_text("reads pictures in DMs")
    visitor.go_to("DMs")
    attach(bytes(11 * 2**20))
    expect(notice).to_contain_text("10 MB")
    attach(draw_sample())
    visitor.has_in_view(visitor.button("More"))


def test_a_menu_opens_in_the_last_row_of_the_newest_message(phone):
    phone.go_to("#daily")
    for label in "Finish it in a DM", "Play in DM":
        phone.press(label)
    phone.go_to("DMs")
    phone.sees("Switch to another game…")
    menu = phone.newest.locator(".component-row").last.locator(".select-trigger")
    phone.has_in_view(menu)
    before = menu.bounding_box()
    phone.touch(menu)
    phone.has_in_view(phone.page.locator(".is-open .select-option").first)
    assert menu.bounding_box() == before


def test_a_move_is_previewed_from_its_menu(phone):
    phone.run("/board best")
    phone.touch(phone.newest.get_by_role("button", name="More", exact=True))
    phone.touch(phone.newest.locator(".select-trigger").first)
    option = phone.page.locator(".is-open .select-option").nth(2)
    phone.has_in_view(option)
    at = option.locator(".option-label").inner_text().split()[-1]
    phone.touch(option)
    expect(phone.newest.get_by_role("heading").last).to_contain_text(at)


def test_answers_and_send_are_in_view_on_a_phone(phone):
    phone.say(phone.answers()[0])
    phone.sees(found(1))
    timeline = phone.page.locator("#channel-timeline")
    for command in "/stats", "/bee", "/board best":
        before = phone.newest.get_attribute("data-message-id")
        timeline.evaluate("timeline => timeline.scrollTo(0, 0)")
        phone.run(command)
        expect(phone.newest).not_to_have_attribute("data-message-id", before)
        expect(phone.newest.locator(".embed-card").first).to_be_attached()
        phone.has_in_view(phone.newest.locator(".component-row, .embed-card").last)
    phone.type_command("/board play", word="FOLDINGS")
    phone.has_in_view(phone.send_button)


def test_a_channel_is_named_in_an_embed(visitor):
    visitor.run("/settings show")
    expect(visitor.newest.locator(".embed-card")).to_contain_text("#daily")


def test_the_answer_to_a_button_further_up_comes_into_view(visitor):
    visitor.press("Hints")
    visitor.sees("First two letters")
    visitor.press("End")
    visitor.has_in_view(visitor.button("End the game"))


def test_two_tabs_follow_each_other(open_tab):
    one, two = open_tab(), open_tab()
    two.become("Player 2")
    two.does_not_see("Sample")
    one.say(one.answers()[0])
    two.sees(found(1))
    two.press("Guess")
    two.page.get_by_role("dialog").get_by_role("textbox").fill(two.answers()[1])
    two.page.get_by_role("dialog").get_by_role("button", name="Submit").click()
    one.sees(found(2))
    one.end_the_game()
    two.sees("This game is over")


def test_a_press_counts_though_its_message_is_edited_before_the_button_is_let_go(open_tab):
    presser, other = open_tab(), open_tab()
    presser.button("Hints").hover()
    presser.page.mouse.down()
    other.say(other.answers()[0])
    other.sees(found(1))
    presser.page.wait_for_timeout(1000)  # A tab asks for news twice a second.
    presser.page.mouse.up()
    presser.sees("First two letters")
    presser.sees(found(1))


def test_another_players_message_leaves_a_reader_where_they_are(open_tab):
    reader, other = open_tab(), open_tab()
    timeline = reader.page.locator("#channel-timeline")
    timeline.evaluate("timeline => timeline.scrollTo(0, 0)")
    other.say("good morning, all")
    reader.sees("good morning, all")
    expect(timeline).to_have_js_property("scrollTop", 0)
    reader.page.get_by_role("button", name="New messages").click()
    reader.has_in_view(reader.channel.get_by_text("good morning, all"))


def test_a_message_sent_from_among_earlier_messages_comes_into_view(visitor):
    visitor.box.click()
    visitor.page.keyboard.type("".join(f"line {number}\n" for number in range(50)))
    expect(visitor.channel).to_contain_text("line 49", timeout=120_000)
    visitor.page.get_by_role("button", name="Load earlier messages").click()
    visitor.does_not_see("line 49")
    visitor.say("back again")
    visitor.has_in_view(visitor.channel.get_by_text("back again"))


def test_an_old_or_incomplete_address_is_explained(demo, visitor):
    for ending in "#old", "":
        visitor.page.goto("about:blank")
        visitor.page.goto(demo.address.split("#")[0] + ending)
        expect(visitor.page.locator("#demo-notice")).to_contain_text("old or incomplete")


def test_a_reload_comes_back_to_the_same_player_and_place(visitor):
    visitor.become("Player 2")
    visitor.go_to("DMs")
    visitor.say("this is player two")
    visitor.sees("this is player two")
    visitor.page.reload()
    visitor.sees("this is player two")


def test_a_countdown_runs_and_an_open_tab_plays_on_after_hours_of_sleep(demo, visitor):
    visitor.end_the_game()
    visitor.run("/bee", minutes="1")
    visitor.press("Start")
    visitor.sees(re.compile(r"Ends in 5\d seconds"))
    visitor.sees(re.compile(r"Ends in 4\d seconds"))
    demo.stall(3, skipping=9 * HOUR)
    visitor.sees("Time's up")
    visitor.run("/bee", letters="MAGLORU")
    visitor.sees("[M]")
    visitor.say("moral")
    visitor.sees(found(1))


def test_quick_presses_all_count_while_another_tab_is_busy(open_tab):
    visitor, other = open_tab(), open_tab()
    visitor.run("/rack", tiles="retains")
    visitor.sees("Page 1 of")
    for turn in range(5):
        other.say(f"message number {turn}")
        for label, page in ("Next", 2), ("Previous", 1):
            visitor.press(label)
            visitor.sees(f"Page {page} of")
