"""Variances and Binder cumulants, with errors by the jackknife."""

import math
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array

GROUPS = 64
"""Runs are kept apart by their seed modulo this, so that any number takes the same room."""

_quotient = np.frompyfunc(lambda above, below: float(above / below) if below else math.nan, 2, 1)


class Moments(NamedTuple):
    runs: int = 0
    variance: float = math.nan
    variance_error: float = math.nan
    binder: float = math.nan
    binder_error: float = math.nan


def moments(groups: Array) -> Moments:
    """By group: its runs, and the sums of x⁰, x¹, x² and x⁴ over their samples."""
    groups = groups[groups[:, 0] > 0]
    if not len(groups):
        return Moments()
    whole = groups.sum(0)
    runs, n, total, squares, fourths = np.vstack([whole, whole - groups]).T
    variances = _quotient(n * squares - total * total, n * n).astype(float).clip(min=0)
    binders = 1 - _quotient(n * fourths, 3 * squares * squares).astype(float)
    return Moments(runs[0], *_jackknifed(variances), *_jackknifed(binders))


def _jackknifed(values: Array) -> tuple[float, float]:
    """The first value is of all groups, and each of the others leaves one out."""
    changes = values[1:] - values[0]
    error = math.hypot(*changes - changes.mean()) * math.sqrt(1 - 1 / len(changes))
    return float(values[0]), error
