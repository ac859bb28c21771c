"""Making a field, and bringing a position and settings into it."""

import math
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from automata.jit.parallel import AT_ONCE
from automata.jit.records import Array
from automata.local.cuts import finders_up_to
from automata.local.field import (
    CUT_SLOT_BITS,
    EVERYWHERE,
    SIZES_IN_KIND,
    STORED_CUTS,
    Bid,
    Changes,
    Cut,
    Field,
    Lane,
    Mark,
    Slot,
    Terms,
)
from automata.local.sight import set_sight
from automata.rules.layout import Layout
from automata.rules.state import FROZEN, WALL
from automata.support.errors import InputError
from automata.tables.geometry import build_geometry
from automata.tables.orientations import ROLES_PER_ORIENTATION, places, shape_by_orientation

WIDEST_SIGHT, SMALL_BOARD = 64, 10_000
"""Only on a board of so few squares can a tile see further."""


class Settings(NamedTuple):
    sight: int
    drift: float
    t: float

    def check(self, squares: int = 0) -> None:
        if not isinstance(self.sight, Integral) or not 0 <= self.sight < 2**31:
            raise InputError(
                f"The sight must be a whole number from 0 to 2^31, not {self.sight!r}."
            )
        if self.sight > WIDEST_SIGHT and squares > SMALL_BOARD:
            raise InputError(
                f"On a board of more than {SMALL_BOARD:,} squares the sight can be at most "
                f"{WIDEST_SIGHT}, not {self.sight}."
            )
        if not isinstance(self.drift, Real) or not 0 <= self.drift <= 1:
            raise InputError(f"The drift must be from 0 to 1, not {self.drift!r}.")
        if not isinstance(self.t, Real) or not 0 <= self.t < math.inf:
            raise InputError(f"The temperature t must be 0 or more, not {self.t!r}.")

    def apply_to(self, field: Field) -> None:
        set_sight(field, self.sight)
        weights, field.terms.drift = field.terms.weights, self.drift
        # Rounded, since the library's exp differs between platforms.
        weights[0], weights[1:] = 1, float(f"{math.exp(-1 / self.t):.9e}") if self.t else 0
        np.cumprod(weights, out=weights)


def new_field(layout: Layout, size: int, moves: str, squares: int) -> Field:
    surface, shapes = layout.surface, shape_by_orientation(size)
    kinds = places(size).present.sum(axis=1) + SIZES_IN_KIND * (shapes + 1)
    examples = np.unique(shapes, return_index=True)[1][1:]
    terms = Terms.new(rows=surface.rows, cols=surface.cols, wall=layout.wall, shapes=len(examples))
    terms.joins_rows, terms.joins_cols = surface.joins_rows, surface.joins_cols
    terms.per_width = 2**64 // layout.width + 1
    terms.kind[: len(kinds)], terms.orientation_of[: len(examples)] = (WALL, *kinds[1:]), examples
    length = layout.length + 4 * layout.width + AT_ONCE  # the last window reaches beyond the walls
    return Field(
        roles=np.zeros(length, np.uint16),
        kinds=np.zeros(length, np.uint16),
        marks=Mark.zeros(layout.length),
        terms=terms,
        geometry=build_geometry(size, layout.width),
        finders=finders_up_to(size, moves),
        **own_parts(squares),
    )


def own_parts(squares: int) -> dict[str, Any]:
    """The parts of a field that no two threads share. They take memory only as they fill."""
    return {
        "lane": Lane.new(own_stop=EVERYWHERE),
        "changes": Changes.new(),
        "restless": np.empty(squares + 1, np.uint32),
        "bids": Bid.zeros(squares),
        "candidates": np.empty(squares + 1, np.uint32),
        "slots": Slot.zeros(1 << CUT_SLOT_BITS),
        "cuts": Cut.zeros(STORED_CUTS),
    }


def fill_field(field: Field, roles: Array, frozen: Array) -> None:
    """From two grids, by row and column."""
    terms, wall, roles = field.terms, int(field.terms.wall), roles.astype(np.uint16)
    kinds = np.repeat(terms.kind, ROLES_PER_ORIENTATION)[roles]
    kinds[frozen] += FROZEN - int(field.geometry.full_size)
    joined = [(wall * int(is_joined),) * 2 for is_joined in (terms.joins_rows, terms.joins_cols)]
    for grid, board, outside in (field.roles, roles, 0), (field.kinds, kinds, WALL):
        board = np.pad(
            np.pad(board, joined, "wrap"), wall - np.array(joined), constant_values=outside
        )
        grid[: board.size - wall] = board.ravel()[wall:]  # a left wall ends the row above
