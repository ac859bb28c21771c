"""Workers on a Dask cluster. Each task carries its whole request, so no disk need be shared."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from automata.support.errors import InputError, PentomataError
from automata.support.version import VERSION
from experiments.batch.local import starting_quietly
from experiments.batch.request import Request
from experiments.batch.work import Chunk, Worker

_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 10

_this_thread = threading.local()


class ClusterWorkers:
    def __init__(self, request: Request, address: str, jobs: int) -> None:
        """`address` is a scheduler's, or `local` to start a cluster of `jobs` processes."""
        try:
            import dask
            import distributed
        except ImportError:
            raise InputError("A cluster needs Dask: install Pentomata's extra [cluster].") from None
        self._request, self._opened, self._told_of_waiting = request, ExitStack(), False
        if address == "local":
            with_loky = dask.config.set({"distributed.worker.multiprocessing-method": "loky"})
            self._opened.enter_context(with_loky)  # until the end, for workers that are replaced
            with starting_quietly():
                cluster = distributed.LocalCluster(
                    n_workers=jobs,
                    threads_per_worker=1,
                    host=_LOOPBACK,
                    dashboard_address=f"{_LOOPBACK}:0",
                    worker_dashboard_address=f"{_LOOPBACK}:0",
                    silence_logs=logging.CRITICAL,
                )
            self._opened.callback(cluster.close)
            address = cluster.scheduler_address
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"No Dask scheduler answers at {address}.") from error

    def __enter__(self) -> "ClusterWorkers":
        return self

    def __exit__(self, error_type: object, *_error: object) -> None:
        closing = threading.Thread(target=self._close, daemon=True)
        closing.start()
        closing.join(0.2 if error_type is KeyboardInterrupt else 10)

    def slots(self) -> int:
        """Two tasks a thread hide the network's delay. Workers may come and go."""
        with _explained():
            threads = sum(self._client.nthreads().values())
        if threads == 0 and not self._told_of_waiting:
            logging.getLogger("pentomata").info("Waiting for the cluster to have a worker.")
            self._told_of_waiting = True
        return max(2 * int(threads), 1)

    def submit(self, rows: range) -> Future[Chunk]:
        future: Future[Chunk] = Future()

        def pass_on(task: Any) -> None:
            try:
                with _explained():
                    future.set_result(task.result())
            except BaseException as error:
                future.set_exception(error)

        with _explained():
            arguments = VERSION, self._request, rows.start, rows.stop
            task = self._client.submit(_work, *arguments, pure=False)
        task.add_done_callback(pass_on)
        return future

    def _close(self) -> None:
        with suppress(Exception), self._opened:  # the rows are safe, and the scheduler may be gone
            self._client.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (PentomataError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a cancelled task's error need not be an Exception
        why = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".")
        if "deserializ" in why.lower() or isinstance(error, ImportError):
            raise PentomataError(
                f"The cluster cannot read the work; install Pentomata {VERSION} on its scheduler "
                "and on every worker."
            ) from error
        raise PentomataError(f"The cluster failed with {why}.") from error


def _work(version: str, request: Request, first_row: int, end_row: int) -> Chunk:
    if version != VERSION:
        raise PentomataError(f"A worker has Pentomata {VERSION}, but this batch needs {version}.")
    worker: Worker | None = getattr(_this_thread, "worker", None)
    if worker is None or worker.request != request:
        worker = _this_thread.worker = Worker(request)
    return worker.work(range(first_row, end_row))
