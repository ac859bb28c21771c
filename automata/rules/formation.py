"""Formation: squares defect from the smallest tiles, and tiles that grow too large dissolve.

The rule can cycle for ever. So each connected part of the board forms on its own, and a part that
takes too long dissolves and tries again.
"""

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.randomness import random_below, random_bit
from automata.model.events import Kind
from automata.rules.recording import NO_SQUARE, charge_for_scan, log_formation_event, report_change
from automata.rules.state import WALL, Activity, State
from automata.rules.tiles import (
    beyond,
    cell_at,
    dissolve,
    end_flood,
    flood,
    is_anchor,
    is_full,
    join,
    lay,
    orientation_at,
    sides_of,
    size_of,
    square_of,
    tile_at,
)

TRIES = 20
DEFECTIONS_PER_SQUARE = 500


@inlined
def begin_formation(state: State) -> None:
    state.status.activity, state.forming.next_square, state.lists.pairs_current = (
        Activity.FORMING,
        0,
        False,
    )
    _clear_waiting(state)


@kernel
def continue_formation(state: State) -> None:
    """Form until the fuel is spent, or the activity becomes FORMED or FORMATION_FAILED."""
    status = state.status
    while status.fuel > 0 and status.activity == Activity.FORMING:
        size = _smallest_size(state)
        if size == state.geometry.full_size:
            _begin_next_part(state)
        elif state.forming.defections_left == 0:
            _try_again(state)
        else:
            slot = random_below(status.stream, state.forming.waiting[unsigned(size)])
            donor = as_int64(state.waiting[unsigned(size), unsigned(slot)])
            _stop_waiting(state, size, slot)
            if size == 1:  # two donors in three, so the simple case has code of its own
                square, direction = donor, _choose_host_of_loose(state, donor)
            else:
                square, direction = _choose_host_and_square(state, donor)
                _break_off(state, square)
            _defect(state, square, direction)


@inlined
def _choose_host_of_loose(state: State, square: int) -> int:
    """The direction of one of the smallest tiles that touch a loose square."""
    width = state.geometry.width
    right, down = cell_at(state, square + 1), cell_at(state, square + width)
    left, up = cell_at(state, square - 1), cell_at(state, square - width)
    smallest = min(min(right.size, down.size), min(left.size, up.size))
    # A bit for each host, set without branches, since those could not be predicted.
    new_down = down.tile != right.tile
    new_left = (left.tile != right.tile) & (left.tile != down.tile)
    new_up = (up.tile != right.tile) & (up.tile != down.tile) & (up.tile != left.tile)
    hosts = (
        (right.size == smallest)
        | ((down.size == smallest) & new_down) << 1
        | ((left.size == smallest) & new_left) << 2
        | ((up.size == smallest) & new_up) << 3
    )
    return random_bit(state.status.stream, hosts)


@inlined
def _choose_host_and_square(state: State, donor: int) -> tuple[int, int]:
    """The square that defects, and the direction of its host. Sets of sides are bit masks."""
    geometry, stream = state.geometry, state.status.stream
    orientation = orientation_at(state, donor)
    smallest, on_smallest = WALL, 0
    for side in range(sides_of(state, orientation)):
        size = as_int64(cell_at(state, beyond(state, donor, orientation, side)).size)
        on_smallest = on_smallest * (size >= smallest) | (size <= smallest) << side
        smallest = min(smallest, size)

    # Each host counts through its first side only, so that all are equally likely.
    side, on_host = -1, 0
    while side != lowest_bit(on_host):
        side = random_bit(stream, on_smallest)
        on_host = _sides_on(state, donor, tile_at(state, beyond(state, donor, orientation, side)))

    # And so does each square.
    side, of_square = -1, 0
    while side != lowest_bit(of_square):
        side = random_bit(stream, on_host)
        of_square = on_host & geometry.sides_of_square[unsigned(orientation), unsigned(side)]
    square = donor + geometry.inside[unsigned(orientation), unsigned(side)]
    return square, as_int64(geometry.outward[unsigned(orientation), unsigned(side)])


@inlined
def _sides_on(state: State, donor: int, host: int) -> int:
    orientation, sides = orientation_at(state, donor), 0
    for side in range(sides_of(state, orientation)):
        sides |= (tile_at(state, beyond(state, donor, orientation, side)) == host) << side
    return sides


@inlined
def _break_off(state: State, square: int) -> None:
    """What is left of the donor may fall into several tiles."""
    geometry, role = state.geometry, cell_at(state, square).role
    for index in range(geometry.fragments[role]):
        fragment = square + geometry.fragment_offset[role, index]
        orientation = geometry.fragment[role, index]
        lay(state, fragment, orientation)
        _wait(state, fragment, size_of(state, orientation))


@inlined
def _defect(state: State, square: int, direction: int) -> None:
    status, full_size = state.status, state.geometry.full_size
    neighbour = cell_at(state, square + state.geometry.step[unsigned(direction)])
    size = as_int64(neighbour.size)
    if size < full_size:
        _stop_waiting(state, size, cell_at(state, neighbour.tile).slot)
    host = join(state, square, direction)
    status.defections += 1
    state.forming.defections_left -= 1
    report_change(state, Kind.DEFECT, square)
    log_formation_event(state)
    if size + 1 < full_size:
        _wait(state, host, size + 1)
    elif size == full_size:
        _dissolve_oversized(state, host)


@inlined
def _dissolve_oversized(state: State, tile: int) -> None:
    orientation = orientation_at(state, tile)
    dissolve(state, tile)
    for index in range(state.geometry.full_size + 1):
        _wait(state, square_of(state, tile, orientation, index), 1)
    state.status.dissolves += 1
    report_change(state, Kind.DISSOLVE, NO_SQUARE)
    log_formation_event(state)


@inlined
def _begin_next_part(state: State) -> None:
    forming, full_size = state.forming, state.geometry.full_size
    if state.census.missing_tiles == 0:
        state.status.activity = Activity.FORMED
        return
    while cell_at(state, forming.next_square).size >= full_size:
        forming.next_square += 1
    forming.part_size = flood(state, forming.next_square, full_size, 0)
    end_flood(state, forming.part_size)
    # A rectangle gets all its tries as one, since long strips need that many defections.
    forming.tries_left = 1 if _part_is_rectangle(state) else TRIES
    _begin_try(state, TRIES // forming.tries_left)


@inlined
def _try_again(state: State) -> None:
    if state.forming.tries_left == 0:
        state.status.activity = Activity.FORMATION_FAILED
        return
    for index in range(state.forming.part_size):
        if is_anchor(state, state.part[index]):
            dissolve(state, state.part[index])
    report_change(state, Kind.DISSOLVE, NO_SQUARE)
    log_formation_event(state)
    _begin_try(state, 1)


@inlined
def _begin_try(state: State, allowances: int) -> None:
    forming = state.forming
    forming.tries_left -= 1
    forming.defections_left = allowances * DEFECTIONS_PER_SQUARE * forming.part_size
    _clear_waiting(state)
    for index in range(forming.part_size):
        square = as_int64(state.part[index])
        if tile_at(state, square) == square and not is_full(state, square):
            _wait(state, square, cell_at(state, square).size)
    charge_for_scan(state, forming.part_size)


@inlined
def _part_is_rectangle(state: State) -> bool:
    """Whether the part fills the box from its first square to its last."""
    first, last, width = len(state.cells), 0, state.geometry.width
    for index in range(state.forming.part_size):
        first, last = (
            min(first, as_int64(state.part[index])),
            max(last, as_int64(state.part[index])),
        )
    rows, cols = last // width - first // width + 1, last % width - first % width + 1
    if rows * cols != state.forming.part_size:
        return False
    for row_start in range(first, last + 1, width):
        for square in range(row_start, row_start + cols):
            if cell_at(state, square).size > state.geometry.full_size:
                return False
    return True


@inlined
def _smallest_size(state: State) -> int:
    """The size of the smallest tiles of the part that is forming."""
    size = 1
    while size < state.geometry.full_size and state.forming.waiting[unsigned(size)] == 0:
        size += 1
    return size


@inlined
def _wait(state: State, tile: int, size: int) -> None:
    slot = state.forming.waiting[unsigned(size)]
    state.forming.waiting[unsigned(size)] = slot + 1
    state.waiting[unsigned(size), slot] = tile
    cell_at(state, tile).slot = slot


@inlined
def _stop_waiting(state: State, size: int, slot: int) -> None:
    length = as_int64(state.forming.waiting[unsigned(size)]) - 1
    state.forming.waiting[unsigned(size)] = length
    last = state.waiting[unsigned(size), unsigned(length)]
    state.waiting[unsigned(size), unsigned(slot)] = last
    cell_at(state, last).slot = slot


@inlined
def _clear_waiting(state: State) -> None:
    for size in range(len(state.forming.waiting)):
        state.forming.waiting[size] = 0
