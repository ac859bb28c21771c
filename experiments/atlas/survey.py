"""An atlas: what has been settled about the graph of a board's tilings."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import networkx as nx

from automata.model.tiling import OUTSIDE, Tiling
from automata.text.reading import Board, read_board
from experiments.atlas.census import count_by_distinct, count_proper
from experiments.atlas.classes import Classes, check_classifiable
from experiments.atlas.components import Component, Components
from experiments.atlas.flood import Flood
from experiments.atlas.networks import check_listable, whole_network
from tilepack.budget import Budget, OutOfBudget, OutOfRoom
from tilepack.count.diagram import Diagram
from tilepack.plan.goals import proper_tilings
from tilepack.plan.graph import TilingGraph, check_graph_board

Stage = Callable[[Budget], None]

_HEXOMINO = 6


@dataclass
class Atlas:
    """What is undecided is None. `shortfalls` says where time or memory ran out."""

    tilings: int | None = None
    proper: int | None = None
    by_distinct: list[int] | None = None
    """The tilings with 1, 2, ... distinct shapes."""
    components: list[int] = field(default_factory=list)
    """The sizes of those that are settled, largest first."""
    undecided: int | None = None
    """The tilings that are in none of these."""
    stranded: int | None = None
    witness: Tiling | None = None
    """A stranded tiling, if one is known."""
    by_distance: list[int] | None = None
    """The tilings that are 0, 1, ... moves from a proper one, as far as that was worked out."""
    farthest: Tiling | None = None
    shortfalls: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        if self.tilings == 0:
            return "This board has no tiling at all."
        if self.proper == 0:
            return "This board has no proper tiling, so every tiling is stranded."
        if self.stranded == 0:
            return "Yes: pair moves lead from every tiling to a proper one."
        if self.stranded:
            are = "tiling is" if self.stranded == 1 else "tilings are"
            return f"No: {self.stranded:,} {are} stranded, with no way to a proper one."
        if self.witness:
            return "No: some tilings are stranded, but how many is undecided."
        return "It is undecided whether pair moves lead from every tiling to a proper one."


def board_graph(
    board: Board, size: int | None, moves: str, squares: str | None = None
) -> TilingGraph:
    """Only the outline of the board counts: any tiles on it are dissolved."""
    given = read_board(board, size, squares=squares, check=check_graph_board)
    on_board = given.grid != OUTSIDE
    return TilingGraph(Tiling.empty(on_board, given.size), on_board, moves)


class Survey:
    """Fills in an atlas stage by stage, so that it is true whenever the work stops."""

    def __init__(
        self,
        graph: TilingGraph,
        budget: Budget,
        *,
        distances: bool = False,
        classes: bool = False,
        network: bool = False,
    ) -> None:
        if classes:
            check_classifiable(graph)
        self.graph, self.budget, self.atlas = graph, budget, Atlas()
        self.classes: Classes | None = None
        self.network: nx.Graph[str] | None = None
        self._wants_network = network
        # Proper tilings by hexominoes are too many to search for; counting shapes finds them.
        self._stages = [
            *[("counting proper tilings", self._count_proper)] * (graph.board.size != _HEXOMINO),
            ("finding components", self._find_components),
            ("counting shapes", self._count_shapes),
            *[("measuring distances", self._measure_distances)] * distances,
            *[("linking solutions", self._find_classes)] * classes,
            *[("listing the graph", self._list_network)] * network,
        ]

    def run(self) -> None:
        """A stage that does not end leaves half of the time that it had to those after it."""
        self._attempt("counting tilings", self._count)
        if self._wants_network:
            check_listable(self.atlas.tilings)
        budget, seconds = self.budget, self.budget.seconds
        for stage in self._stages if self.atlas.tilings else []:
            if stage != self._stages[-1] and math.isfinite(seconds):
                budget.seconds -= max(budget.seconds_left, 0) / 2
            self._attempt(*stage)
            budget.seconds = seconds

    def _attempt(self, name: str, stage: Stage) -> None:
        try:
            stage(self.budget)
        except OutOfBudget:
            self.atlas.shortfalls.append(f"Time ran out while {name}.")
        except (OutOfRoom, MemoryError):
            self.atlas.shortfalls.append(f"Memory ran out while {name}.")

    def _count(self, budget: Budget) -> None:
        total = 0
        if self.graph.puzzle.area % self.graph.board.size == 0:
            self.diagram = Diagram(self.graph.puzzle, budget)
            total = self.diagram.total
        self.atlas.tilings = self.atlas.undecided = total
        if total == 0:
            self.atlas.proper, self.atlas.by_distinct, self.atlas.stranded = 0, [], 0

    def _count_proper(self, budget: Budget) -> None:
        self._note_proper(count_proper(self.graph, budget))

    def _note_proper(self, proper: int) -> None:
        self.atlas.proper = proper
        if proper == 0:
            self.atlas.stranded = self.diagram.total
            self.atlas.witness = self.atlas.witness or self.graph.decode(self.diagram.solution(0))

    def _count_shapes(self, budget: Budget) -> None:
        self.atlas.by_distinct = count_by_distinct(self.graph, self.diagram, budget)
        if len(self.atlas.by_distinct) == self.graph.tiles:
            self._note_proper(self.atlas.by_distinct[-1])
        elif self.graph.board.size == _HEXOMINO:
            self._count_proper(budget)

    def _find_components(self, budget: Budget) -> None:
        search = Components(self.graph, self.diagram, self.atlas.proper != 0)
        try:
            search.search(budget)
        finally:
            self._take_stock(search.settled)

    def _take_stock(self, settled: list[Component]) -> None:
        atlas = self.atlas
        atlas.components = sorted((each.size for each in settled), reverse=True)
        atlas.undecided = self.diagram.total - sum(atlas.components)
        if stranded := [each for each in settled if each.has_proper is False]:
            atlas.witness = self.graph.decode(min(stranded, key=lambda each: each.size).least)
        if atlas.undecided == 0 and all(each.has_proper is not None for each in settled):
            atlas.stranded = sum(each.size for each in stranded)

    def _measure_distances(self, budget: Budget) -> None:
        flood, sources = Flood(self.graph, self.diagram), proper_tilings(self.graph, budget)
        self.atlas.by_distance, example = [], None
        for size, example in flood.layers(sources, budget):  # noqa: B007
            self.atlas.by_distance.append(size)
        self.atlas.farthest = None if example is None else self.graph.decode(example)

    def _find_classes(self, budget: Budget) -> None:
        self.classes = Classes(self.graph, budget)
        self.classes.plan_links(budget)

    def _list_network(self, budget: Budget) -> None:
        self.network = whole_network(self.graph, self.diagram, budget)
