"""`-o FILE` and `--log FILE`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from automata.support.files import reserve
from pentomata.saving import save, suffixes_for

if TYPE_CHECKING:
    from automata.model.tiling import Tiling
    from strategies.running.run import Run


@contextmanager
def saving_results(
    run: Run, output: Path | None, log: Path | None, every: int, tiling: Callable[[], Tiling]
) -> Iterator[None]:
    """Check both files before the run starts, and keep what it has reached if Ctrl-C stops it.

    `tiling` tells what to save, which may not be the run's own.
    """
    start = run.tiling
    reserve(output, *suffixes_for(start), is_position=True)
    reserve(log)
    try:
        with run.log(log, every) if log else nullcontext():
            yield
    except KeyboardInterrupt:
        if output and tiling() != start:
            save(tiling(), output)
        raise
    if output:
        save(tiling(), output)
