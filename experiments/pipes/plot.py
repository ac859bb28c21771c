"""The benchmark's cells as a plot."""

import math
from collections.abc import Sequence

from automata.support.files import StrPath, replacing
from experiments.pipes.measuring import Cell
from experiments.report.figures import looks, panels

_PANELS = {
    "Median solutions": ["median_solutions"],
    "Median nodes: direct (solid), smart (dashed)": ["direct_nodes", "smart_nodes"],
    "Median seconds: direct (solid), smart (dashed)": ["direct_seconds", "smart_seconds"],
    "Direct / smart: nodes (solid), time (dashed)": ["node_ratio", "time_ratio"],
}


def save_plot(cells: Sequence[Cell], path: StrPath) -> None:
    look_of = looks(f"{cell.clues:g}% clues" for cell in cells)
    figure, all_axes = panels(len(_PANELS), 2, 3.5, look_of, width=11)
    for axes, (title, fields) in zip(all_axes, _PANELS.items(), strict=True):
        for name, look in look_of.items():
            row = [cell for cell in cells if name == f"{cell.clues:g}% clues"]
            for field, style in zip(fields, ("o-", "o--"), strict=False):
                values = [getattr(cell, field) or math.nan for cell in row]
                axes.plot([cell.board for cell in row], values, style, color=look["color"])
        has_points = any(getattr(cell, field) for cell in cells for field in fields)
        axes.set(title=title, xlabel="Grid", yscale="log" if has_points else "linear")
        axes.grid(alpha=0.25)
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=120)
