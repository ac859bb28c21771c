"""Polyominoes by the thousand, as arrays: the sets of 9 to 12 squares, and the tiles of a board.

A square's *code* is `row << 8 | col`, and a polyomino is a row of ascending codes. Such rows sort
as the tuples in `shapes` do, so both number a set alike.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Motion = Literal["flip", "turn", "slide"]
"""The most that may be done with a piece: it is two-sided, one-sided or fixed."""

Codes = NDArray[np.uint16]
Numbers = NDArray[np.integer[Any]]

_IMAGES = {"slide": 1, "turn": 4, "flip": 8}
_ROW = 1 << 8


def codes_at(rows: Numbers, cols: Numbers) -> Codes:
    """The last axis runs over the squares of one polyomino, in any order and anywhere."""
    rows, cols = (each - each.min(axis=-1, keepdims=True) for each in (rows, cols))
    return np.sort((rows * _ROW + cols).astype(np.uint16))


def codes_of(polyominoes: Sequence[Sequence[tuple[int, int]]]) -> Codes:
    """There must be some, and all of one size."""
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(polyominoes)), np.int32)
    return codes_at(*np.moveaxis(numbers.reshape(len(polyominoes), -1, 2), -1, 0))


def squares_of(codes: Codes) -> list[tuple[tuple[int, int], ...]]:
    """They share their squares, which would otherwise take most of the memory."""
    square = {code: divmod(code, _ROW) for code in np.unique(codes).tolist()}
    return [tuple(map(square.__getitem__, each)) for each in codes.tolist()]


def least_orientations(codes: Codes, motion: Motion) -> Codes:
    images = _images(codes, motion)
    return np.asarray(images[np.arange(len(codes)), _keys(images).argmin(axis=1)])


def every_orientation(codes: Codes, motion: Motion) -> tuple[Numbers, Codes]:
    """The different ways that each can lie, in order: whose each is, and its codes."""
    images = _images(codes, motion)
    keys = _keys(images)
    order = keys.argsort(axis=1)
    keys = np.take_along_axis(keys, order, axis=1)
    is_new = np.ones(keys.shape, bool)
    is_new[:, 1:] = keys[:, 1:] != keys[:, :-1]
    owners = np.nonzero(is_new)[0]
    return owners, images[owners, order[is_new]]


@cache
def whole_set(size: int, motion: Motion = "flip") -> Codes:
    """Each polyomino of a size in its least orientation. They grow from those of the size below."""
    if size == 1:
        return np.zeros((1, 1), np.uint16)
    if motion != "flip":
        return _distinct(least_orientations(every_orientation(whole_set(size), "flip")[1], motion))
    smaller = whole_set(size - 1).astype(np.int32) + _ROW + 1  # with room above and to the left
    beside = np.hstack([smaller + step for step in (1, _ROW, -1, -_ROW)])
    parent, side = np.nonzero((beside[:, :, None] != smaller[:, None]).all(axis=2))
    grown = np.column_stack([smaller[parent], beside[parent, side]])
    return _distinct(least_orientations(_distinct(codes_at(*np.divmod(grown, _ROW))), "flip"))


def places_in_set(codes: Codes) -> Numbers:
    """The number of each one's shape, from 0, or -1 if its squares do not hang together."""
    known = _keys(whole_set(codes.shape[1]))
    keys = _keys(least_orientations(codes, "flip"))
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return np.where(known[places] == keys, places, -1)


def _images(codes: Codes, motion: Motion) -> Codes:
    """By polyomino: itself, its three other turns, and then their mirror images."""
    rows, cols = np.divmod(codes, _ROW)
    up, left = (each.max(axis=1, keepdims=True) - each for each in (rows, cols))
    turns = [(rows, cols), (cols, up), (up, left), (left, rows)]
    ways = [*turns, *((across, down) for down, across in turns)][: _IMAGES[motion]]
    return np.sort(np.stack([down * _ROW + across for down, across in ways], axis=1))


def _keys(codes: Codes) -> NDArray[np.bytes_]:
    """One value for each polyomino, which compares as its codes do."""
    return codes.astype(">u2", order="C").view(f"S{2 * codes.shape[-1]}")[..., 0]


def _distinct(codes: Codes) -> Codes:
    return codes[np.unique(_keys(codes), return_index=True)[1]]
