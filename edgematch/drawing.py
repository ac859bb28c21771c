"""Pictures made of polygons, as SVG and as pixels. Lengths are in squares."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from automata.picture.palette import Colour, css, mix
from automata.picture.theme import theme
from automata.support.files import StrPath, replacing, write_text

PICTURE_SUFFIXES = (".svg", ".png")

Point = tuple[float, float]

_OVERSAMPLING = 4
_UNIT = 100


class Polygon(NamedTuple):
    colour: Colour
    points: tuple[Point, ...]


Sprite = tuple[Polygon, ...]
"""Polygons within a square from (0, 0) to (1, 1), from the back to the front."""


class Label(NamedTuple):
    text: str
    centre: Point
    size: float
    colour: Colour


def box(colour: Colour, left: float, top: float, right: float, bottom: float) -> Polygon:
    return Polygon(colour, ((left, top), (right, top), (right, bottom), (left, bottom)))


def arc(centre: Point, radius: float, start: float = 0, end: float = 360) -> tuple[Point, ...]:
    """Points from one angle to another, in degrees clockwise from the right."""
    count = math.ceil(abs(end - start) / 12)
    angles = (math.radians(start + (end - start) * step / count) for step in range(count + 1))
    return tuple(
        (centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles
    )


def turned_sprite(sprite: Sprite, quarter_turns: int) -> Sprite:
    """Clockwise."""
    for _ in range(quarter_turns % 4):
        sprite = tuple(
            Polygon(colour, tuple((1 - y, x) for x, y in points)) for colour, points in sprite
        )
    return sprite


def empty_square() -> Sprite:
    return (box(mix(theme.BACKGROUND, theme.LOOSE, 0.45), 0.025, 0.025, 0.975, 0.975),)


@lru_cache(maxsize=1024)
def rasterised(sprite: Sprite, pixels: int) -> Image.Image:
    """With smooth edges, on a clear ground."""
    side = pixels * _OVERSAMPLING
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    for colour, points in sprite:
        pen.polygon(
            [(round(x, 9) * (side - 1), round(y, 9) * (side - 1)) for x, y in points], colour
        )
    return image.reduce(_OVERSAMPLING)


@dataclass
class Drawing:
    width: float
    height: float
    sprites: list[tuple[Point, Sprite]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def save(self, path: StrPath) -> None:
        if Path(path).suffix.lower() == ".svg":
            write_text(path, self.svg())
        else:
            with replacing(path) as scratch:
                self.image().save(scratch, "PNG")

    def svg(self) -> str:
        width, height = round(self.width * _UNIT), round(self.height * _UNIT)
        zoom = min(0.56, 1100 / max(width, height))
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
            f'width="{width * zoom:.0f}" height="{height * zoom:.0f}" '
            'text-anchor="middle" font-family="Inter,system-ui,sans-serif">',
            f'<rect width="{width}" height="{height}" fill="{css(theme.BACKGROUND)}"/>',
        ]
        for (x, y), sprite in self.sprites:
            shift = f"translate({x * _UNIT:.0f} {y * _UNIT:.0f})"
            parts.append(f'<g transform="{shift}">{_sprite_svg(sprite)}</g>')
        for text, (x, y), size, colour in self.labels:
            parts.append(
                f'<text x="{x * _UNIT:.0f}" y="{(y + 0.36 * size) * _UNIT:.0f}" '
                f'font-size="{size * _UNIT:.0f}" fill="{css(colour)}">{escape(text)}</text>'
            )
        return "\n".join([*parts, "</svg>\n"])

    def image(self) -> Image.Image:
        scale = min(96, int(3000 / max(self.width, self.height)))
        image = Image.new(
            "RGB", (round(self.width * scale), round(self.height * scale)), theme.BACKGROUND
        )
        for (x, y), sprite in self.sprites:
            pixels = rasterised(sprite, scale)
            image.paste(pixels, (int(x * scale + 0.501), int(y * scale + 0.501)), pixels)
        pen = ImageDraw.Draw(image)
        sizes = {label.size for label in self.labels}
        fonts = {size: ImageFont.load_default(size * scale) for size in sizes}
        for text, (x, y), size, colour in self.labels:
            pen.text((x * scale, (y + 0.36 * size) * scale), text, colour, fonts[size], "ms")
        return image


@lru_cache(maxsize=64)
def _sprite_svg(sprite: Sprite) -> str:
    return "".join(
        f'<polygon fill="{css(colour)}" points="'
        + " ".join(f"{round(x * _UNIT, 1):g},{round(y * _UNIT, 1):g}" for x, y in points)
        + '"/>'
        for colour, points in sprite
    )
