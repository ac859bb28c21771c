"""The CSV files of a batch folder."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from automata.tables.shapes import shapes
from experiments.batch.cases import Case
from experiments.batch.folder import Folder
from experiments.batch.request import FORMULA_STARTS, Request
from experiments.measuring.measurement import Measurement
from experiments.measuring.tables import MEASURED_TABLES
from strategies.running.results import Moment, Tally

Rows = Iterator[Sequence[object]]
"""The first is the header."""

_SHAPE_COLUMNS = {
    f"{prefix}_{name}": (moment, tally)
    for prefix, moment in (("end", Moment.END), ("step", Moment.STEPS))
    for name, tally in zip(("share", "duplicated", "missing"), Tally, strict=False)
}
_NEEDS_QUOTES = re.compile('[,"\r\n]')
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")

DERIVED_FILES = {f"{name}.csv" for name in ("cases", "shapes", "distinct", *MEASURED_TABLES)}


def csv_text(rows: Iterable[Sequence[object]], digits: int | None = None) -> str:
    """With `digits`, floats are rounded and NaN is left empty.

    The `csv` module will not do, since which cells it quotes depends on the version of Python.
    """

    def cell(value: object) -> str:
        if isinstance(value, str):
            return _text_cell(value)
        if digits and isinstance(value, float):
            return "" if math.isnan(value) else f"{value:.{digits}g}"
        return "" if value is None else str(value)

    return "".join(",".join(map(cell, row)) + "\n" for row in rows)


def case_text(request: Request, case: Case) -> str:
    """How each of a case's rows starts."""
    return csv_text([request.cells(case)]).removesuffix("\n")


def derived_files(folder: Folder) -> Iterator[tuple[str, str]]:
    """The name and text of each file that follows from the totals."""
    if folder.request.format_version > 1:
        yield "cases.csv", csv_text(case_rows(folder.request))
    yield "shapes.csv", csv_text(_shape_rows(folder), 6)
    yield "distinct.csv", csv_text(_distinct_rows(folder), 6)
    for name, table in MEASURED_TABLES.items() if folder.request.measuring else ():
        rows = measured_rows(name, folder.request, folder.measurements)
        text = csv_text(rows, 10 if "error" in str(table.columns) else 6)
        if text.count("\n") > 1 or not table.is_optional:
            yield f"{name}.csv", text


def measured_rows(name: str, request: Request, measurements: dict[Case, Measurement]) -> Rows:
    table = MEASURED_TABLES[name]
    yield [*request.case_columns, *table.columns]
    for case, measurement in measurements.items():
        cells = request.cells(case)
        yield from ([*cells, *row] for row in table.rows(measurement))


def case_rows(request: Request) -> Rows:
    """A column for each parameter. An option that a case's text leaves out is None."""
    boards = {name: request.tiling(name) for name in request.boards}
    fixed, formation, strategy = [], [], []
    for case in request.cases:
        board, spec = boards[case.board], case.spec
        row: dict[str, object] = dict(zip(request.case_columns, request.cells(case), strict=True))
        row |= {"area": board.squares, "rows": board.rows, "cols": board.cols, "size": board.size}
        row |= {"moves": request.options.moves, "limit": request.limit(case)}
        row |= {"burn_in": request.measuring.burn_in} if request.measuring else {}
        fixed.append(row | {"name": str(spec._replace(options={}))})
        formation.append(case.formation_options)
        strategy.append(spec.options)
    columns: dict[str, list[object]] = {}
    for prefix, rows in ("", fixed), ("formation_", formation), ("strategy_", strategy):
        for key in dict.fromkeys(key for each in rows for key in each):
            columns[prefix * (key in columns) + key] = [each.get(key) for each in rows]
    yield list(columns)
    yield from zip(*columns.values(), strict=True)


def _shape_rows(folder: Folder) -> Rows:
    request = folder.request
    yield [*request.case_columns, "shape", *_SHAPE_COLUMNS]
    for case, total in zip(request.cases, folder.totals, strict=True):
        columns = [total.shares(*each) for each in _SHAPE_COLUMNS.values()]
        for row in zip(shapes(request.size), *columns, strict=True):
            yield [*request.cells(case), *row]


def _distinct_rows(folder: Folder) -> Rows:
    request = folder.request
    yield [*request.case_columns, "distinct", "runs", "end_share", "steps", "step_share"]
    for case, total in zip(request.cases, folder.totals, strict=True):
        columns: list[Iterable[object]] = []
        for moment in Moment:
            columns += total.tallies[moment, Tally.DISTINCT], total.shares(moment, Tally.DISTINCT)
        for count, row in enumerate(zip(*columns, strict=True)):
            yield [*request.cells(case), count, *row]


@lru_cache(maxsize=1024)
def _text_cell(text: str) -> str:
    if text.startswith(FORMULA_STARTS) and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    if not text.isascii():  # a file's name may hold bytes that are not UTF-8
        text = text.encode(errors="backslashreplace").decode()
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
