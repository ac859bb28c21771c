"""The turns and flips that map a puzzle to itself."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import Tiling
from automata.tables.shapes import Squares, normalised
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle

Motion = tuple[bool, ...]
"""Whether to transpose, then whether to reverse the rows, and the columns."""

MOTIONS: tuple[Motion, ...] = tuple(product((False, True), repeat=3))


@dataclass(frozen=True, eq=False)
class Symmetry:
    """What becomes of each cell and each orientation."""

    cells: Array
    orientations: Array
    next_anchor: Array  # by orientation: the offset of the cell whose image is the new anchor

    def __call__(self, placements: Any) -> Any:
        orientation = placements & ORIENTATION_MASK
        anchor = self.cells[(placements >> ORIENTATION_BITS) + self.next_anchor[orientation]]
        return anchor << ORIENTATION_BITS | self.orientations[orientation]


def symmetries(puzzle: Puzzle, board: Tiling | None = None) -> list[Symmetry]:
    """The identity comes first. The tiles of `board`, if given, must map to each other too."""
    found = []
    for motion in MOTIONS:
        cells = _moved_cells(puzzle, motion)
        if cells is None or (board and not _keeps_tiles(puzzle, board, motion)):
            continue
        in_frame = (motion[0], motion[2], motion[1]) if puzzle.transposed else motion
        if moved := _moved_orientations(puzzle, in_frame):
            found.append(Symmetry(cells, *moved))
    return found


def leading_placements(puzzle: Puzzle, group: list[Symmetry]) -> dict[int, list[Symmetry]]:
    """Break the symmetry with a piece that is used once, such as X, by placing it first.

    It is tried in one placement of each family that the symmetries map to each other. With that
    placement go the symmetries that carry its solutions to those of the rest of its family.
    """
    choices = []
    for number, piece in enumerate(puzzle.pieces):
        if piece.least == piece.most == 1 and len(group) > 1:
            own = np.flatnonzero(puzzle.piece_of == number).tolist()
            keeping = [each for each in group if each.orientations[own[0]] in own]
            if len(keeping) > 1:
                choices.append((len(own) / len(keeping), number, own, keeping))
    if not choices:
        return {}
    _, _, own, keeping = min(choices, key=lambda choice: choice[:2])
    placements = np.sort(np.concatenate([puzzle.placements_of(each) for each in own]))
    families = np.array([each(placements) for each in keeping]).T.tolist()
    return {
        family[0]: [keeping[family.index(member)] for member in dict.fromkeys(family)]
        for family in families
        if family[0] == min(family)
    }


def moved(motion: Motion, row: Any, col: Any, sides: tuple[int, int] = (1, 1)) -> tuple[Any, Any]:
    """Where a square of a rectangle with these sides goes."""
    transpose, reverse_rows, reverse_cols = motion
    row, col = (col, row) if transpose else (row, col)
    return sides[0] - 1 - row if reverse_rows else row, sides[1] - 1 - col if reverse_cols else col


def _moved_on_board(puzzle: Puzzle, motion: Motion, row: Any, col: Any) -> tuple[Any, Any]:
    top, left = puzzle.corner
    row, col = moved(motion, row - top, col - left, puzzle.sides)
    return row + top, col + left


def _moved_cells(puzzle: Puzzle, motion: Motion) -> Array | None:
    if motion[0] and puzzle.sides[0] != puzzle.sides[1]:
        return None
    images = puzzle.cell_at(*_moved_on_board(puzzle, motion, *puzzle.square_at(puzzle.cells)))
    cells = np.zeros(len(puzzle.is_free), np.int64)
    cells[puzzle.cells] = images
    return cells if puzzle.is_free[images].all() else None


def _keeps_tiles(puzzle: Puzzle, board: Tiling, motion: Motion) -> bool:
    tiles = {frozenset(tile.squares) for tile in board.tiles if len(tile.squares) > 1}
    return all(
        frozenset(_moved_on_board(puzzle, motion, *square) for square in tile) in tiles
        for tile in tiles
    )


def _moved_orientations(puzzle: Puzzle, motion: Motion) -> tuple[Array, Array] | None:
    """A flip may exchange the two hands of a one-sided piece, if their counts are the same."""
    pieces = [puzzle.pieces[number] for number in puzzle.piece_of.tolist()]
    real = len(pieces) - puzzle.has_gaps
    numbers = {squares: number for number, squares in enumerate(puzzle.orientations[:real])}
    length = max(len(pieces), 1)  # solutions are padded with 0, even if there are no pieces
    images, next_anchor = list(range(length)), [0] * length
    for squares, number in numbers.items():
        image, first = _moved_orientation(squares, motion)
        piece, other = pieces[number], pieces[numbers[image]] if image in numbers else None
        if other is None or (piece.least, piece.most) != (other.least, other.most):
            return None
        images[number], next_anchor[number] = numbers[image], puzzle.offsets[number][first]
    return np.array(images), np.array(next_anchor, np.int64)


@cache
def _moved_orientation(squares: Squares, motion: Motion) -> tuple[Squares, int]:
    images = [moved(motion, *square) for square in squares]
    return normalised(images), images.index(min(images))
