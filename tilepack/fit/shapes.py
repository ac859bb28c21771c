"""A shape argument, as a grid of pixels: a name, a word, a picture or a text drawing."""

import os
import re
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.tables.limits import DEFAULT_SIZE
from automata.text.limits import check_area
from automata.text.marks import BLANK_MARKS, LABEL, Marks
from automata.text.notes import Notes, left_out, some_of, tell
from automata.text.sources import picture_from, source_of
from automata.text.spelling import EMPTY_CELL
from tilepack.fit import NAMES, PICTURE_SUFFIXES
from tilepack.fit.masks import Mask, around, beyond, count_parts, cropped, grown, reached
from tilepack.fit.pictures import shape_in_picture

LONGEST_WORD = 40

_NEVER_TEXT = ".svg", ".pdf", ".heic", ".heif", ".avif"
_TITLE = re.compile(r"\s*(.*([^\W_])(?!\2)[^\W_].*)\n *\n")
"""A first line with a word in it, and an empty line after it."""

_PIXELS = 600
_LETTER, _LETTER_SPACING, _SWELLS, _LEAST_GAP = 200, 6, (4, 8, 12), 4
"""In pixels."""

_MOST_INK_IN_AN_OUTLINE = 0.3
_GAP_IN_AN_OUTLINE = 0.03
"""Of a picture's size. A hand seldom ends a line just where it began."""


class Shape(NamedTuple):
    mask: Mask
    kind: Literal["drawing", "word", "rectangle"] = "drawing"
    """A word's letters may be set to suit the grid, and a rectangle may have any proportions."""


def read_shape(shape: StrPath | Mask, squares: str | None = None) -> list[Shape]:
    """The shape, and any variants that would do. `squares` is its mark in a text drawing."""
    notes, name = Notes(), shape.lower() if isinstance(shape, str) else ""
    if isinstance(shape, np.ndarray) and shape.ndim == 2 and shape.dtype == bool:
        found = [Shape(_filled(shape, 0, notes))]
    elif not isinstance(shape, str | os.PathLike):
        raise InputError(f"A shape is a text, a file or a grid of booleans, not {shape!r:.60}.")
    elif name in NAMES and not Path(shape).is_file():
        found = [Shape(_named(name), "rectangle" if name == "rectangle" else "drawing")]
    elif name.startswith("text:"):
        found = [Shape(mask, "word") for mask in _word(str(shape)[5:])]
    elif Path(shape).suffix.lower() in (*PICTURE_SUFFIXES, *_NEVER_TEXT):
        ink = cropped(shape_in_picture(shape, notes))
        found = [Shape(_filled(ink, int(max(ink.shape) * _GAP_IN_AN_OUTLINE / 2), notes))]
    else:
        found = [Shape(_filled(_drawing(shape, squares, notes), 0, notes))]
    if not found[0].mask.any():
        raise InputError("The shape is blank.")
    tell(notes)
    return [each._replace(mask=cropped(each.mask)) for each in found]


def _named(name: str) -> Mask:
    """Points are complex numbers, with the imaginary axis pointing down."""
    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 360))
    lobe = 0.48 - 0.4j + 0.52 * np.exp(1j * np.radians(np.arange(-157, 48)))
    outline = {
        "heart": np.r_[lobe, 0.92j, -lobe[::-1].conj()],
        "circle": circle,
        "ring": np.r_[circle, 0.42 * circle[::-1]],
        "star": np.tile([-1j, -0.5j], 5) * np.exp(1j * np.pi * np.arange(10) / 5),
        "diamond": np.array([0.8, 1j, -0.8, -1j]),
        "rectangle": np.array([1 + 0.6j, -1 + 0.6j, -1 - 0.6j, 1 - 0.6j]),
    }[name]
    picture, points = Image.new("1", (_PIXELS + 1,) * 2), (outline + 1 + 1j) * _PIXELS / 2
    ImageDraw.Draw(picture).polygon([(round(each.real), round(each.imag)) for each in points], 1)
    return np.asarray(picture)


def _word(text: str) -> list[Mask]:
    """Ever fatter, which is easier to fill, while an i keeps its dot and an A its hole."""
    from automata.picture.typefaces import BOLD, lettered

    def swollen(swell: int) -> Mask:
        return np.asarray(lettered(text, BOLD, _LETTER, _LETTER_SPACING, swell)) > 127

    if len(text) > LONGEST_WORD:
        raise InputError(f"The text has {len(text):,} characters; the limit is {LONGEST_WORD}.")
    own = _parts_and_holes(swollen(0))
    fitting = [each for each in _SWELLS if _parts_and_holes(swollen(each + _LEAST_GAP)) == own]
    return list(map(swollen, fitting or [0]))


def _parts_and_holes(mask: Mask) -> tuple[int, int]:
    return count_parts(mask), count_parts(~np.pad(mask, 1))


def _drawing(argument: StrPath, squares: str | None, notes: Notes) -> Mask:
    """Boards have dots on #, but sketches have # on dots. The corners tell which this is."""
    if not (source := source_of(argument)):
        raise InputError(
            f"There is no file {str(argument)[:80]!r}, and it is neither text:WORD nor one of "
            f"{', '.join(NAMES)}."
        )
    rows = _sketch(source.text, notes) or picture_from(source, DEFAULT_SIZE, None, notes)[0]
    marks = Marks([[" " if mark == EMPTY_CELL else mark for mark in row] for row in rows])
    if words := [mark for mark in marks.names if not LABEL.fullmatch(mark) and mark != "-1"]:
        raise InputError(f"{source.name} has {some_of(words)} in place of a square's mark.")
    if squares or len(marks.names) == 2 or marks.empty_mark():
        return marks.where(squares or marks.empty_mark() or marks.names[1])
    corners = [marks.names[marks.grid[row, col]] for row in (0, -1) for col in (0, -1)]
    ground = max(corners, key=corners.count)
    may_be_ground = ground in (".", *BLANK_MARKS) or len(marks.names) == 3
    if ground == " ":
        if {".", "#"} <= set(marks.names):
            ground = "#"
        elif {"0", "1"} <= set(marks.names):
            ground = "0"
    elif not may_be_ground or (~beyond(~marks.where(ground))).mean() < 0.2:
        ground = "#"  # any few other marks are holes in a board, or tiles on it
    shown = [mark for mark in marks.names if mark not in (" ", ground)]
    notes.append(f"Read {some_of(shown)} as the shape; --squares names another mark.")
    return marks.where(*shown)


def _sketch(text: str, notes: Notes) -> list[str]:
    """The lines as they stand, if a board's reader would take their spaces for separators."""
    title = _TITLE.match(text)
    text = text[title.end() :] if title else text
    lines = [re.sub(r"\s", " ", line.rstrip()) for line in text.strip("\n").split("\n")]
    parities = {col % 2 for line in lines for col, mark in enumerate(line) if mark != " "}
    is_table = len(parities) < 2 or re.search(r"[\t,;[]", text) or " " not in text
    if is_table or len(set(re.findall(r"[^\W_]", text))) > 1 or not all(lines):
        return []
    check_area(len(lines), max(map(len, lines)))
    notes += [left_out([title[1]])] if title else []
    return lines


def _filled(ink: Mask, gap: int, notes: Notes) -> Mask:
    """An outline with its inside, or else the same. A second line within it makes a hole."""
    lines = grown(np.pad(ink, gap + 1), gap)
    outside = beyond(lines)
    inside = ~lines & ~outside
    outer_lines = reached(lines, grown(outside))
    whole = grown(reached(inside, grown(outer_lines)), gap)[gap + 1 : -gap - 1, gap + 1 : -gap - 1]
    is_one_wide = not (ink & around(ink)[:3].all(axis=0)).any()
    is_thin = is_one_wide or ink.sum() < _MOST_INK_IN_AN_OUTLINE * (ink | whole).sum()
    if not (is_thin and whole.any()):
        return ink
    notes.append("The shape is an outline, so it is filled in.")
    return ink | whole
