"""From sums to means, errors and autocorrelation times, and whether they can be trusted.

The variance of a mean is the plain variance, times the autocorrelation time, over the samples. That
time is found by reblocking: pieces of runs are doubled until their means are nearly independent.
"""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from experiments.measuring.sums import Sums
from experiments.statistics import Ratio

TAUS_IN_A_RUN = 50
"""A shorter run gets a warning."""

_TAUS_IN_A_PIECE = 16  # the estimate is then only 3% low, so longer pieces are never needed
_LEAST_FREEDOM = 15  # fewer pieces may agree by chance
_ENOUGH_RUNS = 8  # for their scatter alone to give an error
_FALSE_ALARMS = 0.001  # of drift, over all the quantities of a case
_DRIFT_TESTS = {4: 2, 16: 4}
"""A run's first quarter and first sixteenth are compared with its second half. In a slow walk its
pieces are correlated, which makes the variance of that difference up to so many times as large."""
_ROUNDING = 1e-13


class Estimate(NamedTuple):
    """What the data cannot support is NaN. Times are in samples, and 1 if those are independent."""

    mean: float
    error: float
    tau: float = math.nan
    drift: float = 0
    """How far the start of the runs lies from their second half, as a standard normal deviate."""
    too_slow: float = 0
    """If the runs are too short for `tau`: how long it is at least."""
    apart: bool = False
    """Whether each run has settled, but on a mean of its own."""


class _Scale(NamedTuple):
    length: float
    tau: float
    freedom: int


def estimates(sums: Sums, threshold: float) -> Iterator[Estimate]:
    """A quantity whose drift passes the threshold has no `tau`."""
    for quantity in range(sums.series.shape[1]):
        found = _estimate(sums, quantity) if sums.n_powers[0] else Estimate(math.nan, math.nan)
        yield found._replace(tau=math.nan) if found.drift > threshold else found


def drift_threshold(quantities: int) -> float:
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / (2 * quantities))


def _estimate(sums: Sums, quantity: int) -> Estimate:
    runs, samples, samples_squared = sums.n_powers
    total, weighted_total, total_squared = sums.y_powers[:, quantity]
    ratio = Ratio(runs, total, samples, total_squared, weighted_total, samples_squared)
    (mean, error), length, pieces = ratio.estimate(), samples / runs, sums.pieces.tolist()
    within, between = [*map(float, sums.spread[:, quantity])], ratio.scatter / length
    squares, noise = [each + between for each in within], _ROUNDING * samples * mean**2
    if squares[0] <= noise:
        return Estimate(mean, error if runs > 1 else 0.0 if samples > 1 else math.nan)
    if runs > 1:
        # What never changes within a run is as settled as can be.
        own_tau = _tau(_scales(within, pieces, runs)) if within[0] > noise else 1
        by_chance = own_tau * within[0] / samples * _chance_factor(runs - 1)
        if TAUS_IN_A_RUN * own_tau <= length and between / (runs - 1) > by_chance:
            return Estimate(mean, error, apart=True)
    scales = _scales(squares, pieces, 1)
    tau, drift = _tau(scales), 0.0
    least_tau = max(each.tau for each in scales) if math.isnan(tau) else tau
    if runs < _ENOUGH_RUNS:
        error = float(np.fmax(error, math.sqrt(squares[0] * tau) / samples))
    if runs > 1 and runs * samples_squared == samples**2:  # all are equally long
        slowness = min(2 * least_tau / length, 1)
        drift = max(
            _drift(sums, quantity, count, 1 + (most - 1) * slowness)
            for count, most in _DRIFT_TESTS.items()
        )
    return Estimate(mean, error, tau, drift, 0 if TAUS_IN_A_RUN * tau <= length else least_tau)


def _scales(squares: list[float], pieces: list[int], means: int) -> list[_Scale]:
    """What each length of piece makes of `tau`, from squares about this many fitted means."""
    variance = squares[0] / (pieces[0] - means)
    return [
        _Scale(pieces[0] / count, each / (count - means) / variance, count - means)
        for each, count in zip(squares, pieces, strict=True)
        if count > means
    ]


def _tau(scales: list[_Scale]) -> float:
    """From the shortest pieces that are long enough, and that no longer ones contradict.

    With length³ >= 2 samples tau², the bias of short pieces is below the noise of having few.
    """
    samples, tau = scales[0].freedom, 1.0
    for index, scale in enumerate(scales):
        tau = max(tau, scale.tau)  # it can only seem to fall
        enough = min(math.cbrt(2 * samples * tau**2), _TAUS_IN_A_PIECE * tau)
        agreed = all(each.tau <= tau * _chance_factor(each.freedom) for each in scales[index:])
        if scale.length >= enough and scale.freedom >= _LEAST_FREEDOM and agreed:
            return tau
    return math.nan


def _chance_factor(freedom: int) -> float:
    """By how much a variance exceeds its mean once in 4,000 times, after Wilson and Hilferty."""
    spread = 2 / (9 * freedom)
    root = 1 - spread + 3.5 * math.sqrt(spread)
    return root * root * root


def _drift(sums: Sums, quantity: int, pieces: int, allowance: float) -> float:
    """An analysis of variance, by run and by piece. What all runs do alike is no noise."""
    counts = sums.samples.reshape(pieces, -1).sum(1)
    if not counts.all():
        return 0
    totals = sums.series[:, quantity].reshape(pieces, -1).sum(1)
    excess = ((totals * counts.sum() - totals.sum() * counts) / counts.sum()).astype(float)
    common = float((excess * excess / counts).sum())
    freedom = (int(sums.n_powers[0]) - 1) * (pieces - 1)
    scale = (len(sums.samples) // pieces).bit_length()
    noise = (float(sums.spread[scale, quantity]) - common) / freedom
    first, late = counts[0], counts[pieces // 2 :].sum()
    change = float(excess[0] / first - np.sum(excess[pieces // 2 :]) / late)
    if noise <= _ROUNDING * common:
        return math.inf if change else 0
    t_squared = change**2 / (allowance * noise * (1 / first + 1 / late))
    # Student's t as a normal deviate, by Wallace's approximation.
    return math.sqrt(freedom * math.log1p(t_squared / freedom)) * (1 - 2 / (8 * freedom + 3))
