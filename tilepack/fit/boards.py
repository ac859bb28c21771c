"""Boards for a shape and a kit, the closest first. Whether they can be filled is for a solver."""

from collections.abc import Iterator
from functools import partial
from math import gcd, inf, sqrt
from typing import NamedTuple

import numpy as np

from automata.model.kit import Piece, required_area
from tilepack.budget import Budget
from tilepack.fit import masks
from tilepack.fit.framing import Box, Framing, Mirrors, framings, orbits
from tilepack.fit.holes import ONE_SQUARE, Holes, holes_needed, place_holes
from tilepack.fit.masks import Mask, Shares
from tilepack.fit.mending import possible_excesses
from tilepack.fit.shapes import Shape
from tilepack.fit.trimming import Goal, trimmed

_COST_OF_AN_EDGE = 0.3
_OUT_OF_REACH = 0.01
_ROUNDS = 8
_SMOOTHING = np.linspace(0.1, 0.9, _ROUNDS)
_NOISE = np.linspace(0.02, 0.3, _ROUNDS)
"""Each round strays further from the shape, towards boards that are easier to fill."""


class Candidate(NamedTuple):
    board: Mask
    overlap: float


class Designer:
    """It offers no board twice, and none that overlaps its shape by less than `least`."""

    def __init__(self, pieces: list[Piece], least: float, seed: int, budget: Budget) -> None:
        self.least, self.closest = least, 0.0
        self._random, self._budget = np.random.default_rng(seed), budget
        self._area, self._holes = required_area(pieces), holes_needed(pieces)
        self._hole_area = sum(len(min(kind)) * copies for kind, copies in self._holes.items())
        self._unit = gcd(*(piece.size for piece in pieces))
        self._largest = max(piece.size for piece in pieces)
        self._excesses = possible_excesses(pieces, self._area)
        self._seen = set[tuple[tuple[int, ...], bytes]]()

    def rounds(self, shape: Shape, mirrors: Mirrors) -> Iterator[list[Candidate]]:
        choices = framings(shape, self._area, self._hole_area, mirrors)
        flaws = partial(_flaws, Box(shape.mask))
        for smoothing, noise in zip(_SMOOTHING, _NOISE, strict=True):
            found = []
            for framing in choices:
                self._budget.spend()
                board = self._board(framing, mirrors, smoothing, noise)
                if board is not None:
                    found.append(Candidate(masks.cropped(board), framing.overlap(board)))
            best = max((each.overlap for each in found), default=0)
            self.closest = max(self.closest, best)
            if 0 < best < self.least - _OUT_OF_REACH:
                return
            close = sorted((each for each in found if each.overlap >= self.least), key=flaws)
            yield [each for each in close if self._is_new(each.board)]

    def _board(
        self, framing: Framing, mirrors: Mirrors, smoothing: float, noise: float
    ) -> Mask | None:
        cover, spare = framing
        worth = (1 - smoothing) * cover + smoothing * masks.around(cover)[::2].mean(axis=0)
        worth += noise * self._random.uniform(-1, 1, cover.shape) * (worth > 0)
        worth = orbits(worth, mirrors)
        price = np.sort(worth, axis=None)[-(self._area + self._hole_area) :][0]
        whole = worth >= price if spare is None else cover > 0
        whole = masks.part_areas(whole) > self._largest / 2  # no piece fits a crumb
        more = Holes({ONE_SQUARE: 0 if spare is None else spare - self._hole_area})
        holes = place_holes(whole, self._holes + more, mirrors, self._random)
        if holes is None or not whole.any():
            return None
        rough = whole & ~holes
        may_change = masks.on_the_rim(rough) & ~masks.grown(holes) & (spare is None)
        costs = np.abs(worth - price) + smoothing / 4 * _lengthening(rough)
        goal = Goal(self._area, self._unit, self._cost_of_excess)
        board = trimmed(rough, np.where(may_change, np.maximum(costs, 0), inf), goal, mirrors)
        # Two changes side by side may do what neither does alone.
        if board is None or masks.count_parts(board) != masks.count_parts(rough):
            return None
        return None if (masks.part_areas(board) % self._unit).any() else board

    def _cost_of_excess(self, excess: int) -> float:
        """Near its limit, nearly every piece would have to lie on the same colour."""
        if excess not in self._excesses:
            return inf
        return float(excess**2 / (1 + max(self._excesses)) / 8)

    def _is_new(self, board: Mask) -> bool:
        before = len(self._seen)
        self._seen.add((board.shape, board.tobytes()))
        return len(self._seen) > before


def least_overlap(area: int) -> float:
    """What still looks like the shape. With fewer squares than the hexominoes', less must do."""
    return 0.9 if area >= 210 else max(round(1 - 2 / sqrt(area), 2), 0.5)


def _flaws(box: Box, candidate: Candidate) -> float:
    """Of two boards that are about as close, that with the shorter edge looks better."""
    board, overlap = candidate
    overlap = min(overlap, box.overlap(board))
    edge = (~masks.around(board)[::2] & board).sum()
    return float(round(_COST_OF_AN_EDGE * edge / board.sum() - overlap, 9))


def _lengthening(board: Mask) -> Shares:
    """By how much the board's edge grows if a square is changed."""
    sides = masks.around(board)[::2].sum(axis=0)
    return np.asarray(np.where(board, 2 * sides - 4, 4 - 2 * sides), float)
