import contextlib
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from automata.model.regions import connected_regions
from pentomata import InputError, Run, read_board
from strategies.running.options import board_name
from tests import naive
from tests.boards import seeds, starts
from tests.commands import WINDOWS
from tests.reference import DATA, FIGURES

EXPECTED = json.loads((DATA / "inputs" / "expected.json").read_text())
ROWS = (DATA / "inputs" / "clean.txt").read_text().split()
NEAR_MISS = read_board(FIGURES["near_miss"]["tiling"])


@pytest.mark.parametrize(
    "name", [name for name in EXPECTED if name != "about" and "tiling" in EXPECTED[name]]
)
def test_sample_files(name):
    assert read_board(DATA / "inputs" / name) == read_board(EXPECTED[name]["tiling"])


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("ambiguous.txt", ["P region at row 1, column 1 splits in more than one way"]),
        ("short-row.txt", ["59 squares", "multiple of 5", "row 3 is shorter than the others"]),
        ("inverted.txt", ["3 squares", "dots", "--squares " + ('"#"' if WINDOWS else "'#'")]),
        ("empty.txt", ["holds no board"]),
    ],
)
def test_sample_files_that_are_refused(cli, name, phrases):
    message = cli("run", DATA / "inputs" / name).refusal()
    assert all(phrase in message for phrase in phrases), message


def test_the_suggested_mark_works():
    board = read_board(DATA / "inputs" / "inverted.txt", squares="#")
    assert board.line() == "##...#/....../......"


def test_a_tile_is_not_suggested_as_the_mark_of_the_board(cli):
    assert "--squares" not in cli("solve", "IIIII/.###.").refusal()
    assert "--squares X" in cli("solve", "XXXXX./XXXXX.").refusal()


def test_a_slip_of_the_hand_is_not_read_in_silence(cli):
    result = cli("show", "/".join(ROWS).replace("VVVZ", "VVVq"))
    assert "'q' at row 1, column 10 stands alone" in result.err


def numbers(row):
    return [str(sorted(set("".join(ROWS))).index(mark) + 1) for mark in row]


SPELLINGS = {
    "tabs": ["\t".join(row) for row in ROWS],
    "quoted fields": [",".join(f'"{mark}"' for mark in row) for row in ROWS],
    "quoted rows": [f'"{row}",' for row in ROWS],
    "comma and space": [", ".join(row) for row in ROWS],
    "pandas": [",0,1,2,3,4,5,6,7,8,9", *(f"{i}," + ",".join(row) for i, row in enumerate(ROWS))],
    "spreadsheet title": ["Near miss;;;;;;;;;", *(";".join(row) for row in ROWS), "Total;12"],
    "markdown": [
        "|" + "|".join("ABCDEFGHIJ") + "|",
        "|---" * 10 + "|",
        *("| " + " | ".join(row) + " |" for row in ROWS),
    ],
    "box": ["┌" + "─" * 10 + "┐", *(f"│{row}│" for row in ROWS), "└" + "─" * 10 + "┘"],
    "code fence": ["```text", *ROWS, "```"],
    "title as wide as a row": ["Pentominos", *ROWS],
    "comment and footer": ["# found on Tuesday", *ROWS, "", "11 distinct shapes, 1 duplicate."],
    "empty rows": [line for row in ROWS for line in (row, "")],
    "tab indent": [f"\t{row}" for row in ROWS],
    "numbered": [f"{i}: {row}" for i, row in enumerate(ROWS, 1)],
    "both rulers": ["   1234567890", *(f"{i:2} {row}" for i, row in enumerate(ROWS, 1))],
    "spaced rulers": [
        "  1 2 3 4 5 6 7 8 9 10",
        *(f"{i} " + " ".join(row) for i, row in enumerate(ROWS, 1)),
    ],
    "chess rulers": [
        "  a b c d e f g h i j",
        *(f"{6 - i} " + " ".join(row) for i, row in enumerate(ROWS)),
    ],
    "unaligned numbers": [" ".join(numbers(row)) for row in ROWS],
    "titled spaced": ["Solution 3 of 8", *(" ".join(row) for row in ROWS)],
    "titled line": ["A near miss:", "/".join(ROWS)],
    "colour codes": [f"\x1b[1;31m{row}\x1b[0m" for row in ROWS],
    "decimals": [",".join(f"{number}.0" for number in numbers(row)) for row in ROWS],
    "underlined title": ["Board", "*****", *ROWS],
    "ruler on the right": [f"{row} {i}" for i, row in enumerate(ROWS, 1)],
    "lettered rows": [" ".join(label + row) for label, row in zip("abcdef", ROWS, strict=True)],
    "boxes": ["".join(f"[{mark}]" for mark in row) for row in ROWS],
    "S for N": [row.replace("N", "S") for row in ROWS],
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_other_spellings(name):
    assert read_board("\n".join(SPELLINGS[name]) + "\n") == NEAR_MISS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "b").write_bytes("\r\n".join(["Pièces:", *ROWS]).encode(encoding))
    assert read_board(tmp_path / "b") == NEAR_MISS


def test_utf_16_without_a_mark_is_refused_by_name(tmp_path):
    (tmp_path / "b").write_bytes("\n".join(ROWS).encode("utf-16-le"))
    with pytest.raises(InputError, match="UTF-16 without a byte-order mark"):
        read_board(tmp_path / "b")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("abcde\nabcde\nabcde\nabcde\nabcde\n", "/".join(["abcde"] * 5)),  # not a ruler
        ("1 1 1 1 1\n2 2 2 2 2\n3 3 3 3 3\n", "aaaaa/bbbbb/ccccc"),  # nor are these
        ("1 2 3\n1 2 3\n1 2 3\n1 2 3\n1 2 3\n", "/".join(["abc"] * 5)),
        (" x\nxxx\n x\n", "#.#/.../#.#"),
        ("  *\n* * *\n  *\n", "#.#/.../#.#"),
        (",x,\nx,x,x\n,x,\n", "#.#/.../#.#"),
        ("# #\n###\n", ".#./..."),
        ("0 1 0\n1 1 1\n0 1 0\n", "#.#/.../#.#"),
        ("##.## 1\n#...# 2\n##.## 3\n", "##.##/#...#/##.##"),
        ("Board\n#####\n######\n", "......"),
        ("[ ][ ]\n   [ ]\n", "../#."),
        ("../../..", "../../.."),
        ("010/111/010", "#.#/.../#.#"),
        ("111 2\n11 22\n   22\n", "PPP#P/PP#PP/###PP"),
    ],
)
def test_pictures_that_could_be_mistaken(text, line):
    assert read_board(text).line() == line


@given(starts(), seeds, st.integers(0, 60))
def test_text_reads_back(start, seed, events):
    run = Run(start, "wander", seed)
    run.advance(events)
    for tiling in start, run.tiling:
        assert read_board(f"{tiling}\n", tiling.size) == tiling
        assert read_board(board_name(tiling), tiling.size) == tiling


@pytest.mark.parametrize(
    ("board", "size"), [("40x60", 5), ("320x320", 2), ("30x30", 2), ("1x6", 6), ("300x1", 3)]
)
def test_large_and_thin_tilings_read_back(board, size):
    tiling = Run(board, "form", 1, size=size).finish().tiling
    assert read_board(f"{tiling}\n", size) == tiling


@given(seeds)
def test_regions_are_the_naive_ones(seed):
    marks = np.random.default_rng(seed).integers(-1, 2, (7, 9))
    regions = connected_regions(marks)
    found = {frozenset(map(tuple, np.argwhere(regions == n).tolist())) for n in regions[marks >= 0]}
    by_mark = ({*map(tuple, np.argwhere(marks == mark).tolist())} for mark in (0, 1))
    assert found == set().union(*map(naive.pieces, by_mark))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("aaaaaa/b.....", "has 6 squares, but a tile has 5"),
        ("XXXXX/XXXXX", "does not split into X tiles"),
        ("aaaaaa/bbbccc/bbbccc", "add --size 6"),
        ("IIIII\nfrozen: 2,1", "2,1, which is in no full tile"),
        ("IIIII\nfrozen: all", "ROW,COL"),
        (
            "\n".join([*ROWS[:3], "And the rest of it", *ROWS[3:]]),
            "Row 4 of the picture looks like words",
        ),
        ("<board><square row='0' col='x'/></board>\n", "needs a col"),
        ("<board>\n", "not well formed"),
        ("<!DOCTYPE b [<!ENTITY a 'a'>]><board/>\n", "DOCTYPE"),
        ("n/a,1,1\n0,1,1\n", "'n/a' at row 1, column 1 is not the mark of a tile"),
        ("Buy some milk\n", "looks like words"),
        (". . .\n. . .\n. ..\n", "not spaced out like the others"),
        ("IIIII\n# frozen 2,1", "in no full tile"),
        ("boards/mine", "no file"),
        ("board", "no file"),
        ("..../...", "rows of equal length"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read_board(text)


@pytest.mark.parametrize(
    "text",
    [
        "1001x1000",
        "999999999x999999999",
        "." * 5_000_000 + "\n",
        ("." * 1200 + "\n") * 1200,
        "." * 100_000 + "\n" + ".\n" * 100_000,
        "1," * 3_000_000 + "\n",
        ".\n" * 3_000_000,
        "<board><square row='99999999' col='99999999'/></board>\n",
    ],
    ids=lambda text: text[:12],
)
def test_a_board_past_the_limit_is_refused_without_a_large_allocation(text):
    tracemalloc.start()
    with pytest.raises(InputError, match="limit"):
        read_board(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(17 << 20)
    with pytest.raises(InputError, match="16 MB"):
        read_board(tmp_path / "big")


FRAGMENTS = [
    *'.#xIP01 ,;\t\n\n/|+-"',
    "frozen:",
    "12",
    "1,1",
    "IIIII",
    "<board>",
    "²",
    "٣",
    "\r",
    "1.0",
]


@settings(max_examples=600)
@given(
    st.one_of(
        st.binary(),
        st.text().map(str.encode),
        st.lists(st.sampled_from(FRAGMENTS)).map(lambda p: "".join(p).encode()),
    )
)
def test_any_bytes_give_a_board_or_a_clear_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(data)
    for source in path, data.decode(errors="replace").replace("-", "+"):
        with contextlib.suppress(InputError):
            tiling = read_board(source)
            assert tiling.squares > 0 and read_board(f"{tiling}\n") == tiling


@pytest.mark.parametrize(("board", "size"), [("7x8", 7), ("8x8", 8)])
def test_large_tiles_read_back_with_their_size(cli, tmp_path, board, size):
    tiling = Run(board, "form", 1, size=size).finish().tiling
    (tmp_path / "t.txt").write_text(f"{tiling}\n")
    assert read_board(tmp_path / "t.txt", size) == tiling
    assert f"add --size {size}" in cli("show", tmp_path / "t.txt").refusal()


def test_the_line_of_shapes_stays_short(cli):
    last = cli("show", "octominoes").out.splitlines()[-1]
    assert last.endswith("K12 and 357 more.") and len(last) < 120


def test_a_first_row_as_long_as_the_title_is_no_underline(cli, tmp_path):
    (tmp_path / "board.txt").write_text("Board\n#####\n## ##\n#####\n")
    assert cli("show", tmp_path / "board.txt", "--json").json()["tiling"] == "...../..#../....."


def test_a_few_large_tiles_point_to_their_size(cli):
    assert "add --size 9" in cli("show", "aaabbbbb./aaabbbb../aaa......").refusal()
