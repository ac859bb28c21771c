"""Phrases that messages share, and users' text made fit for a terminal, a page or a picture."""

import unicodedata

# Controls, surrogates, and what breaks a line. XML has no room for the last two either.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_NOT_CHARACTERS = "\ufffe\uffff"


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def printable(text: str) -> str:
    r"""The text with escapes, such as `\r` or `\udcff`, for what cannot be shown."""
    return text if text.isprintable() else "".join(map(_shown, text))


def _shown(character: str) -> str:
    hidden = unicodedata.category(character) in _UNPRINTABLE or character in _NOT_CHARACTERS
    return ascii(character)[1:-1] if hidden else character
