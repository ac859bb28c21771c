"""A board's unique solutions, linked where a simple transformation turns one into another."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx
import numpy as np

from automata.automaton import Automaton
from automata.jit.records import Array
from automata.model.rules import Rules
from automata.model.tiling import Tile, Tiling
from automata.support.errors import InputError
from experiments.atlas.walks import list_neighbours, new_walker
from tilepack.budget import Budget
from tilepack.classes.catalogue import MOST_TILES, Catalogue
from tilepack.classes.transformations import KINDS, Tiles
from tilepack.plan.graph import TilingGraph
from tilepack.plan.planning import Plan, Planner

_WORK_FOR_A_LINK = 30_000_000


@dataclass
class Link:
    """`end` is a symmetric copy of solution `other`. `plan` leads to it from solution `one`."""

    one: int
    other: int
    kind: str
    end: Tiles
    plan: Plan | None = None


class Classes:
    """Solutions are numbered in the order of the search. Links are planned in a second step."""

    def __init__(self, graph: TilingGraph, budget: Budget) -> None:
        self._graph, self._catalogue = graph, Catalogue(graph, budget)
        every = self._catalogue.unique
        self.solutions = [graph.decode(each) for each in every]
        self.links: list[Link] = []
        for number, solution in enumerate(every):
            budget.status = f"Classes: linking solution {number + 1:,} of {len(every):,}"
            budget.spend()
            self.links += self._links_from(number, solution)

    def plan_links(self, budget: Budget) -> None:
        """Find pair moves that do what each link does, and replay them with the rules."""
        graph = self._graph
        for done, link in enumerate(self.links):
            budget.status = f"Classes: planning link {done + 1:,} of {len(self.links):,}"
            start, end = self.solutions[link.one], graph.board.with_tiles(map(Tile, link.end))
            allowance = Budget(budget.seconds_left, _WORK_FOR_A_LINK)
            link.plan = Planner(start, end, graph.moves).search(allowance)
            if link.plan.reachable:
                _check(link.plan, start, end, graph.moves)
            budget.spend()

    def members(self, kinds: tuple[str, ...] = KINDS) -> list[list[int]]:
        """The classes that these kinds of link make, largest first."""
        joined: nx.Graph[int] = nx.empty_graph(len(self.solutions))
        joined.add_edges_from((link.one, link.other) for link in self.links if link.kind in kinds)
        return sorted(map(sorted, nx.connected_components(joined)), key=lambda c: (-len(c), c))

    def lengths(self, kind: str) -> Counter[tuple[bool | None, int, bool]]:
        """The links of one kind, by their plans' `reachable`, length and `shortest`."""
        plans = (link.plan or Plan(None, False, [], []) for link in self.links if link.kind == kind)
        return Counter((plan.reachable, len(plan.moves), plan.shortest) for plan in plans)

    def network(self) -> "nx.MultiGraph[str]":
        """Nodes are tilings in one line. Two of them have an edge for each kind of link."""
        names = [solution.line() for solution in self.solutions]
        network: nx.MultiGraph[str] = nx.MultiGraph()
        for number, members in enumerate(self.members(), 1):
            network.add_nodes_from((names[member], {"class": number}) for member in members)
        for key, link in enumerate(self.links):
            facts: dict[str, object] = {"kind": link.kind}
            if (plan := link.plan) and plan.reachable is not None:
                facts["reachable"] = plan.reachable
            if plan and plan.reachable:
                facts |= {"moves": len(plan.moves), "shortest": plan.shortest}
                facts["tilings"] = " ".join(tiling.line() for tiling in plan.tilings)
            network.add_edge(names[link.one], names[link.other], key, **facts)
        return network

    def _links_from(self, number: int, solution: Array) -> Iterator[Link]:
        """To each later solution and of each kind, the link that changes the fewest tiles."""
        walker, squares_of = new_walker(self._graph), self._graph.puzzle.squares_of
        tiles = list(map(squares_of, solution.tolist()))
        moved = np.empty((self._graph.most_edges, len(tiles)), np.int32)
        found = moved[: list_neighbours(walker, solution, moved)].tolist()
        recuts = (frozenset(map(squares_of, each)) for each in found)
        ends: dict[tuple[int, str], Tiles] = {}
        for other, kind, end in self._catalogue.relations(tiles, recuts):
            if other > number:
                ends.setdefault((other, kind), end)
        return (Link(number, other, kind, end) for (other, kind), end in sorted(ends.items()))


def check_classifiable(graph: TilingGraph) -> None:
    if graph.tiles > MOST_TILES:
        raise InputError(
            f"Classes have a limit of {MOST_TILES} tiles; this board holds {graph.tiles}."
        )


def _check(plan: Plan, start: Tiling, end: Tiling, moves: str) -> None:
    board = Automaton(start, 0, Rules(size=start.size, moves=moves))
    for move in plan.moves:
        board.transform(move)
    if board.tiling != end:
        raise AssertionError(f"The plan from {start.line()} does not reach {end.line()}.")
