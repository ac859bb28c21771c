"""Pictures as SVG. They use no ids or style sheets, so any number can share a web page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise

from automata.picture.description import Picture, Style
from automata.picture.outlines import (
    INSET,
    LOOSE_INSET,
    RADIUS,
    SEAM_MARGIN,
    SEAM_WIDTH,
    Corner,
    label_square,
    outline,
    seam_marks,
    seam_scale,
)
from automata.picture.palette import INK, WHITE, css, ink_on
from automata.picture.theme import theme
from automata.tables.shapes import Squares, normalised

_UNIT = 100
_MARGIN = 25
_CAPTION_HEIGHT = 70
_PIXELS_PER_SQUARE = 36
_WIDEST_PIXELS = 1100
_SQUARES_ACROSS_A_STRIP = 44
_MOST_LABELLED_SQUARES = 10_000
_MOST_ROUNDED_SQUARES = 40_000
_LEAST_PIXELS_PER_SQUARE = 5  # below which a large board would be a blur
_TILES_PER_PATH = 200  # a browser is slow both with very many paths and with very long ones


def picture_svg(picture: Picture) -> str:
    return strip_svg([picture])


def strip_svg(pictures: Sequence[Picture], captions: Sequence[str] = ()) -> str:
    """Several pictures in reading order, each over its caption if there are any."""
    rows, cols = (max(axis) for axis in zip(*(each.grid.shape for each in pictures), strict=True))
    across = min(len(pictures), max(_SQUARES_ACROSS_A_STRIP // (cols + 1), 1))
    margin = _MARGIN
    if any(each.wrap != "none" for each in pictures):
        margin = round(SEAM_MARGIN * seam_scale(rows, cols) * _UNIT)
    slot_width = cols * _UNIT + 2 * margin
    slot_height = rows * _UNIT + 2 * margin + _CAPTION_HEIGHT * bool(captions)
    width, height = across * slot_width, -(-len(pictures) // across) * slot_height
    zoom = min(_PIXELS_PER_SQUARE / _UNIT, _WIDEST_PIXELS / max(width, rows * _UNIT))
    if rows * cols > _MOST_LABELLED_SQUARES:
        zoom = max(zoom, _LEAST_PIXELS_PER_SQUARE / _UNIT)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{max(width * zoom, 1):.0f}" height="{max(height * zoom, 1):.0f}" '
        'text-anchor="middle" font-family="Inter,system-ui,sans-serif" font-weight="600">',
        f'<rect width="{width}" height="{height}" rx="35" fill="{css(theme.BACKGROUND)}"/>',
    ]
    for index, picture in enumerate(pictures):
        down, right = divmod(index, across)
        left, top = right * slot_width + margin, down * slot_height + margin
        parts.append(f'<g transform="translate({left} {top})">')
        parts += _board(picture)
        if captions:
            place = cols * _UNIT // 2, rows * _UNIT + margin + _CAPTION_HEIGHT // 2 - 20
            parts.append(_text(captions[index], *place, 42, css(theme.CONTRAST)))
        parts.append("</g>")
    return "\n".join([*parts, "</svg>\n"])


def _board(picture: Picture) -> Iterator[str]:
    """A tile that crosses a seam is drawn on both sides, and cut off by a frame."""
    rows, cols = picture.grid.shape
    labelled = picture.grid.size <= _MOST_LABELLED_SQUARES
    if picture.wrap == "none" and picture.grid.size > _MOST_ROUNDED_SQUARES:
        yield from _plain_regions(picture.regions())
        return
    if picture.wrap == "none":
        for squares, style in picture.regions():
            yield from _region(squares, style, labelled)
        return
    yield f'<svg width="{cols * _UNIT}" height="{rows * _UNIT}" style="overflow:hidden">'
    for squares, style in picture.regions():
        for up, left in sorted({(row - row % rows, col - col % cols) for row, col in squares}):
            shifted = tuple((row - up, col - left) for row, col in squares)
            shows_label = picture.on_board(place := label_square(shifted)) == place
            yield from _region(shifted, style, labelled and shows_label)
    yield "</svg>"
    path = "".join(
        "M" + " ".join(f"{x * _UNIT:.0f} {y * _UNIT:.0f}" for x, y in line)
        for line in seam_marks(rows, cols, picture.wrap)
    )
    yield (
        f'<path d="{path}" fill="none" stroke="{css(theme.MUTED)}" stroke-linecap="round" '
        f'stroke-width="{SEAM_WIDTH * seam_scale(rows, cols) * _UNIT:.0f}"/>'
    )


def _plain_regions(regions: list[tuple[Squares, Style]]) -> Iterator[str]:
    """With square corners, and many to a path, they take a tenth of the bytes."""
    outlines, special = defaultdict[str, list[str]](list), list[str]()
    for squares, style in regions:
        if style.duplicated or style.frozen or style.marked:
            special += _region(squares, style, labelled=False)
        else:
            outlines[css(style.colour)].append("".join(map(_plain_loop, outline(squares))))
    yield f'<g transform="scale({_UNIT})" stroke="{css(theme.BACKGROUND)}" stroke-width="0.16">'
    for fill, paths in outlines.items():
        for start in range(0, len(paths), _TILES_PER_PATH):
            yield f'<path d="{"".join(paths[start : start + _TILES_PER_PATH])}" fill="{fill}"/>'
    yield from ["</g>", *special]


def _plain_loop(corners: list[Corner]) -> str:
    points = [point for point, _, _ in corners]
    steps = (f"v{b[0] - a[0]}" if a[1] == b[1] else f"h{b[1] - a[1]}" for a, b in pairwise(points))
    return f"M{points[0][1]} {points[0][0]}{''.join(steps)}z"


def _region(squares: Squares, style: Style, labelled: bool) -> Iterator[str]:
    fill, ink = css(style.colour), css(ink_on(style.colour))
    if style.loose:
        path = "".join(_path((square,), LOOSE_INSET) for square in squares)
    else:
        path = _path(squares, INSET)
    ring = f' stroke="{css(theme.CONTRAST)}" stroke-width="6"' if style.marked else ""
    yield f'<path d="{path}" fill="{fill}"{ring}/>'
    row, col = label_square(squares)
    if style.frozen:
        strokes = "".join(
            f"M{right * _UNIT + 25} {down * _UNIT + 55}l30-30m-10 50l30-30"
            for down, right in squares
            if (down, right) != (row, col)
        )
        yield f'<path d="{strokes}" stroke="{css(WHITE)}" stroke-width="6" stroke-linecap="round"/>'
    x, y = col * _UNIT + _UNIT // 2, row * _UNIT + _UNIT // 2
    if style.duplicated:
        yield f'<circle cx="{x}" cy="{y}" r="33" fill="{css(INK)}"/>'
        ink = css(WHITE)
    if style.label and labelled:
        yield _text(style.label, x, y, min(44, 76 // len(style.label)), ink)


def _text(text: str, x: int, y: int, size: int, ink: str) -> str:
    """Centred by hand, since not every renderer knows `dominant-baseline`."""
    baseline = y + round(0.36 * size)
    return f'<text x="{x}" y="{baseline}" font-size="{size}" fill="{ink}">{escape(text)}</text>'


def _path(squares: Squares, inset: float) -> str:
    top, left = squares[0][0], min(col for _, col in squares)
    return "".join(
        f"M{x + left * _UNIT} {y + top * _UNIT}{steps}"
        for x, y, steps in _loops(normalised(squares), inset)
    )


@lru_cache(maxsize=4096)
def _loops(squares: Squares, inset: float) -> list[tuple[int, int, str]]:
    """Each loop's starting point, and its steps relative to that."""
    shift, outer_radius = round(inset * _UNIT), round(RADIUS * _UNIT)
    loops = []
    for corners in outline(squares):
        arcs = []
        for (row, col), (in_y, in_x), (out_y, out_x) in corners:
            convex = (out_y, out_x) == (in_x, -in_y)
            radius = outer_radius if convex else shift
            x = col * _UNIT - shift * (in_y + out_y) - radius * in_x
            y = row * _UNIT + shift * (in_x + out_x) - radius * in_y
            arcs.append((x, y, radius * (in_x + out_x), radius * (in_y + out_y), radius, convex))
        steps = "".join(
            f"a{radius} {radius} 0 0 {convex:d} {dx} {dy}l{next_x - x - dx} {next_y - y - dy}"
            for (x, y, dx, dy, radius, convex), (next_x, next_y, *_) in zip(
                arcs, [*arcs[1:], arcs[0]], strict=True
            )
        )
        loops.append((arcs[0][0], arcs[0][1], steps + "z"))
    return loops
