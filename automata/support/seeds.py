"""Which numbers are seeds."""

import secrets
from numbers import Integral

from automata.support.errors import InputError

MAX_SEED = 2**63 - 1


def checked_seed(seed: int | None) -> int:
    """The seed itself, or for `None` a new one that is short enough to type."""
    if seed is None:
        return secrets.randbelow(1_000_000)
    if not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"A seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    return int(seed)
