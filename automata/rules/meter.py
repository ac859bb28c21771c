"""A meter follows runs through their traces, and adds up their positions after each step.

It counts in *spells*: a value that has held since some step is added, times the steps, only when
it changes. So a step costs the same on any board, and a run without a meter pays nothing. The meter
pauses a run by lowering its limit: after the burn-in, after each block, and for each sample.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.bundles import passed_whole
from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import unsigned
from automata.jit.records import Array, Flag, Int, Real, Record, Records, UInt16, UInt32, column
from automata.model.events import Kind
from automata.model.outcome import Outcome
from automata.rules.recording import TILE_ROW, TRACE_BLOCK, charge_for_scan
from automata.rules.state import State
from automata.rules.tallies import duplicates, shape_of
from automata.rules.tiles import orientation_at, size_of, square_of, tile_at

BLOCKS = 128
"""A run's measured steps are cut into this many blocks, as evenly as can be."""

QUANTITIES = ("duplicates", "distinct", "proper", "accepted")
"""The copies of each shape follow."""

_DUPLICATES, _DISTINCT, _PROPER, _ACCEPTED, _FIRST_SHAPE = range(len(QUANTITIES) + 1)

MOST_SHAPES_IN_PAIRS = 35
"""With more, a table from pairs of shapes to pairs would take hundreds of megabytes."""


class Dial(Record):
    """The settings, and how far the present run has come. Steps count from the burn-in's end."""

    burn_in: Int
    sample_every: Int  # or 0
    run: Int
    begun: Flag
    measuring: Flag
    sample_due: Flag
    length: Int  # the steps to be measured
    block: Int
    block_start: Int
    missing_tiles: Int
    lost: Int  # how much of `Meter.lost` is in use
    made: Int
    last_step: Int  # that had an event
    last_accepted: Int  # 1 if that step counts as accepted so far
    energy: Real
    energy_since: Int


class Spell(Record):
    value: Int
    since: Int
    total: Int  # in this block
    squares: Real  # in this run
    fourths: Real


class Spot(Record):
    """A square as the meter last saw it."""

    since: Int
    heat_row: UInt32  # where its bin starts in `Meter.heat`
    shape: UInt16  # one past the last shape, if it is in no full tile
    is_anchor: Flag  # of a full tile


class Blocks(NamedTuple):
    """Some quantities, summed over samples."""

    samples: Array  # by run and block
    totals: Array  # by run, block and quantity
    squares: Array  # by run and quantity
    fourths: Array

    @classmethod
    def none(cls, runs: int, quantities: int, kind: type) -> "Blocks":
        samples, powers = np.zeros((runs, BLOCKS), np.int64), np.zeros((2, runs, quantities))
        return cls(samples, np.zeros((runs, BLOCKS, quantities), kind), *powers)


@passed_whole
class Meter(NamedTuple):
    dial: Dial
    spells: Records[Spell]  # by quantity
    spots: Records[Spot]
    lost: Array  # the shapes that the event being read has taken away
    made: Array  # and those that it has brought
    energies: Array  # by quantity: what one more adds to the energy

    blocks: Blocks
    energy_sums: Array  # by run: the total and the squares
    duplicates: Array  # steps, by the number of duplicates
    heat: Array  # squares times steps, by bin and shape, laid flat
    transitions: Array  # moves, by `pair_number` before and after, or by single shapes


def new_meter(bins: Array, shapes: int, runs: int, burn_in: int, sample_every: int) -> Meter:
    """`bins` has a number for each of a state's cells."""
    spots = Spot.zeros(len(bins))
    column(spots, "heat_row")[:] = bins * (shapes + 1)
    sides = shapes * (shapes + 1) // 2 if shapes <= MOST_SHAPES_IN_PAIRS else shapes
    # An event has at most three rows for each square.
    lost, made = np.zeros((2, 4 * len(bins) + 32), np.uint16)
    return Meter(
        Dial.new(burn_in=burn_in, sample_every=sample_every),
        Spell.zeros(_FIRST_SHAPE + shapes),
        spots,
        lost,
        made,
        np.zeros(_FIRST_SHAPE + shapes),
        Blocks.none(runs, _FIRST_SHAPE + shapes, np.int64),
        np.zeros((runs, 2)),
        np.zeros(len(bins), np.int64),
        np.zeros((bins.max() + 1) * (shapes + 1), np.int64),
        np.zeros((sides, sides), np.int64),
    )


NO_METER = new_meter(np.zeros(1, np.int64), 1, 0, 0, 0)


def with_long_trace(state: State) -> State:
    rows, fields = state.trace.shape
    return state._replace(trace=np.zeros((rows + TRACE_BLOCK, fields), np.int64))


def block_end(block: int, length: int) -> int:
    """The last step of a block. No product here can overflow."""
    return length // BLOCKS * (block + 1) + length % BLOCKS * (block + 1) // BLOCKS


_block_end = inlined(block_end)


@kernel
def attend(state: State, meter: Meter) -> None:
    """Call this before a run, and whenever it returns. A run that has only paused then goes on."""
    dial, life = meter.dial, state.life
    dial.sample_due = False
    if not dial.begun:
        dial.begun, dial.length, life.limit = True, life.limit - dial.burn_in, dial.burn_in
    read_trace(state, meter)
    state.recorder.trace_length = 0
    if life.outcome == Outcome.RUNNING:
        return
    now = life.steps - dial.burn_in
    paused = life.outcome == Outcome.LIMIT
    goes_on = paused and now < dial.length
    if dial.measuring:
        dial.sample_due = paused and dial.sample_every > 0 and now % dial.sample_every == 0
        _close_blocks(meter, now, goes_on)
    if goes_on:
        if not dial.measuring:
            _begin_measuring(state, meter)
        life.outcome, life.limit = Outcome.RUNNING, dial.burn_in + _next_pause(dial, now)
    else:
        _end_run(state, meter, now)


@kernel
def read_trace(state: State, meter: Meter) -> None:
    dial, trace = meter.dial, state.trace
    burn_in, lost, made = dial.burn_in, dial.lost, dial.made
    last_step, last_accepted, accepted_steps = dial.last_step, dial.last_accepted, 0
    for index in range(state.recorder.trace_length * dial.measuring):
        row = trace[unsigned(index)]
        if row[0] == TILE_ROW:
            lost, made = _lay(state, meter, row[1], row[2], row[3] - 1 - burn_in, lost, made)
            continue
        step, accepted = row[2] - burn_in, (row[0] != Kind.REJECT) & (row[0] != Kind.UNDO)
        accepted_steps += accepted - last_accepted * (step == last_step)  # its last event decides
        last_step, last_accepted = step, accepted
        if lost + made > 0:
            if row[0] == Kind.MOVE and lost == 2 and made == 2:
                _count_transition(state, meter)
            _trade_shapes(meter, lost, made, step - 1)
            _set_census(meter, row[3], row[4], step - 1)
            lost = made = 0
    dial.lost, dial.made, dial.last_step, dial.last_accepted = lost, made, last_step, last_accepted
    meter.spells[_ACCEPTED].total += accepted_steps


@inlined
def _lay(
    state: State, meter: Meter, anchor: int, orientation: int, now: int, lost: int, made: int
) -> tuple[int, int]:
    """A full tile counts as lost when its anchor is covered, since all of it then soon will be."""
    size = size_of(state, orientation)
    is_full = size == state.geometry.full_size
    shape = shape_of(state, orientation) if is_full else state.census.shapes
    for index in range(size):
        spot = meter.spots[unsigned(square_of(state, anchor, orientation, index))]
        if is_full or spot.shape != shape:  # most of a formation concerns no full tile
            _add_heat(meter, spot, now)
            meter.lost[unsigned(lost)] = spot.shape
            lost += spot.is_anchor
            spot.shape, spot.is_anchor = shape, False
    if is_full:
        meter.spots[unsigned(anchor)].is_anchor, meter.made[unsigned(made)] = True, shape
    return lost, made + is_full


@inlined
def _add_heat(meter: Meter, spot: Spot, now: int) -> None:
    meter.heat[spot.heat_row + spot.shape] += now - spot.since
    spot.since = now


@inlined
def _count_transition(state: State, meter: Meter) -> None:
    lost, made = meter.lost, meter.made
    if state.census.shapes <= MOST_SHAPES_IN_PAIRS:
        before, after = _pair_number(lost[0], lost[1]), _pair_number(made[0], made[1])
        meter.transitions[unsigned(before), unsigned(after)] += 1
    else:
        for both in range(4):
            meter.transitions[lost[both // 2], made[both % 2]] += 1


@inlined
def _pair_number(one: int, other: int) -> int:
    """The pair's place in `numpy.tril_indices`."""
    larger = max(one, other)
    return larger * (larger + 1) // 2 + min(one, other)


@inlined
def _trade_shapes(meter: Meter, lost: int, made: int, now: int) -> None:
    rise = 0.0
    for index in range(lost):
        quantity = unsigned(_FIRST_SHAPE + meter.lost[unsigned(index)])
        _caught_up(meter, quantity, now).value -= 1
        rise -= meter.energies[quantity]
    for index in range(made):
        quantity = unsigned(_FIRST_SHAPE + meter.made[unsigned(index)])
        _caught_up(meter, quantity, now).value += 1
        rise += meter.energies[quantity]
    meter.dial.missing_tiles += lost - made
    _add_energy(meter, now)
    meter.dial.energy += rise


@inlined
def _set_census(meter: Meter, distinct: int, duplicates: int, now: int) -> None:
    spell = _tally_duplicates(meter, now)
    meter.dial.energy += meter.energies[_DUPLICATES] * (duplicates - spell.value)
    spell.value = duplicates
    _caught_up(meter, _DISTINCT, now).value = distinct
    _caught_up(meter, _PROPER, now).value = (duplicates == 0) & (meter.dial.missing_tiles == 0)


@inlined
def _add_energy(meter: Meter, now: int) -> None:
    dial = meter.dial
    added, sums = dial.energy * (now - dial.energy_since), meter.energy_sums[unsigned(dial.run)]
    sums[0] += added
    sums[1] += added * dial.energy
    dial.energy_since = now


@inlined
def _tally_duplicates(meter: Meter, now: int) -> Spell:
    spell = meter.spells[_DUPLICATES]
    meter.duplicates[unsigned(spell.value)] += now - spell.since
    return _caught_up(meter, _DUPLICATES, now)


@inlined
def _caught_up(meter: Meter, quantity: int, now: int) -> Spell:
    """A quantity's spell, with its steps up to now added, so that its value may change."""
    spell = meter.spells[unsigned(quantity)]
    steps, square = now - spell.since, float(spell.value * spell.value)
    spell.total += steps * spell.value
    spell.squares += steps * square
    spell.fourths += steps * square * square
    spell.since = now
    return spell


@inlined
def _begin_measuring(state: State, meter: Meter) -> None:
    dial, census = meter.dial, state.census
    dial.measuring = state.recorder.tracing = True
    dial.block = dial.block_start = dial.last_step = dial.last_accepted = 0
    dial.missing_tiles, dial.energy, dial.energy_since = census.missing_tiles, 0.0, 0
    for quantity in range(len(meter.spells)):
        spell = meter.spells[quantity]
        spell.value = census.copies[quantity - _FIRST_SHAPE] if quantity >= _FIRST_SHAPE else 0
        spell.since, spell.total, spell.squares, spell.fourths = 0, 0, 0.0, 0.0
        dial.energy += meter.energies[quantity] * spell.value
    _set_census(meter, census.distinct, duplicates(state), 0)
    for square in range(len(meter.spots)):
        spot, orientation = meter.spots[square], orientation_at(state, square)
        is_full = size_of(state, orientation) == state.geometry.full_size
        spot.shape = shape_of(state, orientation) if is_full else census.shapes
        spot.is_anchor, spot.since = is_full and tile_at(state, square) == square, 0
    _close_blocks(meter, 0, True)  # a run of few steps has empty blocks


@inlined
def _next_pause(dial: Dial, now: int) -> int:
    pause = _block_end(dial.block, dial.length)
    if dial.sample_every > 0:
        pause = min(pause, (now // dial.sample_every + 1) * dial.sample_every)
    return pause


@inlined
def _close_blocks(meter: Meter, now: int, goes_on: bool) -> None:
    dial, blocks = meter.dial, meter.blocks
    if dial.last_step > now and not goes_on:  # the run ended within that step
        meter.spells[_ACCEPTED].total -= dial.last_accepted
    while dial.block < BLOCKS and (not goes_on or _block_end(dial.block, dial.length) <= now):
        _tally_duplicates(meter, now)
        meter.spells[_ACCEPTED].squares += meter.spells[_ACCEPTED].total
        for quantity in range(len(meter.spells)):
            spell = _caught_up(meter, quantity, now)
            blocks.totals[dial.run, dial.block, quantity], spell.total = spell.total, 0
        blocks.samples[dial.run, dial.block] = now - dial.block_start
        dial.block, dial.block_start = dial.block + 1, now


@inlined
def _end_run(state: State, meter: Meter, now: int) -> None:
    dial = meter.dial
    if dial.measuring:
        _add_energy(meter, now)
        meter.spells[_ACCEPTED].fourths = meter.spells[_ACCEPTED].squares
        for quantity in range(len(meter.spells)):
            meter.blocks.squares[dial.run, quantity] = meter.spells[quantity].squares
            meter.blocks.fourths[dial.run, quantity] = meter.spells[quantity].fourths
        for square in range(len(meter.spots)):
            _add_heat(meter, meter.spots[square], now)
        charge_for_scan(state, len(meter.spots))
    dial.begun = dial.measuring = state.recorder.tracing = False
    dial.run += 1
