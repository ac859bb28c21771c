"""The CSV files of a batch folder."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from automata.tables.shapes import shapes
from experiments.batch.request import Request
from experiments.batch.totals import Totals
from strategies.running.results import RESULT_KEYS, Moment, Tally

_SHAPE_COLUMNS = {
    f"{prefix}_{name}": (moment, tally)
    for prefix, moment in (("end", Moment.END), ("step", Moment.STEPS))
    for name, tally in zip(("share", "duplicated", "missing"), Tally, strict=False)
}


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def run_columns(size: int) -> list[str]:
    return [*RESULT_KEYS[:-1], *shapes(size), RESULT_KEYS[-1]]


def shapes_csv(request: Request, totals: list[Totals]) -> str:
    rows: list[list[object]] = [["board", "strategy", "shape", *_SHAPE_COLUMNS]]
    for case, total in zip(request.cases, totals, strict=True):
        columns = [map(_share, total.shares(*each)) for each in _SHAPE_COLUMNS.values()]
        rows += [[*case, *row] for row in zip(shapes(request.size), *columns, strict=True)]
    return csv_text(rows)


def distinct_csv(request: Request, totals: list[Totals]) -> str:
    rows: list[list[object]] = [
        ["board", "strategy", "distinct", "runs", "end_share", "steps", "step_share"]
    ]
    for case, total in zip(request.cases, totals, strict=True):
        columns: list[Iterable[object]] = []
        for moment in Moment:
            columns.append(total.tallies[moment, Tally.DISTINCT])
            columns.append(map(_share, total.shares(moment, Tally.DISTINCT)))
        rows += [[*case, count, *row] for count, row in enumerate(zip(*columns, strict=True))]
    return csv_text(rows)


def _share(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.6g}"
