from dataclasses import replace
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.bee.rules.periods import Period, closes_week, first_day, group_streak, streaks
from bot.bee.rules.schedule import Schedule, due_day, next_post, read_day, read_time
from bot.core.times import DAY, MINUTE
from bot.servers.zones import read_zone, suggest_zones, zone_label
from bot.solver import InputError
from tests.world import at

NEW_YORK = "America/New_York"


def ms(moment):
    return int(at(moment).timestamp() * 1000)


def schedule(when, zone, start):
    return Schedule(1, 1, when, zone, None, None, None, next_post(when, zone, ms(start), set()))


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        **dict.fromkeys(["9am", "09:00", "9", " 9 A.M. ", "0900", "9h", "09:00:00"], "09:00"),
        **dict.fromkeys(["9.30 pm", "21:30", "2130", "930pm", "21h30"], "21:30"),
        **{"12am": "00:00", "midnight": "00:00", "12 pm": "12:00", "noon": "12:00", "23": "23:00"},
    }.items(),
)
def test_times(text, expected):
    assert read_time(text) == time.fromisoformat(expected)


@pytest.mark.parametrize("text", ["25:00", "9:60", "13pm", "0am", "9:5", "soon", ""])
def test_not_times(text):
    with pytest.raises(InputError, match="not a time of day"):
        read_time(text)


def test_time_zones():
    assert {read_zone(text) for text in ("america/new_york", "New York", "EST")} == {NEW_YORK}
    assert suggest_zones("berl")[0] == "Europe/Berlin"
    assert len(suggest_zones("")) == 25


@pytest.mark.parametrize(
    ("text", "hours"),
    {
        **{"Mumbai": 5.5, "Beijing": 8, "Boston": -5, "Munich": 1, "München": 1, "São Paulo": -3},
        **{"UTC+2": 2, "gmt -05:00": -5, "+10": 10, "UTC+5:30": 5.5, "utc+0": 0, "UTC+0100": 1},
    }.items(),
)
def test_cities_and_offsets(text, hours):
    assert ZoneInfo(read_zone(text)).utcoffset(at("2026-01-01")) == timedelta(hours=hours)
    assert suggest_zones(text)[0] == read_zone(text)


def test_an_offset_is_shown_as_typed_and_the_advice_for_an_unknown_zone_works():
    assert zone_label(read_zone("UTC+2")) == "UTC+2"
    for text in "Narnia", "UTC+15", "UTC-3:30":
        with pytest.raises(InputError, match="such as Europe"):
            read_zone(text)
    assert len(suggest_zones("Europe")) == 25


def test_nine_in_new_york_across_the_clock_change():
    assert next_post(time(9), NEW_YORK, ms("2026-03-07 00:00"), set()) == ms("2026-03-07 14:00")
    assert next_post(time(9), NEW_YORK, ms("2026-03-07 14:00"), {date(2026, 3, 7)}) == ms(
        "2026-03-08 13:00"
    )


@pytest.mark.parametrize("when", [time(2, 30), time(1, 30), time(0, 0), time(23, 50)])
@pytest.mark.parametrize("start", ["2026-03-06 12:00", "2026-10-30 12:00"])
def test_one_post_a_day_on_the_nights_when_clocks_change(when, start):
    planned, days = schedule(when, NEW_YORK, start), []
    for now in range(ms(start), ms(start) + 4 * DAY, 10 * MINUTE):
        if day := due_day(planned, now):
            days.append(day)
            planned = replace(planned, next_at=next_post(when, NEW_YORK, now, {day} - {None}))
    assert days == [days[0] + timedelta(n) for n in range(4)]


def test_half_past_midnight_in_berlin_has_berlins_date():
    planned = schedule(time(0, 30), "Europe/Berlin", "2026-01-01 12:00")
    assert planned.next_at == ms("2026-01-01 23:30")
    assert due_day(planned, planned.next_at) == date(2026, 1, 2)


def test_there_is_no_backlog_but_a_late_night_post_survives_midnight():
    morning = schedule(time(9), "UTC", "2026-01-01 00:00")
    assert due_day(morning, ms("2026-01-05 08:00")) is None
    assert due_day(morning, ms("2026-01-05 20:00")) == date(2026, 1, 5)
    assert due_day(
        schedule(time(23, 59), "UTC", "2026-01-01 00:00"), ms("2026-01-02 00:03")
    ) == date(2026, 1, 1)


@pytest.mark.parametrize(
    ("back", "day"), [("00:10", 1), ("17:59", 1), ("18:01", None), ("21:00", 2)]
)
def test_a_late_post_goes_out_unless_the_next_is_near(back, day):
    evening = schedule(time(21), "UTC", "2026-01-01 00:00")
    assert due_day(evening, ms(f"2026-01-02 {back}")) == (day and date(2026, 1, day))


def test_periods_and_the_daily_that_closes_a_week():
    saturday, sunday, monday = date(2026, 5, 30), date(2026, 5, 31), date(2026, 6, 1)
    assert first_day(Period.WEEK, sunday) == date(2026, 5, 25)
    assert first_day(Period.MONTH, sunday) == date(2026, 5, 1)
    assert closes_week(sunday, sunday, [])
    assert closes_week(saturday, monday, [monday])
    assert not closes_week(saturday, monday, [sunday])
    assert not closes_week(saturday, sunday, [])


@pytest.mark.parametrize(
    ("days", "streak"), [("9 8 7", 3), ("9 8 -7 6", 2), ("-9 8", 0), ("9 7 6", 3), ("9 6", 1)]
)
def test_a_groups_streak_survives_one_day_without_a_post(days, streak):
    dailies = [(date(2026, 1, abs(day)), day > 0) for day in map(int, days.split())]
    assert group_streak(dailies) == streak


def test_days_as_people_type_them():
    days, today = [date(2026, 1, day) for day in range(1, 12)], date(2026, 1, 12)
    for text in "2026-01-02", "2026/1/2", "jan 2", " 2nd January ", "Friday, January 2, 2026":
        assert read_day(text, days, today) == date(2026, 1, 2)
    assert [read_day(text, days, today).day for text in ("Yesterday", "friday")] == [11, 9]
    for text in "1/2", "feb 2", "jan 12", "2 2", "?":
        with pytest.raises(InputError, match="no finished daily"):
            read_day(text, days, today)


def test_streaks():
    days = [date(2026, 1, day) for day in (1, 2, 3, 6, 7)]
    counted = [streaks(days, date(2026, 1, today), ()) for today in (7, 8, 9)]
    assert counted == [(2, 3), (2, 3), (0, 3)]


def test_a_streak_lasts_while_yesterdays_daily_is_open_and_no_longer():
    days, open_days = [date(2026, 1, 6), date(2026, 1, 7)], [date(2026, 1, 8)]
    assert [streaks(days, date(2026, 1, today), open_days)[0] for today in (9, 10)] == [2, 0]
