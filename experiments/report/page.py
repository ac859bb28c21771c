"""A report as one HTML page that needs no other file."""

import base64
import html
from collections.abc import Iterator
from dataclasses import replace

from automata.picture.svg import picture_svg
from automata.support.shells import command_line
from automata.support.version import VERSION
from automata.support.words import count_of, printable
from experiments.batch.request import Request
from experiments.batch.summary import Table
from experiments.report.digest import Example
from experiments.report.findings import Finding, Findings
from experiments.report.measured_plots import MOST_MAPPED_CASES

_PICTURED_SOLUTIONS = 3
_MOST_PICTURED_SQUARES = 10_000

_EXPLANATIONS = {
    "Measures": "Means over the steps after the burn-in, with their standard errors over the runs. "
    "Tau is the integrated autocorrelation time in steps.",
    "Series": "Means over the runs and over blocks of steps, from the end of the burn-in. They "
    "should be level.",
    "Transitions": "How often a move that takes one shape away makes another, for up to "
    f"{MOST_MAPPED_CASES} cases. transitions.csv has all the counts.",
    "Heat maps": "How often each shape covers each square, against its mean over the board, for up "
    f"to {MOST_MAPPED_CASES} cases and the 12 commonest shapes. heat.csv has them all.",
    "Shapes after the burn-in": "The share of the board that each shape covers.",
    "Outcomes": "Intervals are Wilson's. Steps and time include the runs that found no solution, "
    "and distinct is the mean number of distinct shapes at the end.",
    "Steps to a solution": "Runs that hit the limit are censored: they count as unsolved up to the "
    "limit, and nothing is claimed beyond it. Steps are rounded up to three figures, and bands are "
    "pointwise 95% intervals.",
    "Solutions, up to symmetry": "Turns and mirror images of a solution count as one, and so do "
    "its shifts round a wrapped board.",
    "Shapes over all steps": "Each position after a step counts once, so long runs weigh "
    "more, and no burn-in is left out.",
}
_CSS = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 62rem;
       margin: 2rem auto; padding: 0 1rem }
h1, h3 { overflow-wrap: anywhere } h2 { margin-top: 2.5rem; border-bottom: 1px solid #ddd }
p { color: #555 } .note { color: #222; background: #fff3cd; padding: .6rem 1rem }
.table { overflow-x: auto; margin: 1rem 0 } img { max-width: 100% }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .55rem; text-align: right; white-space: nowrap;
         border-bottom: 1px solid #eee }
th { border-color: #999 } .word { text-align: left }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr));
           gap: 1.2rem }
figure { margin: 0; font-size: 14px } figure svg { width: 100%; height: auto; max-height: 20rem }
code { display: block; font-size: 12px; background: #f4f4f4; padding: .3rem .5rem; user-select: all;
       overflow-wrap: anywhere; max-height: 6rem; overflow-y: auto }
"""


def page(findings: Findings, svgs_by_title: dict[str, list[bytes]]) -> str:
    folder, request = findings.folder, findings.folder.request
    title = _escaped(f"Pentomata report: {folder.path.resolve().name}")
    flags = replace(request.options, limit=request.shared_limit).flags()
    flags += request.measuring.flags() if request.measuring else []
    options = command_line(flags if "--size" in flags else ["--size", str(request.size), *flags])
    parts = [
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_CSS}</style><h1>{title}</h1>",
        f"<p>{folder.rows_done:,} runs from seed {request.seed}, with {_escaped(options)}. "
        f"Reported by Pentomata {VERSION}.</p>",
        *(f'<p class="note">{_escaped(note)}</p>' for note in findings.notes()),
    ]
    tables = findings.tables()
    first = ["Measures"] if request.measuring else ["Outcomes"]
    plots_only = [each for each in svgs_by_title if each not in tables]
    for heading in dict.fromkeys([*first, *plots_only, *tables]):
        parts.append(f"<h2>{_escaped(heading)}</h2>")
        if heading.startswith("Against"):
            bars = "one standard error each way" if request.measuring else "95% intervals"
            parts.append(f"<p>Bars are {bars}.</p>")
        if heading in _EXPLANATIONS:
            parts.append(f"<p>{_EXPLANATIONS[heading]}</p>")
        for svg in svgs_by_title.get(heading, ()):
            data = base64.b64encode(svg).decode()
            parts.append(f'<img alt="{_escaped(heading)}" src="data:image/svg+xml;base64,{data}">')
        shown = "".join(map(_table, tables.get(heading, ())))
        folded = heading.startswith("Shapes") and heading in svgs_by_title  # the same numbers
        parts.append(
            f"<details><summary>As a table</summary>{shown}</details>" if folded else shown
        )
    parts.append("<h2>Solutions and near misses</h2>")
    for finding in findings.cases:
        if figures := "".join(_gallery(request, finding)):
            parts.append(f'<h3>{_escaped(finding.name)}</h3><div class="gallery">{figures}</div>')
    return "\n".join([*parts, "</html>\n"])


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = [' class="word"'] * table.words + [""] * (len(cells) - table.words)
        tagged = (
            f"<{tag}{kind}>{_escaped(cell)}</{tag}>"
            for kind, cell in zip(kinds, cells, strict=True)
        )
        return f"<tr>{''.join(tagged)}</tr>\n"

    rows = [row("th", table.header), *(row("td", cells) for cells in table.rows)]
    return f'<div class="table"><table>{"".join(rows)}</table></div>'


def _gallery(request: Request, finding: Finding) -> Iterator[str]:
    def figure(example: Example, caption: str) -> str:
        picture = ""
        if len(example.tiling) <= _MOST_PICTURED_SQUARES:
            picture = picture_svg(request.tiling(example.tiling).picture())
        command = _escaped(request.command("watch", finding.case, example.seed))
        return f"<figure>{picture}<figcaption>{caption}<code>{command}</code></figcaption></figure>"

    for example in finding.digest.commonest_solutions()[:_PICTURED_SOLUTIONS]:
        yield figure(example, f"<b>Solution</b>, found by {count_of(example.runs, 'run')}")
    for example in finding.digest.near_misses:
        yield figure(example, f"<b>Near miss</b>, with {count_of(example.duplicates, 'duplicate')}")
