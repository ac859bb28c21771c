"""Breadth-first search over billions of tilings, with two bits for each.

A tiling is known by its rank. Its *mark* is 0 until it is reached, and then 1 + its distance
modulo 3, which is enough to tell its own layer from those of its neighbours.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.records import Array
from experiments.atlas.walks import Walker, new_walker
from tilepack.budget import Budget, OutOfRoom
from tilepack.count.diagram import Diagram, Paths
from tilepack.plan.graph import TilingGraph, copy_tiling, follow, list_edges
from tilepack.puzzle.numbering import ORIENTATION_MASK

MOST_TILINGS = 1 << 33

_MOST_TABLE_ENTRIES = 1 << 27
_MARKS_PER_WORD = 32
_LOW_BITS = 0x5555555555555555
_FUEL = 1 << 21
_FUEL_PER_TILING = 128


class _Ranks(NamedTuple):
    paths: Paths
    completions: Array
    before: Array  # by arc: the paths from its node that take an earlier arc
    arc_for: Array  # by node and orientation
    marks: Array
    # The path to the tiling that was last looked at, by depth:
    nodes: Array
    arcs: Array
    skipped: Array  # the tilings that leave the path for a lower one before this depth
    tiling: Array


class Flood:
    """One search. Raises OutOfRoom if the board has too many tilings."""

    def __init__(self, graph: TilingGraph, diagram: Diagram) -> None:
        self._diagram, self._ranks = diagram, _new_ranks(graph, diagram)
        self._walker = new_walker(graph)

    def layers(self, sources: Iterable[Array], budget: Budget) -> Iterator[tuple[int, Array]]:
        """For each distance from these blocks of tilings: how many lie there, and one of them."""
        ranks, size, example = self._ranks, 0, 0
        for block in sources:
            size, example = size + len(block), _mark_sources(ranks, block)
        unreached, distance = self._diagram.total, 0
        while size:
            yield size, self._diagram.solution(example)
            unreached -= size
            # Towards the end it is quicker for the few that are left to look for the many.
            backwards, size, word = unreached < 2 * size, 0, 0
            _start_path(ranks)
            while unreached and word < len(ranks.marks):
                budget.status = f"Searching at distance {distance + 1}: {size:,} tilings"
                budget.spend()
                word, reached, last = _next_layer(self._walker, ranks, distance, backwards, word)
                size, example = size + reached, last if reached else example
            distance += 1


def _new_ranks(graph: TilingGraph, diagram: Diagram) -> _Ranks:
    nodes, orientations = len(diagram.completions), len(graph.shape_of)
    if diagram.total > MOST_TILINGS or nodes * orientations > _MOST_TABLE_ENTRIES:
        raise OutOfRoom
    first_arc, placements, children = diagram.paths
    completions = diagram.completions.astype(np.int64)
    sources = np.repeat(np.arange(nodes), np.diff(first_arc))
    running = np.cumsum(completions[children]) - completions[children]
    arc_for = np.zeros((nodes, orientations), np.int32)
    arc_for[sources, placements & ORIENTATION_MASK] = np.arange(len(sources))
    return _Ranks(
        diagram.paths,
        completions,
        running - running[first_arc[sources]],
        arc_for,
        np.zeros(-(-diagram.total // _MARKS_PER_WORD), np.int64),
        np.zeros(graph.tiles + 1, np.int64),
        np.zeros(graph.tiles + 1, np.int64),
        np.zeros(graph.tiles + 1, np.int64),
        np.zeros(graph.tiles, np.int32),
    )


def _start_path(ranks: _Ranks) -> None:
    """A path that holds no tiling below its root, so that the next seek starts from there."""
    ranks.arcs[0], ranks.skipped[1:] = 0, -MOST_TILINGS


@kernel
def _mark_sources(ranks: _Ranks, tilings: Array) -> int:
    rank = 0
    for index in range(len(tilings)):
        rank = _rank_of_part(ranks, tilings[index], 0, len(ranks.tiling))
        _set_mark(ranks, rank, 1)
    return rank


@kernel
def _next_layer(
    walker: Walker, ranks: _Ranks, distance: int, backwards: bool, word: int
) -> tuple[int, int, int]:
    """Returns the word to go on from, how many tilings were reached, and the last of them."""
    mark, next_mark = 1 + distance % 3, 1 + (distance + 1) % 3
    sought, sought_next = (0, mark) if backwards else (mark, 0)
    fuel, reached, last = _FUEL, 0, 0
    while fuel > 0 and word < len(ranks.marks):
        differing = ranks.marks[unsigned(word)] ^ sought * _LOW_BITS
        matching = ~(differing | differing >> 1) & _LOW_BITS
        while matching != 0:
            rank = word * _MARKS_PER_WORD + lowest_bit(matching) // 2
            matching &= matching - 1
            if rank >= ranks.completions[0]:
                break
            _seek(ranks, rank)
            fuel -= _FUEL_PER_TILING
            for edge in range(list_edges(walker.table, ranks.tiling, walker.edges, 0)):
                neighbour = _rank_after(walker, ranks, rank, edge)
                if _mark(ranks, neighbour) == sought_next:
                    reached, last = reached + 1, rank if backwards else neighbour
                    _set_mark(ranks, last, next_mark)
                    if backwards:
                        break
        word, fuel = word + 1, fuel - 1
    return word, reached, last


@inlined
def _seek(ranks: _Ranks, rank: int) -> None:
    """Move the path on to a higher rank, keeping as much of it as can be kept."""
    kept = len(ranks.tiling) - 1
    while rank >= ranks.skipped[kept] + ranks.completions[ranks.nodes[kept]]:
        kept -= 1
    for depth in range(kept, len(ranks.tiling)):
        arc = ranks.arcs[depth] if depth == kept else ranks.paths.first_arc[ranks.nodes[depth]]
        end, rest = ranks.paths.first_arc[ranks.nodes[depth] + 1], rank - ranks.skipped[depth]
        while arc + 1 < end and ranks.before[unsigned(arc + 1)] <= rest:
            arc += 1
        ranks.arcs[depth], ranks.tiling[depth] = arc, ranks.paths.placements[arc]
        ranks.nodes[depth + 1] = ranks.paths.children[arc]
        ranks.skipped[depth + 1] = ranks.skipped[depth] + ranks.before[arc]


@inlined
def _rank_after(walker: Walker, ranks: _Ranks, rank: int, index: int) -> int:
    """The path of a neighbour leaves this one at the move's first tile, and joins it again."""
    edge = walker.edges[unsigned(index)]
    copy_tiling(ranks.tiling, walker.tiling)
    end = max(follow(walker.tiling, edge), edge.other) + 1
    old_part = as_int64(ranks.skipped[unsigned(end)] - ranks.skipped[unsigned(edge.one)])
    return rank - old_part + _rank_of_part(ranks, walker.tiling, edge.one, end)


@inlined
def _rank_of_part(ranks: _Ranks, tiling: Array, start: int, end: int) -> int:
    node, rank = ranks.nodes[unsigned(start)], 0
    for depth in range(start, end):
        orientation = unsigned(tiling[unsigned(depth)] & ORIENTATION_MASK)
        arc = unsigned(ranks.arc_for[unsigned(node), orientation])
        node, rank = ranks.paths.children[arc], rank + ranks.before[arc]
    return rank


@inlined
def _mark(ranks: _Ranks, rank: int) -> int:
    return as_int64(
        ranks.marks[unsigned(rank) // np.uint64(_MARKS_PER_WORD)] >> (2 * rank & 63) & 3
    )


@inlined
def _set_mark(ranks: _Ranks, rank: int, mark: int) -> None:
    ranks.marks[unsigned(rank) // np.uint64(_MARKS_PER_WORD)] |= mark << (2 * rank & 63)
