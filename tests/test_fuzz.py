"""Every parser gives a result or an InputError, whatever it is given."""

import re
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.bee.export import as_text
from bot.bee.rules.reading import read_guess, read_word
from bot.bee.rules.schedule import read_time, read_zone
from bot.boards.saved import read_name
from bot.solver import Board, InputError, Lexicon
from bot.solver.hive.honeycomb import read_honeycomb
from bot.solver.racks.patterns import read_pattern
from bot.solver.racks.query import RackQuery
from bot.solver.tiles.board import Start
from bot.solver.tiles.games import read_rack
from bot.solver.tiles.placing import read_played_word
from cogs.rack.screens import pack, unpack
from cogs.ui.actions import Act, custom_id, read_id
from cogs.ui.text import name, plain

TRICKY = "abpmzAZ019 \t\r\n,;:|.*?_-#@<>()[]`'\"\\ßİé\u0661²…\u200b\u202e\x00"
TEXT = st.text() | st.text(TRICKY, max_size=12) | st.text(TRICKY, max_size=300)
PARSERS = {
    read_word: "[A-Z]{2,45}",
    read_honeycomb: "[A-Z]{7}",
    read_pattern: "[A-Z.*]{0,21}",
    read_played_word: "[A-Za-z]{2,15}",
    read_time: r"\d\d:\d\d:00",
    read_zone: r"[\w/+-]+",
    read_name: "[^\n]{1,30}",
    Start.parse: r"\d+[A-Z]|[A-Z]\d+",
    lambda text: read_rack(text, 7): "[A-Z?]{1,7}",
    lambda text: " ".join(read_guess(text, "MAGLORU", addressed=False)): r"[\w' ]*",
    Board.parse: r"([A-Za-z.]{15}\n?){15}",
}


@pytest.mark.parametrize("parse", PARSERS)
@given(text=TEXT)
@example(text="<:" * 3000)
@example(text=" " * 6000 + "(")
@example(text="a'" * 3000)
def test_text_parsers(parse, text):
    with suppress(InputError):
        assert re.fullmatch(PARSERS[parse], str(parse(text)))


@given(st.integers(0, 238), TEXT)
def test_a_damaged_board(place, damage):
    grid = str(Board.empty().play("8F", "HONEY"))
    with suppress(InputError):
        board = Board.parse(grid[:place] + damage[:3] + grid[place + 1 :])
        assert Board.parse(str(board)) == board


@given(
    st.binary()
    | TEXT.map(str.encode)
    | st.lists(st.just("word") | TEXT).map(lambda t: "\n".join(t).encode())
)
def test_word_files(data):
    with suppress(InputError):
        words = list(Lexicon.from_bytes(data, "mine"))
        assert words == sorted(set(words))
        assert all(re.fullmatch("[A-Z]{1,45}", word) for word in words)


@given(*[st.text("aez?.* ", max_size=50)] * 4, st.none() | st.integers(2, 45))
def test_rack_queries(tiles, board, pattern, starts, length):
    with suppress(InputError):
        query = RackQuery(
            tiles[:8], board=board[:2], pattern=pattern, starts=starts[:1], length=length
        ).tidied()
        assert unpack(pack(query)) == query
        assert {word.word for word in query.run(Lexicon.from_words(["za", "zee"]))} <= {"ZA", "ZEE"}


@given(TEXT, st.sampled_from(["", "rack:", "rack:0:", "rack:ff:1:"]))
def test_button_ids(text, start):
    async def handler(interaction, number: int, packed: str): ...

    with suppress(InputError):
        found, owner, (number, packed) = read_id(start + text, {Act.RACK: handler})
        assert read_id(custom_id(Act.RACK, number, packed, owner=owner), {Act.RACK: found})[2] == [
            number,
            packed,
        ]
        assert unpack(packed).tiles


@given(TEXT)
@example("@everyone <@1> **a** [x](https://example.com) discord.gg/x\n# big")
def test_peoples_text_stays_text(text):
    for shown in plain(text), name(text):
        assert not re.search(r"[*_~`|<>#\[\]]|@[^\u200b]|://", re.sub(r"\\.", "", shown))
    assert "\n" not in name(text)
    assert "\u202e" not in name(text)
    assert not as_text(text).startswith(("=", "+", "-", "@", "\t", "\r"))
