"""What goes on which page of a worksheet, and at what size."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product, starmap
from math import ceil, inf
from typing import NamedTuple

from automata.support.errors import InputError
from tilepack.paper.figures import Figure
from tilepack.paper.shelves import Size, shelves

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, HEAD, FOOT = 12.0, 34.0, 20.0
JOINT = 7.0
"""The room around a part of a board, for the marks that join it to the next."""

_GAP = 5.0
_COMFORTABLE_SQUARES, _USUAL_SQUARE, _SMALL_SQUARE = range(20, 7, -1), 10, 5
_ANSWER_SQUARE, _KEY_SQUARE = 15, 5.5


class Sheet(NamedTuple):
    """One puzzle. Its `answer` may have several steps, or none and a `verdict` instead."""

    title: str
    """Unless the user gives one."""
    task: str
    board: Figure
    pieces: Sequence[Figure]
    answer: Sequence[Figure]
    name: str = ""
    verdict: str = ""


class Part(NamedTuple):
    """Of a board that is spread over several pages."""

    rows: range
    cols: range
    place: tuple[int, int]
    among: tuple[int, int]


class Page(NamedTuple):
    size: Size
    square: float
    figures: list[tuple[Figure, float, float]]
    """Each with its left and its top."""
    part: Part | None = None


def paper_size(name: str) -> Size:
    if name.lower() not in PAPERS:
        raise InputError(f"The paper must be {' or '.join(PAPERS)}, not {name[:40]!r}.")
    return PAPERS[name.lower()]


def best_square(sheet: Sheet, paper: Size) -> float:
    """The largest that gets all on one page, or else the board on one and the pieces on few."""
    for square in _COMFORTABLE_SQUARES:
        if len(_puzzle_pages(sheet, paper, square)) == 1:
            return square
    board, pieces = (
        max(_largest_square(figures, size) for size in (paper, paper[::-1]))
        for figures in ([sheet.board], sheet.pieces)
    )
    return max(int(min(max(board, _SMALL_SQUARE), _USUAL_SQUARE, pieces)), 1)


def puzzle_pages(sheet: Sheet, paper: Size, square: float) -> list[Page]:
    """Upright, unless lying takes fewer pages."""
    choices = list(
        filter(None, (_puzzle_pages(sheet, way, square) for way in (paper, paper[::-1])))
    )
    if not choices:
        raise InputError(f"With squares of {square:g} mm, a piece is larger than the page.")
    return min(choices, key=lambda pages: (sum(bool(page.part) for page in pages), len(pages)))


def answer_pages(sheets: Sequence[Sheet], paper: Size) -> list[Page]:
    """In a key the answers are small, and each series of steps starts a row."""
    figures = [figure for sheet in sheets for figure in sheet.answer]
    square = min(_largest_square(figures, paper), _KEY_SQUARE if figures[1:] else _ANSWER_SQUARE)
    groups = [sheet.answer for sheet in sheets] if len(figures) > len(sheets) else [figures]
    return _flow(groups, paper, square) or [Page(paper, square, [])]


def _puzzle_pages(sheet: Sheet, size: Size, square: float) -> list[Page]:
    """None at all if a piece is too large."""
    if square > _largest_square(sheet.pieces, size):
        return []
    if square <= _largest_square([sheet.board], size):
        return _flow([[sheet.board], sheet.pieces], size, square)
    parts = [Page(size, square, [], part) for part in _parts(sheet.board, size, square)]
    return parts + _flow([sheet.pieces], size, square)


def _flow(groups: Sequence[Sequence[Figure]], size: Size, square: float) -> list[Page]:
    """Centred rows, page after page. Each group starts a row, a little apart."""
    pages, top, width = [], size[1], _room(size)[0]
    for figures in groups:
        for shelf in shelves([each.size(square) for each in figures], width, _GAP):
            if top + shelf.height > size[1] - FOOT + 1e-6:
                pages.append(Page(size, square, []))
                top = HEAD
            start = MARGIN + (width - shelf.width) / 2
            pages[-1].figures.extend((figures[n], start + x, top) for n, x in shelf.lefts.items())
            top += shelf.height + _GAP
        top += _GAP
    return pages


def _parts(board: Figure, size: Size, square: float) -> Iterator[Part]:
    """Cut along grid lines, into parts of about equal size."""
    spans = []
    for squares, room in zip(board.extent, _room(size)[::-1], strict=True):
        count = ceil(squares / int((room - 2 * JOINT) / square))
        cuts = (number * squares // count for number in range(count + 1))
        spans.append(list(starmap(range, pairwise(cuts))))
    for (down, rows), (across, cols) in product(*map(enumerate, spans)):
        yield Part(rows, cols, (down, across), (len(spans[0]), len(spans[1])))


def _room(size: Size) -> Size:
    return size[0] - 2 * MARGIN, size[1] - HEAD - FOOT


def _largest_square(figures: Sequence[Figure], size: Size) -> float:
    """With which each fits a page."""
    width, height = _room(size)
    fits = (min(width / x.extent[1], (height - x.size(0)[1]) / x.extent[0]) for x in figures)
    return min(fits, default=inf)
