"""The results of measuring one case, in the units that users see."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import Tiling
from automata.rules.meter import BLOCKS, MOST_SHAPES_IN_PAIRS, QUANTITIES, block_end
from automata.support.words import count_of
from experiments.measuring.bins import Bins
from experiments.measuring.estimates import Estimate, drift_threshold, estimates
from experiments.measuring.settings import Measuring
from experiments.measuring.sums import Readings
from experiments.statistics import percent

TAUS_IN_A_RUN = 50
"""A shorter run gets a warning."""

Shapes = tuple[str, ...]


@dataclass(frozen=True)
class Measurement:
    readings: Readings
    runs: int
    board: Tiling
    limit: int
    settings: Measuring

    @property
    def steps(self) -> int:
        """That were measured, in all runs."""
        return int(self.readings.built_in.n_powers[1])

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """By quantity, with `tau` in steps."""
        every = self.settings.sample_every(self.limit)
        found = [*estimates(self.readings.built_in)]
        found += [e._replace(tau=e.tau * every) for e in estimates(self.readings.observed)]
        return {
            name: each._replace(mean=each.mean * unit, error=each.error * unit)
            for (name, unit), each in zip(self._units.items(), found, strict=True)
        }

    def series(self) -> dict[str, tuple[Array, Array]]:
        """For each quantity, the last step of each block and the mean over that block."""
        length, burn_in = self.limit - self.settings.burn_in, self.settings.burn_in
        ends = np.array([burn_in + block_end(block, length) for block in range(BLOCKS)])
        found = []
        for sums in self.readings.built_in, self.readings.observed:
            used = sums.samples > 0
            means = (sums.series[used] / sums.samples[used, None]).astype(float)
            found += [(ends[used], each) for each in means.T]
        return {
            name: (steps, means * unit)
            for (name, unit), (steps, means) in zip(self._units.items(), found, strict=True)
        }

    def duplicates(self) -> dict[int, int]:
        """The steps with each number of duplicates, from the least that was seen to the most."""
        counts = self.readings.duplicates
        seen = dict(zip(counts.places.tolist(), counts.values.tolist(), strict=True))
        return {each: seen.get(each, 0) for each in range(min(seen), max(seen) + 1)} if seen else {}

    def transitions(self) -> Iterator[tuple[Shapes, Shapes, int]]:
        """Pairs of shapes before and after a move, or single shapes if there are too many."""
        names, counts = list(self.board.shapes), self.readings.transitions
        sides: list[Shapes] = [(name,) for name in names]
        if len(names) <= MOST_SHAPES_IN_PAIRS:
            pairs = zip(*np.tril_indices(len(names)), strict=True)
            sides = [(names[earlier], names[later]) for later, earlier in pairs]
        for place, moves in zip(counts.places.tolist(), counts.values.tolist(), strict=True):
            yield sides[place // len(sides)], sides[place % len(sides)], moves

    @cached_property
    def bins(self) -> Bins:
        return Bins.of(self.board)

    def heat(self) -> dict[str, Array]:
        """For each shape, its share of each bin; NaN outside the board."""
        squares = self.bins.squares
        covered = self.readings.heat.table(*squares.shape, len(self.board.shapes))
        out_of = np.where(squares > 0, squares * float(self.steps or math.nan), math.nan)
        return dict(zip(self.board.shapes, np.moveaxis(covered, -1, 0) / out_of, strict=True))

    def warnings(self) -> Iterator[str]:
        """Each for the middle of a sentence."""
        measured, length = self.readings.built_in.n_powers[0], self.limit - self.settings.burn_in
        if not measured:
            yield "no run took a step after the burn-in, so nothing was measured"
            return
        if self.steps < self.runs * length:
            share = self.steps / (self.runs * length)
            yield f"runs ended early, so only {percent(share)} of the steps were measured"
        if measured == 1:
            yield "there is only one run, so errors rest on tau and no drift can be told"
        by_drift = sorted(self.estimates, key=lambda name: -self.estimates[name].drift)
        least = drift_threshold(len(by_drift))
        if drifting := [name for name in by_drift if self.estimates[name].drift > least]:
            yield f"the runs still drift after the burn-in, in {_some(drifting)}; raise --burn-in"
        too_long = self.steps / measured / TAUS_IN_A_RUN
        taus = {name: each.tau for name, each in self.estimates.items() if each.tau > too_long}
        if slow := sorted(taus, key=lambda name: -taus[name]):
            yield (
                f"the runs are too short for the autocorrelation time of {_some(slow)}, which is "
                f"{count_of(round(taus[slow[0]]), 'step')} or more; raise --limit until they "
                f"measure {TAUS_IN_A_RUN} times as many"
            )

    @cached_property
    def _units(self) -> dict[str, float]:
        """A shape is measured in copies, and shown as its share of the board."""
        units = dict.fromkeys(QUANTITIES, 1.0)
        units |= dict.fromkeys(self.board.shapes, self.board.size / self.board.squares)
        return units | dict.fromkeys(self.settings.observed, 1.0)


def _some(names: list[str]) -> str:
    return names[0] + f" and {len(names) - 1} more" * (len(names) > 1)
