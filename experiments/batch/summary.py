"""The table that sums up a batch."""

from typing import NamedTuple

import numpy as np

from automata.model.outcome import Outcome
from experiments.batch.folder import Folder
from experiments.batch.request import Case, Request
from experiments.batch.totals import Totals
from experiments.statistics import Share, duration
from strategies.running.results import Moment, Tally


class Table(NamedTuple):
    """The first `words` columns hold words and the others numbers."""

    header: list[str]
    rows: list[list[str]]
    words: int = 2


def summary_table(folder: Folder) -> Table:
    header = ["board", "strategy", "runs", "solved (95% interval)", "stuck", "limit"]
    header += ["distinct", "steps/solution", "time/solution"]
    cases = zip(folder.request.cases, folder.totals, strict=True)
    return Table(header, [heading(folder.request, case) + _figures(each) for case, each in cases])


def summary_json(folder: Folder) -> dict[str, object]:
    return {
        "folder": str(folder.path),
        "seed": folder.request.seed,
        "finished": folder.finished,
        "cases": [
            case._asdict()
            | {key: getattr(totals, key) for key in ("runs", "solved", "steps", "seconds")}
            | {"solved_interval": Share(totals.solved, totals.runs).interval}
            | {each.name.lower(): int(totals.outcomes[each]) for each in Outcome if each}
            for case, totals in zip(folder.request.cases, folder.totals, strict=True)
        ],
    }


def heading(request: Request, case: Case) -> list[str]:
    return [request.label(case.board), case.strategy]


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
