"""The ways to finish a part-filled board: the proper tilings that hold all its full tiles."""

from collections.abc import Iterator, Sequence

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import Tile, Tiling
from tilepack.budget import Budget
from tilepack.plan.goals import proper_tilings
from tilepack.plan.graph import TilingGraph


def counts_of_finishes(position: Tiling, budget: Budget) -> Iterator[int]:
    """The count so far, each time that it grows."""
    count = int(position.proper)
    if count:
        yield count
    for _, block in _blocks(position, budget):
        count += len(block)
        yield count


def count_finishes(position: Tiling, budget: Budget) -> int:
    return max(counts_of_finishes(position, budget), default=0)


def nearest_finish(position: Tiling, movable: Sequence[Tile], budget: Budget) -> Tiling | None:
    """A proper tiling that keeps as many of the first `movable` tiles as can be, and all others."""
    loose = np.zeros(position.grid.shape, bool)
    for tile in None, *reversed(movable):
        if tile:
            loose[tile.squares[0]] = True
        for graph, block in _blocks(position.with_loose(loose), budget):
            return graph.decode(block[0])
        budget.spend()
    return None


def _blocks(position: Tiling, budget: Budget) -> Iterator[tuple[TilingGraph, Array]]:
    free = (position.size_grid > 0) & (position.size_grid < position.size)
    if free.any() and position.squares % position.size == 0:
        graph = TilingGraph(position, free)
        yield from ((graph, block) for block in proper_tilings(graph, budget) if len(block))
