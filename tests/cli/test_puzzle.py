import pytest


@pytest.mark.parametrize("game", ["wwf", "scrabble"])
def test_a_dealt_position_has_the_same_best_move_in_wordhive_board(wordhive, game):
    dealt = wordhive("puzzle", "--count", 2, "--seed", 7, "--game", game, "--json")
    assert list(dealt) == ["puzzles"]
    assert len(dealt["puzzles"]) == 2
    for puzzle in dealt["puzzles"]:
        assert list(puzzle) == ["game", "board", "tiles", "best"]
        assert list(puzzle["best"]) == ["at", "word", "points", "blanks"]
        grid = "\n".join(puzzle["board"]).encode()
        found = wordhive("board", "-", puzzle["tiles"], "--game", game, "--json", stdin=grid)
        assert found["warnings"] == []
        assert puzzle["best"].items() <= found["moves"][0].items()
        assert found["moves"][1]["points"] <= puzzle["best"]["points"] - 8


def test_a_seed_repeats_its_positions_as_json_and_as_text(wordhive):
    (first,) = wordhive("puzzle", "--seed", 0, "--json")["puzzles"]
    assert wordhive("puzzle", "--seed", 0, "--count", 2, "--json")["puzzles"][0] == first
    one, minus_one = (wordhive("puzzle", "--seed", seed, "--json")["puzzles"] for seed in (1, -1))
    assert [first] != one != minus_one
    best = first["best"]
    lines = f"Rack: {first['tiles']}\nBest: {best['word']} at {best['at']} for {best['points']}"
    assert lines in wordhive("puzzle", "--seed", 0)


@pytest.mark.parametrize("count", ["0", "-1", "10001", "many", "1.5"])
def test_a_bad_count_is_refused(wordhive, count):
    assert "'--count'" in wordhive("puzzle", "--count", count, code=2)


def test_a_game_whose_tiles_are_not_known_is_refused(wordhive):
    assert "are not known" in wordhive("puzzle", "--game", "wwf_fast", code=2)
