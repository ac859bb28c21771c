"""Whether a text holds several pictures, or one with stray empty rows."""

import re
from collections import Counter
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from automata.support.errors import InputError
from automata.text.blocks import Block, blocks_in
from automata.text.layout import folded_rows
from automata.text.marks import Marks
from automata.text.readers import arrays, java_xml, rows_in
from automata.text.rulers import Row
from automata.text.settings import without_settings
from automata.text.titles import prose_among

Verdict = Literal["one", "several", "doubtful"]

_FOOTER = re.compile(r"([\d,]{1,12}) (?:unique )?solutions\b.*")
_STARS = re.compile(r"^\*{3,}+ *+$", re.MULTILINE)
_TWO_EDGES = re.compile(r"^( *+\+[-+]++ *+\n)(?= *+\+[-+]++ *+$)", re.MULTILINE)
_EXAMINED = 12
"""A list of solutions can be long, so only its first and last blocks are looked at closely."""
_MAX_EXAMINED_CHARACTERS = 200_000
# The halves of one tiling hardly ever share so many pieces, or an outline as large and wide.
_TELLING_PIECES, _TELLING_SQUARES = 5, 60


class Parts(NamedTuple):
    texts: list[str]
    pictures: Verdict


def parts_of(text: str, size: int) -> Parts:
    if texts := java_xml.split(text) or arrays.split(text):
        return Parts(texts, "several")
    blocks, footers = blocks_in(_with_plain_gaps(text))
    if texts := _one_to_a_line(blocks, size):
        return Parts(texts, "several")
    counts = [footer[1].replace(",", "") for footer in map(_FOOTER.fullmatch, footers) if footer]
    have_settings = all(any(without_settings(block.text)[1]) for block in blocks[:_EXAMINED])
    if len(blocks) > 1 and (have_settings or str(len(blocks)) in counts):  # as we write them
        return Parts([block.text for block in blocks], "several")
    if len(blocks) < 2 or len(blocks := _drawn(blocks)) < 2:
        return Parts([text], "one")
    texts = [block.text for block in blocks]
    if 2 * sum(each.count("\n") == 1 for each in texts) > len(texts):  # double spacing
        return Parts(texts, "several" if all(block.headings for block in blocks) else "one")
    mended = _mended(blocks, size)
    verdict = _judge(mended[:_EXAMINED], size)
    return Parts(texts if verdict == "one" else [block.text for block in mended], verdict)


def _with_plain_gaps(text: str) -> str:
    """One frame may end where the next begins, and a line of stars may be no row."""
    without_stars = _STARS.sub("", text)
    return _TWO_EDGES.sub(r"\1\n", text if "*" in without_stars else without_stars)


def _one_to_a_line(blocks: list[Block], size: int) -> list[str] | None:
    """As in a column of `runs.csv`. With spaces for `/`, they could be pictures side by side."""
    if not blocks or not folded_rows(without_settings(blocks[0].text.partition("\n")[0])[0]):
        return None
    lines = [line for block in blocks for line in block.text.splitlines(keepends=True)]
    pictures = [folded_rows(without_settings(line)[0]) or [] for line in lines[:_EXAMINED]]
    if len(lines) < 2 or not all(pictures):
        return None
    first = pictures[0]
    if "/" in lines[0]:
        return lines
    is_upright = any(map(str.__eq__, first[0], first[1])) and not first[0][0].isdecimal()
    is_tiling = min(len(first), len(first[0])) > 2 and _areas(Marks(list(first))) == {size}
    return lines if is_upright and is_tiling else None


def _rows(text: str) -> list[Row]:
    try:
        return rows_in(without_settings(text[:_MAX_EXAMINED_CHARACTERS])[0], [])
    except InputError:
        return []


def _areas(picture: Marks) -> set[int]:
    return set(np.unique(picture.tile_areas()).tolist()) - {0}


def _drawn(blocks: list[Block]) -> list[Block]:
    widths = Counter(block.text.index("\n") for block in blocks)

    def is_drawn(block: Block) -> bool:
        """One row on its own can look like words, but it is as wide as the others."""
        rows = _rows(block.text)
        if len(rows) == 1 and widths[block.text.index("\n")] > 1:
            return len(set(rows[0])) < len(rows[0]) or not any(prose_among(rows))
        return 2 * sum(prose_among(rows)) < len(rows)

    first, middle, last = blocks[:_EXAMINED], blocks[_EXAMINED:-2], blocks[_EXAMINED:][-2:]
    if all(map(is_drawn, first)):
        return [*first, *middle, *filter(is_drawn, last)]
    return list(filter(is_drawn, blocks))


def _mended(blocks: list[Block], size: int) -> list[Block]:
    """With the gaps closed that cut through tiles."""
    mended = blocks[:1]
    for index, block in enumerate(blocks[1:], 1):
        if (index < _EXAMINED or len(mended) == 1) and _cuts_tiles(mended[-1], block, size):
            mended[-1] = mended[-1]._replace(text=mended[-1].text + block.text)
        else:
            mended.append(block)
    return mended


def _cuts_tiles(above: Block, below: Block, size: int) -> bool:
    """Whether closing the gap between two blocks makes tiles whole, rather than too large."""
    upper, lower, both = _rows(above.text), _rows(below.text), _rows(above.text + below.text)
    if not (upper and lower and len(both) > len(upper)):
        return False
    apart = _areas(Marks(upper)) | _areas(Marks(lower))
    if len(apart) == 1 and 2 * max(apart) != size:
        return False
    marks, last = Marks(both), len(upper) - 1
    areas = marks.tile_areas()
    if apart != (joined := _areas(marks)) and all(area % size == 0 for area in joined):
        return any(area % size for area in apart)
    crossing = areas[last][(marks.grid[last] == marks.grid[last + 1]) & (areas[last] > 0)]
    others = areas[~np.isin(marks.grid, marks.grid[last : last + 2])]
    return bool(2 * np.sum(crossing <= max(size, others.max(initial=0))) > len(crossing))


def _judge(blocks: list[Block], size: int) -> Verdict:
    if len(blocks) < 2:
        return "one"
    if all(block.headings for block in blocks[1:]):
        return "several"
    pictures = [Marks(_rows(block.text) or ["."]) for block in blocks]
    if any(len(picture.grid) < 2 for picture in pictures):
        return "one"
    verdicts = {_judge_pair(*pair, len(blocks), size) for pair in pairwise(pictures)}
    return "one" if "one" in verdicts else "doubtful" if "doubtful" in verdicts else "several"


def _judge_pair(one: Marks, other: Marks, pictures: int, size: int) -> Verdict:
    """Answers to one question are several pictures. Halves of an answer are one."""
    board, other_board = ~one.where(" ", "#"), ~other.where(" ", "#")
    tiles, other_tiles = _tile_marks(one), _tile_marks(other)
    complete = [bool(_tile_marks(each)) and "." not in each.names for each in (one, other)]
    is_lettered_otherwise = "".join(tiles).isupper() != "".join(other_tiles).isupper()
    is_alike = tiles.keys() & other_tiles.keys() or (all(complete) and is_lettered_otherwise)
    if tiles == other_tiles and len(tiles) >= _TELLING_PIECES:
        return "several"
    if np.array_equal(board, other_board):
        if not (tiles and other_tiles):
            return "several" if any(complete) else "one"  # a puzzle and its answer
        is_large = board.sum() >= _TELLING_SQUARES and board.shape[1] > size
        if pictures > 2 or (is_alike and is_large):
            return "several"
    has_other_outline = all(complete) and board.shape[1] != other_board.shape[1]
    could_be_rivals = is_alike and (board.sum() == other_board.sum() or has_other_outline)
    return "doubtful" if could_be_rivals else "one"


def _tile_marks(picture: Marks) -> dict[str, int]:
    """With the squares of each."""
    marks = set() if picture.empty_mark() else set(picture.names) - set(" #.")
    return {mark: picture.count(mark) for mark in marks}
