"""Reading a batch folder. Its manifest says how much of runs.csv is finished and can be trusted."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Self

from automata.support.errors import InputError
from automata.support.files import reason
from automata.support.version import VERSION
from automata.support.words import printable
from experiments.batch.cases import Case
from experiments.batch.request import Request
from experiments.batch.totals import Totals
from experiments.measuring.measurement import Measurement

FORMAT = "pentomata-batch"
NEWEST_FORMAT = 3
MANIFEST, RUNS = "manifest.json", "runs.csv"

EXTENSION = ".extension"
"""Holds the batches of further cases while they run."""

SUCCESSOR = Path(EXTENSION, "whole")
"""A batch here has replaced the folder's, whose files may be half overwritten with it."""

_TEXT_COLUMNS = ("outcome", "tiling")
_BLOCK = 1 << 20


@dataclass
class Folder:
    path: Path
    request: Request
    totals: list[Totals]
    """By case."""
    length: int = 0
    """The bytes of runs.csv that hold the finished rows. A kill may have left more after them."""
    crc: int = 0
    """Of those bytes."""
    wall_seconds: float = 0.0

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read and check a folder, changing nothing and running no strategy."""
        if (path / SUCCESSOR / MANIFEST).exists():
            return cls.open(path / SUCCESSOR)
        manifest = _read_manifest(path)
        try:
            intact = manifest.pop("checksum") == _checksum(manifest)
            progress = manifest["progress"]
            folder = cls(
                path,
                Request.from_json(manifest["request"]),
                [Totals.from_json(each) for each in progress["totals"]],
                progress["bytes"],
                progress["crc32"],
                manifest["timings"]["wall_seconds"],
            )
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            intact = False
        if not intact:
            raise _damaged(path, f"{MANIFEST} has been changed")
        folder._check_runs()
        return folder

    @property
    def rows_done(self) -> int:
        return sum(total.runs for total in self.totals)

    @property
    def finished(self) -> bool:
        return self.rows_done == self.request.rows

    @cached_property
    def measurements(self) -> dict[Case, Measurement]:
        """Of the measured cases that have a finished run."""
        request, settings = self.request, self.request.measuring
        boards = {name: request.tiling(name) for name in request.boards}
        return {
            case: Measurement(t.readings, t.runs, boards[case.board], request.limit(case), settings)
            for case, t in zip(request.cases, self.totals, strict=True)
            if settings and t.readings
        }

    @property
    def warnings(self) -> list[str]:
        return [
            printable(f"For {self.request.name(case)}, {warning}.")
            for case, measurement in self.measurements.items()
            for warning in measurement.warnings()
        ]

    def manifest(self) -> str:
        has_moments = any(each.readings and each.readings.moments for each in self.totals)
        manifest = {
            "format": FORMAT,
            "format_version": 3 if has_moments else self.request.format_version,
            "package_version": VERSION,
            "request": self.request.to_json(),
            "timings": {"wall_seconds": round(self.wall_seconds, 3)},
            "progress": {
                "rows": self.rows_done,
                "bytes": self.length,
                "crc32": self.crc,
                "totals": [total.to_json() for total in self.totals],
            },
        }
        entries = (manifest | {"checksum": _checksum(manifest)}).items()
        return (
            "{\n" + ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in entries) + "\n}\n"
        )

    def records(self) -> Iterator[list[str]]:
        """The `result_columns` of each finished row, as text.

        A row's case is known from its place, so whatever characters its name holds, and however
        they were quoted, only its line breaks need counting.
        """
        request, results = self.request, len(self.request.result_columns)
        breaks = ["".join(request.cells(case)).count("\n") for case in request.cases]
        with (self.path / RUNS).open("rb", buffering=_BLOCK) as stream:
            crc = zlib.crc32(stream.readline())
            for count in islice(cycle(breaks), self.rows_done):
                line = b"".join(islice(stream, count + 1)) if count else stream.readline()
                crc = zlib.crc32(line, crc)
                yield line[:-1].decode().rsplit(",", results)[1:]
        if self.rows_done and crc != self.crc:
            raise InputError(f"The batch in {self.path} was extended while it was being read.")

    def rows(self) -> list[dict[str, Any]]:
        """The finished rows, with numbers as numbers."""
        request, columns = self.request, self.request.result_columns
        readers = [str if name in _TEXT_COLUMNS else int for name in columns]
        cases = [{name: getattr(c, name) for name in request.case_columns} for c in request.cases]
        return [
            case
            | {name: read(text) for name, read, text in zip(columns, readers, row, strict=True)}
            for case, row in zip(cycle(cases), self.records())
        ]

    def _check_runs(self) -> None:
        crc, left = 0, self.length
        try:
            with (self.path / RUNS).open("rb") as stream:
                while block := stream.read(min(left, _BLOCK)):
                    crc, left = zlib.crc32(block, crc), left - len(block)
                has_more = bool(stream.read(1))
        except OSError as error:
            raise _damaged(self.path, f"{RUNS} cannot be read ({reason(error)})") from error
        if left:
            raise _damaged(self.path, f"{RUNS} has been cut short")
        if crc != self.crc or (has_more and self.finished):
            raise _damaged(self.path, f"{RUNS} has been changed")


def _read_manifest(path: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        why = f"it has no {MANIFEST}" if path.is_dir() else "there is no such folder"
        raise InputError(f"{path} is not a batch folder: {why}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path / MANIFEST}: {reason(error)}.") from error
    except (ValueError, RecursionError):
        raise _damaged(path, f"{MANIFEST} is not valid JSON") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(f"{path} is not a batch folder: its {MANIFEST} is not Pentomata's.")
    version = manifest.get("format_version")
    if isinstance(version, int) and version > NEWEST_FORMAT:
        raise InputError(
            f"{path} has the newer format {version}, and this Pentomata reads up to "
            f"{NEWEST_FORMAT}; upgrade it."
        )
    return manifest


def _checksum(manifest: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())


def _damaged(path: Path, how: str) -> InputError:
    return InputError(f"The batch folder {path} is damaged: {how}.")
