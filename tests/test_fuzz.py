"""Every parser gives a result or a refusal, whatever it is given."""

import io
import re
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import pytest
import typer
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from bot.advising.advice import Order, read_view
from bot.advising.entry import LONGEST_ENTRY, has_slur, legal_places
from bot.bee.hostwords import load_host_words
from bot.bee.rules.reading import long_words, read_message, read_private, read_shortcut, read_word
from bot.bee.rules.schedule import read_day, read_time
from bot.boards.entering import read_words
from bot.boards.loading import load
from bot.boards.names import read_caption, read_lone_score, read_name
from bot.boards.screenshots.opening import open_picture
from bot.cli.operating import _read_channel_id
from bot.config import Settings, load_settings
from bot.core.spreadsheets import as_text
from bot.environment import ConfigError
from bot.lookups.questions import asked_word
from bot.newspaper.rules.puzzle import PaperPuzzle, Paste, apply_paste
from bot.newspaper.rules.reading import has_found_heading, has_hints, is_letters_line
from bot.servers.deletions import RECORD_NAME, Deletion, read_copy
from bot.servers.zones import read_zone
from bot.solver import Board, InputError, Lexicon
from bot.solver.hive.honeycomb import read_honeycomb
from bot.solver.racks.patterns import read_pattern
from bot.solver.racks.query import RackQuery
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import (
    read_corrections,
    read_entries,
    read_played_word,
    read_scores,
    read_square,
)
from bot.solver.tiles.exporting import write_cgp, write_gcg
from bot.solver.tiles.games import read_rack, tile_games
from bot.solver.tiles.gcg import read_gcg
from bot.solver.tiles.position import Position
from bot.solver.tiles.reading import is_meant_as_position, read_position
from bot.solver.tiles.turns import Turn
from bot.solver.tiles.turntext import read_swap_or_pass, read_turn
from bot.solver.words.textfile import decode
from cogs.bee.screens.hints import read_slot_choice
from cogs.board.ids import pack_view, unpack_view
from cogs.play.daily.controls import read_date
from cogs.rack.buttons import RackControl, pack_query, unpack_query
from cogs.tiles.form import kept_text
from cogs.ui.controls import custom_id, read_id
from cogs.ui.text import plain, safe_name
from tests.newspaper.sample import FOUND, GRID, PAIRS, TOTALS

INPUTS = Path(__file__).parent / "solver/inputs"
TRICKY = "abpmzAZ019 \t\r\n,;:|.*?_-#@<>()[]`'\"\\ßİé\u0661²…\u200b\u202e\x00"
TEXT = st.text() | st.text(TRICKY, max_size=12) | st.text(TRICKY, max_size=300)


def matching(pattern):
    return st.from_regex(pattern, fullmatch=True)


def nearly(valid):
    """Valid text, that text with a few characters replaced, and any text at all."""
    slip = st.tuples(valid, st.integers(0, 240), st.integers(0, 2), st.text(TRICKY, max_size=2))

    def damaged(text, place, dropped, added):
        place %= len(text) + 1
        return text[:place] + added + text[place + dropped :]

    return valid | slip.map(lambda parts: damaged(*parts)) | TEXT


def check_accepted(inputs, parse, check, refusal=InputError):
    """Check whatever `parse` accepts, and that the inputs had plenty of both kinds."""
    outcomes = Counter()

    @given(inputs)
    def run(given_input):
        try:
            result = parse(given_input)
        except refusal:
            outcomes["refused"] += 1
        else:
            outcomes["accepted"] += 1
            check(result)

    run()
    assert outcomes["accepted"] >= 10
    return outcomes


HONEYCOMBS = st.permutations("aeiouBCDLMNRT").map(lambda letters: " ".join(letters[:7]))
BOARDS = st.builds(
    lambda at, word, joint: joint.join(Board.empty().play(at, word).rows),
    st.sampled_from(["8H", "H8"]),
    matching("[A-Z]{2}[a-z]?[A-Z]{0,4}"),
    st.sampled_from(["\n", "\r\n", " "]),
)
TABLES = st.builds(
    lambda grid, joint, margin: margin + "\n".join(map(joint.join, grid.split())).replace(".", ""),
    BOARDS,
    st.sampled_from([",", ";", "\t"]),
    st.sampled_from(["", "sep=,\n", "Game with Sam\n,,\n"]),
)
DRAWN_BOARDS = st.sampled_from(
    [(INPUTS / name).read_text() for name in ("board-symbols.txt", "boxed-board.txt")]
)
CGPS = matching("(15/){7}7[A-Z]{2}[a-z]5(/15){7} [A-Z]{0,7}/ [0-9]/[0-9] 0( lex CSW21;)?")
RECORD = (INPUTS / "record.gcg").read_text()
FIRST_TURN = Position(Board.empty(), "AEINST?")

MID_GAME = Position(Board.empty().play("8F", "HONEY"), "AEINST?")
NEW_YEAR = date(2026, 1, 1)


def typed_turn(text):
    turn = read_turn(Lexicon.standard(), FIRST_TURN, text)
    return "".join(turn.tiles.values()) + turn.swap


def played_in(record):
    return read_gcg(record, None).position.board


ZONES = st.sampled_from(["new york", "Europe/Berlin", "PST", "utc", "Kolkata", "sao_paulo"])
#: Each parser, with valid input for it and the form of its results.
PARSERS = {
    "word": (read_word, matching(" ?[a-zA-Z]{2,45} ?"), "[A-Z]{2,45}"),
    "honeycomb": (read_honeycomb, HONEYCOMBS, "[A-Z]{7}"),
    "pattern": (read_pattern, matching(r"[a-z.]{0,5}\*?[a-z.]{1,5}"), "[A-Z.*]{0,21}"),
    "played": (read_played_word, matching(r"[a-z]{2,6}(\([a-z]\))?"), "[A-Za-z]{2,15}"),
    "time": (read_time, matching("[1-9](:[0-5][0-9])? ?(am|pm)?"), r"\d\d:\d\d:00"),
    "zone": (read_zone, ZONES, r"[\w/+-]+"),
    "name": (read_name, matching("[A-Z][a-z ]{1,20}"), "[^\n]{1,30}"),
    "square": (Start.parse, matching("[1-9][a-o]|[a-o][1-9]"), r"\d+[A-Z]|[A-Z]\d+"),
    "rack": (lambda text: read_rack(text, 7), matching(r"[a-z]{1,6}\??"), "[A-Z?]{1,7}"),
    "board": (Board.parse, BOARDS, r"([A-Za-z.]{15}\n?){15}"),
    "cgp": (Board.parse, CGPS, r"([A-Za-z.]{15}\n?){15}"),
    "gcg": (played_in, st.just(RECORD), r"([A-Za-z.]{15}\n?){15}"),
    "table": (Board.parse, TABLES, r"([A-Za-z.]{15}\n?){15}"),
    "drawn premiums": (Board.parse, DRAWN_BOARDS, r"([A-Za-z.]{15}\n?){15}|([A-Za-z.]{11}\n?){11}"),
    "any position": (
        lambda text: load(lambda _: Lexicon.standard(), text, None).position.board,
        BOARDS | CGPS | st.sampled_from([" ".join(RECORD.split()), f"```{RECORD}```"]),
        r"([A-Za-z.]{15}\n?){15}",
    ),
    "a board's square": (
        lambda text: read_square(text, Board.empty()),
        matching("[1-9][a-o]|[a-o]1[0-5]"),
        r"\((\d|1[0-4]), (\d|1[0-4])\)",
    ),
    "swap or pass": (
        read_swap_or_pass,
        matching(r"(swap |exch\. |-)([a-z]{1,9}\??|[1-7])|[Pp]ass[.!]?"),
        r"None|[A-Z?]{0,7}|_{1,7}",
    ),
    "a control's view": (
        lambda text: pack_view(unpack_view(text)),
        matching(f"[A-Z]{{1,7}},({'|'.join(Order)}),(H8|HONEY)?,S?"),
        r"[A-Z?]{1,7},\w+,[^,]*,[^,]*",
    ),
    "cgp fields": (
        lambda text: write_cgp(read_position(f"{'15/' * 14}15 {text}", None).position),
        matching("[A-Z]{1,7}/[A-Z]{0,7} [0-9]{1,3}[ /][0-9] [0-5]( bb 50;)?( me 2;)?"),
        r"\S+ [A-Z?]{0,7}/[A-Z?]{0,7} -?\d+/-?\d+ \d+ bb \d+; .*",
    ),
    "turn": (
        typed_turn,
        matching("(ate|tea|ea[rt]|TEa) (8[gh]|h[78])|(swap |-)([aet]{1,3}|[1-7])|swap|pass"),
        "[A-Za-z?]{0,7}|_{1,7}",
    ),
    "move": (
        lambda text: legal_places(Lexicon.standard(), FIRST_TURN, text)[0].written,
        matching(r"(ate|Tea|TEa|ea\([rt]\))( 8[gh]| h[78]| down| 3)?"),
        "[A-Za-z]{2,7}",
    ),
    "entries": (
        lambda text: ", ".join(map(str, read_entries(text))),
        matching("[a-z]{3,6}( [1-9][a-o])?(, [a-z]{2,6}( [1-9])?)?"),
        r"[A-Z()]{2,}[A-Z0-9(), ]*",
    ),
    "corrections": (
        lambda text: "".join(read_corrections(text, Board.empty()).values()),
        matching(r"[a-o][1-9][ =]([a-z]|\([a-z]\)|empty)"),
        "[A-Za-z.]*",
    ),
    "hints page": (
        lambda text: apply_paste(PaperPuzzle(), Paste(text)).after.page.words,
        st.sampled_from([GRID, GRID.replace("\t", ""), PAIRS, f"{TOTALS}{GRID}{PAIRS}{FOUND}"]),
        r"\d{1,3}",
    ),
    "found words": (
        lambda text: " ".join(apply_paste(PaperPuzzle(), Paste(PAIRS, text)).after.found),
        st.sampled_from([FOUND, "My words: moral (pangram)", GRID + FOUND, GRID.replace("1", "2")]),
        r"[\w' ]*",
    ),
    "a page's letters": (
        lambda text: apply_paste(PaperPuzzle(), Paste(letters=text)).after.page.honeycomb,
        HONEYCOMBS,
        "([A-Z]{7})?",
    ),
    "words with a square": (
        lambda text: read_words(text, Start.parse("8H"), None, is_one=True)[0].written,
        matching(r"[a-z]( ?[a-z]){1,6}(\([a-z]\))?"),
        "[A-Za-z]{2,15}",
    ),
    "only": (
        lambda text: read_view("AEINST?", text, "", Board.empty()).only,
        matching("[a-z]{2,7}|[a-o][1-9]"),
        r"[A-Z]*|[A-O]\d+",
    ),
    "keep": (
        lambda text: read_view("AEINST?", "", text, Board.empty()).keep,
        matching(r"a?e?s?\??"),
        "[AEINST?]{0,7}",
    ),
    "day": (
        lambda text: read_day(text, [NEW_YEAR], date(2026, 1, 2)),
        st.sampled_from(["yesterday", "Jan 1st", "2026-01-01", "thursday"]),
        "2026-01-01",
    ),
    "a control's date": (read_date, st.dates().map(str), r"\d{4}-\d\d-\d\d"),
    "slot": (
        lambda text: read_slot_choice(text)[0],
        matching("[0-9]( [A-Z]{2} [4-9])?"),
        r"\d{1,3}",
    ),
    "scores": (read_scores, matching("[0-9]{1,3}(-| to )[0-9]{1,3}"), r"\(-?\d+, -?\d+\)"),
}


def assert_matches(pattern, value):
    assert re.fullmatch(pattern, str(value))


@pytest.mark.parametrize("kind", PARSERS)
def test_text_parsers(kind):
    parse, valid, form = PARSERS[kind]
    outcomes = check_accepted(nearly(valid), parse, partial(assert_matches, form))
    assert outcomes["refused"]
    for slow_to_match in "<:" * 3000, " " * 6000 + "(", "a'" * 3000:
        with suppress(InputError):
            parse(slow_to_match)


@given(nearly(matching("[magloru]{4,8}([ ,] ?[a-z]{2,8})?")))
@example("<:" * 3000)
def test_guesses(text):
    everything = read_private(text)
    assert_matches(r"[\w' ]*", " ".join(everything))
    assert long_words(text) == [word for word in everything if len(word) >= 4]
    reading = read_message(text, "MAGLORU", Lexicon.standard(), addressed=True, just_guessed=True)
    assert set(reading.words) <= set(everything)


@given(nearly(matching("(vs )?[A-Z][a-z]{1,8}( [0-9]{1,3}-[0-9]{1,3})?")))
@example("a " * 3000)
def test_captions(text):
    caption = read_caption(text, ["Mom"])
    assert not caption.name or read_name(caption.name) == caption.name
    assert all(str(score) in text for score in caption.scores or ())
    assert read_lone_score(text) is None or not caption.name


def test_a_typed_move_is_legal_wherever_it_is_placed():
    board, words = MID_GAME.board, Lexicon.standard()

    def check(places):
        assert places
        for place in places:
            assert board.word_of(place.tiles)
            assert all(word in words for word in board.words_made(place.tiles))
            assert not Turn(None, place.tiles).lacking_from(MID_GAME.rack)

    moves = matching(r"(hat|H A T|nest|yeti|ne\(x\)t|onset|honeys)( [f-j]8| 8f| down| across)?")
    check_accepted(nearly(moves), partial(legal_places, words, MID_GAME), check)


@given(nearly(matching("[Ii]s [a-z]{2,8} (a word|valid)( in wwf)?\\??|hint|SCORE please")))
@example("is " * 3000)
@example("<:" * 3000)
def test_what_sorts_a_dm_takes_any_text(text):
    word = asked_word(text)
    assert word is None or (len(word.split()) == 1 and word == word.lower())
    assert not (word and read_shortcut(text, None))
    for sorter in has_hints, has_found_heading, is_letters_line, has_slur:
        assert sorter(text) in (True, False)


@given(nearly(BOARDS | CGPS | st.just(RECORD)))
def test_whatever_reads_as_a_position_is_taken_for_one(text):
    is_meant = is_meant_as_position(text)
    with suppress(InputError):
        read_position(text, None)
        assert is_meant


@given(nearly(matching("[a-zé]{2,9}:? [1-9][a-o]")))
def test_a_typed_move_can_be_kept_in_a_controls_id(text):
    assert_matches(f"[ -9;-~]{{0,{LONGEST_ENTRY}}}", kept_text(text))


def test_channel_ids():
    valid = matching(
        "[1-9][0-9]{17}|<#[1-9][0-9]{17}>|https://example.com/channels/1/[1-9][0-9]{17}"
    )
    check = partial(assert_matches, "[1-9][0-9]{0,19}")
    check_accepted(nearly(valid), _read_channel_id, check, typer.BadParameter)


def test_the_hosts_word_changes(tmp_path):
    def parse(data):
        (tmp_path / "word-changes.txt").write_bytes(data)
        return load_host_words(Settings(home=tmp_path))

    def check(changes):
        assert_matches("([A-Z]{2,45} ?)*", " ".join(changes.statuses))

    texts = nearly(matching("([a-z]{4,7}[ ,](answer|bonus|blocked)( # why)?\r?\n){1,4}"))
    check_accepted(texts.map(str.encode) | st.binary(), parse, check, ConfigError)


def test_env_files():
    def parse(data):
        Path(".env").write_bytes(data)
        return load_settings()

    def check(settings):
        assert 0 <= settings.backups <= 365
        assert not re.search(r"[\x00-\x1f]", settings.contact or "")

    line = r"""(export )?WORDHIVE_(BACKUPS ?= ?[0-9]{1,3}|CONTACT="[a-z\\]{1,6}"|SHARD_IDS=0,?)"""
    texts = nearly(matching(f"({line}\r?\n){{1,3}}"))
    check_accepted(texts.map(str.encode) | st.binary(), parse, check, ConfigError)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "AVIF", "BMP"])
def test_pictures(kind):
    def check(picture):
        assert picture is None or picture.mode == "RGB"

    file = io.BytesIO()
    Image.linear_gradient("L").resize((16, 16)).save(file, kind)
    whole = file.getvalue()
    damaged = st.builds(
        lambda place, added: whole[:place] + added + whole[place + 1 :],
        st.integers(0, len(whole)),
        st.binary(max_size=2),
    )
    check_accepted(damaged, open_picture, check)


RECORD_LINES = [
    *RECORD.splitlines(),
    *("#over", "#me bo", "#rack2 VV?", "#incomplete QI", "#board-layout wwf", "#lexicon NWL23"),
    *(">bo: -3 +0 8", ">ann: (time) -10 6", ">bo: (AEI) +6 29", ">ann: 9G Q. +11 27"),
]


def test_a_record_survives_being_written_and_read():
    def check(record):
        again = read_gcg(write_gcg(record.history), None)
        assert again.position.board == record.position.board
        assert again.position.scores == record.position.scores

    starts = st.integers(0, 14).map(lambda count: RECORD_LINES[:count])
    endings = st.lists(st.sampled_from(RECORD_LINES), max_size=4)
    records = st.builds(lambda start, ending: "\n".join([*start, *ending]), starts, endings)
    check_accepted(nearly(records), lambda text: read_gcg(text, None), check)


def test_text_files():
    def check(text):
        assert isinstance(text, str)
        assert text.encode().decode() == text  # which a lone surrogate would fail

    saved = st.builds(str.encode, TEXT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
    check_accepted(saved | st.binary(), decode, check)


@given(st.binary(), st.binary())
def test_damage_around_a_line_of_the_forgotten_loses_no_deletion(tmp_path, before, after):
    deletion = Deletion.of(player_id=1, press_id=2)
    line = " ".join(map(str, deletion)).encode()
    (tmp_path / RECORD_NAME).write_bytes(b"\n".join([before, line, after]))
    assert deletion in read_copy(tmp_path)


def test_a_board_survives_being_written_and_read():
    def check(board):
        assert Board.parse(str(board)) == board

    check_accepted(nearly(BOARDS), Board.parse, check)


WORD_FILES = {
    "column": "([a-z]{2,9}(,[0-9]{1,3})?\r?\n){1,9}",
    "definitions": r"([1-9]\. [a-z]{2,9} - a [a-z]{2,9}\n){1,9}",
    "array": r'\[("[a-z]{2,9}", ){0,8}"[a-z]{2,9}"\]',
    "table": 'rank;word\n([1-9];"[a-z]{2,9}"\n){1,9}',
    "series": "([a-z]{2,9}, ){2,8}[a-z]{2,9}",
}


@pytest.mark.parametrize("shape", WORD_FILES.values(), ids=WORD_FILES)
def test_word_files(shape):
    def check(lexicon):
        words = list(lexicon)
        assert words == sorted(set(words))
        assert all(re.fullmatch("[A-Z]{1,45}", word) for word in words)

    texts = nearly(matching(shape)).map(str.encode)
    check_accepted(texts | st.binary(), lambda data: Lexicon.from_bytes(data, "mine"), check)


def test_rack_queries():
    def check(query):
        assert unpack_query(pack_query(query)) == query
        assert {word.word for word in query.run(Lexicon.from_words(["za", "zee"]))} <= {"ZA", "ZEE"}

    queries = st.builds(
        RackQuery,
        tiles=st.text("aez?", min_size=1, max_size=8),
        game=st.sampled_from(list(tile_games())),
        board=st.text("ae", max_size=1),
        pattern=st.just("") | st.text("aez.* ", max_size=30),
        length=st.none() | st.integers(2, 45),
        exact=st.booleans(),
        sort=st.sampled_from(["points", "length"]),
    )
    check_accepted(queries, RackQuery.tidied, check)


def test_button_ids():
    async def handler(interaction, number: int, packed: str): ...

    def check(read):
        _, owner, arguments = read
        assert (
            read_id(
                custom_id(RackControl.RACK, *arguments, owner=owner), {RackControl.RACK: handler}
            )
            == read
        )

    valid = matching("rack:[0-9a-f]{1,16}:[0-9]{1,9}:[A-Z0-9,]{0,20}")
    check_accepted(nearly(valid), lambda text: read_id(text, {RackControl.RACK: handler}), check)


@given(TEXT)
@example("@everyone <@1> **a** [x](https://example.com) discord.gg/x\n# big")
def test_peoples_text_stays_text(text):
    for shown in plain(text), safe_name(text):
        assert not re.search(r"[*_~`|<>#\[\]]|@[^\u200b]|://", re.sub(r"\\.", "", shown))
    assert "\n" not in safe_name(text)
    assert "\u202e" not in safe_name(text)
    assert not as_text(text).startswith(("=", "+", "-", "@", "\t", "\r"))
