"""Which pieces are offered to the beam, and what each is worth.

Smooth pieces fit together in many more ways than rough ones, so they are kept for the end.
"""

import numpy as np

from automata.jit.records import Array, column
from tilepack.lay.forms import Forms
from tilepack.lay.ground import Ground, required
from tilepack.lay.index import BLOCK, Index, index_of
from tilepack.lay.roughness import LARGEST_POCKET, NEVER, POCKET, View, measure_alone

_SIZE = 2000
_ROUGHEST, _KEPT_BACK = 0.15, 0.3  # shares of the pool, and of the stock
_STALE = 0.75
_FEW = 50

# A piece is worth so many times its hardness. While rough ones abound, more greed would have them
# leave cavities that nothing fills.
_EARLY_GREED, _GREED = 1.3, 1.7

# In units of roughness:
_HOLE, _SYMMETRY, _OPTIONAL, _SINGLE = 40, 20, 50, 150
_EARLY_WHIM, _WHIM = 10, 55  # with less, each try at the end would repeat the last
_URGE = 60  # for each failure
_AGEING = 0.3  # for each piece that is laid while one is overdue


class Pool:
    def __init__(
        self, ground: Ground, view: View, forms: Forms, gaps: bool, random: np.random.Generator
    ) -> None:
        self._ground, self._view, self._gaps, self._random = ground, view, gaps, random
        self._left, self._sizes = column(ground.supplies, "left"), column(ground.supplies, "size")
        self._roughness, count = np.zeros(len(forms.rows), np.int64), len(self._left)
        measure_alone(view, ground.rows, self._roughness)
        is_solid = self._sizes > forms.areas(forms.rows)
        self._hardness = self._roughness[forms.firsts] + _HOLE * is_solid
        self._hardness = self._hardness - _SYMMETRY * np.log2(np.bincount(forms.piece_of))
        self._smoothest_first = np.argsort(self._hardness + random.random(count), stable=True)
        self._is_offered = np.zeros(count, bool)
        self.index: Index

    @property
    def _stock(self) -> Array:
        return np.asarray(self._smoothest_first[self._left[self._smoothest_first] > 0])

    @property
    def _slack(self) -> int:
        """The squares that no required piece will cover."""
        return int(self._ground.totals.free - self._ground.totals.area)

    @property
    def is_filling(self) -> bool:
        """Whether optional pieces are laid. With gaps they wait until the others have been."""
        return not self._gaps or (self._ground.totals.area == 0 and bool(self._left[:-1].any()))

    @property
    def remaining(self) -> int:
        """Roughly how many pieces are still to be laid."""
        sizes = self._sizes[self._stock]
        optional = self._slack / sizes.mean() if self.is_filling and len(sizes) else 0
        return max(int(required(self._ground).sum() + optional), 1)

    def refill(self, anew: bool) -> int:
        """With the roughest pieces and a sample of others, unless it will do. Returns the work."""
        stock, is_offered = self._stock, self._is_offered
        offered, size = is_offered[stock].sum(), min(len(stock), _SIZE)
        has_enough = offered == size if size == len(stock) else offered > _STALE * size and not anew
        if has_enough and 0 < _STALE * is_offered.sum() < size:
            return 0
        others = len(stock) - int(_ROUGHEST * size)
        sample = stock[min(int(_KEPT_BACK * len(stock)), len(stock) - size) : others]
        is_offered[:] = False
        is_offered[stock[others:]] = is_offered[-1] = True
        is_offered[self._random.permutation(sample)[: size - len(stock) + others]] = True
        self.index = index_of(self._ground.rows, np.flatnonzero(is_offered[self._ground.piece_of]))
        return 4 * len(self.index.entries)

    def set_worths(self, remaining: int, failures: int) -> None:
        """A few single squares make the end far easier, so they are not spent without need."""
        ground, needed = self._ground, required(self._ground)
        greed = _EARLY_GREED if len(self._stock) > _SIZE else _GREED
        whim = _EARLY_WHIM if remaining > _FEW else _WHIM
        worths = greed * self._hardness + whim * self._random.random(len(needed))
        worths -= _OPTIONAL * (needed == 0)
        singles = min(self._left[-1], self._slack + needed[-1])
        scarcity = 1 + np.log10(1 + remaining / (1 + singles))
        worths[-1] = np.median(worths[np.append(self._stock, -1)]) - _SINGLE * scarcity
        is_usable = (needed > 0) | (self._left > 0) & (self._sizes <= self._slack) & self.is_filling
        is_usable[-1] = singles > 0 and (failures > 3 or remaining <= _FEW + 20 * singles)
        column(ground.supplies, "worth")[:] = worths = np.where(is_usable, worths, -NEVER)
        forms = column(self.index.entries, "form").reshape(-1, BLOCK)
        hopes = worths[ground.piece_of[forms]] - self._roughness[forms]
        column(self.index.blocks, "hopes")[:] = hopes
        costs, sizes = self._view.pocket_costs, np.unique(self._sizes[is_usable]).tolist()
        for area in range(1, LARGEST_POCKET + 1):
            ways = (costs[area - size] + POCKET for size in sizes if size <= area)
            costs[area] = min([NEVER, *ways])

    def urge(self) -> None:
        """Where optional pieces can make the end, required ones that were left must come sooner."""
        if column(self._ground.supplies, "optional")[:-1].any():
            self._hardness += _URGE * (required(self._ground) > 0)

    def age(self, laid: int) -> None:
        """A piece that should have been laid by now gains worth."""
        count, left = len(self._left), len(self._stock)
        overdue = self._smoothest_first[min(2 * left, (count + left) // 2) + 20 :]
        self._hardness[overdue] += _AGEING * laid * (self._is_offered & (self._left > 0))[overdue]
