"""Local workers: a thread of this process, and a spawned process for each other core."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from automata.support.errors import PentomataError
from experiments.batch.processes import clean_start, depend_on_parent
from experiments.batch.request import Request
from experiments.batch.work import Chunk, Worker

_Task = tuple[range, Future[Chunk]]


class LocalWorkers:
    def __init__(self, worker: Worker, jobs: int) -> None:
        self._worker, self._jobs = worker, jobs
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._processes: list[Any] = []

    def __enter__(self) -> "LocalWorkers":
        self._worker.stop.clear()
        context = multiprocessing.get_context("spawn")
        for _ in range(self._jobs - 1):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with clean_start():
                process.start()
            theirs.close()
            self._processes.append(process)
            self._take_tasks(_Remote(ours, self._worker.request))
        self._take_tasks(self._worker.work)
        return self

    def __exit__(self, *_error: object) -> None:
        self._worker.stop.set()
        for _ in range(self._jobs):
            self._tasks.put(None)
        for process in self._processes:
            process.kill()  # it holds nothing that is not lost anyway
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


class _Remote:
    """Does a worker's work by asking another process."""

    def __init__(self, connection: Any, request: Request) -> None:
        self._connection, self._unsent = connection, [request]

    def __call__(self, rows: range) -> Chunk:
        try:
            while self._unsent:
                self._connection.send(self._unsent.pop())
            self._connection.send(rows)
            answer: Chunk | Exception = self._connection.recv()
        except (EOFError, OSError):
            raise PentomataError(
                "A worker process died; the same command resumes the batch."
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(connection: Any) -> None:
    depend_on_parent()
    with suppress(EOFError, OSError):
        worker = Worker(connection.recv())
        while True:
            rows = connection.recv()
            try:
                connection.send(worker.work(rows))
            except (PentomataError, MemoryError) as error:
                connection.send(error)
