"""Placement: grow whole pieces at random, corners first, and keep those that leave hope.

The journal holds the loose squares of the start, in the order in which the cursor visits them.
"""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_below
from automata.model.events import Kind
from automata.rules.journal import forget, remember
from automata.rules.recording import NO_SQUARE, charge_for_scan, note_tile, report_change
from automata.rules.state import Activity, State
from automata.rules.tallies import duplicates
from automata.rules.tiles import (
    beyond,
    cell_at,
    dissolve,
    end_flood,
    flood,
    is_full,
    join,
    neighbour_of,
    orientation_at,
    sides_of,
    takes_part,
    tile_at,
)

_LAPS = 2


@inlined
def order_loose_squares(state: State) -> None:
    forget(state)
    for neighbours in range(5):
        for square in range(len(state.cells)):
            if _is_loose(state, square) and _count_neighbours(state, square) == neighbours:
                remember(state, square)
    charge_for_scan(state, 5 * len(state.cells))


@inlined
def can_be_completed(state: State) -> bool:
    """Whether the counts can still become proper, and each loose region is a multiple of K."""
    if duplicates(state) > 0:
        return False
    reached = 0
    for index in range(state.lists.journal):
        square = state.journal[index, 0]
        if _is_loose(state, square) and not cell_at(state, square).visited:
            reached = flood(state, square, 1, reached)
            if reached % state.geometry.full_size != 0:
                break
    end_flood(state, reached)
    charge_for_scan(state, state.lists.journal)
    return reached % state.geometry.full_size == 0


@inlined
def begin_attempt(state: State) -> None:
    state.status.activity, state.placing.laps, state.lists.pairs_current = (
        Activity.PLACING,
        0,
        False,
    )
    _move_cursor(state, 0)


@inlined
def continue_attempt(state: State) -> None:
    """One more event. The activity is IDLE again when the attempt has succeeded or failed."""
    placing = state.placing
    piece = tile_at(state, state.journal[placing.cursor, 0])
    if not is_full(state, piece):
        _grow(state, piece)
    elif can_be_completed(state):
        note_tile(state, piece, orientation_at(state, piece))
        report_change(state, Kind.PLACE, NO_SQUARE)
        _move_cursor(state, 0)
    else:
        dissolve(state, piece)
        report_change(state, Kind.REMOVE, NO_SQUARE)
        _move_cursor(state, placing.cursor + 1)


@inlined
def _grow(state: State, piece: int) -> None:
    status, orientation = state.status, orientation_at(state, piece)
    count = 0
    for side in range(sides_of(state, orientation)):
        state.placing.choices[unsigned(count)] = side
        count += _is_loose(state, beyond(state, piece, orientation, side))
    side = as_int64(state.placing.choices[random_below(status.stream, count)])
    newcomer = beyond(state, piece, orientation, side)
    join(state, newcomer, state.geometry.outward[orientation, side] ^ 2)  # the opposite way
    report_change(state, Kind.GROW, newcomer)


@inlined
def _move_cursor(state: State, cursor: int) -> None:
    """Go to the first loose square from here on, or end the attempt."""
    placing = state.placing
    while state.census.missing_tiles > 0 and placing.laps < _LAPS:
        if cursor == state.lists.journal:
            cursor, placing.laps = 0, placing.laps + 1
        elif _is_loose(state, state.journal[cursor, 0]):
            placing.cursor = cursor
            return
        else:
            cursor += 1
    state.status.activity = Activity.IDLE


@inlined
def _is_loose(state: State, square: int) -> bool:
    return cell_at(state, square).size == 1


@inlined
def _count_neighbours(state: State, square: int) -> int:
    count = 0
    for direction in range(4):
        count += takes_part(state, neighbour_of(state, square, direction))
    return count
