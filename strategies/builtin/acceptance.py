"""The Metropolis rule, which decides whether a proposed move is made."""

import math

from automata.jit.compiled import inlined
from automata.jit.randomness import random_fraction
from automata.model.events import Kind
from automata.rules.pair_moves import Recut, transform
from automata.rules.recording import NO_SQUARE, report
from automata.rules.state import State
from automata.support.errors import InputError

_HALVINGS = 8
_SHRINK = 0.5**_HALVINGS


def coldness_of(temperature: float) -> float:
    if not 0 <= temperature < math.inf:
        raise InputError(f"The temperature t must be 0 or more, not {temperature}.")
    return 1 / temperature if temperature else math.inf


@inlined
def accept_or_reject(state: State, recut: Recut, cost: float, coldness: float) -> None:
    """Make the move with probability `min(1, exp(-cost * coldness))`."""
    if cost <= 0 or random_fraction(state.status.stream) * exp(cost * coldness) < 1:
        transform(state, recut)
    else:
        report(state, Kind.REJECT, NO_SQUARE)


def plain_exp(exponent: float) -> float:
    """Good to 1e-6 up to 20. The library's exp differs between platforms; + and * never do."""
    small = exponent * _SHRINK
    power = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small / 120))))
    for _ in range(_HALVINGS):
        power *= power
    return power


exp = inlined(plain_exp)
