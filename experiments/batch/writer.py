"""Writing a batch folder, so that a kill at any moment loses a second's rows at most.

Rows are appended to runs.csv and flushed to the disk; only then does a new manifest, swapped in
whole, count them. Whatever lies beyond that count is cut off when the batch resumes.
"""

import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from automata.support.errors import InputError, PentomataError
from automata.support.files import reason, write_error, write_text
from experiments.batch.folder import DISTINCT, MANIFEST, RUNS, SHAPES, Folder
from experiments.batch.request import Request
from experiments.batch.tables import csv_text, distinct_csv, run_columns, shapes_csv
from experiments.batch.totals import Totals
from experiments.batch.work import Chunk

_SECONDS_BETWEEN_COMMITS = 1.0


class Writer:
    def __init__(self, folder: Folder, runs_file: BinaryIO) -> None:
        self.folder, self._file = folder, runs_file
        self._committed_at = time.monotonic()

    def begin(self) -> None:
        self._file.truncate(self.folder.length)
        self._file.seek(self.folder.length)
        if self.folder.length == 0:
            # Rows without a manifest would make the folder look like somebody else's.
            write_text(self.folder.path / MANIFEST, self.folder.manifest())
            self._write(csv_text([run_columns(self.folder.request.size)]).encode(), {})
        self.commit()

    def append(self, chunk: Chunk) -> None:
        self._write(chunk.text, chunk.totals)

    def commit_if_due(self) -> None:
        if time.monotonic() - self._committed_at >= _SECONDS_BETWEEN_COMMITS:
            self.commit()

    def commit(self) -> None:
        folder, now = self.folder, time.monotonic()
        folder.wall_seconds += now - self._committed_at
        self._committed_at = now
        self._file.truncate(folder.length)  # a write may have been cut short
        os.fsync(self._file.fileno())
        write_text(folder.path / SHAPES, shapes_csv(folder.request, folder.totals))
        write_text(folder.path / DISTINCT, distinct_csv(folder.request, folder.totals))
        write_text(folder.path / MANIFEST, folder.manifest())

    def _write(self, text: bytes, added: dict[int, Totals]) -> None:
        unwritten = memoryview(text)
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]
        old = self.folder
        totals = [
            each + added[case] if case in added else each for case, each in enumerate(old.totals)
        ]
        # One assignment, so that Ctrl-C cannot leave the three at odds.
        self.folder = replace(
            old, totals=totals, length=old.length + len(text), crc=zlib.crc32(text, old.crc)
        )


@contextmanager
def writing(path: Path, request: Request, *, seed_given: bool) -> Iterator[Writer]:
    """Create or resume a folder, and keep other batches out of it. Commits when the block ends."""
    try:
        runs_file = _open_runs_file(path)
    except OSError as error:
        raise write_error(path, error) from error
    with runs_file:
        _lock(runs_file, path)
        if (path / MANIFEST).exists():
            folder = _resumed(Folder.open(path), request, seed_given)
        else:
            folder = Folder(path, request, [Totals.none(request.size) for _ in request.cases])
        writer = Writer(folder, runs_file)
        try:
            for scratch in path.glob(".*.partial.*"):
                scratch.unlink()
            writer.begin()
            yield writer
            writer.commit()
        except BaseException as error:
            with suppress(OSError, PentomataError):
                writer.commit()
            if isinstance(error, OSError):
                raise PentomataError(
                    f"The batch in {path} stopped: {reason(error)}; the same command resumes it."
                ) from error
            raise


def _open_runs_file(path: Path) -> BinaryIO:
    if path.exists() and not path.is_dir():
        raise InputError(f"Cannot write the batch into {path}: it is a file, not a folder.")
    path.mkdir(parents=True, exist_ok=True)
    visible = [entry for entry in path.iterdir() if not entry.name.startswith(".")]
    unused = all(entry.name == RUNS and entry.stat().st_size == 0 for entry in visible)
    if not unused and not (path / MANIFEST).exists():
        raise InputError(f"{path} holds other files and no batch; choose a new or empty folder.")
    if not unused and not (path / RUNS).is_file():
        Folder.open(path)  # which says what is wrong, before a new runs.csv could hide it
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return os.fdopen(os.open(path / RUNS, flags, 0o666), "rb+", buffering=0)


def _lock(file: BinaryIO, path: Path) -> None:
    """The system drops this lock when its process dies, so none is ever stale."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(1 << 42)  # past any row, since a locked byte cannot be read
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError(f"Another batch is writing to {path}.") from None


def _resumed(folder: Folder, request: Request, seed_given: bool) -> Folder:
    saved = folder.request
    if not seed_given:
        request = replace(request, seed=saved.seed)
    if difference := saved.difference(request):
        raise InputError(f"{folder.path} holds a batch with {difference}; choose another folder.")
    if request.rows < folder.rows_done:
        raise InputError(f"{folder.path} holds more than {request.runs:,} runs already.")
    return replace(folder, request=request)
