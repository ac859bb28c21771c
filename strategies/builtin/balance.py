"""`balance`: pick a pair, and draw one of its cuts by how much the two shapes appeal.

It places large sets by sweeping the board, hard shapes first. `balancing/` holds the parts.
"""

from dataclasses import dataclass

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_below, random_fraction
from automata.jit.records import Array
from automata.model.events import Kind
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.pair_moves import (
    Recut,
    cuts_of,
    list_pairs,
    pair_beside,
    tiles_in_order,
    transform_unlisted,
)
from automata.rules.recording import NO_SQUARE, report
from automata.rules.state import State
from automata.rules.tallies import shape_of
from automata.rules.tiles import (
    beyond,
    is_full,
    moved,
    neighbour_of,
    orientation_at,
    sides_of,
    tile_at,
)
from automata.tables.shapes import shapes
from strategies.base import DEFAULT_LIMIT, CompiledStrategy, Prepared
from strategies.builtin.balancing.appeals import Copy, appeal_of, room_for_copies
from strategies.builtin.balancing.front import begin_round, random_square_in_band, survey
from strategies.builtin.balancing.memory import (
    NO_TILE,
    Memory,
    add_copies,
    counts,
    depth_of,
    look_at,
    random_duplicated_tile,
    shape_at,
)
from tilepack.puzzle.obstacles import cavities

_FOCUS = 0.85  # the share of tries that start at a duplicated tile or a hole
_TRIES = 16
_NO_PAIR = -1
_PRESENT_CUT = -1


@dataclass(frozen=True)
class Balance(CompiledStrategy):
    makes_pair_moves = True
    places_large_sets = True

    def default_limit(self, start: Tiling) -> int:
        count = len(shapes(start.size))
        return max(DEFAULT_LIMIT, 2000 * count * max(count, start.squares // start.size))

    def needs(self, memory: Memory) -> Array:
        """The logarithms of the appeals, as shares of the greatest."""
        appeals = memory.appeal[Copy.WANTED, : memory.shapes]
        needs = np.log(appeals.clip(min=1))
        return np.asarray(
            (needs / needs[memory.has_hole[: memory.shapes] == 0].max(initial=1)).clip(max=1)
        )

    def prepare(self, start: Tiling) -> Prepared:
        memory = Memory.new(shapes=len(shapes(start.size)))
        memory.has_hole[: memory.shapes] = [
            min(cavities(shape), default=0) for shape in shapes(start.size).values()
        ]
        return take_steps, memory


@kernel
def take_steps(state: State, memory: Memory) -> None:
    if not memory.is_surveyed:
        list_pairs(state)
        if state.lists.pairs == 0:  # only at the start, since a move can always be undone
            give_up(state)
            return
        survey(state, memory)
    while may_go_on(state):
        if memory.steps == memory.next_round:
            begin_round(state, memory)
        seam = _pick_pair(state, memory)
        if seam == _NO_PAIR or not _recut(state, memory, seam):
            report(state, Kind.REJECT, NO_SQUARE)
        memory.steps += 1
        end_step(state)


@inlined
def _pick_pair(state: State, memory: Memory) -> int:
    """A tile, and the tile of the band beyond one of its sides."""
    for _ in range(_TRIES):
        tile = _pick_tile(state, memory)
        if tile != NO_TILE:
            orientation = orientation_at(state, tile)
            side = random_below(state.status.stream, sides_of(state, orientation))
            if _tile_in_band(state, memory, beyond(state, tile, orientation, side)) != NO_TILE:
                return pair_beside(state, tile, side)
    return _NO_PAIR


@inlined
def _pick_tile(state: State, memory: Memory) -> int:
    stream = state.status.stream
    if random_fraction(stream) < _FOCUS:
        if memory.lacks_shape_with_hole and memory.hole_count > 0:
            square = as_int64(memory.holes[unsigned(random_below(stream, memory.hole_count))])
            for _ in range(1 + random_below(stream, 2)):
                square = neighbour_of(state, square, random_below(stream, 4))
            return _tile_in_band(state, memory, square)
        tile = random_duplicated_tile(state, memory)
        if tile != NO_TILE:
            return tile
    tile = _tile_in_band(state, memory, random_square_in_band(state, memory))
    if tile != NO_TILE:
        look_at(state, memory, tile)
    return tile


@inlined
def _tile_in_band(state: State, memory: Memory, square: int) -> int:
    is_in_band = is_full(state, square) & (depth_of(state, memory, square) < memory.rear)
    return tile_at(state, square) if is_in_band else NO_TILE


@inlined
def _recut(state: State, memory: Memory, seam: int) -> bool:
    """Draw a cut and lay it. Returns whether that changed anything."""
    first_cut, cuts = cuts_of(state, seam)
    if cuts == 0:
        return False
    first, second = tiles_in_order(state, seam)
    _count_pair(state, memory, first, second, -1)
    drawn = _draw_cut(state, memory, first, second, range(first_cut, first_cut + cuts))
    if drawn != _PRESENT_CUT:
        first, second = transform_unlisted(state, Recut(seam, drawn))
    _count_pair(state, memory, first, second, +1)
    if drawn != _PRESENT_CUT:
        look_at(state, memory, first)
        look_at(state, memory, second)
    return drawn != _PRESENT_CUT


@inlined
def _draw_cut(state: State, memory: Memory, first: int, second: int, cuts: range) -> int:
    """By the product of the two appeals. The present cut takes part too."""
    room = room_for_copies(state, memory)

    def appeal(one: int, other: int, other_anchor: int) -> float:
        one_counts = counts(state, memory, first, one)
        other_counts = counts(state, memory, other_anchor, other)
        room_left = room - (one_counts & (one == other))
        return appeal_of(memory, one, one_counts, room) * appeal_of(
            memory, other, other_counts, room_left
        )

    total = 0.0
    for number in cuts:
        cut = state.table.cuts[unsigned(number)]
        anchor = moved(state, first, cut.down * state.geometry.width + cut.right)
        total += appeal(shape_of(state, cut.first), shape_of(state, cut.second), anchor)
        memory.running_totals[unsigned(number - cuts.start)] = total
    present = appeal(shape_at(state, first), shape_at(state, second), second)
    drawn = random_fraction(state.status.stream) * (total + present)
    if drawn >= total:
        return _PRESENT_CUT
    index = 0
    while memory.running_totals[unsigned(index)] <= drawn:
        index += 1
    return cuts.start + index


@inlined
def _count_pair(state: State, memory: Memory, first: int, second: int, change: int) -> None:
    one, other = shape_at(state, first), shape_at(state, second)
    add_copies(state, memory, one, change * counts(state, memory, first, one))
    add_copies(state, memory, other, change * counts(state, memory, second, other))
