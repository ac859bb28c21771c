"""A piece with a hole is put round a hole of the board, or else made solid with single squares."""

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, lowest_bit
from automata.jit.randomness import Stream, random_below
from automata.jit.records import Array
from tilepack.lay.forms import Forms
from tilepack.lay.ground import Ground, lay, supply_of
from tilepack.lay.roughness import MIDDLE, NEVER, View, bits_at, change_by, cost_of_pockets, look_at

_WHIM = 60
"""In units of roughness, so that another try turns a piece another way."""


def holes_of(rows: Array) -> Array:
    """The squares of each form that the outside cannot reach."""
    holes = ~rows
    holes[:, 0] = holes[:, -1] = 0
    _drain(rows, holes)
    return holes


@kernel
def _drain(rows: Array, holes: Array) -> None:
    for form in range(len(rows)):
        piece, hole, has_shrunk = rows[form], holes[form], True
        while has_shrunk:
            has_shrunk = False
            for row in range(1, len(piece) - 1):
                solid = as_int64(piece[row] | hole[row])
                rest = as_int64(hole[row]) & solid << 1 & solid >> 1
                rest &= as_int64(
                    (piece[row - 1] | hole[row - 1]) & (piece[row + 1] | hole[row + 1])
                )
                has_shrunk |= rest != hole[row]
                hole[row] = rest


def made_solid(forms: Forms, holes: Array, is_unplaced: Array, squares: int) -> Forms:
    """As many pieces as there are single squares for, on a board of so many squares."""
    least, most, areas = forms.least, forms.most, forms.areas(holes)
    needs = np.where(is_unplaced & (least == most), areas * least, 0)
    spare = min(most[-1], squares - least[:-1] @ forms.areas(forms.rows)[:-1])
    order = np.argsort(areas, stable=True)
    is_solid = np.zeros(len(least), bool)
    is_solid[order] = (needs[order] > 0) & (np.cumsum(needs[order]) <= spare)
    rows = forms.rows | holes * is_solid[forms.piece_of, None]
    return forms._replace(rows=rows).without_singles(int(needs @ is_solid))


def sites_in(is_free: Array, tallest: int) -> Array:
    """The cells of walls that might be the first square of a piece's hole."""
    ends_soon = np.any([np.roll(is_free, -down, 0) for down in range(tallest)], axis=0)
    return np.flatnonzero(~is_free & np.roll(is_free, 1, 0) & np.roll(is_free, 1, 1) & ends_soon)


def surround(
    ground: Ground,
    view: View,
    holes: Array,
    forms: Array,
    sites: Array,
    random: np.random.Generator,
) -> Array:
    """Lay the required copies of these forms' pieces where walls fill their holes, if they can be.

    Returns the forms that were laid, each with its cell.
    """
    placements, sites = np.zeros((len(sites), 2), np.int64), random.permutation(sites)
    stream = random.integers(2**63, size=1, dtype=np.uint64)
    forms = forms[np.argsort(-np.bitwise_count(holes[forms]).sum(1, dtype=int), stable=True)]
    starts = np.flatnonzero(np.diff(ground.piece_of[forms], prepend=-1, append=-1))
    return placements[: _surround(ground, view, holes, forms, starts, sites, stream, placements)]


@kernel
def _surround(
    ground: Ground,
    view: View,
    holes: Array,
    forms: Array,
    starts: Array,
    sites: Array,
    stream: Stream,
    placements: Array,
) -> int:
    count, board, stride = 0, ground.board, ground.totals.stride
    # A piece that touches another hole spoils it, so that is the last resort.
    for most_cost in (NEVER // 4, NEVER):
        for piece in range(len(starts) - 1):
            ways = forms[starts[piece] : starts[piece + 1]]
            supply = supply_of(ground, ways[0])
            for site in sites:
                if supply.left <= supply.optional or count == len(sites):
                    break
                if not bits_at(board, site - 1) & bits_at(board, site - stride) & 1:
                    continue
                look_at(view, board, stride, site)
                least = most_cost
                for form in ways:
                    cost, offset = _cost_around(ground, view, ground.rows[form], holes[form])
                    cost += random_below(stream, _WHIM)
                    if cost < least:
                        least = cost
                        placements[count, 0], placements[count, 1] = form, site + offset
                if least < most_cost:
                    lay(ground, placements[count, 0], placements[count, 1], +1)
                    count += 1
    return count


@inlined
def _cost_around(ground: Ground, view: View, form: Array, hole: Array) -> tuple[int, int]:
    """With the first square of its hole in the middle of the view. Also where its top left is."""
    down = 0
    while hole[down] == 0:
        down += 1
    top, left = MIDDLE - down, MIDDLE - lowest_bit(hole[down])
    cost, may_split = change_by(view, form, top, left)
    for row in range(len(hole)):
        cost += NEVER * (view.rows[top + row] >> left & as_int64(hole[row]) != 0)
    if may_split and cost < NEVER:
        cost += NEVER // 2 + cost_of_pockets(view, form, top, left)
    return cost, left - MIDDLE - down * ground.totals.stride
