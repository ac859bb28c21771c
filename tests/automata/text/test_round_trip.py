"""Random tilings and kits, in each layout and among titles, read back whole or are refused."""

import json
import random
from contextlib import suppress
from string import ascii_lowercase

import numpy as np
import pandas
import pytest

from automata.model.tiling import Tiling
from automata.tables.shapes import normalised
from pentomata import InputError, read_board, solve
from tests.boards import random_tiling
from tilepack.puzzle.drawings import read_kit


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def letters(grid, blank="#", names=ascii_lowercase):
    return [[names[tile - 1] if tile > 0 else blank for tile in row] for row in grid]


def joined(grid, blank, between="", before=""):
    rows = map(between.join, letters(grid, blank))
    return lines(before.format(number) + row for number, row in enumerate(rows, 1))


def numbers(grid, blank):
    return np.where(grid > 0, grid, -1 if blank == "#" else 0)


def table(grid, blank):
    return pandas.DataFrame(numbers(grid, blank))


def with_gaps(grid, blank):
    """Only the columns that have a gap turn into floats."""
    return table(grid, blank).where(grid > 0)


# Each takes tiles that are numbered from 1, with 0 between them, and the mark for that.
LAYOUTS = {
    "plain": joined,
    "capitals": lambda *given: joined(*given).upper(),
    "middle dots": lambda *given: joined(*given).replace(".", "·"),
    "spaced": lambda *given: joined(*given, " "),
    "commas": lambda *given: joined(*given, ","),
    "tabs": lambda grid, _: joined(grid, "", "\t"),
    "numbered": lambda *given: joined(*given, "", "{}: "),
    "numbered and spaced": lambda *given: joined(*given, " ", "{:2} "),
    "framed": lambda *given: lines(f"|{row}|" for row in joined(*given).split()),
    "numbers": lambda *given: table(*given).to_string(index=False, header=False) + "\n",
    "floats": lambda *given: table(*given).astype(float).to_csv(None, index=False, header=False),
    "pandas' CSV": lambda *given: table(*given).to_csv(lineterminator="\n"),
    "pandas' CSV without an index": lambda *given: table(*given).to_csv(index=False),
    "pandas' CSV of letters": lambda *given: pandas.DataFrame(letters(*given)).to_csv(),
    "pandas, printed": lambda *given: table(*given).to_string() + "\n",
    "pandas' floats, printed": lambda *given: table(*given).astype(float).to_string() + "\n",
    "pandas' CSV with gaps": lambda *given: with_gaps(*given).to_csv(),
    "pandas' gaps, printed": lambda *given: with_gaps(*given).to_string() + "\n",
    "numpy": lambda *given: f"{numbers(*given)}\n",
    "numpy's scalars": lambda *given: f"{[list(row) for row in numbers(*given)]}\n",
    "JSON": lambda *given: json.dumps(letters(*given)) + "\n",
}
TITLES = ["", "", "My puzzle\n", "Solution 1\n\n", "# from Tuesday\n", "Puzzle:\n"]
FOOTERS = ["", "", "", "Done in 3 seconds.\n", "\nThe end\n"]


def numbered(labels):
    """From 1 in reading order, and cropped."""
    labels = labels[(labels >= 0).any(axis=1)][:, (labels >= 0).any(axis=0)]
    return np.where(labels < 0, 0, np.searchsorted(np.unique(labels[labels >= 0]), labels) + 1)


def tiling_case(layout, seed):
    draw = random.Random(seed)
    grid = numbered(random_tiling(seed, 5, draw.randint(2, 12)).grid)
    grid = numbered(Tiling(grid.T - 1).grid) if seed % 2 else grid
    text = draw.choice(TITLES) + LAYOUTS[layout](grid, "#") + draw.choice(FOOTERS)
    return text.replace("\r", ""), Tiling(grid - 1).line()


def kit_case(layout, seed):
    """Pieces of one to five squares, packed into one picture or each in its own."""
    draw = random.Random(seed)
    labels = random_tiling(seed, draw.randint(3, 5), draw.randint(2, 5)).grid.copy()
    for row, col in draw.sample(np.argwhere(labels < 0).tolist(), draw.randint(0, 2)):
        labels[row, col] = 1000 + row * 100 + col
    grid = numbered(labels)
    tiles = [np.argwhere(grid == tile).tolist() for tile in range(1, grid.max() + 1)]
    text = LAYOUTS[layout](grid, ".")
    if seed % 2 and layout in list(LAYOUTS)[:5]:
        alone = [numbered(np.where(grid == tile + 1, 0, -1)) for tile in range(len(tiles))]
        text = "\n".join(LAYOUTS[layout](each * tile, ".") for tile, each in enumerate(alone, 1))
    text = draw.choice(TITLES) + text.replace("\r", "") + draw.choice(FOOTERS)
    return text, sorted(normalised(map(tuple, squares)) for squares in tiles)


def tiling_in(text):
    return read_board(text).line()


def kit_in(text):
    return sorted(piece.squares for piece in read_kit("kit", text))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_tilings_read_back(layout):
    for seed in range(15):
        text, meant = tiling_case(layout, seed)
        assert tiling_in(text) == meant, text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_kits_read_back_or_are_refused_as_doubtful(layout):
    whole = 0
    for seed in range(15):
        text, meant = kit_case(layout, seed)
        try:
            assert kit_in(text) == meant, text
            whole += 1
        except InputError as error:
            assert "could be" in str(error) or "coordinates" in str(error), text
    assert whole >= 8


@pytest.mark.parametrize("board", ["2x5", "3x5", "4x5", "5x4", "2x10", "3x10"])
def test_a_stray_row_on_a_fault_line_loses_no_half(board):
    halves = [f"{each}\n" for each in solve(board, "pentominoes=any", limit=200)]
    draw = random.Random(board)
    for _ in range(25):
        upper, lower = draw.sample(halves, 2)
        with suppress(InputError):
            whole = read_board(upper + lower)
            assert read_board(f"{upper}\n{lower}") == whole or sorted(upper) == sorted(lower)


def test_a_doubtful_gap_is_refused_and_a_half_can_be_picked(tmp_path):
    path = tmp_path / "stray.txt"
    path.write_text("LLLLV\nLPPPV\nPPVVV\n\nIIIII\nLLLLP\nLPPPP\n")
    with pytest.raises(InputError, match="one picture or several"):
        read_board(path)
    assert read_board(f"{path}#2").squares == 15
