"""A worker's job: turn a range of a request's rows into CSV text and totals."""

import threading
import time
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from automata.model.outcome import Outcome
from experiments.batch.request import Case, Request
from experiments.batch.tables import csv_text
from experiments.batch.totals import Totals
from strategies.running.results import FIGURES
from strategies.running.run import Run
from strategies.running.series import Results, Series

_OUTCOME_NAMES = np.array([outcome.name.lower() for outcome in Outcome], object)
_OUTCOME, _PROPER_VISITS = FIGURES.index("outcome"), FIGURES.index("proper_visits")


class Chunk(NamedTuple):
    rows: range
    text: bytes
    totals: dict[int, Totals]  # by case


class Worker:
    """For one thread. It keeps each case ready between chunks."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.stop = threading.Event()
        self._series: dict[Case, Series] = {}

    def prepare(self) -> None:
        """Check every case and compile its code, which other processes then find in the cache."""
        for case in self.request.cases:
            self._series_for(case).run(range(0), self.stop)

    def work(self, rows: range) -> Chunk:
        request, cases = self.request, len(self.request.cases)
        lines, totals = [""] * len(rows), {}
        for place, row in enumerate(rows[:cases]):
            first_run, case = divmod(row, cases)
            series = self._series_for(request.cases[case])
            first_seed, started = request.seed + first_run, time.thread_time()
            results = series.run(range(first_seed, first_seed + len(rows[place::cases])), self.stop)
            totals[case] = _totals(results, time.thread_time() - started)
            lines[place::cases] = _lines(request.cases[case], results)
        return Chunk(rows, "".join(lines).encode(errors="replace"), totals)

    def _series_for(self, case: Case) -> Series:
        if case not in self._series:
            board, strategy = self.request.tiling(case.board), self.request.strategy(case.strategy)
            run = Run(board, strategy, **asdict(self.request.options))
            run.strategy = case.strategy  # for its errors
            self._series[case] = Series(run)
        return self._series[case]


def _lines(case: Case, results: Results) -> list[str]:
    columns = results.figures.T.tolist()
    columns[_OUTCOME] = _OUTCOME_NAMES[results.figures[:, _OUTCOME]].tolist()
    text, length = results.pictures.tobytes().decode(), results.pictures.shape[1]
    columns.append([text[start : start + length - 1] for start in range(0, len(text), length)])
    start = csv_text([case]).removesuffix("\n").replace("%", "%%")
    line = start + ",%s" * len(columns) + "\n"
    return [line % row for row in zip(*columns, strict=True)]


def _totals(results: Results, seconds: float) -> Totals:
    outcomes = np.bincount(results.figures[:, _OUTCOME], minlength=len(Outcome))
    visits = results.figures[:, _PROPER_VISITS]
    return Totals(outcomes, results.tallies(), int((visits > 0).sum()), int(visits.sum()), seconds)
