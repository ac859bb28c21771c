"""Boxes laid out in rows, as words are on a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Size = tuple[float, float]
"""A width and a height."""


class Shelf(NamedTuple):
    lefts: dict[int, float]
    """By the number of each box."""
    width: float
    height: float


def shelves(sizes: Sequence[Size], room: float, gap: float) -> Iterator[Shelf]:
    """The boxes keep their order. One that is wider than `room` has a shelf to itself."""
    shelf = Shelf({}, -gap, 0)
    for number, (width, height) in enumerate(sizes):
        if shelf.lefts and shelf.width + gap + width > room:
            yield shelf
            shelf = Shelf({}, -gap, 0)
        left = shelf.width + gap
        shelf = Shelf(shelf.lefts | {number: left}, left + width, max(shelf.height, height))
    if shelf.lefts:
        yield shelf
