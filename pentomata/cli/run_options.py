"""The options that `run` and `watch` share, declared once."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import update_wrapper
from typing import TYPE_CHECKING, Any

from pentomata.cli import options
from strategies.registry import DEFAULT_LIMIT, DEFAULT_STRATEGY, with_piece_options

if TYPE_CHECKING:
    from strategies.running.run import Run


def make_run(
    board: options.Board = None,
    strategy: options.Strategy = DEFAULT_STRATEGY,
    seed: options.Seed = None,
    size: options.Size = 5,
    moves: options.Moves = "any",
    limit: options.Limit = DEFAULT_LIMIT,
    keep_going: options.KeepGoing = False,
    dissolve: options.Dissolve = None,
    freeze: options.Freeze = None,
    start: options.Start = "form",
    squares: options.Squares = None,
    pieces: options.Pieces = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    gaps: options.Gaps = False,
) -> Run:
    from strategies.running.run import Run

    return Run(
        board,
        with_piece_options(strategy, pieces, one_sided=one_sided, fixed=fixed, gaps=gaps),
        seed,
        size=size,
        moves=moves,
        limit=limit,
        keep_going=keep_going,
        dissolve=dissolve or (),
        freeze=freeze or (),
        start=start,
        squares=squares,
    )


def takes_a_run(command: Callable[..., None]) -> Callable[..., None]:
    """Put the parameters of `make_run` in the place of a command's first, which gets the run."""
    shared, own = _parameters(make_run), _parameters(command)[1:]

    def with_run(**given: Any) -> None:
        command(make_run(**{each.name: given.pop(each.name) for each in shared}), **given)

    update_wrapper(with_run, command, assigned=("__name__", "__doc__"))
    with_run.__signature__ = inspect.Signature(shared + own)  # type: ignore[attr-defined]
    with_run.__annotations__ = {each.name: each.annotation for each in shared + own}
    return with_run


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    # Importing Run for its annotation would slow down --help.
    signature = inspect.signature(function, eval_str=True, locals={"Run": object})
    return list(signature.parameters.values())
