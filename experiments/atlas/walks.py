"""Ways to get about in the graph of tilings: at random, downhill and breadth first."""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import unsigned
from automata.jit.randomness import Stream, random_below
from automata.jit.records import Array, Records
from tilepack.plan.graph import Edge, MoveTable, TilingGraph, copy_tiling, follow, list_edges
from tilepack.plan.tiling_set import ABSENT, TilingSet, add_neighbour, compare

GOING_ON, EXHAUSTED, FOUND_LOWER, FULL = range(4)

_TILES_PER_CALL = 1 << 17


class Walker(NamedTuple):
    table: MoveTable
    edges: Records[Edge]
    stream: Stream
    tiling: Array


def new_walker(graph: TilingGraph) -> Walker:
    stream, tiling = np.ones(1, np.uint64), np.zeros(graph.tiles, np.int32)
    return Walker(graph.table, graph.new_edges(), stream, tiling)


@kernel
def mark_lowered(walker: Walker, minima: Array, tries: int, lowered: Array) -> None:
    """From which minima a short walk and a descent lead to a lower tiling."""
    for index in range(len(minima)):
        for attempt in range(tries):
            copy_tiling(minima[index], walker.tiling)
            _stroll(walker, walker.tiling, 4 + 2 * attempt)
            _descend(walker, walker.tiling)
            if compare(walker.tiling, minima[index]) < 0:
                lowered[index] = True
                break


@kernel
def sample_minima(walker: Walker, steps: int, minima: Array) -> None:
    """Walk on from the walker's tiling, and every few steps note where a descent would end."""
    for index in range(len(minima)):
        _stroll(walker, walker.tiling, steps)
        copy_tiling(walker.tiling, minima[index])
        _descend(walker, minima[index])


@kernel
def spread(walker: Walker, tilings: TilingSet, done: int) -> tuple[int, int]:
    """Add the neighbours of the tilings after the `done` first. Returns the new `done`, and why."""
    for _ in range(_TILES_PER_CALL // len(walker.tiling)):
        if done == tilings.length[0]:
            return done, EXHAUSTED
        tiling = tilings.rows[done]
        for edge in range(list_edges(walker.table, tiling, walker.edges, 0)):
            number = add_neighbour(tilings, tiling, walker.edges[unsigned(edge)])
            if number == ABSENT:
                return done, FULL
            if number > done and compare(tilings.rows[number], tilings.rows[0]) < 0:
                return done, FOUND_LOWER
        done += 1
    return done, GOING_ON


@kernel
def list_neighbours(walker: Walker, tiling: Array, neighbours: Array) -> int:
    count = list_edges(walker.table, tiling, walker.edges, 0)
    for edge in range(count):
        copy_tiling(tiling, neighbours[edge])
        follow(neighbours[edge], walker.edges[edge])
    return count


@inlined
def _stroll(walker: Walker, tiling: Array, steps: int) -> None:
    for _ in range(steps):
        count = list_edges(walker.table, tiling, walker.edges, 0)
        if count == 0:
            return
        follow(tiling, walker.edges[random_below(walker.stream, count)])


@inlined
def _descend(walker: Walker, tiling: Array) -> None:
    while True:
        for index in range(list_edges(walker.table, tiling, walker.edges, 0)):
            edge = walker.edges[unsigned(index)]
            if edge.first < tiling[unsigned(edge.one)]:
                follow(tiling, edge)
                break
        else:
            return
