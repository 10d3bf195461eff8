"""GCG records, and what players type about a board."""

import json
import random
from pathlib import Path

import pytest

from bot.boards.loading import load
from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import read_corrections, read_entries, read_scores
from bot.solver.tiles.gcg import read_gcg
from bot.solver.tiles.history import History
from bot.solver.tiles.placing import lay_together, placements
from bot.solver.tiles.position import Position, Side, opening
from bot.solver.tiles.turns import Turn, after_turn
from tests.shared import shared_file

RECORD = (Path(__file__).with_name("inputs") / "record.gcg").read_text()
HONEY = Board.empty().play("8F", "HONEY")


def test_a_record_with_a_withdrawn_play_a_swap_a_pass_and_a_bonus():
    record = read_gcg(RECORD, None)
    board = Board.empty("scrabble").play("8F", "MANGO").play("F8", "MELTs").play("J7", "XON")
    position = record.position
    assert (position.board, position.rack, position.scores) == (board, "AEIRSTU", (16, 23))
    assert (record.player, record.misscored) == ("ann", 0)
    assert [(len(turn.tiles), turn.swap) for turn in record.history.turns] == [
        *((5, ""), (4, ""), (0, ""), (0, "IIUVV"), (0, ""), (2, ""))
    ]


@pytest.mark.parametrize("end", ["\r", "\r\n", " \n\n"])
def test_a_record_with_other_line_ends(end):
    loaded = load(lambda _: Lexicon.standard(), RECORD.replace("\n", end).encode(), None)
    assert loaded.record == read_gcg(RECORD, None)


PASTED = {
    "one line": " ".join(RECORD.split()),
    "tight fence": f"```{RECORD.strip()}```",
    "fence": f"```gcg\n{RECORD}```",
    "invisible marks": RECORD.replace(">", "\u200e>"),
}


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_a_pasted_record(text):
    assert load(lambda _: Lexicon.standard(), text, None).record == read_gcg(RECORD, None)


@pytest.mark.parametrize(("last", "rack"), [("#rack1 _", ""), ("#incomplete RETAINS", "RETAINS")])
def test_quackles_racks(last, rack):
    assert read_gcg(RECORD.replace("#rack1 AEIRSTU", last), None).position.rack == rack


def test_the_other_players_rack_is_not_taken_for_the_movers():
    assert read_gcg(RECORD + "#rack2 QQ\n", None).position.rack == "AEIRSTU"


def test_a_records_scores_name_its_game():
    text = ">a: EHNOYST 8D HONEY +20 20"
    assert read_gcg(text, None).position.board.game.name == "wwf"
    assert read_gcg(text, "scrabble").misscored == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("F8 .ELTs", "F9 .ELTs", "Line 5 .* needs a tile at F9"),
        ("J7 X(O)N +10 18", "J7 X(O)N", "Line 12 .* is written like"),
        (">ann: AEIRSTU 10F", ">ann AEIRSTU 10F", "Line 8 .* is written like"),
        (">ann: AEIRSTU 10F .AS +3 19", "> ann: 10F .AS", "Line 8 .* is written like"),
        ("18\n>bo", "18 >bo", "Line 12 .* can't read the move"),
        ("-IIUVV", "-IIIOUVVV", "Line 10 .* 8 tiles"),
        (">bo: IIIOUVV", ">cy: IIIOUVV", "Line 10 .*“cy” is a third player"),
        (">ann: AEIRSTU --", ">bo: AEIRSTU --", "Line 9 .* no play to take back"),
        ("#player1", "#tile-distribution french\n#player1", "“french” tiles"),
        ("#player1", "#lexicon FRA20\n#player1", "only English words"),
        ("#rack1", ">bo: A - +0 23\n" * 200, "over 200 turns"),
    ],
)
def test_a_wrong_record_names_the_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_gcg(RECORD.replace(old, new), None)


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("honey", "HONEY"),
        ("H O N E Y", "HONEY"),
        ("piz( z )a", "PIZ(Z)A"),
        ("“Honey” at 8f for 10 points.", "HONEY 8F 10"),
        ("honey 8F hive f8 wax", "HONEY 8F, HIVE F8, WAX"),
        ("8F honey F8 hiv?e", "HONEY 8F, HI(V)E F8"),
        ("honey f8 across; at 17\nfor, on", "HONEY 8F, AT 17, FOR, ON"),
        ("honey 10 at 8G", "HONEY 8G 10"),
        ("honey for 7 at 8G", "HONEY 8G 7"),
        ("honey down 8F (22)", "HONEY F8 22"),
        ("honey 8 F", "HONEY 8F"),
        ("piz (z) a", "PIZ(Z)A"),
        ("hive, down", "HIVE, DOWN"),
        ("cat at 8F, at 9G", "CAT 8F, AT 9G"),
        ("honey 8F at 9G", "HONEY 8F, AT 9G"),
    ],
)
def test_entries(text, entries):
    assert ", ".join(map(str, read_entries(text))) == entries


@pytest.mark.parametrize(
    "text", ["", "8F", "honey 8F 9G", "h0ney", "hive down", "honey, x, hive", "ab " * 61]
)
def test_unclear_entries_are_refused(text):
    with pytest.raises(InputError):
        read_entries(text)


def test_corrections_and_scores():
    typed = "h8=e, 3J (s); K4 empty A1: b? b2 is ."
    tiles = {(7, 7): "E", (2, 9): "s", (3, 10): ".", (0, 0): "b", (1, 1): "."}
    assert read_corrections(typed, HONEY) == tiles
    for text in ("H8", "H8 ES", "Z9 A", "H8 E what"):
        with pytest.raises(InputError):
            read_corrections(text, HONEY)
    for text in ("120-98", "120 – 98", "120 to 98", "me 120, them 98", "120/98", " 120 98 "):
        assert read_scores(text) == (120, 98)
    assert (read_scores("-4--2"), read_scores("4 to -2")) == ((-4, -2), (4, -2))
    for text in ("120", "1-2-3", "12345-1", "them 98, me 120", "1,020", "12.5"):
        with pytest.raises(InputError, match="not a score"):
            read_scores(text)


def test_the_words_of_a_board_make_it_again_in_any_order():
    rng = random.Random(0)
    for case in json.loads(shared_file("games/wwf_positions.json").read_text()):
        board = Board.parse("\n".join(case["board"]))
        words = [
            f"{word} {Start(*run[0], across=run[0][0] == run[1][0])}"
            for word, run in zip(
                board.words_made(board.tiles), board.runs(board.tiles), strict=True
            )
        ]
        if words:
            entries = read_entries(", ".join(rng.sample(words, len(words))))
            assert lay_together(Board.empty(), entries) == (board.tiles, [])


def test_a_score_may_be_explained_by_a_blank_that_was_not_marked():
    board = Board.empty().play("8H", "HONEY")
    fits = placements(Lexicon.standard(), board, "PHONE", 17)
    assert {(fit.at, fit.written) for fit in fits} >= {("J5", "PHONE"), ("7F", "pHONE")}
    assert fits[0].written == "PHONE"


def test_the_score_is_kept_whether_or_not_the_players_are_named():
    def scores(*sides):
        turns = tuple(map(Turn, sides, [HONEY.tiles, {(7, 10): "S"}]))
        return History(opening("wwf"), turns).position.holding("S").scores

    assert scores(None) == (0, 10)
    assert scores(None, None) == scores(None, Side.THEM) == (10, 11)
    assert scores(None, Side.ME) == (11, 10)
    assert scores(Side.THEM, Side.THEM) == (0, 21)


def test_looking_at_moves_does_not_take_their_turn_and_a_blank_can_explain_a_play():
    waiting = after_turn(opening("wwf"), Turn(Side.ME, HONEY.tiles)).holding("AEIRSTV")
    assert waiting.mover({(7, 10): "S"}) is Side.THEM
    assert opening("wwf").holding("HONE?AA").mover(HONEY.tiles) is Side.ME
    assert opening("wwf").holding("HONEAAA").mover(HONEY.tiles) is Side.THEM


@pytest.mark.parametrize(("unseen", "is_short"), [(7, False), (8, True)])
def test_a_rack_is_short_until_the_unseen_tiles_fit_on_the_other(unseen, is_short):
    tiles = list(Board.empty().unseen("AB").elements())[unseen:]
    laid = {divmod(n, 15): tile.replace("?", "e") for n, tile in enumerate(tiles)}
    assert Position(Board.empty().with_tiles(laid), "AB").is_rack_short is is_short
