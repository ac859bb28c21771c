"""Listing tilings in order, by walking the paths of their diagram."""

from collections.abc import Iterator

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import unsigned
from automata.jit.records import Array
from tilepack.budget import Budget
from tilepack.count.diagram import Diagram, Paths
from tilepack.plan.graph import MoveTable, TilingGraph, copy_tiling, cuts_between
from tilepack.puzzle.numbering import ORIENTATION_MASK

_FUEL = 1 << 20
_PLACEMENTS_IN_A_BLOCK = 1 << 15


def list_tilings(
    graph: TilingGraph, diagram: Diagram, budget: Budget, *, minima_only: bool = False
) -> Iterator[Array]:
    """Blocks of all tilings, or only of the local minima, which no move leads down from."""
    tiling = np.zeros(graph.tiles, np.int32)
    arcs, ends = np.zeros((2, graph.tiles), np.int64)
    ends[0] = diagram.paths.first_arc[1]
    depth = 0
    while depth >= 0:
        block = np.empty((_PLACEMENTS_IN_A_BLOCK // graph.tiles, graph.tiles), np.int32)
        found, depth = _walk(
            graph.table, diagram.paths, tiling, arcs, ends, depth, minima_only, block
        )
        yield block[:found]
        budget.spend()


def shape_counts(graph: TilingGraph, tilings: Array) -> Array:
    """By tiling, the copies of each shape."""
    kinds = int(graph.shape_of.max()) + 1
    places = graph.shape_of[tilings & ORIENTATION_MASK] + kinds * np.arange(len(tilings))[:, None]
    return np.bincount(places.ravel(), minlength=kinds * len(tilings)).reshape(-1, kinds)


def are_proper(counts: Array) -> Array:
    return np.asarray(np.ptp(counts, axis=1) <= 1)


@kernel
def _walk(
    table: MoveTable,
    paths: Paths,
    tiling: Array,
    arcs: Array,
    ends: Array,
    depth: int,
    minima_only: bool,
    block: Array,
) -> tuple[int, int]:
    found = 0
    for _ in range(_FUEL):
        if depth < 0 or found == len(block):
            break
        arc = arcs[unsigned(depth)]
        if arc == ends[unsigned(depth)]:
            depth -= 1
            continue
        arcs[unsigned(depth)] += 1
        tiling[unsigned(depth)] = paths.placements[unsigned(arc)]
        if minima_only and _can_be_lowered(table, tiling, depth):
            continue
        if depth + 1 == len(tiling):
            copy_tiling(tiling, block[found])
            found += 1
        else:
            child, depth = paths.children[unsigned(arc)], depth + 1
            arcs[depth], ends[depth] = paths.first_arc[child], paths.first_arc[child + 1]
    return found, depth


@inlined
def _can_be_lowered(table: MoveTable, tiling: Array, newest: int) -> bool:
    """Whether a move lowers a pair with this tile. That does not depend on the other tiles."""
    for index in range(newest - 1, -1, -1):
        earlier = tiling[unsigned(index)]
        first, count = cuts_between(table, earlier, tiling[unsigned(newest)])
        for cut in range(first, first + count):
            if table.cuts[unsigned(cut), 0] < earlier & ORIENTATION_MASK:
                return True
    return False
