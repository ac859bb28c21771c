"""What measured runs add up to. Every sum is exact, so no order of adding changes a digit."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np

from automata.jit.records import Array
from automata.rules.meter import BLOCKS, Blocks

_as_fractions = np.frompyfunc(Fraction, 1, 1)
_power_of_two = np.frompyfunc(Fraction(2).__pow__, 1, 1)
_as_json = np.frompyfunc(lambda each: each if isinstance(each, int) else str(each), 1, 1)
_from_json = np.frompyfunc(lambda each: each if isinstance(each, int) else Fraction(each), 1, 1)


@dataclass(frozen=True)
class Sums:
    """Over runs, for quantities that are sampled together. Arrays hold integers or fractions.

    A run has `n` samples, whose total is `y`. It is cut up at several *scales*: into single
    samples, into `BLOCKS` blocks, into half as many, and so on down to one.
    """

    n_powers: Array
    """The sums of 1, n and n², over runs that have a sample."""
    y_powers: Array
    """The sums of y, y·n and y², by quantity."""
    pieces: Array
    """By scale: how many pieces have a sample."""
    spread: Array
    """By scale and quantity: the squares of how far each sample's piece lies from its run."""
    samples: Array
    """By block."""
    series: Array
    """Totals by block and quantity."""

    @classmethod
    def of(cls, blocks: Blocks) -> Self:
        """Each run is worked on by itself, element by element, so its company changes nothing."""
        scales = [(blocks.samples[:, :, None], blocks.totals)]
        while scales[-1][0].shape[1] > 1:
            scales.append((_halved(scales[-1][0]), _halved(scales[-1][1])))
        samples, totals = (each[:, 0] for each in scales[-1])
        means = totals / samples.clip(min=1)
        spread = [blocks.squares - totals * means]
        for counts, sums in scales:
            squares = counts.astype(float) * means[:, None] - sums
            squares *= squares
            squares /= counts.clip(min=1).astype(float)
            while squares.shape[1] > 1:
                squares = _halved(squares)
            spread.append(squares[:, 0])
        n = samples.astype(object)
        y: Any = totals.astype(object) if totals.dtype.kind == "i" else _as_fractions(totals)
        return cls(
            np.array([int(np.count_nonzero(n)), n.sum(), (n * n).sum()], object),
            np.array([y.sum(0), (y * n).sum(0), (y * y).sum(0)]),
            np.array([n.sum(), *(int(np.count_nonzero(counts)) for counts, _ in scales)], object),
            _exact_sum(np.stack(spread, axis=1)),
            _exact_sum(blocks.samples),
            _exact_sum(blocks.totals),
        )

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(each + vars(other)[name] for name, each in vars(self).items()))

    def to_json(self) -> dict[str, Any]:
        return {name: _as_json(each).tolist() for name, each in vars(self).items()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(**{name: _from_json(np.array(each, object)) for name, each in saved.items()})

    @staticmethod
    def scale_of(pieces: int) -> int:
        """The scale at which a run is cut into this many pieces."""
        return (BLOCKS // pieces).bit_length()


@dataclass(frozen=True)
class Counts:
    """A table that is mostly zero: the flat places and the values of the rest."""

    places: Array
    values: Array

    @classmethod
    def of(cls, table: Array) -> Self:
        places = np.flatnonzero(table)
        return cls(places, table.flat[places])

    def __add__(self, other: "Counts") -> "Counts":
        places = np.union1d(self.places, other.places)
        values = np.zeros(len(places), np.int64)
        for each in self, other:
            values[np.searchsorted(places, each.places)] += each.values
        return Counts(places, values)

    def table(self, *shape: int) -> Array:
        table = np.zeros(shape, np.int64)
        table.flat[self.places] = self.values
        return table

    def to_json(self) -> dict[str, Any]:
        return {"gaps": np.diff(self.places, prepend=0).tolist(), "values": self.values.tolist()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(np.cumsum(saved["gaps"], dtype=np.int64), np.array(saved["values"], np.int64))


@dataclass(frozen=True)
class Readings:
    """All that was measured of one case. The counts are those of `Meter`."""

    built_in: Sums
    observed: Sums
    duplicates: Counts
    heat: Counts
    transitions: Counts

    def __add__(self, other: "Readings") -> "Readings":
        return Readings(*(each + vars(other)[name] for name, each in vars(self).items()))

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for part in vars(self).values() for each in vars(part).values())

    def to_json(self) -> dict[str, Any]:
        return {name: each.to_json() for name, each in vars(self).items()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(
            **{name: kind.from_json(saved[name]) for name, kind in cls.__annotations__.items()}
        )


def _halved(blocks: Array) -> Array:
    return np.asarray(blocks[:, ::2] + blocks[:, 1::2])


def _exact_sum(runs: Array) -> Array:
    if runs.dtype.kind == "i":
        return np.asarray(runs.sum(0).astype(object))
    # A float is an integer times a power of two, and integers add faster than fractions.
    fractions, exponents = np.frexp(runs)
    lowest = exponents.min(0)
    integers = np.ldexp(fractions, 53).astype(np.int64).astype(object) << exponents - lowest
    return np.asarray(integers.sum(0) * _power_of_two(lowest - 53))
