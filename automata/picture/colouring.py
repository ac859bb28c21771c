"""Colours for tiles when shapes far outnumber the colours that the eye can tell apart."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.picture.palette import CLEAREST_COLOURS, COLOUR_COUNT
from automata.tables.surface import Surface

Grid = NDArray[np.integer[Any]]

_SCRAMBLER = np.uint32(0x9E3779B1)  # odd, so that no two numbers get one rank


def colour_numbers(regions: Grid, shapes: Grid, wrap: str = "none") -> NDArray[np.int64]:
    """For each square, a number for `nth_colour` that differs from its tile's neighbours'.

    `regions` numbers the tiles and `shapes` their shapes; where that is negative, so is the result.
    A tile wears its shape's colour unless a neighbour of higher rank does. Ranks are scrambled, so
    that chains of such neighbours are short, and a move recolours little.
    """
    full = shapes >= 0
    ranks = regions[full].astype(np.uint32) * _SCRAMBLER
    _, firsts, tile_of_square = np.unique(ranks, return_index=True, return_inverse=True)
    tiles = np.full(regions.shape, -1)
    tiles[full] = tile_of_square
    earlier, later = _touching(tiles, wrap)
    favourites = shapes[full][firsts].astype(np.int64) % CLEAREST_COLOURS
    colours = favourites
    while True:
        taken = np.zeros(len(colours), np.int64)
        np.bitwise_or.at(taken, later, 1 << colours[earlier])
        colours, before = _first_free(favourites, taken), colours
        if np.array_equal(colours, before):
            return np.where(full, np.append(colours, -1)[tiles], -1)


def _first_free(favourites: NDArray[np.int64], taken: NDArray[np.int64]) -> NDArray[np.int64]:
    """`taken` has a bit for each colour. The less clear colours are a last resort."""
    colours = favourites.copy()
    for turn in range(1, COLOUR_COUNT):
        if not len(clashing := np.flatnonzero(taken >> colours & 1)):
            break
        is_clear = turn < CLEAREST_COLOURS
        colours[clashing] = (favourites[clashing] + turn) % CLEAREST_COLOURS if is_clear else turn
    return colours


def _touching(tiles: Grid, wrap: str) -> tuple[Grid, Grid]:
    """The lower and the higher number at each edge between two tiles."""
    contacts = Surface(tiles.shape[0], tiles.shape[1], wrap).contacts(tiles)
    near, far = np.hstack([np.reshape(each, (2, -1)) for each in contacts])
    lower, higher = np.minimum(near, far), np.maximum(near, far)
    between = (lower >= 0) & (lower != higher)
    return lower[between], higher[between]
