"""`organise`: one square changes hands in each step, most likely where that is worth most.

Every tile has a worth. Unfinished tiles have little, and a shape that the board is short of has
more the longer it has been. An offer weighs the worth that it makes, over that which it unmakes.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_fraction
from automata.jit.records import Array, Flag, Int, Real, Record
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.organising import (
    begin_organising,
    change_hands,
    random_full_tile,
    random_unfinished_tile,
)
from automata.rules.recording import NO_SQUARE
from automata.rules.state import State
from automata.rules.tallies import duplicates, shape_of
from automata.rules.tiles import (
    beyond,
    cell_at,
    is_full,
    moved,
    neighbour_of,
    orientation_at,
    role_on_joining,
    sides_of,
    size_of,
    takes_part,
)
from automata.support.errors import InputError
from automata.tables.limits import MOST_SHAPES, MOST_SIDES, SIZES
from automata.tables.orientations import ROLES_PER_ORIENTATION
from automata.tables.shapes import orientations, shapes
from strategies.base import CompiledStrategy, Prepared
from strategies.builtin.acceptance import exp, plain_exp

_DRAWS_PER_SHAPE = 4
_NO_SHAPE = -1
_LN_2 = 0.6931471805599453
_MOST_OFFERS = MOST_SIDES * (SIZES[-1] + 2)

# Within these, no weight overflows or vanishes.
_RANGES = {
    "strength": (0, 50),
    "need": (0, 1),
    "rate": (0, 1),
    "rarity": (0, 10),
    "cohesion": (0, 50),
    "burst": (1e-20, 1000),
    "back": (1e-20, 1000),
}


class Memory(Record):
    shed: Flag
    strength: Real
    rate: Real
    burst: Real
    back: Real
    worth_by_size: Annotated[Array, np.float64, SIZES[-1] + 1]  # 1 for a full tile

    begun: Flag
    last_square: Int
    tile_just_left: Int

    # By shape:
    needs: Annotated[Array, np.float64, MOST_SHAPES]
    rarities: Annotated[Array, np.float64, MOST_SHAPES]
    worths: Annotated[Array, np.float64, MOST_SHAPES]

    # Within a step:
    wanted: Int  # a shape with fewer copies is short
    restless_shape: Int
    offers: Int
    total: Real
    totals: Annotated[Array, np.float64, _MOST_OFFERS]  # of the weights up to each offer
    squares: Annotated[Array, np.uint32, _MOST_OFFERS]
    directions: Annotated[Array, np.uint8, _MOST_OFFERS]
    sheds: Annotated[Array, np.uint32, _MOST_OFFERS]


@dataclass(frozen=True)
class Organise(CompiledStrategy):
    shed: bool = True
    strength: float = 15.0
    need: float = 0.15
    rate: float = 0.01
    rarity: float = 2.0
    cohesion: float = 14.0
    burst: float = 0.001
    back: float = 0.03

    forms_first = False
    leaves_tiles_unfinished = True

    def __post_init__(self) -> None:
        for option, (least, most) in _RANGES.items():
            if not least <= (value := getattr(self, option)) <= most:
                raise InputError(
                    f"The option {option} of organise must be from {least} to {most}, not {value}."
                )

    def prepare(self, start: Tiling) -> Prepared:
        size = start.size
        memory = Memory.new(
            shed=self.shed, strength=self.strength, rate=self.rate, burst=self.burst, back=self.back
        )
        for squares in range(size + 1):
            strain = squares * (size - squares) / (size - 1)
            memory.worth_by_size[squares] = 1 / plain_exp(self.cohesion * strain)
        for shape, squares_of_shape in enumerate(shapes(size).values()):
            symmetries = 8 // len(orientations(squares_of_shape))
            rarity = self.rarity * (symmetries.bit_length() - 1) * _LN_2
            memory.needs[shape], memory.rarities[shape] = self.need, rarity
            memory.worths[shape] = plain_exp(rarity + self.strength * self.need)
        return take_steps, memory

    def needs(self, memory: Memory) -> Array:
        return memory.needs


@kernel
def take_steps(state: State, memory: Memory) -> None:
    census = state.census
    if not memory.begun:
        begin_organising(state)
        memory.begun = True
    while may_go_on(state):
        memory.wanted = census.quota + (census.shapes_over_quota < census.spare)
        restless = _choose_restless(state, memory)
        if restless == NO_SQUARE:
            give_up(state)
        else:
            _update_need(state, memory, state.life.steps % census.shapes)
            _make_offers(state, memory, restless)
            _take_an_offer(state, memory)
            end_step(state)


@inlined
def _choose_restless(state: State, memory: Memory) -> int:
    tile = random_unfinished_tile(state)
    if tile == NO_SQUARE:
        # On any board about one tile in `shapes` or more has too many copies, so this needs no
        # list. If those are all frozen or walled in, another tile has to make room.
        for _ in range(_DRAWS_PER_SHAPE * state.census.shapes):
            tile = random_full_tile(state)
            if tile == NO_SQUARE or duplicates(state) == 0:
                break
            if state.census.copies[_shape_at(state, tile)] > memory.wanted:
                break
    return tile


@inlined
def _update_need(state: State, memory: Memory, shape: int) -> None:
    """Shapes take turns, so that a step costs the same however many there are."""
    is_short = state.census.copies[shape] < memory.wanted
    memory.needs[shape] += memory.rate * (is_short - memory.needs[shape])
    memory.worths[shape] = exp(memory.rarities[shape] + memory.strength * memory.needs[shape])


@inlined
def _make_offers(state: State, memory: Memory, restless: int) -> None:
    geometry, orientation = state.geometry, orientation_at(state, restless)
    memory.offers, memory.total, memory.restless_shape = 0, 0.0, _shape_at(state, restless)
    for side in range(sides_of(state, orientation)):
        outside = beyond(state, restless, orientation, side)
        if takes_part(state, outside):
            inside = moved(state, restless, geometry.inside[unsigned(orientation), unsigned(side)])
            outward = as_int64(geometry.outward[unsigned(orientation), unsigned(side)])
            neighbour_shape = _shape_at(state, outside)
            loss = 1 / _worth(state, memory, neighbour_shape, neighbour_shape)
            _offer_square(state, memory, inside, outward, loss, neighbour_shape)
            if memory.restless_shape == _NO_SHAPE:
                _offer_square(state, memory, outside, outward ^ 2, loss, neighbour_shape)


@inlined
def _offer_square(
    state: State, memory: Memory, square: int, direction: int, weight: float, neighbour_shape: int
) -> None:
    """The offers in which this square defects to the tile that lies this way."""
    geometry, by_size = state.geometry, memory.worth_by_size
    donor, host = cell_at(state, square), cell_at(state, neighbour_of(state, square, direction))
    weight /= by_size[donor.size] * by_size[host.size]
    for index in range(geometry.fragments[donor.role]):
        weight *= by_size[unsigned(size_of(state, geometry.fragment[donor.role, index]))]
    if square == memory.last_square and host.tile == memory.tile_just_left:
        weight *= memory.back

    role, size = role_on_joining(state, square, direction), as_int64(host.size) + 1
    if size < geometry.full_size:
        _add_offer(memory, square, direction, NO_SQUARE, weight * by_size[unsigned(size)])
    elif size == geometry.full_size:
        gain = _worth(
            state, memory, shape_of(state, role // ROLES_PER_ORIENTATION), neighbour_shape
        )
        _add_offer(memory, square, direction, NO_SQUARE, weight * gain)
    else:
        weight *= by_size[1]
        _add_offer(memory, square, direction, NO_SQUARE, weight * memory.burst)
        first_role = role - role % ROLES_PER_ORIENTATION
        for other in range(first_role, first_role + size * memory.shed):
            if other != role and geometry.fragments[unsigned(other)] == 1:
                shape = shape_of(state, geometry.fragment[unsigned(other), 0])
                away = as_int64(geometry.offset[unsigned(other)]) - geometry.offset[unsigned(role)]
                gain = _worth(state, memory, shape, neighbour_shape)
                _add_offer(memory, square, direction, moved(state, square, away), weight * gain)


@inlined
def _worth(state: State, memory: Memory, shape: int, neighbour_shape: int) -> float:
    """Of a full tile, on the board without the restless tile and its neighbour."""
    if shape == _NO_SHAPE:
        return 1.0
    gone = as_int64(shape == memory.restless_shape) + (shape == neighbour_shape)
    worth: float = memory.worths[unsigned(shape)]
    return worth if state.census.copies[unsigned(shape)] - gone < memory.wanted else 1.0


@inlined
def _shape_at(state: State, square: int) -> int:
    return shape_of(state, orientation_at(state, square)) if is_full(state, square) else _NO_SHAPE


@inlined
def _add_offer(memory: Memory, square: int, direction: int, shed: int, weight: float) -> None:
    offer = unsigned(memory.offers)
    memory.offers, memory.total = memory.offers + 1, memory.total + weight
    memory.squares[offer], memory.directions[offer] = square, direction
    memory.sheds[offer], memory.totals[offer] = shed, memory.total


@inlined
def _take_an_offer(state: State, memory: Memory) -> None:
    drawn, offer = random_fraction(state.status.stream) * memory.total, 0
    for index in range(memory.offers - 1):
        offer += memory.totals[index] <= drawn
    square, shed = as_int64(memory.squares[offer]), as_int64(memory.sheds[offer])
    memory.tile_just_left = change_hands(state, square, memory.directions[offer], shed)
    memory.last_square = square if shed == NO_SQUARE else shed
