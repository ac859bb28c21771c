"""The shape in a picture file: what differs from the ground, which is what lies at the edges."""

import warnings

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from automata.support.clashes import note_input
from automata.support.errors import InputError
from automata.support.files import StrPath, reason
from automata.text.notes import Notes
from tilepack.fit.masks import Mask, Shares, cropped, part_areas

MOST_PIXELS = 64_000_000

_FORMATS = "PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"
_WORKING_PIXELS = 400_000
_LEAST_CONTRAST = 16
"""Of 255, between shape and ground."""

_LEAST_CLARITY = 4
"""That contrast, over the unevenness of the ground. Noise alone gives about 3.5."""

_SPECK = 0.002
"""Of the largest part."""

_FRAMED = "Left out the frame around the picture."


def shape_in_picture(path: StrPath, notes: Notes) -> Mask:
    picture = _opened(path)
    opacity = np.asarray(picture.getchannel("A"))
    is_solid, shape = opacity > opacity.max() / 2, None
    if is_solid.any() and cropped(is_solid).mean() > 0.95:  # it may be a card that bears the shape
        card = picture.crop(Image.fromarray(is_solid).getbbox())
        shape = _on_a_ground(card, cropped(is_solid).ravel(), notes)
    if shape is None and is_solid.any() and not is_solid.all():
        shape = is_solid
        if (inside := _inside_frame(is_solid, 0.1)) and is_solid[inside].any():
            shape = is_solid[inside]
            notes.append(_FRAMED)
    if shape is None:
        raise InputError(f"The picture {path} is blank: no shape stands out from its ground.")
    return _without_specks(shape)


def _opened(path: StrPath) -> Image.Image:
    """Upright, small, and with red, green, blue and opacity."""
    too_large = InputError(f"The picture {path} is over the limit of {MOST_PIXELS:,} pixels.")
    note_input(path)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            scale = min((_WORKING_PIXELS / (file.width * file.height)) ** 0.5, 1)
            file.draft(None, (int(file.width * scale) + 1, int(file.height * scale) + 1))
            picture = ImageOps.exif_transpose(file)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"Cannot read {path}: {reason(error)}.") from None
        raise InputError(f"The picture {path} is damaged, or neither PNG nor JPEG.") from None
    if picture.mode[0] in "IF":  # converting would cut these off at 255
        levels = np.asarray(picture, np.float32)
        picture = Image.fromarray((levels * (255 / max(levels.max(), 255))).astype(np.uint8))
    shrinking = max(int((picture.width * picture.height / _WORKING_PIXELS) ** 0.5 + 0.5), 1)
    return picture.convert("RGBA").reduce(shrinking)


def _on_a_ground(picture: Image.Image, is_solid: Mask, notes: Notes) -> Mask | None:
    """The ground is taken for a smooth surface of colour, since a photograph's is never even."""
    blur = ImageFilter.GaussianBlur(min(picture.size) / 400)
    colours = np.asarray(picture.convert("RGB").filter(blur), float).reshape(-1, 3)
    y, x = np.indices(picture.size[::-1]).reshape(2, -1) / max(picture.size)
    terms = np.array([x**0, x, y, x * x, x * y, y * y]).T
    is_edge = is_solid & ((x == 0) | (y == 0) | (x == x[-1]) | (y == y[-1]))
    ground = np.quantile(colours[is_edge], 0.5, axis=0, method="lower")
    for _ in range(4):
        contrast = np.abs(colours - ground).max(axis=1) * is_solid
        shape = contrast > _best_split(contrast)
        sample = np.flatnonzero(~shape & is_solid)[:: len(shape) // 20_000 + 1]
        ground = terms @ np.linalg.lstsq(terms[sample], colours[sample])[0]
    least = max(_LEAST_CONTRAST, _LEAST_CLARITY * contrast[~shape].std())
    if not shape.any() or contrast[shape].mean() - contrast[~shape].mean() < least:
        return None
    grid = picture.size[::-1]
    dark = np.reshape(shape ^ (colours[shape].mean() > colours[~shape].mean()), grid)
    # A wider light frame is more likely the margin around a dark shape.
    if inside := _inside_frame(dark, 0.1) or _inside_frame(~dark, 0.02):
        within = Image.fromarray(np.asarray(picture)[inside])
        framed = _on_a_ground(within, is_solid.reshape(grid)[inside].ravel(), notes)
        if framed is not None:
            notes.append(_FRAMED)
            return framed
    if shape[is_edge].mean() > 0.15:
        notes.append("The shape reaches the picture's edges, so its darker part is taken for it.")
        return dark
    return np.asarray(shape.reshape(grid))


def _inside_frame(ink: Mask, reach: float) -> tuple[slice, slice] | None:
    """A frame is a full line and then an empty one, within this share of each of the edges."""
    starts = []
    for side in ink, ink[::-1], ink.T, ink.T[::-1]:
        corner = side.shape[1] // 10
        inked = side[:, corner : side.shape[1] - corner].mean(axis=1)
        full = np.flatnonzero(inked[: int(reach * len(side))] > 0.98)
        if not len(full) or inked[start := full[-1] + 3] > 0.1:  # past its blurred edge
            return None
        starts.append(start)
    top, bottom, left, right = starts
    return slice(top, -bottom), slice(left, -right)


def _best_split(levels: Shares) -> float:
    """Otsu's threshold: the two classes have the most variance between them."""
    counts, bounds = np.histogram(levels, 256, (0, 256))
    below, total = counts.cumsum() / len(levels), (counts * bounds[:-1]).cumsum() / len(levels)
    between = (total[-1] * below - total) ** 2 / np.maximum(below * (1 - below), 1e-12)
    return float(bounds[1:][between >= between.max() * (1 - 1e-9)].mean())


def _without_specks(shape: Mask) -> Mask:
    least = _SPECK * (areas := part_areas(shape)).max()
    return np.asarray(part_areas(~np.pad(areas > least, 1)) <= least)[1:-1, 1:-1]
