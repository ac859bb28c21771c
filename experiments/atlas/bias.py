"""How biased formation is: its numbers of distinct shapes, beside those of all tilings."""

from collections import Counter

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from automata.model.tiling import Tiling
from automata.support.files import StrPath, replacing
from experiments.batch.api import batch
from experiments.report.figures import COLOURS, style
from strategies.running.options import board_name

_SQUARES_TO_FORM = 3_000_000
_MOST_RUNS = 50_000


def formed_by_distinct(board: Tiling, most: int) -> list[int]:
    """How many formations, with seeds from 0, end in a tiling with 1, 2, ... distinct shapes."""
    rows = batch(board, "form", min(_SQUARES_TO_FORM // board.squares, _MOST_RUNS), seed=0, jobs=1)
    counts = Counter(row["distinct"] for row in rows if row["outcome"] != "stuck")
    return [counts[distinct] for distinct in range(1, most + 1)]


def save_bias_plot(board: Tiling, by_distinct: list[int], path: StrPath) -> None:
    distinct = np.arange(1, len(by_distinct) + 1)
    series = {"tilings": by_distinct, "formations": formed_by_distinct(board, len(by_distinct))}
    with style():
        figure = Figure((9, 3.6), layout="constrained")
        plain, logarithmic = figure.subplots(1, 2)
        for (noun, counts), side, colour in zip(series.items(), (-1, 1), COLOURS, strict=False):
            total = sum(counts)
            shares = np.array([count / max(total, 1) for count in counts])
            label = f"{total:,}" if total < 10**15 else f"about 10^{len(str(total)) - 1}"
            label += f" {noun}, mean {shares @ distinct:.2f}"
            plain.bar(distinct + 0.2 * side, shares, 0.4, color=colour, label=label)
            logarithmic.semilogy(distinct, np.where(shares, shares, np.nan), "o-", color=colour)
        name = board_name(board) if board.squares == board.grid.size else "the board"
        plain.set(title=f"All tilings of {name}, and formation", ylabel="share")
        plain.yaxis.set_major_formatter(PercentFormatter(1))
        logarithmic.set(title="The same on a logarithmic scale")
        logarithmic.yaxis.set_major_formatter("{x:g}")
        logarithmic.yaxis.set_minor_formatter("")
        logarithmic.grid()
        for axes in plain, logarithmic:
            axes.set(xlabel="distinct shapes", xticks=distinct)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
        with replacing(path) as scratch:
            figure.savefig(scratch, dpi=150, metadata={"Date": None})
