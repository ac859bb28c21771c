"""The files of a report."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from automata.support.files import make_folder, replacing, write_text
from experiments.batch.tables import case_rows, csv_text
from experiments.report.figures import Plot, style
from experiments.report.findings import Findings
from experiments.report.finite_size import finite_size_plots
from experiments.report.measured_plots import measured_plots
from experiments.report.page import page
from experiments.report.plots import plots
from experiments.report.sweeps import sweep_plots, sweeps

PAGE = "index.html"


def write_report(findings: Findings, folder: Path) -> None:
    """The page, each plot as PNG and SVG, and the lists of cases and solutions."""
    make_folder(folder)
    request, svgs_by_title = findings.folder.request, defaultdict(list)
    with style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # names can be in any script
        for plot in _plots(findings):
            svgs_by_title[plot.title].append(save(plot, folder))
    solutions = [
        [*request.cells(finding.case), example.runs, example.seed, example.tiling]
        for finding in findings.cases
        for example in finding.digest.commonest_solutions()
    ]
    header = [*request.case_columns, "runs", "first_seed", "tiling"]
    write_text(folder / "solutions.csv", csv_text([header, *solutions]))
    write_text(folder / "cases.csv", csv_text(case_rows(request)))
    write_text(folder / PAGE, page(findings, svgs_by_title))


def _plots(findings: Findings) -> Iterator[Plot]:
    request = findings.folder.request
    swept = [*sweeps(request, findings.cases)]
    for sweep in swept if request.measuring else ():
        yield from finite_size_plots(request, sweep)
    for sweep in swept:
        yield from sweep_plots(request, sweep)
    yield from measured_plots(findings)
    yield from plots(findings)


def save(plot: Plot, folder: Path) -> bytes:
    """Returns the SVG."""
    svg, dpi = io.BytesIO(), min(300 if plot.data else 120, 30_000 / plot.figure.get_figheight())
    plot.figure.savefig(svg, format="svg", metadata={"Date": None})
    plot.figure.set_layout_engine("none")  # once is enough
    write_text(folder / f"{plot.name}.svg", svg.getvalue().decode())
    with replacing(folder / f"{plot.name}.png") as scratch:
        plot.figure.savefig(scratch, dpi=dpi, pil_kwargs={"compress_level": 1})
    if plot.data:
        write_text(folder / f"{plot.name}.csv", csv_text(plot.data, 10))
        with replacing(folder / f"{plot.name}.pdf") as scratch:
            plot.figure.savefig(scratch, metadata={"CreationDate": None})
    return svg.getvalue()
