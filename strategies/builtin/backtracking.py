"""The search of `solve` on the board of a run, where it can be watched step by step."""

from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.records import Array, Flag, Int, Record
from automata.model.events import Kind
from automata.model.outcome import Outcome
from automata.rules.lifecycle import end_run, end_step, give_up, may_go_on
from automata.rules.recording import NO_SQUARE, charge_for_scan, report_change
from automata.rules.state import WALL, State
from automata.rules.tallies import is_proper
from automata.rules.tiles import (
    cell_at,
    dissolve,
    flood,
    mark,
    orientation_at,
    overwrite,
    size_of,
    square_of,
    tile_at,
)
from automata.tables.limits import ORIENTATION_COUNTS, SIZES
from tilepack.puzzle.numbering import MAX_AREA

AREAS = 240
NO_PIECE = sum(ORIENTATION_COUNTS[: SIZES[-1] + 1])

_SQUARES_AHEAD = 64
_Numbers = Annotated[Array, np.int32, NO_PIECE + 1]


class Memory(Record):
    gaps: Flag
    ways: Int
    order: _Numbers  # the orientations to try
    piece_of: _Numbers
    pieces: Int
    areas: _Numbers
    least: _Numbers
    most: _Numbers
    waste: Annotated[Array, np.int32, AREAS]  # by area: the squares that no pieces can fill

    started: Flag
    copies: _Numbers
    has_room: _Numbers
    stack: Annotated[Array, np.uint16, (MAX_AREA, 2)]  # each piece's anchor, and its turn
    depth: Int
    cursor: Int  # loose squares before it are gaps
    turn: Int  # the next to try there


@kernel
def take_steps(state: State, memory: Memory) -> None:
    if not memory.started:
        _count_tiles(state, memory)
        if _is_solved(state, memory):
            _finish(state)
    while may_go_on(state):
        if _find_placement(state, memory):
            _place(state, memory)
            end_step(state)
            if _is_solved(state, memory):
                _finish(state)
        elif memory.depth > 0:
            _take_back(state, memory)
            end_step(state)
        else:
            give_up(state)


@inlined
def _count_tiles(state: State, memory: Memory) -> None:
    memory.started = True
    for square in range(len(state.cells)):
        if 1 < cell_at(state, square).size < WALL and tile_at(state, square) == square:
            memory.copies[memory.piece_of[orientation_at(state, square)]] += 1


@inlined
def _is_solved(state: State, memory: Memory) -> bool:
    """With gaps allowed, it is enough that all pieces are in place, or that no more can be."""
    if _area_required(memory) > 0:
        return False
    if not memory.gaps:
        return _next_loose(state, memory.cursor) == len(state.cells)
    cursor, turn = memory.cursor, memory.turn
    can_go_on = _find_placement(state, memory)
    memory.cursor, memory.turn = cursor, turn
    return not can_go_on


@inlined
def _finish(state: State) -> None:
    if not is_proper(state):
        end_run(state, Outcome.TILED)
    elif not state.life.keep_going:
        end_run(state, Outcome.PROPER)


@inlined
def _find_placement(state: State, memory: Memory) -> bool:
    """Move the cursor and the turn on to the next piece that fits."""
    while True:
        memory.cursor = _next_loose(state, memory.cursor)
        spare = _spare_area(state, memory) if memory.cursor < len(state.cells) else -1
        if spare < 0:
            return False
        while memory.turn < memory.ways:
            if _fits(state, memory, memory.cursor, memory.turn, spare):
                return True
            memory.turn += 1
        if not memory.gaps:
            return False
        memory.cursor, memory.turn = memory.cursor + 1, 0


@inlined
def _fits(state: State, memory: Memory, anchor: int, turn: int, spare: int) -> bool:
    orientation = memory.order[turn]
    piece = unsigned(memory.piece_of[orientation])
    copies, size = memory.copies[piece], size_of(state, orientation)
    if copies >= memory.most[piece] or (copies >= memory.least[piece] and size > spare):
        return False
    for index in range(size):
        square = square_of(state, anchor, orientation, index)
        if square >= len(state.cells) or cell_at(state, square).size != 1:
            return False
    return True


@inlined
def _spare_area(state: State, memory: Memory) -> int:
    """What pieces can fill from the cursor on, beyond what the required ones need.

    It is negative if the position is hopeless.
    """
    waste = reached = 0
    has_hope = _wall_off_dead_squares(state, memory)
    for square in range(memory.cursor, len(state.cells)):
        if cell_at(state, square).size == 1 and not cell_at(state, square).visited:
            area = flood(state, square, 1, reached) - reached
            reached += area
            waste += memory.waste[area] if area < AREAS else 0
    for square in range(len(state.cells)):
        mark(state, square, False)
    charge_for_scan(state, len(state.cells) + _SQUARES_AHEAD * memory.ways // 8)
    has_hope &= memory.gaps or waste == 0
    return reached - waste - _area_required(memory) if has_hope else -1


@inlined
def _wall_off_dead_squares(state: State, memory: Memory) -> bool:
    """Mark the gaps as visited, and the next squares too if no piece can cover them.

    Returns False if that shows the position to be hopeless.
    """
    dead = looked_at = 0
    for piece in range(memory.pieces):
        memory.has_room[piece] = memory.copies[piece] >= memory.least[piece]
    for square in range(len(state.cells)):
        cell = cell_at(state, square)
        if square < memory.cursor or cell.size != 1 or looked_at == _SQUARES_AHEAD:
            mark(state, square, square < memory.cursor)
        else:
            _mark_what_fits(state, memory, square)
            mark(state, square, not cell.visited)
            dead, looked_at = dead + cell.visited, looked_at + 1
    for piece in range(memory.pieces):
        if looked_at < _SQUARES_AHEAD and not memory.has_room[piece]:
            return False
    return memory.gaps or dead == 0


@inlined
def _mark_what_fits(state: State, memory: Memory, anchor: int) -> None:
    for turn in range(memory.ways):
        if _fits(state, memory, anchor, turn, len(state.cells)):
            orientation = memory.order[turn]
            memory.has_room[memory.piece_of[orientation]] = True
            for index in range(size_of(state, orientation)):
                mark(state, square_of(state, anchor, orientation, index), True)


@inlined
def _area_required(memory: Memory) -> int:
    area = 0
    for piece in range(memory.pieces):
        area += max(memory.least[piece] - memory.copies[piece], 0) * memory.areas[piece]
    return area


@inlined
def _next_loose(state: State, square: int) -> int:
    while square < len(state.cells) and cell_at(state, square).size != 1:
        square += 1
    return square


@inlined
def _place(state: State, memory: Memory) -> None:
    orientation = memory.order[memory.turn]
    overwrite(state, memory.cursor, orientation)
    memory.copies[memory.piece_of[orientation]] += 1
    memory.stack[memory.depth, 0], memory.stack[memory.depth, 1] = memory.cursor, memory.turn
    memory.depth, memory.cursor, memory.turn = memory.depth + 1, memory.cursor + 1, 0
    report_change(state, Kind.PLACE, NO_SQUARE)


@inlined
def _take_back(state: State, memory: Memory) -> None:
    memory.depth -= 1
    entry = memory.stack[memory.depth]
    anchor, turn = as_int64(entry[0]), as_int64(entry[1])
    dissolve(state, anchor)
    memory.copies[memory.piece_of[memory.order[turn]]] -= 1
    memory.cursor, memory.turn = anchor, turn + 1
    report_change(state, Kind.REMOVE, NO_SQUARE)
