"""The tables of a measured batch, without the columns that name a case."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from experiments.measuring.flux import FLUX_COLUMNS
from experiments.measuring.measurement import Measurement
from experiments.measuring.moments import Moments

Rows = Iterator[tuple[object, ...]]


class MeasuredTable(NamedTuple):
    columns: tuple[str, ...]
    rows: Callable[[Measurement], Rows]
    is_optional: bool = False
    """Then it is saved only if it has rows."""


def _measures(found: Measurement) -> Rows:
    for quantity, estimate in found.estimates.items():
        yield quantity, estimate.mean, estimate.error, estimate.tau


def _moments(found: Measurement) -> Rows:
    for quantity in found.estimates:
        heat = found.specific_heat() if quantity == "duplicates" else (math.nan, math.nan)
        yield quantity, *found.moments(quantity), *heat


def _arrays(found: Measurement) -> Rows:
    for quantity, (means, errors) in found.arrays.items():
        for index in np.ndindex(means.shape):
            place = index[0] if len(index) == 1 else " ".join(map(str, index))
            yield quantity, place, float(means[index]), float(errors[index])


def _decay(found: Measurement) -> Rows:
    for quantity, figures in found.decay.items():
        for row in zip(found.generations, *figures.tolist(), strict=True):
            yield quantity, *row


def _series(found: Measurement) -> Rows:
    for quantity, (steps, means) in found.series().items():
        for step, mean in zip(steps.tolist(), means.tolist(), strict=True):
            yield quantity, step, mean


def _duplicates(found: Measurement) -> Rows:
    all_steps = found.steps
    for duplicates, steps in found.duplicates().items():
        yield duplicates, steps, steps / all_steps


def _transitions(found: Measurement) -> Rows:
    transitions = sorted(found.transitions())
    all_moves = sum(moves for _, _, moves in transitions)
    for before, after, moves in transitions:
        yield " ".join(before), " ".join(after), moves, moves / all_moves


def _heat(found: Measurement) -> Rows:
    side, _, squares = found.bins
    used = (squares > 0) & (found.steps > 0)
    places = np.column_stack([np.argwhere(used) * side + 1, squares[used]]).tolist()
    for shape, shares in found.heat().items():
        for place, share in zip(places, shares[used].tolist(), strict=True):
            yield shape, *place, share


MEASURED_TABLES = {
    "measures": MeasuredTable(("quantity", "mean", "error", "tau"), _measures),
    "moments": MeasuredTable(
        ("quantity", *Moments._fields, "specific_heat", "specific_heat_error"), _moments
    ),
    "sectors": MeasuredTable(
        (*FLUX_COLUMNS, "quantity", "runs", "mean", "error"), Measurement.sectors, True
    ),
    "arrays": MeasuredTable(("quantity", "index", "mean", "error"), _arrays, True),
    "decay": MeasuredTable(("quantity", "step", "mean", "error"), _decay, True),
    "series": MeasuredTable(("quantity", "step", "mean"), _series),
    "duplicates": MeasuredTable(("duplicates", "steps", "share"), _duplicates),
    "transitions": MeasuredTable(("before", "after", "count", "share"), _transitions),
    "heat": MeasuredTable(("shape", "row", "col", "squares", "share"), _heat),
}
