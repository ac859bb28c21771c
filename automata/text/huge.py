"""Boards of more than a million squares, which are read only in the layout that Pentomata saves."""

import re

import numpy as np

from automata.model.tiling import MAX_SQUARES, OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.tables.surface import Surface
from automata.text.limits import MAX_AREA, check_huge
from automata.text.settings import settled_wrap, with_frozen, without_settings

_HOLE, _LOOSE = b"#."


def huge_tiling(text: str, size: int, wrap: str | None) -> Tiling | None:
    """None if the text is no such picture."""
    if len(text) <= MAX_SQUARES:
        return None
    picture, settings = without_settings(text)
    rows = [row.strip() for row in picture.strip().split("\n")]
    letters = "".join(rows)
    is_huge = len(letters) - letters.count("#") > MAX_SQUARES or len(letters) > MAX_AREA
    if not (is_huge and re.fullmatch(r"#*+[A-Za-z.][A-Za-z.#]*", letters)):
        return None
    if odd := next((at for at, row in enumerate(rows, 1) if len(row) != len(rows[0])), None):
        raise InputError(
            f"Row {odd} is not as long as the first, as it must be on so large a board."
        )
    check_huge(len(rows), len(rows[0]))
    marks = np.frombuffer(letters.encode(), np.uint8).reshape(len(rows), -1)
    surface = Surface(len(rows), len(rows[0]), settled_wrap(settings.wrap, wrap))

    # The least number spreads through a tile by at least a square in each round.
    labels = np.arange(marks.size, dtype=np.int32).reshape(marks.shape)
    links = [(one == other) & (one > _LOOSE) for one, other in surface.contacts(marks)]
    sides = list(zip(surface.contacts(labels), links, strict=True))
    for _ in range(size - 1):
        for (one, other), link in sides:
            np.minimum(one, other, out=one, where=link)
            np.minimum(one, other, out=other, where=link)
    labels[marks == _HOLE] = OUTSIDE
    is_settled = not any(((one != other) & link).any() for (one, other), link in sides)
    if not is_settled or np.bincount(labels.ravel() + 1)[1:].max() > size:
        raise InputError(f"The picture has a tile of more than {size} squares; see --size.")
    return with_frozen(Tiling(labels, size, wrap=surface.wrap), settings.frozen)
