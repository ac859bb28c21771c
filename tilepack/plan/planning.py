"""Plans: sequences of pair moves that lead to a proper tiling, or to a given one."""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from automata.jit.records import Array
from automata.model.moves import Move, describe_move
from automata.model.tiling import OUTSIDE, Tiling
from automata.picture.description import Picture
from automata.picture.svg import strip_svg
from automata.support.checks import check_time
from automata.support.errors import InputError
from automata.text.reading import Board, read_board
from tilepack.budget import Budget, OutOfBudget
from tilepack.plan.beam import beam_search, new_aim, owners, widest_beam
from tilepack.plan.deepening import MOST_TILES, Deepening
from tilepack.plan.goals import goal_owners
from tilepack.plan.graph import TilingGraph, check_graph_board

DEFAULT_SECONDS = 10.0

_FIRST_WIDTH = 16
_DEEPENING_WORK_PER_WIDTH = 1 << 14


@dataclass(frozen=True)
class Plan:
    """`tilings` runs from the start to the end. With no plan, both lists are empty."""

    reachable: bool | None
    """None if no plan was found, but there may be one."""
    shortest: bool
    moves: list[Move]
    tilings: list[Tiling]

    def pictures(self) -> tuple[list[Picture], list[str]]:
        """Each tiling with the pair that has just changed marked, and a caption for each."""
        marked = [(), *(move.after for move in self.moves)]
        captions = ["Start"]
        captions += [f"{n}. {describe_move(move)}" for n, move in enumerate(self.moves, 1)]
        return list(map(Tiling.picture, self.tilings, marked)), captions[: len(self.tilings)]

    def _repr_svg_(self) -> str | None:
        return strip_svg(*self.pictures()) if self.tilings else None


def plan(
    tiling: Board,
    to: Board | None = None,
    *,
    moves: str = "any",
    time: float = DEFAULT_SECONDS,
    cancel: threading.Event | None = None,
) -> Plan:
    """A shortest way to a proper tiling, or `to` a given one. Frozen tiles stay where they are.

    After `time` seconds, not counting first-use compiling, or when `cancel` is set, the best plan
    so far is returned.
    """
    check_time(time)
    return Planner(tiling, to, moves).search(Budget.of_time(time, cancel))


def check_plannable(tiling: Tiling) -> None:
    check_graph_board(tiling)
    if not tiling.complete:
        left = tiling.squares - tiling.size * sum(tiling.shapes.values())
        raise InputError(
            f"A plan needs a complete tiling, but {left:,} of its {tiling.squares:,} squares are "
            f"in no tile of size {tiling.size}."
        )


class Planner:
    """Takes turns between a widening beam, which finds plans, and deepening, which proves them."""

    def __init__(self, tiling: Board, to: Board | None, moves: str) -> None:
        self.start = start = read_board(tiling, check=check_plannable)
        self.target = None if to is None else read_board(to, start.size, check=check_plannable)
        on_board = start.grid != OUTSIDE
        if self.target and not np.array_equal(on_board, self.target.grid != OUTSIDE):
            raise InputError("The tiling to reach is on another board than the start.")
        self.graph = TilingGraph(start, on_board & ~start.frozen_grid, moves)
        self.best: list[Array] | None = None
        self._at_least = 1 if self.target else -(-start.duplicates // 2)
        self._unreachable = False
        _compile(start.size, moves)

    def search(self, budget: Budget) -> Plan:
        start, target = self.start, self.target
        if np.array_equal(start.grid, target.grid) if target else start.proper:
            return Plan(True, True, [], [start])
        if self.graph.tiles < 2 or (target and not set(start.frozen()) <= set(target.tiles)):
            self._unreachable = True
        else:
            with suppress(OutOfBudget):
                self._take_turns(budget)
        return self.result()

    def result(self) -> Plan:
        """What is known so far."""
        if self.best is None:
            return Plan(False if self._unreachable else None, False, [], [])
        tilings = [self.graph.decode(each) for each in self.best]
        return Plan(
            True, self._is_settled, [move_between(*two) for two in pairwise(tilings)], tilings
        )

    def _take_turns(self, budget: Budget) -> None:
        graph, start = self.graph, self.graph.encode(self.start)
        target = graph.encode(self.target) if self.target else None
        aim, width, deepening = new_aim(graph, target), _FIRST_WIDTH, None
        while not self._is_settled:
            best = f", and {len(self.best) - 1} will do" if self.best else ""
            budget.status = f"Planning: at least {self._at_least} moves are needed{best}"
            if width <= widest_beam(graph):
                found = beam_search(graph, aim, start, width, self._longest_wanted, budget)
                self.best, self._unreachable = found.path or self.best, found.unreachable
                self._at_least = max(self._at_least, found.at_least)
            elif not deepening or not deepening.can_go_on:
                return
            if width == _FIRST_WIDTH and not self._is_settled:
                deepening = self._new_deepening(start, target, budget)
            if deepening and not self._is_settled:
                try:
                    work = width * _DEEPENING_WORK_PER_WIDTH
                    self.best = deepening.advance(work, self._longest_wanted, budget) or self.best
                finally:
                    self._at_least = max(self._at_least, deepening.at_least)
            width *= 2

    def _new_deepening(
        self, start: Array, target: Array | None, budget: Budget
    ) -> Deepening | None:
        graph = self.graph
        goals = (
            goal_owners(graph, budget) if target is None else owners(graph, target[None], np.uint8)
        )
        self._unreachable = goals is not None and len(goals) == 0
        if goals is None or self._unreachable or graph.tiles > MOST_TILES:
            return None
        return Deepening(graph, start, goals)

    @property
    def _longest_wanted(self) -> float:
        return len(self.best) - 2 if self.best else math.inf

    @property
    def _is_settled(self) -> bool:
        return self._unreachable or self._at_least > self._longest_wanted


def move_between(before: Tiling, after: Tiling) -> Move:
    """The move that turns one tiling into its neighbour."""
    old, other_old = sorted(set(before.tiles) - set(after.tiles))
    new, other_new = sorted(set(after.tiles) - set(before.tiles))
    return Move((old, other_old), (new, other_new), before.duplicates - after.duplicates)


@cache
def _compile(size: int, moves: str) -> None:
    """Run every kernel once on two bars, so that compiling uses up nobody's time."""
    bars = Tiling(np.arange(2).repeat(size).reshape(2, size), size)
    graph, budget = TilingGraph(bars, bars.grid != OUTSIDE, moves), Budget()
    start = graph.encode(bars)
    beam_search(graph, new_aim(graph, None), start, 2, 1, budget)
    goal_owners(graph, budget)
    deepening = Deepening(graph, start, owners(graph, start[None], np.uint8))
    deepening.at_least = 1
    deepening.advance(2, 1, budget)
