"""`pentomata report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pentomata.cli import options


def report(
    folder: Annotated[Path, Argument(help="A batch folder, finished or not.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where the files go; by default FOLDER/report.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Make tables, plots and an HTML page for a batch."""
    from automata.support.words import printable
    from experiments.batch.summary import summary_json
    from experiments.report.files import PAGE, write_report
    from experiments.report.findings import Findings
    from pentomata.cli.output import print_json, print_table
    from pentomata.cli.progress import progress_bar

    with progress_bar("Reading runs") as progress:
        findings = Findings.of(folder, progress)
    out = out or folder / "report"
    write_report(findings, out)
    if json:
        print_json(summary_json(findings.folder) | {"page": str(out / PAGE)})
        return
    for title, tables in findings.tables.items():
        print(f"{title}\n")
        for table in tables:
            print_table(*table)
            print()
    print(
        *findings.notes(), printable(f"The page, with plots and pictures: {out / PAGE}"), sep="\n"
    )
