"""The bids of `local`. They read the position, and change nothing but claims.

A bid is made in two stages. First the tile aims at a pair of tiles, and then it chooses among that
pair's cuts, which have been fetched meanwhile.
"""

from typing import Any

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.parallel import prefetch
from automata.jit.randomness import random_below, random_bit, random_fraction
from automata.local.cuts import Pair, fetch_pair, pair_of
from automata.local.field import BATCH, Bid, Field
from automata.local.sight import count_twins
from automata.local.tiles import (
    AHEAD,
    anchor_near,
    beyond,
    fetch_around,
    folded,
    orientation_at,
    size_at,
)

NO_SQUARE = -1
STREAM_SPACING = 0x2545F4914F6CDD1D
NO_BID, MADE, AIMED = range(3)
_PRIORITIES = (1 << 31) - 1


@kernel
def make_bids(field: Field, _memory: Any) -> None:
    lane, bids = field.lane, field.bids
    for start in range(0, lane.restless, BATCH):
        stop, waiting, served = min(start + BATCH, lane.restless), 0, 0
        for index in range(start, stop):
            fetch_around(field, field.restless[unsigned(min(index + AHEAD, lane.restless - 1))])
            stage = _aim(field, begin_bid(field, index), bids[unsigned(index)])
            waiting = _queue(field, index, stage, waiting)
        while served < waiting:
            index, served = lane.waiting[unsigned(served)], served + 1
            lane.stream[0] = lane.streams[unsigned(index % BATCH)]
            waiting = _queue(field, index, _choose_cut(field, bids[unsigned(index)]), waiting)
        for index in range(start, stop):
            if bids[unsigned(index)].priority:
                claim(field, index)


@inlined
def _queue(field: Field, index: int, stage: int, waiting: int) -> int:
    lane = field.lane
    field.bids[unsigned(index)].priority = stage == MADE
    lane.waiting[unsigned(waiting)], lane.streams[unsigned(index % BATCH)] = index, lane.stream[0]
    return waiting + (stage == AIMED)


@inlined
def begin_bid(field: Field, index: int) -> int:
    """A restless tile, with its own random numbers in the lane's stream."""
    tile = as_int64(field.restless[unsigned(index)])
    field.lane.stream[0] = field.terms.key + tile * STREAM_SPACING
    field.bids[unsigned(index)].priority = 0
    return tile


@inlined
def usual_bid(field: Field, tile: int, bid: Bid) -> bool:
    """Take both stages at once. Returns whether the tile makes a bid."""
    stage = _aim(field, tile, bid)
    while stage == AIMED:
        stage = _choose_cut(field, bid)
    return stage == MADE


@inlined
def _aim(field: Field, tile: int, bid: Bid) -> int:
    full, size, stream = field.geometry.full_size, size_at(field, tile), field.lane.stream
    if size == full:
        return _stir(field, tile, bid)
    orientation = orientation_at(field, tile)
    host_size, sides = _smallest_hosts(field, tile, orientation)
    if not size <= host_size <= full:
        return NO_BID
    side = random_bit(stream, sides)
    if host_size < full or random_fraction(stream) >= field.terms.drift:
        bid_to_defect(field, bid, tile, side)
        return MADE
    return _aim_at(field, bid, tile, beyond(field, tile, orientation, side))


@inlined
def _aim_at(field: Field, bid: Bid, tile: int, beside: int) -> int:
    bid.first, bid.second = tile, beside
    fetch_pair(field, tile, beside)
    return AIMED


@inlined
def _choose_cut(field: Field, bid: Bid) -> int:
    """An unfinished tile takes any other cut, but full ones may also stay as they are."""
    pair = pair_of(field, bid.first, bid.second)
    is_stirring = size_at(field, bid.first) == field.geometry.full_size
    if pair.cuts == 0:
        return NO_BID if is_stirring else _stir(field, bid.second, bid)
    if is_stirring and field.terms.sight:
        cut = _weighed_cut(field, pair)
    else:
        cut = random_below(field.lane.stream, pair.cuts + is_stirring)
    if cut == pair.cuts:
        return NO_BID
    bid_to_recut(field, bid, pair, cut)
    return MADE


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
def _stir(field: Field, square: int, bid: Bid) -> int:
    """Walk from the tile on a square, and aim at a pair of full tiles."""
    tile = square
    for _ in range(1 + random_below(field.lane.stream, 3)):
        tile = folded(field, anchor_near(field, square))
        square = _across_a_side(field, tile)
        if square == NO_SQUARE:
            return NO_BID
    if min(size_at(field, tile), size_at(field, square)) < field.geometry.full_size:
        return NO_BID
    return _aim_at(field, bid, tile, square)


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
    twins, weights = field.lane.twins_by_cut, field.terms.weights
    prefetch(field.cuts, pair.start)
    twins[unsigned(pair.cuts)] = fewest = twins_now(field, pair)
    for cut in range(pair.cuts):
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
def twins_now(field: Field, pair: Pair) -> int:
    """The pairs of twins that the two tiles are in."""
    first, second = unsigned(folded(field, pair.first)), unsigned(folded(field, pair.second))
    twins = as_int64(field.marks[first].twins) + as_int64(field.marks[second].twins)
    is_full = size_at(field, pair.first) == field.geometry.full_size
    return twins - as_int64(is_full & (field.kinds[first] == field.kinds[second]))


@inlined
def twins_after(field: Field, pair: Pair, number: int) -> int:
    """The pairs of twins that the tiles of a cut would be in."""
    cut, geometry = field.cuts[unsigned(pair.start + number)], field.geometry
    leading, trailing, shift = as_int64(cut.leading), as_int64(cut.trailing), as_int64(cut.shift)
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
    prefetch(field.marks, bid.second)


@inlined
def bid_to_recut(field: Field, bid: Bid, pair: Pair, number: int) -> None:
    cut = field.cuts[unsigned(pair.start + number)]
    bid.first, bid.second = folded(field, pair.first), folded(field, pair.second)
    bid.leading, bid.trailing, bid.shift = cut.leading, cut.trailing, cut.shift
    prefetch(field.marks, bid.first)
    prefetch(field.marks, bid.second)


@inlined
def claim(field: Field, index: int) -> None:
    """Few bids reach another thread's squares, and putting those off costs less than atomics."""
    lane, bid = field.lane, field.bids[unsigned(index)]
    bid.priority = _priority(field.terms.key, field.restless[unsigned(index)])
    if lane.own_start <= min(bid.first, bid.second) and max(bid.first, bid.second) < lane.own_stop:
        _lay_claims(field, bid)
    else:
        field.candidates[unsigned(lane.put_off)] = index
        lane.put_off += 1


@kernel
def claim_the_rest(field: Field) -> None:
    """For one thread at a time, once all have bid."""
    for nth in range(field.lane.put_off):
        _lay_claims(field, field.bids[field.candidates[nth]])


@inlined
def _lay_claims(field: Field, bid: Bid) -> None:
    first, second = field.marks[bid.first], field.marks[bid.second]
    first.claim, second.claim = max(first.claim, bid.priority), max(second.claim, bid.priority)


@inlined
def _priority(key: int, bidder: int) -> int:
    """Each step permutes the numbers below 2^31, so no two bids ever tie."""
    number = (bidder ^ key) * 0x2C1B3C6D & _PRIORITIES
    number = ((number ^ number >> 15) + (key >> 32)) * 0x297A2D39 & _PRIORITIES
    number = (number ^ number >> 14) * 0x2C1B3C6D & _PRIORITIES
    return 1 + number
