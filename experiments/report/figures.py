"""What the plots of a report share: their look, and how panels and legends are laid out."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import cycle
from typing import Any, NamedTuple, TypeVar

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.formatter.useoffset": False,
    "grid.color": "#E4E4E4",
    "svg.hashsalt": "pentomata",
    "svg.fonttype": "none",
}


class Plot(NamedTuple):
    name: str
    title: str
    """That of its section of the page."""
    figure: Figure


def style() -> Any:
    """Plots are drawn and saved within this context."""
    return rc_context(_STYLE)


def looks(keys: Iterable[Key]) -> dict[Key, Look]:
    """A colour and a dash for each different key."""
    styles = ({"color": colour, "linestyle": dash} for dash in _DASHES for colour in COLOURS)
    return dict(zip(dict.fromkeys(keys), cycle(styles)))


def panels(
    count: int, across: int, height: float, legend: Sequence[str] = ()
) -> tuple[Figure, list[Axes]]:
    """A figure with panels in rows of this height, and room for a legend below them."""
    rows = -(-count // across)
    room = 0.22 * -(-len(legend) // _legend_columns(legend)) + 0.15 * bool(legend)
    figure = Figure((WIDTH, rows * height + room), layout="constrained")
    grid = figure.add_gridspec(rows, across)
    return figure, [figure.add_subplot(grid[index]) for index in range(count)]


def add_legend(figure: Figure, lines: dict[str, Any]) -> None:
    names = [*map(shortened, lines)]
    columns = _legend_columns(names)
    figure.legend(
        [*lines.values()], names, loc="outside lower center", ncols=columns, frameon=False
    )


def shortened(text: str, most: int = 60) -> str:
    """Its start tells the board or the strategy, and its end the options."""
    text = printable(text)
    return text if len(text) <= most else f"{text[: most // 3]}...{text[3 - 2 * most // 3 :]}"


def _legend_columns(names: Sequence[str]) -> int:
    return max(100 // (9 + max(map(len, map(shortened, names)), default=0)), 1)
