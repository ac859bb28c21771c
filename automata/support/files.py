"""Reading and writing users' files, so that a failure is explained and loses nothing."""

import codecs
import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from automata.support.errors import FileInUse, InputError, PentomataError

MAX_TEXT_BYTES = 16 * 1024 * 1024

PATIENCE = 3.0
"""Seconds to wait for a file that another program holds open, which Windows will not replace."""

StrPath = str | os.PathLike[str]

_PAUSE = 0.05
# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_ENCODING_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{path!r} is not the name of a file.")
    return Path(path)


def read_text(path: StrPath) -> str:
    """The text of a file, in whichever common encoding it was saved."""
    try:
        with checked_path(path).open("rb") as stream:
            return _read_stream(stream, str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {reason(error)}.") from error


def read_standard_input() -> str:
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("Standard input is closed.")
    try:
        # A notebook or an IDE may put a stream of text alone in its place.
        stream = getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
        return _read_stream(stream, "Standard input")
    except OSError as error:
        raise InputError(f"Cannot read standard input: {reason(error)}.") from error


def _read_stream(stream: BinaryIO, name: str) -> str:
    """The text of an open file, with every kind of line end turned into a newline."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{name} is larger than the limit of 16 MB for a text file.")
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{name} is not a text file.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _ENCODING_BY_MARK.items():
        if data.startswith(mark):
            return [encoding]
    if b"\n\0" in data or b"\0\n" in data:
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]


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


def check_writable(path: StrPath, *suffixes: str) -> None:
    """Refuse an output file now, before the work that would fill it."""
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
