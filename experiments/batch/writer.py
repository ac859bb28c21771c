"""Writing a batch folder, so that a kill at any moment loses a second's rows at most.

Rows are appended to runs.csv and flushed to the disk; only then does a new manifest, swapped in
whole, count them. Whatever lies beyond that count is cut off when the batch resumes.
"""

import logging
import os
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from automata.support.errors import FileInUse, InputError, PentomataError
from automata.support.files import PATIENCE, make_folder, reason, write_error, write_text
from experiments.batch.folder import EXTENSION, MANIFEST, RUNS, SUCCESSOR, Folder
from experiments.batch.request import SWEPT, Request
from experiments.batch.resuming import continuation
from experiments.batch.tables import DERIVED_FILES, csv_text, derived_files
from experiments.batch.totals import Totals

_LOCK = ".lock"
_SECONDS_BETWEEN_COMMITS = 1.0
_MOST_TIME_IN_COMMITS = 0.05  # large tables are saved less often

_warn = logging.getLogger("pentomata").warning


class Writer:
    def __init__(self, folder: Folder, runs_file: BinaryIO) -> None:
        self.folder, self._file = folder, runs_file
        self.wanted = folder.request
        """It may have further cases, which `widening` adds."""
        self._timed_at = self._commit_due_at = time.monotonic()

    def begin(self) -> None:
        self._file.truncate(self.folder.length)
        # Rows that no manifest expects would make the folder look damaged, or somebody else's.
        write_text(self.folder.path / MANIFEST, self.folder.manifest())
        if self.folder.length == 0:
            request = self.folder.request
            self.append(csv_text([request.case_columns + request.result_columns]).encode(), {})
        self.commit_if_due()

    def commit_if_due(self) -> None:
        if (started := time.monotonic()) >= self._commit_due_at:
            with suppress(FileInUse):  # the manifest can wait as well
                self.commit(patience=0)
            now = time.monotonic()
            pause = max(_SECONDS_BETWEEN_COMMITS, (now - started) / _MOST_TIME_IN_COMMITS)
            self._commit_due_at = now + pause

    def commit(self, patience: float = PATIENCE) -> list[FileInUse]:
        """Returns why derived files were left as they were. Windows cannot replace an open one."""
        folder, now, refusals = self.folder, time.monotonic(), []
        folder.wall_seconds += now - self._timed_at
        self._timed_at = now
        self._file.truncate(folder.length)  # a write may have been cut short
        os.fsync(self._file.fileno())
        for name, text in derived_files(folder):
            try:
                write_text(folder.path / name, text, patience)
            except FileInUse as error:
                refusals.append(error)
        write_text(folder.path / MANIFEST, folder.manifest(), patience)
        return refusals

    def adopt_successor(self) -> None:
        """Until its manifest goes, the successor stands for the folder, so a kill loses nothing."""
        path = self.folder.path
        successor = Folder.open(path / SUCCESSOR)
        self._file.truncate(0)
        with (successor.path / RUNS).open("rb") as rows:
            while block := rows.read(1 << 20):
                self._write_whole(block)
        self.folder, self._timed_at = replace(successor, path=path), time.monotonic()
        self.commit()
        (successor.path / MANIFEST).unlink()
        shutil.rmtree(path / EXTENSION)

    def append(self, text: bytes, added: dict[int, Totals]) -> None:
        """Rows, and by case what they add to the totals."""
        self._write_whole(text)
        old = self.folder
        totals = [
            each + added[case] if case in added else each for case, each in enumerate(old.totals)
        ]
        # One assignment, so that Ctrl-C cannot leave the three at odds.
        self.folder = replace(
            old, totals=totals, length=old.length + len(text), crc=zlib.crc32(text, old.crc)
        )

    def _write_whole(self, text: bytes) -> None:
        unwritten = memoryview(text)
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]


@contextmanager
def writing(path: Path, request: Request, *, seed_given: bool) -> Iterator[Writer]:
    """Create or resume a folder, and keep other batches out of it. Commits when the block ends."""
    with ExitStack() as held:
        try:
            _check_room(path)
            runs_file = held.enter_context((path / RUNS).open("ab", buffering=0))
        except OSError as error:
            raise write_error(path, error) from error
        _lock(path, held)
        writer = _writer(path, runs_file, request, seed_given)
        try:
            for scratch in path.glob(".*.partial.*"):
                scratch.unlink()
            writer.begin()
            yield writer
            for refusal in writer.commit():
                _warn(f"{refusal} It is out of date until the same command is run again.")
        except BaseException as error:
            with suppress(OSError, PentomataError):
                writer.commit(patience=0.2)
            if isinstance(error, OSError):
                raise PentomataError(
                    f"The batch in {path} stopped: {reason(error)}; the same command resumes it."
                ) from error
            raise


def _writer(path: Path, runs_file: BinaryIO, request: Request, seed_given: bool) -> Writer:
    if not (path / MANIFEST).exists():
        totals = [Totals.none(request.size) for _ in request.cases]
        return Writer(Folder(path, request, totals), runs_file)
    folder = Folder.open(path)
    writer = Writer(replace(folder, path=path), runs_file)
    writer.wanted = continuation(writer.folder, request, seed_given=seed_given)
    if folder.path != path:
        try:
            writer.adopt_successor()
        except OSError as error:
            raise write_error(path, error) from error
    elif (path / SUCCESSOR).exists():  # it was adopted, but not yet cleared away
        shutil.rmtree(path / EXTENSION, ignore_errors=True)
    own_cases = {key: getattr(folder.request, key) for key in SWEPT}
    writer.folder.request = replace(writer.wanted, **own_cases)
    return writer


def _check_room(path: Path) -> None:
    make_folder(path)
    visible = {entry.name for entry in path.iterdir() if not entry.name.startswith(".")}
    # A batch that could not write its first manifest has left an empty runs.csv.
    never_began = RUNS in visible and (path / RUNS).stat().st_size == 0
    unused = not visible or (never_began and visible <= {RUNS, *DERIVED_FILES})
    if not unused and not (path / MANIFEST).exists():
        raise InputError(f"{path} holds other files and no batch; choose a new or empty folder.")
    if not unused and not (path / RUNS).is_file():
        Folder.open(path)  # which says what is wrong, before a new runs.csv could hide it


def _lock(path: Path, held: ExitStack) -> None:
    """The system drops this lock when its process dies, so none is ever stale.

    It has a file of its own, since on some network drives a locked file cannot be opened again.
    """
    try:
        held.enter_context(FileLock(path / _LOCK, blocking=False, fallback_to_soft=False))
    except Timeout:
        raise InputError(f"Another batch is writing to {path}.") from None
    except OSError:  # some network file systems have no locks
        _warn(f"{path} cannot be locked, so take care to start no second batch there.")
    if sys.platform != "win32":  # where filelock removes it
        held.callback((path / _LOCK).unlink, missing_ok=True)
