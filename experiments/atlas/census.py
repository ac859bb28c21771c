"""How many tilings have each number of distinct shapes, and how many are proper."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import comb, gcd, prod

import numpy as np

from automata.jit.compiled import kernel
from automata.jit.intrinsics import unsigned
from automata.jit.records import Array
from automata.model.kit import Kit
from automata.support.cores import available_cores
from automata.tables.shapes import shapes
from experiments.atlas.shape_sets import tally_distinct
from tilepack.budget import Budget, OutOfRoom
from tilepack.count.diagram import Diagram, Paths
from tilepack.count.sweep import count_by_sweep
from tilepack.plan.graph import TilingGraph
from tilepack.puzzle.numbering import ORIENTATION_MASK, Puzzle
from tilepack.puzzle.symmetry import symmetries
from tilepack.search.tasks import Tasks

_MOST_SHAPES_FOR_SUBSETS = 12
_LANES = 8


def count_by_distinct(graph: TilingGraph, diagram: Diagram, budget: Budget) -> list[int]:
    """The tilings with 1, 2, ... distinct shapes."""
    kinds = len(shapes(graph.board.size))
    most = min(kinds, graph.tiles)
    if kinds > _MOST_SHAPES_FOR_SUBSETS:
        return tally_distinct(graph, diagram, budget)[1 : most + 1]
    within = [0] * (kinds + 1)
    for subset, tilings in enumerate(_count_within_subsets(graph, diagram, kinds, budget)):
        within[subset.bit_count()] += tilings
    # By inclusion and exclusion, from "only shapes of this set" to "just this many shapes".
    return [
        sum((-1) ** (n - k) * comb(kinds - k, n - k) * within[k] for k in range(n + 1))
        for n in range(1, most + 1)
    ]


def count_proper(graph: TilingGraph, budget: Budget) -> int:
    puzzle = Puzzle(graph.free, Kit.proper(graph.board.size, graph.tiles).pieces)
    group = symmetries(puzzle)
    if puzzle.has_copies:
        with suppress(OutOfRoom):
            return count_by_sweep(puzzle, group[0], budget)
    tasks = Tasks(puzzle, group, listing=False)
    for _ in tasks.run(available_cores()):
        budget.status = f"Counting proper tilings: about {tasks.share_done:.1%}"
        budget.spend()
    return tasks.solutions


def _count_within_subsets(
    graph: TilingGraph, diagram: Diagram, kinds: int, budget: Budget
) -> Iterator[int]:
    """For each set of shapes, the tilings that use no others.

    The kernel counts modulo a few large numbers, and the Chinese remainder theorem does the rest.
    """
    moduli = _coprime_moduli(diagram.total)
    whole = prod(moduli)
    weights = [whole // each * pow(whole // each, -1, each) for each in moduli]
    arc_shapes = graph.shape_of[diagram.paths.placements & ORIENTATION_MASK].astype(np.uint8)
    ways = np.ones((len(diagram.completions), _LANES), np.int64)
    for first in range(0, 1 << kinds, _LANES):
        budget.status = f"Counting shapes: {first / (1 << kinds):.0%}"
        allowed = -(np.arange(first, first + _LANES) >> np.arange(kinds)[:, None] & 1)
        counts = np.zeros(_LANES, object)
        for modulus, weight in zip(moduli, weights, strict=True):
            budget.spend()
            _count_paths(diagram.paths, arc_shapes, allowed, modulus, ways)
            counts += ways[0].astype(object) * weight
        yield from counts[: 1 << kinds] % whole


def _coprime_moduli(largest: int) -> list[int]:
    moduli: list[int] = []
    for candidate in count(2**62 - 1, -1):
        if prod(moduli) > largest:
            break
        if gcd(candidate, prod(moduli)) == 1:
            moduli.append(candidate)
    return moduli


@kernel
def _count_paths(
    paths: Paths, arc_shapes: Array, allowed: Array, modulus: int, ways: Array
) -> None:
    """`allowed` is, by shape and lane, all ones or all zeros. The last lane allows the most."""
    for node in range(len(ways) - 2, -1, -1):
        own = ways[node]
        for lane in range(_LANES):
            own[lane] = 0
        for arc in range(paths.first_arc[node], paths.first_arc[node + 1]):
            masks, later = allowed[arc_shapes[unsigned(arc)]], ways[paths.children[unsigned(arc)]]
            if masks[_LANES - 1] != 0:
                for lane in range(_LANES):
                    total = own[lane] + (later[lane] & masks[lane])
                    own[lane] = total - modulus if total >= modulus else total
