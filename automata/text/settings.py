"""The lines `frozen:` and `wrap:`, which tell what a picture cannot show."""

import re
from typing import NamedTuple

import numpy as np

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.surface import check_wrap

_LINE = re.compile(
    r'^[ \t"#]*(?:frozen(?:[ \t]*:|(?= +\d))(.*)|wrap[ \t]*:(.*))$', re.IGNORECASE | re.MULTILINE
)
_WITHIN_LINE = re.compile(r" (?=(?:frozen|wrap):)")


class Settings(NamedTuple):
    frozen: str = ""
    wrap: str = ""


def without_settings(text: str) -> tuple[str, Settings]:
    text = _WITHIN_LINE.sub("\n", text)  # after a picture in one line, they follow on that line
    found = _LINE.findall(text)
    wraps = dict.fromkeys(wrap.strip(' \t",;').lower() for _, wrap in found if wrap)
    frozen = " ".join(frozen for frozen, _ in found).strip()
    return _LINE.sub("", text), Settings(frozen, " and ".join(wraps))


def settled_wrap(saved: str, asked: str | None) -> str:
    for wrap in saved or None, asked:
        if wrap is not None:
            check_wrap(wrap)
    if saved not in ("", "none") and asked not in (None, saved):
        raise InputError(f"The tiling lies on a {saved}, so its wrap cannot be {asked}.")
    return asked or saved or "none"


def with_frozen(tiling: Tiling, places: str) -> Tiling:
    frozen = np.zeros(tiling.grid.shape, bool)
    for place in re.split(r'[\s;"]+', re.sub(r" ?, ?", ",", places)):
        if place.strip(","):
            numbers = re.fullmatch(r",*(\d{1,9}),(\d{1,9}),*", place)
            if numbers is None:
                raise InputError(
                    f"The frozen line must list squares as ROW,COL, not {place[:20]!r}."
                )
            row, col = int(numbers[1]) - 1, int(numbers[2]) - 1
            inside = 0 <= row < tiling.rows and 0 <= col < tiling.cols
            if not inside or tiling.size_grid[row, col] != tiling.size:
                raise InputError(f"The frozen line names {place}, which is in no full tile.")
            frozen[row, col] = True
    return tiling.with_frozen(frozen) if frozen.any() else tiling
