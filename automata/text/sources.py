"""From a file, standard input or a text to the one picture that is meant."""

import os
import re
from typing import NamedTuple

from automata.support.clashes import note_input
from automata.support.errors import InputError
from automata.support.files import STANDARD_INPUT, StrPath, read_standard_input, read_text
from automata.support.shells import quoted_here
from automata.support.words import count_of
from automata.text.notes import Notes
from automata.text.readers import rows_in
from automata.text.rulers import Row
from automata.text.settings import Settings, without_settings
from automata.text.several import parts_of
from automata.text.spelling import plainly_spelt

_PICK = re.compile(r"(.+)#(\d{1,9})")


class Source(NamedTuple):
    name: str
    text: str
    path: str | None = None
    pick: int | None = None
    """The 2 of `FILE#2`."""


def source_of(argument: StrPath) -> Source | None:
    """None for a line of text that names no file."""
    path, pick = os.fspath(argument), None
    if (picked := _PICK.fullmatch(path)) and not _is_there(path) and _is_there(picked[1]):
        path, pick = picked[1], int(picked[2])
    if path == "-" and isinstance(argument, str):
        return Source("Standard input", read_standard_input(is_position=True), None, pick)
    if _is_there(path) or not isinstance(argument, str):
        return Source(f"The file {path}", read_text(path, is_position=True), path, pick)
    is_text = "\n" in path or path.startswith(("[[", '["', "['"))
    return Source("The text", path.replace("\r", "")) if is_text else None


def picture_from(
    source: Source, size: int, wrap: str | None, notes: Notes
) -> tuple[list[Row], Settings]:
    text, settings = without_settings(_chosen(source, size, notes))
    rows = rows_in(text, notes, "board" if (wrap or settings.wrap) in ("", "none") else "wrapped")
    if not rows:
        raise InputError(f"{source.name} holds no board.")
    return rows, settings


def _is_there(path: str) -> bool:
    """`../../..` is a picture too. Unlike `Path.exists`, the function here takes any text."""
    return path == "-" or (os.path.exists(path) and not set(path) <= set("./"))  # noqa: PTH110


def _chosen(source: Source, size: int, notes: Notes) -> str:
    name, text, path, pick = source
    parts, pictures = parts_of(text := plainly_spelt(text), size)
    are_pictures = pictures == "several"
    if pick is not None and not 1 <= pick <= len(parts):
        raise InputError(f"{name} holds {count_of(len(parts), 'picture')}, so it has no #{pick}.")
    if len(parts) == 1:
        return parts[0] if are_pictures else text
    if pick or are_pictures:  # the others must not be lost
        note_input(path or STANDARD_INPUT)
    if pick:
        return parts[pick - 1]
    if are_pictures:
        other = quoted_here(f"{path}#2") if path else "FILE#2, once saved,"
        notes.append(
            f"{name} holds {len(parts):,} pictures; this is the first, and {other} the next."
        )
        return parts[0]
    alone = f"; {quoted_here(f'{path}#1')} is the first alone" if path else ""
    if pictures == "doubtful":
        raise InputError(
            f"{name} has {len(parts):,} groups of rows, which could be one picture or several; "
            f"delete the empty rows, or give each picture a heading{alone}."
        )
    notes.append(f"{name} has {len(parts):,} groups of rows, read as one picture{alone}.")
    return text
