"""Counts of the shapes, now and over all steps, kept up to date as tiles come and go."""

from typing import NamedTuple

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.records import Array
from automata.rules.state import State


class Tallies(NamedTuple):
    """Sums over positions: three by shape, and one by the number of distinct shapes."""

    copies: Array
    duplicated: Array
    missing: Array
    distinct: Array


@inlined
def count_tile(state: State, orientation: int, change: int) -> None:
    """A full tile has appeared (+1) or gone (-1)."""
    shape, census = shape_of(state, orientation), state.census
    fewer = min(census.copies[shape], census.copies[shape] + change)
    # A spell lasts from the step subtracted at its start to the step added at its end, so shapes
    # that do not change cost nothing.
    spells, steps = state.spells[unsigned(shape)], change * state.life.steps
    spells.copies -= steps
    spells.missing += steps * (fewer == 0)
    spells.too_many -= steps * (fewer == max(census.quota, 1))
    census.missing_tiles -= change
    add_copy(state, shape, change)


@inlined
def add_copy(state: State, shape: int, change: int) -> None:
    census = state.census
    fewer = min(census.copies[shape], census.copies[shape] + change)
    census.copies[shape] += change
    census.distinct += change * (fewer == 0)
    census.surplus += change * (fewer >= census.quota)
    census.shapes_over_quota += change * (fewer == census.quota)


@inlined
def shape_of(state: State, orientation: int) -> int:
    return as_int64(state.geometry.shape[unsigned(orientation)])


@inlined
def duplicates(state: State) -> int:
    census = state.census
    return census.surplus - min(census.spare, census.shapes_over_quota)


@inlined
def is_proper(state: State) -> bool:
    return duplicates(state) == 0 and state.census.missing_tiles == 0


@inlined
def has_too_many(state: State, shape: int) -> bool:
    """Whether tiles of this shape are duplicated, given that the tiling has duplicates."""
    return bool(state.census.copies[shape] > max(state.census.quota, 1))


@inlined
def tally_step(state: State) -> None:
    census = state.census
    state.life.steps += 1
    state.steps_by_distinct[unsigned(census.distinct)] += 1
    if duplicates(state) == 0 and census.quota > 0 and census.shapes_over_quota > 0:
        for shape in range(census.shapes):
            state.spells[shape].excused += has_too_many(state, shape)


@inlined
def tally_position(state: State, tallies: Tallies) -> None:
    census = state.census
    tallies.distinct[census.distinct] += 1
    for shape in range(census.shapes):
        duplicated = duplicates(state) > 0 and has_too_many(state, shape)
        tallies.copies[shape] += census.copies[shape]
        tallies.duplicated[shape] += duplicated
        tallies.missing[shape] += census.copies[shape] == 0


@inlined
def collect_steps(state: State, tallies: Tallies) -> None:
    """Close each shape's last spell, and empty the run's tallies into those of the series."""
    census = state.census
    for distinct in range(census.shapes + 1):
        tallies.distinct[distinct] += state.steps_by_distinct[distinct]
        state.steps_by_distinct[distinct] = 0
    for shape in range(census.shapes):
        spells, copies, steps = state.spells[shape], census.copies[shape], state.life.steps
        tallies.copies[shape] += spells.copies + steps * copies
        tallies.missing[shape] += spells.missing + steps * (copies == 0)
        tallies.duplicated[shape] += spells.too_many + steps * has_too_many(state, shape)
        tallies.duplicated[shape] -= spells.excused
        spells.copies = spells.missing = spells.too_many = spells.excused = 0
