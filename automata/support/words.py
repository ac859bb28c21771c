"""Phrases that messages share, and users' text made fit for a terminal, a page or a picture."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

# Controls, surrogates, and what breaks a line. XML has no room for the last two either.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_NOT_CHARACTERS = "\ufffe\uffff"


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@contextmanager
def all_digits() -> Iterator[None]:
    """Python refuses to write or read a number of over 4,300 digits, and a count can be one."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(usual)


def printable(text: str) -> str:
    r"""The text with escapes, such as `\r` or `\udcff`, for what cannot be shown."""
    return text if text.isprintable() else "".join(map(_shown, text))


def _shown(character: str) -> str:
    hidden = unicodedata.category(character) in _UNPRINTABLE or character in _NOT_CHARACTERS
    return ascii(character)[1:-1] if hidden else character
