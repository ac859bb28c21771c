"""Type. Sizes are in pixels, and text is placed by the middle of its capitals."""

from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import Literal

import pygame

from automata.picture.palette import Colour

Align = Literal["left", "centre", "right"]


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    name = f"Inter-{'SemiBold' if bold else 'Regular'}.otf"
    return pygame.Font(Path(__file__).parents[1] / "fonts" / name, max(size, 1))


@lru_cache(maxsize=1024)
def rendered(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    return _font(size, bold).render(_printable(text) or " ", True, colour)


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False) -> int:
    return _font(size, bold).size(_printable(text))[0]


def draw_text(
    surface: pygame.Surface,
    text: str,
    place: tuple[float, float],
    size: int,
    colour: Colour,
    *,
    bold: bool = False,
    align: Align = "left",
) -> pygame.Rect:
    image = rendered(text, size, colour, bold)
    x = place[0] - image.get_width() * {"left": 0, "centre": 0.5, "right": 1}[align]
    y = place[1] + 0.364 * size - _font(size, bold).get_ascent()
    return surface.blit(image, (round(x), round(y)))


@lru_cache(maxsize=256)
def shortened(text: str, size: int, width: int, bold: bool = False) -> str:
    """As much of the text as fits, with an ellipsis if that is not all."""
    if text_width(text, size, bold) <= width:
        return text
    return text[: _longest_fit(text, size, width - size, bold)].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, width: int, most_lines: int) -> tuple[str, ...]:
    """Lines broken at spaces, or anywhere in a word that is too long."""
    lines: list[str] = []
    while len(lines) < most_lines - 1 and text_width(text, size) > width:
        end = max(_longest_fit(text, size, width, False), 1)
        if (space := text.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(text[:end])
        text = text[end:].lstrip()
    return (*lines, shortened(text, size, width))


def _longest_fit(text: str, size: int, width: int, bold: bool) -> int:
    lengths = range(1, min(len(text), width) + 1)
    return bisect_right(lengths, width, key=lambda length: text_width(text[:length], size, bold))


def _printable(text: str) -> str:
    """File names can hold anything, and SDL refuses some of it."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)
