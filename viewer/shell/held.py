"""A part of a screen that need not be drawn afresh in every frame."""

from collections.abc import Callable

from pygame import Rect, Surface

from automata.picture.theme import theme
from viewer.shell.controls import Canvas, Spot


class HeldPart:
    def __init__(self) -> None:
        self._occasion: object = None
        self._image = Surface((0, 0))
        self._spots: list[Spot] = []

    def draw(
        self, canvas: Canvas, rect: Rect, paint: Callable[[Canvas, Rect], None], subject: object
    ) -> None:
        """Show the last painting again if it was of this subject. `None` is never held."""
        shown = rect.clip(canvas.rect)
        pointer = canvas.pointer if rect.collidepoint(canvas.pointer) else None
        occasion = subject and (subject, shown, canvas.unit, theme.name, pointer)
        if occasion and occasion == self._occasion:
            canvas.surface.blit(self._image, shown)
            canvas.spots += self._spots
            return
        earlier, self._occasion = len(canvas.spots), occasion
        paint(canvas, rect)
        if occasion:
            self._image = canvas.surface.subsurface(shown).copy()
            self._spots = canvas.spots[earlier:]
