"""Slow work beside the window, so that compiling or searching never holds up a frame."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from automata.picture.theme import theme

Result = TypeVar("Result")

_PATIENCE_SECONDS, _LONGEST_TICK_SECONDS, _SLOW_SECONDS = 0.004, 0.25, 0.6


class _Job(NamedTuple):
    work: Callable[[], object]
    then: Callable[[Any], object]
    failed: Callable[[], object]
    outcome: Future[object]
    cancelled: threading.Event
    theme: str


class Worker:
    """One thread that does jobs in order. Its owner calls `collect` or `keep_time` each frame."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._uncollected: deque[_Job] = deque()
        self._cancelled = threading.Event()
        self._seconds_waiting = self._unplayed_seconds = 0.0
        # An executor's threads keep the program alive, and nothing can stop a compiler.
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._uncollected)

    @property
    def is_slow(self) -> bool:
        """Whether `keep_time` has waited so long for a job that the user should be told."""
        return self._seconds_waiting > _SLOW_SECONDS

    def submit(
        self,
        work: Callable[[], Result],
        then: Callable[[Result], object] = lambda _: None,
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """`collect` will pass the result to `then`, or call `failed` and raise the error."""
        job = _Job(work, then, failed, Future(), self._cancelled, theme.name)
        self._uncollected.append(job)
        self._queue.put(job)

    def replace(
        self,
        work: Callable[[threading.Event], Result],
        then: Callable[[Result], object],
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """The latest job wins. It is given the event that tells it when it has lost in its turn."""
        self.cancel()
        cancelled = self._cancelled
        self.submit(lambda: work(cancelled), then, failed)

    def cancel(self) -> None:
        """Nothing more will be heard of the jobs so far."""
        self._cancelled.set()
        self._cancelled = threading.Event()

    def collect(self, patience: float = 0) -> None:
        """Deal with the jobs that have finished, after waiting this many seconds for the rest."""
        if patience and self.busy:
            wait([self._uncollected[-1].outcome], patience)
        while self.busy and self._uncollected[0].outcome.done():
            job, self._seconds_waiting = self._uncollected.popleft(), 0
            if not job.cancelled.is_set():
                if job.outcome.exception():
                    job.failed()
                job.then(job.outcome.result())

    def keep_time(
        self, seconds: float, tick: Callable[[float], object] | None, *, flat_out: bool = False
    ) -> None:
        """Collect, and once idle let `tick` submit the work for the time that has passed."""
        self._seconds_waiting += seconds * self.busy
        self._unplayed_seconds = self._unplayed_seconds + seconds if tick else 0
        self.collect()
        if tick and self._unplayed_seconds and not self.busy:
            passed, self._unplayed_seconds = min(self._unplayed_seconds, _LONGEST_TICK_SECONDS), 0
            tick(passed)
        # A short wait shows most work in this very frame. Flat out, the work fills all the time.
        self.collect(0 if flat_out else _PATIENCE_SECONDS)

    def close(self, patience: float = 0.4) -> None:
        self.cancel()
        self._queue.put(None)
        self._thread.join(patience)

    def _work(self) -> None:
        while job := self._queue.get():
            theme.use(job.theme)
            try:
                job.outcome.set_result(None if job.cancelled.is_set() else job.work())
            except BaseException as error:
                job.outcome.set_exception(error)
