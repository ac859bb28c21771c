"""What the runs of one case add up to. Totals take the same room however many runs there are."""

from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np

from automata.jit.records import Array
from automata.model.outcome import Outcome
from automata.tables.shapes import shapes
from strategies.running.results import Moment, Tally, TallyName

_FORMAT_1_TALLIES: list[TallyName] = list(product(Moment, Tally))
"""A manifest holds these by position, and any others by name."""


@dataclass
class Totals:
    outcomes: Array
    """Runs by `Outcome`."""
    tallies: dict[TallyName, Array]
    """One for each `Moment` and `Tally`, and any others. They merge by addition."""
    solved: int = 0
    """Runs that reached a proper tiling, whether or not they stopped there."""
    proper_visits: int = 0
    seconds: float = 0.0
    """Of processor time."""

    @classmethod
    def none(cls, size: int) -> Self:
        tallies = {name: np.zeros(len(shapes(size)) + 1, np.int64) for name in _FORMAT_1_TALLIES}
        return cls(np.zeros(len(Outcome), np.int64), tallies)

    def __add__(self, other: "Totals") -> "Totals":
        sums = {
            key: each + vars(other)[key] for key, each in vars(self).items() if key != "tallies"
        }
        added = {name: each + self.tallies.get(name, 0) for name, each in other.tallies.items()}
        return Totals(tallies=self.tallies | added, **sums)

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
        named = {name: each.tolist() for name, each in self.tallies.items()}
        table = [[named.pop((moment, tally)) for tally in Tally] for moment in Moment]
        saved = vars(self) | {"outcomes": self.outcomes.tolist(), "tallies": table}
        return saved | {f"tally {' '.join(name)}": each for name, each in named.items()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        tallies = dict(zip(_FORMAT_1_TALLIES, np.concatenate(saved["tallies"]), strict=True))
        tallies |= {tuple(key.split()[1:]): np.array(saved[key]) for key in saved if " " in key}
        figures = {key: each for key, each in saved.items() if " " not in key}
        figures.update(outcomes=np.array(saved["outcomes"]), tallies=tallies)
        return cls(**figures)
