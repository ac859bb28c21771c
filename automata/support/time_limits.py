"""Which numbers are time limits."""

from numbers import Real

from automata.support.errors import InputError


def check_time(seconds: float) -> None:
    if not isinstance(seconds, Real) or not seconds > 0:
        raise InputError(f"The time must be a number of seconds above 0, not {seconds!r}.")
