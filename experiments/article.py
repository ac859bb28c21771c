"""The experiments of knoxa's article "Pentominoes", repeated, with each claim put to a test.

Vague words are read as ranges: "about" as within a factor of 1.5, "fairly common" as 1% or more,
"often" or "without much trouble" as 10% or more, "a few thousand" as 5,000, and "either result
happens" as in at least half of the runs.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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
        yield from self._formation()
        yield from self._placement()
        yield from self._uniform()
        yield from self._duplicates()
        yield from self._near_miss()

    def _formation(self) -> Iterator[Claim]:
        (totals,) = self._batch("6x10", "form", 4_000_000).totals
        ten, eleven, twelve = (
            Share(int(hits), totals.runs)
            for hits in totals.tallies[Moment.END, Tally.DISTINCT][10:]
        )
        yield Claim(
            "form", "10 shapes about once in 1,000", _odds(ten), _within(ten, 1 / 1500, 1 / 667)
        )
        yield Claim(
            "form",
            "11 once in 30,000 to 40,000",
            _odds(eleven),
            _within(eleven, 1 / 40_000, 1 / 30_000),
        )
        yield Claim(
            "form",
            "12 never in 800,000",
            _odds(twelve),
            _within(twelve, *Share(0, 800_000).interval),
        )

    def _placement(self) -> Iterator[Claim]:
        (totals,) = self._batch("6x10", "place", 2000, limit=1000, keep_going=True).totals
        by_tiles = totals.tallies[Moment.STEPS, Tally.DISTINCT]
        solved, close = (
            Share(int(by_tiles[12]), totals.steps),
            Share(int(by_tiles[10:12].sum()), totals.steps),
        )
        yield Claim(
            "place",
            "solves once in 20,000 to 30,000",
            _odds(solved),
            _within(solved, 1 / 30_000, 1 / 20_000),
        )
        yield Claim("place", "10 or 11 tiles fairly common", str(close), _within(close, 0.01, 1))

    def _uniform(self) -> Iterator[Claim]:
        (totals,) = self._batch("6x10", "uniform", 2000, limit=100_000).totals
        unsolved = Share(totals.runs - totals.solved, totals.runs)
        yield Claim(
            "uniform",
            "no solution in 100,000 moves",
            f"none in {unsolved} of runs",
            _within(unsolved, 0.5, 1),
        )
        shares = dict(zip(shapes(5), totals.shares(Moment.STEPS, Tally.COPIES), strict=True))
        rarest, *_, commonest = sorted(shares, key=shares.__getitem__)
        measured = ", ".join(f"{name} {percent(shares[name])}" for name in (commonest, rarest))
        yield Claim(
            "uniform",
            "P is commonest, X rarest",
            f"{measured} of tiles",
            _verdict(commonest + rarest == "PX"),
        )

    def _duplicates(self) -> Iterator[Claim]:
        plain = self._batch("6x10", "duplicates", 4000, limit=_LIMIT)
        rows = plain.rows()
        quick = Share(
            sum(row["proper_visits"] and row["steps"] <= _FEW_THOUSAND for row in rows), len(rows)
        )
        yield Claim("duplicates", "often solves", f"{quick} within 5,000", _within(quick, 0.1, 1))
        at_limit = [row for row in rows if row["outcome"] == "limit"]
        unsolved = at_limit[: self._scaled(2000)]
        loops = Share(
            sum(_is_in_short_loop(row["tiling"], row["seed"]) for row in unsolved), len(unsolved)
        )
        yield Claim(
            "duplicates",
            "sometimes circles in a short loop",
            f"{loops} of unsolved runs",
            _seen(loops),
        )
        # In the article's favour, a loop counts even if it began later.
        looping = loops.hits * len(at_limit) // max(loops.trials, 1)
        either = Share(quick.hits + looping, len(rows))
        yield Claim(
            "duplicates",
            "does either within a few thousand moves",
            f"{either} within 5,000",
            _within(either, 0.5, 1),
        )

        for board in "5x12", "4x15":
            solved = _solved(self._batch(board, "duplicates", 2000, limit=_LIMIT))
            yield Claim(
                "duplicates",
                f"{board} solves without much trouble",
                f"{solved} within 10,000",
                _within(solved, 0.1, 1),
            )
        narrow = _solved(self._batch("3x20", "duplicates", 4000, limit=8124))
        yield Claim(
            "duplicates",
            "3x20 fails, then solves in 8,124 moves",
            f"{narrow} within 8,124",
            _within(narrow, 0, 0.5) if narrow.hits else _seen(narrow),
        )

        yield from self._keeping_x(plain)

    def _keeping_x(self, plain: Folder) -> Iterator[Claim]:
        kept = self._batch("6x10", "duplicates:keep=X", 4000, limit=_LIMIT)
        name, both = "duplicates:keep=X", (kept, plain)
        ours, theirs = map(_solved, both)
        yield Claim(
            name,
            "fewer solutions",
            f"{ours} against {theirs}",
            _below(ours.interval, theirs.interval),
        )
        ours, theirs = (
            Share(int(each.totals[0].tallies[Moment.END, Tally.DISTINCT][11]), each.rows_done)
            for each in both
        )
        yield Claim(
            name,
            "more endings at 11 shapes",
            f"{ours} against {theirs}",
            _below(theirs.interval, ours.interval),
        )
        (sooner, error), (later, other_error) = map(_mean_steps, both)
        measured = f"{sooner:,.0f} ± {error:,.0f} steps against {later:,.0f} ± {other_error:,.0f}"
        verdict = _below(
            (sooner - error, sooner + error), (later - other_error, later + other_error)
        )
        yield Claim(name, "ends sooner", measured, verdict)
        early = Share(
            sum(
                row["outcome"] == "stuck" and row["distinct"] == 11 and row["steps"] <= 78
                for row in kept.rows()
            ),
            kept.rows_done,
        )
        yield Claim(
            name, "a near miss after 78 moves", f"{early} stop on one by then", _seen(early)
        )

    def _near_miss(self) -> Iterator[Claim]:
        (totals,) = self._batch(NEAR_MISS, "duplicates", 4000, limit=100).totals
        away = Share(int(totals.outcomes[Outcome.LIMIT]), totals.runs)
        yield Claim(
            "duplicates",
            "wanders away from that near miss",
            f"{away} unsolved after 100",
            _within(away, 0.1, 1),
        )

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
