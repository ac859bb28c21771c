"""The experiments of knoxa's article "Pentominoes", repeated, with each claim put to a test.

Vague words are read as ranges: "about" as within a factor of 1.5, "fairly common" as 1% or more,
"often" or "without much trouble" as 10% or more, "a few thousand" as 5,000, and "either result
happens" as in at least half of the runs.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean, stdev
from tempfile import mkdtemp
from typing import NamedTuple

from automata.model.outcome import Outcome
from automata.tables.shapes import shapes
from experiments.batch.folder import Folder
from experiments.batch.request import Request
from experiments.batch.running import run_batch
from experiments.statistics import Z_95, Share, percent
from strategies.running.results import Moment, Tally
from strategies.running.run import Run

NEAR_MISS = "LLXPPPVVVZ/LXXXPPVZZZ/LNXUUXVZWY/LNTUXXXWWY/NNTUUXWWYY/NTTTIIIIIY"

_LIMIT, _FEW_THOUSAND = 10_000, 5000
_LOOP_STEPS, _SHORT_LOOP = 2000, 20  # a loop: at most 20 tilings in 2,000 more moves


Findings = Iterator[tuple[str, str, str]]
"""The claims about one strategy, without its name."""


class Claim(NamedTuple):
    experiment: str
    article: str
    measured: str
    verdict: str


@dataclass(frozen=True)
class Laboratory:
    seed: int
    scale: float
    """Multiplies every sample's size."""
    jobs: int | None
    progress: Callable[[int, int], None]
    scratch: Path
    """A folder for the batches."""

    def claims(self) -> Iterator[Claim]:
        for strategy, findings in {
            "form": self._formation(),
            "place": self._placement(),
            "uniform": self._uniform(),
            "duplicates": self._duplicates(),
            "duplicates:keep=X": self._keeping_x(),
        }.items():
            yield from (Claim(strategy, *each) for each in findings)
        (totals,) = self._batch(NEAR_MISS, "duplicates", 4000, limit=100).totals
        away = Share(int(totals.outcomes[Outcome.LIMIT]), totals.runs)
        claim = "wanders away from that near miss"
        yield Claim("duplicates", claim, f"{away} unsolved after 100", _within(away, 0.1, 1))

    def _formation(self) -> Findings:
        folder = self._batch("6x10", "form", 4_000_000)
        for distinct, claim, rates in (
            (10, "10 shapes about once in 1,000", (1 / 1500, 1 / 667)),
            (11, "11 once in 30,000 to 40,000", (1 / 40_000, 1 / 30_000)),
            (12, "12 never in 800,000", Share(0, 800_000).interval),
        ):
            share = _ending_with(distinct, folder)
            yield claim, _odds(share), _within(share, *rates)

    def _placement(self) -> Findings:
        (totals,) = self._batch("6x10", "place", 2000, limit=1000, keep_going=True).totals
        by_tiles = totals.tallies[Moment.STEPS, Tally.DISTINCT].tolist()
        solved, close = Share(by_tiles[12], totals.steps), Share(sum(by_tiles[10:12]), totals.steps)
        verdict = _within(solved, 1 / 30_000, 1 / 20_000)
        yield "solves once in 20,000 to 30,000", _odds(solved), verdict
        yield "10 or 11 tiles fairly common", str(close), _within(close, 0.01, 1)

    def _uniform(self) -> Findings:
        (totals,) = self._batch("6x10", "uniform", 2000, limit=100_000).totals
        none = Share(totals.runs - totals.solved, totals.runs)
        yield "no solution in 100,000 moves", f"none in {none} of runs", _within(none, 0.5, 1)
        shares = dict(zip(shapes(5), totals.shares(Moment.STEPS, Tally.COPIES), strict=True))
        rarest, *_, commonest = sorted(shares, key=shares.__getitem__)
        seen = ", ".join(f"{name} {percent(shares[name])}" for name in (commonest, rarest))
        yield "P is commonest, X rarest", f"{seen} of tiles", _verdict(commonest + rarest == "PX")

    def _duplicates(self) -> Findings:
        rows = self._plain.rows()
        quick = _share(row["proper_visits"] and row["steps"] <= _FEW_THOUSAND for row in rows)
        yield "often solves", f"{quick} within 5,000", _within(quick, 0.1, 1)
        at_limit = [row for row in rows if row["outcome"] == "limit"]
        unsolved = at_limit[: self._scaled(2000)]
        loops = _share(_is_in_short_loop(row["tiling"], row["seed"]) for row in unsolved)
        yield "sometimes circles in a short loop", f"{loops} of unsolved runs", _seen(loops)
        # In the article's favour, a loop counts even if it began later.
        either = Share(quick.hits + loops.hits * len(at_limit) // max(loops.trials, 1), len(rows))
        verdict = _within(either, 0.5, 1)
        yield "does either within a few thousand moves", f"{either} within 5,000", verdict
        for board in "5x12", "4x15":
            solved = _solved(self._batch(board, "duplicates", 2000, limit=_LIMIT))
            verdict = _within(solved, 0.1, 1)
            yield f"{board} solves without much trouble", f"{solved} within 10,000", verdict
        narrow = _solved(self._batch("3x20", "duplicates", 4000, limit=8124))
        verdict = _within(narrow, 0, 0.5) if narrow.hits else _seen(narrow)
        yield "3x20 fails, then solves in 8,124 moves", f"{narrow} within 8,124", verdict

    def _keeping_x(self) -> Findings:
        kept = self._batch("6x10", "duplicates:keep=X", 4000, limit=_LIMIT)
        ours, theirs = _solved(kept), _solved(self._plain)
        yield "fewer solutions", f"{ours} against {theirs}", _below(ours.interval, theirs.interval)
        ours, theirs = _ending_with(11, kept), _ending_with(11, self._plain)
        verdict = _below(theirs.interval, ours.interval)
        yield "more endings at 11 shapes", f"{ours} against {theirs}", verdict
        (sooner, reach), (later, other) = _mean_steps(kept), _mean_steps(self._plain)
        measured = f"{sooner:,.0f} ± {reach:,.0f} steps against {later:,.0f} ± {other:,.0f}"
        verdict = _below((sooner - reach, sooner + reach), (later - other, later + other))
        yield "ends sooner", measured, verdict
        early = _share(
            row["outcome"] == "stuck" and row["distinct"] == 11 and row["steps"] <= 78
            for row in kept.rows()
        )
        yield "a near miss after 78 moves", f"{early} stop on one by then", _seen(early)

    @cached_property
    def _plain(self) -> Folder:
        return self._batch("6x10", "duplicates", 4000, limit=_LIMIT)

    def _batch(
        self, board: str, strategy: str, runs: int, limit: int = 0, keep_going: bool = False
    ) -> Folder:
        request = Request.of(
            [board], [strategy], self._scaled(runs), self.seed, limit=limit, keep_going=keep_going
        )
        path = Path(mkdtemp(dir=self.scratch))
        return run_batch(request, path, jobs=self.jobs, progress=self.progress)

    def _scaled(self, runs: int) -> int:
        return max(round(runs * self.scale), 2)


def _verdict(holds: bool) -> str:
    return "agrees" if holds else "differs"


def _within(share: Share, low: float, high: float) -> str:
    """Whether the measured interval meets the claimed range."""
    return _verdict(share.interval[0] <= high and share.interval[1] >= low)


def _below(lower: tuple[float, float], higher: tuple[float, float]) -> str:
    overlap = lower[1] >= higher[0] and higher[1] >= lower[0]
    return "undecided" if overlap else _verdict(lower < higher)


def _seen(share: Share) -> str:
    return "agrees" if share.hits else "not seen"


def _odds(share: Share) -> str:
    low, high = share.interval
    if share.hits == 0:
        return f"never in {share.trials:,}"
    value, best, worst = (f"{float(f'{1 / each:.3g}'):,.0f}" for each in (share.value, high, low))
    return f"once in {value} ({best} to {worst})"


def _share(events: Iterable[object]) -> Share:
    happened = [*map(bool, events)]
    return Share(sum(happened), len(happened))


def _ending_with(distinct: int, folder: Folder) -> Share:
    runs = folder.totals[0].tallies[Moment.END, Tally.DISTINCT]
    return Share(int(runs[distinct]), folder.rows_done)


def _solved(folder: Folder) -> Share:
    return Share(folder.totals[0].solved, folder.rows_done)


def _mean_steps(folder: Folder) -> tuple[float, float]:
    """The mean, and the half-width of its 95% interval."""
    steps = [row["steps"] for row in folder.rows()]
    return fmean(steps), Z_95 * stdev(steps) / math.sqrt(len(steps))


def _is_in_short_loop(tiling: str, seed: int) -> bool:
    run = Run(tiling, "duplicates", seed, limit=_LOOP_STEPS)
    visited = set()
    for _ in run:
        visited.add(run.tiling)
        if len(visited) > _SHORT_LOOP:
            return False
    return run.outcome == "limit"
