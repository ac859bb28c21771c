"""What a batch found, case by case, and its tables."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from automata.model.outcome import Outcome
from automata.tables.shapes import shapes
from experiments.batch.folder import Folder
from experiments.batch.request import Case
from experiments.batch.summary import Table, heading, summary_table
from experiments.batch.totals import Totals
from experiments.report.digest import Digest, digest
from experiments.statistics import percent
from strategies.running.results import Moment, Tally

SHAPE_TALLIES = {
    Tally.COPIES: "share of tiles",
    Tally.DUPLICATED: "duplicated",
    Tally.MISSING: "missing",
}
MOMENTS = {Moment.END: "at the end of runs", Moment.STEPS: "over all steps"}

_QUANTILES = (0.25, 0.5, 0.75, 0.9)
_MOST_COLUMNS = 12


@dataclass(frozen=True)
class Finding:
    case: Case
    board: str
    """Its short name."""
    totals: Totals
    digest: Digest

    def solved_within(self) -> list[tuple[int, float]]:
        """The share of runs solved within each number of steps.

        Runs at the limit are censored there. All share that one limit, so this is the Kaplan-Meier
        estimate, and it says nothing of later steps. A stuck run is never solved.
        """
        steps = sorted(self.digest.solved_by_steps)
        solved = accumulate(self.digest.solved_by_steps[each] for each in steps)
        return [(each, count / self.totals.runs) for each, count in zip(steps, solved, strict=True)]


@dataclass(frozen=True)
class Findings:
    folder: Folder
    cases: list[Finding]
    """Those that have a finished run."""

    @classmethod
    def of(cls, path: Path, progress: Callable[[int, int], None]) -> "Findings":
        folder = Folder.open(path)
        columns = zip(folder.request.cases, folder.totals, digest(folder, progress), strict=True)
        label = folder.request.label
        found = [Finding(case, label(case.board), totals, seen) for case, totals, seen in columns]
        return cls(folder, [finding for finding in found if finding.totals.runs])

    def notes(self) -> list[str]:
        request, notes = self.folder.request, []
        if not self.folder.finished:
            done = f"{self.folder.rows_done:,} of {request.rows:,} runs"
            notes.append(f"This batch is unfinished: the report covers {done}.")
        if request.options.keep_going:
            notes.append("Runs walked on through solutions, so only those at their ends are known.")
        return notes

    def tables(self) -> dict[str, Table]:
        """By title."""
        tables = {"Outcomes": summary_table(self.folder)}
        if not self.folder.request.options.keep_going:
            header = [f"{share:.0%} solved" for share in _QUANTILES]
            tables["Steps to a solution"] = self._table(header, self._quantiles)
        if self.cases:
            tables["Duplicates at the end of runs"] = self._duplicates_table()
        header = ["runs ending on one", "different", "found once", "commonest"]
        tables["Solutions, up to symmetry"] = self._table(header, _solution_counts)
        for moment, when in MOMENTS.items():
            if rows := self._shape_rows(moment):
                names = shapes(self.folder.request.size)
                tables[f"Shapes {when}"] = Table(["board", "strategy", "%", *names], rows, 3)
        return tables

    def _table(self, header: list[str], figures: Callable[[Finding], list[str]]) -> Table:
        rows = [heading(self.folder.request, each.case) + figures(each) for each in self.cases]
        return Table(["board", "strategy", *header], rows)

    def _quantiles(self, finding: Finding) -> list[str]:
        totals, limit = finding.totals, self.folder.request.options.limit or 0
        could_be = (totals.solved + totals.outcomes[Outcome.LIMIT]) / totals.runs
        curve = finding.solved_within()
        return [
            next(
                (f"{min(steps, limit):,}" for steps, share in curve if share >= quantile),
                f"> {limit:,}" if could_be >= quantile else "-",
            )
            for quantile in _QUANTILES
        ]

    def _duplicates_table(self) -> Table:
        seen = [value for finding in self.cases for value in finding.digest.by_duplicates]
        width = (max(seen) - min(seen)) // _MOST_COLUMNS + 1
        bins = [range(low, low + width) for low in range(min(seen), max(seen) + 1, width)]

        def shares(finding: Finding) -> list[str]:
            counts = (sum(finding.digest.by_duplicates[value] for value in each) for each in bins)
            return [percent(count / finding.totals.runs) for count in counts]

        return self._table([f"{b[0]} to {b[-1]}" if width > 1 else str(b[0]) for b in bins], shares)

    def _shape_rows(self, moment: Moment) -> list[list[str]]:
        return [
            [
                *(
                    heading(self.folder.request, finding.case)
                    if tally == Tally.COPIES
                    else ("", "")
                ),
                name,
                *(f"{100 * share:.1f}" for share in finding.totals.shares(moment, tally)),
            ]
            for finding in self.cases
            if finding.totals.tallies[moment, Tally.COPIES].any()
            for tally, name in SHAPE_TALLIES.items()
        ]


def _solution_counts(finding: Finding) -> list[str]:
    runs = [example.runs for example in finding.digest.solutions.values()]
    bound = "at least " * bool(finding.digest.unlisted)
    counts = len(runs), runs.count(1), max(runs, default=0)
    return [f"{sum(runs) + finding.digest.unlisted:,}", *(f"{bound}{count:,}" for count in counts)]
