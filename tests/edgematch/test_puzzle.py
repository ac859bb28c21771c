"""Boards, scores, colours, the generator and the estimate."""

import itertools
import math
from collections import Counter

import pytest

from edgematch.edges.estimate import expected_solutions
from edgematch.edges.pieces import count_sides
from pentomata import InputError, edges
from tests.edgematch import naive

FRAME = [(0, 0, 1, 1)] * 4 + [(0, 1, 7, 1)] * 4


def test_a_turn_is_clockwise_and_two_borders_are_no_join():
    puzzle = edges.Puzzle([(0, 0, 1, 2), (0, 2, 3, 0), (4, 4, 4, 4), (5, 5, 5, 5)], "2x2")
    puzzle["B1"], puzzle["b2"] = (1, 0), (2, 0)
    assert puzzle.score() == (1, 0)
    puzzle["B1"] = 1, 1  # its top, colour 1, comes to the right
    assert puzzle.score() == (0, 1)
    puzzle["B1"], puzzle["B2"] = (1, 2), (2, 1)
    assert puzzle.score() == (0, 0)
    assert str(puzzle) == " ---/- ---/-\n   1/2   2/1"


@pytest.mark.parametrize(
    ("square", "placement", "message"),
    [
        ("B2", (1, 0), "piece 1 is already on A1"),
        ("B2", (2, 4), "rotation is 0, 1, 2 or 3"),
        ("B2", (0, 0), "numbered from 1 to 9"),
        ("B2", 2, "takes .piece, rotation."),
        ("A4", (2, 0), "no square 'A4'"),
    ],
)
def test_bad_placements(square, placement, message):
    puzzle = edges.Puzzle([*FRAME, (7, 7, 7, 7)])
    puzzle["A1"] = 1, 0
    with pytest.raises(InputError, match=message):
        puzzle[square] = placement


def test_symmetry_factor():
    puzzle = edges.Puzzle([*FRAME, (7, 8, 7, 8)])
    assert puzzle.symmetry_factor() == 24 * 24 * 2 * 4
    puzzle["A1"] = 1, 1
    assert puzzle.symmetry_factor() == 6 * 24 * 2
    assert edges.Puzzle([*FRAME, (7, 7, 7, 7)], "2x3").symmetry_factor() == 24 * 24 * 4 * 2


def test_remapping_puts_frame_colours_first_and_borders_last():
    puzzle = edges.Puzzle([(0, 0, 30, 9), (0, 9, 12, 30), (5, 12, 5, 12), (9, 5, 5, 5)], "2x2")
    pieces, frame, inner = puzzle.remap_colors()
    assert (frame, inner) == (range(1, 3), range(3, 5))
    assert pieces == [(6, 6, 2, 1), (5, 1, 4, 2), (3, 4, 3, 4), (1, 3, 3, 3)]


@pytest.mark.parametrize(
    ("size", "colours"),
    [
        ("6x6", (3, 5)),
        ("8x8", (3, 8)),
        ("10x10", (4, 10)),
        ("16x16", (5, 17)),
        ("3x3", None),
        ("3x20", None),
        ("20x20", None),
    ],
)
def test_generated_puzzles(size, colours):
    puzzle = edges.Puzzle.generate(size, seed=5)
    pieces, rows, cols = list(puzzle.pieces.values()), puzzle.rows, puzzle.cols
    assert naive.score_full_board(pieces, str(puzzle)) == (2 * rows * cols - rows - cols, 0)
    looks = {tuple(naive.look(piece, rotation)) for piece in pieces for rotation in range(4)}
    assert len(looks) == 4 * rows * cols
    frame, inner = count_sides(pieces)
    assert colours in (None, (len(frame), len(inner))) and not frame.keys() & inner.keys()
    assert all(max(group.values()) - min(group.values()) <= 2 for group in (frame, inner))


def test_a_seed_names_a_puzzle():
    assert str(edges.Puzzle.generate("3x3", seed=1)).split() == [
        "6/1",
        "3/3",
        "5/2",
        "8/0",
        "4/0",
        "2/3",
        "9/0",
        "7/2",
        "1/3",
    ]
    assert (
        edges.Puzzle.generate("5x5", seed=1).pieces != edges.Puzzle.generate("5x5", seed=2).pieces
    )


@pytest.mark.parametrize(
    ("size", "colours", "message"),
    [
        ("2x5", {}, "3 to 20 rows"),
        ("21x21", {}, "3 to 20 rows"),
        ("six", {}, "not a board size"),
        ("3x3", {"inner_colors": 5}, "1 to 4 inner colours"),
        ("3x3", {"frame_colors": 0}, "1 to 8 frame colours"),
        ("4x4", {"frame_colors": 1}, "20,000 tries"),
    ],
)
def test_impossible_puzzles(size, colours, message):
    with pytest.raises(InputError, match=message):
        edges.Puzzle.generate(size, seed=1, **colours)


def test_the_generators_short_formula_is_the_estimate():
    puzzle = edges.Puzzle.generate("6x7", seed=1)
    puzzle.reset()
    frame, inner = (
        [n // 2 for n in group.values()] for group in count_sides(puzzle.pieces.values())
    )
    for path in "rowscan", "colscan", "spiral_in":
        assert puzzle.estimate(path).solutions == float(expected_solutions(frame, inner, 20))


def test_with_one_colour_of_each_kind_the_estimate_is_exact():
    pieces = [*FRAME, (7, 7, 7, 7)]
    solutions, nodes, by_square = edges.Puzzle(pieces).estimate()
    assert (solutions, nodes) == naive.search(pieces, 3, 3, naive.rowscan(3, 3))
    assert list(by_square.items())[:3] == [("C1", 4), ("C2", 16), ("C3", 48)]


@pytest.mark.parametrize("slips", range(5))
def test_slips_in_the_estimate_agree_with_dealing_out_the_sides(slips):
    sides = [7, 7, 7, 7, 8, 8, 9, 9]
    pieces = FRAME[:4] + [(0, 1, colour, 1) for colour in sides[:4]] + [sides[4:]]
    deals = Counter(
        sum(a != b for a, b in zip(deal[:4], deal[4:], strict=True))
        for deal in set(itertools.permutations(sides))
    )
    chance = sum(deals[failing] for failing in range(slips + 1)) / deals.total()
    estimate = edges.Puzzle(pieces).estimate(slips=[1] * slips)
    assert estimate.solutions == pytest.approx(24 * 24 * 4 * chance)


def test_an_estimate_too_large_for_a_float(cli, tmp_path):
    puzzle = edges.Puzzle(FRAME[:4] + FRAME[4:] * 14 + [(7, 7, 7, 7)] * 196)
    assert puzzle.estimate().solutions == 24 * math.factorial(56) * math.factorial(196) * 4**196
    puzzle.save_pieces(tmp_path / "p.txt")
    assert "e+559" in cli("edges", "estimate", tmp_path / "p.txt").out


def test_a_colour_of_both_kinds_is_refused():
    with pytest.raises(InputError, match="Colour 1 is both"):
        edges.Puzzle([*FRAME, (1, 7, 7, 7)]).estimate()
