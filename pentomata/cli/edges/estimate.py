"""`pentomata edges estimate`."""

from decimal import Decimal
from typing import Annotated

from typer import Option

from pentomata.cli import options
from pentomata.cli.edges import common


@common.takes_a_board
def estimate(
    open_board: common.Opener,
    path: common.SearchPath = "rowscan",
    slips: common.Slips = "",
    verbose: Annotated[bool, Option("--verbose", help="List the nodes at every depth.")] = False,
    json: options.Json = False,
) -> None:
    """Estimate the number of solutions, and the nodes of a full search."""
    from edgematch.edges import estimate as model
    from pentomata.cli.output import print_json, print_table

    board = open_board()
    solutions, nodes, by_square = model.estimate(board, path or "", slips)
    if json:
        details = {"by_square": by_square} if verbose else {}
        print_json({"solutions": solutions, "nodes": nodes, **details})
        return
    if verbose:
        rows = enumerate(by_square.items(), 1)
        print_table(
            ["square", "depth", "nodes"],
            [(square, depth, _approximately(count)) for depth, (square, count) in rows],
        )
        print()
    print(f"Expected solutions: {_approximately(solutions)}")
    print(f"Nodes of a full search: {_approximately(nodes)}")


def _approximately(number: float) -> str:
    if number < 1000:
        return f"{number:.4g}"
    return f"{number:,.0f}" if number < 1e9 else f"{Decimal(number):.3e}"
