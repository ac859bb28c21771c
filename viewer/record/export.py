"""Pictures as PNG and GIF files. None of this needs a display."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from automata.jit.records import Array
from automata.picture.description import Picture
from automata.picture.outlines import SEAM_MARGIN, seam_scale
from automata.picture.theme import DEFAULT_THEME, theme
from automata.support.errors import InputError
from automata.support.files import StrPath, replacing
from viewer.draw.painting import paint
from viewer.draw.seams import draw_seams
from viewer.draw.text import draw_text, shortened

Frame = tuple[pygame.Surface, float]
"""An image, and for how many seconds it shows."""

_UNCHANGED, _EXACT_COLOURS = 255, 100
_CAPTION_HEIGHT = 36
_SMALLEST_RECORDING, _LARGEST_RECORDING = (320, 180), (3840, 2160)

CLOSING_SECONDS, _SLIDE_SECONDS = 3, 1.1
USUAL_RECORDING = 800, 432


class Look(NamedTuple):
    """Of a recording."""

    size: tuple[int, int] = USUAL_RECORDING
    theme: str = DEFAULT_THEME

    @property
    def unit(self) -> float:
        """With this many pixels to a canvas's unit, every size is laid out like the usual one."""
        return 0.9 * min(self.size[0] / USUAL_RECORDING[0], self.size[1] / USUAL_RECORDING[1])


def recording_size(given: str | tuple[int, int]) -> tuple[int, int]:
    """A width and a height in pixels, from a pair or from text such as `1920x1080`."""
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    (least_w, least_h), (most_w, most_h) = _SMALLEST_RECORDING, _LARGEST_RECORDING
    if found := re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", text):
        width, height = int(found[1]), int(found[2])
        if least_w <= width <= most_w and least_h <= height <= most_h:
            return width, height
    raise InputError(
        f"A recording's size is WIDTHxHEIGHT, from {least_w}x{least_h} to {most_w}x{most_h} "
        f"pixels, not {given!r}."
    )


def save_png(picture: Picture, path: StrPath) -> None:
    surface = _framed(picture, largest_scale=96, longest_side=4000)
    image = Image.frombytes("RGB", surface.size, surface.get_buffer(), "raw", "BGRX")
    with replacing(path) as scratch:
        image.save(scratch, "PNG")


def save_gif(pictures: Sequence[Picture], path: StrPath, captions: Sequence[str] = ()) -> None:
    """A slide show of pictures of one board, which rests on the last."""

    def slides() -> Iterator[Frame]:
        for index, picture in enumerate(pictures):
            slide = _framed(picture, 56, 1200, captions[index] if captions else None)
            yield slide, CLOSING_SECONDS if index == len(pictures) - 1 else _SLIDE_SECONDS

    save_frames(slides(), path)


def save_frames(frames: Iterable[Frame], path: StrPath) -> None:
    """Write a looping GIF as its frames arrive, so that memory does not grow with its length.

    Each frame holds only the pixels that changed, in colours of its own.
    """
    remaining = iter(frames)
    first = next(remaining)
    with replacing(path) as scratch, scratch.open("wb") as stream:
        header, _ = GifImagePlugin.getheader(Image.new("P", first[0].get_size()), info={"loop": 0})
        stream.writelines(header)
        for patch, offset, seconds in _patches(chain([first], remaining)):
            stream.writelines(
                GifImagePlugin.getdata(
                    patch,
                    offset,
                    duration=round(min(seconds, 600) * 100) * 10,
                    transparency=_UNCHANGED,
                    disposal=1,
                    include_color_table=True,
                )
            )
        stream.write(b";")


def _patches(frames: Iterable[Frame]) -> Iterator[tuple[Image.Image, tuple[int, int], float]]:
    """What differs in each frame, where, and for how long. Equal frames become one."""
    shown, pending, duration = None, None, 0.0
    for surface, seconds in frames:
        pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBX"), np.uint32)
        pixels = pixels.reshape(surface.get_height(), -1)
        changed = np.ones(pixels.shape, bool) if shown is None else pixels != shown
        if changed.any():
            if pending:
                yield *pending, duration
            rows, cols = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
            box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
            patch = _indexed(pixels[box], changed[box])
            shown, pending, duration = pixels, (patch, (int(cols[0]), int(rows[0]))), 0.0
        duration += seconds
    if pending:
        yield *pending, duration


def _indexed(pixels: Array, changed: Array) -> Image.Image:
    """The commonest colours stay exact, or a repainted part of a tile would show as a blotch."""
    colours, places, counts = np.unique(pixels[changed], return_inverse=True, return_counts=True)
    channels = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    exact, rare = np.split(np.argsort(-counts, kind="stable"), [_EXACT_COLOURS])
    numbers, palette = np.zeros(len(colours), np.uint8), channels[exact].ravel().tolist()
    numbers[exact] = np.arange(len(exact))
    if len(rare):
        reduced = Image.fromarray(channels[None, rare]).quantize(_UNCHANGED - _EXACT_COLOURS)
        numbers[rare] = np.asarray(reduced)[0] + _EXACT_COLOURS
        palette += reduced.getpalette() or []
    indices = np.full(pixels.shape, _UNCHANGED, np.uint8)
    indices[changed] = numbers[places]
    image = Image.fromarray(indices)
    image.putpalette((palette + [0] * 768)[:768])
    return image


def _framed(
    picture: Picture, largest_scale: int, longest_side: int, caption: str | None = None
) -> pygame.Surface:
    scale = max(min(largest_scale, longest_side // max(picture.grid.shape)), 1)
    board, margin = paint(picture, scale), max(scale // 4, 8)
    rows, cols = picture.grid.shape
    if picture.wrap != "none":
        margin = round(SEAM_MARGIN * seam_scale(rows, cols) * scale)
    width, height = board.get_width() + 2 * margin, board.get_height() + 2 * margin
    surface = pygame.Surface((width, height + _CAPTION_HEIGHT * (caption is not None)), depth=32)
    surface.fill(theme.BACKGROUND)
    surface.blit(board, (margin, margin))
    draw_seams(surface, (margin, margin), scale, rows, cols, picture.wrap)
    if caption:
        place = width / 2, height + (_CAPTION_HEIGHT - margin) / 2
        draw_text(surface, shortened(caption, 18, width), place, 18, theme.CONTRAST, align="centre")
    return surface
