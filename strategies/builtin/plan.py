"""`plan`: each step is the next move of a shortest plan, or of the best one found."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from automata.model.moves import Move
from automata.support.errors import InputError, Stuck
from strategies.base import Strategy
from tilepack.budget import Budget
from tilepack.plan.graph import check_graph_board
from tilepack.plan.planning import Planner

if TYPE_CHECKING:
    from automata.model.tiling import Tiling
    from strategies.running.run import Run


class FollowPlan(Strategy):
    """The search is limited in nodes, not in time, so that a seed means the same everywhere."""

    def __init__(self, nodes: int = 20_000_000) -> None:
        if nodes < 1:
            raise InputError(f"The option nodes of plan must be 1 or more, not {nodes}.")
        self._nodes = nodes
        self._moves: list[Move] = []
        self._changes_expected = -1

    def check_start(self, start: Tiling) -> None:
        check_graph_board(start)

    def step(self, run: Run) -> None:
        if run.changes != self._changes_expected:  # the first step, or after a change by hand
            self._moves = list(_planned_moves(run.tiling, run.options.moves, self._nodes))
        if not self._moves:
            raise Stuck("No plan was found.")
        run.transform(self._moves.pop(0))
        self._changes_expected = run.changes


@lru_cache(maxsize=4)  # the viewer takes a step again whenever it rewinds
def _planned_moves(tiling: Tiling, kind: str, nodes: int) -> tuple[Move, ...]:
    return tuple(Planner(tiling, None, kind).search(Budget(work=nodes)).moves)
