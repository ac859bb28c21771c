"""A kit as arrays, so that half a million orientations cost no Python objects."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.kit import ANY, Piece
from automata.tables.polyominoes import codes_of, every_orientation

WIDEST = 24
"""The most rows or columns of a piece that can be laid along a front."""


class Forms(NamedTuple):
    """A *form* is one orientation of a piece.

    The last piece is the single square. It stands for those of the kit and for gaps alike.
    """

    rows: Array  # by form: a bit for each square, pushed to the top left, and then zeros
    piece_of: Array  # by form, ascending
    least: Array  # by piece
    most: Array

    @classmethod
    def of(cls, pieces: Sequence[Piece], gaps: bool) -> "Forms":
        groups = defaultdict(list)
        for piece in pieces:
            if piece.most:
                groups[piece.size, piece.motion].append(piece)
        ones = [piece for piece in pieces if piece.size == 1]
        least, most = sum(each.least for each in ones), sum(each.most for each in ones)
        single = Piece(((0, 0),), least, most + ANY * gaps)
        listed, rows, owners = list[Piece](), [], []
        for group in [*(each for (size, _), each in groups.items() if size > 1), [single]]:
            owner, codes = every_orientation(codes_of([p.squares for p in group]), group[0].motion)
            rows.append(np.zeros((len(codes), WIDEST), np.uint32))
            for code in codes.T:
                rows[-1][np.arange(len(codes)), code >> 8] |= np.uint32(1) << (code & 255)
            owners.append(len(listed) + owner)
            listed += group
        table, counts = np.vstack(rows), np.array([(each.least, each.most) for each in listed])
        return cls(table[:, table.any(0)].copy(), np.concatenate(owners, dtype=np.int64), *counts.T)

    @property
    def firsts(self) -> Array:
        """The first form of each piece."""
        return np.searchsorted(self.piece_of, np.arange(len(self.least)))

    def without_singles(self, count: int) -> "Forms":
        least, most = self.least.copy(), self.most.copy()
        least[-1], most[-1] = max(least[-1] - count, 0), most[-1] - count
        return self._replace(least=least, most=most)

    def areas(self, rows: Array) -> Array:
        """By piece, of rows that are given by form."""
        return np.asarray(np.bitwise_count(rows[self.firsts]).sum(1, dtype=np.int64))


def can_be_laid(pieces: Sequence[Piece]) -> bool:
    large = (piece for piece in pieces if piece.size > WIDEST)
    return all(max(map(max, piece.squares)) < WIDEST for piece in large)
