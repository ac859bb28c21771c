"""Colours for tiles when shapes far outnumber the colours that the eye can tell apart."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.picture.outlines import joined_axes
from automata.picture.palette import CLEAREST_COLOURS, COLOUR_COUNT

Grid = NDArray[np.integer[Any]]


def colour_numbers(regions: Grid, shapes: Grid, wrap: str = "none") -> NDArray[np.int64]:
    """For each square, a number for `nth_colour` that differs from its tile's neighbours'.

    `regions` numbers the tiles and `shapes` their shapes; where that is negative, so is the result.
    A tile wears its shape's colour unless an earlier neighbour does, so a move recolours little.
    """
    full = shapes >= 0
    _, firsts, tile_of_square = np.unique(regions[full], return_index=True, return_inverse=True)
    tiles = np.full(regions.shape, -1)
    tiles[full] = tile_of_square
    earlier, later = _touching(tiles, wrap)
    favourites, refusals = shapes[full][firsts].astype(np.int64), np.zeros(len(firsts), np.int64)
    while True:
        clear = (favourites + 5 * refusals) % CLEAREST_COLOURS  # 5 and 12 are coprime
        colours = np.where(refusals < CLEAREST_COLOURS, clear, refusals % COLOUR_COUNT)
        clashing = later[colours[earlier] == colours[later]]
        if not len(clashing):
            return np.where(full, np.append(colours, -1)[tiles], -1)
        refusals[clashing] += 1


def _touching(tiles: Grid, wrap: str) -> tuple[Grid, Grid]:
    """The lower and the higher number at each edge between two tiles."""
    padded = np.pad(tiles, [(0, int(joined)) for joined in joined_axes(wrap)], "wrap")
    near = np.concatenate([padded[:-1].ravel(), padded[:, :-1].ravel()])
    far = np.concatenate([padded[1:].ravel(), padded[:, 1:].ravel()])
    lower, higher = np.minimum(near, far), np.maximum(near, far)
    between = (lower >= 0) & (lower != higher)
    return lower[between], higher[between]
