"""Reading and writing users' files, so that a failure is explained and loses nothing."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import decode_source
from pathlib import Path
from typing import BinaryIO

from automata.support.clashes import note_input, note_output
from automata.support.errors import FileInUse, InputError, PentomataError

MAX_TEXT_BYTES = 16 * 1024 * 1024
STANDARD_INPUT = "/dev/stdin"

PATIENCE = 3.0
"""Seconds to wait for a file that another program holds open, which Windows will not replace."""

StrPath = str | os.PathLike[str]

_PAUSE = 0.05
_POSITION_SUFFIXES = (".txt", ".et2")


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{path!r} is not the name of a file.")
    return Path(path)


def read_text(path: StrPath, is_position: bool = False) -> str:
    """The text of a file. If it holds just one position, a command may save another over it."""
    return _decoded(read_bytes(path, is_position), str(path))


def read_code(path: StrPath) -> str:
    """The text of a Python file, as Python itself reads it."""
    try:
        return decode_source(read_bytes(path))
    except (SyntaxError, UnicodeDecodeError) as error:
        raise InputError(f"Python cannot read {path}; save it in UTF-8.") from error


def read_bytes(path: StrPath, is_position: bool = False) -> bytes:
    try:
        with checked_path(path).open("rb") as stream:
            note_input(path, is_position)
            return _within_limit(stream, str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {reason(error)}.") from error


def read_standard_input(is_position: bool = False) -> str:
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("Standard input is closed.")
    try:
        note_input(STANDARD_INPUT, is_position)  # the shell may have opened a file for it
        # A notebook or an IDE may put a stream of text alone in its place.
        stream = getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
        return _decoded(_within_limit(stream, "Standard input"), "Standard input")
    except OSError as error:
        raise InputError(f"Cannot read standard input: {reason(error)}.") from error


def _within_limit(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{name} is larger than the limit of 16 MB for a text file.")
    return data


def _decoded(data: bytes, name: str) -> str:
    """With every kind of line end turned into a newline."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{name} is not a text file, or is UTF-16 without a byte-order mark.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: StrPath, patience: float = PATIENCE) -> Iterator[Path]:
    """A scratch path to write to. It takes the place of `path` only if the block succeeds."""
    target = checked_path(path)
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            yield target  # a pipe or a device, such as /dev/stdout, must not be replaced
            return
        target = target.resolve()
        scratch = _scratch_beside(target)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            _replace(scratch, target, patience)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise write_error(path, error) from error


def _replace(scratch: Path, target: Path, patience: float) -> None:
    for _ in range(round(patience / _PAUSE)):
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(_PAUSE)
    try:
        scratch.replace(target)
    except PermissionError as error:
        raise FileInUse(
            f"Cannot write {target}: another program has it open, or it is protected."
        ) from error


def write_text(path: StrPath, text: str, patience: float = PATIENCE) -> None:
    """Save UTF-8 text whole or not at all."""
    with replacing(path, patience) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"Cannot write into {path}: it is a file, not a folder.") from None
    except OSError as error:
        raise write_error(path, error) from error


def reserve(path: StrPath | None, *suffixes: str, is_position: bool = False) -> None:
    """A command calls this once for each of its outputs, before the work that would fill it.

    It refuses a file that cannot be written, or that is an input or another output. Only a
    position, as text, may replace the file of one position that it came from.
    """
    if path is not None:
        check_writable(path, *suffixes)
        note_output(Path(path), is_position and Path(path).suffix.lower() in _POSITION_SUFFIXES)


def check_writable(path: StrPath, *suffixes: str) -> None:
    target = checked_path(path)
    if suffixes and target.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}.")
    try:
        if target.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if target.is_file() or not target.exists():
            scratch = _scratch_beside(target.resolve())
            scratch.touch()
            scratch.unlink()
    except OSError as error:
        raise write_error(path, error) from error


def write_error(path: StrPath, error: OSError) -> PentomataError:
    """A full disk is a failure, where a path that cannot be written is bad input."""
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return (PentomataError if is_full else InputError)(f"Cannot write {path}: {reason(error)}.")


def reason(error: OSError) -> str:
    """The system's explanation, ready for the middle of a sentence."""
    return (error.strerror or str(error)).lower()


def _scratch_beside(target: Path) -> Path:
    # The suffix stays, since image libraries choose the format by it.
    return target.parent / f".{target.stem[:100]}.{os.getpid()}.partial{target.suffix}"
