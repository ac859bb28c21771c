"""Layouts that other programs write: each is read right, or refused by name."""

import json
import re

import numpy as np
import pandas
import pytest
from hypothesis import given, settings, strategies as st

from automata.model.tiling import Tiling
from automata.text.reading import tiling_of_line
from pentomata import InputError, Run, count, read_board
from tests.reference import DATA

LAYOUTS = DATA / "layouts"
SOLUTION = "UUULLLLPPP/UXULWNNPPI/XXXWWZNNNI/TXWWFZZZVI/TTTYFFFZVI/TYYYYFVVVI"
HOLED = "WYYYYVVV/WW#YPPNV/IWWZPPNV/IZZZP#NN/IZFTTTXN/I#FFTXXX/IFFLTUXU/LLLL#UUU"
ROWS = SOLUTION.split("/")
NUMBERS = np.unique([list(row) for row in ROWS], return_inverse=True)[1].reshape(6, 10)


def text(*lines):
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("name", "line", "note"),
    [
        ("walls.txt", SOLUTION, ""),
        ("numpy.txt", SOLUTION, ""),
        ("grid.json", SOLUTION, ""),
        ("emoji.txt", SOLUTION, ""),
        ("java-plane.xml", "aaabb/aabbb", ""),
        ("axes.txt", SOLUTION, "labels"),
        ("two-solutions.txt", SOLUTION, "2 pictures"),
        ("ansi-blocks.txt", SOLUTION, "coloured blocks"),
        ("coordinates.txt", SOLUTION, "12 lines of coordinates"),
        ("dash-holes.txt", HOLED, "'-' as a hole"),
        ("dotted.txt", "aaabbbcccdd/aeabfggccdd/eeeffhgggij/keffhhhhiij/kkkklllljjj", "dots"),
        ("ring.rle", read_board("8x8-centre").line(), "RLE"),
    ],
)
def test_sample_files(cli, name, line, note):
    result = cli("show", LAYOUTS / name, "--json")
    assert read_board(result.json()["tiling"]) == read_board(line)
    assert note in result.err and bool(result.err) == bool(note)


def walls(rows, wide, labels=False, boxes=False):
    def at(row, col):
        inside = 0 <= row < len(rows) and 0 <= col < len(rows[0])
        return rows[row][col] if inside else "#"

    lines = []
    for row in range(len(rows) + 1):
        corners = middle = ""
        for col in range(len(rows[0]) + 1):
            right, down = at(row - 1, col) != at(row, col), at(row, col - 1) != at(row, col)
            left = at(row - 1, col - 1) != at(row, col - 1)
            up = at(row - 1, col - 1) != at(row - 1, col)
            box = " ╶╷┌╴─┐┬╵└│├┘┴┤┼"[right + 2 * down + 4 * left + 8 * up]
            corners += (box if boxes else "+") + (" ─" if boxes else " -")[right] * wide
            label = at(row, col) if labels and row < len(rows) and col < len(rows[0]) else ""
            middle += (" │" if boxes else " |")[down] + label.center(wide)
        lines += [corners.rstrip(), middle.rstrip()]
    return text(*lines)


def blocks(code, block, reset="\x1b[0m"):
    return text(*("".join(f"\x1b[{code};5;{n}m{block}" for n in row) + reset for row in NUMBERS))


def emoji(marks):
    return text(*("".join(marks[n] for n in row) for row in NUMBERS))


SPELLINGS = {
    "wide walls": walls(ROWS, 3),
    "walls with letters": walls(ROWS, 3, labels=True),
    "walls in box characters": walls(ROWS, 2, boxes=True),
    "box corners alone": text(*walls(ROWS, 1, boxes=True).split("\n")[::2]),
    "walls under a title": "Solution 1\n\n" + walls(ROWS, 2),
    "ruled table": text(
        *(line for row in ROWS for line in ("+---" * 10 + "+", "| " + " | ".join(row) + " |")),
        "+---" * 10 + "+",
    ),
    "numpy's repr": repr(NUMBERS.astype(np.int8)) + "\n",
    "numpy floats": f"{NUMBERS + 1.0}\n",
    "numpy, wrapped": np.array2string(NUMBERS, max_line_width=20) + "\n",
    "numpy letters": f"{np.array([list(row) for row in ROWS])}\n",
    "a list to a line": text(*(str(list(row)) for row in ROWS)),
    "braces": text("{", *(f"{{{', '.join(map(str, row))}}}," for row in NUMBERS), "}"),
    "an argument": str(NUMBERS.tolist()),
    "numpy.savetxt": text(*(" ".join(f"{n:.18e}" for n in row) for row in NUMBERS)),
    "pandas, printed": f"{pandas.DataFrame(NUMBERS)}\n",
    "R, printed": text(
        " ".join(f"[,{n + 1}]" for n in range(10)),
        *(f"[{n},] " + " ".join(map(str, row)) for n, row in enumerate(NUMBERS, 1)),
    ),
    "axes as on a plot": text(
        *(f"{' y'[n == 2]} {5 - n} | " + " ".join(row) for n, row in enumerate(ROWS)),
        "    +" + "-" * 20,
        "      0 1 2 3 4 5 6 7 8 9",
    ),
    "tuples": f"{[tuple(row) for row in ROWS]}\n",
    "JSON strings": json.dumps(ROWS) + "\n",
    "JSON, indented": json.dumps({"name": "mine", "grid": NUMBERS.tolist()}, indent=2),
    "our JSON": json.dumps({"tiling": SOLUTION, "shapes": {"F": 1}}) + "\n",
    "background colours": blocks(48, "  "),
    "single blocks": blocks(38, "█"),
    "spaced blocks": blocks(38, "■ "),
    "key caps": emoji([f"{n}\ufe0f\u20e3" for n in range(10)] + ["❤️", "™️"]),
    "skins, flags and families": emoji(
        [
            *("👍" + skin for skin in "🏻🏼🏽🏾🏿"),
            "👍",
            "🇫🇷",
            "🇫🇮",
            "👩\u200d👧",
            "👩\u200d👦",
            "👩",
            "👧",
        ]
    ),
    "named rows": text(*(f"row {n}: {row}" for n, row in enumerate(ROWS))),
    "named axes": text(
        "   x=0 1 2 3 4 5 6 7 8 9", *(f"y={n}  " + " ".join(row) for n, row in enumerate(ROWS))
    ),
    "row numbers that grow a digit": text(*(f"{n}: {row}" for n, row in enumerate(ROWS, 7))),
    "dots between": text(*(".".join(row) for row in ROWS)),
    "dots between rows too": ("." * 19 + "\n").join(".".join(row) + "\n" for row in ROWS),
    "brackets in the title": text("Pieces [[1, 2], [3, 4]]", *ROWS),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_other_spellings(name):
    assert read_board(SPELLINGS[name]).line() == SOLUTION


@pytest.mark.parametrize("hole", "-*_█")
@pytest.mark.parametrize("line", [HOLED, HOLED.replace("W", "."), read_board("8x8-centre").line()])
def test_holes_in_other_marks(line, hole):
    assert read_board(text(*line.replace("#", hole).split("/"))).line() == line


@pytest.mark.parametrize(
    ("picture", "line"),
    [
        ("*****/aaaaa", "aaaaa/bbbbb"),  # it is a whole tile
        ("**%/*%%", "aab/abb"),  # all tiles are signs
        (".I.I./" * 4 + ".I.I.", ".I.I./" * 4 + ".I.I."),
        ("UUU\nU.U\n...\nI.P\nIPP\nIPP\nI..\nI..\n", "UUU/U.U/.../I.P/IPP/IPP/I../I.."),
        ("[[1, 1, -1], [1, 1, 1]]\n", "PP#/PPP"),
        (" 1  1 -1\n 1  1  1\n", "PP#/PPP"),
        ("[[true, false], [true, true]]\n", ".#/.."),
        ("+-+-+\n| | |\n+-+-+\n", ".."),
        (walls(["#X#", "XXX", "#X#"], 1), "#X#/XXX/#X#"),
        (walls(HOLED.split("/"), 1, labels=True), HOLED),
        ("o$3o!\n", ".##/..."),
        ("x = 3, y = 2\nA$3A\n", ".##/..."),
        ("x = 3, y = 2, rule = B3/S23\n.A$3A!\n", "#.#/..."),
        ("x = 3, y = 1\n3o\n", "..."),
        ("True,False\nTrue,True\n", ".#/.."),
        ("TRUE;FALSE\nTRUE;TRUE\n", ".#/.."),
        (f"{pandas.DataFrame([[True, False], [True, True]])}\n", ".#/.."),
        ("[[np.True_, np.False_], [np.True_, np.True_]]", ".#/.."),
        ("1.0 1.0 nan\n1.0 1.0 1.0\n", "PP#/PPP"),
        ("1 1 NA\n1 1 1\n", "PP#/PPP"),
        ("1 1223\n111233\n", "a#abbc/aaabcc"),
        ("··#/···", "..#/..."),
        (text(*map("·".join, ROWS)), SOLUTION),
        (json.dumps(["··#", "···"]) + "\n", "..#/..."),
        ("111\n112\n222\n332\n333\n", "PPP/PPT/TTT/PPT/PPP"),  # no coordinates
        ("aaa\nbbb\ncde\n", "aaa/bbb/..."),  # as we save pieces of one square
        ("abc\ndef\nghi\n", ".../.../..."),
        ("aXbc/XXXd/eXfg", ".X../XXX./.X.."),
        ("a\nb\nc\nd\ne\n", "././././."),
        (text("abcdefghij", *ROWS), SOLUTION),
        ("abc\nUUU\nU#U\n", ".../UUU/U#U"),
        (f"1\n{text(*ROWS)}", SOLUTION),
    ],
)
def test_pictures_that_could_be_mistaken(picture, line):
    assert read_board(picture).line() == line


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("F: (0,1) (0,2) (1,0) (1,1) (2,1)\n", "list of coordinates"),
        ("[[0, 1], [0, 2], [1, 0], [1, 1], [2, 1]]\n", "list of coordinates"),
        ("x,y,piece\n0,1,F\n0,2,F\n1,0,F\n1,1,F\n2,1,F\n", "list of coordinates"),
        (blocks(38, "▀"), "half blocks"),
        (" _ _\n|_|_|\n", "Walls drawn with _"),
        ("x = 2, y = 1\n2B!\n", "RLE"),
        ("x = 2, y = 3\n2o$2o\n", "ends after 2 of its 3 rows"),
        ((LAYOUTS / "shortened-table.txt").read_text(), r"printed with \.\.\."),
        (f"{pandas.DataFrame(np.ones((70, 5), int))}\n", r"printed with \.\.\."),
        ((LAYOUTS / "hollow-heart.txt").read_text(), "hollow outline"),
        ("  *\n * *\n*   *\n * *\n  *\n", "hollow outline"),
        (" ####\n#    #\n ####\n", "hollow outline"),
        ("x = 1, y = 1\n999999999o!\n", "limit"),
        (f"{np.ones((40, 40), int)}\n", r"printed with \.\.\."),
        ("<plane><square row='0' col='0'><EAST/></square></plane>\n", "links EAST to no square"),
        (text(*map(" ".join, ROWS)).strip() + "  <- last\n", "looks like a row"),
        ("1 n/a 1\n1 1 1\n", "looks like a row"),
        ("1 1 1 1 1\n2 2 2 2 2\n3 3 3 3 3 done\n", "looks like a row"),
        (".....\n.....\n.....  <- last row\n", "looks like a row"),
        ("aaaaa  first\nbbbbb\nccccc\n", "looks like a row"),
        ("0,1,1,top\n1,1,1,\n0,1,1,tip\n", "looks like a row"),
        ("PPPLLLL/PPTTTL-/---T---/---T---/-------", "--squares -"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_layout(picture, cause):
    with pytest.raises(InputError, match=cause):
        read_board(picture)


@pytest.mark.parametrize(
    ("title", "number"), [("", r"\1"), ("", r"\1.0"), ("# Exported: 2016-11-15\n", r"\1")]
)
def test_a_table_with_an_index_keeps_its_last_row(title, number):
    table = (LAYOUTS / "indexed-numbers.csv").read_text()
    board = read_board(title + re.sub(r"(\d)", number, table))
    assert (board.rows, sum(board.shapes.values()), board.loose) == (8, 4, 0)


def test_the_torus_of_an_rle_rule_is_not_dropped_in_silence(cli):
    assert ":T3,2" in cli("show", "x = 3, y = 2, rule = B3/S23:T3,2\no$3o!\n").err


def test_tiles_among_empty_squares_of_another_mark_stay():
    board = read_board(LAYOUTS / "zeros-placed.txt", squares="0")
    assert (board.loose, board.shapes["T"]) == (55, 1)
    assert count(board).solutions == 501


@pytest.mark.parametrize(
    ("picture", "mark", "line"),
    [
        ("0X00/XXX0/0X00", "0", ".X../XXX./.X.."),
        ("1120/1220/0000", "0", "aab./abb./...."),
        ("IIIII0/IIIII0/PPP000/PP0000", "0", "aaaaa./bbbbb./ccc.../cc...."),
        ("11111/00000", "0", "#####/....."),
        ("oooo/oXXo/oXXo", "o", "..../.##./.##."),
        ("XXXXX/ooooo", "o", "#####/....."),
        ("PPPUU/PP.U./...UU", "P", "...##/..###/#####"),
    ],
)
def test_what_else_is_a_tile_with_squares(picture, mark, line):
    assert read_board(picture, squares=mark).line() == line


@pytest.mark.parametrize(("wrap", "size", "board"), [("tube", 5, "5x11"), ("torus", 2, "6x6")])
@settings(max_examples=20)
@given(seed=st.integers(0, 1000))
def test_wrapped_tilings_read_back(wrap, size, board, seed):
    flat = Run(board, "form", seed, size=size).finish().tiling
    shift = (seed * (wrap == "torus"), seed // 7)
    tiling = Tiling(np.roll(flat.grid, shift, (0, 1)), size, wrap=wrap)
    tiling = tiling.with_frozen(tiling.grid == 0)
    line = " ".join([tiling.line(), *tiling.notes()])
    assert read_board(f"{tiling}\n", size) == tiling == tiling_of_line(line, size)
    assert read_board(line, size) == tiling == read_board(f"{tiling}\n\n{tiling}\n", size)
    assert read_board(f"{flat}\n", size, wrap=wrap) == read_board(flat, wrap=wrap)


def test_a_wrapped_row_of_many_tiles_is_no_sentence():
    rows = "aabbcdee", "f#.gcdhf", "##igj.hk", "lli.jm#k", "n##o#m.n", "#..oppqq"
    assert sum(read_board(text(*rows, "wrap: tube"), 2).shapes.values()) == 17


def test_a_saved_wrap_is_not_overruled(cli):
    assert cli("show", "PP........P/P.........P", "--wrap", "tube", "--json").json()["tiles"] == 1
    assert "lies on a tube" in cli("show", "2x11 wrap: tube", "--wrap", "none").refusal()
    assert "not 'klein'" in cli("show", "2x11 wrap: klein").refusal()
