"""All that the compiled code of a `FastStrategy` can see and do."""

from typing import Any, NamedTuple, Protocol

from automata.jit.compiled import inlined, kernel
from automata.jit.handles import Handle, contents
from automata.jit.intrinsics import as_int64
from automata.jit.randomness import random_below, random_fraction
from automata.model.events import Kind
from automata.rules import tallies
from automata.rules.lifecycle import end_step, give_up
from automata.rules.pair_moves import (
    Recut,
    cuts_of,
    increase_in_duplicates,
    is_listed,
    list_pairs,
    random_pair,
    shapes_traded,
    transform,
)
from automata.rules.recording import NO_SQUARE, report
from automata.rules.state import State
from automata.support.errors import Stuck


class Move(NamedTuple):
    """A move that could be made. Shapes are numbers, in the order of `Tiling.shapes`."""

    gain: int
    lost: tuple[int, int]
    gained: tuple[int, int]
    seam: int
    number: int  # among the pair's cuts


class RandomView(Protocol):
    def random(self) -> float: ...
    def randrange(self, bound: int) -> int: ...


class RunView(Protocol):
    steps: int
    distinct: int
    duplicates: int
    movable_pairs: int
    shape_count: int
    random: RandomView

    def copies(self, shape: int) -> int: ...
    def random_move(self) -> Move: ...


_run, _random = Handle("run"), Handle("run.random")
view_of, _random_of = _run.wrap, _random.share


@_run.attribute
def steps(run: Any) -> Any:
    return contents(run).life.steps


@_run.attribute
def distinct(run: Any) -> Any:
    return contents(run).census.distinct


@_run.attribute
def duplicates(run: Any) -> Any:
    return tallies.duplicates(contents(run))


@_run.attribute
def movable_pairs(run: Any) -> Any:
    return contents(run).lists.pairs


@_run.attribute
def shape_count(run: Any) -> Any:
    return contents(run).census.shapes


@_run.method
def copies(run: Any, shape: int) -> Any:
    census = contents(run).census
    if not 0 <= shape < census.shapes:
        raise IndexError("no shape has that number")
    return census.copies[shape]


@_run.method
def random_move(run: Any) -> Move:
    return _propose(contents(run))


@_random.method
def random(generator: Any) -> float:
    return random_fraction(contents(generator).status.stream)


@_random.method
def randrange(generator: Any, bound: int) -> int:
    if bound < 1:
        raise Stuck("There is nothing to choose from.")
    return random_below(contents(generator).status.stream, bound | 0)  # `|` refuses a fraction


@_run.attribute  # type: ignore[no-redef]
def random(run: Any) -> Any:  # noqa: F811
    return _random_of(run)


@inlined
def take_step(state: State, move: Move | None) -> None:
    if move is None:
        _take_step(state, False, 0, 0)
    else:
        _take_step(state, True, move.seam, move.number)


# These are kernels, and so cached, to leave little to compile with each user's strategy.


@kernel
def begin_steps(state: State) -> None:
    list_pairs(state)
    if state.lists.pairs == 0:
        give_up(state)


@kernel
def _propose(state: State) -> Move:
    seam = random_pair(state)
    first, cuts = cuts_of(state, seam)
    number = random_below(state.status.stream, cuts)
    recut = Recut(seam, first + number)
    shapes = shapes_traded(state, recut)
    gain = -increase_in_duplicates(state, recut)
    return Move(gain, (shapes[0], shapes[1]), (shapes[2], shapes[3]), seam, as_int64(number))


@kernel
def _take_step(state: State, moves: bool, seam: int, number: int) -> None:
    if moves:
        # A variable that was never set holds zeros, where Python would raise an error.
        is_pair = 0 <= seam < len(state.pair_slots) and is_listed(state, seam)
        first, cuts = cuts_of(state, seam) if is_pair else (0, 0)
        if not 0 <= number < cuts:
            raise ValueError("what it returned is no move from run.random_move()")
        transform(state, Recut(seam, first + number))
    else:
        report(state, Kind.REJECT, NO_SQUARE)
    end_step(state)
