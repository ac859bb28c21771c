"""A batch as one Python call."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.text.reading import Board
from experiments.batch.folder import Folder
from experiments.batch.request import GivenStrategy, Request
from experiments.batch.running import run_batch
from strategies.base import Strategy
from strategies.registry import DEFAULT_STRATEGY
from strategies.running.options import takes_options


@takes_options
def batch(
    board: Board | Iterable[Board] | None = None,
    strategy: GivenStrategy | Iterable[GivenStrategy] = DEFAULT_STRATEGY,
    runs: int = 100,
    seed: int | None = None,
    *,
    out: StrPath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    squares: str | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """Make `runs` runs of each board with each strategy, and return a flat row for each.

    With `out` they are also kept in a batch folder, which the same call resumes.
    """
    request = Request.of(
        [board] if isinstance(board, str | os.PathLike | Tiling | None) else board,
        [strategy] if isinstance(strategy, str | Strategy | type) else strategy,
        runs,
        seed,
        squares=squares,
        **options,
    )
    if out is not None and request.objects:
        raise InputError(
            "A folder must be able to replay its runs, so name the strategy as FILE.py:CLASS."
        )
    with TemporaryDirectory() as scratch:
        path = Path(scratch if out is None else out)
        return run_batch(
            request, path, seed_given=seed is not None, jobs=jobs, cluster=cluster
        ).rows()


def read_batch(folder: StrPath) -> list[dict[str, Any]]:
    """The finished rows of a batch folder."""
    return Folder.open(Path(folder)).rows()
