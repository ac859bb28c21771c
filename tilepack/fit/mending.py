"""What keeps a drawn board from suiting its pieces: its area, and its colouring."""

from typing import NamedTuple

from automata.model.kit import Piece, coverable_areas, required_area
from tilepack.fit.masks import Mask, chessboard, on_the_rim
from tilepack.puzzle.obstacles import excesses


class Mending(NamedTuple):
    """Move so many squares, from any of those marked `remove` to any of those marked `add`."""

    remove: Mask
    add: Mask
    moves: int


def squares_lacking(free: Mask, pieces: list[Piece]) -> int:
    """To the next area that the pieces add up to. It is negative if they cannot cover so many."""
    area = int(free.sum())
    beyond = max(area, required_area(pieces)) + max((each.size for each in pieces), default=0)
    areas = coverable_areas(pieces, beyond)
    larger = areas >> area
    return (larger & -larger).bit_length() - 1 if larger else areas.bit_length() - 1 - area


def mending_squares(free: Mask, pieces: list[Piece]) -> Mending | None:
    """None if the colouring is right, or the area is not."""
    if squares_lacking(free, pieces):
        return None
    colours, rim = chessboard(free), on_the_rim(free)
    excess = int(colours[free].sum())
    possible = possible_excesses(pieces, int(free.sum()))
    nearest = min(possible, key=lambda each: (abs(each - excess), abs(each), each), default=excess)
    if nearest == excess:
        return None
    is_wanted = colours * (nearest - excess) > 0
    return Mending(rim & free & ~is_wanted, rim & ~free & is_wanted, abs(nearest - excess) // 2)


def possible_excesses(pieces: list[Piece], area: int) -> set[int]:
    """By how many the dark squares may outnumber the light ones, on a board of this area."""
    most, shortfalls = excesses(pieces, area - required_area(pieces))
    return {most - less for less, bit in enumerate(f"{shortfalls:b}"[::-1]) if bit == "1"}
