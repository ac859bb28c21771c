"""How large a picture may be."""

import numpy as np

from automata.model.tiling import MAX_SQUARES
from automata.support.errors import InputError

MAX_AREA = 4 * MAX_SQUARES
"""Of the rectangle around a board, holes included."""

MOST_HUGE_SQUARES, LONGEST_HUGE_SIDE = 16_000_000, 100_000
"""Of the rectangle around a board that only a local rule runs on."""

_MORE = f" ({MOST_HUGE_SQUARES:,} for --strategy local)"


def check_huge(rows: int, cols: int) -> None:
    if rows * cols > MOST_HUGE_SQUARES or max(rows, cols) > LONGEST_HUGE_SIDE:
        raise InputError(
            f"The board spans {rows:,} by {cols:,} squares; the limit is {MOST_HUGE_SQUARES:,} "
            f"squares, with at most {LONGEST_HUGE_SIDE:,} to a side."
        )


def check_squares(squares: int) -> None:
    if squares > MAX_SQUARES:
        raise InputError(f"The board has {squares:,} squares; the limit is {MAX_SQUARES:,}{_MORE}.")


def check_area(rows: int, cols: int) -> None:
    if rows * cols > MAX_AREA:
        raise InputError(
            f"The picture spans {rows:,} by {cols:,} squares; the limit is {MAX_SQUARES:,} "
            f"squares, within a rectangle of {MAX_AREA:,}."
        )


def refuse_too_many_marks(text: str) -> None:
    """A quick count that errs low, so that a huge file is not taken apart only to be refused."""
    if len(text) <= MAX_SQUARES:
        return
    data = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    is_mark = np.ones(256, bool)
    is_mark[list(b' \n"-+=\t;,|')] = False
    written = is_mark[data]
    characters, lines = int(np.count_nonzero(written)), text.count("\n") + 1
    words = int(np.count_nonzero(written[1:] > written[:-1]))
    squares = words if words > lines else characters  # with one word a line, each mark is a square
    if text.count("#") < characters and text.count("0") < characters:
        squares -= text.count("#") + text.count("0")  # they may be holes
    if max(squares, lines // 2) > MAX_SQUARES * 1.01:  # leaving room for titles and rulers
        raise InputError(
            f"The picture has more than the limit of {MAX_SQUARES:,} squares. Only show and "
            "--strategy local take more, and only in plain rows, as Pentomata saves them."
        )
