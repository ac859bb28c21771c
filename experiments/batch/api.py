"""A batch as one Python call."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.text.reading import Board
from experiments.batch.folder import Folder
from experiments.batch.request import GivenStrategy, Request
from experiments.batch.running import run_batch
from experiments.batch.tables import case_rows, measured_rows
from experiments.measuring.settings import GivenObserver
from strategies.running.options import takes_options


def _measured(name: str) -> property:
    def rows(batch: "BatchRows") -> list[dict[str, Any]]:
        if not batch._folder.request.measuring:
            raise InputError(f"Only a batch with measure=True has {name}.")
        return _as_dicts(measured_rows(name, batch._folder.request, batch._folder.measurements))

    return property(rows)


class BatchRows(list[dict[str, Any]]):
    """A row for each run. The batch's other tables are attributes, named like their files."""

    measures = _measured("measures")
    moments = _measured("moments")
    sectors = _measured("sectors")
    arrays = _measured("arrays")
    decay = _measured("decay")
    series = _measured("series")
    duplicates = _measured("duplicates")
    transitions = _measured("transitions")
    heat = _measured("heat")

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder.rows())
        self._folder = folder

    @property
    def cases(self) -> list[dict[str, Any]]:
        header, *rows = case_rows(self._folder.request)
        return _as_dicts([header, *([_as_number(cell) for cell in row] for row in rows)])

    @property
    def warnings(self) -> list[str]:
        """Why the measures may not be what they seem."""
        return self._folder.warnings


@takes_options
def batch(
    board: Board | Iterable[Board] | None = None,
    strategy: GivenStrategy | Iterable[GivenStrategy] | None = None,
    runs: int = 100,
    seed: int | None = None,
    *,
    out: StrPath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    squares: str | None = None,
    measure: bool = False,
    burn_in: int | None = None,
    observe: GivenObserver | Iterable[GivenObserver] | None = None,
    observe_every: int | None = None,
    **options: Any,
) -> BatchRows:
    """Make `runs` runs of each board with each strategy, and return a flat row for each.

    With `out` they are also kept in a batch folder, which the same call resumes. With `measure`
    the result has `measures`, `moments`, `series` and the folder's other tables too.
    """
    request = Request.of(
        board,
        strategy,
        runs,
        seed,
        squares=squares,
        measure=measure,
        burn_in=burn_in,
        observe=observe,
        observe_every=observe_every,
        **options,
    )
    if out is not None and request.objects:
        raise InputError(
            "A folder must be able to replay its runs, so name a strategy as FILE.py:CLASS, "
            "and an observer as FILE.py:FUNCTION."
        )
    with TemporaryDirectory() as scratch:
        path = Path(scratch if out is None else out)
        folder = run_batch(request, path, seed_given=seed is not None, jobs=jobs, cluster=cluster)
        return BatchRows(folder)


def read_batch(folder: StrPath) -> BatchRows:
    """The finished rows of a batch folder."""
    return BatchRows(Folder.open(Path(folder)))


def _as_dicts(table: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    header, *rows = table
    return [dict(zip(header, row, strict=True)) for row in rows]


def _as_number(cell: object) -> object:
    for kind in int, float:
        with suppress(ValueError):
            return kind(cell) if isinstance(cell, str) else cell
    return cell
