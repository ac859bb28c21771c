"""What a batch found, case by case, and its tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from pathlib import Path

from automata.model.outcome import Outcome
from automata.tables.shapes import shapes
from experiments.batch.cases import Case
from experiments.batch.folder import Folder
from experiments.batch.summary import (
    Table,
    decay_table,
    heading,
    measures_table,
    moments_table,
    summary_table,
)
from experiments.batch.totals import Totals
from experiments.measuring.measurement import Measurement
from experiments.report.digest import Digest, digest
from experiments.statistics import percent, with_error
from strategies.running.results import Moment, Tally

SHAPE_TALLIES = {
    Tally.COPIES: "share of tiles",
    Tally.DUPLICATED: "duplicated",
    Tally.MISSING: "missing",
}
MOMENTS = {Moment.END: "at the end of runs", Moment.STEPS: "over all steps"}
MOST_SHAPE_COLUMNS = 35

_QUANTILES = (0.25, 0.5, 0.75, 0.9)
_MOST_COLUMNS = 12
_EXTREMES = 3


@dataclass(frozen=True)
class Finding:
    case: Case
    board: str
    """Its short name."""
    totals: Totals
    digest: Digest
    limit: int
    measurement: Measurement | None

    @property
    def name(self) -> str:
        return f"{self.board}, {self.case.rule}"

    @property
    def measured(self) -> Measurement:
        assert self.measurement
        return self.measurement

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
        request, digests, found = folder.request, digest(folder, progress), []
        for case, totals, seen in zip(request.cases, folder.totals, digests, strict=True):
            board, measured = request.label(case.board), folder.measurements.get(case)
            found.append(Finding(case, board, totals, seen, request.limit(case), measured))
        return cls(folder, [finding for finding in found if finding.totals.runs])

    @property
    def shapes(self) -> list[str]:
        return list(shapes(self.folder.request.size))

    def notes(self) -> list[str]:
        request, notes = self.folder.request, []
        if not self.folder.finished:
            done = f"{self.folder.rows_done:,} of {request.rows:,} runs"
            notes.append(f"This batch is unfinished: the report covers {done}.")
        if request.options.keep_going:
            notes.append(
                "Runs walked on through solutions, so only those at their ends are known. A visit "
                "is any arrival at a solution, even at the one just left, so steps/visit does not "
                "tell how soon a strategy finds one."
            )
        measured = self.folder.measurements.values()
        if any(
            each.moments("proper").runs < each.readings.built_in.n_powers[0] for each in measured
        ):
            notes.append(
                "Some runs were made for a folder of format 2, which kept no moments or sectors. "
                "Those figures rest on the other runs alone; a new folder would have them all."
            )
        return notes + self.folder.warnings

    @cached_property
    def tables(self) -> dict[str, list[Table]]:
        """By the title of their section."""
        request, tables = self.folder.request, {}
        if request.measuring:
            tables["Measures"] = [measures_table(self.folder)]
            tables["Moments"] = [moments_table(self.folder)]
            if (decay := decay_table(self.folder)).rows:
                tables["Decay"] = [decay]
            tables["Shapes after the burn-in"] = [self._measured_shapes()]
        tables["Outcomes"] = [summary_table(self.folder)]
        if not request.options.keep_going:
            header = [f"{share:.0%} solved" for share in _QUANTILES]
            tables["Steps to a solution"] = [self._table(header, self._quantiles)]
        if duplicates := _joined(map(self._duplicates_table, by_board(self.cases))):
            tables["Duplicates at the end of runs"] = duplicates
        header = ["runs ending on one", "different", "found once", "commonest"]
        tables["Solutions, up to symmetry"] = [self._table(header, _solution_counts)]
        for moment, when in MOMENTS.items():
            if (table := self._shapes_table(moment)).rows:
                tables[f"Shapes {when}"] = [table]
        return tables

    def _table(self, header: list[str], figures: Callable[[Finding], list[str]]) -> Table:
        rows = ((each.case, figures(each)) for each in self.cases)
        return Table.by_case(self.folder.request, header, rows)

    def _quantiles(self, finding: Finding) -> list[str]:
        totals, limit = finding.totals, finding.limit
        could_be = (totals.solved + totals.outcomes[Outcome.LIMIT]) / totals.runs
        curve = finding.solved_within()
        return [
            next(
                (f"{min(steps, limit):,}" for steps, share in curve if share >= quantile),
                f"> {limit:,}" if could_be >= quantile else "-",
            )
            for quantile in _QUANTILES
        ]

    def _duplicates_table(self, cases: list[Finding]) -> Table:
        """For the cases of one board."""
        seen = [value for finding in cases for value in finding.digest.by_duplicates]
        width = (max(seen) - min(seen)) // _MOST_COLUMNS + 1
        bins = [range(low, low + width) for low in range(min(seen), max(seen) + 1, width)]

        def shares(finding: Finding) -> list[str]:
            counts = (sum(finding.digest.by_duplicates[value] for value in each) for each in bins)
            return [percent(count / finding.totals.runs) for count in counts]

        header = [f"{each[0]} to {each[-1]}" if width > 1 else str(each[0]) for each in bins]
        return Table.by_case(self.folder.request, header, ((f.case, shares(f)) for f in cases))

    def _shapes_table(self, moment: Moment) -> Table:
        request, names, rows = self.folder.request, self.shapes, []
        decimals = 1 if len(names) <= MOST_SHAPE_COLUMNS else 2
        for finding in self.cases:
            if finding.totals.tallies[moment, Tally.COPIES].any():
                start = heading(request, finding.case)
                for tally, name in SHAPE_TALLIES.items():
                    shares = (100 * finding.totals.shares(moment, tally)).tolist()
                    cells = _shape_cells(names, shares, [f"{s:.{decimals}f}" for s in shares])
                    rows.append([*start, name, *cells])
                    start = [""] * len(start)
        header = [*request.case_columns, "%", *_shape_header(names)]
        return Table(header, rows, len(request.case_columns) + 1)

    def _measured_shapes(self) -> Table:
        def cells(finding: Finding) -> list[str]:
            found = [finding.measured.estimates[name] for name in self.shapes]
            texts = [with_error(100 * each.mean, 100 * each.error) for each in found]
            return _shape_cells(self.shapes, [each.mean for each in found], texts)

        return self._table([f"% {name}" for name in _shape_header(self.shapes)], cells)


def by_board(cases: list[Finding]) -> list[list[Finding]]:
    return [list(own) for _, own in groupby(cases, lambda each: each.case.board)]


def _shape_header(names: list[str]) -> list[str]:
    return names if len(names) <= MOST_SHAPE_COLUMNS else ["highest", "median", "lowest"]


def _shape_cells(names: list[str], values: list[float], texts: list[str]) -> list[str]:
    """Of many shapes a table has only the extremes, and the CSV files all."""
    if len(names) <= MOST_SHAPE_COLUMNS:
        return texts
    order = sorted(range(len(values)), key=lambda n: -values[n])
    parts = order[:_EXTREMES], [order[len(order) // 2]], order[-_EXTREMES:]
    return [", ".join(f"{names[each]} {texts[each]}" for each in part) for part in parts]


def _joined(tables: Iterable[Table]) -> list[Table]:
    """Those with the same header become one."""
    groups = (list(group) for _, group in groupby(tables, lambda each: each.header))
    return [same[0]._replace(rows=[row for each in same for row in each.rows]) for same in groups]


def _solution_counts(finding: Finding) -> list[str]:
    runs = [example.runs for example in finding.digest.solutions.values()]
    bound = "at least " * bool(finding.digest.unlisted)
    counts = len(runs), runs.count(1), max(runs, default=0)
    return [f"{sum(runs) + finding.digest.unlisted:,}", *(f"{bound}{count:,}" for count in counts)]
