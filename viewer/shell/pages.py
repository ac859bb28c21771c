"""More things than fit at once."""

from functools import partial

from pygame import Rect

from viewer.shell.controls import Action, Canvas


class Pages:
    def __init__(self) -> None:
        self.place = 0
        """The page on show is the one that holds this thing."""
        self._count, self._size = 0, 1

    def lay_out(self, count: int, size: int) -> range:
        """For so many things, and pages of this size. Returns those on show."""
        self._count, self._size = count, size
        return self.shown

    @property
    def shown(self) -> range:
        first = max(min(self.place, self._count - 1), 0) // self._size * self._size
        return range(first, min(first + self._size, self._count))

    def turn(self, pages: int) -> None:
        self.place = max(self.shown.start + pages * self._size, 0)

    def actions(self) -> list[Action]:
        first = "This is the first page." * (self.shown.start == 0)
        last = "This is the last page." * (self.shown.stop == self._count)
        back, on = partial(self.turn, -1), partial(self.turn, 1)
        return [
            Action("Previous page", back, ("page up",), "", "left", first, closes=False),
            Action("Next page", on, ("page down",), "", "right", last, closes=False),
        ]

    def draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        """At the right of the row, if there is more than one page."""
        if self._count > self._size:
            canvas.buttons(row, "right", self.actions()[::-1], labelled=False)
