"""`wordhive board` on finished games, played turns and whole records."""

import sys
from collections import Counter
from pathlib import Path

import pytest

from bot.solver import Board, Lexicon, board_moves
from bot.solver.tiles.exporting import write_gcg
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.turns import Turn

INPUTS = Path(__file__).parents[1] / "solver/inputs"
HONEY = Board.empty().play("8F", "HONEY")


def test_a_finished_game_has_its_final_score_a_review_and_no_move(wordhive, tmp_path):
    found = wordhive("board", INPUTS / "game-over.gcg", "--json", "--review-pictures", "out/new")
    assert (found["over"], found["scores"], found["warnings"]) == (True, [15, -12], [])
    assert (found["advice"], found["moves"], found["count"]) == ([], [], 0)
    assert found["review"]["leads"] == [22] * 6 + [27]
    mara, ivo = found["review"]["players"]
    assert (mara["player"], mara["graded"], ivo["best"] + ivo["near"]) == ("Mara", 4, 0)
    assert [missed["turn"] for missed in mara["missed"]][-2:] == [3, 5]
    pictures = {f"turn-{turn['turn']}.png" for turn in found["costliest"]} | {"lead.png"}
    assert {path.name for path in (tmp_path / "out/new").iterdir()} == pictures
    assert len(pictures) == 4
    printed = wordhive("board", INPUTS / "game-over.gcg")
    assert ("is over, 15 to -12" in printed, "Best:" in printed) == (True, False)
    assert "over" in wordhive("board", INPUTS / "game-over.gcg", "--played", "pass", code=2)


def test_a_review_shows_a_progress_bar_only_in_a_terminal(wordhive, monkeypatch):
    assert "Reviewing" not in wordhive("board", INPUTS / "record.gcg")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "Reviewing" in wordhive("board", INPUTS / "record.gcg")


def test_the_advice_uses_the_scoreless_turns_and_their_rack(wordhive):
    found = wordhive("board", INPUTS / "scoreless-count.cgp", "--json")
    best = found["advice"][0]
    assert (found["over"], best["move"], best["swap"], best["chance"]) == (False, None, "", 1)
    theirs = (INPUTS / "their-rack.cgp").read_bytes()
    known, unknown = (
        wordhive("board", "-", "--json", stdin=text)
        for text in (theirs, theirs.replace(b"EIQSUZ?", b""))
    )
    assert known["their_tiles"] == "EIQSUZ?"
    assert known["advice"] != unknown["advice"]


def test_with_one_tile_in_the_bag_the_advice_counts_its_draws(wordhive):
    # Only CAT can be played. It then wins if it draws the S, for CATS, and not if they hold that.
    rack, unseen = "CJKQVVX", "SIIIUUUU"
    spare = Counter(tile_game("wwf").counts) - Counter(rack + unseen + "AT")
    heap = "".join(spare.elements()).replace("?", "e")
    squares = [divmod(number, 15) for number in range(len(heap) - 1)] + [(6, 7)]
    board = Board.empty().play("8H", "AT").with_tiles(dict(zip(squares, heap, strict=True)))
    Path("words.txt").write_text("AT\nCAT\nCATS\n")

    def draws_after_cat(*options):
        options += ("--words", "words.txt", "--score", "291-300", "--json")
        advice = wordhive("board", "-", rack, *options, stdin=str(board).encode())["advice"]
        return next(choice["draws"] for choice in advice if choice["move"])

    counted = {"wins": 1, "ties": 0, "losses": 7, "total": 8, "is_proven": True}
    assert draws_after_cat("--seconds", 60) == counted
    assert draws_after_cat() is None


def test_a_played_turn_is_graded(wordhive):
    def run(*options, code=0):
        return wordhive("board", "-", "EIIMOSV", *options, stdin=str(HONEY).encode(), code=code)

    found = run("--played", "MOVIE 7I", "--json")
    worths = [choice["worth"] for choice in found["advice"]]
    (movie,) = (c for c in found["advice"] if c["move"] and c["move"]["word"] == "MOVIE")
    played = found["played"]
    assert (played["points"], played["rank"]) == (26, worths.index(movie["worth"]) + 1)
    assert played["loss"] == pytest.approx(worths[0] - movie["worth"], abs=0.011)
    assert "Played: Swap IV for 0, number " in run("--played", "-vi")
    assert "rack EIIMOSV lacks" in run("--played", "HAZE F8", code=2)


def test_no_pass_is_listed_beside_good_moves(wordhive):
    found = wordhive("board", "-", "DEILNO?", "--json", stdin=str(HONEY).encode())
    assert [bool(choice["move"]) for choice in found["advice"]] == [True] * 10


def test_a_board_that_no_game_could_reach_gets_no_advice(wordhive):
    grid = str(HONEY.with_tiles({(0, 0): "A", (0, 1): "T"})).encode()
    found = wordhive("board", "-", "AEINRST", "--json", stdin=grid)
    assert (found["advice"], found["over"]) == ([], False)
    assert "Nothing joins A1, B1" in found["warnings"][0]
    assert "Use a dot" in wordhive("board", INPUTS / "letter-for-empty.txt", "AEINRST", code=2)


def test_the_tiles_kept_from_a_records_last_turn_are_not_advised_on_as_a_rack(wordhive):
    record = b">Mara: BELMPRU 8F PLUMB +22 22\n>Ivo: AEGKNOT G7 E.K +13 13\n"
    found = wordhive("board", "-", "--json", stdin=record)
    assert (found["tiles"], found["advice"], found["moves"]) == ("", [], [])
    assert "does not give your rack" in found["warnings"][0]
    assert wordhive("board", "-", "--json", stdin=record + b"#rack1 AEINRST\n")["advice"]


def test_advice_on_the_opponents_turn_says_so(wordhive):
    position = b"15/15/15/15/15/15/15/5PLUMB5/15/15/15/15/15/15/15 /AEINRST 0/22 0 me 2;"
    found = wordhive("board", "-", "--json", stdin=position)
    assert (found["tiles"], found["scores"]) == ("AEINRST", [22, 0])
    assert "their turn" in found["warnings"][0]


def top(position):
    moves = board_moves(Lexicon.standard(), position.board, position.rack)[:1]
    return Turn(None, moves[0].tiles) if moves else Turn(None)


def test_an_endgame_is_not_searched_with_a_tile_left_off_the_rack(wordhive):
    match = next(match for match in play_match(tile_game("wwf"), 7, (top, top)) if not match.bag)
    position = match.seen_by(match.mover)
    options = (position.rack[1:], "--seconds", 60, "--json")
    found = wordhive("board", "-", *options, stdin=write_gcg(match.history).encode())
    assert "You hold more than those 6 tiles" in found["warnings"][-1]
    assert found["advice"][0]["margin"] is None


def test_the_record_of_a_whole_match_loads_with_its_result(wordhive, tmp_path):
    *_, match = play_match(tile_game("wwf"), 7, (top, top))
    record = write_gcg(match.history.flipped(), ("Zoë 🐝", "A former player"))
    (tmp_path / "game.gcg").write_text(record, encoding="utf-8")
    found = wordhive("board", "game.gcg", "--json")
    assert (found["over"], found["warnings"]) == (True, [])
    assert found["scores"] == list(reversed(match.position.final_scores))
