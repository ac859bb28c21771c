"""What goes on which page of a worksheet, and at what size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

from automata.support.errors import InputError
from tilepack.paper.figures import Figure
from tilepack.paper.shelves import Size, shelves

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, HEAD, FOOT = 12.0, 34.0, 20.0
JOINT = 7.0
"""The room around a part of a board, for the marks that join it to the next."""

_GAP = 5.0
_COMFORTABLE_SQUARES, _SMALLEST_SQUARE = range(20, 7, -1), 5
_USUAL_SQUARE, _LARGEST_ANSWER_SQUARE = 10, 15.0
_KEY_SQUARES = 3.0, 6.0


@dataclass(frozen=True)
class Sheet:
    """One puzzle. Its `answer` may have several steps, or none and a `verdict` instead."""

    title: str
    """Unless the user gives one."""
    task: str
    board: Figure
    pieces: Sequence[Figure]
    answer: Sequence[Figure]
    label: str = ""
    name: str = ""
    verdict: str = ""


class Part(NamedTuple):
    """Of a board that is spread over several pages."""

    rows: range
    cols: range
    place: tuple[int, int]
    among: tuple[int, int]


@dataclass
class Page:
    size: Size
    square: float
    figures: list[tuple[Figure, float, float]] = field(default_factory=list)
    part: Part | None = None


def paper_size(name: str) -> Size:
    if name.lower() not in PAPERS:
        raise InputError(f"The paper must be a4 or letter, not {name[:40]!r}.")
    return PAPERS[name.lower()]


def best_square(sheet: Sheet, paper: Size) -> float:
    """The largest that gets all on one page, or else the board on one and the pieces on few."""
    for square in _COMFORTABLE_SQUARES:
        if len(_puzzle_pages(sheet, paper, square)) == 1:
            return square
    fitting = max(_largest_square(sheet.board, size) for size in (paper, paper[::-1]))
    longest = max((max(each.extent) for each in sheet.pieces), default=1)
    square = min(max(int(fitting), _SMALLEST_SQUARE), _USUAL_SQUARE)
    return min(square, int(_room(paper[::-1])[0] / longest))


def puzzle_pages(sheet: Sheet, paper: Size, square: float) -> list[Page]:
    """Upright, unless lying takes fewer pages."""
    choices = [
        pages for size in (paper, paper[::-1]) if (pages := _puzzle_pages(sheet, size, square))
    ]
    if not choices:
        raise InputError(f"With squares of {square:g} mm, a piece is larger than the page.")
    return min(choices, key=lambda pages: (sum(bool(page.part) for page in pages), len(pages)))


def answer_pages(sheets: Sequence[Sheet], paper: Size) -> list[Page]:
    """A lone answer fills a page. In a key they are small, and each series starts a row."""
    figures = [figure for sheet in sheets for figure in sheet.answer]
    if not figures:
        return [Page(paper, 0)]
    square = min(*(_largest_square(each, paper) for each in figures), _LARGEST_ANSWER_SQUARE)
    if len(figures) > 1:
        in_three_columns = (_room(paper)[0] / 3 - _GAP) / figures[0].extent[1]
        square = min(square, max(in_three_columns, _KEY_SQUARES[0]), _KEY_SQUARES[1])
    are_series = len(figures) > len(sheets)
    return _flow([sheet.answer for sheet in sheets] if are_series else [figures], paper, square)


def _puzzle_pages(sheet: Sheet, size: Size, square: float) -> list[Page]:
    """None at all if a piece is too large."""
    if any(square > _largest_square(each, size) for each in sheet.pieces):
        return []
    if square <= _largest_square(sheet.board, size):
        return _flow([[sheet.board], sheet.pieces], size, square)
    parts = [Page(size, square, part=part) for part in _parts(sheet.board, size, square)]
    return parts + _flow([sheet.pieces], size, square)


def _flow(groups: Sequence[Sequence[Figure]], size: Size, square: float) -> list[Page]:
    """Centred rows, page after page. Each group starts a row, a little apart."""
    pages, top, width = [], size[1], _room(size)[0]
    for figures in groups:
        for shelf in shelves([each.size(square) for each in figures], width, _GAP):
            if top + shelf.height > size[1] - FOOT + 1e-6:
                pages.append(Page(size, square))
                top = HEAD
            start = MARGIN + (width - shelf.width) / 2
            pages[-1].figures += [(figures[n], start + x, top) for n, x in shelf.lefts.items()]
            top += shelf.height + _GAP
        top += _GAP
    return pages


def _parts(board: Figure, size: Size, square: float) -> Iterator[Part]:
    """Cut along grid lines, into parts of about equal size."""
    spans = []
    for squares, room in zip(board.extent, _room(size)[::-1], strict=True):
        count = ceil(squares / int((room - 2 * JOINT) / square))
        spans.append(
            [range(*ends) for ends in pairwise(n * squares // count for n in range(count + 1))]
        )
    for (down, rows), (across, cols) in product(*map(enumerate, spans)):
        yield Part(rows, cols, (down, across), (len(spans[0]), len(spans[1])))


def _room(size: Size) -> Size:
    return size[0] - 2 * MARGIN, size[1] - HEAD - FOOT


def _largest_square(figure: Figure, size: Size) -> float:
    (width, height), (rows, cols) = _room(size), figure.extent
    return min(width / cols, (height - figure.size(0)[1]) / rows)
