"""Counts of the shapes, now and over all steps, kept up to date as tiles come and go."""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.rules.state import State


@inlined
def count_tile(state: State, orientation: int, change: int) -> None:
    """A full tile has appeared (+1) or gone (-1)."""
    status = state.status
    shape = shape_of(state, orientation)
    before = status.copies[shape]
    # A spell with some number of copies lasts from the step subtracted at its start to the step
    # added at its end, so shapes that do not change cost nothing.
    state.steps_with[unsigned(before), shape] += status.steps
    state.steps_with[unsigned(before + change), shape] -= status.steps
    status.missing_tiles -= change
    add_copy(state, shape, change)


@inlined
def add_copy(state: State, shape: int, change: int) -> None:
    status = state.status
    fewer = min(status.copies[shape], status.copies[shape] + change)
    status.copies[shape] += change
    status.distinct += change * (fewer == 0)
    status.surplus += change * (fewer >= status.quota)
    status.shapes_over_quota += change * (fewer == status.quota)


@inlined
def shape_of(state: State, orientation: int) -> int:
    return as_int64(state.geometry.shape[unsigned(orientation)])


@inlined
def duplicates(state: State) -> int:
    status = state.status
    return status.surplus - min(status.spare, status.shapes_over_quota)


@inlined
def is_proper(state: State) -> bool:
    return duplicates(state) == 0 and state.status.missing_tiles == 0


@inlined
def has_too_many(state: State, shape: int) -> bool:
    """Whether tiles of this shape are duplicated, given that the tiling has duplicates."""
    return bool(state.status.copies[shape] > max(state.status.quota, 1))


@inlined
def tally_step(state: State) -> None:
    status = state.status
    status.steps += 1
    status.steps_by_distinct[unsigned(status.distinct)] += 1
    if duplicates(state) == 0:
        for shape in range(status.shapes):
            status.excused_steps[shape] += has_too_many(state, shape)
