"""The files of a report."""

import io
import warnings
from collections import defaultdict
from itertools import chain
from pathlib import Path

from automata.support.files import replacing, write_error, write_text
from experiments.batch.tables import case_rows, csv_text
from experiments.report.figures import style
from experiments.report.findings import Findings
from experiments.report.measured_plots import measured_plots
from experiments.report.page import page
from experiments.report.plots import plots
from experiments.report.sweeps import sweep_plots

PAGE = "index.html"


def write_report(findings: Findings, folder: Path) -> None:
    """The page, each plot as PNG and SVG, and the lists of cases and solutions."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, error) from error
    request, svgs_by_title = findings.folder.request, defaultdict(list)
    with style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # names can be in any script
        for plot in chain(sweep_plots(findings), measured_plots(findings), plots(findings)):
            # Left to itself, each format would lay the figure out anew, and draw it twice.
            if layout := plot.figure.get_layout_engine():
                layout.execute(plot.figure)
            plot.figure.set_layout_engine(None)
            svg = io.BytesIO()
            plot.figure.savefig(svg, format="svg", metadata={"Date": None})
            svgs_by_title[plot.title].append(svg.getvalue())
            write_text(folder / f"{plot.name}.svg", svg.getvalue().decode())
            with replacing(folder / f"{plot.name}.png") as scratch:
                plot.figure.savefig(scratch, dpi=min(150, 30_000 / plot.figure.get_figheight()))
    solutions = [
        [*request.cells(finding.case), example.runs, example.seed, example.tiling]
        for finding in findings.cases
        for example in finding.digest.commonest_solutions()
    ]
    header = [*request.case_columns, "runs", "first_seed", "tiling"]
    write_text(folder / "solutions.csv", csv_text([header, *solutions]))
    write_text(folder / "cases.csv", csv_text(case_rows(request)))
    write_text(folder / PAGE, page(findings, svgs_by_title))
