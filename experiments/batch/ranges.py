"""Ranges in a sweep: `t=0.1..0.3..0.1` stands for `t=0.1,0.2,0.3`."""

import re
from decimal import Context, Decimal, localcontext
from math import prod

from automata.support.errors import InputError

MOST_CASES = 1000
"""In a batch that has a range, where a slip of one digit could ask for millions."""

_NUMBER = r"([-+]?(?:\d{1,20}(?:\.\d{1,20})?|\.\d{1,20})(?:[eE][-+]?\d{1,2})?)"
_RANGE = re.compile(rf"(?<=[=,])\s*{_NUMBER}\.\.{_NUMBER}\.\.{_NUMBER}\s*(?=[,:]|$)")
_ATTEMPT = re.compile(r"(?<=[=,])[\d.]*\d\.\.+[-+\d.]*\d[\w.]*(?=[,:]|$)")
_EXACT = Context(prec=300)


def has_range(given: object) -> bool:
    return isinstance(given, str) and bool(_RANGE.search(given))


def spelled_out(text: str) -> str:
    """The text of a strategy or a formation, with a list in place of each range."""
    if has_range(text):
        text = _RANGE.sub(_values, text)
        check_cases(prod(option.count(",") + 1 for option in text.split(":")))
    if attempt := _ATTEMPT.search(text):
        raise InputError(f"{attempt[0]} is no range; write FROM..TO..STEP, as in 0.1..0.5..0.1.")
    return text


def check_cases(count: int) -> None:
    if count > MOST_CASES:
        shown = f"{count:,}" if count < 10**12 else "over a trillion"
        raise InputError(
            f"That asks for {shown} cases, and a batch with a range has a limit of {MOST_CASES:,}."
        )


def _values(found: re.Match[str]) -> str:
    first, last, step = map(Decimal, found.groups())
    if step == 0 or (step < 0 and first < last):
        raise InputError(f"The range {found[0].strip()} never arrives; write FROM..TO..STEP.")
    with localcontext(_EXACT):
        step = step.copy_sign(last - first)
        count = int((last - first) // step) + 1
        if count == 1 and first != last:
            raise InputError(
                f"The step of {found[0].strip()} is longer than the range; write FROM..TO..STEP."
            )
        check_cases(count)
        return ",".join(f"{(first + index * step).normalize() + 0:f}" for index in range(count))
