"""Local workers: a thread of this process, and a process for each other core."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import wait
from queue import SimpleQueue
from typing import Any

import loky.backend

from automata.support.errors import PentomataError
from experiments.batch.request import Request
from experiments.batch.work import Chunk, Worker


class LocalWorkers:
    def __init__(self, worker: Worker, jobs: int) -> None:
        self._worker, self._jobs = worker, jobs
        self._tasks: SimpleQueue[tuple[range, Future[Chunk]] | None] = SimpleQueue()
        self._processes: list[Any] = []

    def __enter__(self) -> "LocalWorkers":
        self._worker.stop.clear()
        # Unlike multiprocessing, loky does not run the user's script again in each process.
        context = loky.backend.get_context("loky")
        lifeline, self._lifeline = Pipe(duplex=False)
        for _ in range(self._jobs - 1):
            ours, theirs = Pipe()
            process = context.Process(target=_serve, args=(theirs, lifeline), daemon=True)
            with starting_quietly():
                process.start()
            theirs.close()
            self._processes.append(process)
            self._take_tasks(partial(_ask, ours, [self._worker.request]))
        self._take_tasks(self._worker.work)
        return self

    def __exit__(self, *_error: object) -> None:
        self._worker.stop.set()
        self._lifeline.close()
        for _ in range(self._jobs):
            self._tasks.put(None)
        for process in self._processes:
            process.terminate()  # it holds nothing that is not lost anyway
            process.join()

    def slots(self) -> int:
        return self._jobs

    def submit(self, rows: range) -> Future[Chunk]:
        future: Future[Chunk] = Future()
        self._tasks.put((rows, future))
        return future

    def _take_tasks(self, work: Callable[[range], Chunk]) -> None:
        def loop() -> None:
            for rows, future in iter(self._tasks.get, None):
                try:
                    future.set_result(work(rows))
                except BaseException as error:
                    future.set_exception(error)

        # A daemon, since a user's strategy that never returns must not outlast Ctrl-C.
        threading.Thread(target=loop, daemon=True).start()


@contextmanager
def starting_quietly() -> Iterator[None]:
    """Processes and threads started here never see Ctrl-C, nor do those that they start."""
    # Cleaning up after a process that was stopped is a tracker's job, and no cause for a warning.
    sys.warnoptions.append("ignore:resource_tracker")
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # starting it later would unblock the signal
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        sys.warnoptions.pop()
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _ask(connection: Any, unsent: list[Request], rows: range) -> Chunk:
    try:
        while unsent:
            connection.send(unsent.pop())
        connection.send(rows)
        answer: Chunk | Exception = connection.recv()
    except (EOFError, OSError):
        raise PentomataError("A worker process died; the same command resumes the batch.") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve(connection: Any, lifeline: Any) -> None:
    """Nothing is sent on the lifeline. It breaks when the parent dies, however busy we are."""

    def die_with_parent() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        worker = Worker(connection.recv())
        while True:
            rows = connection.recv()
            try:
                connection.send(worker.work(rows))
            except (PentomataError, MemoryError) as error:
                connection.send(error)
