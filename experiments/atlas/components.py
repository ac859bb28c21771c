"""The components of the graph, found without visiting most of it.

Each component has one least tiling, and that is a local minimum. So all local minima start as
*candidates*. One is dropped when moves link it to a lower tiling, and settled when its whole
component has been seen. Once a sector has a single candidate left, the rest of the sector is its
component.
"""

from dataclasses import dataclass

import numpy as np

from automata.jit.records import Array
from experiments.atlas import walks
from experiments.atlas.listing import are_proper, list_tilings, shape_counts
from experiments.atlas.sectors import Sectors
from tilepack.budget import Budget, OutOfRoom
from tilepack.count.diagram import Diagram
from tilepack.plan.goals import proper_tilings
from tilepack.plan.graph import TilingGraph
from tilepack.plan.tiling_set import capacity_within, new_set

_MEMORY = 1 << 30
_QUICK_TRIES = 16
_TILES_PER_CALL = 1 << 11
_FIRST_SAMPLES, _FIRST_CAPACITY, _GROWTH = 8, 64, 4
_ROWS_AT_ONCE = 1 << 16


@dataclass
class Component:
    size: int
    least: Array
    has_proper: bool | None


class Components:
    """`settled` stays true if the search is cut short."""

    def __init__(self, graph: TilingGraph, diagram: Diagram, any_proper: bool) -> None:
        """`any_proper` is False if the board is known to have no proper tiling."""
        self._graph, self._diagram, self._any_proper = graph, diagram, any_proper
        self._walker, self._sectors = walks.new_walker(graph), Sectors(graph, diagram)
        self._most_rows = capacity_within(_MEMORY, graph.tiles)
        self._samples_per_call = max(_TILES_PER_CALL // graph.tiles, 1)
        self._reached_from: dict[bytes, int] = {}
        self._linked_to_lower: dict[int, int] = {}
        # By sector:
        self._candidates: list[dict[int, Array]] = [{} for _ in self._sectors.tilings]
        self._tilings_left = self._sectors.tilings.copy()
        self._proper_seen = np.zeros(len(self._candidates), np.int64)
        self.settled: list[Component] = []

    def search(self, budget: Budget) -> None:
        minima = self._stubborn_minima(budget)
        for number, sector in enumerate(self._sectors.of(minima).tolist()):
            self._candidates[sector][number] = minima[number]
        samples, capacity = _FIRST_SAMPLES, _FIRST_CAPACITY
        while any(self._candidates):
            for sector, candidates in enumerate(self._candidates):
                for number in list(candidates):
                    if number in candidates and len(candidates) > 1:
                        self._link_by_walks(candidates, number, samples, budget)
                for number in reversed(list(candidates)):
                    if len(candidates) > 1 and capacity < _GROWTH * self._most_rows:
                        self._try_to_exhaust(sector, number, min(capacity, self._most_rows), budget)
                if len(candidates) == 1:
                    self._settle_the_rest(sector, budget)
            samples, capacity = 2 * samples, _GROWTH * capacity

    def _stubborn_minima(self, budget: Budget) -> Array:
        kept, listed, stubborn = [], 0, 0
        for block in list_tilings(self._graph, self._diagram, budget, minima_only=True):
            for first in range(0, len(block), self._samples_per_call):
                minima = block[first : first + self._samples_per_call]
                lowered = np.zeros(len(minima), bool)
                walks.mark_lowered(self._walker, minima, _QUICK_TRIES, lowered)
                kept.append(minima[~lowered])
                listed, stubborn = listed + len(minima), stubborn + len(kept[-1])
                budget.spend()
            budget.status = f"Components: {listed:,} local minima, {stubborn:,} not yet lowered"
            if stubborn > self._most_rows // 8:
                raise OutOfRoom
        return np.concatenate(kept)

    def _link_by_walks(
        self, candidates: dict[int, Array], number: int, samples: int, budget: Budget
    ) -> None:
        """Two walks in one component soon descend to the same minimum."""
        self._walker.tiling[:] = candidates[number]
        minima = np.empty((min(samples, self._samples_per_call), self._graph.tiles), np.int32)
        for _ in range(samples // len(minima)):
            budget.status = self._status()
            budget.spend()
            if len(self._reached_from) > self._most_rows // 8:
                self._reached_from.clear()
            walks.sample_minima(self._walker, 2 * self._graph.tiles, minima)
            for minimum in minima:
                other = self._reached_from.setdefault(minimum.tobytes(), number)
                lower, higher = sorted(map(self._lowest_link, (number, other)))
                if lower != higher:
                    self._linked_to_lower[higher] = lower
                    candidates.pop(higher, None)
            if number not in candidates or len(candidates) == 1:
                return

    def _lowest_link(self, number: int) -> int:
        while number in self._linked_to_lower:
            number = self._linked_to_lower[number]
        return number

    def _try_to_exhaust(self, sector: int, number: int, capacity: int, budget: Budget) -> None:
        budget.status, candidates = self._status(), self._candidates[sector]
        tilings, done, ending = new_set(capacity, candidates[number]), 0, walks.GOING_ON
        while ending == walks.GOING_ON:
            budget.spend()
            done, ending = walks.spread(self._walker, tilings, done)
        if ending == walks.EXHAUSTED:
            blocks = np.split(tilings.rows[:done], range(_ROWS_AT_ONCE, done, _ROWS_AT_ONCE))
            proper = sum(are_proper(shape_counts(self._graph, each)).sum() for each in blocks)
            self.settled.append(Component(done, candidates[number], bool(proper)))
            self._tilings_left[sector] -= done
            self._proper_seen[sector] += proper
        if ending != walks.FULL:
            del candidates[number]

    def _settle_the_rest(self, sector: int, budget: Budget) -> None:
        _, least = self._candidates[sector].popitem()
        if self._tilings_left[sector] == 0:  # it belongs to a component that is settled
            return
        self.settled.append(rest := Component(self._tilings_left[sector], least, None))
        budget.status, proper = "Components: looking for a proper tiling", 0
        for block in proper_tilings(self._graph, budget) if self._any_proper else ():
            proper += int(np.count_nonzero(self._sectors.of(block) == sector))
            if proper > self._proper_seen[sector]:
                break
        rest.has_proper = bool(proper > self._proper_seen[sector])

    def _status(self) -> str:
        left = sum(map(len, self._candidates))
        return f"Components: {len(self.settled):,} settled, {left:,} candidates left"
