"""Confidence intervals, and how numbers are written."""

import math
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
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


@dataclass
class Ratio:
    """The sum of `y` over the sum of `n`, where each run gives one of each."""

    runs: int = 0
    y: int = 0
    n: int = 0
    yy: int = 0
    yn: int = 0
    nn: int = 0

    def add(self, ys: list[int], ns: list[int]) -> None:
        self.runs, self.y, self.n = self.runs + len(ys), self.y + sum(ys), self.n + sum(ns)
        self.yy += sum(map(mul, ys, ys))
        self.yn += sum(map(mul, ys, ns))
        self.nn += sum(map(mul, ns, ns))

    @property
    def scatter(self) -> float:
        """The sum of `(y - ratio * n)²`, free of rounding until the end."""
        ratio = Fraction(self.y) / self.n
        return float(self.yy - 2 * ratio * self.yn + ratio**2 * self.nn)

    def estimate(self) -> tuple[float, float]:
        """The ratio and its standard error. NaN stands for what is not known."""
        if not self.n:
            return math.nan, math.nan
        variance = self.scatter * self.runs / (self.runs - 1) if self.runs > 1 else math.nan
        return float(self.y / self.n), math.sqrt(variance) / self.n


def percent(share: float) -> str:
    """Never rounded to 0% or 100% unless it is exactly that."""
    if math.isnan(share):
        return "-"
    distance = 100 * min(share, 1 - share)
    decimals = max(1, 1 - math.floor(math.log10(distance))) if distance > 0 else 0
    return f"{100 * share:.{decimals}f}%"


def with_error(mean: float, error: float) -> str:
    """As far as the error's second digit."""
    if not error > 0:
        return "-" if math.isnan(mean) else f"{mean:.6g}"
    decimals = 1 - math.floor(math.log10(error))
    if not -6 <= decimals <= 8:
        return f"{mean:.6g} ± {error:.2g}"
    return f"{mean:,.{max(decimals, 0)}f} ± {error:,.{max(decimals, 0)}f}"


def duration(seconds: float) -> str:
    for unit, length in ("µs", 1e-6), ("ms", 1e-3):
        if seconds < 999 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.3g} s" if seconds < 999 else f"{seconds:,.0f} s"
