"""`watch`: from its arguments to the kind of viewing that suits them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from automata.model.tiling import Tiling
from automata.picture.theme import DEFAULT_THEME
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.text.reading import Board
from pentomata.viewings import (
    LocalViewing,
    MosaicViewing,
    RaceViewing,
    RunViewing,
    Showing,
    Viewing,
)
from strategies.games.challenges import ChallengeName
from strategies.running.options import RunOptions
from strategies.running.run import Run
from viewer.mosaic.laying import Laying
from viewer.race.race import Race
from viewer.story.settings import as_solution, is_mixed_solution, on_board
from viewer.story.setup import Given, Setup

_FOR_LAYING = "board", "seed", "pieces", "one_sided", "fixed", "gaps", "size", "squares"


def watch(
    board: Board | None = None,
    strategy: Given | None = None,
    seed: int | None = None,
    *,
    paused: bool = False,
    speed: str | float = "story",
    record: StrPath | None = None,
    **options: Any,
) -> Tiling:
    """Open the viewer on `Run(board, strategy, seed, **options)`, or record that as a GIF.

    `speed` is `story`, `max` or events a second. The options may also hold `record_size`, `theme`,
    `challenge`, and `against`: up to three more strategies, for a race.
    Returns the tiling that was on show last, which in a race is the first strategy's.
    """
    look = options.pop("record_size", None), options.pop("theme", DEFAULT_THEME)
    against, challenge = options.pop("against", ()), options.pop("challenge", None)
    showing = Showing.of(paused, speed, record, *look)
    given = dict(board=board, strategy=strategy, seed=seed, **options)
    _, viewing = viewing_of(Run, given, showing, against, challenge)
    viewing.show()
    return viewing.tiling()


def viewing_of(
    make_run: Callable[..., Run],
    given: Mapping[str, Any],
    showing: Showing,
    against: Given | Iterable[Given] | None,
    challenge: str | None,
    logs: bool = False,
) -> tuple[Run | None, Viewing]:
    """With the run, as yet unstarted, that `given` makes. A set that is too large has none."""
    rivals: list[Any] = [] if against is None else [against]
    if isinstance(against, Iterable) and not isinstance(against, str):
        rivals = list(against)
    if challenge is not None and (rivals or logs or showing.record):
        raise InputError("A challenge is played by hand: it has no rivals, log or recording.")
    if rivals and logs:
        raise InputError("A log covers one run, not a race; log each strategy with run --log.")
    try:
        run = make_run(**given)
    except InputError:
        if given["strategy"]:
            raise
        for_laying = {name: given[name] for name in _FOR_LAYING if name in given}
        if not (laying := Laying.of(**for_laying)):
            is_told = given.get("pieces") or given.get("size")
            if is_told or not (solution := as_solution(given["board"])):
                raise
            return viewing_of(make_run, {**given, **solution}, showing, rivals, challenge, logs)
        others = {name: value for name, value in given.items() if name not in for_laying}
        if rivals or challenge or logs or RunOptions.of(others).flags():
            raise InputError(
                "That is too large for a run, so it takes no rivals, log, challenge or rules."
            ) from None
        return None, MosaicViewing(laying, showing)
    strategy, follower = given["strategy"], run if logs else None
    setup = Setup.of(run, None if isinstance(strategy, str) else strategy)
    if rivals:
        return run, RaceViewing(Race.of(setup, rivals), showing)
    if challenge is not None:
        return run, RunViewing(setup, showing, ChallengeName.parse(challenge), None)
    if run.traits.is_local:
        return run, LocalViewing(setup, showing, follower)
    asks_for_a_run = strategy or logs or given["seed"] is not None or run.options.flags()
    if is_mixed_solution(run.board) and not asks_for_a_run:
        setup = on_board(setup, run.board)  # a run would take its small pieces for unfinished tiles
    return run, RunViewing(setup, showing, None, follower)
