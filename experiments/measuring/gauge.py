"""Measuring the runs of one case."""

from collections.abc import Iterator
from threading import Event

import numpy as np

from automata.jit.records import Array, column
from automata.rules.meter import BLOCKS, QUANTITIES, Blocks, Meter, block_end, new_meter
from automata.text.reading import tiling_of_line
from experiments.measuring.bins import Bins
from experiments.measuring.flux import flux
from experiments.measuring.measurement import DECAYING
from experiments.measuring.moments import GROUPS
from experiments.measuring.settings import Measuring, Observer
from experiments.measuring.sums import (
    Counts,
    Named,
    Readings,
    Sums,
    check_shapes,
    exact,
    ratio_sums,
)
from strategies.builtin.boltzmann import Boltzmann
from strategies.running.run import Run
from strategies.running.series import Results, Series

_LEAST_TEMPERATURE = 1e-30  # so that squares of energies stay finite


class Gauge:
    def __init__(self, model: Run, settings: Measuring, observers: list[Observer]) -> None:
        """Takes over a run that has not begun, as a `Series` does."""
        self._energies, self._board = _energies(model), model.board
        self._series, self._observers = Series(model, metered=True), observers
        self._burn_in, self._every = settings.burn_in, settings.sample_every(model.limit)
        ends = [block_end(block, model.limit - self._burn_in) for block in range(BLOCKS)]
        self._ends = np.add(ends, self._burn_in)
        layout = model.stepper.engine.layout
        self._bins = np.zeros(layout.length, np.int64)
        layout.board_of(self._bins)[:] = Bins.of(model.board).numbers

    def prepare(self) -> None:
        self._series.prepare()

    def run(self, seeds: range, stop: Event) -> Iterator[tuple[Results, Readings, Array]]:
        """At most one run of each group at a time, with their fluxes if the board is wrapped."""
        for first in range(0, len(seeds), GROUPS):
            some, shapes = seeds[first : first + GROUPS], len(self._board.shapes)
            meter = new_meter(self._bins, shapes, len(some), self._burn_in, self._every)
            meter.energies[:] = 0 if self._energies is None else self._energies
            notes = _Observations(self._observers, some, self._ends)
            results = self._series.run(some, stop, meter, notes.add if self._observers else None)
            if stop.is_set():
                return
            fluxes = self._fluxes(results)
            yield results, self._readings(some, results, meter, notes, fluxes), fluxes

    def _fluxes(self, results: Results) -> Array:
        size, wrap = self._board.size, self._board.wrap
        if wrap == "none":
            return np.zeros((len(results.pictures), 0), np.int64)
        lines = (picture[:-1].tobytes().decode() for picture in results.pictures)
        return np.array([flux(tiling_of_line(line, size, wrap)) for line in lines])

    def _readings(
        self, seeds: range, results: Results, meter: Meter, notes: "_Observations", fluxes: Array
    ) -> Readings:
        built_in, energy = _powers(meter.blocks), np.zeros((len(seeds), 1, 5), object)
        if self._energies is not None:
            energy[:, 0, :4] = np.hstack([built_in[:, 0, :2], exact(meter.energy_sums)])
        powers = np.hstack([built_in, _powers(notes.blocks), energy])
        sectors = {}
        for sector in np.unique(fluxes, axis=0) if fluxes.size else ():
            own = powers[(fluxes == sector).all(1), :-1]
            sectors[" ".join(map(str, sector))] = ratio_sums(own[..., 2], own[..., 1])
        samples = exact(notes.blocks.samples.sum(1))
        arrays = {
            name: ratio_sums(exact(totals), samples.reshape(-1, *[1] * (totals.ndim - 1)))
            for name, totals in notes.totals.items()
        }
        counts = zip(DECAYING, exact(results.decay).transpose(2, 0, 1), strict=True)
        decay = {name: ratio_sums(each, np.ones(1, object)) for name, each in counts if each.size}
        groups = {str(seed % GROUPS): own for seed, own in zip(seeds, powers, strict=True)}
        heat = meter.heat.reshape(-1, len(self._board.shapes) + 1)[:, :-1]
        return Readings(
            Sums.of(meter.blocks),
            Sums.of(notes.blocks),
            Counts.of(meter.duplicates),
            Counts.of(heat),
            Counts.of(meter.transitions),
            *map(Named, (groups, sectors, arrays, decay)),
        )


class _Observations:
    """What users' observers return in some runs. In blocks, an array counts as its mean."""

    def __init__(self, observers: list[Observer], seeds: range, block_ends: Array) -> None:
        self._observers, self._seeds, self._ends = observers, seeds, block_ends
        blocks = Blocks.none(len(seeds), len(observers), float)
        self.blocks = blocks._replace(fourths=exact(blocks.fourths))  # floats could overflow
        self.totals: dict[str, Array] = {}
        """By observer, run and element."""

    def add(self, run: Run) -> None:
        index, tiling, means = run.seed - self._seeds.start, run.tiling, []
        for observer in self._observers:
            value = observer.value(tiling, run.steps, run.seed)
            if observer.name not in self.totals:
                self.totals[observer.name] = np.zeros((len(self._seeds), *value.shape))
            check_shapes(observer.name, self.totals[observer.name].shape[1:], value.shape)
            self.totals[observer.name][index] += value
            means.append(value.mean())
        values, block = np.array(means), np.searchsorted(self._ends, run.steps)
        self.blocks.samples[index, block] += 1
        self.blocks.totals[index, block] += values
        self.blocks.squares[index] += values * values
        self.blocks.fourths[index] += exact(values) ** 4


def _powers(blocks: Blocks) -> Array:
    """By run and quantity: whether it has a sample, and the sums of x⁰, x¹, x² and x⁴."""
    samples, totals = blocks.samples.sum(1, keepdims=True), blocks.totals.sum(1)
    sums = np.sign(samples), samples, totals, blocks.squares, blocks.fourths
    return np.stack(np.broadcast_arrays(*map(exact, sums)), axis=-1)


def _energies(model: Run) -> Array | None:
    """What one of each quantity adds to the energy over the temperature, if there is one."""
    strategy, memory = model.stepper.strategy, model.stepper.memory
    t = getattr(strategy, "t", None)
    if not isinstance(t, int | float) or not t >= _LEAST_TEMPERATURE or strategy.is_local:
        return None
    energies = np.zeros(len(QUANTITIES) + len(model.shapes))
    energies[QUANTITIES.index("duplicates")] = 1
    if isinstance(strategy, Boltzmann):
        energies *= strategy.duplicates
        energies[len(QUANTITIES) :] = column(memory, "energies")[0][: len(model.shapes)]
    return energies / float(t)
