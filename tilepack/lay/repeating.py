"""Where pieces have many copies: solve small rectangles, and build the board out of those.

A *block* holds its share, by area, of every piece's copies. So any blocks that fill the board hold
the right number of each between them.
"""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from math import prod

import numpy as np
from numpy.typing import NDArray

from automata.model.kit import ANY, Piece, coverable_areas, spread
from automata.tables.shapes import Squares
from tilepack.puzzle.numbering import Puzzle, has_too_many_orientations
from tilepack.puzzle.symmetry import symmetries
from tilepack.race import SECOND, Method
from tilepack.search.tasks import Tasks

_LARGEST_BLOCK = 600
_MOST_RECTANGLES = 100
_BIAS = 5  # a block gets work in inverse proportion to this power of its area
_FAVOUR = 32  # and so many times more if it is all that the board still needs
_FEW_SHAPES, _PRIORITY = 2, 4  # so few seldom fit together but in blocks, which get more turns
_LONG_TURN = SECOND // 128
_HEAD_START, _MOST_WORK = SECOND // 16, 16 * SECOND
_WORK_TO_SET_UP = SECOND // 512  # for each block

Sides = tuple[int, int]
Rectangle = tuple[int, int, int, int]
"""Its top, left, rows and columns."""


def repeating(free: NDArray[np.bool_], pieces: list[Piece], gaps: bool) -> Method[list[Squares]]:
    """The blocks are sought side by side, the small ones hardest."""
    yield _HEAD_START
    total = int(free.sum())

    def share_of(area: int) -> list[Piece] | None:
        return _share(pieces, area, total, gaps)

    upright = [(top, left, rows, cols) for left, top, cols, rows in _rectangles(free.T)]
    plans = [
        plan
        for plan in (_rectangles(free), upright)
        if plan and all(share_of(rows * cols) for *_, rows, cols in plan)
    ]
    if not plans or has_too_many_orientations(pieces):
        return None
    blocks = _Blocks(plans, may_turn=all(piece.motion != "slide" for piece in pieces))
    queue = [
        (area**_BIAS * _WORK_TO_SET_UP, sides, _solving(sides, share, gaps))
        for area in range(2, min(total // 2, _LARGEST_BLOCK) + 1)
        if (share := share_of(area))
        for sides in blocks.sides_with(area)
    ]
    work, priority = 0, _PRIORITY if len(pieces) <= _FEW_SHAPES else 1
    while queue and work < _MOST_WORK:
        done, sides, search = heapq.heappop(queue)
        if blocks.can_fill(*sides):
            continue
        try:
            work += (turn := next(search))
        except StopIteration as end:
            if end.value is not None and (plan := blocks.add(sides, end.value)):
                return list(blocks.fill(plan))
        else:
            if turn > _LONG_TURN and blocks.would_suffice(sides):
                turn //= _FAVOUR
            heapq.heappush(queue, (done + prod(sides) ** _BIAS * turn, sides, search))
        yield _HEAD_START + work // priority
    return None


class _Blocks:
    """Solved rectangles, and all that can be cut into them by straight cuts from side to side."""

    def __init__(self, plans: list[list[Rectangle]], may_turn: bool) -> None:
        self._plans, self._may_turn = plans, may_turn
        self._rows, self._cols = (max(each[axis] for each in chain(*plans)) for axis in (2, 3))
        self._solved: dict[Sides, list[Squares]] = {}
        self._widths = _widths_by_height(frozenset(), self._rows, self._cols)

    def sides_with(self, area: int) -> list[Sides]:
        """Those that are small enough. Of a block and its turned self, one will do."""
        sides = [(rows, area // rows) for rows in range(1, self._rows + 1) if area % rows == 0]
        sides = [(rows, cols) for rows, cols in sides if cols <= self._cols]
        return [(a, b) for a, b in sides if not (self._may_turn and a > b and (b, a) in sides)]

    def add(self, sides: Sides, pieces: list[Squares]) -> list[Rectangle] | None:
        """Returns a plan that can now be filled, if any."""
        rows, cols = sides
        if self._may_turn:
            turned = [tuple((col, rows - 1 - row) for row, col in piece) for piece in pieces]
            self._solved[cols, rows] = turned
        self._solved[sides] = pieces
        self._widths = _widths_by_height(frozenset(self._solved), self._rows, self._cols)
        return self._plan_for(self._widths)

    def would_suffice(self, sides: Sides) -> bool:
        more = frozenset([*self._solved, sides, sides[::-1] if self._may_turn else sides])
        return self._plan_for(_widths_by_height(more, self._rows, self._cols)) is not None

    def can_fill(self, rows: int, cols: int) -> bool:
        return bool(self._widths[rows] >> cols & 1)

    def fill(self, rectangles: list[Rectangle]) -> Iterator[Squares]:
        for top, left, rows, cols in rectangles:
            if (rows, cols) in self._solved:
                for piece in self._solved[rows, cols]:
                    yield tuple(sorted((top + row, left + col) for row, col in piece))
            else:
                yield from self.fill(next(self._cuts(top, left, rows, cols)))

    def _plan_for(self, widths: list[int]) -> list[Rectangle] | None:
        filled = (plan for plan in self._plans if all(widths[r] >> c & 1 for *_, r, c in plan))
        return next(filled, None)

    def _cuts(self, top: int, left: int, rows: int, cols: int) -> Iterator[list[Rectangle]]:
        """Into two parts that can be filled, the most even first."""
        for cut in range(max(rows, cols) // 2, 0, -1):
            if cut < rows and self.can_fill(cut, cols) and self.can_fill(rows - cut, cols):
                yield [(top, left, cut, cols), (top + cut, left, rows - cut, cols)]
            if cut < cols and self.can_fill(rows, cut) and self.can_fill(rows, cols - cut):
                yield [(top, left, rows, cut), (top, left + cut, rows, cols - cut)]


@lru_cache(maxsize=256)
def _widths_by_height(blocks: frozenset[Sides], rows: int, cols: int) -> list[int]:
    """A bit for each width that the blocks can fill: by one, by two parts stacked, or in a row."""
    table, within = [0], (2 << cols) - 1
    for height in range(1, rows + 1):
        new, widths = sum(1 << width for tall, width in blocks if tall == height), 1
        for upper in range(1, height // 2 + 1):
            new |= table[upper] & table[height - upper]
        while new := new & ~widths & within:
            width = (new & -new).bit_length() - 1
            widths = spread(widths, width, cols // width) & within
        table.append(widths)
    return table


def _share(pieces: list[Piece], area: int, total: int, gaps: bool) -> list[Piece] | None:
    """The pieces of a block of this area, if they can be shared out so."""
    share = []
    for piece in pieces:
        least = -(-piece.least * area // total)
        most = ANY if piece.most == ANY else piece.most * area // total
        if least > most:
            return None
        share.append(replace(piece, least=least, most=most))
    return share if coverable_areas(share, area) >> (0 if gaps else area) else None


def _solving(sides: Sides, pieces: list[Piece], gaps: bool) -> Method[list[Squares]]:
    """Unlike a method in a race, it yields the work of each turn alone."""
    puzzle = Puzzle(np.ones(sides, bool), pieces, gaps)
    tasks, done = Tasks(puzzle, symmetries(puzzle), listing=True), -_WORK_TO_SET_UP
    for found in tasks.run(jobs=1):
        if found:
            placements = filter(None, found[0][0].tolist())
            return [puzzle.squares_of(each) for each in placements if not puzzle.is_gap(each)]
        yield tasks.work - done
        done = tasks.work
    return None


def _rectangles(free: NDArray[np.bool_]) -> list[Rectangle]:
    """Each begins at the first square that is left, and is as wide as can be. None if too many."""
    left_over, found = np.pad(free, (0, 1)), list[Rectangle]()
    while left_over.any() and len(found) < _MOST_RECTANGLES:
        top, left = divmod(int(left_over.argmax()), left_over.shape[1])
        cols = int(left_over[top, left:].argmin())
        rows = int(left_over[top:, left : left + cols].all(axis=1).argmin())
        left_over[top : top + rows, left : left + cols] = False
        found.append((top, left, rows, cols))
    return [] if left_over.any() else found
