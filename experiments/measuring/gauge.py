"""Measuring the runs of one case."""

from collections.abc import Iterator
from threading import Event

import numpy as np

from automata.rules.meter import BLOCKS, Blocks, block_end, new_meter
from experiments.measuring.bins import Bins
from experiments.measuring.settings import Measuring, Observer
from experiments.measuring.sums import Counts, Readings, Sums
from strategies.running.run import Run
from strategies.running.series import Results, Series

_RUNS_AT_ONCE = 64  # each keeps its blocks until they are summed


class Gauge:
    def __init__(self, model: Run, settings: Measuring, observers: list[Observer]) -> None:
        """Takes over a run that has not begun, as a `Series` does."""
        self._series, self._observers = Series(model, metered=True), observers
        self._burn_in, self._every = settings.burn_in, settings.sample_every(model.limit)
        self._block_ends = [
            block_end(block, model.limit - self._burn_in) for block in range(BLOCKS)
        ]
        self._shapes, layout = len(model.shapes), model.stepper.engine.layout
        self._bins = np.zeros(layout.length, np.int64)
        layout.board_of(self._bins)[:] = Bins.of(model.board).numbers

    def prepare(self) -> None:
        self._series.prepare()

    def run(self, seeds: range, stop: Event) -> Iterator[tuple[Results, Readings]]:
        for first in range(0, len(seeds), _RUNS_AT_ONCE):
            yield self._run(seeds[first : first + _RUNS_AT_ONCE], stop)

    def _run(self, seeds: range, stop: Event) -> tuple[Results, Readings]:
        meter = new_meter(self._bins, self._shapes, len(seeds), self._burn_in, self._every)
        observed = Blocks.none(len(seeds), len(self._observers), float)

        def observe(run: Run) -> None:
            values = np.array([o.value(run.tiling, run.steps, run.seed) for o in self._observers])
            index = run.seed - seeds.start
            block = np.searchsorted(self._block_ends, run.steps - self._burn_in)
            observed.samples[index, block] += 1
            observed.totals[index, block] += values
            observed.squares[index] += values * values

        results = self._series.run(seeds, stop, meter, observe if self._observers else None)
        heat = meter.heat.reshape(-1, self._shapes + 1)[:, :-1]
        counts = map(Counts.of, (meter.duplicates, heat, meter.transitions))
        return results, Readings(Sums.of(meter.blocks), Sums.of(observed), *counts)
