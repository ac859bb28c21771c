from random import Random

import numpy as np
import pytest

from automata.model.kit import ANY, Piece
from automata.model.tiling import Tiling
from automata.tables.shapes import fixed_polyominoes, orientations
from automata.text.reading import read_board
from tests.tilepack import naive
from tilepack.puzzle.obstacles import cavities, find_obstacle, obstacle_to_proper
from tilepack.puzzle.pieces import parse_kit

RING = tuple((row, col) for row in range(3) for col in range(3) if (row, col) != (1, 1))


def mask(picture):
    return np.array([[mark == "." for mark in row] for row in picture.split("/")])


def rectangle(rows, cols, *holes):
    free = np.ones((rows, cols), bool)
    for hole in holes:
        free[hole] = False
    return free


def obstacle(free, text, **options):
    pieces = parse_kit(text, one_sided=False, fixed=False).left_for(Tiling.empty(free))
    return find_obstacle(free, pieces, **options)


def piece(squares, least=1, most=1):
    return Piece.of(squares, least, most)


@pytest.mark.parametrize("sides", [(14, 15), (10, 21), (7, 30), (5, 42)])
def test_the_hexominoes_fill_no_rectangle(sides):
    assert "as many dark squares as light ones" in obstacle(rectangle(*sides), "hexominoes")
    assert obstacle(rectangle(*sides), "hexominoes").endswith("they can make is 2)")


@pytest.mark.parametrize(
    ("free", "pieces", "words"),
    [
        (rectangle(8, 8, (0, 0), (7, 7)), "I2=31", "2 more squares of one colour"),
        (rectangle(8, 8, (0, 0), (7, 7)), "I2=any", "the pieces cover no more of either"),
        (rectangle(4, 5), "tetrominoes", "cannot match"),
        (rectangle(10, 10), "T4=any", "cannot match"),
        (rectangle(998, 998), "T4=any", "cannot match"),
    ],
)
def test_classic_impossibilities(free, pieces, words):
    assert words in obstacle(free, pieces)


@pytest.mark.parametrize(
    ("free", "pieces", "options"),
    [
        (rectangle(6, 10), "pentominoes", {}),
        (rectangle(5, 8), "tetrominoes=2", {}),
        (rectangle(8, 8, (0, 0), (7, 7)), "I2=any", {"gaps": True}),
        (rectangle(8, 8, (0, 0), (7, 7)), "I2=any,T4=0-1,O1=0-2", {}),
        (rectangle(14, 15), "hexominoes=0-2", {}),
        (rectangle(14, 15), "hexominoes", {"wrap": "tube"}),
        (rectangle(15, 14), "hexominoes", {"wrap": "torus"}),
    ],
)
def test_boards_that_pass(free, pieces, options):
    assert obstacle(free, pieces, **options) is None


def test_a_seam_between_even_sides_keeps_the_colouring():
    assert "chessboard" in obstacle(rectangle(15, 14), "hexominoes", wrap="tube")


def test_the_shapes_with_holes_are_counted():
    def with_holes(size):
        return len({orientations(s)[0] for s in fixed_polyominoes(size) if cavities(s)})

    assert [with_holes(size) for size in (6, 7, 8)] == [0, 1, 6]


def test_a_ring_needs_a_hole_a_gap_or_a_filling():
    rings, bars = piece(RING, 2, 2), piece([(0, 0), (0, 1)], 0, ANY)
    assert "2 pieces have holes" in find_obstacle(rectangle(3, 8), [rings, bars])
    assert "only 1 hole" in find_obstacle(rectangle(3, 7, (1, 1)), [rings, bars])
    assert "no hole" in find_obstacle(rectangle(3, 8, (0, 1), (1, 0)), [rings, bars])
    assert "room for 1 gap" in find_obstacle(rectangle(3, 6, (0, 0)), [rings], gaps=True)
    assert find_obstacle(rectangle(3, 6, (1, 1), (1, 4)), [rings]) is None
    assert find_obstacle(rectangle(3, 6, (1, 1)), [rings], gaps=True) is None
    assert find_obstacle(rectangle(3, 6), [rings, piece([(0, 0)], 2, 2)]) is None


@pytest.mark.parametrize(
    ("hole", "wrap", "fits"),
    [((1, 0), "none", False), ((1, 0), "tube", True), ((0, 1), "tube", False)]
    + [(hole, "torus", True) for hole in [(0, 0), (0, 1), (1, 0)]],
)
def test_a_hole_on_a_seam_is_a_hole(hole, wrap, fits):
    pieces = [piece(RING), piece([(0, 0), (0, 1)], 0, ANY)]
    assert (find_obstacle(rectangle(3, 5, hole), pieces, wrap=wrap) is None) == fits


def test_no_reason_is_ever_false():
    random, reasons = Random(1), 0
    small = [each for size in range(1, 6) for each in fixed_polyominoes(size)]
    small += [RING, RING[1:]] * 10 + list(fixed_polyominoes(2)) * 10
    for _ in range(1500):
        free = mask(naive.random_board(random, random.randint(2, 3), random.randint(3, 5)))
        pieces, gaps = [], random.random() < 0.2
        for squares in random.sample(small, random.randint(1, 3)):
            least = random.randrange(3)
            pieces.append(piece(squares, least, random.choice([least, least + 1, ANY])))
        if find_obstacle(free, pieces, gaps):
            reasons += 1
            squares = frozenset(map(tuple, np.argwhere(free).tolist()))
            listed = [(each.orientations, each.least, each.most) for each in pieces]
            assert next(naive.packings(squares, listed, gaps), None) is None, (free, pieces, gaps)
    assert reasons > 100


def test_a_run_is_judged_by_its_quota_and_its_frozen_tiles():
    assert "chessboard" in obstacle_to_proper(read_board("6x10", 4))
    assert obstacle_to_proper(read_board("5x8", 4)) is None
    assert obstacle_to_proper(read_board("10x12", 6)) is None
    twins = read_board("aaaaabbbbb" + "/.........." * 5, 5)
    assert obstacle_to_proper(twins) is None
    assert "frozen" in obstacle_to_proper(twins.with_frozen(twins.size_grid == 5))


def test_the_large_sets_need_their_boards():
    for name in "hexominoes", "heptominoes", "octominoes":
        assert obstacle_to_proper(read_board(name)) is None
    assert "one piece has a hole" in obstacle_to_proper(read_board("27x28", 7))
    assert "6 pieces have holes" in obstacle_to_proper(read_board("41x72", 8))
    on_board = read_board("octominoes").grid >= 0
    on_board[15, 14:16] = True, False
    assert "chessboard" in obstacle_to_proper(Tiling.empty(on_board, 8))
