"""Counting distinct shapes tiling by tiling, for hexominoes, which have too many subsets.

Near the end of the diagram each node keeps the set of shapes on each of its paths, so that most
tilings cost one union and one count of bits.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import kernel
from automata.jit.intrinsics import count_bits, unsigned
from automata.jit.records import Array
from tilepack.budget import Budget
from tilepack.count.diagram import Diagram, Paths
from tilepack.plan.graph import TilingGraph
from tilepack.puzzle.numbering import ORIENTATION_MASK

_MOST_KEPT_SETS = 1 << 24
_FUEL = 1 << 23


class _Endings(NamedTuple):
    arc_shapes: Array  # a bit for each arc's shape
    first: Array  # by node, and one more: where its sets start. A node with many paths has none
    sets: Array


def tally_distinct(graph: TilingGraph, diagram: Diagram, budget: Budget) -> list[int]:
    """The tilings with 0, 1, ... distinct shapes."""
    lengths = np.minimum(diagram.completions, _MOST_KEPT_SETS + 1).astype(np.int64)
    longest = _MOST_KEPT_SETS
    while longest > 1 and lengths[lengths <= longest].sum() > _MOST_KEPT_SETS:
        longest //= 2
    first = np.append(0, np.cumsum(lengths * (lengths <= longest)))
    arc_shapes = 1 << graph.shape_of[diagram.paths.placements & ORIENTATION_MASK]
    endings = _Endings(arc_shapes, first, np.zeros(first[-1], np.int64))
    _list_endings(diagram.paths, endings)
    tally, arcs, ends, seen = np.zeros((4, graph.tiles + 1), np.int64)
    ends[0], depth = diagram.paths.first_arc[1], 0
    while depth >= 0:
        budget.status = f"Counting shapes: {int(tally.sum()) / diagram.total:.1%}"
        budget.spend()
        depth = _tally(diagram.paths, endings, arcs, ends, seen, depth, tally)
    return list(tally.tolist())


@kernel
def _list_endings(paths: Paths, endings: _Endings) -> None:
    for node in range(len(endings.first) - 3, -1, -1):
        place = endings.first[node]
        if place < endings.first[node + 1]:
            for arc in range(paths.first_arc[node], paths.first_arc[node + 1]):
                child = paths.children[arc]
                for shapes in endings.sets[endings.first[child] : endings.first[child + 1]]:
                    endings.sets[place] = shapes | endings.arc_shapes[arc]
                    place += 1


@kernel
def _tally(
    paths: Paths, endings: _Endings, arcs: Array, ends: Array, seen: Array, depth: int, tally: Array
) -> int:
    fuel = _FUEL
    while fuel > 0 and depth >= 0:
        arc = arcs[depth]
        if arc == ends[depth]:
            depth -= 1
            continue
        arcs[depth] += 1
        child, shapes = paths.children[arc], seen[depth] | endings.arc_shapes[arc]
        start, stop = endings.first[child], endings.first[child + 1]
        for index in range(start, stop):
            tally[unsigned(count_bits(shapes | endings.sets[unsigned(index)]))] += 1
        fuel -= stop - start + 1
        if start == stop:
            depth += 1
            arcs[depth], ends[depth] = paths.first_arc[child], paths.first_arc[child + 1]
            seen[depth] = shapes
    return depth
