"""The files of a report."""

import io
import warnings
from pathlib import Path

from automata.support.files import replacing, write_error, write_text
from experiments.batch.tables import csv_text
from experiments.report.findings import Findings
from experiments.report.page import page
from experiments.report.plots import plots, style

PAGE = "index.html"


def write_report(findings: Findings, folder: Path) -> None:
    """The page, each plot as PNG and SVG, and the list of solutions."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, error) from error
    svg_by_title = {}
    with style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # names can be in any script
        for plot in plots(findings):
            svg = io.BytesIO()
            plot.figure.savefig(svg, format="svg", metadata={"Date": None})
            svg_by_title[plot.title] = svg.getvalue()
            write_text(folder / f"{plot.name}.svg", svg.getvalue().decode())
            with replacing(folder / f"{plot.name}.png") as scratch:
                plot.figure.savefig(scratch, dpi=min(150, 30_000 / plot.figure.get_figheight()))
    solutions = [
        [*finding.case, example.runs, example.seed, example.tiling]
        for finding in findings.cases
        for example in finding.digest.commonest_solutions()
    ]
    header = ["board", "strategy", "runs", "first_seed", "tiling"]
    write_text(folder / "solutions.csv", csv_text([header, *solutions]))
    write_text(folder / PAGE, page(findings, svg_by_title))
