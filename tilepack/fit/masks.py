"""Sets of squares or of pixels, as grids of true and false."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.model.regions import connected_regions
from automata.model.tiling import OUTSIDE

Mask = NDArray[np.bool_]
Shares = NDArray[np.float64]

_CLOCKWISE = (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)


def around(grid: NDArray[Any]) -> NDArray[Any]:
    """Eight grids, of what lies on each side. The even ones are those across an edge."""
    padded, (rows, cols) = np.pad(grid, 1), grid.shape
    return np.array([padded[row : row + rows, col : col + cols] for row, col in _CLOCKWISE])


def grown(mask: Mask, steps: int = 1) -> Mask:
    for _ in range(steps):
        mask = mask | around(mask).any(axis=0)
    return mask


def depths(mask: Mask) -> NDArray[np.int64]:
    """How many king's moves lead out of the mask."""
    total = np.zeros(mask.shape, np.int64)
    while mask.any():
        total += mask
        mask = mask & around(mask).all(axis=0)
    return total


def parts(mask: Mask) -> NDArray[np.int64]:
    """A number for each connected part, and -1 elsewhere."""
    return connected_regions(np.where(mask, 0, OUTSIDE))


def count_parts(mask: Mask) -> int:
    return len(np.unique(parts(mask)[mask]))


def part_areas(mask: Mask) -> NDArray[np.int64]:
    """For each square, the area of its part."""
    numbers = parts(mask) + 1
    return np.bincount(numbers.ravel())[numbers] * mask


def reached(mask: Mask, seeds: Mask) -> Mask:
    """The parts that hold a seed."""
    numbers = parts(mask)
    return np.isin(numbers, np.unique(numbers[seeds & mask]))


def beyond(mask: Mask) -> Mask:
    """What is neither in the mask nor enclosed by it."""
    return np.asarray(parts(~np.pad(mask, 1))[1:-1, 1:-1] == 0)


def cropped(mask: Mask) -> Mask:
    rows, cols = np.nonzero(mask)
    return mask[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]


def chessboard(mask: Mask) -> NDArray[np.int64]:
    """1 on the dark squares of its grid and -1 on the light ones."""
    return np.asarray(1 - 2 * (np.indices(mask.shape).sum(axis=0) % 2))


def on_the_rim(mask: Mask) -> Mask:
    """The squares that can be added or taken away without joining, parting or piercing anything."""
    ring = around(mask)
    stretches = (ring & ~np.roll(ring, 1, axis=0)).sum(axis=0)
    return np.asarray((stretches == 1) & ring[::2].any(axis=0))
