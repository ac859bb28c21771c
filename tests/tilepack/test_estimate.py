import json
import math

import numpy as np
import pytest

import pentomata
from automata.model.kit import any_tiles
from tests import naive
from tilepack.api import SetSolver, kit_for
from tilepack.budget import Budget
from tilepack.count import branching
from tilepack.count.estimate import Estimate
from tilepack.puzzle.numbering import Puzzle

KITS = [
    ("3x5", "pentominoes=0-1", {}),
    ("4x5", "pentominoes=any", {"one_sided": True}),
    ("4x4", "O1=2,L3=1-3,I2=any", {}),
    ("4x5", "tetrominoes=0-1,L3", {"gaps": True}),
    ("...../.#.#./...../.....", "trominoes=any", {"fixed": True}),
    ("2x40", "I2=any", {}),
    ("LLLL./L..../...../.....", "pentominoes=any", {}),
    ("IIIII", "I", {}),
]


def estimated(board, pieces, seed, work, jobs=1, one_sided=False, fixed=False, gaps=False):
    """A limit on work, unlike one on time, gives the same result on every machine."""
    solver = SetSolver(board, kit_for(board, pieces, one_sided, fixed, gaps))
    return solver.estimator(seed).run(Budget(work=work), jobs)


@pytest.mark.parametrize(("board", "pieces", "options"), KITS)
def test_a_count_that_needs_no_sampling_is_exact(board, pieces, options):
    estimate = estimated(board, pieces, 0, math.inf, **options)
    solutions = pentomata.count(board, pieces, **options).solutions
    assert estimate.exact and estimate.error == 0
    assert 10**estimate.log10 == pytest.approx(solutions, rel=1e-12)


@pytest.mark.parametrize("cols", [7, 70])
def test_branches_and_their_gains_are_the_naive_ones(cols):
    free = np.random.default_rng(cols).random((cols + 2, cols)) < 0.9
    free[0], free[:, 0], free[:, -1], free[-1] = True, True, True, True
    puzzle = Puzzle(free, any_tiles(4))
    layout = branching.layout_of(puzzle)
    layout.rims[:] = 0
    zero, worth = np.zeros(1, np.int64), np.arange(1.0, branching.TRAITS + 1)
    left = np.ones((1, len(puzzle.pieces)), np.int16)
    start = branching.Packings(layout.free[None].copy(), left, zero + 4, zero, zero, np.zeros(1))
    out = branching.new_branches(layout, 1)
    found = branching.branch(layout, start, worth, out)

    def traits(squares):
        def figures(*steps):
            return sum(all((r + dr, c + dc) in squares for dr, dc in steps) for r, c in squares)

        block = (0, 1), (1, 0), (1, 1)
        lone = sum(not naive.around(square) & squares for square in squares)
        return [
            *(figures((0, 1)), figures((1, 0)), figures(*block), lone),
            figures((0, 1), (0, -1), (1, 0), (-1, 0)),
            *(figures(*block, (0, 2), (1, 2)), figures(*block, (2, 0), (2, 1))),
        ]

    squares = set(map(tuple, np.argwhere(free).tolist()))
    ways = [set(way) for way in puzzle.orientations if way[0] == (0, 0) and set(way) <= squares]
    gains = [worth @ traits(squares - way) - worth @ traits(squares) for way in ways]
    assert out.traits[0].tolist() == traits(squares)
    assert sorted(out.gains[:found]) == sorted(gains) and found > 2


def test_the_seed_fixes_an_estimate_whatever_the_cores():
    one, two, other = (
        estimated("6x10", "pentominoes=any", seed, 8000, jobs)
        for seed, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two and one.log10 != other.log10
    assert abs(one.log10 - math.log10(7_845_888_732)) < 4 * one.error < 0.05


def test_finding_none_is_not_zero():
    estimate = estimated("3x20", None, 0, 100)
    assert (estimate.log10, estimate.error, estimate.exact) == (None, None, False)
    assert "too little to go on" in str(estimate)


def test_the_result_for_a_large_set_can_be_printed_as_json():
    assert json.loads(json.dumps(vars(estimated("hexominoes", None, 0, 1))))["exact"] is False


def test_a_few_repeats_give_no_error():
    estimate = estimated("8x8", "tetrominoes=any", 0, 500)
    assert estimate.log10 > 9 and estimate.error is None and "too little" in str(estimate)


@pytest.mark.parametrize(
    ("estimate", "words"),
    [
        (Estimate(3.971, 0.004), "About 9,354 solutions, with a standard error of 0.92%"),
        (Estimate(0.95, 0.05), "About 8.9 solutions"),
        (Estimate(400.5, 0.03), "About 3.16e+400 solutions"),
        (Estimate(0.0, 0.0, exact=True), "1 solution; all were counted"),
    ],
)
def test_wording(estimate, words):
    assert words in str(estimate)


def test_the_command_and_the_function(cli):
    facts = cli("solve", "4x5", "--pieces", "pentominoes=any", "--estimate", "--json").json()
    assert round(10 ** facts["log10"]) == 501 and facts["error"] == 0
    assert round(10 ** pentomata.estimate("4x5", "pentominoes=any").log10) == 501
    for board, pieces in ("5x4", "tetrominoes"), ("3x5", "X,I,T"):
        assert "There is no solution" in cli("solve", board, "--pieces", pieces, "--estimate").out
    assert "cannot go with --all" in cli("solve", "6x10", "--estimate", "--all").refusal()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "pieces", "work", "solutions"),
    [
        ("6x10", "pentominoes", 25_000, 9356),
        ("6x10", "pentominoes=any", 10_000, 7_845_888_732),
        ("8x8", "tetrominoes=any", 10_000, 19_077_209_438),
    ],
)
def test_errors_cover_the_truth_as_often_as_they_claim(board, pieces, work, solutions):
    estimates = [estimated(board, pieces, seed, work) for seed in range(40)]
    misses = [abs(e.log10 - math.log10(solutions)) / e.error for e in estimates if e.error]
    assert len(misses) >= 30
    assert 0.5 < np.mean(np.less(misses, 1)) < 0.85 <= np.mean(np.less(misses, 2))
