"""A worker's job: turn a range of a request's rows into CSV text and totals."""

import threading
import time
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.outcome import Outcome
from automata.tables.limits import TABULATED_SIZES
from experiments.batch.cases import Case
from experiments.batch.request import Request
from experiments.batch.tables import case_text
from experiments.batch.totals import Totals
from experiments.measuring.gauge import Gauge
from experiments.measuring.sums import Readings
from strategies.running.results import FIGURES
from strategies.running.run import Run
from strategies.running.series import Results, Series

_MOST_CUT_CACHES = 3  # a case with large tiles has one, of up to 64 MB
_OUTCOME_NAMES = np.array([outcome.name.lower() for outcome in Outcome], object)
_OUTCOME, _PROPER_VISITS = FIGURES.index("outcome"), FIGURES.index("proper_visits")


class Chunk(NamedTuple):
    rows: range
    text: bytes
    totals: dict[int, Totals]  # by case

    @property
    def nbytes(self) -> int:
        readings = (each.readings for each in self.totals.values())
        return len(self.text) + sum(each.nbytes for each in readings if each)


class Worker:
    """For one thread. It keeps each case ready between chunks."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.stop = threading.Event()
        self._series: dict[Case, Series | Gauge] = {}

    def prepare(self) -> None:
        """Check every case and compile its code, which other processes then find in the cache."""
        for case in self.request.cases:
            self._series_for(case).prepare()

    def work(self, rows: range) -> Chunk:
        request, cases = self.request, len(self.request.cases)
        lines, totals = [""] * len(rows), {}
        for place, row in enumerate(rows[:cases]):
            first_run, index = divmod(row, cases)
            case, first_seed = request.cases[index], request.seed + first_run
            seeds = range(first_seed, first_seed + len(rows[place::cases]))
            series, started = self._series_for(case), time.thread_time()
            parts: Iterable[tuple[Results, Readings | None, Array]]
            if isinstance(series, Gauge):
                parts = series.run(seeds, self.stop)
            else:
                parts = [(series.run(seeds, self.stop), None, np.empty(0, int))]
            own_lines, totals[index] = [], Totals.none(request.size)
            for results, readings, fluxes in parts:
                more: list[Any] = fluxes.T.tolist() * request.records_flux
                own_lines += _lines(case_text(request, case), results, more)
                totals[index] += _totals(results, readings)
            totals[index].seconds = time.thread_time() - started
            if not self.stop.is_set():
                lines[place::cases] = own_lines
        return Chunk(rows, "".join(lines).encode(), totals)

    def _series_for(self, case: Case) -> Series | Gauge:
        if case not in self._series:
            request = self.request
            if request.size not in TABULATED_SIZES and len(self._series) >= _MOST_CUT_CACHES:
                self._series.popitem()
            board, strategy = request.tiling(case.board), request.strategy(case.strategy)
            run = Run(board, strategy, **asdict(request.options_for(case)))
            run.strategy = case.strategy  # for its errors
            if settings := request.measuring:
                observers = settings.observers(request.code, request.objects)
                self._series[case] = Gauge(run, settings, observers)
            else:
                self._series[case] = Series(run)
        return self._series[case]


def _lines(start: str, results: Results, more_columns: list[list[int]]) -> list[str]:
    columns = results.figures.T.tolist() + more_columns
    columns[_OUTCOME] = _OUTCOME_NAMES[results.figures[:, _OUTCOME]].tolist()
    text, length = results.pictures.tobytes().decode(), results.pictures.shape[1]
    columns.append([text[start : start + length - 1] for start in range(0, len(text), length)])
    line = start.replace("%", "%%") + ",%s" * len(columns) + "\n"
    return [line % row for row in zip(*columns, strict=True)]


def _totals(results: Results, readings: Readings | None) -> Totals:
    outcomes = np.bincount(results.figures[:, _OUTCOME], minlength=len(Outcome))
    visits = results.figures[:, _PROPER_VISITS]
    solved = int((visits > 0).sum())
    return Totals(outcomes, results.tallies(), solved, int(visits.sum()), readings=readings)
