"""A report as one HTML page that needs no other file."""

import base64
from collections.abc import Iterator
from html import escape

from automata.picture.svg import picture_svg
from automata.support.version import VERSION
from automata.support.words import count_of
from experiments.batch.request import Request
from experiments.batch.summary import Table
from experiments.report.digest import Example
from experiments.report.findings import Finding, Findings

_PICTURED_SOLUTIONS = 3
_MOST_PICTURED_SQUARES = 10_000

_EXPLANATIONS = {
    "Outcomes": "Intervals are Wilson's. Steps and time per solution include the runs that found "
    "none, and distinct is the mean number of distinct shapes at the end.",
    "Steps to a solution": "Runs that hit the limit are censored: they count as unsolved up to the "
    "limit, and nothing is claimed beyond it. Steps are rounded up to three figures, and bands are "
    "pointwise 95% intervals.",
    "Solutions, up to symmetry": "Turns and mirror images of a solution count as one.",
    "Shapes over all steps": "Each position after a step counts once, so long runs weigh more.",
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


def page(findings: Findings, svg_by_title: dict[str, bytes]) -> str:
    folder, request = findings.folder, findings.folder.request
    title = escape(f"Pentomata report: {folder.path.resolve().name}")
    options = " ".join([f"--size {request.size}", *request.options.flags()])
    parts = [
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_CSS}</style><h1>{title}</h1>",
        f"<p>{folder.rows_done:,} runs from seed {request.seed}, with {escape(options)}. "
        f"Reported by Pentomata {VERSION}.</p>",
        *(f'<p class="note">{escape(note)}</p>' for note in findings.notes()),
    ]
    for heading, table in findings.tables().items():
        parts.append(f"<h2>{heading}</h2>")
        if heading in _EXPLANATIONS:
            parts.append(f"<p>{_EXPLANATIONS[heading]}</p>")
        if heading in svg_by_title:
            data = base64.b64encode(svg_by_title[heading]).decode()
            parts.append(f'<img alt="{heading}" src="data:image/svg+xml;base64,{data}">')
        folded = heading.startswith("Shapes")  # its plot shows the same numbers
        parts.append(
            f"<details><summary>As a table</summary>{_table(table)}</details>"
            if folded
            else _table(table)
        )
    parts.append("<h2>Solutions and near misses</h2>")
    for finding in findings.cases:
        if figures := "".join(_gallery(request, finding)):
            name = escape(f"{finding.board}, {finding.case.strategy}")
            parts.append(f'<h3>{name}</h3><div class="gallery">{figures}</div>')
    return "\n".join([*parts, "</html>\n"])


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = [' class="word"'] * table.words + [""] * (len(cells) - table.words)
        tagged = (
            f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(kinds, cells, strict=True)
        )
        return f"<tr>{''.join(tagged)}</tr>\n"

    rows = [row("th", table.header), *(row("td", cells) for cells in table.rows)]
    return f'<div class="table"><table>{"".join(rows)}</table></div>'


def _gallery(request: Request, finding: Finding) -> Iterator[str]:
    def figure(example: Example, caption: str) -> str:
        picture = ""
        if len(example.tiling) <= _MOST_PICTURED_SQUARES:
            picture = picture_svg(request.tiling(example.tiling).picture())
        command = escape(request.command("watch", finding.case, example.seed))
        return f"<figure>{picture}<figcaption>{caption}<code>{command}</code></figcaption></figure>"

    for example in finding.digest.commonest_solutions()[:_PICTURED_SOLUTIONS]:
        yield figure(example, f"<b>Solution</b>, found by {count_of(example.runs, 'run')}")
    for example in finding.digest.near_misses:
        yield figure(example, f"<b>Near miss</b>, with {count_of(example.duplicates, 'duplicate')}")
