"""Telling tilings apart up to the symmetries of their board."""

import hashlib
from collections.abc import Iterable

import numpy as np

from automata.jit.records import Array
from automata.model.lettering import OUTSIDE_MARK
from automata.model.tiling import OUTSIDE, Tiling


class Symmetries:
    """Turns and flips that keep the outline, and on a wrapped board shifts along its joins."""

    def __init__(self, board: Tiling) -> None:
        self._surface = surface = board.surface
        on_board = board.grid != OUTSIDE
        rows, cols = np.nonzero(on_board)
        box = np.arange(on_board.size).reshape(on_board.shape)
        box = box if surface.joins_rows else box[rows.min() : rows.max() + 1]
        box = box if surface.joins_cols else box[:, cols.min() : cols.max() + 1]
        turns = [np.rot90(each, quarters) for each in (box, box.T) for quarters in range(4)]
        if surface.wrap == "none":
            turns = [
                each for each in turns if np.array_equal(*(on_board.flat[g] for g in (each, box)))
            ]
        elif surface.wrap == "tube":
            turns = [box, box[::-1], box[:, ::-1], box[::-1, ::-1]]
        self._turns = [each for each in turns if each.shape == box.shape]

    def keys(self, lines: list[str]) -> Iterable[bytes]:
        """For complete tilings in one line: the same key if, and only if, they are alike."""
        text = "".join(lines).replace("/", "")
        marks = np.frombuffer(text.encode(), np.uint8).reshape(len(lines), -1)
        views = [self._outlines(marks[:, turn]) for turn in self._turns]
        for outlines in zip(*views, strict=True):
            yield hashlib.blake2b(min(map(bytes, outlines)), digest_size=16).digest()

    def _outlines(self, pictures: Array) -> Iterable[Array]:
        """Where tiles meet, which identifies a tiling whatever its labels."""
        down, across = (pictures != np.roll(pictures, -1, axis) for axis in (1, 2))
        down[:, -1] &= self._surface.joins_rows
        across[:, :, -1] &= self._surface.joins_cols
        codes = (down + 2 * across.view(np.uint8) + 4 * (pictures == OUTSIDE_MARK)).astype(np.uint8)
        return codes if self._surface.wrap == "none" else map(self._least_shift, codes)

    def _least_shift(self, codes: Array) -> Array:
        """The shift that comes first in reading order. Most drop out within a few squares."""
        rows, cols = codes.shape
        tops, lefts = np.indices((rows if self._surface.joins_rows else 1, cols)).reshape(2, -1)
        for row, col in np.ndindex(rows, cols):
            seen = codes[(tops + row) % rows, (lefts + col) % cols]
            tops, lefts = tops[seen == seen.min()], lefts[seen == seen.min()]
            if len(tops) == 1:
                break
        return np.roll(codes, (-tops[0], -lefts[0]), (0, 1))
