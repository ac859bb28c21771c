"""Whether a text holds several pictures, or one with stray empty rows."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from automata.support.errors import InputError
from automata.text.blocks import Block, blocks_in
from automata.text.layout import Row, is_prose, rows_of_line
from automata.text.marks import Marks
from automata.text.readers import arrays, java_xml, rows_in
from automata.text.settings import without_settings

_FOOTER = re.compile(r"([\d,]{1,12}) (?:unique )?solutions\b.*")
_STARS = re.compile(r"^\*{3,}+ *+$", re.MULTILINE)
_TWO_EDGES = re.compile(r"^( *+\+[-+]++ *+\n)(?= *+\+[-+]++ *+$)", re.MULTILINE)
_EXAMINED = 12
"""A list of solutions can be long, so only its first and last blocks are looked at closely."""
_MAX_EXAMINED_CHARACTERS = 200_000


class Parts(NamedTuple):
    texts: list[str]
    are_pictures: bool
    """If not, they are parts of one."""


def parts_of(text: str, size: int) -> Parts:
    if texts := java_xml.split(text) or arrays.split(text):
        return Parts(texts, True)
    blocks, footers = blocks_in(_with_plain_gaps(text))
    if texts := _one_to_a_line(blocks, size):
        return Parts(texts, True)
    if len(blocks) < 2:
        return Parts([text], False)
    counts = [footer[1].replace(",", "") for footer in map(_FOOTER.fullmatch, footers) if footer]
    if str(len(blocks)) in counts:  # as `solve` ends its list
        return Parts([block.text for block in blocks], True)
    blocks = _drawn(blocks)
    if 2 * sum(block.text.count("\n") == 1 for block in blocks) > len(blocks):  # double spacing
        return Parts([block.text for block in blocks], all(block.headings for block in blocks))
    for pictures in blocks, _mended(blocks, size):
        is_apart = len(pictures) > 1 and _stand_apart(pictures[:_EXAMINED], size)
        if is_apart and not _are_better_whole(pictures, text, size):
            return Parts([picture.text for picture in pictures], True)
    return Parts([block.text for block in blocks] or [text], False)


def _with_plain_gaps(text: str) -> str:
    """One frame may end where the next begins, and a line of stars may be no row."""
    without_stars = _STARS.sub("", text)
    return _TWO_EDGES.sub(r"\1\n", text if "*" in without_stars else without_stars)


def _one_to_a_line(blocks: list[Block], size: int) -> list[str] | None:
    """As in a column of `runs.csv`. With spaces for `/`, they could be pictures side by side."""
    if not blocks or not (first := _unfolded(blocks[0].text.partition("\n")[0])):
        return None
    lines = [line for block in blocks for line in block.text.splitlines()]
    if len(lines) < 2 or not all(map(_unfolded, lines[:_EXAMINED])):
        return None
    if "/" not in lines[0]:
        areas = set(Marks(first).tile_areas().ravel().tolist()) - {0}
        is_upright = any(map(str.__eq__, first[0], first[1])) and not first[0][0].isdecimal()
        if len(first) < 3 or areas != {size} or not is_upright:
            return None
    return [f"{line}\n" for line in lines]


def _unfolded(line: str) -> list[Row] | None:
    line = without_settings(line)[0].strip()
    rows = None if set(line) & set(",;|\t") else rows_of_line(line)
    return list(rows) if rows and len(rows) > 1 and len(rows[0]) > 2 - 2 * ("/" in line) else None


def _rows(text: str) -> list[Row]:
    try:
        return rows_in(without_settings(text[:_MAX_EXAMINED_CHARACTERS])[0], [])
    except InputError:
        return []


def _drawn(blocks: list[Block]) -> list[Block]:
    widths = Counter(block.text.index("\n") for block in blocks)

    def drawn(some: list[Block]) -> list[Block]:
        return [each for each in some if _is_drawn(each, widths[each.text.index("\n")] > 1)]

    first, middle, last = blocks[:_EXAMINED], blocks[_EXAMINED:-2], blocks[_EXAMINED:][-2:]
    kept = drawn(first)
    return kept + (middle if kept == first else drawn(middle)) + drawn(last)


def _is_drawn(block: Block, fits: bool) -> bool:
    """One row on its own can look like words, but it is as wide as the others."""
    rows = _rows(block.text)
    padded = ["", *rows, ""]
    words = sum(is_prose(row, padded[i], padded[i + 2]) for i, row in enumerate(rows))
    return 2 * words < len(rows) or (fits and len(rows) == 1 and len(set(rows[0])) < len(rows[0]))


def _are_better_whole(blocks: list[Block], text: str, size: int) -> bool:
    if len(blocks) > _EXAMINED:
        return False
    return not set().union(*(_flaws(block.text, size) for block in blocks)) <= _flaws(text, size)


def _flaws(text: str, size: int) -> set[str]:
    """Cutting a picture in two brings these about."""
    rows = _rows(text)
    areas = set(np.unique(Marks(rows).tile_areas()).tolist()) - {0, size} if rows else {1}
    return {"odd tiles", *["lone marks"] * (1 in areas)} if areas else set()


def _mended(blocks: list[Block], size: int) -> list[Block]:
    """One picture of several may have a stray row too."""
    mended = blocks[:1]
    for block in blocks[1:] if len(blocks) <= _EXAMINED else ():
        if _cuts_tiles(mended[-1], block, size):
            mended[-1] = mended[-1]._replace(text=mended[-1].text + block.text)
        else:
            mended.append(block)
    return mended


def _stand_apart(blocks: list[Block], size: int) -> bool:
    if all(any(without_settings(block.text)[1]) for block in blocks):
        return True
    if 2 * sum(_cuts_tiles(*pair, size) for pair in pairwise(blocks)) >= len(blocks) - 1:
        return False
    if all(block.headings for block in blocks[1:]):
        return True
    pictures = [Marks(_rows(block.text) or ["."]) for block in blocks]
    if any(len(picture.grid) < 2 for picture in pictures):
        return False
    return all(_are_rivals(*pair, len(blocks)) for pair in pairwise(pictures))


def _are_rivals(one: Marks, other: Marks, pictures: int) -> bool:
    """Whether two pictures look like answers to one question, and not like halves of an answer."""
    board, other_board = ~one.where(" ", "#"), ~other.where(" ", "#")
    tiles, other_tiles = _tile_marks(one), _tile_marks(other)
    complete = [bool(_tile_marks(each)) and "." not in each.names for each in (one, other)]
    if np.array_equal(board, other_board):
        is_puzzle_and_answer = any(complete) and not (tiles and other_tiles)
        is_lettered_otherwise = "".join(tiles).isupper() != "".join(other_tiles).isupper()
        if is_puzzle_and_answer or (
            tiles and other_tiles and (pictures > 2 or is_lettered_otherwise)
        ):
            return True
    has_other_outline = all(complete) and board.shape[1] != other_board.shape[1]
    return bool(tiles & other_tiles) and (board.sum() == other_board.sum() or has_other_outline)


def _tile_marks(picture: Marks) -> set[str]:
    return set() if picture.empty_mark() else set(picture.names) - set(" #.")


def _cuts_tiles(above: Block, below: Block, size: int) -> bool:
    """Whether closing the gap between two blocks makes tiles whole, rather than too large."""
    upper, lower, both = _rows(above.text), _rows(below.text), _rows(above.text + below.text)
    if not (upper and lower and len(both) > len(upper)):
        return False
    apart = {area for rows in (upper, lower) for area in np.unique(Marks(rows).tile_areas())} - {0}
    if len(apart) == 1 and 2 * max(apart) != size:
        return False
    marks, last = Marks(both), len(upper) - 1
    areas = marks.tile_areas()
    crossing = areas[last][(marks.grid[last] == marks.grid[last + 1]) & (areas[last] > 0)]
    others = areas[~np.isin(marks.grid, marks.grid[last : last + 2])]
    return bool(2 * np.sum(crossing <= max(size, others.max(initial=0))) > len(crossing))
