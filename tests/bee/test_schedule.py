from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from bot.bee.rules.periods import Period, period_start, streaks
from bot.bee.rules.schedule import Schedule, due_day, next_post, read_time
from bot.core.times import DAY, MINUTE
from bot.servers.zones import read_zone, suggest_zones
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


def test_periods_start_in_the_servers_zone():
    now = ms("2026-06-01 02:00")  # still Sunday, May 31 in New York
    assert period_start(Period.WEEK, now, NEW_YORK) == ms("2026-05-25 04:00")
    assert period_start(Period.MONTH, now, NEW_YORK) == ms("2026-05-01 04:00")


def test_streaks():
    days = [date(2026, 1, day) for day in (1, 2, 3, 6, 7)]
    assert [streaks(days, date(2026, 1, today)) for today in (7, 8, 9)] == [(2, 3), (2, 3), (0, 3)]
