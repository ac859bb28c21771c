"""What fixes a run, as a value that the undo history can hold."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from automata.model.tiling import Tiling
from strategies.base import Strategy
from strategies.running.options import RunOptions
from strategies.running.run import Run
from strategies.running.start import prepared


@dataclass(frozen=True)
class Setup:
    """Each change by hand starts a new run, so one command line always replays what is on show."""

    board: Tiling
    strategy: str | Strategy | type[Strategy]
    seed: int
    options: RunOptions
    home: Tiling = field(compare=False)
    """The position that a restart goes back to."""

    @classmethod
    def of(cls, run: Run, strategy: str | Strategy | type[Strategy] | None = None) -> Setup:
        """A strategy that is an object must be given again, since the run has only its name."""
        home = prepared(run.board, run.options)
        return cls(run.board, strategy or run.strategy, run.seed, run.options, home)

    @property
    def strategy_name(self) -> str:
        if isinstance(self.strategy, str):
            return self.strategy
        return getattr(self.strategy, "__name__", type(self.strategy).__name__)

    @property
    def places_pieces(self) -> bool:
        return self.strategy_name.partition(":")[0] in ("backtrack", "place")

    def run(self) -> Run:
        return Run(self.board, self.strategy, self.seed, **vars(self.options))

    def at(self, position: Tiling) -> Setup:
        """The same, but starting from another position."""
        options = replace(self.options.on(position), dissolve=(), freeze=())
        return replace(self, board=position, options=options)

    def on(self, board: Tiling) -> Setup:
        """The same on another board, which a restart goes back to."""
        return replace(self.at(board), home=board)
