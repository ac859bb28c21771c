"""Random boards for property tests."""

import random

import numpy as np
from hypothesis import strategies as st

from automata.model.tiling import Tiling
from tests import naive

seeds = st.integers(0, 2**32)


def random_tiling(seed, size, tiles):
    """Tiles dropped at random into a small box, so with holes and perhaps in several parts."""
    draw = random.Random(seed)
    rows = draw.randint(2, 7)
    cols = size * tiles * 5 // 4 // rows + 3
    labels = np.full((rows, cols), -1)
    for label in range(tiles):
        free = {(row, col) for row, col in np.argwhere(labels < 0).tolist()}
        tile = {draw.choice(sorted(free)[:3])}
        while len(tile) < size:
            rim = sorted(set().union(*map(naive.around, tile)) & free - tile)
            tile = tile | {draw.choice(rim)} if rim else {draw.choice(sorted(free))}
            if max(map(len, naive.pieces(free))) < size:
                return Tiling(labels, size)
        labels[tuple(zip(*tile, strict=True))] = label
    return Tiling(labels, size)


@st.composite
def tilings(draw, most_tiles=10, sizes=range(2, 7)):
    """Complete, and with some tiles frozen."""
    seed = draw(seeds)
    tiling = random_tiling(
        seed, draw(st.integers(sizes[0], sizes[-1])), draw(st.integers(2, most_tiles))
    )
    share = draw(st.sampled_from([0, 0, 0.05]))
    return tiling.with_frozen(np.random.default_rng(seed).random(tiling.grid.shape) < share)


@st.composite
def starts(draw, source=None):
    """As `tilings`, with all or some of the unfrozen tiles dissolved."""
    tiling = draw(tilings() if source is None else source)
    chosen = np.random.default_rng(draw(seeds)).random(tiling.grid.shape)
    return tiling.with_loose((chosen < draw(st.sampled_from([1, 0.15]))) & ~tiling.frozen_grid)


def wrapped(tiling, wrap, down=0, right=0):
    """On a wrapped board with room for it, and rolled so that tiles lie across the joined edges."""
    least = 2 * tiling.size + 1
    padding = [(0, max(least - length, 0)) for length in tiling.grid.shape]
    grids = np.pad(tiling.grid, padding, constant_values=-1), np.pad(tiling.frozen_grid, padding)
    labels, frozen = (np.roll(each, (down * (wrap == "torus"), right), (0, 1)) for each in grids)
    return Tiling(labels, tiling.size, frozen, wrap)


@st.composite
def wrapped_tilings(draw, most_tiles=10, sizes=range(2, 7)):
    wrap, shifts = draw(st.sampled_from(["tube", "torus"])), st.integers(-5, -1)
    return wrapped(draw(tilings(most_tiles, sizes)), wrap, draw(shifts), draw(shifts))


LARGE = range(7, 9)
