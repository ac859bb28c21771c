"""Boards that are built out of small blocks."""

import numpy as np
import pytest

import pentomata
from tests.tilepack.test_first_solution import assert_solves
from tilepack.budget import Budget
from tilepack.lay.repeating import repeating
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.pieces import parse_kit
from tilepack.race import race

ELL = "/".join(["." * 10 + "#" * 5] * 5 + ["." * 15] * 10)
APART = "/".join(["....#...."] * 8)


def by_blocks(board, kit):
    board = pentomata.read_board(board)
    pieces = race([repeating(board.size_grid == 1, kit.left_for(board), kit.gaps)], Budget())
    return pieces and Packing(board, tuple(pieces))


@pytest.mark.parametrize(
    ("board", "pieces", "gaps"),
    [
        ("15x20", "Y=60", False),  # whose block must also be turned
        ("7x11", "O4=any,I3=any", False),
        ("12x15", "X=12,U=24", False),
        ("12x12", "T4=10-30,O4=6-30", False),
        ("9x9", "X=9", True),
        (ELL, "Y=any", False),
        (APART, "T4=16", False),
    ],
)
def test_the_blocks_hold_the_right_copies_between_them(board, pieces, gaps):
    assert_solves(by_blocks(board, parse_kit(pieces, gaps=gaps)), pieces, gaps)


def test_a_block_of_fixed_pieces_is_not_turned():
    packing = by_blocks("6x6", parse_kit("I2=any", fixed=True))
    assert {tuple(np.subtract(*piece)) for piece in packing.pieces} == {(0, -1)}


@pytest.mark.parametrize(("board", "pieces"), [("6x10", "pentominoes"), ("6x6", "T4=any")])
def test_it_gives_up_where_nothing_repeats(board, pieces):
    assert by_blocks(board, parse_kit(pieces)) is None


def test_a_hexomino_that_needs_a_block_of_18(tmp_path):
    (path := tmp_path / "piece.txt").write_text("###\n##.\n.#.\n")
    assert_solves(next(pentomata.solve("36x36", f"{path}=216")), f"{path}=216")


def test_a_board_beyond_the_search_gives_one_solution_and_then_the_limit():
    solutions = pentomata.solve("104x104", "T4=any")
    assert_solves(next(solutions), "T4=any")
    with pytest.raises(pentomata.InputError, match="limit of 10,000"):
        next(solutions)
