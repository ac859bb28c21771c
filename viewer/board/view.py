"""The board on screen. Whatever changes a square's look, the old look melts into the new."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.model.position import Position
from automata.model.roster import Roster
from automata.picture.palette import Colour, mix
from automata.picture.theme import theme
from automata.tables.shapes import Square
from viewer.board.camera import Camera
from viewer.board.looks import Looks, looks_for
from viewer.draw.painting import (
    SMALLEST_MARKED,
    SMALLEST_OUTLINED,
    paint_squares,
    painted_side,
    resized,
    sampled,
)
from viewer.draw.seams import draw_seams
from viewer.draw.stencils import melting_stencil, stencil

_MOST_SINGLY = 400
"""More changed squares than this are quicker to paint all at once, and too many to melt."""
_HALFWAY = 0.3857
"""The share of its time after which `eased` motion has come half its way."""


class _Melt(NamedTuple):
    old_look: int
    began: float
    seconds: float


class BoardView:
    """It keeps a still picture of the part in view, and repaints only the squares that change."""

    def __init__(self, camera: Camera, looks: Callable[[Roster], Looks] = looks_for) -> None:
        self._camera, self._looks_for = camera, looks
        self._still = pygame.Surface((1, 1))
        self._looks: Array = np.zeros((0, 0), np.int32)
        self._framing: tuple[object, ...] = ()
        self._subject: tuple[object, object] = None, None
        self._melts: dict[Square, _Melt] = {}
        self._halfway = 0.0
        self.is_behind = False
        """Whether the last position drawn still looks more like the one before."""

    @property
    def is_moving(self) -> bool:
        return bool(self._melts)

    def draw(
        self,
        surface: pygame.Surface,
        position: Position,
        selection: NDArray[np.bool_] | None,
        now: float,
        transition: float,
        restless: bool = False,
    ) -> None:
        box, scale = self._camera.visible(), self._camera.scale
        if not box:
            return
        table, part = self._looks_for(position.roster), sampled(box, scale)
        framing = *box, scale, position.roster, theme.name
        if framing != self._framing:
            self._looks = table.of(position, selection, part, restless)
            self._paint_all(table, scale)
        elif position is not self._subject[0] or selection is not self._subject[1]:
            seconds = 0.12
            if position is not self._subject[0]:
                # The eye and the panels could follow no picture that is two positions behind.
                seconds = 0 if now < self._halfway else transition
                self._halfway = now + _HALFWAY * seconds
            self._change_to(table.of(position, selection, part, restless), table, now, seconds)
        self._framing, self._subject = framing, (position, selection)
        self.is_behind = bool(self._melts) and now < self._halfway

        left, top = self._camera.rect_of((box.top, box.left)).topleft
        surface.blit(self._still, (left, top))
        draw_seams(surface, self._camera.origin, scale, position.rows, position.cols, position.wrap)
        side = int(scale)
        for (row, col), melt in list(self._melts.items()):
            share = (now - melt.began) / melt.seconds
            if share >= 1:
                del self._melts[row, col]
            else:
                rect = pygame.Rect(left + col * side, top + row * side, side, side)
                look = int(self._looks[row, col])
                _draw_melting(surface, rect, table, melt.old_look, look, eased(share))

    def _change_to(self, looks: Array, table: Looks, now: float, seconds: float) -> None:
        old_looks, self._looks, scale = self._looks, looks, self._camera.scale
        changed = looks != old_looks
        if not seconds:
            self._melts.clear()
        if scale < SMALLEST_MARKED or scale % 1 or np.count_nonzero(changed) > _MOST_SINGLY:
            self._paint_all(table, scale)
            return
        side = int(scale)
        for row, col in np.argwhere(changed).tolist():
            look, rect = int(looks[row, col]), pygame.Rect(col * side, row * side, side, side)
            ground, edges = _flat(table.colour(look), side), stencil(table.form(look), side)
            for layer in ground, edges, *table.marks(look, side):
                self._still.blit(layer, rect)
            if seconds:
                self._melts[row, col] = _Melt(int(old_looks[row, col]), now, seconds)

    def _paint_all(self, table: Looks, scale: float) -> None:
        self._melts.clear()
        looks, side = self._looks, painted_side(scale)
        forms = table.forms(looks) if side >= SMALLEST_OUTLINED else None
        self._still = paint_squares(forms, table.colours(looks, scale), side)
        if side >= SMALLEST_MARKED:
            rows, cols = np.nonzero(table.have_marks(looks, side))
            marked = looks[rows, cols].tolist()
            marks = {look: table.marks(look, side) for look in set(marked)}
            places = zip(marked, (cols * side).tolist(), (rows * side).tolist(), strict=True)
            self._still.fblits([(mark, (x, y)) for look, x, y in places for mark in marks[look]])
        self._still = resized(self._still, self._camera.visible(), scale)


@lru_cache(maxsize=64)
def _flat(colour: Colour, side: int) -> pygame.Surface:
    """Copying this is faster than filling, when a stencil must then read the same pixels."""
    surface = pygame.Surface((side, side), depth=32)
    surface.fill(colour)
    return surface


def _draw_melting(
    surface: pygame.Surface, rect: pygame.Rect, table: Looks, old: int, new: int, share: float
) -> None:
    colours = [table.colour(look) for look in (old, new)]
    if theme.BACKGROUND in colours:  # a square that comes or goes keeps its colour as it does so
        colours = [colours[colours[0] == theme.BACKGROUND]] * 2
    surface.fill(mix(colours[0], colours[1], share), rect.clip(surface.get_clip()))
    surface.blit(melting_stencil(table.form(old), table.form(new), share, rect.w), rect)
    leaving, coming = table.marks(old, rect.w), table.marks(new, rect.w)
    for mark in leaving:
        if mark not in coming:
            blit_faded(surface, mark, rect, 1 - 2 * share)
    for mark in coming:
        blit_faded(surface, mark, rect, 1 if mark in leaving else 2 * share - 1)


def blit_faded(
    surface: pygame.Surface, image: pygame.Surface, place: pygame.Rect, opacity: float
) -> None:
    if opacity >= 1:
        surface.blit(image, place)
    elif opacity > 0:
        faded = image.subsurface(image.get_rect())  # the image itself is shared through a cache
        faded.set_alpha(round(255 * opacity))
        surface.blit(faded, place)


def eased(share: float) -> float:
    """Motion that starts briskly and comes gently to rest, for a share from 0 to 1."""
    share = min(max(share, 0), 1)
    return 1 - (1 - share) ** 3 * (1 + 3 * share)
