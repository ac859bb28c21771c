"""Slow work beside the window, so that compiling or searching never holds up a frame."""

import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class BackgroundThread:
    """One thread that does jobs in order. Its owner calls `collect` in every frame."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._finished: deque[Callable[[], object]] = deque()
        self._uncollected = 0
        self._progress = threading.Condition()
        # A daemon, since nothing can stop a compiler, and it must not keep the program alive.
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._uncollected > 0

    def submit(
        self,
        job: Callable[[], Result],
        then: Callable[[Result], object] = lambda _: None,
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """`collect` will pass the job's result to `then`, or call `failed` and raise its error."""

        def attempt() -> None:
            outcome: Callable[[], Any]
            try:
                result = job()
                outcome = lambda: then(result)  # noqa: E731
            except BaseException as error:
                outcome = _raising(error, failed)
            with self._progress:
                self._finished.append(outcome)
                self._progress.notify_all()

        self._uncollected += 1
        self._jobs.put(attempt)

    def collect(self, patience: float = 0) -> None:
        """Deal with the jobs that have finished, after waiting this many seconds for the rest."""
        with self._progress:
            self._progress.wait_for(lambda: len(self._finished) == self._uncollected, patience)
        while self._finished:
            self._uncollected -= 1
            self._finished.popleft()()

    def close(self, patience: float = 0.4) -> None:
        self._jobs.put(None)
        self._thread.join(patience)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()


def _raising(error: BaseException, first: Callable[[], object]) -> Callable[[], None]:
    def fail() -> None:
        first()
        raise error

    return fail
