"""Pair moves: two touching full tiles are cut another way.

The movable pairs are kept in a list, each under its first seam. A move looks only along the
outlines of its two tiles to keep that list true. Other rules just mark it as out of date.
"""

from typing import NamedTuple

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.randomness import random_below
from automata.model.events import Kind
from automata.rules.recording import NO_SQUARE, charge_for_scan, report_change
from automata.rules.state import Activity, State
from automata.rules.tallies import add_copy, count_tile, duplicates, shape_of
from automata.rules.tiles import (
    beyond,
    cell_at,
    is_full,
    lay,
    moved,
    neighbour_of,
    orientation_at,
    sides_of,
    tile_at,
)
from automata.tables.cut_cache import CutCache, cached_cuts
from automata.tables.pair_table import CUTS_PER_PAIR


class Recut(NamedTuple):
    """A move: a pair's first seam, and an entry in the table of cuts."""

    seam: int
    cut: int


@inlined
def list_pairs(state: State) -> None:
    """Bring the list of movable pairs up to date, if another rule has changed the board."""
    lists = state.lists
    if not lists.pairs_current:
        while lists.pairs > 0:
            _toggle(state, state.pairs[lists.pairs - 1])
        for square in range(len(state.cells)):
            if is_full(state, square) and tile_at(state, square) == square:
                orientation = orientation_at(state, square)
                sides = _outdated_sides(state, state.cache, square, orientation)
                _relist(state, square, orientation, sides)
        lists.pairs_current = (
            state.status.activity == Activity.IDLE
        )  # else more changes will follow
        charge_for_scan(state, len(state.cells))


@inlined
def random_pair(state: State) -> int:
    return as_int64(state.pairs[unsigned(random_below(state.status.stream, state.lists.pairs))])


@inlined
def random_recut(state: State, seam: int) -> Recut:
    first, count = cuts_of(state, seam)
    return Recut(seam, first + random_below(state.status.stream, count))


@inlined
def transform(state: State, recut: Recut) -> None:
    """Make a move, and keep the list of pairs true."""
    cut = state.table.cuts[unsigned(recut.cut)]
    first, second = _lay_cut(state, recut)
    # The pair itself is still movable, so it keeps its slot under its new first seam.
    side = as_int64(cut.side) if state.cache is None else _first_side(state, first, second)
    slot, state.pair_slots[unsigned(recut.seam)] = state.pair_slots[unsigned(recut.seam)], 0
    _put(state, seam_at(state, first, cut.first, side), slot)
    first_sides = _outdated_sides(state, state.cache, first, cut.first)
    second_sides = _outdated_sides(state, state.cache, second, cut.second)
    _relist(state, first, cut.first, first_sides)
    _relist(state, second, cut.second, second_sides)
    report_change(state, Kind.MOVE, NO_SQUARE)


@inlined
def transform_unlisted(state: State, recut: Recut) -> tuple[int, int]:
    """The same move, for a walk that needs no list of pairs. Returns the new tiles."""
    state.lists.pairs_current = False
    tiles = _lay_cut(state, recut)
    report_change(state, Kind.MOVE, NO_SQUARE)
    return tiles


@inlined
def _lay_cut(state: State, recut: Recut) -> tuple[int, int]:
    first, other = tiles_in_order(state, recut.seam)
    cut = state.table.cuts[unsigned(recut.cut)]
    second = moved(state, first, cut.down * state.geometry.width + cut.right)
    count_tile(state, orientation_at(state, first), -1)
    count_tile(state, orientation_at(state, other), -1)
    count_tile(state, cut.first, +1)
    count_tile(state, cut.second, +1)
    lay(state, first, cut.first)
    lay(state, second, cut.second)
    return first, second


@inlined
def shapes_traded(state: State, recut: Recut) -> tuple[int, int, int, int]:
    """The two shapes that a move would take off the board, then the two that it would bring."""
    one, other = squares_across(state, recut.seam)
    cut = state.table.cuts[unsigned(recut.cut)]
    return (
        shape_of(state, orientation_at(state, one)),
        shape_of(state, orientation_at(state, other)),
        shape_of(state, cut.first),
        shape_of(state, cut.second),
    )


@inlined
def increase_in_duplicates(state: State, recut: Recut) -> int:
    lost, also_lost, gained, also_gained = shapes_traded(state, recut)
    before = duplicates(state)
    _trade(state, lost, gained)
    _trade(state, also_lost, also_gained)
    after = duplicates(state)
    _trade(state, also_gained, also_lost)
    _trade(state, gained, lost)
    return after - before


@inlined
def counts_after(state: State, recut: Recut) -> tuple[int, int]:
    """How many pairs would be movable after a move, and how many cuts its own pair would have."""
    first, other = tiles_in_order(state, recut.seam)
    old_first, old_other = orientation_at(state, first), orientation_at(state, other)
    cut = state.table.cuts[unsigned(recut.cut)]
    second = moved(state, first, cut.down * state.geometry.width + cut.right)
    tracing, state.recorder.tracing = state.recorder.tracing, False  # nobody is to see the trial
    lay(state, first, cut.first)
    lay(state, second, cut.second)
    gained = _pairs_gained(state, first, second) + _pairs_gained(state, second, first)
    side = as_int64(cut.side) if state.cache is None else _first_side(state, first, second)
    cuts = cuts_of(state, seam_at(state, first, cut.first, side))[1]
    lay(state, first, old_first)
    lay(state, other, old_other)
    state.recorder.tracing = tracing
    return state.lists.pairs + gained, cuts


@inlined
def _pairs_gained(state: State, tile: int, partner: int) -> int:
    """How much longer `_relist` would make the list, apart from the pair with the partner."""
    orientation, gained = orientation_at(state, tile), 0
    sides = _outdated_sides(state, state.cache, tile, orientation)
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        neighbour = beyond(state, tile, orientation, side)
        counts = is_full(state, neighbour) & (tile_at(state, neighbour) != partner)
        gained += counts * (1 - 2 * is_listed(state, seam_at(state, tile, orientation, side)))
    return gained


@inlined
def cuts_of(state: State, seam: int) -> tuple[int, int]:
    """A pair's first entry in the table of cuts, and how many it has."""
    return _cuts_at(state, state.cache, seam)


@inlined
def _cuts_at(state: State, cache: CutCache | None, seam: int) -> tuple[int, int]:
    one, other = squares_across(state, seam)
    if cache is None:
        roles = cell_at(state, one).role, cell_at(state, other).role
        packed = as_int64(state.table.cut_ranges[seam & 1, roles[0], roles[1]])
        return packed // CUTS_PER_PAIR, packed % CUTS_PER_PAIR
    first, second = orientation_at(state, one), orientation_at(state, other)
    down, right = _between_anchors(state, seam)
    if (down, right) < (0, 0):
        first, second, down, right = second, first, -down, -right
    return cached_cuts(cache, state.geometry, first, second, down, right)


@inlined
def pair_beside(state: State, tile: int, side: int) -> int:
    """A seam that `cuts_of` and `transform_unlisted` take for the pair across a tile's side."""
    orientation = orientation_at(state, tile)
    if state.cache is None:
        side = _first_side(state, tile, tile_at(state, beyond(state, tile, orientation, side)))
    return seam_at(state, tile, orientation, side)


@inlined
def squares_across(state: State, seam: int) -> tuple[int, int]:
    return seam >> 1, neighbour_of(state, seam >> 1, seam & 1)


@inlined
def tiles_across(state: State, seam: int) -> tuple[int, int]:
    one, other = squares_across(state, seam)
    return tile_at(state, one), tile_at(state, other)


@inlined
def tiles_in_order(state: State, seam: int) -> tuple[int, int]:
    """The first is the one whose anchor comes first, when the pair is seen in one piece."""
    one, other = tiles_across(state, seam)
    is_in_order = one < other if state.folds is None else _between_anchors(state, seam) > (0, 0)
    return (one, other) if is_in_order else (other, one)


@inlined
def _between_anchors(state: State, seam: int) -> tuple[int, int]:
    """The rows and columns from the anchor of the tile before a seam to that of the one after."""
    geometry, (one, other) = state.geometry, squares_across(state, seam)
    before, after = cell_at(state, one).role, cell_at(state, other).role
    return (
        as_int64(geometry.down[before]) + (seam & 1) - geometry.down[after],
        as_int64(geometry.right[before]) + (~seam & 1) - geometry.right[after],
    )


@inlined
def seam_at(state: State, tile: int, orientation: int, side: int) -> int:
    offset = as_int64(state.geometry.seam[unsigned(orientation), unsigned(side)])
    if state.folds is None:
        return 2 * tile + offset
    return 2 * moved(state, tile, offset >> 1) + (offset & 1)


@inlined
def _first_side(state: State, tile: int, other: int) -> int:
    """The side of a tile at its first seam with another."""
    orientation, first = orientation_at(state, tile), -1
    seams = state.geometry.seam[unsigned(orientation)]
    for side in range(sides_of(state, orientation)):
        is_shared = tile_at(state, beyond(state, tile, orientation, side)) == other
        if is_shared and (first < 0 or seams[side] < seams[first]):
            first = side
    return first


@inlined
def is_listed(state: State, seam: int) -> bool:
    return bool(state.pair_slots[unsigned(seam)] != 0)


@inlined
def _outdated_sides(state: State, cache: CutCache | None, tile: int, orientation: int) -> int:
    """A bit for each side that is listed but has no cuts, or has cuts but is not listed."""
    with_cuts = listed = 0
    # Even for a tile with fewer sides than this, since a loop of fixed length is predictable.
    for side in range(2 * state.geometry.full_size + 2):
        seam = seam_at(state, tile, orientation, side)
        neighbour = cell_at(state, beyond(state, tile, orientation, side))
        if cache is None:
            movable = state.table.movable_sides[unsigned(orientation), neighbour.role]
            with_cuts |= as_int64(movable) & 1 << side
        elif neighbour.size == state.geometry.full_size and neighbour.tile != tile:
            is_first = side == _first_side(state, tile, neighbour.tile)
            with_cuts |= (is_first and _cuts_at(state, cache, seam)[1] > 0) << side
        listed |= is_listed(state, seam) << side
    return (with_cuts ^ listed) & (1 << sides_of(state, orientation)) - 1


@inlined
def _relist(state: State, tile: int, orientation: int, sides: int) -> None:
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        if is_full(state, beyond(state, tile, orientation, side)):  # and so not frozen
            _toggle(state, seam_at(state, tile, orientation, side))


@inlined
def _toggle(state: State, seam: int) -> None:
    """Add a seam to the end of the list or, if it is listed, move the last one into its slot."""
    slot, length = as_int64(state.pair_slots[unsigned(seam)]), state.lists.pairs
    listed = slot != 0
    state.pairs[unsigned(length)] = seam
    moved = state.pairs[unsigned(length - listed)]
    _put(state, moved, slot | (length + 1) * (not listed))
    state.pair_slots[unsigned(seam)] *= not listed
    state.lists.pairs = length + 1 - 2 * listed


@inlined
def _put(state: State, seam: int, slot: int) -> None:
    state.pairs[unsigned(slot - 1)], state.pair_slots[unsigned(seam)] = seam, slot


@inlined
def _trade(state: State, lost: int, gained: int) -> None:
    add_copy(state, lost, -1)
    add_copy(state, gained, +1)
