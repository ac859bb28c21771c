"""Estimating the number of solutions, by sequential Monte Carlo.

A *repeat* lays pieces as the search does, but follows only a sample of the partial packings. One
that is kept with probability p stands for 1/p as many, so each repeat's count is right on average.
The spread of independent repeats gives the error.
"""

import math
from collections import defaultdict, deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count
from threading import Event
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.kit import any_tiles
from automata.support.words import count_of
from tilepack.budget import Budget, OutOfBudget
from tilepack.count.branching import Packings, branch, lay, layout_of, new_branches
from tilepack.count.guide import Guide
from tilepack.puzzle.numbering import Puzzle

# A repeat is worth more than its cost in smaller ones, so each has a larger sample than the last.
_FIRST_SAMPLE, _GROWTH, _LARGEST_SAMPLE = 128, 1.05, 1 << 17
_SMALLEST_SHARE = 1 / 6  # of the last sample, for a repeat to count
_LEARNING_REPEATS = 16
_UNTRAINED_REPEATS = 12  # their counts are too wild to tell an error from
_FEWEST_REPEATS = 16
_LARGEST_RELATIVE_ERROR = 0.25  # beyond it, rare large repeats are likely to have been missed
# Few packings can take just the last few pieces, so the sample widens for those.
_LAST_PIECES, _MOST_WIDENING = 22, 16
_BRANCHES_PER_CALL = 1 << 19
_BYTES_PER_REPEAT, _BYTES_PER_BRANCH = 300e6, 60


@dataclass(frozen=True)
class Estimate:
    log10: float | None = None
    """Of the number of solutions. None if none was found."""
    error: float | None = None
    """The standard error of `log10`. None if there is too little to go on."""
    exact: bool = False
    """Whether nothing had to be left to chance. Only then does finding none show there is none."""
    repeats: int = 0
    seed: int = 0

    def __str__(self) -> str:
        if self.log10 is None and self.exact:
            return "There is no solution."
        if self.log10 is None:
            return "There is too little to go on: no solution was found, but there may be many."
        number = Decimal(10) ** Decimal(self.log10)
        if self.error is None:
            return f"There is too little to go on: perhaps {number:.1g} solutions, or far more."
        if self.exact:
            whole = count_of(round(number), "solution")  # past 12 digits, floats have rounded it
            return f"{whole if number < 1e12 else f'{number:.9e} solutions'}; all were counted."
        digits = min(max(-math.floor(math.log10(self.error or 1e-9)), 1), 9)
        figure = f"{number:,.{int(number < 100)}f}" if number < 1e6 else f"{number:.{digits}e}"
        return (
            f"About {figure} solutions, with a standard error of {self.error * math.log(10):.2%} "
            f"(log10 {self.log10:.{digits + 1}f} ± {self.error:.{digits + 1}f})."
        )


class Repeat(NamedTuple):
    sample: int
    log_count: float
    is_exact: bool


class Estimator:
    """The seed fixes each repeat. The time and the cores decide only how many there are."""

    def __init__(self, puzzle: Puzzle, seed: int, is_ruled_out: bool = False) -> None:
        self._puzzle, self._seed, self._layout = puzzle, seed, layout_of(puzzle)
        self._guide = Guide(self._layout, puzzle.area)
        self._repeats = [Repeat(1, -math.inf, True)] * is_ruled_out

    def run(self, budget: Budget, jobs: int) -> Estimate:
        """Until the count is exact or the budget is spent. A repeat's sample is its work."""
        with budget.pause():  # for compiling
            Estimator(Puzzle(np.ones((1, 2), bool), any_tiles(2)), 0).repeat(0, Budget())
        with suppress(OutOfBudget), closing(self._in_order(budget, jobs)) as repeats:
            while not (estimate := self.result()).exact:
                budget.status = f"So far: {estimate}"
                self._repeats.append(next(repeats))
                budget.spend(self._repeats[-1].sample)
        return self.result()

    def result(self) -> Estimate:
        if not self._repeats:
            return Estimate(seed=self._seed)
        last = self._repeats[-1]
        trained = self._repeats[_UNTRAINED_REPEATS:] or self._repeats
        used = [each for each in trained if each.sample >= _SMALLEST_SHARE * last.sample]
        samples, logs, _ = np.array([last] if last.is_exact else used).T
        estimate = Estimate(exact=last.is_exact, repeats=len(logs), seed=self._seed)
        if logs.max() == -math.inf:
            return estimate
        shares, counts = samples / samples.sum(), np.exp(logs - logs.max())
        mean = shares @ counts
        estimate = replace(estimate, log10=float(logs.max() + math.log(mean)) / math.log(10))
        if last.is_exact or len(logs) < _FEWEST_REPEATS:
            return replace(estimate, error=0.0 if last.is_exact else None)
        relative = math.sqrt(((shares * (counts / mean - 1) / (1 - shares)) ** 2).sum())
        is_enough = relative <= _LARGEST_RELATIVE_ERROR
        return replace(estimate, error=relative / math.log(10) if is_enough else None)

    def _in_order(self, budget: Budget, jobs: int) -> Generator[Repeat, None, None]:
        timer = replace(budget, work=math.inf, cancel=(cancel := Event()))
        for number in range(_LEARNING_REPEATS):
            yield self.repeat(number, timer)
            self._guide.learn_ease()
        pool = ThreadPoolExecutor(jobs)
        try:
            waiting = deque[Future[Repeat]]()
            for number in count(_LEARNING_REPEATS):
                waiting.append(pool.submit(self.repeat, number, timer))
                if len(waiting) > jobs:
                    yield waiting.popleft().result()
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)

    def repeat(self, number: int, budget: Budget) -> Repeat:
        layout, area, pieces = self._layout, self._puzzle.area, self._puzzle.pieces
        growth = min(number * math.log(_GROWTH), math.log(_LARGEST_SAMPLE / _FIRST_SAMPLE))
        sample, is_exact = round(_FIRST_SAMPLE * math.exp(growth)), True
        random = np.random.default_rng([self._seed, number])
        keys = random.integers(2**63, size=len(layout.rims) + len(pieces))
        # It does not matter which pieces were used if there is no end to them.
        is_endless = [piece.least == 0 and piece.most >= area // piece.size for piece in pieces]
        keys[len(layout.rims) :][is_endless] = 0
        left = np.array([[min(piece.most, area) for piece in pieces]], np.int16)
        slack, touched, key = np.array([[self._puzzle.slack], [0], [0]])
        by_area = defaultdict[int, list[Packings]](list)
        by_area[0].append(Packings(layout.free[None], left, slack, touched, key, np.zeros(1)))
        sizes = np.unique(layout.sizes).tolist()
        while by_area and (covered := min(by_area)) < area:
            packings = _merged(by_area.pop(covered))
            anchors, *branches = self._branches_of(packings, budget)
            priorities = self._guide.priorities(
                covered, packings, branches, number < _LEARNING_REPEATS
            )
            _, parents, ways, _ = branches
            wanted = self._wanted(sample, covered, len(ways) / len(anchors)) / len(sizes)
            for size in sizes:
                own = np.flatnonzero(layout.sizes[layout.piece_of][ways] == size)
                chosen, chances = _thinned(priorities[own], max(wanted, 2), random.random())
                is_exact &= len(own) <= wanted
                if len(chosen := own[chosen]):
                    following = packings.taken(parents[chosen])
                    lay(layout, following, anchors[parents[chosen]], ways[chosen], keys)
                    following.log_weights[:] -= np.log(chances)
                    by_area[covered + size].append(following)
        logs = [each.log_weights[each.slack >= 0] for each in by_area[area]]
        return Repeat(sample, np.logaddexp.reduce(np.concatenate([[], *logs])), is_exact)

    def _wanted(self, sample: int, covered: int, branches_each: float) -> float:
        puzzle, layout = self._puzzle, self._layout
        widening = 1.0
        if sum(piece.least > 0 for piece in puzzle.pieces) > _LAST_PIECES:
            pieces_left = (puzzle.area - covered) / layout.sizes.max()
            widening = min(max(_LAST_PIECES / pieces_left, 1) ** 3, _MOST_WIDENING)
        memory = _BYTES_PER_BRANCH * branches_each + 3 * layout.free.nbytes + 12 * len(layout.sizes)
        return float(min(sample * widening, _BYTES_PER_REPEAT / memory))

    def _branches_of(self, packings: Packings, budget: Budget) -> list[Array]:
        """The anchors and traits of the packings, and the parents, ways and gains of branches."""
        step = min(_BRANCHES_PER_CALL // (len(self._layout.piece_of) + 1), len(packings.free))
        parts = []
        for start in range(0, len(packings.free), step):
            budget.spend()
            some = packings.taken(slice(start, start + step))
            out = new_branches(self._layout, len(some.free))
            found = branch(self._layout, some, self._guide.worth, out)
            ways, gains = out.ways[:found].copy(), out.gains[:found].copy()
            parts.append((out.anchors, out.traits, out.parents[:found] + start, ways, gains))
        return [np.concatenate(field) for field in zip(*parts, strict=True)]


def _merged(parts: list[Packings]) -> Packings:
    """Packings that can be finished in the same ways become one, with the sum of their weights."""
    packings = Packings(*map(np.concatenate, zip(*parts, strict=True)))
    order = np.argsort(packings.keys)
    firsts = np.flatnonzero(np.append(True, np.diff(packings.keys[order]) != 0))
    sums = np.logaddexp.reduceat(packings.log_weights[order], firsts)
    return packings.taken(order[firsts])._replace(log_weights=sums)


def _thinned(priorities: Array, wanted: float, offset: float) -> tuple[Array, Array]:
    """About so many places, each at most once, and the chance that each had."""
    if len(priorities) <= wanted:
        return np.arange(len(priorities)), np.ones(len(priorities))
    sure = priorities.sum() / wanted
    for _ in range(3):  # what is kept for sure leaves its excess to the others
        is_low = priorities < sure
        sure = (priorities @ is_low) / max(wanted - len(is_low) + is_low.sum(), 1) or sure
    chances = np.minimum(priorities / sure, 1)
    ends = np.cumsum(chances)
    chosen = np.searchsorted(ends, np.arange(offset, ends[-1]))
    return chosen, chances[chosen]
