"""The tables that sum up a batch."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from automata.model.outcome import Outcome
from automata.rules.meter import QUANTITIES
from automata.support.words import printable
from experiments.batch.cases import Case
from experiments.batch.folder import Folder
from experiments.batch.request import Request
from experiments.batch.totals import Totals
from experiments.measuring.measurement import Measurement
from experiments.statistics import Share, duration, with_error
from strategies.running.results import Moment, Tally

_MOST_GENERATIONS = 8


class Table(NamedTuple):
    """The first `words` columns hold words and the others numbers."""

    header: list[str]
    rows: list[list[str]]
    words: int

    @classmethod
    def by_case(
        cls, request: Request, header: list[str], rows: Iterable[tuple[Case, list[str]]]
    ) -> "Table":
        named = [[*heading(request, case), *cells] for case, cells in rows]
        return cls([*request.case_columns, *header], named, len(request.case_columns))


def summary_table(folder: Folder) -> Table:
    # A run that walks on comes back to the same solutions, mostly a step after leaving them.
    unit = "visit" if folder.request.options.keep_going else "solution"
    header = ["runs", "solved (95% interval)", "stuck", "limit", "distinct"]
    header += [f"steps/{unit}", f"time/{unit}"]
    rows = [*map(_figures, folder.totals)]
    if any(each.steps and each.outcomes[Outcome.TILED] for each in folder.totals):
        header += ["tiled", "steps/run"]  # a local rule comes to rest without solving
        for row, each in zip(rows, folder.totals, strict=True):
            row += f"{each.outcomes[Outcome.TILED]:,}", f"{each.steps / (each.runs or 1):,.0f}"
    return Table.by_case(folder.request, header, zip(folder.request.cases, rows, strict=True))


def measures_table(folder: Folder) -> Table:
    """Every quantity but the shapes."""
    request, rows = folder.request, []
    names = [*QUANTITIES, *(request.measuring.observed if request.measuring else ())]
    for case, measurement in folder.measurements.items():
        found = measurement.estimates
        tau = found["duplicates"].tau
        cells = [with_error(found[name].mean, found[name].error) for name in names]
        rows.append((case, [*cells, "-" if math.isnan(tau) else f"{tau:,.{int(tau < 10)}f}"]))
    return Table.by_case(request, [*map(printable, names), "tau of duplicates"], rows)


def moments_table(folder: Folder) -> Table:
    rows = []
    for case, found in folder.measurements.items():
        _, *figures = found.moments("duplicates")
        pairs = figures[:2], figures[2:], found.specific_heat()
        rows.append((case, [with_error(*each) for each in pairs]))
    header = ["variance of duplicates", "their Binder cumulant", "specific heat per tile"]
    return Table.by_case(folder.request, header, rows)


def decay_table(folder: Folder) -> Table:
    """At a few generations. It has no rows unless a local rule was measured."""
    request, rows = folder.request, []
    decays = {case: found for case, found in folder.measurements.items() if found.decay}
    last = max(map(request.limit, decays), default=0)
    shown = [4**power for power in range(32) if 4**power <= last][-_MOST_GENERATIONS:]
    for case, found in decays.items():
        for name, figures in found.decay.items():
            known = dict(zip(found.generations, map(with_error, *figures), strict=True))
            rows.append([*heading(request, case), name, *(known.get(each, "-") for each in shown)])
    header = [*request.case_columns, "generation", *(f"{each:,}" for each in shown)]
    return Table(header, rows, len(request.case_columns) + 1)


def summary_json(folder: Folder) -> dict[str, object]:
    request, measured, cases = folder.request, folder.measurements, []
    for case, totals in zip(request.cases, folder.totals, strict=True):
        entry: dict[str, object] = {name: getattr(case, name) for name in request.case_columns}
        entry |= {key: getattr(totals, key) for key in ("runs", "solved", "steps", "seconds")}
        entry["solved_interval"] = Share(totals.solved, totals.runs).interval
        entry |= {each.name.lower(): int(totals.outcomes[each]) for each in Outcome if each}
        if case in measured:
            entry |= _measured_json(measured[case])
        cases.append(entry)
    return {
        "folder": str(folder.path),
        "seed": request.seed,
        "finished": folder.finished,
        "cases": cases,
    }


def heading(request: Request, case: Case) -> list[str]:
    shown = case._replace(board=request.label(case.board), formation=case.formation or "default")
    return [printable(cell) for cell in request.cells(shown)]


def _measured_json(found: Measurement) -> dict[str, object]:
    measures = {}
    for name, each in found.estimates.items():
        figures = {"mean": each.mean, "error": each.error, "tau": each.tau}
        figures |= found.moments(name)._asdict()
        measures[name] = {key: _known(value) for key, value in figures.items() if key != "runs"}
    arrays = {
        name: {"mean": _known(means), "error": _known(errors)}
        for name, (means, errors) in found.arrays.items()
    }
    decay = {
        name: {"step": found.generations, "mean": _known(means), "error": _known(errors)}
        for name, (means, errors) in found.decay.items()
    }
    heat, error = map(_known, found.specific_heat())
    return {
        "warnings": [*found.warnings()],
        "measures": measures,
        "specific_heat": heat,
        "specific_heat_error": error,
        "arrays": arrays,
        "decay": decay,
    }


def _known(values: ArrayLike) -> object:
    """JSON has no NaN."""
    return np.where(np.isnan(values), np.array(None), values).tolist()


def _figures(totals: Totals) -> list[str]:
    """The cost of a solution includes that of the runs that found none."""
    shares, solutions = totals.shares(Moment.END, Tally.DISTINCT), totals.proper_visits
    return [
        f"{totals.runs:,}",
        str(Share(totals.solved, totals.runs)),
        f"{totals.outcomes[Outcome.STUCK]:,}",
        f"{totals.outcomes[Outcome.LIMIT]:,}",
        f"{shares @ np.arange(len(shares)):.2f}" if totals.runs else "-",
        f"{totals.steps / solutions:,.0f}" if solutions else "-",
        duration(totals.seconds / solutions) if solutions else "-",
    ]
