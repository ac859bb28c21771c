"""Worksheets as PDF: the puzzles at their true size, and then the answers."""

from collections.abc import Sequence
from textwrap import wrap

from automata.support.errors import InputError
from automata.support.files import StrPath, replacing
from tilepack.paper import pages
from tilepack.paper.figures import Figure
from tilepack.paper.pages import FOOT, HEAD, JOINT, MARGIN, Page, Part, Sheet
from tilepack.paper.pen import Pen

MOST_PAGES = 500

_TITLE, _TEXT, _SMALL = 7.0, 3.6, 2.6
_TITLE_LINE, _NAME_ROOM, _RULER = MARGIN + 6, 62, 50
_LETTERS_IN_A_LINE = 98


def write_worksheets(
    sheets: Sequence[Sheet],
    path: StrPath,
    title: str,
    paper: str = "a4",
    square: float | None = None,
) -> tuple[int, float]:
    """Returns the number of pages and the side of a square, which is by default what fits well."""
    size, title = pages.paper_size(paper), title or sheets[0].title
    square = square or min(pages.best_square(sheet, size) for sheet in sheets)
    puzzles = [
        (page, sheet) for sheet in sheets for page in pages.puzzle_pages(sheet, size, square)
    ]
    every = [*puzzles, *((page, None) for page in pages.answer_pages(sheets, size))]
    if len(every) > MOST_PAGES:
        raise InputError(f"That would take {len(every):,} pages; the limit is {MOST_PAGES}.")
    heading = sheets[0].verdict or ("Answer key" if len(sheets) > 1 else "Answer")
    with replacing(path) as scratch:
        pen = Pen(scratch, title)
        for number, (page, sheet) in enumerate(every, 1):
            with pen.page(page.size):
                task = sheet.task if sheet else heading
                _draw_page(pen, page, title, task, f"{sheet.name if sheet else ''}     {number}")
                if sheet:
                    _draw_for_the_pupil(pen, page, sheet.board)
        pen.canvas.save()
    return len(every), square


def _draw_page(pen: Pen, page: Page, title: str, task: str, foot: str) -> None:
    width, height = page.size
    pen.write_title(title, MARGIN, _TITLE_LINE, _TITLE, width - 2 * MARGIN - _NAME_ROOM - 4)
    if page.part:
        task += f" Part {_part_name(*page.part.place)}: trim it from arrow to arrow, and join it."
    for row, line in enumerate(wrap(task, _LETTERS_IN_A_LINE)):
        pen.write(line, MARGIN, _TITLE_LINE + 7 + 4.5 * row, _TEXT)
    for figure, left, top in page.figures:
        with pen.at(left, top):
            figure.draw(pen, page.square)
    pen.write(foot, width - MARGIN, height - FOOT + 8, _SMALL, anchor=1)


def _draw_for_the_pupil(pen: Pen, page: Page, board: Figure) -> None:
    """A line for the name, and a ruler by which to check the printer."""
    with pen.at(page.size[0] - MARGIN - _NAME_ROOM, _TITLE_LINE):
        pen.write("Name", 0, 0, _TEXT)
        pen.stroke([[(12, 0.5), (_NAME_ROOM, 0.5)]], 0.2)
    with pen.at(MARGIN, page.size[1] - FOOT + 8):
        ticks = [[(x, -1.5), (x, 0)] for x in range(0, _RULER + 1, 10)]
        pen.stroke([[(0, 0), (_RULER, 0)], *ticks], 0.2)
        pen.write(
            f"{_RULER} mm at actual size. Squares: {page.square:g} mm.", _RULER + 2, 0, _SMALL
        )
    if page.part:
        _draw_part(pen, board, page.part, page.square)


def _draw_part(pen: Pen, board: Figure, part: Part, square: float) -> None:
    """Parts are named like a map's sheets, and each edge bears the name of the part beyond it."""
    width, height, bleed = len(part.cols) * square, len(part.rows) * square, 0.5
    (down, across), (rows, cols) = part.place, part.among
    with pen.at(MARGIN + JOINT, HEAD + JOINT):
        with (
            pen.at(-bleed, -bleed, clip=(width + 2 * bleed, height + 2 * bleed)),
            pen.at(bleed - part.cols.start * square, bleed - part.rows.start * square),
        ):
            board.near(part.rows, part.cols).draw(pen, square)
        for step, y in (-1, 0.0), (1, height):
            if 0 <= down + step < rows:
                _draw_joint(pen, 1j * y, width + 1j * y, 1j * step, _part_name(down + step, across))
        for step, x in (-1, 0.0), (1, width):
            if 0 <= across + step < cols:
                _draw_joint(pen, x, x + 1j * height, step, _part_name(down, across + step))


def _draw_joint(pen: Pen, start: complex, end: complex, outwards: complex, name: str) -> None:
    """A line to trim along, with an arrow at each end. Points are x + y j."""
    along = (end - start) / abs(end - start)
    pen.stroke([[(start.real, start.imag), (end.real, end.imag)]], 0.1, 0.5)
    for tip, away in (start, -along), (end, along):
        corners = (tip + away * each for each in (1, 5 + 1.2j, 5 - 1.2j))
        pen.fill([[(corner.real, corner.imag) for corner in corners]])
    label = (start + end) / 2 + 4.5 * outwards
    pen.write(name, label.real, label.imag + 1.3, _TEXT, anchor=0.5)


def _part_name(down: int, across: int) -> str:
    return f"{chr(ord('A') + down % 26) * (down // 26 + 1)}{across + 1}"
