"""`pentomata atlas`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.support.checks import check_time
from automata.support.errors import InputError
from automata.support.files import replacing, reserve, write_text
from pentomata.cli import options
from pentomata.cli.interruption import reporting
from pentomata.saving import TILING_SUFFIXES, save

if TYPE_CHECKING:
    from experiments.atlas.survey import Survey

Time = Annotated[float, Option(metavar="SECONDS", help="Then report what is settled.")]
Distances = Annotated[
    bool, Option("--distances", help="Count the tilings at each distance from a proper one.")
]
Classes = Annotated[
    bool, Option("--classes", help="Link the unique solutions by three kinds of transformation.")
]
Draw = Annotated[Path | None, Option(metavar="FILE.svg", help="Draw one class, with its links.")]
Class = Annotated[
    int, Option("--class", metavar="N", min=1, help="The class to draw; 1 is the largest.")
]
Graph = Annotated[
    Path | None,
    Option(metavar="FILE.graphml", help="Save the graph of tilings or, with --classes, solutions."),
]
Plot = Annotated[
    Path | None,
    Option(metavar="FILE", help="Plot distinct shapes beside those of formation, as .png or .svg."),
]
Output = Annotated[
    Path | None,
    Option(
        "--output", "-o", metavar="FILE", help="Save a stranded tiling, or else a farthest one."
    ),
]


def atlas(
    board: options.GivenBoard,
    size: options.GraphSize = None,
    moves: options.Moves = "any",
    time: Time = 300,
    distances: Distances = False,
    classes: Classes = False,
    draw: Draw = None,
    class_number: Class = 1,
    graph: Graph = None,
    plot: Plot = None,
    squares: options.Squares = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Settle whether pair moves lead from every tiling of a board to a proper one.

    Limits: a board within a rectangle of 10,000 squares, but memory runs out on boards much wider
    than 8 (pentominoes). --distances takes up to 2^33 tilings, --classes up to 16 tiles, and the
    whole graph up to 250,000 tilings.
    """
    from experiments.atlas.survey import Survey, board_graph
    from pentomata.cli.atlas_report import print_report
    from pentomata.cli.progress import status_line
    from tilepack.budget import Budget

    check_time(time)
    reserve(draw, ".svg")
    reserve(graph, ".graphml")
    reserve(plot, ".png", ".svg")
    reserve(output, *TILING_SUFFIXES, is_position=True)
    if class_number != 1 and not draw:
        raise InputError("--class chooses what to draw, so add --draw FILE.svg.")
    classes = classes or bool(draw)
    survey = Survey(
        board_graph(board, size, moves, squares),
        Budget.of_time(time),
        distances=distances,
        classes=classes,
        network=bool(graph) and not classes,
    )
    with reporting(lambda: print_report(survey, json)), status_line(lambda: survey.budget.status):
        survey.run()
    _save(survey, output, graph, plot)
    if draw:
        _draw(survey, class_number, draw)


def _save(survey: Survey, output: Path | None, graph: Path | None, plot: Path | None) -> None:
    import networkx as nx

    found = survey.atlas
    if output and (tiling := found.witness or found.farthest):
        save(tiling, output)
    elif output:
        _skip(output, "no stranded or farthest tiling was found")
    network = survey.classes.network() if graph and survey.classes else survey.network
    if graph and network is not None:
        with replacing(graph) as scratch:
            nx.write_graphml(network, scratch)
    elif graph:
        _skip(graph, "there is no graph")
    if plot and found.by_distinct:
        from experiments.atlas.bias import save_bias_plot

        save_bias_plot(survey.graph.board, found.by_distinct, plot)
    elif plot:
        _skip(plot, "there are no counts to plot")


def _draw(survey: Survey, number: int, path: Path) -> None:
    from experiments.atlas.class_picture import class_svg

    members = survey.classes.members() if survey.classes else []
    if not survey.classes or not members:
        _skip(path, "there are no classes")
    elif number > len(members):
        raise InputError(f"There is no class {number}; the last is {len(members)}.")
    else:
        write_text(path, class_svg(survey.classes, members[number - 1]))


def _skip(path: Path, why: str) -> None:
    print(f"{path} was not written: {why}.", file=sys.stderr)
