"""The files that a command reads and writes, so that no output takes the place of another file.

Readers and commands report each file as they meet it, in any order.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from automata.support.errors import InputError


class Use(NamedTuple):
    path: Path
    is_output: bool
    is_position: bool
    """The file holds just one position. Such an output may replace such an input."""


_uses: ContextVar[list[Use] | None] = ContextVar("uses", default=None)


@contextmanager
def refusing_clashes() -> Iterator[None]:
    """Around one command. Outside it, as in Python, a file is saved wherever it is asked for."""
    token = _uses.set([])
    try:
        yield
    finally:
        _uses.reset(token)


def note_input(path: str | os.PathLike[str], is_position: bool = False) -> None:
    _note(Use(Path(path), False, is_position))


def note_output(path: Path, is_position: bool) -> None:
    _note(Use(path, True, is_position))


def is_input(path: Path) -> bool:
    return any(not use.is_output and _is_same_file(path, use.path) for use in _uses.get() or ())


def _note(use: Use) -> None:
    if (uses := _uses.get()) is None:
        return
    for other in uses:
        if (use.is_output or other.is_output) and _is_same_file(use.path, other.path):
            output = use.path if use.is_output else other.path
            if use.is_output and other.is_output:
                raise InputError(f"Two results cannot both be saved as {output}.")
            if not (use.is_position and other.is_position):
                raise InputError(
                    f"{output} is an input, and saving there would lose what it holds; "
                    "choose another name."
                )
    uses.append(use)


def _is_same_file(one: Path, other: Path) -> bool:
    """A device or a pipe is never replaced, so it may be used twice."""
    if one.exists() and other.exists():
        return one.is_file() and one.samefile(other)
    return one.resolve() == other.resolve()
