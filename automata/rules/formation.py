"""Formation: squares defect from the smallest tiles, and tiles that grow too large dissolve.

The rule can cycle for ever. So each connected part of the board forms on its own, and a part that
takes too long dissolves and tries again.
"""

from collections.abc import Callable

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.randomness import random_below, random_bit, random_fraction
from automata.model.events import Kind
from automata.model.formation import Formation
from automata.model.rules import Rules
from automata.rules.recording import NO_SQUARE, charge_for_scan, log_formation_event, report_change
from automata.rules.state import WALL, Activity, Cell, State, Variant
from automata.rules.tallies import shape_of
from automata.rules.tiles import (
    beyond,
    cell_at,
    dissolve,
    end_flood,
    flood,
    is_anchor,
    is_full,
    join,
    moved,
    neighbour_of,
    orientation_at,
    sides_of,
    square_of,
    tile_at,
)
from automata.rules.waiting import break_off, clear_waiting, smallest_size, stop_waiting, wait

TRIES = 20
DEFECTIONS_PER_SQUARE = 500


@inlined
def begin_formation(state: State) -> None:
    state.status.activity, state.forming.next_square, state.lists.pairs_current = (
        Activity.FORMING,
        0,
        False,
    )
    clear_waiting(state)


def formation_kernel(rules: Rules) -> Callable[[State], None]:
    """It forms until the fuel is spent, or the activity becomes FORMED or FORMATION_FAILED."""
    is_plain = Formation.of(rules.formation) == Formation()
    return _continue_plainly if is_plain else _continue_with_options


@kernel
def _continue_plainly(state: State) -> None:
    _continue(state, None)  # the tests for None are then made when compiling


@kernel
def _continue_with_options(state: State) -> None:
    _continue(state, state.variant)


@inlined
def _continue(state: State, variant: Variant | None) -> None:
    status = state.status
    while status.fuel > 0 and status.activity == Activity.FORMING:
        size = smallest_size(state)
        if size == state.geometry.full_size:
            _begin_next_part(state)
        elif state.forming.defections_left == 0:
            _try_again(state)
        else:
            size, slot = _choose_donor(state, size, variant)
            donor = as_int64(state.waiting[unsigned(size), unsigned(slot)])
            stop_waiting(state, size, slot)
            if size == 1:  # two donors in three, so the simple case has code of its own
                square, direction = donor, _choose_host_of_loose(state, donor, variant)
            else:
                square, direction = _choose_host_and_square(state, donor, variant)
                break_off(state, square)
            _defect(state, square, direction, variant)


@inlined
def _choose_donor(state: State, smallest: int, variant: Variant | None) -> tuple[int, int]:
    """Its size, and its place among the waiting tiles of that size."""
    waiting, size = state.forming.waiting, smallest
    candidates = as_int64(waiting[unsigned(size)])
    if variant is None:
        return size, random_below(state.status.stream, candidates)
    for larger in range(size + 1, state.geometry.full_size):
        candidates += waiting[larger] * variant.any_donor
    slot = random_below(state.status.stream, candidates)
    while slot >= waiting[size]:
        size, slot = size + 1, slot - waiting[size]
    return size, slot


@inlined
def _rank(host: Cell, variant: Variant | None) -> int:
    """The host is one of the touching tiles of the lowest rank."""
    if variant is None:
        return as_int64(host.size)
    return as_int64(variant.host_rank[host.size])


@inlined
def breaks(state: State, host: int, variant: Variant | None) -> bool:
    """Whether a host that has just become full dissolves all the same."""
    if variant is None:
        return False
    fragility = variant.fragility[shape_of(state, orientation_at(state, host))]
    return bool(fragility > 0 and random_fraction(state.status.stream) < fragility)


@inlined
def _choose_host_of_loose(state: State, square: int, variant: Variant | None) -> int:
    """The direction of the host of a loose square."""
    width = state.geometry.width
    right, left = cell_at(state, moved(state, square, 1)), cell_at(state, moved(state, square, -1))
    down = cell_at(state, moved(state, square, width))
    up = cell_at(state, moved(state, square, -width))
    ranks = _rank(right, variant), _rank(down, variant), _rank(left, variant), _rank(up, variant)
    lowest = min(min(ranks[0], ranks[1]), min(ranks[2], ranks[3]))
    # A bit for each host, set without branches, since those could not be predicted.
    new_down = down.tile != right.tile
    new_left = (left.tile != right.tile) & (left.tile != down.tile)
    new_up = (up.tile != right.tile) & (up.tile != down.tile) & (up.tile != left.tile)
    hosts = (
        (ranks[0] == lowest)
        | ((ranks[1] == lowest) & new_down) << 1
        | ((ranks[2] == lowest) & new_left) << 2
        | ((ranks[3] == lowest) & new_up) << 3
    )
    return random_bit(state.status.stream, hosts)


@inlined
def _choose_host_and_square(state: State, donor: int, variant: Variant | None) -> tuple[int, int]:
    """The square that defects, and the direction of its host. Sets of sides are bit masks."""
    geometry, stream = state.geometry, state.status.stream
    orientation = orientation_at(state, donor)
    lowest, on_lowest = WALL, 0
    for side in range(sides_of(state, orientation)):
        rank = _rank(cell_at(state, beyond(state, donor, orientation, side)), variant)
        on_lowest = on_lowest * (rank >= lowest) | (rank <= lowest) << side
        lowest = min(lowest, rank)

    # Each host counts through its first side only, so that all are equally likely.
    side, on_host = -1, 0
    while side != lowest_bit(on_host):
        side = random_bit(stream, on_lowest)
        on_host = _sides_on(state, donor, tile_at(state, beyond(state, donor, orientation, side)))

    # And so does each square.
    side, of_square = -1, 0
    while side != lowest_bit(of_square):
        side = random_bit(stream, on_host)
        of_square = on_host & geometry.sides_of_square[unsigned(orientation), unsigned(side)]
    square = moved(state, donor, geometry.inside[unsigned(orientation), unsigned(side)])
    return square, as_int64(geometry.outward[unsigned(orientation), unsigned(side)])


@inlined
def _sides_on(state: State, donor: int, host: int) -> int:
    orientation, sides = orientation_at(state, donor), 0
    for side in range(sides_of(state, orientation)):
        sides |= (tile_at(state, beyond(state, donor, orientation, side)) == host) << side
    return sides


@inlined
def _defect(state: State, square: int, direction: int, variant: Variant | None) -> None:
    full_size = state.geometry.full_size
    neighbour = cell_at(state, neighbour_of(state, square, direction))
    size = as_int64(neighbour.size)
    if size < full_size:
        stop_waiting(state, size, cell_at(state, neighbour.tile).slot)
    host = go_over(state, square, direction)
    state.forming.defections_left -= 1
    if size + 1 < full_size:
        wait(state, host, size + 1)
    elif size == full_size or breaks(state, host, variant):
        orientation = orientation_at(state, host)
        burst(state, host)
        log_formation_event(state)
        for index in range(size + 1):
            wait(state, square_of(state, host, orientation, index), 1)


@inlined
def go_over(state: State, square: int, direction: int) -> int:
    """A square that its donor has let go defects to the tile this way. Returns the host."""
    host = join(state, square, direction)
    state.status.defections += 1
    report_change(state, Kind.DEFECT, square)
    log_formation_event(state)
    return host


@inlined
def burst(state: State, host: int) -> None:
    dissolve(state, host)
    state.status.dissolves += 1
    report_change(state, Kind.DISSOLVE, NO_SQUARE)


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
    clear_waiting(state)
    for index in range(forming.part_size):
        square = as_int64(state.part[index])
        if tile_at(state, square) == square and not is_full(state, square):
            wait(state, square, cell_at(state, square).size)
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
