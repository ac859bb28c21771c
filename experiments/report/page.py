"""A report as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from automata.picture.svg import picture_svg
from automata.support.shells import command_line
from automata.support.version import VERSION
from automata.support.words import count_of, printable
from experiments.batch.request import Request
from experiments.report.digest import Example
from experiments.report.findings import Finding, Findings
from experiments.report.measured_plots import MOST_MAPPED_CASES

_FEW_CASES = 12  # with more, each gets fewer pictures
_MOST_PICTURED_SQUARES = 10_000


def page(findings: Findings, svgs_by_title: dict[str, list[bytes]]) -> str:
    folder, request, tables = findings.folder, findings.folder.request, findings.tables
    flags = replace(request.options, limit=request.shared_limit).flags()
    flags += request.measuring.flags() if request.measuring else []
    most = 3 if len(findings.cases) <= _FEW_CASES else 1
    plots_only = [each for each in svgs_by_title if each not in tables]
    jinja = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        trim_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return jinja.get_template("page.html").render(
        name=folder.path.resolve().name,
        runs=count_of(folder.rows_done, "run"),
        request=request,
        options=command_line(["--size", str(request.size)] * ("--size" not in flags) + flags),
        version=VERSION,
        notes=findings.notes(),
        headings=dict.fromkeys([next(iter(tables)), *plots_only, *tables]),
        plots={key: [b64encode(svg).decode() for svg in of] for key, of in svgs_by_title.items()},
        tables=tables,
        galleries=[(each.name, [*_gallery(request, each, most)]) for each in findings.cases],
        most_mapped=MOST_MAPPED_CASES,
        count_of=count_of,
    )


def _gallery(
    request: Request, finding: Finding, most: int
) -> Iterator[tuple[Example, Markup, str]]:
    found = finding.digest
    for example in found.commonest_solutions()[:most] + found.near_misses[:most]:
        fits = len(example.tiling) <= _MOST_PICTURED_SQUARES
        picture = picture_svg(request.tiling(example.tiling).picture()) if fits else ""
        yield example, Markup(picture), request.command("watch", finding.case, example.seed)
