"""What would make a refused picture pass."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.shells import quoted_here
from automata.tables.limits import LARGE_SIZES, SIZES
from automata.text.marks import BLANK_MARKS, Marks
from automata.text.rulers import Row

Attempt = Callable[[int, str | None], Tiling]
"""Reads the picture with a tile size and a mark for `squares`, or refuses."""


def hints(rows: list[Row], marks: Marks, size: int, attempt: Attempt) -> Iterator[str]:
    """The likeliest first."""
    if marks.grid.size > 100_000:
        return
    large = set(LARGE_SIZES).intersection(marks.tile_areas().ravel().tolist())
    for other_size in sorted({*SIZES, *large} - {size}):
        with suppress(InputError):
            if attempt(other_size, None).distinct > 1:
                yield f"; if its tiles have {other_size} squares, add --size {other_size}"
    for mark in _marks_for_the_board(marks, size):
        with suppress(InputError):
            attempt(size, mark)
            dots = " (only the dots count)" if set(marks.names) <= set(" #.") else ""
            holes = ", and if that marks holes, draw them as #" * (len(marks.names) > 4)
            option = f"--squares {quoted_here(mark)}"
            yield f"{dots}; if the board is drawn with {mark}, add {option}{holes}"
    if odd_row := _odd_row(rows):
        yield f"; {odd_row}"


def _marks_for_the_board(marks: Marks, size: int) -> list[str]:
    candidates = sorted(marks.names[1:], key=lambda mark: -marks.count(mark))
    candidates = [mark for mark in candidates if len(mark) == 1 or mark in BLANK_MARKS]
    if len(marks.names) > 4:  # among tiles, only a mark that is usual for an empty square
        return [mark for mark in candidates if mark in BLANK_MARKS and marks.count(mark) > size]
    is_empty = len(marks.names) == 2 and marks.empty_mark()
    with suppress(InputError):
        in_full_tiles = marks.tiling(size).size_grid == size
        candidates = [mark for mark in candidates if not in_full_tiles[marks.where(mark)].all()]
    return [mark for mark in candidates if marks.count(mark) > 1 and not is_empty]


def _odd_row(rows: list[Row]) -> str | None:
    """One row that differs in length from all the others may be a slip of the hand."""
    lengths = [len(row) for row in rows]
    usual, count = Counter(lengths).most_common(1)[0]
    if count != len(rows) - 1 or count < 2:
        return None
    odd = next(index for index, length in enumerate(lengths) if length != usual)
    return f"row {odd + 1} is {'shorter' if lengths[odd] < usual else 'longer'} than the others"
