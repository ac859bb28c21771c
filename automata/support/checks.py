"""Which numbers are seeds, and which are time limits."""

import secrets
from numbers import Integral, Real

from automata.support.errors import InputError

MAX_SEED = 2**63 - 1


def checked_seed(seed: int | None) -> int:
    """The seed itself, or for `None` a new one that is short enough to type."""
    if seed is None:
        return secrets.randbelow(1_000_000)
    if not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"A seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    return int(seed)


def check_time(seconds: float) -> None:
    if not isinstance(seconds, Real) or not seconds > 0:
        raise InputError(f"The time must be a number of seconds above 0, not {seconds!r}.")
