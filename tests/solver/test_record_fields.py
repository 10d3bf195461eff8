"""Each field of a record is honored, refused by name or noted, and an export reads back whole."""

import json
from pathlib import Path

import pytest

from bot.solver import Board, InputError
from bot.solver.tiles.exporting import can_write_gcg, write_cgp, write_gcg
from bot.solver.tiles.gcg import read_gcg
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Position, Side, opening
from bot.solver.tiles.reading import read_position
from bot.solver.tiles.turns import Turn
from tests.solver.test_match import GAMES, laid, matches

INPUTS = Path(__file__).with_name("inputs")
ROWS = "15/15/15/15/15/15/15/5PLUMB5/15/15/15/15/15/15/15"
OPENING = "#player1 Mara Mara\n#player2 Ivo Ivo\n>Mara: BELMPRU 8F PLUMB +22 22\n"
ME, THEM = Side


def sample(name):
    return (INPUTS / name).read_text()


@pytest.mark.parametrize(
    "fields",
    [
        "AEGINRT/ 0/22 0",
        "AEGINRT/ 0 22",
        "AEGINRT/ 0 / 22 0;",
        "AEGINRT/ 0-22",
        "AEGINRT/ 0, 22",
        "AEGINRT 0/22 0",
        "aeginrt/ 0/22 0 bb 50; mcnz 6; ld english; var classic",
    ],
)
def test_cgp_scores_however_they_are_spaced(fields):
    position, notes, _ = read_position(f"{ROWS} {fields}", None)
    assert (position.rack, position.scores, notes) == ("AEGINRT", (0, 22), ())


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        (sample("spaced-scores.cgp"), "scores", (0, 22)),
        (sample("their-rack.cgp"), "their_rack", "EIQSUZ?"),
        (sample("scoreless-count.cgp"), "scoreless", 5),
        (f"{ROWS} AB / QZ -3 22 4", "their_rack", "QZ"),
        (f"{ROWS} AB/QZ -3 22 4", "scores", (-3, 22)),
        (f"{ROWS} AB/QZ -3 22 4", "scoreless", 4),
        (f"{ROWS} AEIIOUU/AEINRST 22/0 6", "final_scores", (15, -7)),
        (sample("game-over.gcg"), "final_scores", (15, -12)),
        (sample("game-over.gcg").rpartition(">Mara")[0], "final_scores", (15, -12)),
        (sample("game-over.gcg").partition(">Ivo: AEGKNOT (")[0], "final_scores", (15, -12)),
        (sample("game-over.gcg") + ">Mara: (time) -10 5", "final_scores", (5, -12)),
        (f"{OPENING}#rack1 AEIRSTV\n#rack2 QQ", "their_rack", "AEIRSTV"),
        (f"{OPENING}>Ivo: AEGKNOT -3 +0 0\n>Mara: AEINRST - +0 22", "scoreless", 2),
        ("#player2 b\n#player1 a\n#rack1 ABC\n#rack2 DEF", "rack", "ABC"),
    ],
)
def test_a_field_is_honored(text, field, value):
    assert getattr(read_position(text, None).position, field) == value


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"{ROWS} A/ 0/22 0 lex CSW21;", "word list, “CSW21”, is not used"),
        (f"{ROWS} A/ 0/22 0 cr void; tmr 10/20;", "“cr void”, “tmr 10/20”"),
        (f"#lexicon CSW21\n{OPENING}", "word list, “CSW21”, is not used"),
        (
            f"#title Final\n{OPENING}#note Nice\nplay\n#handicap 50",
            "“#title”, “#note”, “#handicap”.",
        ),
        (f"AB/ 0/22 {ROWS}", "“AB/ 0/22”"),
        (f"{OPENING}Ivo resigned", "“Ivo resigned”"),
    ],
)
def test_a_field_that_is_not_used_is_named(text, named):
    (note,) = read_position(text, None).notes
    assert named in note


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ROWS} A/ 0/22 0 bb 35;", "“bb 35”, but in Scrabble .* is 50"),
        (f"{ROWS} A/ 0/22 0 mcnz 4;", "“mcnz 4”"),
        (f"{ROWS} A/ 0/22 0 bb 35 lex CSW21", "ends with a semicolon"),
        (f"{ROWS} A/ 0/22 0 ld english_super;", "“english_super” tiles"),
        (f"{ROWS} A/B/C 0/22/9 0", "third player"),
        (f"{ROWS} A// 0/22 0", "third player"),
        (f"{ROWS} A/ 0/22/9 0", "third player"),
        (f"{ROWS} A/ 22", "can't read “22”"),
        (f"{ROWS} A/ 0/22 0 7", "can't read “7”"),
        (f"{ROWS} A/ 1,020/22 0", "can't read"),
        (sample("same-nickname.gcg"), "Both players are called “Guest”"),
        (sample("same-nickname.gcg").split("\n", 2)[2], "both players seem to have that nickname"),
        (" \n", "That is empty"),
        (f"#player3 Cy\n{OPENING}", "third player"),
        (f"#board-layout SuperCrosswordGame\n{OPENING}", "“SuperCrosswordGame”"),
        (f"{OPENING}Ivo: AEGKNOT G7 E.K +13 13", "Line 4 .* written like"),
        (sample("game-over.gcg") + ">Ivo: AEGKNOT - +0 -12", "after the end"),
        (json.dumps({"board": Board.empty().rows, "rack": "ABC"}), "“board”, “rack”"),
        *(
            (sample("letter-for-empty.txt").replace("o", mark), "Use a dot for an empty square")
            for mark in "oxOXe"
        ),
    ],
)
def test_what_cannot_be_honored_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        read_position(text, None)


def test_another_games_bonus_is_honored_once_that_game_is_named():
    assert read_position(f"{ROWS} A/ 0/22 0 bb 35;", "wwf").position.board.game.name == "wwf"


def facts(history):
    turns = [(t.by, t.tiles, t.swap, t.rack) for t in history.named_turns]
    return turns, [at.scores for at in history.positions], history.position.final_scores


@pytest.mark.parametrize("game", GAMES)
def test_a_match_survives_gcg_and_cgp_from_either_side(game):
    for stages in matches(game)[:3]:
        for match in stages[len(stages) // 2], stages[-1]:
            for history in match.history, match.history.flipped():
                record = read_gcg(write_gcg(history, ("Ann Lee", "Bo")), None)
                assert (record.players, record.notes) == (("Ann_Lee", "Bo"), ())
                assert facts(record.history) == facts(history)
            read = read_position(write_cgp(match.position), None).position
            assert (read.is_over, read.final_scores) == (match.is_over, match.position.final_scores)


def test_gcg_of_a_partly_known_game():
    honey = laid("8F", "HONEy")
    turns = Turn(None, honey), Turn(THEM, swap="__"), Turn(ME, {(7, 10): "S"}, scores=(30, 0))
    text = write_gcg(History(opening("wwf"), turns), ("a:\n#b", "a b"), rack="QUIZ")
    assert text.splitlines()[1:] == [
        "#player1 a_b a_b",
        "#player2 a_b2 a_b2",
        "#me a_b",
        "#board-layout wwf",
        ">a_b: EHNO? 8F HONEy +7 7",
        ">a_b2: -2 +0 0",
        ">a_b: S 8F .....S +8 15",
        ">a_b: (challenge) +15 30",
        "#rack1 QUIZ",
    ]
    position = read_gcg(text, None).position
    assert (position.rack, position.scores, position.turn) == ("QUIZ", (30, 0), THEM)


def test_a_resigned_game_stays_over():
    resigned = History(opening("wwf"), (Turn(ME, laid("8F", "HONEY")),), final_scores=(10, 0))
    assert read_gcg(write_gcg(resigned), None).position.final_scores == (10, 0)


def test_gcg_needs_every_turn():
    gap = History(opening("wwf")).then(Turn(None, laid("8F", "HONEY"), is_gap=True))
    for history in gap, History(Position(gap.position.board)):
        assert not can_write_gcg(history)
        with pytest.raises(InputError, match="every turn"):
            write_gcg(history)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{OPENING}>Ivo: AEGKNOT (penalty) -10 -10", r"Line 4 .*\(penalty\)"),
        (f"{OPENING}#over no", "#over takes no value"),
        (f"#board-layout wwf\n{OPENING}#board-layout CrosswordGame", "#board-layout twice"),
        (f"{ROWS} AEGINRT/ 0/22 0 over true;", "over yes or no"),
        (f"{ROWS} AEGINRT/ 0/22 0 over;", "over yes or no"),
        (f"{ROWS} AEGINRT/ 0/22 0 me 3;", "me 1 or 2"),
    ],
)
def test_a_field_with_an_unknown_meaning_is_refused_and_not_guessed_at(text, cause):
    with pytest.raises(InputError, match=cause):
        read_position(text, None)


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (">Ivo: AEGKNOT G7 E.K +13 1", "Line 4 has a total of 1, but the points add up to 13."),
        (">Ivo: AEGNOTT G7 E.K +13 13", "Turn 2 takes K, which its rack AEGNOTT lacks."),
        (">Ivo: AEGKNOT -AX? +0 0", "Turn 2 takes X?, which its rack AEGKNOT lacks."),
    ],
)
def test_a_line_that_is_at_odds_with_itself_gets_a_note(line, note):
    assert read_position(OPENING + line, None).notes == (note,)


@pytest.mark.parametrize("points", ["--13", "-+13", "++13"])
def test_points_with_a_doubled_sign_are_refused(points):
    with pytest.raises(InputError, match="A turn is written like"):
        read_position(f"{OPENING}>Ivo: AEGKNOT G7 E.K {points} 13", None)


def test_a_penalty_may_have_a_plus_before_its_minus():
    record = f"{OPENING}>Mara: BER (time) +-10 12"
    assert read_position(record, None).position.scores == (0, 12)  # Ivo is to move


def test_leftover_tiles_in_small_letters_still_end_the_game():
    position = read_position(f"{OPENING}>Mara: (aek) +14 36", None).position
    assert position.final_scores == (36, 0)
