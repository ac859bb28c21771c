"""Backtracking, beside a naive search."""

import random

import pytest

from edgematch.edges import solutions as solving
from edgematch.edges.board import Board, square_name
from edgematch.edges.paths import trace_path
from pentomata import InputError, StrategyError, edges
from tests.edgematch import naive


def emptied(size, seed, **colours):
    puzzle = edges.Puzzle.generate(size, seed=seed, **colours)
    puzzle.reset()
    return puzzle


def naive_search(puzzle, path="rowscan", slips=()):
    squares = trace_path(Board((), puzzle.rows, puzzle.cols), path)
    pieces, placed = list(puzzle.pieces.values()), naive.parse_et2(str(puzzle))
    return naive.search(pieces, puzzle.rows, puzzle.cols, squares, placed, slips)


def with_repeats(seed):
    """A 3x4 puzzle in so few colours that pieces are equal or symmetric."""
    recolour = {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 3, 6: 4}
    pieces = emptied("3x4", seed, inner_colors=4).pieces.values()
    return [[recolour[colour] for colour in piece] for piece in pieces]


def test_named_paths():
    def names(path):
        return " ".join(map(square_name, trace_path(Board((), 3, 4), path)))

    assert names("rowscan") == "C1 C2 C3 C4 B1 B2 B3 B4 A1 A2 A3 A4"
    assert names("colscan") == "C1 B1 A1 C2 B2 A2 C3 B3 A3 C4 B4 A4"
    assert names("spiral_in") == "A1 A2 A3 A4 B4 C4 C3 C2 C1 B1 B2 B3"


@pytest.mark.parametrize("path", ["rowscan", "colscan", "spiral_in"])
@pytest.mark.parametrize(("size", "seed"), [("3x3", 1), ("3x4", 2), ("4x3", 3), ("4x4", 4)])
def test_counts_and_nodes(size, seed, path):
    puzzle = emptied(size, seed)
    expected = naive_search(puzzle, path)
    assert puzzle.solve(count=True, path=path, seed=seed) == (*expected, True)
    assert expected[0] >= 2 and puzzle.score().mismatches == 0


@pytest.mark.parametrize("seed", range(12))
def test_any_path_with_slips_and_placed_pieces(seed):
    chance = random.Random(seed)
    puzzle = edges.Puzzle.generate("4x4", seed=seed)
    path = chance.sample(puzzle.squares, 16)
    for square in path[6:]:
        puzzle[square] = None
    chance.shuffle(path)
    slips = [chance.randint(7, 16) for _ in range(seed % 5)]
    expected = naive_search(puzzle, path, slips)
    assert puzzle.solve(count=True, path=path, slips=slips, seed=0)[:2] == expected


def test_slips_add_solutions_along_a_row_scan():
    puzzle, slips = emptied("3x4", 5), [6, 9, 9]
    expected = naive_search(puzzle, slips=slips)
    assert expected[0] > naive_search(puzzle)[0]
    assert puzzle.solve(count=True, slips=slips, seed=0)[:2] == expected


@pytest.mark.parametrize("size", ["3x4", "3x3", "2x3"])
@pytest.mark.parametrize("seed", range(3))
def test_equal_and_spare_pieces_count_as_numbered(seed, size):
    puzzle = edges.Puzzle(with_repeats(seed), size)
    expected, _ = naive_search(puzzle)
    assert puzzle.solve(count=True, seed=0).solutions == expected
    puzzle.reset()
    assert puzzle.solve(seed=0).solutions == min(expected, 1)
    if expected:
        assert naive.score_full_board(with_repeats(seed), str(puzzle))[1] == 0


def test_a_count_can_pass_64_bits():
    pieces = [(0, 0, 1, 1)] * 4 + [(0, 1, 2, 1)] * 16 + [(2, 2, 2, 2)] * 16
    factorial_16 = 20_922_789_888_000
    count = edges.Puzzle(pieces).solve(count=True).solutions
    assert count == 24 * factorial_16 * factorial_16 * 4**16


def test_restarts_still_prove_that_there_is_no_solution(monkeypatch):
    monkeypatch.setattr(solving, "FIRST_RESTART", 10)
    pieces = list(emptied("4x4", 1).pieces.values())
    inner = next(index for index, piece in enumerate(pieces) if 0 not in piece)
    pieces[inner] = (*pieces[inner][:3], 50)
    puzzle = edges.Puzzle(pieces)
    solutions, nodes, complete = puzzle.solve(seed=1)
    assert (solutions, complete) == (0, True) and nodes > naive_search(puzzle)[1]


def test_portions_do_not_change_the_search(monkeypatch):
    monkeypatch.setattr(solving, "FIRST_RESTART", 300)
    board = Board(tuple(emptied("5x5", 2).pieces.values()), 5, 5)
    whole, pieced = solving.Solver(board, 7).run(), solving.Solver(board, 7)
    while not pieced.finished:
        pieced.advance(7)
    assert (pieced.nodes, pieced.solution) == (whole.nodes, whole.solution)
    assert whole.nodes > 300


def test_placed_pieces_that_conflict_leave_no_solution(cli, tmp_path):
    puzzle = edges.Puzzle.generate("4x4", seed=1)
    assert puzzle.solve(count=True) == (1, 0, True)
    piece, rotation = puzzle["B2"]
    puzzle["B2"], puzzle["D4"] = (piece, (rotation + 1) % 4), None
    mismatches = puzzle.score().mismatches
    puzzle.save_pieces(tmp_path / "p.txt")
    puzzle.save(tmp_path / "b.et2")
    assert "B2" in cli("edges", "solve", tmp_path / "p.txt", "--load", tmp_path / "b.et2").out
    assert puzzle.solve(slips=[16] * (mismatches - 1)).solutions == 0
    assert puzzle.solve(slips=[16] * mismatches).solutions == 1
    puzzle.reset()
    puzzle["A1"] = piece, 0
    assert puzzle.solve() == (0, 0, True)


def test_time_runs_out():
    solutions, nodes, complete = emptied("16x16", 1).solve(time=0.05)
    assert (solutions, complete) == (0, False) and nodes > 0


def test_a_solver_of_ones_own():
    def backtrack(trial):
        square = next((square for square in trial.squares if not trial[square]), None)
        if square is None:
            return True
        used = {trial[square].piece for square in trial.squares if trial[square]}
        for placement in ((n, turns) for n in trial.pieces.keys() - used for turns in range(4)):
            if trial.fits(square, placement):
                trial[square] = placement
                if backtrack(trial):
                    return True
                trial[square] = None
        return False

    puzzle = emptied("3x3", 1)
    assert puzzle.solve(lambda _: None).solutions == 0
    assert puzzle.solve(backtrack).solutions == 1
    assert naive.score_full_board(list(puzzle.pieces.values()), str(puzzle)) == (12, 0)
    with pytest.raises(StrategyError, match="moved the piece on A1"):
        puzzle.solve(edges.Puzzle.reset)
    assert puzzle.score().matches == 12


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": "A1,A2,a1"}, "visits A1 twice"),
        ({"path": ["A1", "A2"]}, "misses the empty square A3 and 6 more"),
        ({"path": "A1 D1"}, "no square 'D1'; they run from A1 to C3"),
        ({"path": "zigzag"}, "no path 'zigzag'"),
        ({"slips": [10]}, "from 1 to 9, not 10"),
        ({"slips": "3,x"}, "not 'x'"),
        ({"time": float("nan")}, "seconds above 0"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        emptied("3x3", 1).solve(**options)
