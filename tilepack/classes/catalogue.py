"""A board's solutions, numbered up to symmetry, and the simple changes that relate them."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import Tiling
from automata.tables.shapes import Squares
from tilepack.budget import Budget, OutOfRoom
from tilepack.classes.transformations import PAIR_MOVE, Tiles, regroupings
from tilepack.plan.goals import proper_tilings
from tilepack.plan.graph import TilingGraph
from tilepack.puzzle.symmetry import symmetries

MOST_TILES = 16
MOST_SOLUTIONS = 400_000


class Relation(NamedTuple):
    """A change of this kind gives `end`, which is a symmetric copy of solution `other`."""

    other: int
    kind: str
    end: Tiles


class Catalogue:
    """`unique` holds the least of each symmetric family, in order. Numbers count from 0.

    Raises OutOfRoom if there are more than `most` solutions, or they take more work.
    """

    def __init__(
        self,
        graph: TilingGraph,
        budget: Budget,
        most: int = MOST_SOLUTIONS,
        most_work: float = math.inf,
    ) -> None:
        group, unique, squares_of = symmetries(graph.puzzle), [], graph.puzzle.squares_of
        families: list[list[Tiles]] = []
        for block in proper_tilings(graph, budget, most_work):
            for family in np.stack([np.sort(each(block)) for each in group], axis=1).tolist():
                if family[0] == min(family):
                    unique.append(family[0])
                    families.append([frozenset(map(squares_of, each)) for each in family])
            if len(families) * len(group) > most:
                raise OutOfRoom
        order = sorted(range(len(unique)), key=unique.__getitem__)
        self.graph = graph
        self.unique: list[Array] = [np.array(unique[old], np.int32) for old in order]
        self._numbers = {member: new for new, old in enumerate(order) for member in families[old]}

    @property
    def total(self) -> int:
        """With every turned and flipped copy."""
        return len(self._numbers)

    def number_of(self, tiling: Tiling) -> int | None:
        return self._numbers.get(frozenset(tile.squares for tile in tiling.tiles))

    def relations(self, tiles: list[Squares], recuts: Iterable[Tiles]) -> Iterator[Relation]:
        """Of a solution, whose pair moves lead to `recuts`. The smallest changes come first."""
        results = [*regroupings(tiles), *((PAIR_MOVE, end) for end in recuts)]
        results.sort(key=lambda result: (-len(result[1].intersection(tiles)), sorted(result[1])))
        return (
            Relation(self._numbers[end], kind, end) for kind, end in results if end in self._numbers
        )
