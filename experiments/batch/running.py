"""Running a batch: deal out rows in chunks, and write them in order as they come back."""

import logging
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from automata.support.cores import available_cores
from automata.support.errors import InputError
from experiments.batch.folder import Folder
from experiments.batch.local import LocalWorkers
from experiments.batch.request import Request
from experiments.batch.widening import merge, missing_parts
from experiments.batch.work import Chunk, Worker
from experiments.batch.writer import Writer, writing

Progress = Callable[[int, int], None]

_CHUNK_SECONDS = 0.2
_CHUNK_BYTES = 2 << 20
_WAITING_BYTES = 64 << 20  # of chunks that are done before an earlier one


class Workers(Protocol):
    def slots(self) -> int: ...
    def submit(self, rows: range) -> Future[Chunk]: ...


def run_batch(
    request: Request,
    path: Path,
    *,
    seed_given: bool = True,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress = lambda done, total: None,
) -> Folder:
    """Start, resume or extend the batch in a folder. With no seed given, the folder's holds."""
    if jobs is not None and jobs < 1:
        raise InputError(f"A batch needs 1 job or more, not {jobs}.")
    worker = Worker(request)
    worker.prepare()
    finished_rows = 0

    def finish(writer: Writer, of_all: int) -> Folder:
        nonlocal finished_rows
        worker.request = own = writer.folder.request
        if count := min(jobs or available_cores(), own.rows - writer.folder.rows_done):
            with _workers(worker, count, cluster) as workers:
                _deal(workers, writer, lambda done: progress(finished_rows + done, of_all))
        finished_rows += own.rows
        return writer.folder

    with writing(path, request, seed_given=seed_given) as writer:
        wanted = writer.wanted
        if finish(writer, wanted.rows).request.cases != wanted.cases:
            writer.commit()
            parts = []
            for part, place in missing_parts(writer.folder, wanted):
                with writing(place, part, seed_given=True) as part_writer:
                    parts.append(finish(part_writer, wanted.rows))
            merge(writer, parts)
    for warning in writer.folder.warnings:
        logging.getLogger("pentomata").warning(warning)
    return writer.folder


def _workers(worker: Worker, jobs: int, cluster: str | None) -> AbstractContextManager[Workers]:
    if not cluster:
        return LocalWorkers(worker, jobs)
    from experiments.batch.cluster import ClusterWorkers

    return ClusterWorkers(worker.request, cluster, jobs)


def _deal(workers: Workers, writer: Writer, progress: Callable[[int], None]) -> None:
    """The rows do not depend on how they are cut into chunks, so chunks are sized by time."""
    request = writer.folder.request
    dealt = written = writer.folder.rows_done
    under_way: set[Future[Chunk]] = set()
    early: dict[int, Chunk] = {}
    chunk_rows = 1
    while written < request.rows:
        slots, early_bytes = workers.slots(), sum(chunk.nbytes for chunk in early.values())
        while dealt < request.rows and len(under_way) < slots and early_bytes < _WAITING_BYTES:
            rows = range(dealt, dealt + min(chunk_rows, -((dealt - request.rows) // slots)))
            under_way.add(workers.submit(rows))
            dealt = rows.stop
        while written in early:  # while the workers are busy again
            chunk = early.pop(written)
            writer.append(chunk.text, chunk.totals)
            written = chunk.rows.stop
        writer.commit_if_due()
        progress(written + sum(len(chunk.rows) for chunk in early.values()))
        done, under_way = wait(under_way, timeout=0.2, return_when=FIRST_COMPLETED)
        for future in done:
            chunk = future.result()
            early[chunk.rows.start] = chunk
            chunk_rows = _next_chunk_rows(chunk, len(request.cases))


def _next_chunk_rows(last: Chunk, cases: int) -> int:
    seconds = sum(totals.seconds for totals in last.totals.values())
    # A chunk that missed some of the cases says little about their speed.
    most_growth = 2 if len(last.rows) < cases else 8
    growth = min(_CHUNK_SECONDS / max(seconds, 1e-6), _CHUNK_BYTES / len(last.text), most_growth)
    return max(int(len(last.rows) * growth), 1)
