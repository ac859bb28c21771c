"""The surface that a board lies on: flat, or with opposite edges joined."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from automata.support.errors import InputError
from automata.tables.shapes import Square, Squares

WRAPS = ("none", "tube", "torus")


def check_wrap(wrap: str) -> None:
    if not isinstance(wrap, str) or wrap not in WRAPS:
        raise InputError(f"The wrap must be none, tube or torus, not {wrap!r}.")


def joined_axes(wrap: str) -> tuple[bool, bool]:
    """Whether the top is joined to the bottom, and whether the left is to the right."""
    surface = Surface(0, 0, wrap)
    return surface.joins_rows, surface.joins_cols


class Surface(NamedTuple):
    """A tube joins the left and right edges, and a torus also the top and the bottom."""

    rows: int
    cols: int
    wrap: str = "none"

    @property
    def joins_cols(self) -> bool:
        return self.wrap != "none"

    @property
    def joins_rows(self) -> bool:
        return self.wrap == "torus"

    def check_room_for(self, size: int) -> None:
        """On less, two tiles could meet round the back."""
        least = 2 * size + 1
        if (self.joins_cols and self.cols < least) or (self.joins_rows and self.rows < least):
            raise InputError(
                f"A {self.wrap} for tiles of {size} needs at least {least} "
                f"{'rows and ' * self.joins_rows}columns, but the board is {self.rows}x{self.cols}."
            )

    def fold(self, row: Any, col: Any) -> tuple[Any, Any]:
        """The square that lies at a place beyond a joined edge. These may be arrays."""
        return (
            row % self.rows if self.joins_rows else row,
            col % self.cols if self.joins_cols else col,
        )

    def shortest_way(self, down: Any, right: Any) -> tuple[Any, Any]:
        """From one square to another, across a joined edge if that is nearer."""
        down, right = self.fold(down + self.rows // 2, right + self.cols // 2)
        return down - self.rows // 2, right - self.cols // 2

    def folded(self, places: Iterable[Square]) -> Squares:
        return tuple(sorted(self.fold(*place) for place in places))

    def unfolded(self, squares: Squares) -> Squares:
        """A tile in one piece, which may then reach beyond an edge."""
        if self.wrap == "none":
            return squares
        top, left = squares[0]
        ways = (self.shortest_way(row - top, col - left) for row, col in squares)
        return tuple(sorted((top + down, left + right) for down, right in ways))

    def contacts(self, grid: Any) -> list[tuple[Any, Any]]:
        """Pairs of views of a grid, which between them set each square beside each neighbour."""
        return [
            (grid[:, :-1], grid[:, 1:]),
            (grid[:-1], grid[1:]),
            *[(grid[:, -1], grid[:, 0])] * self.joins_cols,
            *[(grid[-1], grid[0])] * self.joins_rows,
        ]
