"""What is to be measured: the burn-in, and users' own quantities."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from itertools import chain, count
from numbers import Integral, Real
from typing import NamedTuple, Self

import cloudpickle
import numpy as np
from numpy.typing import ArrayLike

from automata.jit.records import Array
from automata.model.tiling import Tiling
from automata.rules.meter import QUANTITIES
from automata.support.errors import InputError, StrategyError
from automata.tables.shapes import shapes
from strategies.loading import code_of, describe_error, load_module

GivenObserver = str | Callable[[Tiling], ArrayLike]

_DEFAULT_SAMPLES = 256
_LARGEST_VALUE = 1e100  # so that sums of squares stay finite
_MOST_ELEMENTS = 10_000


class Observer(NamedTuple):
    """A user's quantity of a tiling."""

    name: str
    function: Callable[[Tiling], object]

    def value(self, tiling: Tiling, step: int, seed: int) -> Array:
        where = f"The observer {self.name} failed in step {step} with seed {seed}"
        try:
            value = self.function(tiling)
        except (Exception, SystemExit) as error:
            raise StrategyError(f"{where}: {describe_error(error)}.") from error
        try:
            array = np.asarray(float(value) if isinstance(value, Real) else value)
        except (ValueError, OverflowError) as error:
            raise StrategyError(f"{where}: its value is ragged, or too large.") from error
        if array.dtype.kind not in "biuf":
            kind = type(value).__name__ + f" of {array.dtype.name}" * bool(array.ndim)
            raise StrategyError(f"{where}: it must return one or more numbers, not {kind}.")
        if not 0 < array.size <= _MOST_ELEMENTS:
            raise StrategyError(f"{where}: an array must hold 1 to {_MOST_ELEMENTS:,} numbers.")
        array = array.astype(float)
        if not np.all(np.abs(array) <= _LARGEST_VALUE):
            raise StrategyError(f"{where}: its value must be finite and within 1e100.")
        return array


@dataclass(frozen=True)
class Measuring:
    burn_in: int = 0
    observe: tuple[str, ...] = ()
    """Each is `FILE.py:FUNCTION`, or only a name if it was given as a Python object."""
    observe_every: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "observe", tuple(self.observe))
        object.__setattr__(self, "burn_in", _steps("The burn-in", self.burn_in, 0))
        if self.observe_every is not None:
            if not self.observe:
                raise InputError("--observe-every goes only with --observe.")
            every = _steps("--observe-every", self.observe_every, 1)
            object.__setattr__(self, "observe_every", every)

    @classmethod
    def of(
        cls,
        measure: bool,
        burn_in: int | None,
        observe: list[GivenObserver],
        observe_every: int | None,
    ) -> tuple[Self | None, dict[str, bytes]]:
        """From a user's options, any of which asks for measuring. Functions come back pickled."""
        texts: list[str] = []
        objects = {}
        for each in observe:
            if callable(each):
                name = getattr(each, "__name__", type(each).__name__).strip("<>")
                texts.append(numbered(name, texts))
                objects[_object_key(texts[-1])] = cloudpickle.dumps(each)
            elif not isinstance(each, str) or not _is_named_function(each.strip()):
                raise InputError(f"Name an observer as in mine.py:corners, not {each!r}.")
            elif each.strip() not in texts:
                texts.append(each.strip())
        if not (measure or texts) and burn_in is None and observe_every is None:
            return None, {}
        return cls(burn_in or 0, tuple(texts), observe_every), objects

    @property
    def observed(self) -> list[str]:
        """The names of users' quantities."""
        return [text.rpartition(":")[2] for text in self.observe]

    def sample_every(self, limit: int) -> int:
        """The steps between two calls of the observers, or 0 if there are none."""
        default = math.ceil((limit - self.burn_in) / _DEFAULT_SAMPLES)
        return (self.observe_every or default) if self.observe else 0

    def check(self, size: int, limit: int) -> None:
        if limit <= self.burn_in:
            raise InputError(
                f"A burn-in of {self.burn_in:,} steps leaves nothing to measure within the limit "
                f"of {limit:,}; raise --limit."
            )
        if (every := self.sample_every(limit)) > limit - self.burn_in:
            raise InputError(
                f"A run has only {limit - self.burn_in:,} steps after its burn-in, so it cannot "
                f"be observed every {every:,}."
            )
        names = [*QUANTITIES, *shapes(size), *self.observed]
        for name in self.observed:
            if names.count(name) > 1:
                raise InputError(f"There is a quantity {name} already; rename the observer.")

    def files(self) -> dict[str, str]:
        """The text of each observer's file."""
        sources = filter(None, (text.rpartition(":")[0] for text in self.observe))
        return {source: text for source in sources if (text := code_of(source)) is not None}

    def observers(self, files: Mapping[str, str], objects: Mapping[str, bytes]) -> list[Observer]:
        """This runs users' code."""
        found = []
        for text in self.observe:
            source, _, name = text.rpartition(":")
            if source:
                function = getattr(load_module(source, files.get(source)), name, None)
            else:
                function = cloudpickle.loads(objects[_object_key(name)])
            if not callable(function):
                raise InputError(f"{source} has no function {name}.")
            found.append(Observer(name, function))
        return found

    def flags(self) -> list[str]:
        words = ["--measure", "--burn-in", str(self.burn_in)]
        words += [word for text in self.observe for word in ("--observe", text)]
        return words + ["--observe-every", str(self.observe_every)] * bool(self.observe_every)


def numbered(name: str, taken: Container[str], joint: str = " ") -> str:
    """The name, or for its namesakes `name 2`, `name 3` and so on."""
    names = chain([name], (f"{name}{joint}{number}" for number in count(2)))
    return next(each for each in names if each not in taken)


def _is_named_function(text: str) -> bool:
    source, _, name = text.rpartition(":")
    return bool(source) and name.isidentifier()


def _object_key(name: str) -> str:
    """Unlike any strategy's."""
    return f"observer {name}"


def _steps(what: str, given: object, least: int) -> int:
    if not isinstance(given, Integral) or not least <= int(given) <= 2**62:
        raise InputError(f"{what} must be a whole number of steps, {least} or more, not {given}.")
    return int(given)
