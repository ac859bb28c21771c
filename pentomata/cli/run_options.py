"""The options that `run` and `watch` share, declared once."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Any

from pentomata.cli import options
from pentomata.cli.sharing import taking
from strategies.registry import with_piece_options

if TYPE_CHECKING:
    from strategies.running.run import Run


@options.takes_flags
def make_run(
    board: options.Board = None,
    strategy: options.Strategy = None,
    seed: options.Seed = None,
    squares: options.Squares = None,
    pieces: options.Pieces = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    gaps: options.Gaps = False,
    **given: Any,
) -> "Run":
    from strategies.running.run import Run
    from strategies.running.start import default_strategy

    strategy = default_strategy(board, given["size"]) if strategy is None else strategy
    strategy = with_piece_options(strategy, pieces, one_sided=one_sided, fixed=fixed, gaps=gaps)
    run = Run(board, strategy, seed, squares=squares, **given)
    if reason := why_hopeless(run):
        logging.getLogger("pentomata").warning(reason)
    return run


def why_hopeless(run: "Run") -> str | None:
    """A proof that the run cannot reach its goal, if one is at hand."""
    from strategies.running.start import prepared
    from tilepack.puzzle.obstacles import find_obstacle, obstacle_to_proper

    sees_all = not run.local or run.local.settings.sight >= run.board.rows + run.board.cols - 2
    if not (run.traits.seeks_goal and sees_all):
        return None
    start = prepared(run.board, run.options)
    if run.kit.asks_for_proper(start):
        obstacle = obstacle_to_proper(start)
        return obstacle and f"No tiling of this board is proper: {obstacle}."
    obstacle = find_obstacle(start.size_grid == 1, run.kit.left_for(start), run.kit.gaps)
    return obstacle and f"The pieces cannot be placed: {obstacle}."


takes_a_run = partial(taking, make_run)
