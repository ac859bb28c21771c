"""The graph of a board's tilings. A tiling is a sorted array of placements; an edge is a move."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.records import Array, Int, Record, Records
from automata.model.kit import any_tiles
from automata.model.rules import Rules
from automata.model.tiling import Tile, Tiling
from automata.support.errors import InputError
from automata.tables.orientations import all_orientations, shape_by_orientation
from automata.tables.pair_table import CUTS_PER_PAIR, list_recuts
from automata.tables.shapes import fixed_polyominoes
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle, check_area

LARGEST_TILE = 6
"""A `MoveTable` holds every pair of orientations, and would be far too large beyond this."""


def check_graph_board(board: Tiling) -> None:
    if board.size > LARGEST_TILE:
        raise InputError(
            f"Plans and the atlas take tiles of up to {LARGEST_TILE} squares, not {board.size}."
        )
    check_area(board)


class Edge(Record):
    """A move: the places of two tiles in a tiling, and the placements that replace them."""

    one: Int
    other: Int
    first: Int
    second: Int


class MoveTable(NamedTuple):
    """The moves of a `PairTable`, indexed by two placements: here is no grid to read roles from.

    The two cuts of a pair start on the same cell, so cuts are given relative to that.
    """

    nearness: Array  # by how much later the second anchor is: an index into `ranges`
    ranges: Array  # by orientation, nearness and orientation: `first cut * CUTS_PER_PAIR + cuts`
    cuts: Array  # two placements each


class TilingGraph:
    """The tilings of the `free` squares of a board. Its other squares stay as they are."""

    def __init__(self, board: Tiling, free: NDArray[np.bool_], moves: str = "any") -> None:
        check_graph_board(board)
        self.board, self.free, self.moves = board, free, Rules(moves=moves).moves
        self.puzzle = Puzzle(free, any_tiles(board.size))
        self.tiles = self.puzzle.area // board.size
        self.shape_of = shape_by_orientation(board.size)[-len(fixed_polyominoes(board.size)) :]

    @cached_property
    def table(self) -> MoveTable:
        size, stride = self.board.size, self.puzzle.stride
        ranges, (first, second, down, right) = _recuts(size, self.moves)
        reach = min(2 * size, self.puzzle.width) - 1
        rows, cols = np.mgrid[: size + 1, -reach : reach + 1]
        later = rows * stride + cols > 0
        nearness = np.zeros(size * stride + reach + 1, np.uint8)
        nearness[(rows * stride + cols)[later]] = _nearness(size, rows, cols)[later]
        second = (down * stride + right) << ORIENTATION_BITS | second
        return MoveTable(nearness, ranges, np.stack([first, second], axis=1).astype(np.int32))

    @property
    def most_edges(self) -> int:
        """Of one tiling. Tiles form a planar graph, with under three pairs each."""
        return 3 * self.tiles * _most_cuts(self.board.size, self.moves) + 1

    def new_edges(self) -> Records[Edge]:
        return Edge.zeros(self.most_edges)

    def encode(self, tiling: Tiling) -> Array:
        tiles = (tile for tile in tiling.tiles if self.free[tile.squares[0]])
        return np.sort(np.array([self.puzzle.placement_on(t.squares) for t in tiles], np.int32))

    def decode(self, placements: Array) -> Tiling:
        return self.board.with_tiles(Tile(self.puzzle.squares_of(p)) for p in placements.tolist())

    def renumbered(self, puzzle: Puzzle, solutions: Array) -> Array:
        """The solutions of a puzzle with full tiles on the same squares, as tilings."""
        numbers = np.array([self.puzzle.orientations.index(each) for each in puzzle.orientations])
        placements = solutions[:, solutions.shape[1] - self.tiles :]
        orientations = numbers[placements & ORIENTATION_MASK]
        return np.asarray(placements & ~ORIENTATION_MASK | orientations, np.int32)


@inlined
def cuts_between(table: MoveTable, earlier: int, later: int) -> tuple[int, int]:
    """The first entry in `cuts` for two placements, and how many there are."""
    shift = (later >> ORIENTATION_BITS) - (earlier >> ORIENTATION_BITS)
    nearness = table.nearness[unsigned(shift)] if shift < len(table.nearness) else 0
    one, other = unsigned(earlier & ORIENTATION_MASK), unsigned(later & ORIENTATION_MASK)
    packed = as_int64(table.ranges[one, unsigned(nearness), other])
    return packed // CUTS_PER_PAIR, packed % CUTS_PER_PAIR


@inlined
def list_edges(table: MoveTable, tiling: Array, edges: Records[Edge], listed: int) -> int:
    """Put a tiling's moves after the `listed` edges that are there. Returns the new total."""
    for one in range(len(tiling)):
        anchor = tiling[unsigned(one)] & ~ORIENTATION_MASK
        too_far = anchor + (len(table.nearness) << ORIENTATION_BITS)
        for other in range(one + 1, len(tiling)):
            if tiling[unsigned(other)] >= too_far:
                break
            first, count = cuts_between(table, tiling[unsigned(one)], tiling[unsigned(other)])
            for cut in range(first, first + count):
                edge = edges[unsigned(listed)]
                edge.one, edge.first = one, anchor + table.cuts[unsigned(cut), 0]
                edge.other, edge.second = other, anchor + table.cuts[unsigned(cut), 1]
                listed += 1
    return listed


@inlined
def follow(tiling: Array, edge: Edge) -> int:
    """Make a move in place, keeping the order. Returns where its second tile ends up."""
    tiling[unsigned(edge.one)], place = edge.first, edge.other
    while tiling[unsigned(place - 1)] > edge.second:
        tiling[unsigned(place)] = tiling[unsigned(place - 1)]
        place -= 1
    while place + 1 < len(tiling) and tiling[unsigned(place + 1)] < edge.second:
        tiling[unsigned(place)] = tiling[unsigned(place + 1)]
        place += 1
    tiling[unsigned(place)] = edge.second
    return place


@inlined
def copy_tiling(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[unsigned(index)] = source[unsigned(index)]


def _nearness(size: int, down: Array, right: Array) -> Array:
    """0 would be the first anchor itself, and so can stand for "too far"."""
    return np.asarray(down * 4 * size + right)


@cache
def _recuts(size: int, moves: str) -> tuple[Array, list[Array]]:
    """The ranges of a `MoveTable`, and each cut's two orientations and the step between them."""
    pairs, cut_ranges, targets = list_recuts(size, moves)
    full = len(fixed_polyominoes(size))
    first, second = (each + full - len(all_orientations(size)) for each in pairs[:2])
    down, right = pairs.down_and_right()
    ranges = np.zeros((full, (size + 1) * 4 * size, full), np.uint32)
    ranges[first, _nearness(size, down, right), second] = cut_ranges
    return ranges, [each[targets].astype(np.int64) for each in (first, second, down, right)]


@cache
def _most_cuts(size: int, moves: str) -> int:
    return int((_recuts(size, moves)[0] % CUTS_PER_PAIR).max())
