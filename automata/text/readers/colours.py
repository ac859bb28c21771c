"""Blocks that only a terminal's colours tell apart."""

import re
from itertools import groupby
from string import ascii_letters

from automata.support.errors import InputError
from automata.text.notes import Notes
from automata.text.spelling import COLOUR_CODE

_MAX_CHARACTERS = 2_000_000
_HALF_BLOCKS = set("▀▄")
_DOUBLE_BLOCKS = re.compile(r"(?:██|  |\n)*+ *")


def rewrite(text: str, notes: Notes) -> str:
    """A letter for each colour."""
    if _HALF_BLOCKS & set(text):
        raise InputError("A picture in coloured half blocks cannot be read; save it in letters.")
    if "██" in text and _DOUBLE_BLOCKS.fullmatch(text):
        notes.append("These blocks have no colours, so each is read as one loose square.")
    if not COLOUR_CODE.search(text) or len(text) > _MAX_CHARACTERS:
        return text
    coloured = [COLOUR_CODE.sub("", line) for line in text.split("\n") if "\x1b" in line]
    blocks = [line for line in coloured if not re.search(r"[^\W\d_]{3}", line)]
    glyphs = {glyph for line in blocks for glyph in line} - {" ", "."}
    if len(glyphs) > 1 or any(map(str.isalnum, glyphs)):
        return text
    lines = _in_colours(text, glyphs)
    colours = list(dict.fromkeys(each for line in lines for each in line if len(each) > 1))
    if len(colours) < 2:
        return text
    letters = {
        colour: ascii_letters[index] if index < len(ascii_letters) else chr(0x4E00 + index)
        for index, colour in enumerate(colours)
    }
    drawn = [line for line in lines if letters.keys() & set(line)]
    is_double = all(len(list(run)) % 2 == 0 for line in drawn for _, run in groupby(line))
    notes.append(f"Read coloured blocks, {'two' if is_double else 'one'} to a square, by colour.")
    return "\n".join(
        "".join(letters.get(each, each) for each in line[:: 1 + (is_double and line in drawn)])
        for line in lines
    )


def _in_colours(text: str, glyphs: set[str]) -> list[list[str]]:
    """For each character, the name of the colour that it paints, or else the character."""
    from rich.ansi import AnsiDecoder
    from rich.style import Style

    lines = []
    for line in AnsiDecoder().decode(text):
        cells = list(line.plain)
        for start, end, style in line.spans if set(cells) <= {*glyphs, " ", "."} else ():
            assert isinstance(style, Style)
            for index in range(start, end):
                ink = style.color if line.plain[index] in glyphs else None
                if line.plain[index] != "." and (colour := style.bgcolor or ink):
                    cells[index] = f"{colour.name} {ink and ink.name}"
        lines.append(cells)
    return lines
