"""Ways to lay a grid over a shape: how much of each square it covers, and which mirrors remain."""

from collections.abc import Callable, Iterator
from itertools import product
from math import ceil, isqrt, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilepack.fit.masks import Mask, Shares, cropped
from tilepack.fit.shapes import Shape

Mirror = Callable[[NDArray[Any]], NDArray[Any]]
Mirrors = tuple[Mirror, ...]

_AREAS = np.linspace(0.92, 1.08, 17)
"""The shape's, to the board's. At some sizes its edges happen to fall on the grid's lines."""

_SHIFTS = 0, 0.25, 0.5, 0.75
_STRETCHES = np.linspace(0.88, 1.12, 7)
_MOST_FRAMINGS, _TRIES_FOR_A_RECTANGLE = 24, 4
_SQUARES_TO_JUDGE_SYMMETRY, _MOST_ASYMMETRY = 400, 0.35
_MARGIN = 2


class Framing(NamedTuple):
    cover: Shares
    """The share of each square that lies in the shape. The grid's centre is on every mirror."""
    spare: int | None = None
    """If the outline must stay just as it is: how many of its squares are to be holes."""

    def overlap(self, board: Mask) -> float:
        """What board and shape have in common, over their union."""
        common = self.cover[board].sum()
        return float(common / (board.sum() + self.cover.sum() - common))


class Box:
    """The shape, stretched to each board's bounds. A board that has lost a tip then does badly."""

    def __init__(self, shape: Mask) -> None:
        self._sums = _sums(shape)

    def overlap(self, board: Mask) -> float:
        cover, board = self._sums, cropped(board)
        for squares in board.shape:
            length = len(cover) - 1
            cover = _between(cover, np.linspace(0, length, squares + 1), length / squares)
        return Framing(cover).overlap(board)


def _antitranspose(grid: NDArray[Any]) -> NDArray[Any]:
    return grid[::-1, ::-1].T


def mirrors_to_keep(shape: Mask) -> list[Mirrors]:
    """All the shape's mirrors, then ever fewer. A hand's unsteadiness does not count."""
    side = sqrt(shape.sum() / _SQUARES_TO_JUDGE_SYMMETRY)
    cover = _cover(_sums(shape), side, (0, 0), is_square=max(shape.shape) < 1.1 * min(shape.shape))
    upright, level, falling, rising = mirrors = np.fliplr, np.flipud, np.transpose, _antitranspose
    held = {
        mirror
        for mirror in mirrors
        if mirror(cover).shape == cover.shape
        and np.abs(mirror(cover) - cover).max() < _MOST_ASYMMETRY
    }
    straight: list[Mirrors] = [mirrors, (upright, level), (upright,), (level,)]
    slanted: list[Mirrors] = [(falling, rising), (falling,), (rising,), ()]
    return [group for group in straight + slanted if held.issuperset(group)]


def framings(shape: Shape, area: int, holes: int, mirrors: Mirrors) -> list[Framing]:
    """Those in which the best covered squares come closest to the shape."""
    if shape.kind == "rectangle":
        return list(_rectangles(area, holes)) * _TRIES_FOR_A_RECTANGLE
    sums, is_square = _sums(shape.mask), not {np.fliplr, np.flipud}.issuperset(mirrors)
    sides = np.sqrt(sums[-1, -1] / ((area + holes) * _AREAS)).tolist()
    # A mirror must run along the grid's lines, or through the middle of its squares.
    downs, acrosses = (
        _SHIFTS[::2] if is_square or mirror in mirrors else _SHIFTS
        for mirror in (np.flipud, np.fliplr)
    )
    if shape.kind == "word" and acrosses == _SHIFTS:
        by_shift = [[_word_cover(sums, side, down) for side in sides] for down in downs]
    else:
        shifts = zip(downs, acrosses, strict=True) if is_square else product(downs, acrosses)
        by_shift = [[_cover(sums, side, shift, is_square) for side in sides] for shift in shifts]

    box = Box(shape.mask)

    def error(cover: Shares) -> float:
        best = np.sort(cover, axis=None)[-area - holes :]
        overlap = best.sum() / (area + holes + cover.sum() - best.sum())
        return float(round(1 - min(overlap, box.overlap(cover >= best[0])), 9))

    # Some of each shift, since area and colouring may rule out an odd width or an even one.
    kept = ceil(_MOST_FRAMINGS / len(by_shift))
    return [Framing(cover) for covers in by_shift for cover in sorted(covers, key=error)[:kept]]


def orbits(grid: NDArray[Any], mirrors: Mirrors) -> NDArray[Any]:
    """For each square, the least value that it or any of its mirror images has."""
    for mirror in mirrors:
        grid = np.minimum(grid, mirror(grid))
    return grid


def _rectangles(area: int, holes: int) -> Iterator[Framing]:
    """A rectangle is better for a few more holes than for a notch. The squarest come first."""
    for rows in range(isqrt(area + holes) + 1, isqrt(area * 2 // 5 + 1) - 1, -1):
        narrowest = max(ceil((area + holes) / rows), rows)
        for cols in narrowest, narrowest + 1:
            yield Framing(np.pad(np.ones((rows, cols)), _MARGIN), rows * cols - area)


def _word_cover(sums: Shares, side: float, down: float) -> Shares:
    """Each letter is shifted and stretched a little, to where the grid blurs it least."""
    rows = _slices(sums, side, down, len(sums) - 1)
    is_inked = np.diff(sums[-1]) > 0
    ends = np.flatnonzero(np.diff(is_inked, prepend=False, append=False)).tolist()
    blocks = []
    for start, end, following in zip(ends[::2], ends[1::2], [*ends[2::2], 0], strict=True):
        ways = (
            np.round(_slices(rows[start : end + 1], side * stretch, shift, end - start), 6)
            for stretch, shift in product(_STRETCHES, _SHIFTS)
        )
        best = min(ways, key=lambda way: np.minimum(way, 1 - way).sum() / way.sum())
        inked = np.flatnonzero(best.any(axis=0))
        gap = max(int((following - end) / side) - 1, 1)
        blocks.append(np.pad(best[:, inked[0] : inked[-1] + 1], [(0, 0), (0, gap)]))
    return np.pad(np.hstack(blocks), [(0, 0), (_MARGIN, _MARGIN)])


def _cover(sums: Shares, side: float, shift: tuple[float, float], is_square: bool) -> Shares:
    """For squares of `side` pixels, with a grid point that many squares from the shape's centre."""
    lengths = [max(sums.shape) - 1 if is_square else each - 1 for each in sums.shape]
    for offset, length in zip(shift, lengths, strict=True):
        sums = _slices(sums, side, offset, length)
    return np.round(sums, 6)


def _sums(shape: Mask) -> Shares:
    """How many pixels lie above and to the left of each point."""
    return np.pad(shape, (1, 0)).cumsum(axis=0, dtype=float).cumsum(axis=1)


def _slices(sums: Shares, side: float, offset: float, span: int) -> Shares:
    """From sums down the rows to the means in level slices that span so many pixels, transposed."""
    reach, length = ceil(span / 2 / side) + _MARGIN, len(sums) - 1
    lines = np.arange(-reach - (offset > 0), reach + 1) + offset
    return _between(sums, length / 2 + side * lines, side)


def _between(sums: Shares, lines: Shares, side: float) -> Shares:
    whole, part = np.divmod(np.clip(lines, 0, len(sums) - 1 - 1e-9), 1)
    before, after = sums[whole.astype(int)], sums[whole.astype(int) + 1]
    return np.asarray(np.diff(before + (after - before) * part[:, None], axis=0).T / side)
