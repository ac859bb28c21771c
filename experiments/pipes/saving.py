"""The benchmark's cells as a CSV file and as a plot."""

import math
from collections.abc import Sequence

from automata.picture.palette import css, nth_colour
from automata.support.files import StrPath, replacing, write_text
from experiments.batch.tables import csv_text
from experiments.pipes.measuring import Cell

_COLOURS = 0, 6, 3, 5, 4, 9  # those of the palette that stand out on white
_MARKERS = "os^Dv"
_PANELS = {
    "Median solutions": ["median_solutions"],
    "Median nodes: direct (solid), smart (dashed)": ["direct_nodes", "smart_nodes"],
    "Median seconds: direct (solid), smart (dashed)": ["direct_seconds", "smart_seconds"],
    "Direct / smart: nodes (solid), time (dashed)": ["node_ratio", "time_ratio"],
}


def save_csv(cells: Sequence[Cell], path: StrPath) -> None:
    write_text(path, csv_text([Cell._fields, *cells]))


def save_plot(cells: Sequence[Cell], path: StrPath) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 7.5), layout="constrained")
    shares = list(dict.fromkeys(cell.clues for cell in cells))
    for axes, (title, fields) in zip(figure.subplots(2, 2).flat, _PANELS.items(), strict=True):
        for index, share in enumerate(shares):
            row = [cell for cell in cells if cell.clues == share]
            for field, style in zip(fields, ("-", "--"), strict=False):
                axes.plot(
                    [cell.board for cell in row],
                    [getattr(cell, field) or math.nan for cell in row],
                    style + _MARKERS[index % len(_MARKERS)],
                    color=css(nth_colour(_COLOURS[index % len(_COLOURS)])),
                    label=f"{share:g}% clues" if field == "median_solutions" else None,
                )
        has_points = any(getattr(cell, field) for cell in cells for field in fields)
        axes.set(title=title, xlabel="Grid", yscale="log" if has_points else "linear")
        axes.grid(alpha=0.25)
    figure.legend(loc="outside lower center", ncols=min(len(shares), 8), frameon=False)
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=120)
