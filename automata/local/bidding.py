"""The bids of `local`. They read the position, and change nothing but claims."""

from typing import Any

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.parallel import atomic_maximum
from automata.jit.randomness import random_below, random_bit, random_fraction
from automata.local.cuts import Pair, pair_of
from automata.local.field import Bid, Field
from automata.local.sight import count_twins
from automata.local.tiles import anchor_near, beyond, folded, orientation_at, size_at

NO_SQUARE = -1
STREAM_SPACING = 0x2545F4914F6CDD1D
_PRIORITIES = (1 << 31) - 1
_raise_claim = atomic_maximum("claim")


@kernel
def make_bids(field: Field, _memory: Any) -> None:
    for index in range(field.lane.restless):
        tile, bid = begin_bid(field, index), field.bids[unsigned(index)]
        if usual_bid(field, tile, bid):
            claim(field, tile, bid)


@inlined
def begin_bid(field: Field, index: int) -> int:
    """A restless tile, with its own random numbers in the lane's stream."""
    tile = as_int64(field.restless[unsigned(index)])
    field.lane.stream[0] = field.terms.key + tile * STREAM_SPACING
    field.bids[unsigned(index)].priority = 0
    return tile


@inlined
def usual_bid(field: Field, tile: int, bid: Bid) -> bool:
    """Fill in the bid, if the tile makes one."""
    full, size, stream = field.geometry.full_size, size_at(field, tile), field.lane.stream
    if size < full:
        orientation = orientation_at(field, tile)
        host_size, sides = _smallest_hosts(field, tile, orientation)
        if not size <= host_size <= full:
            return False
        side = random_bit(stream, sides)
        if host_size < full or random_fraction(stream) >= field.terms.drift:
            bid_to_defect(field, bid, tile, side)
            return True
        host = beyond(field, tile, orientation, side)
        pair = pair_of(field, tile, host)
        if pair.cuts:
            bid_to_recut(field, bid, pair, random_below(stream, pair.cuts))
            return True
        tile = folded(field, anchor_near(field, host))
    return _stir(field, tile, bid)


@inlined
def _smallest_hosts(field: Field, tile: int, orientation: int) -> tuple[int, int]:
    """The size of the smallest touching tile, and a bit for each side that leads to such a one."""
    least, sides = field.geometry.full_size + 1, 0
    for side in range(field.geometry.sides[unsigned(orientation)]):
        size = size_at(field, beyond(field, tile, orientation, side))
        sides = sides * (size >= least) | (size <= least) << side
        least = min(least, size)
    return least, sides


@inlined
def _stir(field: Field, tile: int, bid: Bid) -> bool:
    full, beside = field.geometry.full_size, tile
    for _ in range(1 + random_below(field.lane.stream, 3)):
        tile = folded(field, anchor_near(field, beside))
        beside = _across_a_side(field, tile)
        if beside == NO_SQUARE:
            return False
    if size_at(field, tile) < full or size_at(field, beside) < full:
        return False
    pair = pair_of(field, tile, beside)
    if pair.cuts == 0:
        return False
    cut = (
        _weighed_cut(field, pair)
        if field.terms.sight
        else random_below(field.lane.stream, pair.cuts + 1)
    )
    if cut < pair.cuts:
        bid_to_recut(field, bid, pair, cut)
    return cut < pair.cuts


@inlined
def _across_a_side(field: Field, tile: int) -> int:
    """A random square beside a tile, of one that takes part."""
    orientation, stream, full = (
        orientation_at(field, tile),
        field.lane.stream,
        field.geometry.full_size,
    )
    sides = as_int64(field.geometry.sides[unsigned(orientation)])
    square = beyond(field, tile, orientation, random_below(stream, sides))
    if size_at(field, square) <= full:
        return square
    open_sides = 0  # a second draw among these leaves all of them equally likely
    for side in range(sides):
        open_sides |= (size_at(field, beyond(field, tile, orientation, side)) <= full) << side
    if open_sides == 0:
        return NO_SQUARE
    return beyond(field, tile, orientation, random_bit(stream, open_sides))


@inlined
def _weighed_cut(field: Field, pair: Pair) -> int:
    """The fewer twins a cut leaves, the likelier it is. The present cut comes after the others."""
    twins, weights, fewest = field.lane.twins_by_cut, field.terms.weights, 1 << 30
    for cut in range(pair.cuts + 1):
        twins[unsigned(cut)] = count = twins_after(field, pair, cut)
        fewest = min(fewest, count)
    total = 0.0
    for cut in range(pair.cuts + 1):
        total += weights[unsigned(min(twins[unsigned(cut)] - fewest, len(weights) - 1))]
    left, chosen = total * random_fraction(field.lane.stream), 0
    for cut in range(pair.cuts):
        left -= weights[unsigned(min(twins[unsigned(cut)] - fewest, len(weights) - 1))]
        chosen += left >= 0
    return chosen


@inlined
def twins_after(field: Field, pair: Pair, number: int) -> int:
    """The pairs of twins that the tiles of a cut would be in."""
    leading, trailing = orientation_at(field, pair.first), orientation_at(field, pair.second)
    shift, geometry = pair.second - pair.first, field.geometry
    if number < pair.cuts:
        cut = field.cuts[unsigned(pair.start + number)]
        leading, trailing, shift = (
            as_int64(cut.leading),
            as_int64(cut.trailing),
            as_int64(cut.shift),
        )
    twins = as_int64(field.terms.kind[unsigned(leading)] == field.terms.kind[unsigned(trailing)])
    for is_trailing in range(2):
        orientation, near = (trailing, pair.first + shift) if is_trailing else (leading, pair.first)
        if geometry.size[unsigned(orientation)] == geometry.full_size:
            way = folded(field, near) - near
            twins += count_twins(
                field, near + way, orientation, pair.first + way, pair.second + way
            )
    return twins


@inlined
def bid_to_defect(field: Field, bid: Bid, tile: int, side: int) -> None:
    host = anchor_near(field, beyond(field, tile, orientation_at(field, tile), side))
    bid.first, bid.second, bid.leading, bid.shift = tile, folded(field, host), 0, side


@inlined
def bid_to_recut(field: Field, bid: Bid, pair: Pair, number: int) -> None:
    cut = field.cuts[unsigned(pair.start + number)]
    bid.first, bid.second = folded(field, pair.first), folded(field, pair.second)
    bid.leading, bid.trailing, bid.shift = cut.leading, cut.trailing, cut.shift


@inlined
def claim(field: Field, bidder: int, bid: Bid) -> None:
    bid.priority = priority = _priority(field.terms.key, bidder)
    first, second = field.marks[bid.first], field.marks[bid.second]
    if field.terms.is_shared:
        _raise_claim(first, priority)
        _raise_claim(second, priority)
    else:
        first.claim, second.claim = max(first.claim, priority), max(second.claim, priority)


@inlined
def _priority(key: int, bidder: int) -> int:
    """Each step permutes the numbers below 2^31, so no two bids ever tie."""
    number = (bidder ^ key) * 0x2C1B3C6D & _PRIORITIES
    number = ((number ^ number >> 15) + (key >> 32)) * 0x297A2D39 & _PRIORITIES
    number = (number ^ number >> 14) * 0x2C1B3C6D & _PRIORITIES
    return 1 + number
