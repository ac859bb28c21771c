import random
from collections import Counter

import pytest

import pentomata
from automata.jit.randomness import Random
from automata.support.errors import InputError
from strategies.exact.sampling import counted_parts, draw_tiles
from tests.reference import FIGURES
from tests.strategies.exact import naive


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
        ("6x10", "backtrack", "nothing to place"),
    ],
)
def test_refusals(board, strategy, message):
    with pytest.raises(InputError, match=message):
        pentomata.Run(board, strategy, start="uniform")
