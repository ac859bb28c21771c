"""Whether the depth-first search is going to stall, found out without waiting for it.

With copies of a piece, it meets the same dead end again and again. This rehearsal takes the same
choices, but remembers the work that each dead end cost and just adds that up the next time. It
decides only when a walk may start, so that two positions with one key can do no harm.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import Random
from automata.jit.records import Array, Int, Record, Records
from automata.model.kit import ANY
from tilepack.budget import Budget
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle
from tilepack.search.covering import (
    NO_LEAD,
    NO_OPTION,
    Search,
    clear,
    cuts_off_pocket,
    lay,
    new_search,
    next_option,
    open_level,
)

_REMEMBERED = 1 << 19
_WORTH_REMEMBERING = 2
_NODES_PER_CALL = 1 << 16
_MOST_CALLS = 80


class Visit(Record):
    key: Int  # the sum of those of the covered cells, and of the pieces that are counted
    work: Int


class Memory(NamedTuple):
    dead_ends: Records[Visit]  # with the work that each took
    path: Records[Visit]  # by depth, with the fuel that was left on arrival
    cell_keys: Array
    piece_keys: Array


def will_stall(puzzle: Puzzle, leads: list[int], work: int, budget: Budget) -> bool:
    """True only if the search, after so much work, has neither a solution nor come to an end."""
    search, random = new_search(puzzle, listing=False), Random.seeded(0)
    counters, calls = search.counters, 0
    memory = Memory(
        Visit.zeros(_REMEMBERED),
        Visit.zeros(len(search.levels)),
        np.array([random.randrange(1 << 48) * is_free for is_free in puzzle.is_free.tolist()]),
        np.array(
            [
                random.randrange(1 << 48) * (each.most < ANY or each.least > 0)
                for each in puzzle.pieces
            ]
        ),
    )
    counters.fuel = work
    for lead in leads:
        clear(search, puzzle)
        counters.depth, memory.path[0].key = 0, random.randrange(1 << 48)
        while counters.depth >= 0:
            budget.spend()
            _rehearse(search, memory, lead)
            lead, calls = NO_LEAD, calls + 1
            if counters.free == 0 or counters.fuel < 0 or calls > _MOST_CALLS + len(leads):
                return bool(counters.fuel < 0)
    return False


@kernel
def _rehearse(search: Search, memory: Memory, lead: int) -> None:
    """Go on from the position at `depth` for some nodes, or until it is solved or out of fuel."""
    counters, depth, arriving, nodes = search.counters, search.counters.depth, True, 0
    if lead != NO_LEAD:
        lay(search, lead >> ORIENTATION_BITS, lead & ORIENTATION_MASK, +1)
    while depth >= 0:
        level, visit = search.levels[unsigned(depth)], memory.path[unsigned(depth)]
        dead_end = memory.dead_ends[unsigned(visit.key & _REMEMBERED - 1)]
        if not arriving:
            lay(search, level.anchor, level.orientation, -1)
        elif counters.free == 0 or counters.fuel < 0 or nodes > _NODES_PER_CALL:
            break
        elif dead_end.key == visit.key or not _has_options(search, depth):
            counters.fuel -= dead_end.work * (dead_end.key == visit.key)
            depth, arriving = depth - 1, False
            continue
        else:
            visit.work = counters.fuel
        level.orientation = next_option(search, depth)
        arriving = level.orientation != NO_OPTION
        if arriving:
            counters.fuel, nodes = counters.fuel - 1, nodes + 1
            lay(search, level.anchor, level.orientation, +1)
            memory.path[depth + 1].key = visit.key + _key_of_choice(search, memory, depth)
        elif visit.work - counters.fuel >= _WORTH_REMEMBERING:
            dead_end.key, dead_end.work = visit.key, visit.work - counters.fuel
        depth += 1 if arriving else -1
    counters.depth = depth


@inlined
def _has_options(search: Search, depth: int) -> bool:
    if search.counters.slack < 0:
        return False
    if search.unfillable != 0 and depth > 0 and cuts_off_pocket(search, depth - 1):
        return False
    return open_level(search, depth, 0)


@inlined
def _key_of_choice(search: Search, memory: Memory, depth: int) -> int:
    level = search.levels[unsigned(depth)]
    piece = unsigned(search.piece_of[unsigned(level.orientation)])
    key = as_int64(memory.piece_keys[piece])
    for offset in search.offsets[unsigned(level.orientation), : search.stock[piece].size]:
        key += memory.cell_keys[unsigned(level.anchor + offset)]
    return key
