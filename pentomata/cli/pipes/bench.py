"""`pentomata pipes bench`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import make_folder, reserve, write_text
from pentomata.cli import options
from pentomata.cli.interruption import reporting

if TYPE_CHECKING:
    from experiments.pipes.measuring import Cell

_CSV, _PLOT = "pipes.csv", "pipes.png"
_HEADER = [
    *("grid", "clues", "median\nsolutions", "most\nsolutions"),
    *("direct\nms", "smart\nms", "time\nratio", "direct\nnodes", "smart\nnodes", "node\nratio"),
]


def bench(
    sizes: Annotated[
        list[str] | None, Argument(metavar="[RxC]...", help="By default 4x4 to 9x9.")
    ] = None,
    clues: Annotated[str, Option(metavar="PERCENT,...", help="Shares of clues.")] = "20,30,40,50",
    samples: Annotated[int, Option(metavar="N", help="The puzzles in each cell.")] = 9,
    time: Annotated[
        float, Option(metavar="SECONDS", help="The most for one method on one puzzle.")
    ] = 5,
    seed: options.Seed = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="DIR", help=f"Save {_CSV} and {_PLOT} here.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Compare the two methods as they count the solutions of random puzzles."""
    from experiments.batch.tables import csv_text
    from experiments.pipes import measuring
    from pentomata.cli.output import print_json, print_table
    from pentomata.cli.progress import progress_bar

    boards, shares, seed = sizes or measuring.SIZES, _percentages(clues), checked_seed(seed)
    measured = measuring.bench(boards, shares, samples=samples, time=time, seed=seed)
    if out:
        _prepare(out)
    cells: list[Cell] = []

    def report() -> None:
        if out and cells:
            write_text(out / _CSV, csv_text([measuring.Cell._fields, *cells]))
        if json:
            print_json({"seed": seed, "cells": [cell._asdict() for cell in cells]})
            return
        print_table(_HEADER, map(_row, cells))
        print(f"\nMedians of {samples} (seed {seed}); - means that a puzzle took over {time:g} s.")

    with reporting(report), progress_bar("Cells") as update:
        for cell in measured:
            cells.append(cell)
            update(len(cells), len(boards) * len(shares))
    if out:
        from experiments.pipes.plot import save_plot

        save_plot(cells, out / _PLOT)


def _percentages(text: str) -> list[float]:
    try:
        numbers = [float(field) for field in text.split(",")]
    except ValueError:
        raise InputError(f"--clues takes percentages such as 20,30, not {text!r}.") from None
    return [int(number) if number.is_integer() else number for number in numbers]


def _prepare(folder: Path) -> None:
    if folder.suffix.lower() in (".csv", ".png", ".svg"):
        raise InputError(f"--out names a folder for {_CSV} and {_PLOT}, not the file {folder}.")
    make_folder(folder)
    for name in (_CSV, _PLOT):
        reserve(folder / name)


def _row(cell: Cell) -> list[str]:
    def shown(number: float | None, decimals: int = 0, scale: int = 1) -> str:
        return "-" if number is None else f"{number * scale:,.{decimals}f}"

    return [
        *(cell.board, f"{cell.clues:g}%", shown(cell.median_solutions), shown(cell.most_solutions)),
        *(shown(seconds, 2, 1000) for seconds in (cell.direct_seconds, cell.smart_seconds)),
        shown(cell.time_ratio, 1),
        *(shown(cell.direct_nodes), shown(cell.smart_nodes), shown(cell.node_ratio, 1)),
    ]
