"""Piece files and boards, as people save them."""

import io
from contextlib import suppress
from itertools import permutations

import pandas
import pytest
from hypothesis import given, strategies as st

from edgematch.edges.formats import read_et2, read_pieces, write_et2, write_pieces
from edgematch.edges.generator import generate
from edgematch.edges.solutions import Solver
from pentomata import InputError, edges
from tests.reference import DATA

SOLVED = generate("3x4", None, None, 1)
CLEAN, BOARD = write_pieces(SOLVED), write_et2(SOLVED)
BARE = CLEAN.split("\n", 1)[1]
ROWS = [line.split() for line in BARE.splitlines()]
TABLE = pandas.DataFrame(ROWS)


def numbered(header, layout):
    return "\n".join([header, *(layout.format(n, *row) for n, row in enumerate(ROWS, 1))]).encode()


SPELLINGS = {
    "no size": BARE.encode(),
    "size with x": f"3x4\n{BARE}".encode(),
    "size and colours": f"3 4 5\n{BARE}".encode(),
    "sizes over numbered rows": numbered("3,4,2,3", "{},{},{},{},{}"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "commas": ("3,4,,\n" + BARE.replace(" ", ", ")).encode(),
    "semicolons": CLEAN.replace(" ", ";").encode(),
    "blank lines": ("\n" + CLEAN.replace("\n", "\n \n")).encode(),
    "comments": ("# 2 2\n" + CLEAN.replace("\n", " # 1 2 3 4\n// more\n")).encode(),
    "titles": f"My puzzle, version 2\n\n{CLEAN}\nMade in 2024".encode(),
    "decimals": BARE.replace(" ", ".0 ").encode(),
    "numbered": "\n".join(f"{n}: {' '.join(row)}" for n, row in enumerate(ROWS, 1)).encode(),
    "pandas": TABLE.to_csv().encode(),
    "pandas without its index": TABLE.to_csv(index=False).encode(),
    "pandas, printed": TABLE.to_string().encode(),
    "pandas, saved twice": pandas.read_csv(io.StringIO(TABLE.to_csv()))
    .to_csv(index=False)
    .encode(),
    "R's write.csv": numbered('"","V1","V2","V3","V4"', '"{}",{},{},{},{}'),
    "R's write.table": numbered('"X1" "X2" "X3" "X4"', '"{}" {} {} {} {}'),
    "R, printed": numbered("     [,1] [,2] [,3] [,4]", "[{},] {} {} {} {}"),
    "compass": numbered("id,N,E,S,W", "{0},{3},{4},{1},{2}"),
    "numpy": "\n".join(" ".join(f"{int(n):.18e}" for n in row) for row in ROWS).encode(),
    "header": "\n".join(
        ["Top,Right,Bottom,Left", *(",".join(row[2:] + row[:2]) for row in ROWS)]
    ).encode(),
}


def changed(text, number, line):
    lines = text.splitlines()
    lines[number - 1] = line
    return "\n".join(lines)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_of_a_piece_file(tmp_path, spelling):
    (tmp_path / "p.txt").write_bytes(SPELLINGS[spelling])
    puzzle = edges.Puzzle(tmp_path / "p.txt")
    assert (puzzle.rows, puzzle.cols, tuple(puzzle.pieces.values())) == (3, 4, SOLVED.pieces)


@pytest.mark.parametrize("size", [None, "3x4"])
def test_the_count_tells_a_header_of_numbers_from_a_piece(size):
    assert read_pieces(f"0,1,2,3\n{BARE}", "f", size).pieces == SOLVED.pieces
    on_rim = next(row for row in ROWS if row.count("0") == 1)
    text = "\n".join(["0,1,2,3", *(",".join(row) for row in ROWS if row is not on_rim)])
    assert read_pieces(text, "f", size).pieces[0] == (0, 1, 2, 3)


def test_a_line_that_may_be_either_is_told_of(cli, tmp_path):
    (tmp_path / "p.csv").write_text(f"0,1,2,3\n{BARE}")
    result = cli("edges", "show", tmp_path / "p.csv", "--board", "3x3", "--json")
    assert result.json()["pieces"] == 13 and "is read as a piece" in result.err


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("sides-nswe.txt", "north, south, west, east"),
        ("one-number-size.txt", ""),
        ("borderless.csv", "border sides"),
    ],
)
def test_other_programs_piece_files(cli, name, note):
    result = cli("edges", "solve", DATA / "puzzles" / name, "--count", "--json")
    assert result.json()["solutions"] == 4 and note in result.err


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_columns_in_any_order_give_the_same_puzzle(order):
    for seed in range(8):
        board = generate("3x4", None, None, seed)
        text = "".join(" ".join(str(piece[n]) for n in order) + "\n" for piece in board.pieces)
        counts = [
            Solver(each, 0, count=True).run().solutions
            for each in (board.with_placed({}), read_pieces(text, "f"))
        ]
        assert counts[0] == counts[1] > 0


def test_an_order_that_the_borders_do_not_settle_is_refused():
    with pytest.raises(InputError, match=r"opposite sides.*header"):
        read_pieces("0 1 0 1\n" * 4, "f")


def test_the_option_overrides_the_size_line():
    assert read_pieces(CLEAN, "f", "4x3").size == "4x3"
    assert read_pieces("9 9\n" + BARE, "f", "3x3").size == "3x3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(CLEAN, 5, "1 2 3"), "Line 5 of f should have the 4 colours of a piece, but has 3"),
        (changed(CLEAN, 5, "1 2 3 4 5"), "Line 5 .* but has 5"),
        (changed(CLEAN, 5, "1 2 -3 4"), "Line 5 of f has '-3'"),
        (changed(CLEAN, 5, "1 2 3.5 4"), "Line 5 of f has '3.5'"),
        (changed(CLEAN, 5, "lost piece"), "Line 5 of f has 'lost'"),
        (changed(BARE, 1, "#N/A,2,3,4"), "Line 1 of f has '#N/A'"),
        (changed(BARE, 1, "red 2 3 4"), "Line 1 of f has 'red'"),
        (changed(CLEAN, 13, ""), "3x4 board needs 12 pieces, but f has only 11"),
        (changed(BARE, 12, ""), "11 pieces of f.*--board"),
        ("27 3\n" + BARE, "2 to 26 rows"),
        ("# nothing\n", "no pieces in f"),
        ("1 2 3 4\n" * 1000, "Line 1000 of f passes the limit"),
        ("2 2\n" + "".join(f"{n} 0 0 0\n" for n in range(101)), "100 colours"),
        ("\n" * 600_000, "at most 200,000 characters"),
    ],
    ids=range(14),
)
def test_bad_piece_files(text, message):
    with pytest.raises(InputError, match=message):
        read_pieces(text, "f")


def test_spellings_of_a_board():
    partial = SOLVED.without((1, 1))
    text = write_et2(partial)
    for spelling in text, f"Best so far\n\n{text}# the end", ",".join(text.split(" ")):
        assert read_et2(spelling, "f", SOLVED) == partial


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1/0 2/0 3/0 4/0\n5/0 2/1 ---/- ---/-", "Line 2 of f puts 2/1 on B2, but .* on A2"),
        (changed(BOARD, 1, "1/4 2/0 3/0 4/0"), "Line 1 of f puts 1/4 on A1, but a rotation"),
        (changed(BOARD, 1, "13/0 2/0 3/0 4/0"), "on A1, but the pieces are numbered from 1 to 12"),
        (changed(BOARD, 2, "1 2/0 3/0 4/0"), "Line 2 of f has '1'"),
        (changed(BOARD, 3, "---/- " * 5), "Line 3 of f has 5 entries, but the board is 3x4"),
        (BOARD + "---/- " * 4, "Line 4 of f is row 4 of 4, but the board is 3x4"),
        (changed(BOARD, 3, ""), "Line 2 of f ends after row 2, but the board is 3x4"),
        ("", "no board in f"),
    ],
    ids=range(8),
)
def test_bad_boards(text, message):
    with pytest.raises(InputError, match=message):
        read_et2(text, "f", SOLVED)


def mutations(text):
    """The text with a stretch replaced, or anything at all."""
    places = st.integers(0, len(text))
    noise = st.text("0123456789 /-\n,#x.", max_size=6) | st.text(max_size=4)
    spliced = st.builds(
        lambda at, cut, new: text[:at] + new + text[at + cut :], places, st.integers(0, 9), noise
    )
    return spliced | st.text()


@given(mutations(CLEAN))
def test_any_piece_file_gives_a_puzzle_or_an_error(text):
    with suppress(InputError):
        board = read_pieces(text, "f")
        assert read_pieces(write_pieces(board), "f") == board
        assert Solver(board, 0).run().finished


@given(mutations(BOARD))
def test_any_board_file_gives_a_board_or_an_error(text):
    with suppress(InputError):
        board = read_et2(text, "f", SOLVED)
        assert read_et2(write_et2(board), "f", SOLVED) == board
        assert Solver(board, 0).run().finished
