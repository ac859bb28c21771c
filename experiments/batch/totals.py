"""What the runs of one case add up to. Totals take the same room however many runs there are."""

from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from automata.jit.records import Array
from automata.model.shapes import shapes
from automata.rules.state import Outcome
from strategies.running.results import Moment, Tally


@dataclass
class Totals:
    outcomes: Array
    """Runs by `Outcome`."""
    tallies: Array
    """By `Moment` and `Tally`."""
    solved: int = 0
    """Runs that reached a proper tiling, whether or not they stopped there."""
    proper_visits: int = 0
    seconds: float = 0.0
    """Of processor time."""

    @classmethod
    def none(cls, size: int) -> Self:
        tallies = np.zeros((len(Moment), len(Tally), len(shapes(size)) + 1), np.int64)
        return cls(np.zeros(len(Outcome), np.int64), tallies)

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(**{key: value + getattr(other, key) for key, value in vars(self).items()})

    @property
    def runs(self) -> int:
        return self.positions(Moment.END)

    @property
    def steps(self) -> int:
        return self.positions(Moment.STEPS)

    def positions(self, moment: Moment) -> int:
        return int(self.tallies[moment, Tally.DISTINCT].sum())

    def shares(self, moment: Moment, tally: Tally) -> Array:
        """Copies as shares of all tiles, and the others as shares of all positions; NaN of none."""
        counts = self.tallies[moment, tally, : None if tally == Tally.DISTINCT else -1]
        out_of = counts.sum() if tally == Tally.COPIES else self.positions(moment)
        return np.asarray(counts / out_of) if out_of else np.full(len(counts), np.nan)

    def to_json(self) -> dict[str, Any]:
        return {key: np.asarray(value).tolist() for key, value in asdict(self).items()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        arrays: dict[str, Any] = {key: np.array(saved[key]) for key in ("outcomes", "tallies")}
        return cls(**saved | arrays)
