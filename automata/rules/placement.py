"""Placement: grow whole pieces at random, corners first, and keep those that leave hope.

The journal holds the loose squares of the start, in the order in which the cursor visits them.
Once a square is in a placed piece, its `slot` is a later entry, with no loose square in between.
While it is loose, its `slot` may name the flood that has reached it.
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
    square_of,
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
    elif duplicates(state) == 0 and _leaves_whole_regions(state, piece):
        for index in range(state.geometry.full_size):
            cell_at(state, square_of(state, piece, orientation_at(state, piece), index)).slot = 0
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
def _leaves_whole_regions(state: State, piece: int) -> bool:
    """Whether the area of each loose region is still a multiple of the size.

    A flood spreads from each side of the piece, and those that meet merge. The last one that is
    spreading need not finish, since the areas add up; so the cost does not depend on the board.
    """
    placing, orientation = state.placing, orientation_at(state, piece)
    reached = spreading = done = 0
    for side in range(sides_of(state, orientation)):
        square = beyond(state, piece, orientation, side)
        if _is_loose(state, square) and not cell_at(state, square).visited:
            placing.merged_into[side] = side
            placing.area[side] = placing.unexplored[side] = 0
            reached, spreading = _reach(state, square, side, reached), spreading + 1
    is_whole = True
    while is_whole and spreading > 1:
        square, done = state.part[unsigned(done)], done + 1
        own = _flood_of(state, square)
        for direction in range(4):
            neighbour = neighbour_of(state, square, direction)
            if _is_loose(state, neighbour) and not cell_at(state, neighbour).visited:
                reached = _reach(state, neighbour, own, reached)
            elif _is_loose(state, neighbour) and _flood_of(state, neighbour) != own:
                other = _flood_of(state, neighbour)
                placing.merged_into[other], spreading = own, spreading - 1
                placing.area[own] += placing.area[other]
                placing.unexplored[own] += placing.unexplored[other]
        placing.unexplored[own] -= 1
        if placing.unexplored[own] == 0:
            is_whole, spreading = placing.area[own] % state.geometry.full_size == 0, spreading - 1
    end_flood(state, reached)
    charge_for_scan(state, reached)
    return is_whole


@inlined
def _reach(state: State, square: int, by_flood: int, reached: int) -> int:
    cell = cell_at(state, square)
    cell.visited, cell.slot, state.part[unsigned(reached)] = True, by_flood, square
    state.placing.area[by_flood] += 1
    state.placing.unexplored[by_flood] += 1
    return reached + 1


@inlined
def _flood_of(state: State, square: int) -> int:
    found = as_int64(cell_at(state, square).slot)
    while state.placing.merged_into[found] != found:
        found = state.placing.merged_into[found]
    return found


@inlined
def _move_cursor(state: State, cursor: int) -> None:
    """Go to the first loose square from here on, or end the attempt."""
    placing = state.placing
    while state.census.missing_tiles > 0 and placing.laps < _LAPS:
        placing.cursor = _first_loose_entry(state, cursor)
        if placing.cursor < state.lists.journal:
            return
        cursor, placing.laps = 0, placing.laps + 1
    state.status.activity = Activity.IDLE


@inlined
def _first_loose_entry(state: State, start: int) -> int:
    """The entries passed on the way point to it afterwards, so that the next search is short."""
    found = start
    while found < state.lists.journal and not _is_loose(state, state.journal[found, 0]):
        found = max(found + 1, as_int64(cell_at(state, state.journal[found, 0]).slot))
    while start < found:
        passed = cell_at(state, state.journal[start, 0])
        start, passed.slot = max(start + 1, as_int64(passed.slot)), found
    return found


@inlined
def _is_loose(state: State, square: int) -> bool:
    return cell_at(state, square).size == 1


@inlined
def _count_neighbours(state: State, square: int) -> int:
    count = 0
    for direction in range(4):
        count += takes_part(state, neighbour_of(state, square, direction))
    return count
