"""A first solution for a large kit, laid along a front with the roughest pieces first.

The work is done in *stretches*. In each a beam looks ahead, and the first part of its best line
stays. If the beam dies, pieces are lifted and it is made wider.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from automata.jit.records import Array, column
from automata.model.kit import Piece
from automata.tables.shapes import Squares
from tilepack.lay.forms import Forms
from tilepack.lay.front import DEAD, DEEP_ENOUGH, OPENING, SEARCHING, SOLVED, Beam, Progress
from tilepack.lay.ground import is_free_at, lay_all, new_ground, required
from tilepack.lay.holes import holes_of, made_solid, sites_in, surround
from tilepack.lay.lanes import lane_order
from tilepack.lay.pool import Pool
from tilepack.lay.roughness import MIDDLE, view_for
from tilepack.lay.sharing import share_out_holes

NOT_FREE, UNCOVERED = -1, -2

_MARGIN = 2 * MIDDLE  # rows, since views reach over the edges
_WORK_PER_STRETCH = 1 << 14
_TRIES_TO_SURROUND = 100

# In pieces:
_SHORTEST_STRETCH, _LONGEST_STRETCH, _LAST_STRETCH = 12, 250, 48
_LOOK_AHEAD, _FINISH = 10, 12

# In positions:
_NARROWEST, _WIDTH_AT_THE_END, _MOST_NODES = 16, 100, 1_000_000
_WIDENING = 1.5


class Layer:
    """It proves nothing, and never gives up. The same seed lays the same pieces."""

    def __init__(self, free: Array, pieces: Sequence[Piece], gaps: bool, seed: int = 0) -> None:
        self.work, self.is_done = 0, False
        self.share_covered = 0.0
        self.wanted = sum(piece.least for piece in pieces)
        self._gaps, self._random = gaps, np.random.default_rng(seed)
        # An odd stride makes a cell's parity its colour.
        self._is_free = np.pad(free, ((_MARGIN, _MARGIN), (1, 2 - free.shape[1] % 2)))
        self._inside = np.s_[_MARGIN:-_MARGIN, 1 : 1 + free.shape[1]]
        self._forms, self._is_bare = Forms.of(pieces, gaps), np.zeros_like(self._is_free)
        self._is_bare[self._inside] = share_out_holes(free, pieces, gaps, self._random)
        self._best = self._placements = np.zeros((0, 2), np.int64)  # forms, each with its cell
        self._turns = self._lay()

    def advance(self) -> None:
        """Work for some milliseconds."""
        self.is_done = next(self._turns, True)

    @property
    def laid(self) -> int:
        """How many pieces the best position so far holds."""
        return int(self.grid().max(initial=-1)) + 1 if self.is_done else len(self._best)

    def grid(self) -> Array:
        """The best position so far, with its pieces numbered as they were laid."""
        grid = np.where(self._is_free, UNCOVERED, NOT_FREE).astype(np.int32)
        rows, cells = self._forms.rows[self._best[:, 0]], self._best[:, 1]
        for col in range(int(rows.max(initial=0)).bit_length()):
            numbers, downs = np.nonzero(rows >> col & 1)
            grid.flat[cells[numbers] + downs * grid.shape[1] + col] = numbers
        if self.is_done:  # only now are single squares told from gaps
            singles = np.flatnonzero(grid == UNCOVERED)
            singles = singles[: self._forms.least[-1]] if self._gaps else singles
            grid.flat[singles] = len(rows) + np.arange(len(singles))
        return grid[self._inside]

    def pieces(self) -> list[Squares]:
        grid = self.grid()
        cells = np.argsort(grid, None, stable=True)[np.count_nonzero(grid < 0) :]
        squares = [divmod(cell, grid.shape[1]) for cell in cells.tolist()]
        ends = np.cumsum(np.bincount(grid.flat[cells])).tolist()
        return [tuple(squares[start:end]) for start, end in zip([0, *ends], ends, strict=False)]

    def _lay(self) -> Iterator[bool]:
        pool = self._set_out()
        ground, totals = self._ground, self._ground.totals
        failures, least_free, stuck_at = 0, totals.free + 1, 0
        while True:
            self._surround_walls()
            remaining = pool.remaining
            self.work += pool.refill(anew=failures > 1)
            pool.set_worths(remaining, failures)
            beam = self._new_beam(remaining, failures, pool.is_filling)
            self.work += _WORK_PER_STRETCH + len(beam.kept)
            while beam.progress.outcome == SEARCHING:
                yield False
                self.work += beam.advance(ground, pool.index)
            line, outcome = beam.line(), beam.progress.outcome
            laid = self._placements = np.vstack([self._placements, line])
            if totals.free < least_free or outcome == SOLVED:
                self._best, least_free = laid[laid[:, 0] < len(ground.rows) - 1], totals.free
                self.share_covered = 1 - totals.free / max(len(self._route[0]), 1)
            if outcome == SOLVED and not (pool.is_filling and totals.free):
                return
            if outcome == DEAD:
                failures, stuck_at = failures + 1, least_free
                pool.urge()
                self._retreat(beam.progress.corner, remaining - len(line), failures)
            elif outcome == DEEP_ENOUGH:
                failures //= 2 if least_free < stuck_at else 1
                pool.age(len(line))
                self._lift(np.arange(len(laid))[::-1] < _LOOK_AHEAD)

    def _set_out(self) -> Pool:
        forms = self._forms.without_singles(int(self._is_bare.sum()))
        is_free, rows = self._is_free & ~self._is_bare, forms.rows
        self._view = view_for(forms)
        self._holes = holes_of(rows)
        self._sites = sites_in(is_free, rows.shape[1])
        self._ground = new_ground(is_free, forms)
        self._surround_walls()
        is_unplaced = column(self._ground.supplies, "left") == forms.most
        solid = made_solid(forms, self._holes, is_unplaced, int(is_free.sum()))
        self._ground = new_ground(is_free, solid)
        self._holes *= ~is_unplaced[forms.piece_of, None]
        lay_all(self._ground, self._placements, +1)
        order, places = lane_order(is_free), np.zeros(is_free.size, np.int64)
        places[order] = np.arange(len(order))
        keys = self._random.integers(-(2**63), 2**63, max(is_free.size, len(forms.least)))
        self._route = order, places, keys
        return Pool(self._ground, self._view, forms, self._gaps, self._random)

    def _surround_walls(self) -> None:
        """Where the board's holes are crowded, the pieces round them may have to make way."""
        ground, has_hole = self._ground, self._forms.areas(self._holes) > 0
        for tries in range(_TRIES_TO_SURROUND if len(self._sites) else 0):
            is_waiting = has_hole & (required(ground) > 0)
            if not is_waiting.any() or (tries and not len(self._placements)):
                return
            if tries:
                is_open = is_free_at(ground, self._sites[:, None] + [-1, 1]).any(1)
                self._lift(self._lie_near(self._sites[is_open], 1 + tries // 4))
                is_waiting = has_hole
            forms = np.flatnonzero(is_waiting[ground.piece_of])
            laid = surround(ground, self._view, self._holes, forms, self._sites, self._random)
            self._placements = np.vstack([laid, self._placements])

    def _new_beam(self, remaining: int, failures: int, is_filling: bool) -> Beam:
        is_last = remaining <= _LAST_STRETCH
        kept = min(max((remaining - _LAST_STRETCH) // 3, _SHORTEST_STRETCH), _LONGEST_STRETCH)
        levels = remaining + 3 * _LOOK_AHEAD if is_last else kept + _LOOK_AHEAD
        width = max(_NARROWEST, _WIDTH_AT_THE_END * min(_LAST_STRETCH / remaining, 1))
        width = min(width * _WIDENING ** min(failures, 40), _MOST_NODES / levels)
        progress = Progress.new(
            levels=levels, end=1, must_fill=is_filling, tells_pieces_apart=is_last
        )
        progress.narrow_levels = is_last * (remaining - _FINISH)
        return Beam.of(progress, self._view, self._route, int(width) * (OPENING if is_last else 1))

    def _retreat(self, corner: int, remaining: int, failures: int) -> None:
        """Lift the last pieces, and in time those round the corner that nothing fitted."""
        back = max(_SHORTEST_STRETCH, _LAST_STRETCH - 1 - remaining)
        back += int(self._random.integers(back * failures))
        is_lifted = np.arange(len(self._placements))[::-1] < back
        if failures > 1 and remaining > _LAST_STRETCH:
            is_lifted |= self._lie_near(np.array([corner]), failures // 2)
        self._lift(is_lifted)

    def _lie_near(self, cells: Array, distance: int) -> Array:
        """By placement: whether the box round it is so near to one of the cells."""
        forms, corners = self._placements.T
        rows, stride = self._ground.rows[forms], self._ground.totals.stride
        extents = np.count_nonzero(rows, 1), np.bitwise_count(np.bitwise_or.reduce(rows, 1))
        is_near = np.zeros(len(forms), bool)
        for cell in cells:
            offsets = np.array(divmod(cell, stride))[:, None] - np.divmod(corners, stride)
            is_near |= (np.maximum(-offsets, offsets - extents + 1) <= distance).all(0)
        return is_near

    def _lift(self, is_lifted: Array) -> None:
        lay_all(self._ground, self._placements[is_lifted], -1)
        self._placements = self._placements[~is_lifted]
