"""Two arguments that show at once that pieces cannot fill a board: by colouring, and by holes.

Neither a search nor a walk would ever notice them. Each answer is a clause that gives the reason.
None proves nothing, but a reason is always true.
"""

from collections import Counter
from itertools import product
from math import gcd

import numpy as np
from numpy.typing import NDArray

from automata.model.kit import Kit, Piece, required_area, spread
from automata.model.regions import connected_regions
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.words import count_of
from automata.tables.shapes import Squares, count_duplicates
from automata.tables.surface import joined_axes

_GAP = ((0, 0),)
_SMALLEST_WITH_CAVITY = 7


def find_obstacle(
    free: NDArray[np.bool_], pieces: list[Piece], gaps: bool = False, wrap: str = "none"
) -> str | None:
    """Why the pieces cannot cover the `free` squares. It does not check the areas."""
    slack = int(free.sum()) - required_area(pieces)
    if slack < 0:
        return None
    most_gaps, joined = slack * gaps, joined_axes(wrap)
    return _too_few_holes(free, pieces, most_gaps, joined) or _wrong_colours(
        free, [*pieces, Piece(_GAP, 0, most_gaps)], slack, joined
    )


def obstacle_to_proper(start: Tiling) -> str | None:
    """Why no run from this start can become proper, given that its frozen tiles stay."""
    tiles, left_over = divmod(start.squares, start.size)
    if left_over:
        return None
    pieces = Kit.proper(start.size, tiles).pieces
    frozen = np.bincount(start.shape_grid[start.frozen_grid], minlength=len(pieces)) // start.size
    if count_duplicates(frozen.tolist(), tiles):
        return "the frozen tiles already hold too many of one shape"
    left = [piece.without(copies) for piece, copies in zip(pieces, frozen.tolist(), strict=True)]
    free = (start.grid != OUTSIDE) & ~start.frozen_grid
    return find_obstacle(free, left, wrap=start.wrap)


def cavities(squares: Squares) -> list[int]:
    """The areas of the regions that a piece encloses. It must lie against the top and left."""
    stride = max(col for _, col in squares) + 3
    empty = (1 << stride * (squares[-1][0] + 3)) - 1  # a bit for each square of a frame round it
    empty -= sum(1 << (row + 1) * stride + col + 1 for row, col in squares)
    areas = []
    while empty:
        region, before = empty & -empty, 0
        while region != before:
            before = region
            region |= (region << 1 | region >> 1 | region << stride | region >> stride) & empty
        areas.append(region.bit_count())
        empty ^= region
    return areas[1:]


def _too_few_holes(
    free: NDArray[np.bool_], pieces: list[Piece], most_gaps: int, joined: tuple[bool, bool]
) -> str | None:
    """A cavity that is too small for any piece must hold gaps, or holes that no other shares."""
    smallest = min((piece.size for piece in pieces if piece.most), default=0)
    copies_by_cavity, hollow = Counter[int](), 0
    for piece in (each for each in pieces if each.least and each.size >= _SMALLEST_WITH_CAVITY):
        if areas := [area for area in cavities(piece.squares) if area < smallest]:
            copies_by_cavity[min(areas)] += piece.least
            hollow += sum(areas) * piece.least
    holes = _hole_areas(free, joined) if hollow else np.zeros(0, np.int64)
    gaps = f" and room for {count_of(most_gaps, 'gap')}" * (most_gaps > 0)
    for area in sorted(copies_by_cavity, reverse=True):
        needed = sum(copies for other, copies in copies_by_cavity.items() if other <= area)
        found = int((holes <= area).sum())
        if needed > found + most_gaps:
            have = "one piece has a hole" if needed == 1 else f"{needed:,} pieces have holes"
            room = f"only {count_of(found, 'hole')}" if found else "no hole"
            return f"{have} that no piece can fill, and the board has {room} that small{gaps}"
    if hollow > (found := int(holes[holes < smallest].sum())) + most_gaps:
        return (
            f"the pieces enclose {hollow:,} squares that no piece can fill, and the board has "
            f"{count_of(found, 'square')} in holes that small{gaps}"
        )
    return None


def _hole_areas(free: NDArray[np.bool_], joined: tuple[bool, bool]) -> NDArray[np.intp]:
    """A hole that a seam cuts counts as several smaller ones, which only weakens the argument."""
    framed = np.pad(free, [(0, 0) if is_joined else (1, 1) for is_joined in joined])
    regions = connected_regions(np.where(framed, OUTSIDE, 0))
    beyond_edges = [] if joined[0] else [regions[0, 0], regions[-1, 0]]
    return np.unique(regions[~np.isin(regions, [OUTSIDE, *beyond_edges])], return_counts=True)[1]


def _wrong_colours(
    free: NDArray[np.bool_], pieces: list[Piece], slack: int, joined: tuple[bool, bool]
) -> str | None:
    """On a chessboard each piece covers a fixed excess of one colour or the other."""
    if any(is_joined and side % 2 for is_joined, side in zip(joined, free.shape, strict=True)):
        return None  # squares of one colour meet at the seam
    excess = abs(int(free.sum()) - 2 * int(free[::2, ::2].sum() + free[1::2, 1::2].sum()))
    most, shortfalls = excesses(pieces, slack)
    if not shortfalls or (excess <= most and shortfalls >> most - excess & 1):
        return None
    board = "as many dark squares as light ones"
    if excess:
        board = f"{count_of(excess, 'more square')} of one colour than of the other"
    if excess > most:
        covered = f"at most {most:,}" if most else "no"
        reason = f"the pieces cover {covered} more of either"
    else:
        nearest = most - (shortfalls & (1 << most - excess) - 1).bit_length() + 1
        reason = f"the pieces cannot match that (the next difference they can make is {nearest:,})"
    return f"coloured as a chessboard, the squares to fill have {board}, and {reason}"


def excesses(pieces: list[Piece], slack: int) -> tuple[int, int]:
    """The greatest excess of dark squares, and a bit for each amount by which it may be less."""
    optional = _optional_excesses([piece for piece in pieces if piece.most > piece.least], slack)
    if not optional:
        return 0, 0
    most, shortfalls = optional[-1], spread(1, optional.step, len(optional) - 1)
    copies_by_excess = Counter[int]()
    for piece in pieces:
        copies_by_excess[_excess(piece)] += piece.least
    for excess, copies in copies_by_excess.items():
        most, shortfalls = most + copies * excess, spread(shortfalls, 2 * excess, copies)
    return most, shortfalls


def _optional_excesses(pieces: list[Piece], slack: int) -> range:
    """Every excess that the optional copies can have on `slack` squares, and perhaps others."""
    bound, room = 0, slack
    for piece in sorted(pieces, key=lambda piece: -_excess(piece) / piece.size):
        area = min(room, (piece.most - piece.least) * piece.size)
        bound, room = bound + area * _excess(piece) // piece.size, room - area
    one_total, step = slack, 2  # an excess is odd just if its area is
    if len({piece.size for piece in pieces}) == 1:
        first = _excess(pieces[0])
        one_total = first * (slack // pieces[0].size)
        step = gcd(*(first + sign * _excess(each) for each, sign in product(pieces, (1, -1)))) or 2
    most = bound - (bound - one_total) % step
    return range(0) if room else range(-most, most + 1, step)


def _excess(piece: Piece) -> int:
    return abs(sum(1 - 2 * ((row + col) % 2) for row, col in piece.squares))
