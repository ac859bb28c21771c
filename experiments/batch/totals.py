"""What the runs of one case add up to. Totals take the same room however many runs there are."""

from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np

from automata.jit.records import Array
from automata.model.outcome import Outcome
from automata.tables.shapes import shapes
from experiments.measuring.sums import Readings
from strategies.running.results import Moment, Tally, TallyName

_TALLIES: list[TallyName] = list(product(Moment, Tally))
"""A manifest holds them by position."""


@dataclass
class Totals:
    outcomes: Array
    """Runs by `Outcome`."""
    tallies: dict[TallyName, Array]
    """One for each `Moment` and `Tally`."""
    solved: int = 0
    """Runs that reached a proper tiling, whether or not they stopped there."""
    proper_visits: int = 0
    seconds: float = 0.0
    """Of processor time."""
    readings: Readings | None = None
    """If the runs were measured."""

    @classmethod
    def none(cls, size: int) -> Self:
        tallies = {name: np.zeros(len(shapes(size)) + 1, np.int64) for name in _TALLIES}
        return cls(np.zeros(len(Outcome), np.int64), tallies)

    def __add__(self, other: "Totals") -> "Totals":
        ours, theirs = self.readings, other.readings
        return Totals(
            self.outcomes + other.outcomes,
            {name: each + other.tallies[name] for name, each in self.tallies.items()},
            self.solved + other.solved,
            self.proper_visits + other.proper_visits,
            self.seconds + other.seconds,
            ours + theirs if ours and theirs else ours or theirs,
        )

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
        counts = self.tallies[moment, tally][: None if tally == Tally.DISTINCT else -1]
        out_of = counts.sum() if tally == Tally.COPIES else self.positions(moment)
        return np.asarray(counts / out_of) if out_of else np.full(len(counts), np.nan)

    def to_json(self) -> dict[str, Any]:
        table = [[self.tallies[moment, tally].tolist() for tally in Tally] for moment in Moment]
        saved = vars(self) | {"outcomes": self.outcomes.tolist(), "tallies": table}
        del saved["readings"]
        return saved | ({"readings": self.readings.to_json()} if self.readings else {})

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        fields: dict[str, Any] = saved | {"outcomes": np.array(saved["outcomes"])}
        fields["tallies"] = dict(zip(_TALLIES, np.concatenate(saved["tallies"]), strict=True))
        if "readings" in saved:
            fields["readings"] = Readings.from_json(saved["readings"])
        return cls(**fields)
