"""`pentomata edges best`."""

from typing import Annotated

from typer import Option

from automata.support.checks import checked_seed
from automata.support.words import count_of
from pentomata.cli import options
from pentomata.cli.edges import common
from pentomata.cli.interruption import reporting


@common.takes_a_board
def best(
    open_board: common.Opener,
    target: Annotated[
        int | None, Option(metavar="N", help="Stop once this many joins match.")
    ] = None,
    time: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Stop after this long; without a target, 60 by default."),
    ] = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    output: common.Output = None,
    json: options.Json = False,
) -> None:
    """Search for a full board with a high score. -o saves each record as it is found."""
    from edgematch.edges.best_score import HighScoreSearch
    from edgematch.edges.formats import write_et2
    from edgematch.edges.saving import save_board
    from pentomata.cli.output import print_json
    from pentomata.cli.progress import status_line

    common.check_output(output)
    board, seed = open_board(), checked_seed(seed)
    search = HighScoreSearch(
        board, seed, target, jobs, lambda record: save_board(record, output) if output else None
    )

    def status() -> str:
        return f"Best so far: {search.matches or 0} of {board.joins}; {search.nodes:,} placements"

    def report() -> None:
        text = write_et2(search.best) if search.best else None
        if json:
            facts = {"matches": search.matches, "nodes": search.nodes, "complete": search.finished}
            print_json(facts | {"board": text, "seed": seed})
            return
        print(f"{text}\n{common.describe_score(search.best)}" if search.best else "No full board.")
        if search.finished and (search.matches or 0) < search.target:
            print(f"No {'better one' if search.best else 'such board'} exists with a whole frame.")
        print(f"The search made {count_of(search.nodes, 'placement')} (seed {seed}).")

    with reporting(report), status_line(status):
        search.run(time)
