"""On separate regions, the holes of pieces get their places before any piece is laid.

Pieces with holes are rough, so the first region would take them all, and with them the single
squares that the other regions need to make up their areas.
"""

from collections.abc import Sequence
from math import gcd

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from automata.jit.records import Array
from automata.model.kit import ANY, Piece, required_area
from automata.model.regions import connected_regions
from tilepack.puzzle.obstacles import cavities, find_obstacle

_SPACING, _MARGIN = 5, 3  # of holes from each other, and from walls
_TRIES = 20


def share_out_holes(
    free: Array, pieces: Sequence[Piece], gaps: bool, random: np.random.Generator
) -> Array:
    """The free squares that are to stay bare, each with a piece round it."""
    large = [piece for piece in pieces if piece.size > 1 and piece.most]
    singles = ANY if gaps else sum(piece.most for piece in pieces if piece.size == 1)
    spare, step = min(singles, free.sum() - required_area(large)), gcd(*(p.size for p in large))
    if spare < 2 or step < 2 or free.all():
        return np.zeros_like(free)
    regions = connected_regions(free - 1).ravel()
    names, areas = np.unique(regions[regions >= 0], return_counts=True)
    if len(names) == 1:
        return np.zeros_like(free)
    hollow = sum(each.least for each in large if cavities(each.squares) == [1])
    shares, places = areas % step, _roomy_places(free)
    for turn in range(min(spare - shares.sum(), hollow) // step):
        shares[turn % len(shares)] += step
    for _ in range(_TRIES if hollow > shares.min() else 0):
        bare, places = np.zeros_like(free), random.permutation(places)
        by_region = [places[regions[places] == name] for name in names]
        chosen = np.concatenate([own[:share] for own, share in zip(by_region, shares, strict=True)])
        bare.flat[random.permutation(chosen)[: min(hollow, spare)]] = True
        if not find_obstacle(free & ~bare, large, gaps=True):
            return bare
    return np.zeros_like(free)


def _roomy_places(free: Array) -> Array:
    """On a lattice that has squares of both colours."""
    around = sliding_window_view(np.pad(free, _MARGIN), (2 * _MARGIN + 1, 2 * _MARGIN + 1))
    rows, cols = np.nonzero(around[::_SPACING, ::_SPACING].all(axis=(2, 3)))
    return np.asarray(_SPACING * (rows * free.shape[1] + cols))
