"""Buttons and panels. A screen draws them afresh in each frame, which also tells where they are."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

import pygame
from pygame import Rect

from automata.picture.palette import Colour, mix
from automata.picture.theme import theme, themed_cache
from automata.support.errors import InputError
from viewer.draw.icons import icon
from viewer.draw.painting import disc
from viewer.draw.text import Align, draw_text, shortened, text_width, wrapped
from viewer.shell.keys import key_label

Point = tuple[int, int]
Subject = TypeVar("Subject", bound=Hashable)

DESIGN_SIZE = 1000, 720
"""A screen must fit this many units. In a larger or smaller window, a unit is scaled to suit."""

USUAL_SIZE = 1280, 720
"""Units grow only when this many fit, so that a larger window never has room for less."""


@dataclass(frozen=True)
class Action:
    """Something that the user can do, by button or by key.

    Keys are named as in `space`, `D`, `?`, `right` and `ctrl+shift+Z`. `why_not` is the reason why
    it cannot be done now. `do` may raise an `InputError`, which the window shows. In a dialog,
    an action `closes` it.
    """

    label: str
    do: Callable[[], object]
    keys: tuple[str, ...] = ()
    tip: str = ""
    icon: str = ""
    why_not: str = ""
    lit: bool = False
    closes: bool = True

    def perform(self) -> None:
        if self.why_not:
            raise InputError(self.why_not)
        self.do()


class Spot(NamedTuple):
    """A part of the window that answers to the mouse. `drag` follows a press until its `drop`."""

    rect: Rect
    action: Action
    drag: Callable[[Point], object] | None = None
    drop: Callable[[Point], object] | None = None


class Canvas:
    """One frame. Rectangles and points are in pixels, and sizes of type and gaps in units."""

    def __init__(
        self, surface: pygame.Surface, pointer: Point = (-1, -1), unit: float | None = None
    ) -> None:
        self.surface, self.rect, self.pointer = surface, surface.get_rect(), pointer
        self.unit = unit or _unit_for(self.rect)
        self.spots: list[Spot] = []

    def px(self, units: float) -> int:
        return round(units * self.unit) or (units > 0)

    def inset(self, rect: Rect, across: float, down: float | None = None) -> Rect:
        return rect.inflate(-2 * self.px(across), -2 * self.px(across if down is None else down))

    def cut(self, rect: Rect, side: str, units: float, gap: float = 0) -> Rect:
        """Take a strip off the `left`, `right`, `top` or `bottom` of `rect`, which shrinks."""
        strip, length, taken = rect.copy(), self.px(units), self.px(units) + self.px(gap)
        if side in ("left", "right"):
            strip.w, rect.w = length, rect.w - taken
        else:
            strip.h, rect.h = length, rect.h - taken
        if side in ("left", "top"):
            rect.move_ip((taken, 0) if side == "left" else (0, taken))
        else:
            setattr(strip, side, getattr(rect, side) + taken)
        return strip

    def grid(self, rect: Rect, across: int, down: int, gap: float = 0) -> list[Rect]:
        """Equal cells, in reading order."""
        space = self.px(gap)
        width, height = (rect.w + space) / across, (rect.h + space) / down
        return [
            Rect(rect.x + col * width, rect.y + row * height, width - space, height - space)
            for row in range(down)
            for col in range(across)
        ]

    def panel(self, rect: Rect, colour: Colour | None = None, radius: float = 12) -> None:
        """A rectangle with smooth round corners."""
        colour, corner = colour or theme.PANEL, min(self.px(radius), rect.w // 2, rect.h // 2)
        if corner < 0:
            return
        self.surface.fill(colour, rect.inflate(0, -2 * corner).clip(self.rect))
        for top in rect.top, rect.bottom - corner:
            strip = Rect(rect.left + corner, top, rect.w - 2 * corner, corner)
            self.surface.fill(colour, strip.clip(self.rect))
        lefts, tops = (rect.left, rect.right - corner), (rect.top, rect.bottom - corner)
        places = [(left, top) for top in tops for left in lefts]
        self.surface.fblits(zip(_corners(corner, colour), places, strict=True))

    def text(
        self,
        text: str,
        rect: Rect,
        size: float = 14,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> Rect:
        """One line in the middle of the rectangle's height, shortened if it must be."""
        x = {"left": rect.left, "centre": rect.centerx, "right": rect.right}[align]
        pixels, colour = self.px(size), colour or theme.TEXT
        text = shortened(text, pixels, rect.w, bold)
        place = x, rect.y + rect.h / 2
        return draw_text(self.surface, text, place, pixels, colour, bold=bold, align=align)

    def text_width(self, text: str, size: float = 14, *, bold: bool = False) -> float:
        """In units."""
        return (text_width(text, self.px(size), bold) + 2) / self.unit

    def lines(self, text: str, width: int, size: float = 14, most: int = 8) -> tuple[str, ...]:
        """The text broken to fit a width in pixels."""
        return wrapped(text, self.px(size), width, most)

    def paragraph(
        self, lines: Sequence[str], rect: Rect, size: float = 14, colour: Colour | None = None
    ) -> None:
        """Lines of 1.45 times their size, cut from the top of `rect`."""
        for line in lines:
            self.text(line, self.cut(rect, "top", 1.45 * size), size, colour or theme.MUTED)

    def heading(self, text: str, rect: Rect) -> None:
        self.text(text.upper(), rect, 11.5, theme.MUTED, bold=True)

    def icon(
        self, name: str, centre: Point, size: float = 18, colour: Colour | None = None
    ) -> None:
        self.put(icon(name, self.px(size), colour or theme.TEXT), centre)

    def put(self, image: pygame.Surface, centre: Sequence[float]) -> None:
        self.surface.blit(image, image.get_rect(center=centre))

    def spot(
        self,
        rect: Rect,
        action: Action,
        drag: Callable[[Point], object] | None = None,
        drop: Callable[[Point], object] | None = None,
    ) -> bool:
        """Make a rectangle answer to the mouse. Returns whether the pointer is over it."""
        self.spots.append(Spot(rect.copy(), action, drag, drop))
        return rect.collidepoint(self.pointer)

    def button(
        self, rect: Rect, action: Action, *, labelled: bool = True, with_key: bool = False
    ) -> None:
        """The icon and the label, or the icon alone. With its key, a button reads like a menu."""
        hovered = self.spot(rect, action) and not action.why_not
        ground, ink = (
            (theme.ACCENT, theme.BACKGROUND) if action.lit else (theme.CONTROL, theme.TEXT)
        )
        if action.why_not:
            ground, ink = mix(theme.PANEL, theme.CONTROL, 0.35), theme.DISABLED
        face = _Face(
            action.icon,
            action.label if labelled else "",
            key_label(action.keys[0]) if with_key and action.keys else "",
            mix(ground, theme.CONTRAST, 0.12) if hovered else ground,
            ink,
        )
        self.stamp(rect, _draw_button, face)

    def stamp(
        self, rect: Rect, draw: Callable[["Canvas", Subject], None], subject: Subject
    ) -> None:
        """Let `draw` fill a canvas of this size, unless it has lately done so for this subject."""
        if rect.w > 0 and rect.h > 0:
            self.surface.blit(_stamp(rect.size, self.unit, draw, subject), rect)

    def button_width(self, action: Action) -> float:
        """The units that a labelled button needs."""
        return self.text_width(action.label) + 23 + 24 * bool(action.icon)

    def buttons(
        self, row: Rect, side: str, actions: Sequence[Action], *, labelled: bool = True
    ) -> None:
        """Buttons of their natural widths, cut one after another from one side of `row`."""
        for action in actions:
            width = self.button_width(action) if labelled else row.h / self.unit
            self.button(self.cut(row, side, width, 6), action, labelled=labelled)


class _Face(NamedTuple):
    icon: str
    label: str
    key: str
    ground: Colour
    ink: Colour


def _draw_button(canvas: Canvas, face: _Face) -> None:
    canvas.panel(canvas.rect, face.ground, 8)
    if not face.label:
        canvas.icon(face.icon, canvas.rect.center, 18, face.ink)
        return
    inside = canvas.inset(canvas.rect, 10 if face.icon else 4, 0)
    if face.icon:
        canvas.icon(face.icon, canvas.cut(inside, "left", 17, 7).center, 17, face.ink)
    if face.key:
        place = canvas.cut(inside, "right", canvas.text_width(face.key, 11.5))
        canvas.text(face.key, place, 11.5, mix(face.ink, face.ground, 0.45), align="right")
    canvas.text(face.label, inside, 14, face.ink, align="left" if face.icon else "centre")


@themed_cache(maxsize=512)
def _stamp(size: Point, unit: float, draw: Callable[..., None], subject: object) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    draw(Canvas(surface, unit=unit), subject)
    return surface


def _unit_for(rect: Rect) -> float:
    least, usual = (min(rect.w / w, rect.h / h) for w, h in (DESIGN_SIZE, USUAL_SIZE))
    return min(least, max(usual, 1))


@lru_cache(maxsize=128)
def _corners(radius: int, colour: Colour) -> list[pygame.Surface]:
    whole = disc(2 * radius, colour) if radius else pygame.Surface((0, 0))
    return [whole.subsurface(x, y, radius, radius) for y in (0, radius) for x in (0, radius)]
