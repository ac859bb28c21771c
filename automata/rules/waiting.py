"""The tiles that are not yet full, in a list for each size."""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.rules.state import State
from automata.rules.tiles import cell_at, lay_fragment


@inlined
def smallest_size(state: State) -> int:
    """The size of the smallest tiles of the part that is forming."""
    size = 1
    while size < state.geometry.full_size and state.forming.waiting[unsigned(size)] == 0:
        size += 1
    return size


@inlined
def wait(state: State, tile: int, size: int) -> None:
    slot = state.forming.waiting[unsigned(size)]
    state.forming.waiting[unsigned(size)] = slot + 1
    state.waiting[unsigned(size), slot] = tile
    cell_at(state, tile).slot = slot


@inlined
def stop_waiting(state: State, size: int, slot: int) -> None:
    length = as_int64(state.forming.waiting[unsigned(size)]) - 1
    state.forming.waiting[unsigned(size)] = length
    last = state.waiting[unsigned(size), unsigned(length)]
    state.waiting[unsigned(size), unsigned(slot)] = last
    cell_at(state, last).slot = slot


@inlined
def clear_waiting(state: State) -> None:
    for size in range(len(state.forming.waiting)):
        state.forming.waiting[size] = 0


@inlined
def break_off(state: State, square: int) -> None:
    """What is left of the donor may fall into several tiles."""
    for index in range(state.geometry.fragments[cell_at(state, square).role]):
        fragment = lay_fragment(state, square, index)
        wait(state, fragment, cell_at(state, fragment).size)
