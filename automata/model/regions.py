"""Connected regions of a grid, and the test that each can be shared out among full tiles."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.model.tiling import OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.support.words import count_of
from automata.tables.surface import Surface


def connected_regions(marks: NDArray[np.integer[Any]], wrap: str = "none") -> NDArray[np.int64]:
    """Number each connected region of equal marks by its first square. Negative marks give -1."""
    squares = np.arange(marks.size).reshape(marks.shape)
    surface = Surface(marks.shape[0], marks.shape[1], wrap)
    near, far = np.hstack(
        [
            np.array(links)[:, (one == other) & (one >= 0)]
            for (one, other), links in zip(
                surface.contacts(marks), surface.contacts(squares), strict=True
            )
        ]
    )
    # Union-find, for all links at once: each round hooks every root to a lower one that it meets.
    root = squares.ravel().copy()
    while len(near):
        np.minimum.at(root, np.maximum(near, far), np.minimum(near, far))
        while not np.array_equal(root, grandparent := root[root]):
            root = grandparent
        near, far = root[near], root[far]
        near, far = near[near != far], far[near != far]
    return np.where(marks >= 0, root.reshape(marks.shape), OUTSIDE)


def check_formable(tiling: Tiling) -> None:
    """Refuse a position in which some part of the unfrozen board is no multiple of a tile."""
    if tiling.complete:
        return
    if tiling.squares % tiling.size:
        raise InputError(f"The board has {_no_multiple(tiling.squares, tiling.size)}.")
    hidden = (tiling.grid == OUTSIDE) | tiling.frozen_grid
    if not hidden.any():
        return
    parts = connected_regions(np.where(hidden, -1, 0), tiling.wrap)
    firsts, areas = np.unique(parts[parts != OUTSIDE], return_counts=True)
    for first, area in zip(firsts.tolist(), areas.tolist(), strict=True):
        if area % tiling.size:
            where = f"The part of the board at {place_name(*divmod(first, tiling.cols))}"
            raise InputError(f"{where} has {_no_multiple(area, tiling.size)}.")


def place_name(row: int, col: int) -> str:
    """A square as messages name it, counting from 1."""
    return f"row {row + 1}, column {col + 1}"


def _no_multiple(area: int, size: int) -> str:
    return f"{count_of(area, 'square')}, which is not a multiple of {size}"
