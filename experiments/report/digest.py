"""One pass over runs.csv, gathering what the totals lack, in memory that does not grow with it."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import islice

from experiments.batch.folder import Folder
from experiments.report.symmetry import Symmetries
from experiments.statistics import Ratio
from strategies.running.results import FIGURES

MOST_SOLUTIONS = 50_000
"""Different solutions that a digest remembers, over all cases."""

_NEAR_MISSES = 3
_BYTES_AT_ONCE = 8 << 20
_SEED, _VISITS, _STEPS, _DEFECTIONS, _DUPLICATES = map(
    FIGURES.index, ("seed", "proper_visits", "steps", "defections", "duplicates")
)


@dataclass(slots=True)
class Example:
    seed: int
    steps: int
    duplicates: int
    tiling: str
    runs: int = 1
    """For a solution: how many runs ended on it or on a mirror image or turn of it."""


@dataclass
class Digest:
    """Of one case."""

    solved_by_steps: Counter[int] = field(default_factory=Counter)
    """Steps are rounded up to three significant figures."""
    by_duplicates: Counter[int] = field(default_factory=Counter)
    solutions: dict[bytes, Example] = field(default_factory=dict)
    unlisted: int = 0
    """Runs that ended on a solution for which there was no more room."""
    near_misses: list[Example] = field(default_factory=list)
    ratios: dict[str, Ratio] = field(default_factory=lambda: defaultdict(Ratio))
    """`steps` for each visit to a solution, and `duplicates` and `defections` for each run."""

    def commonest_solutions(self) -> list[Example]:
        return sorted(self.solutions.values(), key=lambda example: -example.runs)


def digest(folder: Folder, progress: Callable[[int, int], None]) -> list[Digest]:
    cases = folder.request.cases
    digests = [Digest() for _ in cases]
    boards = {name: folder.request.tiling(name) for name in folder.request.boards}
    symmetries = {name: Symmetries(board) for name, board in boards.items()}
    area = max(board.grid.size for board in boards.values())
    row_bytes = 16 * (area + len(next(iter(boards.values())).shapes))
    rows_at_once = len(cases) * max(_BYTES_AT_ONCE // row_bytes // len(cases), 1)
    # Large pictures leave room for fewer solutions.
    room = max(min(MOST_SOLUTIONS, MOST_SOLUTIONS * 1000 // area) // len(cases), 10)
    records, done = folder.records(), 0
    while block := list(islice(records, rows_at_once)):
        for index, (case, found) in enumerate(zip(cases, digests, strict=True)):
            own = block[index :: len(cases)]
            steps, visits, duplicates, defections = (
                [int(record[column]) for record in own]
                for column in (_STEPS, _VISITS, _DUPLICATES, _DEFECTIONS)
            )
            found.by_duplicates.update(duplicates)
            found.ratios["steps"].add(steps, visits)
            found.ratios["duplicates"].add(duplicates, [1] * len(own))
            found.ratios["defections"].add(defections, [1] * len(own))
            _note_near_misses(found, own)
            if solved := [record for record in own if _ends_proper(record)]:
                found.solved_by_steps.update(_rounded_up(int(each[_STEPS])) for each in solved)
                _note_solutions(found, solved, symmetries[case.board], room)
        done += len(block)
        progress(done, folder.rows_done)
    return digests


def _ends_proper(record: list[str]) -> bool:
    """With `--keep-going`, the outcome does not tell."""
    return record[_DUPLICATES] == "0" and record[_VISITS] != "0" and "." not in record[-1]


def _note_near_misses(found: Digest, records: list[list[str]]) -> None:
    """The earliest complete tilings with the fewest duplicates."""
    misses = (each for each in records if each[_DUPLICATES] != "0" and "." not in each[-1])
    nearest = nsmallest(_NEAR_MISSES, misses, lambda each: int(each[_DUPLICATES]))
    known = [*found.near_misses, *map(_example, nearest)]
    found.near_misses = nsmallest(_NEAR_MISSES, known, lambda each: each.duplicates)


def _note_solutions(found: Digest, records: list[list[str]], alike: Symmetries, room: int) -> None:
    for record, key in zip(records, alike.keys([each[-1] for each in records]), strict=True):
        if key in found.solutions:
            found.solutions[key].runs += 1
        elif len(found.solutions) < room:
            found.solutions[key] = _example(record)
        else:
            found.unlisted += 1


def _example(record: list[str]) -> Example:
    return Example(int(record[_SEED]), int(record[_STEPS]), int(record[_DUPLICATES]), record[-1])


def _rounded_up(steps: int) -> int:
    unit: int = 10 ** max(len(str(steps)) - 3, 0)
    return math.ceil(steps / unit) * unit
