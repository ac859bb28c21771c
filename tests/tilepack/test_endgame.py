"""The endgame in two words, and in any order, against the search without it."""

import random

import numpy as np
import pytest

import pentomata
from tests.reference import DATA
from tilepack import solver as solving
from tilepack.puzzle.pieces import parse_kit
from tilepack.search import endgame, ordering, tasks
from tilepack.solver import Solver

DIAMOND = DATA / "puzzles" / "diamond-80.txt"


@pytest.mark.parametrize("seed", range(8))
def test_neither_the_order_nor_the_second_word_changes_a_result(seed, monkeypatch):
    rng = random.Random(seed)
    board = "".join(
        rng.choice("#.") if mark == "?" else mark for mark in "?...?/...../...../...../?.#.?"
    )
    pieces = "pentominoes=0-1,tetrominoes=0-1" + rng.choice(["", ",O1=0-1", ",I2=0-1,L3=0-1"])
    with monkeypatch.context() as without:
        without.setattr(endgame, "may_have_endgame", lambda _: False)
        counted, listed = (
            pentomata.count(board, pieces),
            list(pentomata.solve(board, pieces, limit=300)),
        )
    assert counted.solutions > 0 and pentomata.count(board, pieces) == counted

    puzzle = Solver(board, parse_kit(pieces)).puzzle
    order = ordering._tightest_first(puzzle, puzzle.cells[:0], puzzle.cells)
    assert endgame.new_endgame(puzzle).wide and endgame.new_endgame(puzzle, order).length
    monkeypatch.setattr(tasks, "best_order", lambda *_: order)
    monkeypatch.setattr(solving, "_WORK_BEFORE_REORDERING", -1)
    monkeypatch.setattr(tasks, "_FUEL", 50)
    assert pentomata.count(board, pieces) == counted
    assert list(pentomata.solve(board, pieces, limit=300)) == listed


def test_the_estimate_is_exact_while_the_sample_holds_every_position():
    puzzle = Solver("2x3", parse_kit("I2=0-1,L3=0-1,I3=0-1", gaps=True)).puzzle
    puzzle = type(puzzle)(np.ones((2, 3), bool), puzzle.pieces[:-1])
    by_hand = len(list(_partial_packings(set(np.ndindex(3, 2)), puzzle.pieces)))
    assert ordering.estimate_nodes(puzzle, puzzle.cells, [-1]) == by_hand


def _partial_packings(squares, pieces):
    for piece in pieces if squares else ():
        for way in piece.orientations:
            top, left = min(squares)
            tile = {(top + row, left + col - way[0][1]) for row, col in way}
            if tile <= squares:
                yield tile
                yield from _partial_packings(squares - tile, [p for p in pieces if p != piece])


def test_a_ring_is_not_covered_row_by_row():
    solver = Solver(DIAMOND, parse_kit("tetrominoes,pentominoes"))
    puzzle, leads = solver.puzzle, list(tasks.Tasks(solver.puzzle, solver.group, False).leads)
    chosen = np.concatenate([puzzle.cells[:-64], ordering.best_order(puzzle, leads)])
    by_rows, as_chosen = (ordering.estimate_nodes(puzzle, c, leads) for c in (puzzle.cells, chosen))
    assert sorted(chosen) == sorted(puzzle.cells) and as_chosen < by_rows / 1.5


@pytest.mark.slow
def test_the_diamond():
    assert pentomata.count(DIAMOND, "tetrominoes,pentominoes") == (58416, 7302)
