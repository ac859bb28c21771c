"""A board and its pieces, numbered for searching.

The free squares are *cells* of a flat grid whose rows run along the board's short side: filling
short rows meets dead ends sooner. A *placement* is one number, made of an anchor (the first cell
covered) and an orientation. A solution is a sorted array of placements.
"""

from functools import cache, cached_property, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.model.kit import Piece, required_area
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.shapes import Square, Squares, neighbours, normalised

MAX_AREA = 10_000
MAX_ORIENTATIONS = 4000

ORIENTATION_BITS = 12
ORIENTATION_MASK = (1 << ORIENTATION_BITS) - 1

_GAP = ((0, 0),)


def check_area(board: Tiling) -> None:
    """Refuse a board that does not lie flat within a rectangle of `MAX_AREA` squares."""
    check_flat(board)
    if reason := why_unsearchable(board, []):
        raise InputError(reason)


def check_flat(board: Tiling) -> None:
    if board.wrap != "none":
        raise InputError(f"Exact search needs a flat board, but this one is a {board.wrap}.")


def why_unsearchable(board: Tiling, pieces: list[Piece]) -> str | None:
    """Which limit of `Puzzle` these exceed, if any."""
    if (area := board.grid.size) > MAX_AREA:
        return f"The board spans {area:,} squares; exact search has a limit of {MAX_AREA:,}."
    if has_too_many_orientations(pieces):
        return f"The pieces can lie in over {MAX_ORIENTATIONS:,} ways, the limit of exact search."
    return None


def has_too_many_orientations(pieces: list[Piece]) -> bool:
    ways = accumulate(len(piece.orientations) for piece in pieces if piece.most)
    return any(total > MAX_ORIENTATIONS for total in ways)


class Puzzle:
    """`pieces` are to cover the `free` squares. Gaps are copies of one more piece, the last."""

    def __init__(
        self,
        free: NDArray[np.bool_],
        pieces: list[Piece],
        gaps: bool = False,
        most_gaps: int = MAX_AREA,
    ) -> None:
        found = np.argwhere(free)
        self.area = len(found)
        self.corner: Square = tuple(found.min(axis=0).tolist()) if self.area else (0, 0)
        self.sides: Square = tuple((np.ptp(found, axis=0) + 1).tolist()) if self.area else (1, 1)
        self.transposed = self.sides[1] > self.sides[0]
        self.width = min(self.sides)
        self.stride = 2 * self.width
        """So wide that the difference of two cells tells how they lie to each other."""

        self.slack = self.area - required_area(pieces)
        """The squares that are left for gaps and for copies beyond the least."""
        self.pieces = sorted((piece for piece in pieces if piece.most), key=_trying_order)
        self.has_gaps = gaps and min(self.slack, most_gaps) > 0
        self.pieces += [Piece(_GAP, 0, min(self.slack, most_gaps))] * self.has_gaps
        ways = [
            (number, self._in_frame(squares))
            for number, piece in enumerate(self.pieces)
            for squares in piece.orientations
        ]
        ways.sort(key=lambda way: (self._rank(way[0]), way[1]))
        self.piece_of = np.array([number for number, _ in ways], np.int64)
        self.orientations = [squares for _, squares in ways]
        self.offsets = [
            np.array([row * self.stride + col - squares[0][1] for row, col in squares])
            for squares in self.orientations
        ]

        self.cells = np.sort(self.cell_at(*found.T))
        margin = max((piece.size for piece in self.pieces), default=0) + 2
        self.is_free = np.zeros((max(self.sides) + margin) * self.stride + margin, bool)
        self.is_free[self.cells] = True

    def cell_at(self, row: Array, col: Array) -> Array:
        down, right = row - self.corner[0], col - self.corner[1]
        down, right = (right, down) if self.transposed else (down, right)
        return np.asarray((down + 1) * self.stride + right)

    def square_at(self, cell: Array) -> tuple[Array, Array]:
        down, right = np.divmod(cell - self.stride, self.stride)
        down, right = (right, down) if self.transposed else (down, right)
        return down + self.corner[0], right + self.corner[1]

    def cells_of(self, placement: int) -> Array:
        return np.asarray(
            (placement >> ORIENTATION_BITS) + self.offsets[placement & ORIENTATION_MASK]
        )

    def squares_of(self, placement: int) -> Squares:
        if placement not in self._squares:
            rows, cols = self.square_at(self.cells_of(placement))
            self._squares[placement] = tuple(sorted(zip(rows.tolist(), cols.tolist(), strict=True)))
        return self._squares[placement]

    def placement_on(self, squares: Squares) -> int:
        anchor = int(self.cell_at(*np.array(squares).T).min())
        return anchor << ORIENTATION_BITS | self.orientations.index(
            self._in_frame(normalised(squares))
        )

    def is_gap(self, placement: int) -> bool:
        return self.has_gaps and placement & ORIENTATION_MASK == len(self.orientations) - 1

    def with_gaps(self, placements: list[int]) -> list[int]:
        """These placements, and a gap on each cell that they leave."""
        covered = {cell for each in placements for cell in self.cells_of(each).tolist()}
        gap = len(self.orientations) - 1
        bare = (cell for cell in self.cells.tolist() if cell not in covered)
        return [*placements, *(cell << ORIENTATION_BITS | gap for cell in bare)]

    def placements_of(self, orientation: int, anchors: Array | None = None) -> Array:
        """Wherever an orientation fits on the empty board, or at which of the given anchors."""
        anchors = self.cells if anchors is None else anchors
        fits = self.is_free[anchors[:, None] + self.offsets[orientation]].all(axis=1)
        return np.asarray(anchors[fits] << ORIENTATION_BITS | orientation)

    @property
    def has_copies(self) -> bool:
        return any(piece.most > 1 for piece in self.pieces)

    @property
    def steps(self) -> Array:
        """From a cell to its neighbours."""
        return np.array([self.stride, 1, -1, -self.stride])

    def places_of(self, cells: Array) -> Array:
        """By cell: its place among these cells, or -1."""
        places = np.full(len(self.is_free), -1)
        places[cells] = np.arange(len(cells))
        return places

    def placements_within(self, cells: Array) -> tuple[Array, Array]:
        """The piece of each placement on these cells, and the places among them that it covers."""
        covered = self.places_of(cells)[cells[:, None, None] + self.offset_table]
        anchors, orientations = np.nonzero((covered >= 0).all(axis=2))
        return self.piece_of[orientations], covered[anchors, orientations]

    @cached_property
    def offset_table(self) -> Array:
        """`offsets` as one array, in which smaller pieces repeat their anchor."""
        table = np.zeros((len(self.offsets), max(map(len, self.offsets), default=1)), np.int64)
        for row, offsets in zip(table, self.offsets, strict=True):
            row[: len(offsets)] = offsets
        return table

    @cached_property
    def _squares(self) -> dict[int, Squares]:
        return {}

    def _in_frame(self, squares: Squares) -> Squares:
        return _transposed(squares) if self.transposed else squares

    def _rank(self, number: int) -> int:
        """Required pieces are tried one by one, then all the others, and a gap last."""
        if self.pieces[number].least:
            return number
        return len(self.pieces) + (self.has_gaps and number == len(self.pieces) - 1)


@cache
def _transposed(squares: Squares) -> Squares:
    return normalised(square[::-1] for square in squares)


@lru_cache(maxsize=1 << 12)
def _trying_order(piece: Piece) -> tuple[int, int, int, Piece]:
    """Awkward pieces come first, since they fit badly into whatever is left at the end."""
    squares = set(piece.orientations[0])
    rim = {each for square in squares for each in neighbours(square)} - squares
    notches = sum(len(squares.intersection(neighbours(each))) - 1 for each in rim)
    return -piece.size, -notches, len(piece.orientations), piece
