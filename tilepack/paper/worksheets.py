"""Worksheets as PDF: the puzzles at their true size, and then the answers."""

from collections.abc import Sequence
from textwrap import wrap

from automata.picture.typefaces import BOLD, runs
from automata.support.errors import InputError
from automata.support.files import StrPath, replacing
from tilepack.paper.figures import Figure
from tilepack.paper.pages import (
    FOOT,
    HEAD,
    JOINT,
    MARGIN,
    Page,
    Part,
    Sheet,
    answer_pages,
    best_square,
    paper_size,
    puzzle_pages,
)
from tilepack.paper.pen import Pen

MOST_PAGES, LONGEST_TITLE = 500, 100

_TITLE, _TEXT, _SMALL = 7.0, 3.6, 2.6
_NAME_ROOM, _RULER = 62, 50
_LETTERS_IN_A_LINE = 98


def check_title(title: str, is_shown: bool) -> None:
    if len(title) > LONGEST_TITLE:
        raise InputError(f"The title has {len(title):,} characters; the limit is {LONGEST_TITLE}.")
    if is_shown:
        runs(title, BOLD)


def write_worksheets(
    sheets: Sequence[Sheet],
    path: StrPath,
    title: str,
    paper: str = "a4",
    square: float | None = None,
) -> tuple[int, float]:
    """Returns the number of pages and the side of a square, which is by default what fits well."""
    size, title = paper_size(paper), title or sheets[0].title
    square = square or min(best_square(sheet, size) for sheet in sheets)
    puzzles = [(sheet, page) for sheet in sheets for page in puzzle_pages(sheet, size, square)]
    answers = answer_pages(sheets, size)
    if (pages := len(puzzles) + len(answers)) > MOST_PAGES:
        raise InputError(f"That would take {pages:,} pages; the limit is {MOST_PAGES}.")
    with replacing(path) as scratch:
        pen = Pen(scratch, title)
        for number, (sheet, page) in enumerate(puzzles, 1):
            with pen.page(page.size):
                _draw_puzzle(pen, page, sheet, title)
                _draw_foot(pen, page, sheet.name, f"{number} / {pages}")
        for number, page in enumerate(answers, len(puzzles) + 1):
            with pen.page(page.size):
                pen.write_title(title, MARGIN, MARGIN + 6, _TITLE, page.size[0] - 2 * MARGIN)
                heading = sheets[0].verdict or ("Answer key" if len(sheets) > 1 else "Answer")
                _write_lines(pen, heading)
                _draw_figures(pen, page)
                _draw_foot(pen, page, "", f"{number} / {pages}")
        pen.canvas.save()
    return pages, square


def _draw_puzzle(pen: Pen, page: Page, sheet: Sheet, title: str) -> None:
    right, line = page.size[0] - MARGIN, MARGIN + 6
    pen.write_title(title, MARGIN, line, _TITLE, right - MARGIN - _NAME_ROOM - 4)
    pen.write("Name", right - _NAME_ROOM, line, _TEXT)
    pen.stroke([[(right - _NAME_ROOM + 12, line + 0.5), (right, line + 0.5)]], 0.2)
    task = sheet.task
    if page.part:
        task = f"{task} First trim each part of the board from arrow to arrow, and join the parts."
        _draw_part(pen, sheet.board, page.part, page.square)
    _write_lines(pen, f"{sheet.label}.  {task}" if sheet.label else task)
    _draw_figures(pen, page)
    y = page.size[1] - FOOT + 8
    ticks = [[(MARGIN + x, y - 1.5), (MARGIN + x, y)] for x in range(0, _RULER + 1, 10)]
    pen.stroke([[(MARGIN, y), (MARGIN + _RULER, y)], *ticks], 0.2)
    scale = f"{_RULER} mm at actual size. Squares: {page.square:g} mm."
    pen.write(scale, MARGIN + _RULER + 2, y, _SMALL)


def _write_lines(pen: Pen, text: str) -> None:
    for row, line in enumerate(wrap(text, _LETTERS_IN_A_LINE)):
        pen.write(line, MARGIN, MARGIN + 13 + 4.5 * row, _TEXT)


def _draw_foot(pen: Pen, page: Page, name: str, number: str) -> None:
    width, height = page.size
    pen.write(f"{name}     {number}".strip(), width - MARGIN, height - FOOT + 8, _SMALL, anchor=1)


def _draw_figures(pen: Pen, page: Page) -> None:
    for figure, left, top in page.figures:
        with pen.at(left, top):
            figure.draw(pen, page.square)


def _draw_part(pen: Pen, board: Figure, part: Part, square: float) -> None:
    """Parts are named like a map's sheets, and each edge bears the name of the part beyond it."""
    width, height, bleed = len(part.cols) * square, len(part.rows) * square, 0.5
    (down, across), (rows, cols) = part.place, part.among
    with pen.at(MARGIN + JOINT, HEAD + JOINT):
        with (
            pen.at(-bleed, -bleed, clip=(width + 2 * bleed, height + 2 * bleed)),
            pen.at(bleed - part.cols.start * square, bleed - part.rows.start * square),
        ):
            board.draw(pen, square)
        pen.write(f"Part {_part_name(down, across)}", -JOINT, -JOINT, _TEXT)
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
