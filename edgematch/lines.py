"""The lines of a puzzle file that hold data, however an editor or a spreadsheet saved them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from automata.support.errors import InputError
from automata.support.files import StrPath, read_standard_input, read_text

MAX_CHARACTERS = 200_000

# A spreadsheet's #N/A or #REF! is a damaged value, and not a comment.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]{3,6}[!?]).*|//.*|^\s*(%|```|sep=).*")
_FIELD = re.compile(r"""[^\s,;|"'()\[\]\ufeff\u200b\x1a]+""")
_WORD = re.compile(r"[^\W\d_]{3}")
_RULE = re.compile(r"[-=_*:+]+")


class Line(NamedTuple):
    source: str
    number: int
    fields: list[str]

    def error(self, problem: str) -> InputError:
        return InputError(f"Line {self.number} of {self.source} {problem}.")


def read_source(path: StrPath, is_position: bool = True) -> tuple[str, str]:
    """The text of a file, or of standard input for `-`, and its name for messages."""
    if path == "-":
        return read_standard_input(is_position), "standard input"
    return read_text(path, is_position), str(path)


def split_lines(text: str, source: str) -> list[Line]:
    """Empty lines stay, without fields. Comments and ruled lines go."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A puzzle has at most {MAX_CHARACTERS:,} characters; {source} has more.")
    lines = []
    for number, written in enumerate(text.splitlines(), 1):
        fields = _FIELD.findall(_COMMENT.sub("", written))
        is_comment = not fields and _COMMENT.search(written)
        if not is_comment and not _RULE.fullmatch("".join(fields)):
            lines.append(Line(source, number, fields))
    return lines


def without_titles(lines: list[Line], is_data: Callable[[str], object]) -> list[Line]:
    """Drop the lines of words above and below the data. A damaged line of data is not one."""

    def is_title(line: Line) -> bool:
        data = sum(bool(is_data(field)) for field in line.fields)
        has_words = any(_WORD.search(field) for field in line.fields)
        return not line.fields or (
            has_words and not is_data(line.fields[0]) and 2 * data <= len(line.fields)
        )

    kept = [index for index, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def quoted(field: str) -> str:
    return repr(field if len(field) <= 20 else field[:17] + "...")
