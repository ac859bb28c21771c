"""Shortest plans by iterative deepening (IDA*) towards a list of goals.

Lay a tiling over a goal, and call tiles a group if overlaps link them. At the goal each tile is a
group of its own, and a move adds at most one group, so `tiles - groups` moves are needed at least.
Each level of the search keeps only the goals that this bound leaves within reach.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import unsigned
from automata.jit.records import Array, Int, Record, Records
from tilepack.budget import Budget
from tilepack.plan.graph import Edge, MoveTable, TilingGraph, copy_tiling, follow, list_edges
from tilepack.plan.tiling_set import ABSENT, TilingSet, add_neighbour, new_set
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK

MOST_TILES = 64
"""A group is a word with a bit for each tile."""

_LONGEST_PLAN = 100
_REMEMBERED_TILINGS = (1 << 19) - 1
_FUEL = 1 << 16
_FOUND, _EXHAUSTED, _PAUSED = range(3)


class _Level(Record):
    next_edge: Int
    end_of_edges: Int
    goals: Int


class _Search(NamedTuple):
    depth: Array  # of one number
    levels: Records[_Level]
    path: Array
    edges: Records[Edge]  # of each level in turn
    goals: Array  # by level: the numbers of those within reach
    seen: TilingSet  # noting 1 + the most moves that have been tried from each
    owners: Array
    offsets: Array
    groups: Array


class Deepening:
    """`owners` describes the goals. No plan has fewer moves than `at_least`."""

    def __init__(self, graph: TilingGraph, start: Array, owners: Array) -> None:
        self.at_least = 0
        self._table = graph.table
        self._search = _Search(
            np.full(1, -1),
            _Level.zeros(_LONGEST_PLAN + 1),
            np.tile(start, (_LONGEST_PLAN + 1, 1)),
            Edge.zeros((_LONGEST_PLAN + 1) * graph.most_edges),
            np.empty((_LONGEST_PLAN + 1, len(owners)), np.int32),
            new_set(_REMEMBERED_TILINGS, start),
            owners,
            np.array(graph.puzzle.offsets),
            np.zeros(MOST_TILES + 1, np.int64),
        )

    @property
    def can_go_on(self) -> bool:
        return self.at_least < _LONGEST_PLAN

    def advance(self, work: int, longest: float, budget: Budget) -> list[Array] | None:
        """Go on for about this much work, or until no plan can have at most `longest` moves."""
        search = self._search
        while work > 0 and self.at_least <= longest and self.can_go_on:
            if search.depth[0] < 0:
                self.at_least = _begin(self._table, search, self.at_least)
                spent, ending = len(search.owners), _PAUSED
            else:
                spent, ending = _descend(self._table, search, self.at_least)
            if ending == _FOUND:
                return list(search.path[: self.at_least + 1].copy())
            self.at_least += ending == _EXHAUSTED
            work -= spent
            budget.spend(spent)
        return None


@kernel
def _begin(table: MoveTable, search: _Search, moves: int) -> int:
    """Start on plans of this many moves, or of more if no goal is that near. Returns how many."""
    level, nearest = search.levels[0], MOST_TILES
    level.goals = 0
    for goal in range(len(search.owners)):
        bound = _moves_needed(search, search.path[0], goal)
        if moves < nearest and bound < nearest:
            level.goals = 0
        nearest = min(nearest, bound)
        search.goals[0, level.goals] = goal
        level.goals += bound <= max(moves, nearest)
    search.seen.notes[0] = _LONGEST_PLAN + 1
    _enter(table, search, 0)
    return max(moves, nearest)


@kernel
def _descend(table: MoveTable, search: _Search, moves: int) -> tuple[int, int]:
    spent = 0
    while spent < _FUEL:
        depth = search.depth[0]
        level, moves_left = search.levels[depth], moves - depth - 1
        if level.next_edge == level.end_of_edges:
            search.depth[0] -= 1
            if depth == 0:
                return spent, _EXHAUSTED
            continue
        edge = search.edges[level.next_edge]
        level.next_edge += 1
        spent += 1
        number = add_neighbour(search.seen, search.path[depth], edge)
        if number != ABSENT:
            if search.seen.notes[number] > moves_left:
                continue
            search.seen.notes[number] = moves_left + 1
        child, kept = search.path[depth + 1], 0
        copy_tiling(search.path[depth], child)
        follow(child, edge)
        for goal in search.goals[depth, : level.goals]:
            search.goals[depth + 1, unsigned(kept)] = goal
            kept += _moves_needed(search, child, goal) <= moves_left
        spent += level.goals
        if kept and moves_left == 0:
            return spent, _FOUND
        if kept:
            search.levels[depth + 1].goals = kept
            _enter(table, search, depth + 1)
    return spent, _PAUSED


@inlined
def _enter(table: MoveTable, search: _Search, depth: int) -> None:
    level = search.levels[depth]
    level.next_edge = search.levels[depth - 1].end_of_edges if depth else 0
    level.end_of_edges = list_edges(table, search.path[depth], search.edges, level.next_edge)
    search.depth[0] = depth


@inlined
def _moves_needed(search: _Search, tiling: Array, goal: int) -> int:
    owners, groups = search.owners[unsigned(goal)], 0
    for placement in tiling:
        anchor, joined = placement >> ORIENTATION_BITS, 0
        for offset in search.offsets[unsigned(placement & ORIENTATION_MASK)]:
            joined |= 1 << owners[unsigned(anchor + offset)]
        apart = 0
        for index in range(groups):
            group = search.groups[unsigned(apart)] = search.groups[unsigned(index)]
            overlaps = group & joined != 0
            joined |= group * overlaps
            apart += not overlaps
        search.groups[unsigned(apart)], groups = joined, apart + 1
    return len(tiling) - groups
