"""All solutions of a puzzle at once, as the paths through the states of a sweep."""

from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from tilepack.budget import Budget, OutOfRoom
from tilepack.count.sweep import Arrivals, add_up, sweep
from tilepack.puzzle.numbering import Puzzle
from tilepack.puzzle.symmetry import symmetries

_MOST_ARCS = 80_000_000


class Paths(NamedTuple):
    """Each path from node 0 to the last node is a solution, and no path ends anywhere else."""

    first_arc: Array  # by node, and one more; a node's arcs are in the order of their placements
    placements: Array
    children: Array


class Diagram:
    """Solutions are ordered by their first differing placement. The *rank* counts from 0."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        states, leaving = _swept(puzzle, budget)
        last = max(states)
        ways, numbers = {last: np.ones(1, np.int64)}, {last: np.zeros(1, np.int32)}
        degrees, placements, children = [np.zeros(1, np.int64)], [], []
        # Backwards, since only then is it known which states lead nowhere. So are nodes numbered.
        nodes = 1
        for layer in sorted(states, reverse=True)[1:]:
            budget.spend()
            live = [(to, _only(a, ways[to][a.targets] != 0)) for to, a in leaving.pop(layer, [])]
            ways[layer] = add_up(
                states[layer], [(a.sources, ways[to][a.targets]) for to, a in live]
            )
            alive = np.flatnonzero(ways[layer])
            nodes += len(alive)
            numbers[layer] = np.zeros(states[layer], np.int32)
            numbers[layer][alive] = nodes - 1 - np.arange(len(alive))
            if len(alive):
                arcs = [(a.sources, a.placements, numbers[to][a.targets]) for to, a in live]
                sources, placed, reached = np.hstack(arcs)
                order = np.lexsort((placed, sources))
                degrees.append(np.bincount(sources)[alive])
                placements.append(placed[order])
                children.append(reached[order])
        none = np.zeros(0, np.int32)
        self.total = int(ways[0][0])
        self.completions = np.concatenate([ways[n][ways[n] != 0] for n in sorted(ways)])
        """By node: the number of paths from it to the end."""
        self.paths = Paths(
            np.cumsum(np.concatenate([[0], *degrees[::-1]])),
            np.concatenate([none, *placements[::-1]]),
            nodes - 1 - np.concatenate([none, *children[::-1]]),
        )

    def solution(self, rank: int) -> Array:
        first_arc, placements, children = self.paths
        node, arcs = 0, []
        while node != len(self.completions) - 1:
            arc = first_arc[node]
            while rank >= (skipped := int(self.completions[children[arc]])):
                rank, arc = rank - skipped, arc + 1
            arcs.append(arc)
            node = children[arc]
        return np.asarray(placements[arcs])


def _swept(
    puzzle: Puzzle, budget: Budget
) -> tuple[dict[int, int], dict[int, list[tuple[int, Arrivals]]]]:
    """By layer: its number of states, and the arcs that leave it, with the layer they reach."""
    states, arcs = {0: 1}, 0
    leaving: dict[int, list[tuple[int, Arrivals]]] = {}
    for layer in sweep(puzzle, symmetries(puzzle)[0], budget):
        states[layer.number] = layer.states
        for each in layer.arrivals:
            leaving.setdefault(each.layer, []).append((layer.number, each))
            arcs += len(each.sources)
        if arcs > _MOST_ARCS:
            raise OutOfRoom
    return states, leaving


def _only(arrivals: Arrivals, chosen: Array) -> Arrivals:
    layer, sources, placements, targets = arrivals
    return Arrivals(layer, sources[chosen], placements[chosen], targets[chosen])
