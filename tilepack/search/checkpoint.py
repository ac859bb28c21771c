"""The file behind `solve --resume`: the open tasks of a search, and what it has found."""

import hashlib
import json
import time
from pathlib import Path
from typing import Any

import numpy as np

from automata.jit.records import Array
from automata.support.errors import InputError
from automata.support.files import StrPath, check_writable, reason, write_text
from automata.support.words import all_digits
from tilepack.search.tasks import Task, Tasks

FORMAT = 1

_KIND = "pentomata checkpoint"
_SECONDS_BETWEEN_SAVES = 0.25
_WORK_PER_SAVING = 20  # at least so many times as long


class Checkpoint:
    """Loads the file into `tasks` if it exists. With no path, it does nothing."""

    def __init__(self, path: StrPath | None, tasks: Tasks, puzzle: object) -> None:
        self._path, self._tasks = path, tasks
        self._puzzle = _digest(puzzle) if path else ""
        self._due = 0.0
        self.found: list[Array] = []
        """The solutions that have left the tasks."""
        self.walked: list[int] = []
        """A solution that a walk found ahead of the search."""
        if path:
            check_writable(path)
            if Path(path).is_file() and Path(path).stat().st_size:
                self._load(_read(Path(path)))

    def update(self, found: list[Array]) -> None:
        """Save if it is time to, or if the search is over or has its first solution."""
        if not self._path:
            return
        is_first = bool(found) and not self.found
        self.found += found
        if is_first or not self._tasks.open or time.monotonic() >= self._due:
            self.save()

    @all_digits()
    def save(self) -> None:
        if not self._path:
            return
        started, tasks = time.monotonic(), self._tasks
        saved = {
            "kind": _KIND,
            "format": FORMAT,
            "puzzle": self._puzzle,
            "listing": tasks.listing,
            "solutions": tasks.solutions,
            "share_done": tasks.share_done,
            "work": tasks.work,
            "walked": self.walked,
            "found": _as_lists(self.found),
            "tasks": [vars(task) | {"found": _as_lists(task.found)} for task in tasks.open],
        }
        write_text(self._path, json.dumps(saved | {"checksum": _digest(saved)}) + "\n")
        taken = time.monotonic() - started
        self._due = started + max(_SECONDS_BETWEEN_SAVES, _WORK_PER_SAVING * taken)

    def _load(self, saved: dict[str, Any]) -> None:
        tasks = self._tasks
        if saved["puzzle"] != self._puzzle:
            raise InputError(f"{self._path} is the checkpoint of another puzzle.")
        if saved["listing"] != tasks.listing:
            made = "without" if saved["listing"] else "with"
            raise InputError(f"{self._path} is the checkpoint of a search {made} --count.")
        tasks.solutions, tasks.share_done = saved["solutions"], saved["share_done"]
        tasks.open = [
            Task(**task | {"found": _as_blocks(task["found"])}) for task in saved["tasks"]
        ]
        self.found = _as_blocks(saved["found"])
        tasks.work, self.walked = saved.get("work", 0), saved.get("walked", [])


@all_digits()
def _read(path: Path) -> dict[str, Any]:
    saved = None
    try:
        with path.open("rb") as stream:
            if _KIND.encode() in stream.read(200):  # so that no other large file is read whole
                stream.seek(0)
                saved = json.load(stream)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {reason(error)}.") from error
    except (ValueError, RecursionError):
        raise InputError(f"The checkpoint {path} is damaged; delete it to start again.") from None
    if not isinstance(saved, dict):
        raise InputError(f"{path} is not a checkpoint; name a new file to start one.")
    if saved.get("format") != FORMAT:
        raise InputError(f"The checkpoint {path} is in a format that this version cannot read.")
    if saved.pop("checksum", None) != _digest(saved):
        raise InputError(f"The checkpoint {path} is damaged; delete it to start again.")
    return saved


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _as_lists(blocks: list[Array]) -> list[list[int]]:
    return [row for block in blocks for row in block.tolist()]


def _as_blocks(rows: list[list[int]]) -> list[Array]:
    return [np.array(rows, np.int32)] if rows else []
