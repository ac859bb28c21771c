"""The three ways to turn one solution into another that Hansen describes (CMU-ITC-91-092).

A *group* is a connected set of tiles, written as a bit for each tile. Its outline has a
fingerprint under each of the eight motions, and groups whose fingerprints match are compared.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from automata.jit.records import Array
from automata.tables.shapes import Squares, neighbours
from tilepack.puzzle.symmetry import MOTIONS, Motion, moved

Tiles = frozenset[Squares]

KINDS = SYMMETRIC_GROUP, CONGRUENT_SWAP, PAIR_MOVE = (
    "symmetric_group",
    "congruent_swap",
    "pair_move",
)

_ROW_BASE, _COL_BASE = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9
_WORD = 2**64


def regroupings(tiles: list[Squares]) -> Iterator[tuple[str, Tiles]]:
    """Each result of turning or flipping a symmetric group, or of swapping two congruent ones."""
    groups = _connected_groups(tiles)
    prints = _fingerprints(tiles, groups)
    whole = frozenset(tiles)

    def members(index: int) -> list[Squares]:
        return [tile for bit, tile in enumerate(tiles) if groups[index] >> bit & 1]

    def images(source: int, target: int) -> Iterator[Tiles]:
        """The ways to lay one group's tiles on the squares of another."""
        for motion in np.flatnonzero(prints[source] == prints[target, 0]):
            if image := _laid_on(members(source), MOTIONS[motion], members(target)):
                yield image

    for index in np.flatnonzero((prints[:, 1:] == prints[:, :1]).any(axis=1)).tolist():
        for image in images(index, index):
            yield SYMMETRIC_GROUP, whole.difference(members(index)) | image
    for one, other in _congruent_pairs(prints.min(axis=1)):
        if not groups[one] & groups[other]:
            rest = whole.difference(members(one), members(other))
            for there, back in product(images(one, other), images(other, one)):
                yield CONGRUENT_SWAP, rest | there | back


def _connected_groups(tiles: list[Squares]) -> Array:
    """Those of two tiles or more, and so able to change."""
    owner = {square: bit for bit, tile in enumerate(tiles) for square in tile}
    rims = [
        sum({1 << owner[near] for square in tile for near in neighbours(square) if near in owner})
        for tile in tiles
    ]
    touching = _over_subsets(np.bitwise_or, np.array(rims), 0)
    subsets = np.arange(len(touching))
    reached = subsets & -subsets
    for _ in tiles:
        reached = touching[reached] & subsets
    return np.asarray(subsets[(reached == subsets) & (np.bitwise_count(subsets) > 1)])


def _fingerprints(tiles: list[Squares], groups: Array) -> Array:
    """By group and motion: a polynomial with a term for each square, slid into the corner."""
    sums, corners = map(np.array, zip(*map(_tile_terms, tiles), strict=True))
    terms = _over_subsets(np.add, sums, 0)[groups]
    ends = _over_subsets(np.minimum, corners, np.iinfo(np.int16).max)[groups]
    span = int(np.abs(corners).max())
    rows, cols = (_inverse_powers(base, span) for base in (_ROW_BASE, _COL_BASE))
    return np.asarray(terms * rows[ends[..., 0] + span] * cols[ends[..., 1] + span])


@lru_cache(maxsize=1 << 14)
def _tile_terms(tile: Squares) -> tuple[Array, Array]:
    """By motion: a tile's polynomial, and its least row and column."""
    images = [[moved(motion, *square) for square in tile] for motion in MOTIONS]
    sums = [
        sum(pow(_ROW_BASE, row, _WORD) * pow(_COL_BASE, col, _WORD) for row, col in image) % _WORD
        for image in images
    ]
    return np.array(sums, np.uint64), np.array(images, np.int16).min(axis=1)


@lru_cache
def _inverse_powers(base: int, span: int) -> Array:
    return np.array([pow(base, -power, _WORD) for power in range(-span, span + 1)], np.uint64)


def _over_subsets(combine: np.ufunc, values: Array, neutral: int) -> Array:
    table = np.full((1 << len(values), *values.shape[1:]), neutral, values.dtype)
    for bit, value in enumerate(values):
        combine(table[: 1 << bit], value, out=table[1 << bit : 2 << bit])
    return table


def _congruent_pairs(keys: Array) -> Iterator[tuple[int, int]]:
    ordered, alike = np.sort(keys), defaultdict(list)
    for index in np.flatnonzero(np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]])).tolist():
        alike[keys[index]].append(index)
    return (pair for indices in alike.values() for pair in combinations(indices, 2))


def _laid_on(source: list[Squares], motion: Motion, target: list[Squares]) -> Tiles | None:
    turned = [sorted(moved(motion, *square) for square in tile) for tile in source]
    (top, left), (row, col) = min(target)[0], min(turned)[0]
    image = frozenset(tuple((r + top - row, c + left - col) for r, c in tile) for tile in turned)
    covers_target = {each for tile in image for each in tile} == set().union(*target)
    return image if covers_target else None
