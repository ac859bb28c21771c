"""A user's local rule. Its code only looks and bids; the engine settles and carries out."""

from typing import Any

from automata.jit.guarded import LINE_FIELD
from automata.local import sight
from automata.local.bidding import begin_bid
from automata.local.crew import Rule
from automata.local.field import Field
from automata.local.tiles import size_at
from automata.local.view import Bid, BidderView, TileView, bidder_view, place_bid, tile_view
from automata.support.errors import StrategyError
from strategies.custom.guarding import Kernel, failure_in, kernel_around, memory_of
from strategies.synchronous import Synchronous


class LocalRule(Synchronous):
    """Derive from this and write `bid`, in the part of Python that numba compiles.

    Options are as for `Strategy`. The numbers, flags and lists of numbers on `self` can be read in
    both methods, but not changed: tiles share no memory.
    """

    sight: int | None = 2
    drift = 1.0
    t = 0.3

    def bid(self, tile: BidderView) -> Bid | None:
        """What a restless tile wants in this generation, if anything."""
        raise NotImplementedError

    def is_restless(self, tile: TileView) -> bool:
        """Whether a full tile bids. An unfinished one always does."""
        return tile.twins > 0

    def rule(self) -> Rule:
        own, memory = type(self), memory_of(self, Synchronous)
        if own.bid is LocalRule.bid:
            raise StrategyError(f"The strategy {own.__name__} needs a method bid(self, tile).")
        has_own_survey = own.is_restless is not LocalRule.is_restless

        def explain(used: Any, error: Exception | None) -> Exception:
            why = error and failure_in(own.bid, error, used)
            return _Failure(why or "it changed self, but tiles share no memory")

        return Rule(
            kernel_around(own, "bid", _bidding, Bid),
            kernel_around(own, "is_restless", _surveying) if has_own_survey else sight.survey,
            memory,
            explain,
        )

    def describe_failure(self, error: Exception, memory: Any) -> str | None:
        return str(error) if isinstance(error, _Failure) else None


class _Failure(StrategyError):
    pass


def _bidding(bid: Any) -> Kernel:
    def make_bids(field: Field, memory: Any) -> None:
        view = bidder_view(field)
        for index in range(field.lane.restless):
            field.lane.tile = begin_bid(field, index)
            place_bid(field, index, bid(memory, view))
        memory[LINE_FIELD] = 0

    return make_bids


def _surveying(is_restless: Any) -> Kernel:
    def survey(field: Field, memory: Any) -> None:
        lane, view, full = field.lane, tile_view(field), field.geometry.full_size
        lane.restless = 0
        for index in range(lane.candidates):
            lane.tile = tile = field.candidates[index]
            stays = sight.is_anchor(field, tile)
            if stays and size_at(field, tile) == full:
                sight.recount(field, tile, False)
                stays = bool(is_restless(memory, view))
            sight.keep_if(field, tile, stays)
        memory[LINE_FIELD] = 0

    return survey
