"""`--start uniform`: every way to tile what is unfinished is equally likely."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from automata.jit.randomness import Random
from automata.model.kit import any_tiles
from automata.model.regions import connected_regions, place_name
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from tilepack.budget import Budget, OutOfRoom
from tilepack.count.diagram import Diagram
from tilepack.puzzle.numbering import Puzzle, check_area

LONGEST_RECTANGLE = {
    2: {16: 521, 17: 260, 18: 125, 19: 64, 20: 32},
    3: {10: 453, 11: 138, 12: 44, 13: 15},
    4: {8: 292, 9: 60, 10: 14},
    5: {6: 940, 7: 120, 8: 20},
    6: {5: 1398, 6: 117, 7: 12},
    7: {5: 252, 6: 14},
    8: {4: 1318, 5: 48},
}
"""By tile size and short side, the longest whose `Diagram` stays within its limit on arcs.

Every narrower rectangle fits, and no wider one. Knowing this saves filling the memory to find out.
"""


def draw_tiles(tiling: Tiling, random: Random) -> list[Tile]:
    """Full tiles for all squares that are not yet in one."""
    return [
        Tile.of(puzzle.squares_of(placement), tiling.size)
        for puzzle, diagram in counted_parts(tiling)
        for placement in diagram.solution(random.randrange(diagram.total)).tolist()
    ]


@lru_cache(maxsize=4)
def counted_parts(tiling: Tiling) -> list[tuple[Puzzle, Diagram]]:
    """The tilings of each connected unfinished part. Refuses a part with none or too many."""
    check_area(tiling)
    unfinished = (tiling.size_grid > 0) & (tiling.size_grid < tiling.size)
    parts = connected_regions(np.where(unfinished, 0, OUTSIDE))
    counted = []
    for first in np.unique(parts[unfinished]).tolist():
        name = f"The part of the board at {place_name(*divmod(first, tiling.cols))}"
        puzzle = Puzzle(parts == first, any_tiles(tiling.size))
        try:
            _check_room(puzzle, tiling.size)
            diagram = Diagram(puzzle, Budget())
        except OutOfRoom:
            raise InputError(
                f"{name} is too large for --start uniform to count its tilings; with tiles of "
                f"{tiling.size} squares {_limits(tiling.size)}."
            ) from None
        if diagram.total == 0:
            raise InputError(f"{name} has no tiling, so none can be drawn for --start uniform.")
        counted.append((puzzle, diagram))
    return counted


def _check_room(puzzle: Puzzle, size: int) -> None:
    """Raise OutOfRoom if the part's open stretches add up to more than a rectangle that fits."""
    longest = LONGEST_RECTANGLE[size]
    rows = puzzle.is_free[: (max(puzzle.sides) + 1) * puzzle.stride].reshape(-1, puzzle.stride)
    is_rectangle = puzzle.area == puzzle.width * max(puzzle.sides)
    for width in range(min(longest), min(puzzle.width, max(longest) + 1) + 1):
        # A row holds as many states as a rectangle's only well away from what narrows the board.
        depth = 1 if is_rectangle else min(max(2 * size - 1, width), len(rows))
        wide = sliding_window_view(rows, width, axis=1).all(axis=2)
        deep = np.asarray(sliding_window_view(wide, depth, axis=0).all(axis=2))
        if deep.any(axis=1).sum() > longest.get(width, 0):
            raise OutOfRoom


def _limits(size: int) -> str:
    longest = LONGEST_RECTANGLE[size]
    *wider, widest = (f"{width}x{length}" for width, length in longest.items())
    return (
        f"it takes a short side of up to {min(longest) - 1}, or a board within "
        f"{', '.join(wider)} or {widest}"
    )
