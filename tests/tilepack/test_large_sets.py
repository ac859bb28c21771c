"""The sets of 9 to 12 squares, against an enumeration that shares no code with the product."""

import json
from functools import cache

import numpy as np
import pytest

import pentomata
from automata.model.kit import Piece
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.limits import SET_NAMES
from automata.tables.polyominoes import codes_of, every_orientation, squares_of
from automata.tables.shapes import orientations, shape_name, shapes
from automata.text.named_boards import LARGE_BOARDS
from tilepack.puzzle.obstacles import cavities, find_obstacle
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.pieces import parse_kit

# Shapes, one-sided ones, those with holes (OEIS A000105, A000988, A001419), and area with holes.
FACTS = {
    9: (1_285, 2_500, 37, 11_603),
    10: (4_655, 9_189, 195, 46_758),
    11: (17_073, 33_896, 979, 188_887),
    12: (63_600, 126_759, 4_663, 768_559),
}
EACH_SIZE = [9, *(pytest.param(size, marks=pytest.mark.slow) for size in (10, 11, 12))]


def least_image(cells):
    images = []
    for points in cells, [(b, a) for a, b in cells]:
        for down, across in (1, 1), (1, -1), (-1, 1), (-1, -1):
            moved = sorted([(a * down, b * across) for a, b in points])
            top, left = moved[0][0], min([b for _, b in moved])
            images.append([(a - top, b - left) for a, b in moved])
    return tuple(min(images))


@cache
def naive_set(size):
    if size == 1:
        return {((0, 0),)}
    return {
        least_image([*cells, added])
        for cells in naive_set(size - 1)
        for added in {
            (a + x, b + y) for a, b in cells for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
        if added not in cells
    }


def spread_out(polyominoes, size):
    """A packing with each polyomino in a box of its own, turned in some way."""
    across, side = int(len(polyominoes) ** 0.5) + 1, size + 1
    board = Tiling.empty(np.ones((across * side, across * side), bool), size)
    pieces = [
        tuple((a + n // across * side, b + n % across * side) for a, b in ways[n % len(ways)])
        for n, ways in enumerate(map(orientations, polyominoes))
    ]
    return Packing(board, tuple(pieces))


@pytest.mark.parametrize("size", [6, 7, 8, *EACH_SIZE])
def test_a_set_is_whole_and_numbered_in_the_order_of_least_orientations(size):
    assert list(shapes(size).values()) == sorted(naive_set(size))


@pytest.mark.parametrize("size", EACH_SIZE)
def test_the_known_counts_and_the_board_by_name(size):
    name, pieces = SET_NAMES[size], parse_kit(SET_NAMES[size]).pieces
    holes = [sum(cavities(piece.squares)) for piece in pieces]
    one_sided, area = parse_kit(name, one_sided=True).pieces, len(pieces) * size + sum(holes)
    assert (len(pieces), len(one_sided), np.count_nonzero(holes), area) == FACTS[size]
    rows, cols = LARGE_BOARDS[name][1:3]
    assert 0 <= rows * cols - area <= 20 and rows <= cols <= 1.25 * rows
    assert find_obstacle(np.ones((rows, cols), bool), pieces, gaps=True) is None


def test_names_stay():
    assert shapes(9)["A1"] == tuple((0, col) for col in range(9))
    assert shape_name([(row, col) for row in range(3) for col in range(3)]) == "A441"
    assert parse_kit("a441=2").pieces == [Piece(shapes(9)["A441"], 2, 2)]
    with pytest.raises(InputError, match="neither a file nor a piece"):
        parse_kit("A1286")


@pytest.mark.parametrize("motion", ["flip", "turn", "slide"])
def test_orientations_as_arrays(motion):
    pieces = parse_kit("heptominoes", motion == "turn", motion == "slide").pieces
    owners, codes = every_orientation(codes_of([each.squares for each in pieces]), motion)
    assert list(zip(owners, squares_of(codes), strict=True)) == [
        (number, way) for number, piece in enumerate(pieces) for way in piece.orientations
    ]


def test_holes_rule_out_a_board():
    def obstacle(board):
        return pentomata.solve(board, "nonominoes", gaps=True).obstacle

    assert "37 pieces have holes" in obstacle("100x116")
    assert "enclose 38 squares" in obstacle("2x5801")


@pytest.mark.slow
def test_colours_rule_out_a_board():
    free, pieces = np.ones((200, 234), bool), parse_kit("decominoes").pieces
    holes = [(row, col) for row in range(5, 195, 7) for col in range(5, 230, 9)]
    dark, light = ([each for each in holes if sum(each) % 2 == side] for side in (0, 1))
    for darker, is_possible in (125, False), (126, True):
        board = free.copy()
        board[tuple(np.transpose(dark[:darker] + light[: 250 - darker]))] = False
        assert (find_obstacle(board, pieces) is None) == is_possible


def test_no_run_takes_a_large_set():
    for board, size in ("nonominoes", None), ("9x9", 9):
        with pytest.raises(InputError, match="2 to 8, not 9; solve or watch places the nonominoes"):
            pentomata.Run(board, size=size)


def test_show_checks_a_saved_solution_and_names_what_is_amiss(cli, tmp_path):
    every, path = sorted(naive_set(9)), tmp_path / "all.txt"
    solution = next(pentomata.solve("nonominoes"))
    assert sorted(map(least_image, solution.pieces)) == every
    assert len({square for piece in solution.pieces for square in piece}) == 11_565
    pentomata.save(solution, path)
    assert "A solution for nonominoes: 1,285 pieces on 11,565 squares" in cli("show", path).out
    every[76], every[1000] = every[4], every[1000][:1]
    pentomata.save(spread_out(every, 9), path)
    assert cli("show", path).out.endswith("duplicated: A5×2; missing: A77 A1001.\n")
    facts = json.loads(cli("show", path, "--json").out)
    assert (facts["solved"], facts["duplicated"], facts["duplicates"]) == (False, ["A5"], 1)


def test_a_started_position_leaves_the_rest():
    board = pentomata.read_board(spread_out(sorted(naive_set(9))[:30], 9).line(), large=True)
    left = parse_kit("nonominoes", gaps=True).left_for(board)
    assert [piece.least for piece in left] == [0] * 30 + [1] * 1255
