"""One search, cut into tasks that share the cores and can be saved at any moment."""

import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array, column
from tilepack.puzzle.numbering import Puzzle
from tilepack.puzzle.symmetry import Symmetry, leading_placements
from tilepack.search.covering import NO_LEAD, clear, explore, new_search
from tilepack.search.endgame import new_endgame
from tilepack.search.ordering import best_order

_FUEL = 1 << 18
_FIRST_LISTING_FUEL = 1 << 8  # so that the first solution does not wait for thousands of others
_MOST_WAITING_BLOCKS = 16


@dataclass(eq=False)
class Task:
    """A part of the search, as `explore` takes it."""

    lead: int
    path: list[int] = field(default_factory=list)
    floor: int = 0
    finished: bool = False
    found: list[Array] = field(default_factory=list)
    """Solutions that wait for those of earlier tasks."""


class _Portion(NamedTuple):
    path: list[int] | None
    solutions: int
    found: Array
    share: float
    work: int


class Tasks:
    """The tasks are kept in the order of the search, so that more cores change no result."""

    def __init__(self, puzzle: Puzzle, group: list[Symmetry], listing: bool) -> None:
        self.puzzle, self.listing = puzzle, listing
        self.leads = leading_placements(puzzle, group) or {NO_LEAD: group[:1]}
        self.open = [Task(lead) for lead in self.leads]
        self.solutions = self.work = 0
        self.share_done = 0.0
        self._own = threading.local()
        self._order: Array | None = None
        self._is_reordered = False

    def run(self, jobs: int) -> Iterator[list[Array]]:
        """After each few milliseconds, yields the blocks of solutions that are next in order.

        Between two yields the open tasks and the totals agree, whatever other threads are doing.
        """
        if jobs == 1:
            while self.open:
                if not self.open[0].finished:
                    self._apply(self.open[0], self._work_on(self.open[0]))
                yield self._release()
            return
        running: dict[Future[_Portion], Task] = {}
        pool = ThreadPoolExecutor(jobs)
        try:
            while self.open:
                while len(running) < jobs and (task := self._next_task(set(running.values()))):
                    running[pool.submit(self._work_on, task)] = task
                for future in wait(running, 0.1, FIRST_COMPLETED).done:
                    task = running.pop(future)
                    self._apply(task, future.result())
                    if sum(not each.finished for each in self.open[: 8 * jobs]) < jobs:
                        self._split(task)
                yield self._release()
        finally:
            pool.shutdown(wait=False)

    def reorder(self) -> None:
        """Choose the endgame's order, once. It takes a tenth of a second and changes no result."""
        if not self._is_reordered:
            self._order, self._is_reordered = best_order(self.puzzle, list(self.leads)), True
            self._own = threading.local()

    def _next_task(self, busy: set[Task]) -> Task | None:
        waiting = 0
        for task in self.open:
            waiting += len(task.found)
            if waiting > _MOST_WAITING_BLOCKS:
                break
            if not task.finished and task not in busy:
                return task
        return None

    def _work_on(self, task: Task) -> _Portion:
        own = self._own
        if not hasattr(own, "search"):
            own.search = new_search(self.puzzle, self.listing)
            own.endgame = new_endgame(self.puzzle, self._order)
        search, counters = own.search, own.search.counters
        clear(search, self.puzzle)
        counters.fuel = fuel = (
            min(_FIRST_LISTING_FUEL + self.work, _FUEL) if self.listing else _FUEL
        )
        explore(search, own.endgame, task.lead, np.array(task.path, np.int64), task.floor)
        depth, solutions = int(counters.depth), int(counters.solutions)
        path = column(search.levels, "orientation")[: depth + 1].tolist()
        return _Portion(
            path if depth >= task.floor else None,
            solutions,
            search.found[:solutions].copy(),
            float(counters.share_done),
            fuel - int(counters.fuel),
        )

    def _apply(self, task: Task, portion: _Portion) -> None:
        task.path, task.finished = portion.path or [], portion.path is None
        self.solutions += portion.solutions * len(self.leads[task.lead])
        self.share_done += portion.share / len(self.leads)
        self.work += portion.work
        if len(portion.found):
            images = [
                np.where(portion.found, each(portion.found), 0) for each in self.leads[task.lead]
            ]
            rows = np.stack(images, axis=1).reshape(-1, portion.found.shape[1])
            task.found.append(np.sort(rows).astype(np.int32))

    def _split(self, task: Task) -> None:
        """Hand the later options of the task's first open choice to a new task."""
        if len(task.path) > task.floor + 1:
            later = [*task.path[: task.floor], task.path[task.floor] + 1]
            self.open.insert(self.open.index(task) + 1, Task(task.lead, later, task.floor))
            task.floor += 1

    def _release(self) -> list[Array]:
        blocks = []
        for task in self.open:
            blocks += task.found
            task.found = []
            if not task.finished:
                break
        self.open = [task for task in self.open if task.found or not task.finished]
        return blocks
