"""All that the compiled code of a user's local rule can see and do."""

from typing import Any, NamedTuple, Protocol

from automata.jit.compiled import inlined, kernel
from automata.jit.handles import Handle, contents
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_below, random_fraction
from automata.local import bidding, sight
from automata.local.cuts import Pair, pair_of
from automata.local.field import SIZES_IN_KIND, Field
from automata.local.tiles import beyond, orientation_at, size_at

_DEFECT, _USUAL = -1, -2


class Bid(NamedTuple):
    side: int
    cut: int


class RandomView(Protocol):
    def random(self) -> float: ...
    def randrange(self, bound: int) -> int: ...


class TileView(Protocol):
    size: int
    shape: int
    sides: int
    twins: int

    def size_beside(self, side: int) -> int: ...
    def shape_beside(self, side: int) -> int: ...
    def copies(self, shape: int) -> int: ...


class BidderView(TileView, Protocol):
    random: RandomView

    def cuts(self, side: int) -> int: ...
    def defect(self, side: int) -> Bid: ...
    def recut(self, side: int, cut: int) -> Bid: ...
    def usual_bid(self) -> Bid: ...
    def shapes_after(self, bid: Bid) -> tuple[int, int]: ...
    def gain_in_twins(self, bid: Bid) -> int: ...


# Whether a tile is restless is asked again only after a change in its sight. So it may depend on
# nothing else, and gets the smaller handle.
_tile, _bidder, _random = Handle("tile in is_restless"), Handle("tile"), Handle("tile.random")
tile_view, bidder_view, _random_of = _tile.wrap, _bidder.wrap, _random.share


def size(tile: Any) -> Any:
    return size_at(contents(tile), contents(tile).lane.tile)


def shape(tile: Any) -> Any:
    return _shape_at(contents(tile), contents(tile).lane.tile)


def sides(tile: Any) -> Any:
    return _sides(contents(tile))


def twins(tile: Any) -> Any:
    return as_int64(contents(tile).marks[unsigned(contents(tile).lane.tile)].twins)


def size_beside(tile: Any, side: int) -> Any:
    found = size_at(contents(tile), _beside(contents(tile), side))
    return found if found <= contents(tile).geometry.full_size else 0


def shape_beside(tile: Any, side: int) -> Any:
    return _shape_at(contents(tile), _beside(contents(tile), side))


def copies(tile: Any, shape: int) -> Any:
    if not 0 <= shape < contents(tile).terms.shapes:
        raise IndexError("no shape has that number")
    return _copies(contents(tile), shape | 0)  # `|` refuses a fraction


for _handle in _tile, _bidder:
    for _attribute in size, shape, sides, twins:
        _handle.attribute(_attribute)
    for _method in size_beside, shape_beside, copies:
        _handle.method(_method)


@_bidder.method
def cuts(tile: Any, side: int) -> Any:
    return _pair_across(contents(tile), side | 0).cuts


@_bidder.method
def defect(_tile: Any, side: int) -> Bid:
    return Bid(as_int64(side | 0), _DEFECT)


@_bidder.method
def recut(tile: Any, side: int, cut: int) -> Bid:
    _check_cut(_pair_across(contents(tile), side | 0), cut)
    return Bid(as_int64(side), as_int64(cut | 0))


@_bidder.method
def usual_bid(_tile: Any) -> Bid:
    return Bid(0, _USUAL)


@_bidder.method
def shapes_after(tile: Any, bid: Bid) -> Any:
    field, pair = contents(tile), _pair_across(contents(tile), bid.side)
    _check_cut(pair, bid.cut)
    cut, kind = field.cuts[pair.start + bid.cut], field.terms.kind
    return kind[cut.leading] // SIZES_IN_KIND - 1, kind[cut.trailing] // SIZES_IN_KIND - 1


@_bidder.method
def gain_in_twins(tile: Any, bid: Bid) -> Any:
    return _gain_in_twins(contents(tile), bid.side, bid.cut)


@_random.method
def random(generator: Any) -> float:
    return random_fraction(contents(generator).lane.stream)


@_random.method
def randrange(generator: Any, bound: int) -> int:
    if bound < 1:
        raise ValueError("randrange() has nothing to choose from")
    return random_below(contents(generator).lane.stream, bound | 0)


@_bidder.attribute  # type: ignore[no-redef]
def random(tile: Any) -> Any:  # noqa: F811
    return _random_of(tile)


@inlined
def place_bid(field: Field, index: int, bid: Bid | None) -> None:
    if bid is not None:
        _place_bid(field, index, bid.side, bid.cut)


@inlined
def _shape_at(field: Field, square: int) -> int:
    return as_int64(field.kinds[unsigned(square)]) // SIZES_IN_KIND - 1


@inlined
def _sides(field: Field) -> int:
    return as_int64(field.geometry.sides[unsigned(orientation_at(field, field.lane.tile))])


@inlined
def _beside(field: Field, side: int) -> int:
    if not 0 <= side < _sides(field):
        raise IndexError("the tile has no side of that number")
    return beyond(field, field.lane.tile, orientation_at(field, field.lane.tile), side | 0)


@inlined
def _check_cut(pair: Pair, cut: int) -> None:
    if not 0 <= cut < pair.cuts:
        raise ValueError("the two tiles at that side have no such cut")


# These are kernels, and so cached, to leave little to compile with each user's rule.


@kernel
def _copies(field: Field, shape: int) -> int:
    tile = field.lane.tile
    if field.terms.sight == 0:
        return 0
    return sight.look(field, tile, orientation_at(field, tile), sight.of_shape(shape), tile, tile)


@kernel
def _pair_across(field: Field, side: int) -> Pair:
    beside = _beside(field, side)
    if size_at(field, beside) > field.geometry.full_size:
        return Pair(0, 0, 0, 0)
    return pair_of(field, field.lane.tile, beside)


@kernel
def _gain_in_twins(field: Field, side: int, cut: int) -> int:
    pair = _pair_across(field, side)
    _check_cut(pair, cut)
    if field.terms.sight == 0:
        return 0
    return bidding.twins_after(field, pair, cut) - bidding.twins_now(field, pair)


@kernel
def _place_bid(field: Field, index: int, side: int, cut: int) -> None:
    """Nothing is taken on trust, since users can put a `Bid` together themselves."""
    tile, bid = field.lane.tile, field.bids[unsigned(index)]
    if cut == _USUAL:
        if not bidding.usual_bid(field, tile, bid):
            return
    elif size_at(field, _beside(field, side)) > field.geometry.full_size:
        raise ValueError("the bid names a side with a wall or a frozen tile")
    elif cut == _DEFECT:
        bidding.bid_to_defect(field, bid, tile, side)
    else:
        pair = _pair_across(field, side)
        _check_cut(pair, cut)
        bidding.bid_to_recut(field, bid, pair, cut)
    bidding.claim(field, index)
