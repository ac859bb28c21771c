"""What measured runs add up to. Every sum is exact, so no order of adding changes a digit."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

import numpy as np

from automata.jit.records import Array
from automata.rules.meter import Blocks
from automata.support.errors import StrategyError

_exact = np.frompyfunc(lambda each: int(each) if each == int(each) else Fraction(each), 1, 1)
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
        n, y = exact(samples), exact(totals)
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
        return Named(vars(self)).to_json()

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(**Named.from_json(saved))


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


class Named(dict[str, Array]):
    """Exact sums under names that are not known beforehand."""

    def __add__(self, other: "Named") -> "Named":
        both = Named(self | other)
        for name in self.keys() & other.keys():
            check_shapes(name, self[name].shape[:-1], other[name].shape[:-1])
            both[name] = self[name] + other[name]
        return both

    def to_json(self) -> dict[str, Any]:
        return {name: _as_json(self[name]).tolist() for name in sorted(self)}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls({name: _from_json(np.array(each, object)) for name, each in saved.items()})


@dataclass(frozen=True)
class Readings:
    """All that was measured of one case. The counts are those of `Meter`.

    The named sums came with format 3, so they lack the runs that an older folder had.
    """

    built_in: Sums
    observed: Sums
    duplicates: Counts
    heat: Counts
    transitions: Counts
    moments: Named = field(default_factory=Named)
    """By group, then by quantity, with the energy over the temperature last."""
    sectors: Named = field(default_factory=Named)
    """`ratio_sums` by flux, then by quantity."""
    arrays: Named = field(default_factory=Named)
    """`ratio_sums` by observer, then by element."""
    decay: Named = field(default_factory=Named)
    """`ratio_sums` of a local rule's quantities, then by generation."""

    def __add__(self, other: "Readings") -> "Readings":
        return Readings(*(each + vars(other)[name] for name, each in vars(self).items()))

    @property
    def nbytes(self) -> int:
        parts = (part if isinstance(part, Named) else vars(part) for part in vars(self).values())
        return sum(each.nbytes for part in parts for each in part.values())

    def to_json(self) -> dict[str, Any]:
        return {name: each.to_json() for name, each in vars(self).items() if each}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(**{name: cls.__annotations__[name].from_json(saved[name]) for name in saved})


def exact(numbers: Array) -> Array:
    """As Python's integers, or else as fractions."""
    return np.asarray(numbers.astype(object) if numbers.dtype.kind == "i" else _exact(numbers))


def ratio_sums(y: Array, n: Array) -> Array:
    """From exact totals and samples by run, the fields of a `Ratio` along a last axis."""
    y, n = np.broadcast_arrays(y, n)
    return np.asarray(np.stack([np.sign(n), y, n, y * y, y * n, n * n], axis=-1).sum(0))


def check_shapes(observer: str, one: tuple[int, ...], other: tuple[int, ...]) -> None:
    if one != other:
        raise StrategyError(
            f"The observer {observer} must always return the same shape, not {one} and {other}."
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
