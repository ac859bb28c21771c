"""The results of measuring one case, in the units that users see."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from automata.jit.records import Array
from automata.local.decay import marks
from automata.model.tiling import Tiling
from automata.rules.meter import BLOCKS, MOST_SHAPES_IN_PAIRS, QUANTITIES, block_end
from automata.support.words import count_of
from experiments.measuring.bins import Bins
from experiments.measuring.estimates import TAUS_IN_A_RUN, Estimate, drift_threshold, estimates
from experiments.measuring.moments import Moments, moments
from experiments.measuring.settings import Measuring
from experiments.measuring.sums import Readings
from experiments.statistics import Ratio, percent

DECAYING = "unfinished", "twins"
"""What a local rule counts by generation: squares, and pairs."""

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
        found = [*estimates(self.readings.built_in, self._drift_threshold)]
        for each in estimates(self.readings.observed, self._drift_threshold):
            found.append(each._replace(tau=each.tau * every, too_slow=each.too_slow * every))
        return {
            name: each._replace(mean=each.mean * unit, error=each.error * unit)
            for (name, unit), each in zip(self._units.items(), found, strict=True)
        }

    def moments(self, quantity: str) -> Moments:
        found, scale = self._moments([*self._units].index(quantity)), self._units[quantity] ** 2
        return found._replace(
            variance=found.variance * scale, variance_error=found.variance_error * scale
        )

    @property
    def tiles(self) -> int:
        return self.board.squares // self.board.size or 1

    def specific_heat(self) -> tuple[float, float]:
        """For each tile, with its error."""
        found = self._moments(-1)
        return found.variance / self.tiles, found.variance_error / self.tiles

    def sectors(self) -> Iterator[tuple[object, ...]]:
        """For each flux and quantity: its runs, their mean and its error."""
        for flux, sums in sorted(self.readings.sectors.items()):
            for (name, unit), own in zip(self._units.items(), sums, strict=True):
                mean, error = Ratio(*own).estimate()
                yield *map(int, flux.split()), name, own[0], mean * unit, error * unit

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """For each observer of an array, the means and the errors."""
        found = self.readings.arrays
        names = (name for name in self.settings.observed if name in found and found[name].ndim > 1)
        return {name: _means_and_errors(found[name]) for name in names}

    @cached_property
    def decay(self) -> dict[str, Array]:
        """For each of a local rule's quantities, the means and the errors by generation."""
        found = self.readings.decay
        return {name: _means_and_errors(found[name]) for name in DECAYING if name in found}

    @property
    def generations(self) -> list[int]:
        return marks(self.limit)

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
        if self.decay and not self.settings.burn_in:
            yield "the means over steps mix all stages of the decay; leave some out with --burn-in"
            return
        measured, length = self.readings.built_in.n_powers[0], self.limit - self.settings.burn_in
        if not measured:
            yield "no run took a step after the burn-in, so nothing was measured"
            return
        if self.steps < self.runs * length:
            share = self.steps / (self.runs * length)
            yield f"runs ended early, so only {percent(share)} of the steps were measured"
        if measured == 1:
            yield "there is only one run, so errors rest on tau and no drift can be told"
        found = self.estimates
        if found["accepted"].mean == 0:
            yield "no step changed the board, so the errors may be far too small"
        by_drift = sorted(found, key=lambda name: -found[name].drift)
        if drifting := [name for name in by_drift if found[name].drift > self._drift_threshold]:
            yield f"the runs still drift after the burn-in, in {_some(drifting)}; raise --burn-in"
        if apart := [name for name in found if found[name].apart]:
            yield self._why_apart(apart)
        by_time = sorted(found, key=lambda name: -found[name].too_slow)
        if slow := [name for name in by_time if found[name].too_slow]:
            yield (
                f"the runs are too short for the autocorrelation time of {_some(slow)}, which is "
                f"{count_of(round(found[slow[0]].too_slow), 'step')} or more; raise --limit until "
                f"they measure {2 * TAUS_IN_A_RUN} times as many"
            )

    def _why_apart(self, names: list[str]) -> str:
        sectors, names = self.readings.sectors, sorted(names, key=self._share_of_sectors)[::-1]
        if self._share_of_sectors(names[0]) < 0.5:
            return (
                f"each run has settled, but they disagree in {_some(names)}: they may lie among "
                "tilings that moves join seldom or never, and the means depend on where they began"
            )
        return (
            f"the runs disagree in {_some(names)} because they lie in {len(sectors)} sectors of "
            "different flux, which pair moves never leave; the means weigh each sector by its "
            "runs, not by its tilings, and sectors.csv gives them apart"
        )

    def _share_of_sectors(self, quantity: str) -> float:
        """How much of the scatter between runs is between sectors."""
        column = [*self._units].index(quantity)
        sums = [each[column] for each in self.readings.sectors.values() if each[column, 0]]
        if len(sums) < 2 or not (scatter := Ratio(*np.sum(sums, 0)).scatter):
            return 0
        return 1 - sum(Ratio(*each).scatter for each in sums) / scatter

    def _moments(self, column: int) -> Moments:
        groups = [each[column] for _, each in sorted(self.readings.moments.items())]
        return moments(np.array(groups, object).reshape(-1, 5))

    @property
    def _drift_threshold(self) -> float:
        return drift_threshold(len(self._units))

    @cached_property
    def _units(self) -> dict[str, float]:
        """A shape is measured in copies, and shown as its share of the board."""
        units = dict.fromkeys(QUANTITIES, 1.0)
        units |= dict.fromkeys(self.board.shapes, self.board.size / self.board.squares)
        return units | dict.fromkeys(self.settings.observed, 1.0)


def _means_and_errors(sums: Array) -> Array:
    found = [Ratio(*each).estimate() for each in sums.reshape(-1, sums.shape[-1])]
    return np.transpose(found).reshape(2, *sums.shape[:-1])


def _some(names: list[str]) -> str:
    return names[0] + f" and {len(names) - 1} more" * (len(names) > 1)
