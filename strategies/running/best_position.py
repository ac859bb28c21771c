"""The best tiling that a run passes through, for a walk that may be stopped before it ends."""

from automata.jit.records import Array, raw_bytes
from automata.model.tiling import Tiling
from strategies.running.run import Run

_CLOSE = 64
"""Below this many duplicates no record is missed. Above, a copy of each would cost too much."""


class BestSoFar:
    def __init__(self, run: Run) -> None:
        self._run, self._engine = run, run.stepper.engine
        self._record: tuple[int, Array] | None = None

    @property
    def duplicates(self) -> int | None:
        return self._record[0] if self._record else None

    def finish(self) -> None:
        """As `Run.finish`."""
        while self._run.outcome is None:
            self._engine.pause_below(min(self._record[0], _CLOSE) if self._record else _CLOSE)
            self._run.advance()
            self._look()

    def tiling(self) -> Tiling:
        self._look()
        return self._engine.tiling_in(self._record[1]) if self._record else self._run.tiling

    def _look(self) -> None:
        run = self._run
        if run.phase != "forming" and (not self._record or run.duplicates < self._record[0]):
            self._record = run.duplicates, raw_bytes(self._engine.state.cells).copy()
