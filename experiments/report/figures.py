"""What the plots of a report share: their look, and how panels and legends are laid out."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy

from automata.support.words import printable

Key = TypeVar("Key", bound=Hashable)
Look = dict[str, Any]

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
INK = "#222222"
WIDTH = 9.0

_DASHES = ("-", "--", ":", "-.")
_STYLE: Any = {
    "text.parse_math": False,  # users' names stay text
    "text.hinting": "none",  # which is quicker
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titley": 1,  # or each drawing would measure all ticks to place it
    "xtick.bottom": False,  # the grid marks them
    "ytick.left": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
    "axes.formatter.useoffset": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 3,
    "grid.color": "#E4E4E4",
    "svg.hashsalt": "pentomata",
    "svg.fonttype": "none",
}
_FOR_PAPER: Any = {
    "axes.spines.top": True,
    "axes.spines.right": True,
    "axes.linewidth": 0.6,
    "axes.titlesize": 9,
    "axes.labelsize": 8.5,
    "figure.constrained_layout.wspace": 0.06,
}
_ALL_SIDES: Look = dict.fromkeys(("left", "right", "top", "bottom"), True)


class Plot(NamedTuple):
    name: str
    title: str
    """That of its section of the page."""
    figure: Figure
    data: Sequence[Sequence[object]] = ()
    """If there is any, the figure is for a paper, and gets a CSV file and a PDF."""


def style() -> Any:
    """Plots are drawn and saved within this context."""
    return rc_context(_STYLE)


def looks(keys: Iterable[Key]) -> dict[Key, Look]:
    """A colour and a dash for each different key."""
    styles = ({"color": colour, "linestyle": dash} for dash in _DASHES for colour in COLOURS)
    return dict(zip(dict.fromkeys(keys), cycle(styles)))


def panels(
    count: int,
    across: int,
    height: float,
    legend: Mapping[str, Look] = {},
    *,
    heading: str = "",
    width: float = WIDTH,
    margins: tuple[float, float, float] = (0.75, 0.5, 0.3),
    indent: float = 0,
    foot: float = 0,
    right: float = 0.1,
) -> tuple[Figure, list[Axes]]:
    """Panels in rows of this height, with margins to their left, below and above, in inches.

    All of them together are indented, and have room at their foot and on their right.
    Left to matplotlib, the layout takes longer than all the drawing.
    """
    rows, (left, below, above) = -(-count // across), margins
    names = [*map(shortened, legend)]
    entries = [0.55 + 0.064 * len(name) for name in names]
    columns = max(len(names) if sum(entries) < width else int(width / max(entries)), 1)
    bottom = foot + 0.22 * -(-len(names) // columns) + 0.1 * bool(names)
    whole, each = rows * height + bottom + 0.3 * bool(heading), (width - indent - right) / across
    figure, size = Figure((width, whole)), (each - left - 0.05, height - below - above)
    for index in range(count):
        row, col = divmod(index, across)
        corner = indent + col * each + left, bottom + (rows - 1 - row) * height + below
        axes = figure.add_axes(tuple(np.divide([*corner, *size], [width, whole] * 2)))
        axes.locator_params(nbins=5)
        axes.xaxis.set_label_coords(0.5, (0.2 - below - foot) / size[1])
        axes.yaxis.set_label_coords((0.17 - left) / size[0], 0.5)
    figure.text(0.01, 1 - 0.25 / whole, shortened(heading), size=12, weight="bold")
    if legend:
        _add_legend(figure, legend, "lower center", columns)
    return figure, figure.axes


def paper_panels(labels: Sequence[str], legend: Mapping[str, Look]) -> tuple[Figure, list[Axes]]:
    """Boxed panels (a), (b), ... with these labels on y, as wide as two columns of a journal."""
    with rc_context(_FOR_PAPER):
        columns = max(min(len(legend), 110 // (max(map(len, legend)) + 8)), 1)
        figure = Figure((7, 2.5 + 0.18 * -(-len(legend) // columns)), layout="constrained")
        (row,) = figure.subplots(1, len(labels), sharex=True, squeeze=False)
        for axes, letter, label in zip(row, "abc", labels, strict=False):
            axes.set(ylabel=label, title=f"({letter})")
            axes.locator_params(nbins=5)
            axes.tick_params(which="both", direction="in", width=0.6, labelsize=7.5, **_ALL_SIDES)
        _add_legend(figure, legend, "outside lower center", columns)
    return figure, figure.axes


def _add_legend(figure: Figure, legend: Mapping[str, Look], place: Any, columns: int) -> None:
    lines, names = [Line2D([], [], **look) for look in legend.values()], map(shortened, legend)
    figure.legend(lines, names, loc=place, frameon=False, ncols=columns, fontsize=8)


def label_places(
    axes: Axes, side: str, names: Sequence[str], size: float = 9, every: int = 1
) -> None:
    """Names for the places 0, 1, ... along x or y. Plain text is far quicker than ticks."""
    is_x = side == "x"
    (axes.xaxis if is_x else axes.yaxis).set_ticks([])
    along = axes.get_xaxis_transform() if is_x else axes.get_yaxis_transform()
    look: Look = {"ha": "right", "va": "center", "size": size}
    if is_x:
        look |= {"ha": "center", "va": "top", "rotation": 90 * (len(names) > 12)}
    figure = cast(Figure, axes.figure)
    look["transform"] = offset_copy(along, figure, -4 * (not is_x), -4 * is_x, "points")
    for place in range(0, len(names), every):
        axes.text(place * is_x, place * (not is_x), names[place], **look)


def room_for(labels: Iterable[str]) -> float:
    """Inches, for the longest."""
    return 0.3 + 0.075 * max(map(len, labels))


def add_colour_bar(figure: Figure, image: Any, **look: Any) -> None:
    """In the last inch on the right."""
    figure.colorbar(image, figure.add_axes((1 - 0.9 / WIDTH, 0.2, 0.015, 0.6)), **look)


def shortened(text: str, most: int = 60) -> str:
    """Its start tells the board or the strategy, and its end the options."""
    text = printable(text)
    return text if len(text) <= most else f"{text[: most // 3]}...{text[3 - 2 * most // 3 :]}"
