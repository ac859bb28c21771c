"""The changes of `organise`: a square defects, and a full host dissolves or lets another go.

The unfinished tiles of the whole board wait in formation's lists. `state.part` holds the squares
that have another tile within reach.
"""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_below
from automata.model.events import Kind
from automata.rules.formation import burst
from automata.rules.recording import NO_SQUARE, charge_for_scan, report_change
from automata.rules.state import State
from automata.rules.tallies import count_tile
from automata.rules.tiles import (
    cell_at,
    end_flood,
    flood,
    is_anchor,
    is_full,
    join,
    lay_fragment,
    loosen,
    mark,
    moved,
    neighbour_of,
    orientation_at,
    square_of,
    takes_part,
    tile_at,
)
from automata.rules.waiting import break_off, clear_waiting, stop_waiting, wait


@inlined
def begin_organising(state: State) -> None:
    full_size, reached = state.geometry.full_size, 0
    clear_waiting(state)
    for square in range(len(state.cells)):
        if is_anchor(state, square) and not is_full(state, square):
            wait(state, square, cell_at(state, square).size)
        if takes_part(state, square) and not cell_at(state, square).visited:
            end = flood(state, square, full_size, reached)
            if end - reached > full_size:
                reached = end
            for index in range(reached, end):  # a part with room for only one tile
                mark(state, state.part[index], False)
    end_flood(state, reached)
    state.forming.part_size = reached
    charge_for_scan(state, len(state.cells))


@inlined
def random_unfinished_tile(state: State) -> int:
    """NO_SQUARE if all are full."""
    waiting, tiles = state.forming.waiting, 0
    for size in range(1, state.geometry.full_size):
        tiles += waiting[size]
    if tiles == 0:
        return NO_SQUARE
    size, slot = 1, random_below(state.status.stream, tiles)
    while slot >= waiting[unsigned(size)]:
        size, slot = size + 1, slot - waiting[unsigned(size)]
    return as_int64(state.waiting[unsigned(size), unsigned(slot)])


@inlined
def random_full_tile(state: State) -> int:
    """One that touches another, given that all are full. NO_SQUARE if there is none."""
    if state.forming.part_size == 0:
        return NO_SQUARE
    index = random_below(state.status.stream, state.forming.part_size)
    return tile_at(state, state.part[unsigned(index)])


@inlined
def change_hands(state: State, square: int, direction: int, shed: int) -> int:
    """The square defects to the tile this way. If that is full it lets go of `shed`, or dissolves.

    Returns the tile that is left by the last square to move, unless that has fallen apart.
    """
    size = as_int64(cell_at(state, neighbour_of(state, square, direction)).size)
    left = _leave(state, square)
    if size < state.geometry.full_size:
        _unlist(state, tile_at(state, neighbour_of(state, square, direction)))
    host = join(state, square, direction)
    state.status.defections += 1
    state.lists.pairs_current = False
    if shed != NO_SQUARE:
        host = lay_fragment(state, shed, 0)
        count_tile(state, orientation_at(state, host), +1)
        loosen(state, shed)
        wait(state, shed, 1)
        report_change(state, Kind.HANDOVER, square)
        return host
    report_change(state, Kind.DEFECT, square)
    if size + 1 < state.geometry.full_size:
        wait(state, host, size + 1)
    elif size == state.geometry.full_size:
        orientation = orientation_at(state, host)
        burst(state, host)
        for index in range(size + 1):
            wait(state, square_of(state, host, orientation, index), 1)
        return NO_SQUARE
    return left


@inlined
def _leave(state: State, square: int) -> int:
    role = cell_at(state, square).role
    if is_full(state, square):
        count_tile(state, orientation_at(state, square), -1)
    else:
        _unlist(state, tile_at(state, square))
    break_off(state, square)
    if state.geometry.fragments[role] != 1:
        return NO_SQUARE
    return moved(state, square, state.geometry.fragment_offset[role, 0])


@inlined
def _unlist(state: State, tile: int) -> None:
    stop_waiting(state, cell_at(state, tile).size, cell_at(state, tile).slot)
