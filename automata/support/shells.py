"""Command lines that mean the same in a Unix shell, cmd.exe and PowerShell."""

import os
import re
import shlex
from collections.abc import Iterable

_PLAIN = re.compile(r"[\w./+-][\w./+:=-]*", re.ASCII)
# Each of these keeps a meaning between double quotes in one shell or another.
_UNQUOTABLE = re.compile(r'[$`"!%\u201c-\u201e\x00-\x1f]|\\\\|\\$')


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """Double quotes are all that the three share. Where they fail, this system's shell decides."""
    if _PLAIN.fullmatch(word):
        return word
    if not _UNQUOTABLE.search(word):
        return f'"{word}"'
    return quoted_here(word)


def quoted_here(word: str) -> str:
    """For advice that is followed on the spot, and so needs to suit only this system."""
    if os.name != "nt":
        return shlex.quote(word)
    return word if _PLAIN.fullmatch(word) else _quoted_for_cmd(word)


def _quoted_for_cmd(word: str) -> str:
    """A backslash counts only before a quote, and `%"PATH"%` names no variable."""
    parts = (re.sub(r'(\\*)("|$)', r"\1\1\2\2", part) for part in word.split("%"))
    return "%".join(f'"{part}"' if part else "" for part in parts)
