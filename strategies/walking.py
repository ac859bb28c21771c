"""A first solution for a large set, by runs of `balance` on all cores.

The runs have the seeds 0, 1, 2 and so on, each with a limit. The lowest seed that succeeds gives
the answer, so the number of cores changes only how soon it comes.
"""

import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

import numpy as np

from automata.model.tiling import Tiling
from strategies.builtin.balance import Balance
from strategies.running.run import Run
from tilepack.budget import Budget

_RUNS_OF_EQUAL_LENGTH = 8
_MOST_STUCK_RUNS = 32
_SECONDS_BETWEEN_LOOKS = 0.02


def first_solution(board: Tiling, budget: Budget, jobs: int) -> Tiling | None:
    """A proper tiling that keeps the board's full tiles, or None if no run gets under way."""
    start = board.with_frozen(board.size_grid == board.size)
    _new_run(start, 0).advance(1)  # compile in this thread, where Ctrl-C is heard
    seeds, is_over, steps = count(), threading.Event(), 0

    def finish(seed: int) -> Run:
        run = _new_run(start, seed)
        while run.outcome is None and not is_over.is_set():
            run.advance()
        return run

    with ThreadPoolExecutor(jobs) as pool:
        try:
            runs = deque(pool.submit(finish, next(seeds)) for _ in range(jobs))
            for ended in count():
                if ended == _MOST_STUCK_RUNS and steps == 0:
                    break
                budget.status = f"Walking: run {ended + 1:,}, after {steps:,} steps"
                budget.spend()
                while not wait([runs[0]], _SECONDS_BETWEEN_LOOKS).done:
                    budget.spend()
                run = runs.popleft().result()
                if run.outcome == "proper":
                    return run.tiling.with_frozen(np.zeros_like(board.frozen_grid))
                runs.append(pool.submit(finish, next(seeds)))
                steps += run.steps
        finally:
            is_over.set()
    return None


def _new_run(start: Tiling, seed: int) -> Run:
    """The first runs have time for the sweep and a few finishes. Hard boards need longer ones."""
    shapes, tiles = len(start.shapes), start.squares // start.size
    limit = shapes * (shapes + 5 * tiles + 4000) * (1 + seed // _RUNS_OF_EQUAL_LENGTH)
    return Run(start, Balance(), seed, limit=limit)
