import random
from collections import Counter

import numpy as np
import pytest

import pentomata
from automata.jit.randomness import Random
from automata.model.kit import any_tiles
from automata.support.errors import InputError
from tests.reference import FIGURES
from tests.tilepack import naive
from tilepack.budget import Budget, OutOfRoom
from tilepack.count import sampling
from tilepack.count.diagram import Diagram
from tilepack.count.sampling import LONGEST_RECTANGLE, counted_parts, draw_tiles
from tilepack.puzzle.numbering import Puzzle


@pytest.mark.parametrize("seed", range(10))
def test_each_rank_is_another_tiling(seed):
    rng, expected = random.Random(seed), []
    size = rng.randint(2, 6)
    while not expected or len(counted_parts(board)) != 1:  # noqa: F821
        board = pentomata.read_board(naive.random_board(rng, 4, 5, size), size)
        expected = naive.tilings(naive.loose_squares(board), size)
    ((puzzle, diagram),) = counted_parts(board)
    ranked = [diagram.solution(rank).tolist() for rank in range(diagram.total)]
    assert ranked == sorted(ranked) and len(ranked) == len(expected)
    assert {frozenset(frozenset(puzzle.squares_of(p)) for p in r) for r in ranked} == set(expected)


def test_starts_follow_the_exact_distribution():
    board = pentomata.read_board("...#../...#../...#..", 3)  # 10 tilings times 3
    runs = (pentomata.Run(board, "form", seed, start="uniform").finish() for seed in range(600))
    seen = Counter(naive.as_sets(run.tiling) for run in runs)
    assert set(seen) == set(naive.tilings(naive.loose_squares(board), 3))
    chi_squared = sum((count - 20) ** 2 / 20 for count in seen.values())
    assert chi_squared < 58.3  # exceeded once in 1,000 times, with 29 degrees of freedom


def test_ranks_beyond_64_bits_reach_the_far_end():
    board, rng = pentomata.read_board("2x150", 2), Random.seeded(1)
    upright = sum(
        ((0, 149), (1, 149)) in [t.squares for t in draw_tiles(board, rng)] for _ in range(400)
    )
    assert abs(upright - 400 * 0.618) < 35


def test_only_the_unfinished_squares_are_drawn_and_in_one_event():
    start = FIGURES["first_formation"]["duplicates_dissolved"]
    run = pentomata.Run(start, "form", 3, start="uniform")
    assert [event.kind for event in run] == ["place"]
    assert run.defections == 0 and run.tiling.complete
    assert {tile for tile in run.board.tiles if tile.shape} < set(run.tiling.tiles)
    assert run.tiling == pentomata.Run(start, "form", 3, start="uniform").finish().tiling


@pytest.mark.parametrize(
    ("board", "strategy", "message"),
    [
        ("###.###/###.###/......./###.###", "form", "no tiling"),
        ("20x20", "form", "too large"),
        ("6x10", "backtrack", "never runs"),
    ],
)
def test_refusals(board, strategy, message):
    with pytest.raises(InputError, match=message):
        pentomata.Run(board, strategy, start="uniform")


@pytest.fixture
def no_counting(monkeypatch):
    def count(*_):
        raise InputError("It would be counted.")

    monkeypatch.setattr(sampling, "Diagram", count)


@pytest.mark.usefixtures("no_counting")
@pytest.mark.parametrize("size", LONGEST_RECTANGLE)
def test_too_large_a_rectangle_is_refused_without_counting(size):
    longest = LONGEST_RECTANGLE[size]
    for width, length in longest.items():
        with pytest.raises(InputError, match="would be counted"):
            counted_parts(pentomata.read_board(f"{length}x{width}", size))
        for board in f"{width}x{length + 1}", f"{max(longest) + 1}x{max(longest) + 1}":
            with pytest.raises(InputError, match=f"too large .* {width}x{length}\\b"):
                counted_parts(pentomata.read_board(board, size))


@pytest.mark.usefixtures("no_counting")
def test_other_outlines_are_judged_by_their_open_stretches():
    holed, frame = np.ones((8, 50), bool), np.ones((20, 20), bool)
    holed[3, 20:25] = frame[2:-2, 2:-2] = False
    with pytest.raises(InputError, match="too large"):
        counted_parts(pentomata.Tiling.empty(holed))
    with pytest.raises(InputError, match="would be counted"):
        counted_parts(pentomata.Tiling.empty(frame))


@pytest.mark.slow
def test_the_stated_limit_is_the_true_one():
    longest = LONGEST_RECTANGLE[5][8]
    assert Diagram(Puzzle(np.ones((8, longest), bool), any_tiles(5)), Budget()).total > 0
    with pytest.raises(OutOfRoom):
        Diagram(Puzzle(np.ones((8, longest + 5), bool), any_tiles(5)), Budget())


@pytest.mark.slow
@pytest.mark.parametrize("size", [7, 8])
def test_the_largest_tiles_on_a_narrow_board(size):
    assert (
        pentomata.Run(f"3x{size}", "form", 1, size=size, start="uniform").finish().tiling.complete
    )
