"""What pair moves cannot change on a wrapped board. Tilings of one flux make a *sector*."""

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import Tiling

FLUX_COLUMNS = ("flux_across", "flux_down")


def flux(tiling: Tiling) -> tuple[int, int]:
    """The squares that full tiles carry over the right edge, and over the bottom one.

    Counted modulo the size, it does not matter which part of a tile is said to have crossed.
    Dominoes keep more, where an edge's squares alternate: those at even places less those at odd.
    """
    rows, cols = np.nonzero(tiling.size_grid == tiling.size)
    first_rows, first_cols = np.divmod(tiling.grid[rows, cols], tiling.cols)
    down, right = tiling.surface.shortest_way(rows - first_rows, cols - first_cols)

    def over_edge(crossings: Array, places: Array, alternate: bool) -> int:
        if tiling.size == 2 and alternate:
            return int(np.abs(crossings) @ (-1) ** places)
        return int(crossings.sum()) % tiling.size

    rows_alternate = tiling.rows % 2 == 0 or not tiling.surface.joins_rows
    return (
        over_edge((first_cols + right) // tiling.cols, rows, rows_alternate),
        over_edge((first_rows + down) // tiling.rows, cols, tiling.cols % 2 == 0),
    )
