"""A tiling in a terminal's colours."""

from rich.console import Console
from rich.text import Text

from automata.model.tiling import Tiling
from automata.picture.palette import css, is_light


def console(*, stderr: bool = False) -> Console:
    """Markup is off, so that users' names stay text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def coloured(tiling: Tiling) -> Text:
    """Two characters a square, so that squares look square."""
    lines, picture = str(tiling).split("\n"), tiling.picture()
    styles = {
        number: f"{'black' if is_light(style.colour) else 'bright_white'} on {css(style.colour)}"
        for number, style in picture.styles.items()
        if style.label
    }
    text = Text()
    for marks, numbers in zip(lines, picture.keys.tolist(), strict=False):
        for mark, number in zip(marks, numbers, strict=True):
            text.append(f"{mark} ", styles.get(number, "dim"))
        text.append("\n")
    text.append("\n".join(lines[tiling.rows :]))
    text.rstrip()
    return text
