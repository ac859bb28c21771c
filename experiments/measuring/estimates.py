"""From sums to means, errors and autocorrelation times, and whether they can be trusted.

The variance of a mean is `long_run_variance / samples`, where the long-run variance is the plain
variance times the autocorrelation time. It is estimated from the means of pieces of runs, which
must be long enough to be nearly independent ("batch means").
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from experiments.measuring.sums import Sums
from experiments.statistics import Ratio

_TAUS_IN_A_PIECE = 16  # the estimate is then about 3% low
_FALSE_ALARMS = 0.001  # of drift, over all the quantities of a case
_DRIFT_TESTS = {4: 2, 16: 4}
"""A run's first quarter and first sixteenth are compared with its second half. In a slow walk its
pieces are correlated, which makes the variance of that difference up to so many times as large."""
_ROUNDING = 1e-13


class Estimate(NamedTuple):
    """What is not known is NaN: a quantity that never changed has no `tau`."""

    mean: float
    error: float
    tau: float
    """In samples. It is 1 if they are independent."""
    drift: float
    """How far the start of the runs lies from their second half, as a standard normal deviate."""


def estimates(sums: Sums) -> Iterator[Estimate]:
    for quantity in range(sums.series.shape[1]):
        yield _estimate(sums, quantity) if sums.n_powers[0] else Estimate(*[math.nan] * 4)


def drift_threshold(quantities: int) -> float:
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / (2 * quantities))


def _estimate(sums: Sums, quantity: int) -> Estimate:
    runs, samples, samples_squared = sums.n_powers
    total, weighted_total, total_squared = sums.y_powers[:, quantity]
    ratio = Ratio(runs, total, samples, total_squared, weighted_total, samples_squared)
    mean, scatter = Fraction(total) / samples, ratio.scatter
    squares = [float(each) + scatter * runs / samples for each in sums.spread[:, quantity]]
    if squares[0] <= _ROUNDING * samples * mean**2:
        return Estimate(float(mean), math.sqrt(scatter) / samples, math.nan, 0)
    tau = _tau(squares, sums.pieces.tolist())
    if runs == 1:
        return Estimate(float(mean), math.sqrt(squares[0] * tau) / samples, tau, 0)
    drift = 0.0
    if runs * samples_squared == samples**2:  # all are equally long
        slowness = min(2 * tau * runs / samples, 1)
        drift = max(
            _drift(sums, quantity, pieces, mean, 1 + (most - 1) * slowness)
            for pieces, most in _DRIFT_TESTS.items()
        )
    return Estimate(*ratio.estimate(), tau, drift)


def _tau(squares: list[float], pieces: list[int]) -> float:
    """From the shortest pieces that are long enough, and that no longer ones contradict."""
    variance = squares[0] / (pieces[0] - 1)
    scales = [
        (pieces[0] / count, each / (count - 1) / variance, count - 1)
        for each, count in zip(squares, pieces, strict=True)
        if count > 1
    ]
    for index, (length, tau, _) in enumerate(scales):
        agreed = all(other <= tau * _chance_factor(free) for _, other, free in scales[index:])
        if length >= _TAUS_IN_A_PIECE * tau and agreed:
            return tau
    return max(tau for _, tau, _ in scales)


def _chance_factor(freedom: int) -> float:
    """By how much a variance exceeds its mean once in 4,000 times, after Wilson and Hilferty."""
    spread = 2 / (9 * freedom)
    root = 1 - spread + 3.5 * math.sqrt(spread)
    return root * root * root


def _drift(sums: Sums, quantity: int, pieces: int, mean: Fraction, allowance: float) -> float:
    """An analysis of variance, by run and by piece. What all runs do alike is no noise."""
    counts = sums.samples.reshape(pieces, -1).sum(1)
    excess = sums.series[:, quantity].reshape(pieces, -1).sum(1) - mean * counts
    if not counts.all():
        return 0
    common = float((excess * excess / counts).sum())
    freedom = (int(sums.n_powers[0]) - 1) * (pieces - 1)
    noise = (float(sums.spread[Sums.scale_of(pieces), quantity]) - common) / freedom
    first, late = counts[0], counts[pieces // 2 :].sum()
    change = float(excess[0] / first - np.sum(excess[pieces // 2 :]) / late)
    if noise <= _ROUNDING * common:
        return math.inf if change else 0
    t_squared = change**2 / (allowance * noise * (1 / first + 1 / late))
    # Student's t as a normal deviate, by Wallace's approximation.
    return math.sqrt(freedom * math.log1p(t_squared / freedom)) * (1 - 2 / (8 * freedom + 3))
