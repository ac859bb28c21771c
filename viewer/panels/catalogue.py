"""The whole set at a readable size, page by page, beside the board."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import Rect

from automata.model.position import Position
from automata.picture.palette import mix
from automata.picture.theme import theme
from viewer.draw.painting import piece
from viewer.panels.cards import titled
from viewer.shell.controls import Action, Canvas, Point
from viewer.shell.pages import Pages

_LEAST_SQUARE, _MOST_SQUARE, _LABEL = 11, 26, 18
"""In units."""


class Catalogue:
    def __init__(self) -> None:
        self.is_open, self.pages = False, Pages()
        self._rect = Rect(0, 0, 0, 0)
        self._found: Collection[str] = ()

    def is_at(self, point: Point) -> bool:
        return self.is_open and self._rect.collidepoint(point)

    def toggle(self) -> None:
        self.is_open = not self.is_open

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        position: Position,
        found: Collection[str],
        find: Callable[[str], object],
    ) -> None:
        """It turns to the first of the shapes that are `found`, whenever they change."""
        self._rect, names, size = rect.copy(), list(position.shapes), position.size
        body = titled(
            canvas, rect, "Catalogue", f"{position.distinct} of {len(names)} on the board"
        )
        foot = canvas.cut(body, "bottom", 30, 6)
        rows = max(position.roster.lying_flat(name)[-1][0] + 1 for name in names)
        for scale in range(canvas.px(_MOST_SQUARE), canvas.px(_LEAST_SQUARE) - 1, -1):
            across = max(body.w // (size * scale + canvas.px(8)), 1)
            down = max(body.h // (rows * scale + canvas.px(_LABEL + 8)), 1)
            if across * down >= len(names):
                down = -(-len(names) // across)
                break
        if found and found != self._found:
            self.pages.place = min(map(names.index, found))
        self._found = found
        shown = [names[index] for index in self.pages.lay_out(len(names), across * down)]
        for name, cell in zip(shown, canvas.grid(body, across, down, 2), strict=False):
            is_pointed = canvas.spot(cell, Action(name, partial(find, name)))
            if name in found:
                canvas.panel(cell, theme.ACCENT, 8)
            if name in found or is_pointed:
                canvas.panel(canvas.inset(cell, 2), theme.CONTROL, 6)
            copies, line = position.shapes[name], canvas.cut(cell, "bottom", _LABEL + 2)
            colour = mix(position.roster.colour(name), theme.PANEL, 0 if copies else 0.45)
            canvas.put(piece(position.roster.lying_flat(name), scale, colour), cell.center)
            ink = theme.WARNING if name in position.duplicated_shapes else theme.TEXT
            words = name + f" ×{copies:,}" * (copies > 1)
            canvas.text(words, line, 12, ink if copies else theme.MUTED, bold=True, align="centre")
        self.pages.draw_buttons(canvas, foot)
        if len(shown) < len(names):
            canvas.text(f"{shown[0]} to {shown[-1]}", foot, 13, theme.MUTED)
