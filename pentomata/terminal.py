"""A tiling in a terminal's colours."""

from rich.console import Console
from rich.text import Text

from automata.model.tiling import Tiling
from automata.picture.palette import css, is_light, shape_colour
from automata.tables.orientations import NO_SHAPE


def console(*, stderr: bool = False) -> Console:
    """Markup is off, so that users' names stay text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def coloured(tiling: Tiling) -> Text:
    """Two characters a square, so that squares look square."""
    lines = str(tiling).split("\n")
    text = Text()
    for marks, shapes in zip(lines, tiling.shape_grid.tolist(), strict=False):
        for mark, shape in zip(marks, shapes, strict=True):
            style = "dim"
            if shape != NO_SHAPE:
                colour = shape_colour(shape, tiling.size)
                style = f"{'black' if is_light(colour) else 'bright_white'} on {css(colour)}"
            text.append(f"{mark} ", style)
        text.append("\n")
    text.append("\n".join(lines[tiling.rows :]))
    text.rstrip()
    return text
