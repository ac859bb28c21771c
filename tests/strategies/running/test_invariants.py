"""What holds for every strategy, on random boards of every tile size."""

from collections import Counter
from itertools import islice
from threading import Event

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

import pentomata
from automata.automaton import Automaton
from automata.jit.randomness import Random
from pentomata import Run
from strategies.registry import BUILT_IN
from strategies.running.results import FIGURES, Moment, Tally
from strategies.running.series import Series
from tests import naive
from tests.boards import LARGE, seeds, starts, tilings, wrapped_tilings

VARIANTS = ["reform:freeze=yes", "reform:pick=patch", "reform:pick=patch:tiles=3:freeze=yes"]
every_strategy = pytest.mark.parametrize("strategy", [*BUILT_IN, *VARIANTS])
some = settings(max_examples=20)


def run_of(start, strategy, seed, **options):
    # backtrack refuses a start whose duplicates leave its pieces too little room.
    assume(strategy != "backtrack" or start.duplicates == 0)
    return Run(start, strategy, seed, **options)


def assert_valid(tiling, start):
    squares = [square for tile in tiling.tiles for square in tile.squares]
    assert sorted(squares) == sorted(square for tile in start.tiles for square in tile.squares)
    assert all(
        len(naive.pieces(t.squares)) == 1 and len(t.squares) <= start.size for t in tiling.tiles
    )
    assert set(start.frozen()) <= set(tiling.frozen())


@every_strategy
@some
@given(starts(), seeds)
def test_events_replay_to_a_valid_position(strategy, start, seed):
    run = run_of(start, strategy, seed, limit=6, keep_going=True)
    position, frozen = naive.laid_over((), start.tiles), naive.laid_over((), start.frozen())
    for count, event in enumerate(islice(run, 1500)):
        assert not naive.laid_over((), event.tiles) & frozen
        position = naive.laid_over(position, event.tiles)
        assert frozen <= position
        if count % 20 == 0:
            assert_valid(run.tiling, start)
            assert (run.shapes, run.duplicates) == (run.tiling.shapes, run.tiling.duplicates)
            assert (event.distinct, event.duplicates) == (run.distinct, run.duplicates)
    if run.outcome:
        assert position == naive.laid_over((), run.tiling.tiles)
        assert run.tiling.frozen() == start.frozen()


@every_strategy
@some
@given(starts(), seeds, st.integers(1, 300))
def test_a_run_is_the_same_however_it_is_cut(strategy, start, seed, portion):
    expected = run_of(start, strategy, seed, limit=10).finish().result()
    run = run_of(start, strategy, seed, limit=10)
    list(islice(run, portion % 40))
    while run.outcome is None:
        run.moves()  # looking changes nothing
        run.advance(portion)
        portion *= 2
    assert run.result() == expected


@every_strategy
@some
@given(starts(), seeds, st.integers(1, 200))
def test_snapshots_and_copies_go_on_alike(strategy, start, seed, when):
    run = run_of(start, strategy, seed, limit=10, keep_going=True)
    run.advance(when)
    snapshot, twin, fresh = (
        run.snapshot(),
        run.copy(),
        run_of(start, strategy, seed, limit=10, keep_going=True),
    )
    expected = list(islice(run, 200)), run.finish().result()
    run.restore(snapshot)
    fresh.restore(snapshot)
    for other in run, twin, fresh:
        assert (list(islice(other, 200)), other.finish().result()) == expected


@every_strategy
@some
@given(starts(), seeds, st.integers(1, 200))
def test_a_hand_can_step_in_at_any_moment(strategy, start, seed, when):
    run = run_of(start, strategy, seed, limit=10)
    run.advance(when)
    unfrozen = [tile for tile in run.tiling.tiles if tile not in start.frozen()]
    assume(unfrozen)
    run.dissolve(unfrozen[:2])
    assert run.outcome is None and run.tiling.frozen() == start.frozen()
    assert_valid(run.finish().tiling, start)
    assert run.shapes == run.tiling.shapes


BY_HAND = {
    "advance": lambda run, pick: run.advance(pick(range(1, 40))),
    "iterate": lambda run, pick: list(islice(run, pick(range(1, 9)))),
    "transform": lambda run, pick: run.transform(pick(run.moves())),
    "random_move": lambda run, _: run.transform(run.random_move()),
    "wander": lambda run, _: run.wander(),
    "wander from": lambda run, pick: run.wander(pick(pick(run.tiling.tiles).squares)),
    "dissolve": lambda run, pick: run.dissolve(pick(run.tiling.tiles)),
    "freeze": lambda run, pick: run.freeze(pick(run.tiling.tiles)),
    "thaw": lambda run, pick: run.thaw(pick(run.tiling.tiles)),
    "form": lambda run, _: run.form(),
    "defect": lambda run, pick: run.defect(
        square := pick(pick(run.tiling.tiles).squares), pick(sorted(naive.around(square)))
    ),
    "restore": lambda run, _: run.restore(run.copy().snapshot()),
}


@every_strategy
@settings(max_examples=12)
@given(starts(), seeds)
def test_hand_and_strategy_can_take_turns_in_any_order(strategy, start, seed):
    run, chance = run_of(start, strategy, seed, limit=30, keep_going=True), Random.seeded(seed)
    for _ in range(30):
        before, name = run.tiling, chance.choice([*BY_HAND, "advance", "advance", "wander"])
        try:
            succeeded = BY_HAND[name](run, chance.choice)
        except (pentomata.InputError, pentomata.Stuck):
            succeeded = False
        assert_counts_are_true(run, start)
        if succeeded is False and name != "advance":
            assert run.tiling.tiles == before.tiles, name


def assert_counts_are_true(run, start):
    tiling = run.tiling
    assert np.array_equal(tiling.grid < 0, start.grid < 0)
    assert np.array_equal(run.cell_grid("role"), tiling.role_grid)
    assert (run.shapes, run.distinct, run.duplicates) == (
        tiling.shapes,
        tiling.distinct,
        tiling.duplicates,
    )
    assert Counter(run.moves()) == Counter(Automaton(tiling, 0).moves())


def test_a_wander_after_backtrack_puts_back_the_right_tiles():
    run = Run("6x10", "backtrack", seed=3)
    for events in 2, 1:
        run.advance(events)
        before = run.tiling
        assert run.wander() or run.tiling == before
        assert_counts_are_true(run, run.board)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "kind"),
    [
        (strategy, kind)
        for strategy in sorted({*BUILT_IN} - {"plan", "backtrack"})
        for kind in ("large", "wrapped")
        if (strategy, kind) != ("place", "wrapped")
    ],
)
@some
@given(st.data(), seeds)
def test_counts_stay_true_on_every_kind_of_board(strategy, kind, data, seed):
    start = data.draw(starts(tilings(sizes=LARGE) if kind == "large" else wrapped_tilings()))
    run = Run(start, strategy, seed, limit=20, keep_going=True)
    twin, position = run.copy(), naive.laid_over((), start.tiles)
    for event in islice(run, 3000):
        position = naive.laid_over(position, event.tiles)
    assert not run.outcome or position == naive.laid_over((), run.tiling.tiles)
    assert run.finish().result() == twin.finish().result()
    assert_counts_are_true(run, start)


@every_strategy
@some
@given(starts(), seeds, st.booleans())
def test_a_series_tallies_what_single_runs_show(strategy, start, seed, keep_going):
    def new_run(seed, limit=4):
        return run_of(start, strategy, seed, limit=limit, keep_going=keep_going)

    results = Series(new_run(0)).run(range(seed, seed + 2), Event())
    expected = {name: np.zeros_like(each) for name, each in results.tallies().items()}
    for figures, picture in zip(results.figures.tolist(), results.pictures, strict=True):
        run = new_run(figures[0]).finish()
        assert figures[2:] == [*(getattr(run, key) for key in FIGURES[2:]), *run.shapes.values()]
        assert picture.tobytes().decode() == run.tiling.line() + "/"
        after_steps = [new_run(run.seed, step + 1).finish().tiling for step in range(run.steps)]
        for moment, positions in (Moment.END, [run.tiling]), (Moment.STEPS, after_steps):
            for tiling in positions:
                copies = np.array([*tiling.shapes.values()])
                expected[moment, Tally.COPIES][:-1] += copies
                expected[moment, Tally.MISSING][:-1] += copies == 0
                expected[moment, Tally.DUPLICATED][:-1] += [
                    name in tiling.duplicated_shapes for name in tiling.shapes
                ]
                expected[moment, Tally.DISTINCT][tiling.distinct] += 1
    np.testing.assert_equal(results.tallies(), expected)


class UniformInPython(pentomata.Strategy):
    def step(self, run):
        pair = run.random.choice(run.pairs())
        run.transform(run.random.choice(pair.moves))


class WanderInPython(pentomata.Strategy):
    def step(self, run):
        run.wander()


@pytest.mark.parametrize(
    ("name", "python"), [("uniform", UniformInPython), ("wander", WanderInPython)]
)
@some
@given(starts(), seeds, st.sampled_from(["any", "exchange"]))
def test_python_over_the_same_primitives_gives_the_same_events(name, python, start, seed, moves):
    runs = [
        Run(start, each, seed, limit=30, keep_going=True, moves=moves) for each in (name, python)
    ]
    assert list(islice(runs[0], 3000)) == list(islice(runs[1], 3000))
    assert runs[0].finish().result() == runs[1].finish().result() | {"strategy": name}


def test_proper_visits_count_arrivals():
    run = Run("5x6", "metropolis", 1, limit=3000, keep_going=True)
    events = [event for event in run if event.step]
    arrivals = Counter(event.kind for event in events if event.duplicates == 0)
    assert (run.outcome, run.steps, len(events)) == ("limit", 3000, 3000)
    assert run.proper_visits == arrivals["move"] > 0 and arrivals["reject"] > 0
