"""Boards as people type and save them, and as other tools write them."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.solver import Board, InputError
from bot.solver.tiles.boardtext import labelled, read_board
from bot.solver.tiles.exporting import write_cgp
from bot.solver.tiles.games import tile_games
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.reading import read_position
from bot.solver.words.textfile import decode

INPUTS = Path(__file__).with_name("inputs")
BOARD = Board.empty().play("8F", "HONEy").play("F8", "HIVE")
GRID = str(BOARD)
BOARDS = {
    "dashes": GRID.replace(".", "-"),
    "underscores and crlf": GRID.replace(".", "_").replace("\n", "\r\n"),
    "phone punctuation": GRID.replace("...", "…"),
    "spaces": "\n".join(map(" ".join, BOARD.rows)),
    "commas": "\n".join(map(", ".join, BOARD.rows)),
    "empty cells": "\n".join(map(",".join, BOARD.rows)).replace(".", ""),
    "empty cells and labels": ",".join(" ABCDEFGHIJKLMNO")
    + "".join(f"\n{n},{','.join(row)}" for n, row in enumerate(BOARD.rows, 1)).replace(".", ""),
    "tabs": "\n".join(map("\t".join, BOARD.rows)).replace(".", ""),
    "labels": labelled(BOARD.game, BOARD.rows),
    "tight labels": "\n".join(f"{n}{row}" for n, row in enumerate(BOARD.rows, 1)),
    "labels from 0": "\n".join(f"{n} {row}" for n, row in enumerate(BOARD.rows)),
    "labels of one digit": "\n".join(f"{n % 10} {row}" for n, row in enumerate(BOARD.rows, 1)),
    "fence": f"```text\n{GRID}\n```",
    "tight fence": f"```{GRID}```",
    "title": f"Game with Sam\n\n{GRID}\n\n",
    "borders": "-" * 31
    + "".join(f"\n{n:>2}|{' '.join(row)}|" for n, row in enumerate(BOARD.rows, 1))
    + "\n"
    + "-" * 31,
    "markdown": "|"
    + "---|" * 15
    + "".join(f"\n| {' | '.join(row)} |" for row in BOARD.rows).replace(".", " "),
    "letters for rows": "\n".join(
        f"{label} {' '.join(row)}" for label, row in zip("ABCDEFGHIJKLMNO", BOARD.rows, strict=True)
    ),
    "one line, numbered": " ".join(f"{n}. {row}" for n, row in enumerate(BOARD.rows, 1)),
    "one line, unbroken": GRID.replace("\n", ""),
    "one line": GRID.replace("\n", " "),
    "one line with labels": labelled(BOARD.game, BOARD.rows).replace("\n", " "),
}


@pytest.mark.parametrize("text", BOARDS.values(), ids=BOARDS)
def test_a_board(text):
    assert Board.parse(text) == BOARD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_saved_board(encoding):
    for text in BOARDS.values():
        assert decode(text.encode(encoding)) == text


def in_a_sheet(board, above=0, below=0, left=0, right=0, labels=None):
    margin = "." * len(board.rows)
    rows = [margin] * above + list(board.rows) + [margin] * below
    lines = [",".join("." * left + row + "." * right).replace(".", "") for row in rows]
    for place, label in enumerate(labels or (), above):
        lines[place] = f"{label},{lines[place]}"
    return "\n".join(lines)


@pytest.mark.parametrize(("above", "below"), [(1, 0), (0, 1), (2, 3)])
def test_empty_rows_around_a_table_do_not_move_its_tiles(above, below):
    assert Board.parse("Game with Sam,,\n" + in_a_sheet(BOARD, above, below)) == BOARD


@pytest.mark.parametrize(("left", "right"), [(1, 0), (0, 1), (2, 3)])
def test_empty_columns_around_a_table_do_not_move_its_tiles(left, right):
    board = Board.empty().play("H6", "HONEY")
    assert Board.parse(in_a_sheet(board, left=left, right=right)) == board


@pytest.mark.parametrize("margin", [{"left": 1}, {"right": 1}, {"above": 1, "left": 1}])
def test_a_table_that_could_hold_its_board_in_two_places_is_refused(margin):
    with pytest.raises(InputError, match="can't tell which 15 by 15"):
        Board.parse(in_a_sheet(BOARD, **margin))


@pytest.mark.parametrize("labels", [range(1, 16), "ABCDEFGHIJKLMNO"])
def test_row_labels_show_where_a_tables_board_is(labels):
    assert Board.parse(in_a_sheet(BOARD, above=1, below=1, right=1, labels=labels)) == BOARD


@pytest.mark.parametrize("wrapping", ["```text\n{}\n```", "sep=,\n{}", "\u200b{}", "“{}”"])
@pytest.mark.parametrize("title", ["# Crossplay", "Crossplay with Sam"])
@pytest.mark.parametrize("board", [GRID, write_cgp(Position(BOARD)).split()[0]])
def test_a_title_names_the_game_however_it_is_wrapped(wrapping, title, board):
    position, notes, _ = read_position(wrapping.format(f"{title}\n{board}"), None)
    assert (position.board.game.name, position.board.rows, notes) == ("crossplay", BOARD.rows, ())


def test_a_lower_case_grid_has_no_blanks():
    for typed in (
        GRID.lower(),
        GRID.lower().replace("honey", "Honey"),
        labelled(BOARD.game, BOARD.rows).lower().replace("\n", " "),
    ):
        assert str(Board.parse(typed)) == GRID.upper()


def numbered(numbers):
    return "\n".join(f"{number} {BOARD.rows[number - 1]}" for number in numbers)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (numbered([*range(1, 9), 10, 9, *range(11, 16)]), "Row 10 comes after row 8"),
        (numbered([*range(1, 10), 9, *range(11, 16)]), "Row 9 comes after row 9"),
        (numbered([1, 2, *range(4, 16)]), "Row 4 comes after row 2"),
        (numbered([1, *range(10, 16), *range(2, 10)]), "Row 10 comes after row 1"),
        (numbered(range(15, 0, -1)), "Row 14 comes after row 15"),
        (GRID.replace("HONEy", "HONE"), "Row 8 has 14 squares"),
        (BOARDS["one line"].replace(".HONEy", "HONEy").replace("V", "V."), "Row 8 has 14"),
        (BOARDS["empty cells"].replace("H", ",H"), "Row 8 has 16"),
        ("Game against Anna\n" + GRID[:-16], "Row 15 is missing"),
        (BOARDS["spaces"].replace("\n", " ")[2:], "224 squares on one line"),
        (GRID[:-16], "Row 15 is missing"),
        (GRID + "\n" + "." * 15, "Row 16 is extra"),
        (GRID.replace("V", "?"), "Row 10 has “\\?”"),
        (str(Board.empty("wwf_fast"))[1:], "Row 1 has 10 squares"),
        ((INPUTS / "letters-not-tiles.txt").read_text(), "marks premium squares with letters"),
        ("15/" * 7 + "5MANGO4/" + "15/" * 6 + "15 A/ 0/0 0", "Row 8 has 14"),
        ("15/" * 14 + "15 A/ 0/0 0 ld german;", "“german” tiles"),
        ("21/" * 20 + "21 A/ 0/0 0 bdn SuperCrosswordGame;", "which I don't know"),
        (("15/" * 14 + "15 A/ 0/0 0\n") * 2, "several CGP positions"),
    ],
)
def test_a_wrong_board_names_the_row(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)


MANGO = Board.empty("scrabble").play("8F", "MANGO").play("F8", "MELTs")


def with_premiums(board, marks, plain, joint):
    marks = dict(zip(("2L", "3L", "2W", "3W"), marks, strict=True))
    return [
        joint.join(
            tile.strip(".") or marks.get(kind, plain) for tile, kind in zip(*row, strict=True)
        )
        for row in zip(board.rows, board.game.premiums, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("board-symbols.txt", MANGO),
        ("game-record.cgp", MANGO),
        ("boxed-board.txt", Board.empty("wwf_fast").play("6D", "PLUM")),
        ("capital-blank.txt", Board.empty().play("8F", "QUaRTZ").play("K8", "ZEBRA")),
    ],
)
def test_a_board_from_elsewhere_with_its_game_given_or_not(name, board):
    text = (INPUTS / name).read_text()
    assert Board.parse(text) == Board.parse(text, board.game.name) == board


@pytest.mark.parametrize("board", [BOARD, MANGO], ids=lambda board: board.game.name)
def test_premiums_written_in_any_symbols_are_empty_squares_and_name_the_game(board):
    boxed = with_premiums(board, "'\"-=", " ", " ")
    for lines in (
        with_premiums(board, "23@#", ".", ""),
        [f"{n:>2} {row}" for n, row in enumerate(with_premiums(board, "23@#", ".", " "), 1)],
        with_premiums(board, ("DL", "TL", "DW", "TW"), "", ","),
        with_premiums(board, ("2L", "3L", "2W", "3W"), "..", " "),
        ["   " + " ".join("ABCDEFGHIJKLMNO"), "   " + "-" * 30]
        + [f"{n:>2}|{row} |  Bag: 3" for n, row in enumerate(boxed, 1)],
    ):
        assert Board.parse("\n".join(lines)) == board
    with pytest.raises(InputError, match=f"That is a {board.game.title} board, not Crossplay"):
        Board.parse("\n".join(lines), "crossplay")


def test_a_capital_that_a_phone_may_have_typed_is_in_doubt():
    assert read_board(GRID.lower().replace("v", "V"), None).doubtful == {(9, 5)}
    assert read_board(GRID, None).doubtful == set()


@pytest.mark.parametrize("game", tile_games())
def test_an_export_loads_as_the_same_game(game):
    middle = Board.empty(game).center[0]
    board = Board.empty(game).play(f"{middle + 1}E", "HONEy")
    position = Position(board, "AB?", (-3, 20), Side.ME, their_rack="QU", scoreless=2)
    cgp = write_cgp(position)
    grid = labelled(board.game, board.rows)
    for text in (cgp, f"```\n{cgp}\n```", grid, grid.replace("\n", " ")):
        assert Board.parse(text) == board
    theirs = replace(position, turn=Side.THEM)
    assert " QU/AB? 20/-3 2 " in write_cgp(theirs)
    assert read_position(cgp, None) == (position, (), None)
    assert read_position(write_cgp(theirs), None) == (theirs, (), None)


@pytest.mark.parametrize(
    "title", ["Words With Friends - Sam", "Words with friends 2", "# Scrabble night"]
)
@pytest.mark.parametrize("game", ["wwf", "wwf_fast"])
def test_a_title_is_only_a_hint_of_the_game(title, game):
    assert Board.parse(f"{title}\n{Board.empty(game)}", game) == Board.empty(game)
    assert Board.parse(f"Scrabble with Sam\n{GRID}").game.name == "scrabble"


@pytest.mark.parametrize(
    ("tiles", "rack", "faults"),
    [
        ({}, "Z?", []),
        ({(7, 10): "s"}, "?", ["The board and rack have 3 blanks, and Words With Friends has 2."]),
        ({(7, 10): "Z", (7, 11): "Z"}, "", ["The board has 2 of Z, and Words With Friends has 1."]),
        ({(0, 0): "A", (0, 1): "T"}, "", ["Nothing joins A1, B1 to the other tiles."]),
        ({(7, 7): "."}, "", ["No tile covers the center, H8."]),
    ],
)
def test_a_board_is_checked_against_the_tiles_and_for_connection(tiles, rack, faults):
    assert Position(BOARD.with_tiles(tiles), rack).faults() == faults
