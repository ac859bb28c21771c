"""Brendan Owen's model of how many solutions a puzzle has, and how large its search tree is.

It counts the ways to lay pieces on the first squares of a path, and multiplies by the chance that
sides drawn at random agree on every join. Its sums cancel badly, so all of it is in whole numbers.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from math import comb, factorial, perm, prod
from typing import NamedTuple

from automata.support.errors import InputError
from edgematch.edges.board import Board, square_name
from edgematch.edges.paths import GivenPath, Slips, allowances, trace_path
from edgematch.edges.pieces import BORDER, count_sides
from edgematch.grid import SIDES, Square, neighbour

MAX_SLIPS = 100


class Estimate(NamedTuple):
    """Each number is a `float`, or an `int` where it is too large for one."""

    solutions: float
    nodes: float
    by_square: dict[str, float]
    """The nodes at each depth, under the name of the square that is filled there."""


def estimate(board: Board, path: GivenPath = "rowscan", slips: Slips = ()) -> Estimate:
    squares, allowed = trace_path(board, path), allowances(board, slips)
    if allowed[-1] > MAX_SLIPS:
        raise InputError(f"The estimate takes at most {MAX_SLIPS} slips.")
    frame, inner = count_sides(board.pieces)
    if both := frame.keys() & inner.keys():
        raise InputError(
            f"Colour {min(both)} is both a frame and an inner colour, which the estimate "
            "cannot model."
        )
    frame_chances = _Chances(frame, _frame_choices, 0)
    inner_chances = _Chances(inner, _inner_choices, allowed[-1])
    free = Counter(piece.count(BORDER) for piece in board.loose_pieces())
    layouts, frame_joins, inner_joins = 1, 0, 0
    slip_choices = [1]  # by number of slips: the ways to choose the joins that fail
    nodes = []
    for depth, (square, new_frame, new_inner) in enumerate(_new_joins(board, squares)):
        frame_joins, inner_joins = frame_joins + new_frame, inner_joins + new_inner
        binomials = [comb(new_inner, failing) for failing in range(new_inner + 1)]
        slip_choices = _product(slip_choices, binomials)[: allowed[depth] + 1]
        if square in board.placed:
            nodes.append(Fraction(1))
            continue
        borders = sum(board.rim_of(square))
        layouts *= free[borders] * (1 if borders else 4)
        free[borders] -= 1
        chance = frame_chances.of(frame_joins, [1]) * inner_chances.of(inner_joins, slip_choices)
        nodes.append(layouts * chance)
    by_square = dict(zip(map(square_name, squares), map(_rounded, nodes), strict=True))
    return Estimate(_rounded(nodes[-1]), _rounded(sum(nodes, Fraction())), by_square)


def expected_solutions(frame_joins: list[int], inner_joins: list[int], inside: int) -> Fraction:
    """The estimate for an empty board without spare pieces, from the joins of each colour.

    Every side is then used, and one term of each sum is left.
    """
    layouts = factorial(4) * factorial(sum(frame_joins) - 4) * factorial(inside) * 4**inside
    solutions = Fraction(layouts)
    for joins, choices in ((frame_joins, _frame_choices), (inner_joins, _inner_choices)):
        total = sum(joins)
        matching = factorial(total) * prod(choices(each, each) // factorial(each) for each in joins)
        solutions *= Fraction(matching, choices(total, total))
    return solutions


def _frame_choices(pairs: int, joins: int) -> int:
    """A frame join takes one side that faces clockwise and one that faces the other way."""
    return perm(pairs, joins) ** 2


def _inner_choices(pairs: int, joins: int) -> int:
    return perm(2 * pairs, 2 * joins)


class _Chances:
    """How likely joins are to match, when their sides are drawn from a stock of colours."""

    def __init__(
        self, sides: Counter[int], choices: Callable[[int, int], int], most_failing: int
    ) -> None:
        matching = [1]  # by number of joins: the ways to draw sides so that all of them match
        for count in sides.values():
            own = [choices(count // 2, joins) for joins in range(count // 2 + 1)]
            matching = _product(matching, own, interleaved=True)
        pairs = len(matching) - 1
        self._all_draws = choices(pairs, pairs)
        # By joins that fail, then by joins that match: how many draws of all sides do just that.
        self._draws = [
            [ways * choices(pairs - used, pairs - used) for used, ways in enumerate(matching)]
        ]
        for _ in range(most_failing):
            self._draws.append([any_way - match for any_way, match in pairwise(self._draws[-1])])

    def of(self, joins: int, slip_choices: list[int]) -> Fraction:
        if joins >= len(self._draws[0]):
            return Fraction(0)
        draws = sum(
            ways * self._draws[failing][joins - failing]
            for failing, ways in enumerate(slip_choices)
        )
        return Fraction(draws, self._all_draws)


def _new_joins(board: Board, squares: Iterable[Square]) -> Iterator[tuple[Square, int, int]]:
    """Each square, with the frame joins and inner joins that filling it makes."""
    filled = set()
    for square in squares:
        sides = [side for side in SIDES if neighbour(square, side) in filled]
        frame = sum(board.is_frame_join(square, side) for side in sides)
        yield square, frame, len(sides) - frame
        filled.add(square)


def _product(first: list[int], second: list[int], interleaved: bool = False) -> list[int]:
    """Of two polynomials. If they count sequences by length, each pair may mix in many ways."""
    terms = [0] * (len(first) + len(second) - 1)
    for i, one in enumerate(first):
        for j, other in enumerate(second):
            terms[i + j] += one * (other * comb(i + j, j) if interleaved else other)
    return terms


def _rounded(number: Fraction) -> float:
    return float(number) if number < sys.float_info.max else round(number)
