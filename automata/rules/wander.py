"""A wander: one square leaves its tile, and a loose square passes from tile to tile until one
reaches the tile that is short."""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import unsigned
from automata.jit.randomness import random_below
from automata.model.events import Kind
from automata.rules.journal import forget, put_back, remember
from automata.rules.recording import NO_SQUARE, charge_for_scan, report_change
from automata.rules.state import Activity, State
from automata.rules.tallies import count_tile
from automata.rules.tiles import (
    anchor_for,
    cell_at,
    is_full,
    join,
    lay_fragment,
    loosen,
    neighbour_of,
    orientation_at,
    role_on_joining,
    square_of,
    takes_part,
    tile_at,
)
from automata.tables.orientations import ROLES_PER_ORIENTATION

MAX_HANDOVERS = 200
_GUESSES = 64


@inlined
def can_leave(state: State, square: int) -> bool:
    return (
        is_full(state, square)
        and state.geometry.fragments[cell_at(state, square).role] == 1
        and _touches_another_tile(state, square, NO_SQUARE)
    )


@inlined
def choose_wanderer(state: State) -> int:
    """One of the squares that can leave their tile, or NO_SQUARE."""
    stream = state.status.stream
    for _ in range(_GUESSES):
        square = random_below(stream, len(state.cells))
        if can_leave(state, square):
            return square
    # Guessing is as fair as counting, and on all but mostly frozen boards it has succeeded by now.
    chosen, seen = NO_SQUARE, 0
    for square in range(len(state.cells)):
        if can_leave(state, square):
            seen += 1
            if random_below(stream, seen) == 0:
                chosen = square
    charge_for_scan(state, len(state.cells))
    return chosen


@inlined
def begin_wander(state: State, square: int) -> None:
    wandering = state.wandering
    forget(state)
    remember(state, tile_at(state, square))
    count_tile(state, orientation_at(state, square), -1)
    _give_up(state, square)
    wandering.short_tile, wandering.handovers = wandering.tile_just_left, 0
    state.status.activity, state.lists.pairs_current = Activity.WANDERING, False
    report_change(state, Kind.LEAVE, square)


@inlined
def continue_wander(state: State) -> None:
    """One more event. The activity is IDLE again when the wander has ended."""
    wandering = state.wandering
    way_home = _direction_to(state, wandering.wanderer, wandering.short_tile)
    if way_home >= 0 and wandering.tile_just_left != wandering.short_tile:
        join(state, wandering.wanderer, way_home)
        state.status.activity = Activity.IDLE
        report_change(state, Kind.JOIN, wandering.wanderer)
        return
    count = _list_handovers(state) if wandering.handovers < MAX_HANDOVERS else 0
    if count == 0:
        put_back(state)
        state.status.activity = Activity.IDLE
    else:
        _hand_over(state, wandering.choices[random_below(state.status.stream, count)])


@inlined
def _list_handovers(state: State) -> int:
    """Fill `choices` with the squares that a neighbouring tile could give up for the wanderer."""
    wandering, geometry = state.wandering, state.geometry
    wanderer, count = wandering.wanderer, 0
    for direction in range(4):
        tile = tile_at(state, neighbour_of(state, wanderer, direction))
        if (
            not is_full(state, tile)
            or tile == wandering.tile_just_left
            or _direction_to(state, wanderer, tile) != direction  # it is listed already
        ):
            continue
        role = role_on_joining(state, wanderer, direction)
        anchor, grown = anchor_for(state, wanderer, role), role // ROLES_PER_ORIENTATION
        for index in range(geometry.full_size + 1):
            square = square_of(state, anchor, grown, index)
            if (
                square != wanderer
                and geometry.fragments[grown * ROLES_PER_ORIENTATION + index] == 1
                and _touches_another_tile(state, square, wanderer)
            ):
                wandering.choices[unsigned(count)] = square
                count += 1
    return count


@inlined
def _hand_over(state: State, square: int) -> None:
    wandering = state.wandering
    taken_in, tile = wandering.wanderer, tile_at(state, square)
    remember(state, tile)
    join(state, taken_in, _direction_to(state, taken_in, tile))
    _give_up(state, square)
    count_tile(state, orientation_at(state, taken_in), +1)
    wandering.handovers += 1
    report_change(state, Kind.HANDOVER, taken_in)


@inlined
def _give_up(state: State, square: int) -> None:
    """The square becomes the wanderer. Its tile must stay connected."""
    rest = lay_fragment(state, square, 0)
    loosen(state, square)
    state.wandering.wanderer, state.wandering.tile_just_left = square, rest


@inlined
def _direction_to(state: State, square: int, tile: int) -> int:
    """The first direction in which a square touches a tile, or -1."""
    for direction in range(4):
        if tile_at(state, neighbour_of(state, square, direction)) == tile:
            return direction
    return -1


@inlined
def _touches_another_tile(state: State, square: int, ignored: int) -> bool:
    for direction in range(4):
        neighbour = neighbour_of(state, square, direction)
        foreign = neighbour != ignored and tile_at(state, neighbour) != tile_at(state, square)
        if foreign and takes_part(state, neighbour):
            return True
    return False
