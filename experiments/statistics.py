"""Confidence intervals, and how numbers are written."""

import math
from typing import NamedTuple

Z_95 = 1.959964


class Share(NamedTuple):
    """A proportion, with its 95% Wilson interval, which is sound near 0 and 1 as well."""

    hits: int
    trials: int

    @property
    def value(self) -> float:
        return self.hits / self.trials if self.trials else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        if not self.trials:
            return 0.0, 1.0
        variance = self.hits * (self.trials - self.hits) / self.trials
        centre, reach = self.hits + Z_95**2 / 2, Z_95 * math.sqrt(variance + Z_95**2 / 4)
        low, high = ((centre + sign * reach) / (self.trials + Z_95**2) for sign in (-1, 1))
        return low if self.hits else 0.0, high if self.hits < self.trials else 1.0

    def __str__(self) -> str:
        low, high = map(percent, self.interval)
        return f"{percent(self.value)} ({low[:-1]} to {high})" if self.trials else "-"


def percent(share: float) -> str:
    """Never rounded to 0% or 100% unless it is exactly that."""
    if math.isnan(share):
        return "-"
    distance = 100 * min(share, 1 - share)
    decimals = max(1, 1 - math.floor(math.log10(distance))) if distance > 0 else 0
    return f"{100 * share:.{decimals}f}%"


def duration(seconds: float) -> str:
    for unit, length in ("µs", 1e-6), ("ms", 1e-3):
        if seconds < 999 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.3g} s" if seconds < 999 else f"{seconds:,.0f} s"
