"""Every pair move of a tile size, derived from the shapes.

Lay each two orientations so that they touch, and group these pairs by the squares that they cover.
The pairs of one group are the cuts of one outline, and a move leads from each to the others.
"""

from functools import cache
from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.records import Array, Record, Records, UInt8, UInt16, column
from automata.tables.orientations import ROLES_PER_ORIENTATION, all_orientations
from automata.tables.shapes import DIRECTIONS, Squares, fixed_polyominoes, neighbours

CUTS_PER_PAIR = 32
"""More than any pair has, so that one number holds both its first cut and how many follow."""

_WIDTH = 32  # of the scratch grid on which pairs are laid; no pair reaches its edge


class Cut(Record):
    """Two orientations, and where the second's anchor lies from the first's."""

    first: UInt16
    second: UInt16
    down: UInt8
    right: Annotated[int, np.int8]
    side: UInt8  # of the first tile, at the pair's first seam; only a table has it


class PairTable(NamedTuple):
    """A pair is known by its first seam in reading order, and the roles on either side of it."""

    movable_sides: Array
    """By orientation and a neighbour's role: a bit for each side where that is such a seam."""
    cut_ranges: Array
    """By the seam's axis and its two roles: `first cut * CUTS_PER_PAIR + number of cuts`."""
    cuts: Records[Cut]


NO_PAIR_TABLE = PairTable(np.zeros((0, 0), np.uint16), np.zeros((0, 0, 0), np.uint32), Cut.zeros(0))


class Pairs(NamedTuple):
    """Touching pairs. The first tile's anchor is at 0, and the second's comes later, at `shift`."""

    first: Array
    second: Array
    shift: Array

    def down_and_right(self) -> tuple[Array, Array]:
        down, right = np.divmod(self.shift + _WIDTH // 2, _WIDTH)
        return down, right - _WIDTH // 2


def list_recuts(size: int, moves: str) -> tuple[Pairs, Array, Array]:
    """The movable pairs, the range of each one's moves, and the pair that each move leads to."""
    offsets = _square_offsets(size)
    pairs = _touching_pairs(size, offsets)
    first_squares = offsets[pairs.first]
    second_squares = offsets[pairs.second] + pairs.shift[:, None]
    sources, targets = _moves_between(np.hstack([first_squares, second_squares]))
    if moves == "exchange":
        shared = (first_squares[sources, :, None] == first_squares[targets, None, :]).sum((1, 2))
        trades_one = (shared == size - 1) | (shared == 1)
        sources, targets = sources[trades_one], targets[trades_one]
    movable, first_cut, cuts = np.unique(sources, return_index=True, return_counts=True)
    ranges = first_cut * CUTS_PER_PAIR + cuts
    return Pairs(*(each[movable] for each in pairs)), ranges, np.searchsorted(movable, targets)


@cache
def build_pair_table(size: int, moves: str) -> PairTable:
    pairs, ranges, targets = list_recuts(size, moves)
    cuts = Cut.zeros(len(targets))
    column(cuts, "first")[:], column(cuts, "second")[:] = np.array(pairs[:2])[:, targets]
    column(cuts, "down")[:], column(cuts, "right")[:] = np.array(pairs.down_and_right())[:, targets]

    orientations = len(all_orientations(size))
    roles = orientations * ROLES_PER_ORIENTATION
    table = PairTable(
        np.zeros((orientations, roles), np.uint16), np.zeros((2, roles, roles), np.uint32), cuts
    )
    column(cuts, "side")[:] = _index_by_first_seam(table, size, pairs, ranges)[targets]
    return table


def _square_offsets(size: int) -> Array:
    """By orientation, the offsets of a full tile's squares from its anchor."""
    offsets = np.zeros((len(all_orientations(size)), size), np.int16)
    for orientation, squares in enumerate(all_orientations(size)):
        if len(squares) == size:
            offsets[orientation] = [row * _WIDTH + col - squares[0][1] for row, col in squares]
    return offsets


def _touching_pairs(size: int, offsets: Array) -> Pairs:
    full = np.arange(len(offsets) - len(fixed_polyominoes(size)), len(offsets))
    found = []
    for first in full:
        own = offsets[first]
        rim = np.setdiff1d(own[:, None] + [1, -1, _WIDTH, -_WIDTH], own)
        # For each second orientation, the shifts that put one of its squares on the rim or inside.
        touches, overlaps = np.zeros((2, len(offsets), (size + 2) * _WIDTH), bool)
        for reached, squares in (touches, rim), (overlaps, own):
            shifts = squares[None, :, None] - offsets[full, None, :]
            reached[full[:, None, None], shifts.clip(min=0)] = True
        overlaps[:, 0] = True  # where the shifts that are not later than the anchor ended up
        second, shift = np.nonzero(touches & ~overlaps)
        found.append([np.full_like(second, first), second, shift])
    return Pairs(*np.hstack(found).astype(np.int16))


def _moves_between(covered: Array) -> tuple[Array, Array]:
    """Each two different pairs that cover the same squares, with a pair's moves side by side."""
    outlines = np.sort(covered, axis=1)
    order = np.lexsort(outlines.T)
    outlines = outlines[order]
    group = np.append(0, np.cumsum((outlines[1:] != outlines[:-1]).any(axis=1)))
    group_sizes = np.bincount(group)
    cuts_of_outline = group_sizes[group]
    sources = np.repeat(np.arange(len(order)), cuts_of_outline)
    nth = np.arange(len(sources)) - (np.cumsum(cuts_of_outline) - cuts_of_outline)[sources]
    targets = (np.cumsum(group_sizes) - group_sizes)[group[sources]] + nth
    return order[sources[sources != targets]], order[targets[sources != targets]]


def _index_by_first_seam(table: PairTable, size: int, pairs: Pairs, cut_ranges: Array) -> Array:
    """Fill in the look-up tables. Returns each pair's first seam, as a side of its first tile."""
    offsets = _square_offsets(size)
    steps = [down * _WIDTH + right for down, right in DIRECTIONS]
    side_numbers = np.zeros((len(offsets), size, len(DIRECTIONS)), np.uint16)
    for orientation, squares in enumerate(all_orientations(size)):
        for side, (index, direction) in enumerate(_sides_of(squares)):
            side_numbers[orientation, index, direction] = side

    # By pair, square of the first tile, direction, and square of the second tile:
    near = offsets[pairs.first][:, :, None, None]
    far = (offsets[pairs.second] + pairs.shift[:, None])[:, None, None, :]
    touching = near + np.array(steps, np.int16)[:, None] == far
    seams = (
        2 * near
        + np.array([2 * min(step, 0) + (abs(step) > 1) for step in steps], np.int16)[:, None]
    )
    first_seam = np.where(touching, seams, np.iinfo(np.int16).max)
    first_index, direction, second_index = np.unravel_index(
        first_seam.reshape(len(cut_ranges), -1).argmin(axis=1), touching.shape[1:]
    )

    first_role = pairs.first * ROLES_PER_ORIENTATION + first_index
    second_role = pairs.second * ROLES_PER_ORIENTATION + second_index
    first_side = side_numbers[pairs.first, first_index, direction]
    second_side = side_numbers[pairs.second, second_index, (direction + 2) % 4]
    np.bitwise_or.at(table.movable_sides, (pairs.first, second_role), 1 << first_side)
    np.bitwise_or.at(table.movable_sides, (pairs.second, first_role), 1 << second_side)
    earlier, later = np.where(direction < 2, [first_role, second_role], [second_role, first_role])
    table.cut_ranges[direction % 2, earlier, later] = cut_ranges
    return np.asarray(first_side)


def _sides_of(squares: Squares) -> list[tuple[int, int]]:
    """A tile's outline: the index of the square inside each side, and the direction out."""
    return [
        (index, direction)
        for index, square in enumerate(squares)
        for direction, neighbour in enumerate(neighbours(square))
        if neighbour not in squares
    ]
