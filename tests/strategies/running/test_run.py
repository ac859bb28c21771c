"""What a `Run` promises beyond its rules."""

import math
from itertools import islice

import pytest

import pentomata
from pentomata import InputError, Run
from strategies.running.best_position import BestSoFar


def formed():
    return Run("6x10", "form", 1).finish()


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: formed().wander((1.5, 2)),
        lambda: formed().wander(3),
        lambda: formed().wander((1, 2, 3)),
        lambda: formed().wander("ab"),
        lambda: formed().tiling.tile_at(1.5, 1),
        lambda: formed().tiling.tile_at(None, "1"),
        lambda: formed().restore(None),
        lambda: formed().advance("many"),
        lambda: formed().advance(math.nan),
        lambda: formed().dissolve(None),
        lambda: formed().freeze(5),
        lambda: formed().thaw("X"),
        lambda: formed().transform(pentomata.Move(None, None)),
        lambda: formed().defect(None, None),
        lambda: formed().log("log.csv", "often").__enter__(),
        lambda: formed().log(None).__enter__(),
        lambda: Run("6x10", freeze=5),
        lambda: Run("6x10", dissolve=[None]),
        lambda: Run("6x10", limit="many"),
        lambda: Run("6x10", keep_going="no"),
        lambda: Run("6x10", formation=5),
        lambda: Run("6x10", wrap=True),
        lambda: Run("6x10", size=5.0),
        lambda: Run("6x10", moves=[]),
        lambda: Run(610),
    ],
)
def test_bad_input_is_an_input_error(misuse):
    with pytest.raises(InputError):
        misuse()


def test_leaving_a_loop_ends_its_tracing_and_loses_no_event():
    run = Run("6x10", "form", 1)
    events = [event for _ in range(2000) for event in islice(run, 1)]
    assert events == list(Run("6x10", "form", 1))
    run = Run("6x10", "form", 1)
    for _ in run:
        break
    assert run.form() and not run.stepper.engine.tracing and not run.stepper.engine.events


class Metropolis(pentomata.Strategy):
    def step(self, run):
        move = run.random_move()
        if move.gain >= 0 or run.random.random() < math.exp(move.gain / 0.3):
            run.transform(move)


def test_metropolis_in_python_is_the_built_in_one():
    ours, built_in = (Run("6x10", each, 7).finish() for each in (Metropolis, "metropolis"))
    assert (ours.steps, ours.tiling) == (built_in.steps, built_in.tiling)


@pytest.mark.parametrize("also_dissolve", [False, True])
def test_a_failed_step_is_undone_whole(also_dissolve):
    class Failing(pentomata.Strategy):
        def step(self, run):
            for _ in range(3):
                run.transform(run.random_move())
            if also_dissolve:
                run.dissolve(run.tiling.tiles[0])
                run.transform(run.random_move())
            raise ValueError

    run = Run(start := formed().tiling, Failing, 1)
    with pytest.raises(pentomata.StrategyError):
        run.finish()
    assert run.tiling == start and run.shapes == start.shapes


def test_the_best_tiling_is_the_first_with_the_fewest_duplicates():
    def new_run():
        return Run("10x12", "uniform", 2, limit=3000)

    best = BestSoFar(run := new_run())
    best.finish()
    fewest = min(event.duplicates for event in new_run() if event.step)
    assert best.duplicates == best.tiling().duplicates == fewest < run.duplicates
    assert run.result() == new_run().finish().result()


@pytest.mark.parametrize(
    ("strategy", "counter"), [("reform:pick=patch", "defections"), ("place", "changes")]
)
def test_the_events_of_these_steps_grow_with_the_board(strategy, counter):
    """The manual says so, as the reason why their cost does."""

    def per_step(board):
        run = Run(board, strategy, 1, limit=40 if strategy != "place" else 3, keep_going=True)
        while run.phase == "forming":
            run.advance(1)
        before = getattr(run, counter)
        return (getattr(run.finish(), counter) - before) / run.steps

    assert per_step("40x60") > (4 if strategy != "place" else 20) * per_step("12x20")


@pytest.mark.parametrize("strategy", ["metropolis", "form", "restart"])
@pytest.mark.parametrize("every", [7, 10**9])
def test_a_thinned_log_ends_as_the_whole_one_does(tmp_path, strategy, every):
    for name, n in ("whole", 1), ("thin", every):
        run = Run("6x10", strategy, 1, limit=50 if strategy == "restart" else None)
        with run.log(tmp_path / name, n):
            run.finish()
    whole, thin = ((tmp_path / name).read_text().splitlines() for name in ("whole", "thin"))
    assert thin[-1] == whole[-1] != thin[-2]


@pytest.mark.parametrize("events", [1, 7, 10**6])
def test_a_run_can_pause_when_formation_ends(events):
    run = Run("6x10", "uniform", 1, limit=50)
    formation = [event for event in run.copy() if event.step == 0]
    expected = run.copy().finish().result()
    for _ in range(len(formation) + 2):
        run.advance_formation(events)
    assert (run.phase, run.steps, run.changes) == ("stepping", 0, len(formation))
    assert run.finish().result() == expected
