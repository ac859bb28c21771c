"""What pair moves cannot change on a wrapped board. Tilings of one flux make a *sector*."""

import numpy as np

from automata.model.tiling import Tiling

FLUX_COLUMNS = ("flux_across", "flux_down")


def flux(tiling: Tiling) -> tuple[int, int]:
    """The squares that full tiles carry over the right edge, and over the bottom one.

    Counted modulo the size, it does not matter which part of a tile is said to have crossed.
    """
    rows, cols = np.nonzero(tiling.size_grid == tiling.size)
    first_rows, first_cols = np.divmod(tiling.grid[rows, cols], tiling.cols)
    down, right = tiling.surface.shortest_way(rows - first_rows, cols - first_cols)
    crossings = (first_cols + right) // tiling.cols, (first_rows + down) // tiling.rows
    return int(crossings[0].sum()) % tiling.size, int(crossings[1].sum()) % tiling.size
