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
def tilings(draw, most_tiles=10):
    """Complete, and with some tiles frozen."""
    seed = draw(seeds)
    tiling = random_tiling(seed, draw(st.integers(2, 6)), draw(st.integers(2, most_tiles)))
    share = draw(st.sampled_from([0, 0, 0.05]))
    return tiling.with_frozen(np.random.default_rng(seed).random(tiling.grid.shape) < share)


@st.composite
def starts(draw):
    """As `tilings`, with all or some of the unfrozen tiles dissolved."""
    tiling = draw(tilings())
    chosen = np.random.default_rng(draw(seeds)).random(tiling.grid.shape)
    return tiling.with_loose((chosen < draw(st.sampled_from([1, 0.15]))) & ~tiling.frozen_grid)
