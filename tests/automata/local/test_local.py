"""The synchronous automaton: its rule, its locality, its threads, and what it reports."""

import csv
import subprocess
import sys
from threading import Event

import numpy as np
import pytest

import pentomata
from automata.local import engine
from automata.local.decay import marks
from automata.model.tiling import Tiling
from pentomata import InputError, Run
from strategies.running.series import Series
from tests import naive
from tests.automata.local.naive import Twin

slow = pytest.mark.slow


def advanced(run, generations):
    goal = run.steps + generations
    while run.steps < goal and not run.outcome:
        run.advance(goal - run.steps)
    return run


def started(board, size, wrap, seed=0):
    """With holes, frozen tiles, unfinished ones and tiles across the edges."""
    tiling = advanced(Run(board, "local:sight=0", seed, size=size, wrap=wrap), 4 * size).tiling
    chosen = np.random.default_rng(seed).random((3, *tiling.grid.shape))
    holes = tiling.with_frozen(chosen[0] < 0.01).frozen_grid
    tiling = Tiling(np.where(holes, -1, tiling.grid), size, wrap=wrap)
    return tiling.with_loose(chosen[1] < 0.03).with_frozen(chosen[2] < 0.015)


@pytest.mark.parametrize(
    ("board", "size", "wrap", "sight", "drift", "t", "moves"),
    [
        ("6x10", 5, "none", 14, 1, 0.3, "any"),
        ("15x14", 5, "torus", 2, 0.8, 0.3, "any"),
        ("11x15", 5, "torus", 3, 1, 2, "exchange"),
        ("8x20", 5, "tube", 5, 1, 0, "any"),
        ("10x12", 5, "none", 0, 0, 0.3, "any"),
        ("8x9", 2, "torus", 1, 0.5, 0.3, "any"),
        ("3x36", 3, "tube", 7, 1, 1, "any"),
        ("12x12", 4, "torus", 0, 1, 0.3, "any"),
        pytest.param("20x20", 5, "torus", 4, 0.9, 0.3, "any", marks=slow),
        pytest.param("14x18", 6, "torus", 1, 1, 0.3, "any", marks=slow),
        pytest.param("7x18", 7, "tube", 2, 1, 0.3, "any", marks=slow),
        pytest.param("8x12", 8, "none", 4, 1, 0.3, "any", marks=slow),
    ],
)
def test_a_naive_twin_gives_the_same_generations(board, size, wrap, sight, drift, t, moves):
    start = started(board, size, wrap)
    run = Run(start, f"local:sight={sight}:drift={drift}:t={t}", 7, moves=moves)
    twin = Twin(start, 7, sight, drift, t, moves)
    with naive.on_surface(start):
        for _ in range(20):
            restless = set(zip(*run.local.restless(), strict=True))
            assert restless == set().union(*twin.restless())
            assert run.twins == twin.twin_pairs()
            assert run.unfinished == sum(len(tile) for tile in twin.tiles if len(tile) < size)
            bids = {frozenset(bid.bidder.squares): bid.wins for bid in run.local.bids()}
            assert bids == twin.step()
            assert naive.position_of(advanced(run, 1).tiling) == twin.tiles
    assert run.changes > 5


@pytest.mark.parametrize(("size", "sight"), [(2, 1), (3, 0), (5, 2), (3, 4)])
def test_a_change_spreads_no_faster_than_the_manual_says(size, sight):
    reach, generations = 10 * size + sight, 2
    side = size * (4 * reach // size + 20)
    run = advanced(Run(f"{side}x{side}", f"local:sight={sight}", 1, size=size), 2 * size)
    other, middle = run.copy(), range(side // 2 - 3, side // 2 + 3)
    other.local.dissolve_at((row, col) for row in middle for col in middle)
    patch = np.nonzero(run.local.roles != other.local.roles)
    down, right = (abs(np.arange(side)[:, None] - each).min(axis=1) for each in patch)
    distance = down[:, None] + right
    for generation in range(1, generations + 1):
        before = run.local.roles.copy()
        differs = advanced(run, 1).local.roles != advanced(other, 1).local.roles
        assert distance[differs].max() <= generation * reach
        assert (run.local.roles != before)[distance > generation * reach].any()
    assert differs[distance > 0].any()


@pytest.mark.parametrize(
    ("strategy", "wrap"), [("sight=0:drift=0.5", "none"), ("sight=2", "torus")]
)
def test_any_number_of_threads_gives_the_same_bytes(monkeypatch, tmp_path, strategy, wrap):
    monkeypatch.setattr(engine, "BUSY", 50)
    found = []
    for jobs in 1, 2, 5:
        run = Run("60x60", f"local:{strategy}", 3, wrap=wrap, limit=80, jobs=jobs)
        with run.log(tmp_path / "log.csv"):
            run.finish()
        assert len(run.local._crew._hands) == jobs
        found.append((run.result(), run.dissolves, (tmp_path / "log.csv").read_bytes()))
    assert found[0] == found[1] == found[2]


def assert_agrees(values, mean, error):
    own_error = np.std(values, ddof=1) / np.sqrt(len(values))
    assert abs(np.mean(values) - mean) < 4 * np.hypot(error, own_error)


def series_of(board, strategy, runs, **options):
    return Series(Run(board, strategy, **options)).run(range(runs), Event())


# The figures are those of benchmarks/yardstick_local.c.


def test_the_unfinished_share_decays_as_in_the_yardstick():
    decay = series_of("300x300", "local:sight=0", 4, wrap="torus", limit=1024).decay
    shares = {16: (534, 2), 64: (112.2, 0.8), 256: (32.4, 0.6), 1024: (9.7, 0.3)}  # in 10,000
    for generation, figure in shares.items():
        assert_agrees(decay[:, marks().index(generation), 0] / 9, *figure)


@slow
@pytest.mark.parametrize(("drift", "mean", "error"), [(0.9, 38, 2), (0.5, 330, 10), (0, 780, 20)])
def test_strays_remain_with_less_drift_as_in_the_yardstick(drift, mean, error):
    results = series_of("100x100", f"local:sight=0:drift={drift}", 10, wrap="torus", limit=4096)
    assert_agrees(results.decay[:, -1, 0], mean, error)


@slow
@pytest.mark.parametrize(
    ("board", "strategy", "wrap", "runs", "mean", "error", "outcome"),
    [
        ("6x10", "local", "none", 200, 2270, 150, "proper"),
        ("3x20", "local", "none", 15, 17_000, 4000, "proper"),
        ("100x100", "local:sight=0", "torus", 50, 5000, 400, "tiled"),
    ],
)
def test_rest_takes_as_long_as_in_the_yardstick(board, strategy, wrap, runs, mean, error, outcome):
    rows = pentomata.batch(board, strategy, runs, 0, wrap=wrap, jobs=1)
    assert {row["outcome"] for row in rows} == {outcome}
    assert_agrees([row["steps"] for row in rows], mean, error)


def test_logs_series_and_runs_show_the_same_decay(tmp_path):
    run = Run("20x20", "local:sight=1", 1)
    with run.log(tmp_path / "log.csv"):
        run.finish()
    with (tmp_path / "log.csv").open() as file:
        rows = [
            [int(row[key]) for key in ("step", "unfinished", "twins")]
            for row in csv.DictReader(file)
        ]
    assert rows[-1] == [run.steps, 0, 0] and max(twins for *_, twins in rows) > 0
    marked = [[0, 400, 0]] + [row for row in rows if row[0] in marks()]
    assert run.local.decay().tolist() == marked
    decay = series_of("20x20", "local:sight=1", 2).decay[1]
    assert decay[: len(marked)].tolist() == [row[1:] for row in marked]
    assert len(decay) == len(marks(run.limit)) and not decay[len(marked) :].any()


def test_a_run_at_rest_can_be_wounded_tuned_and_rewound():
    run = Run("20x20", "local:sight=0", 1, wrap="torus").finish()
    assert (run.outcome, run.twins, run.local.restless_tiles) == ("tiled", 0, 0)
    rested, snapshot = run.tiling, run.snapshot()
    run.local.dissolve_at([(0, 0), (0, 0), (-1, 3), (20, 0)])
    assert (run.outcome, run.unfinished, run.tiling.loose) == (None, 5, 5)
    run.local.tune(sight=2, t=0.2)
    assert run.twins == Twin(run.tiling, 0, 2, 1, 0).twin_pairs() > 0
    tile = next(each for each in run.tiling.tiles if run.local.seen_from(each.squares[0])[1])
    seen = {frozenset(each.squares) for each in run.local.seen_from(tile.squares[-1])[1]}
    twin = Twin(run.tiling, 0, 2, 1, 0)
    assert seen == set(twin.twins_of(frozenset(tile.squares), twin.tiles))
    assert run.finish().tiling.complete and Twin(run.tiling, 0, 2, 1, 0).twin_pairs() == 0
    run.restore(snapshot)
    assert (run.tiling, run.outcome, run.local.settings) == (rested, "tiled", (0, 1, 0.3))


def test_frozen_tiles_are_seen_and_stay():
    start = Run("6x10", "local", 1).finish().tiling
    run = Run(start, "local", 2, dissolve="FILNPTUVWYZ", freeze="X").finish()
    assert run.outcome == "proper" and {tile.shape for tile in run.tiling.frozen()} == {"X"}


def test_a_board_that_cannot_rest_ends_at_its_limit():
    run = Run("#.#/.../#.#/#.#/#.#/#.#/#.#/#.#", "local", 1, size=2, limit=500).finish()
    assert (run.outcome, run.steps) == ("limit", 500) and run.unfinished >= 2


@pytest.mark.parametrize(
    ("board", "strategy", "options", "message"),
    [
        ("7x7", "local", {}, "not a multiple of 5"),
        ("6x10", "local:sight=-1", {}, "sight must be"),
        ("6x10", "local:sight=1.5", {}, "whole number"),
        ("6x10", "local:drift=1.1", {}, "drift must be"),
        ("6x10", "local:t=-1", {}, "t must be"),
        ("6x10", "local", {"jobs": 0}, "jobs must be"),
        ("200x200", "local:sight=65", {}, "at most 64"),
        ("4001x4000", "local", {}, "limit is 16,000,000"),
        ("10x200000", "local", {}, "100,000 to a side"),
        ("2000x2000", "uniform", {}, "limit is 1,000,000"),
    ],
)
def test_refusals(board, strategy, options, message):
    with pytest.raises(InputError, match=message):
        Run(board, strategy, **options)


@slow
def test_a_huge_board_is_saved_and_read_back(tmp_path):
    run = Run("2100x2000", "local:sight=0", 1, wrap="torus", limit=9).finish()
    tiling = run.tiling.with_frozen(np.eye(2100, 2000, 1999, dtype=bool))
    pentomata.save(tiling, tmp_path / "huge.txt")
    again = Run(tmp_path / "huge.txt", "local:sight=0", 1, limit=3)
    assert again.board == tiling and again.unfinished == run.unfinished
    assert np.array_equal(again.local.roles, run.local.roles)
    with pytest.raises(InputError, match="more than 4 squares"):
        Run(tmp_path / "huge.txt", "local", size=4)
    (tmp_path / "ragged.txt").write_text(("." * 1000 + "\n") * 1001 + ".")
    with pytest.raises(InputError, match="Row 1002 is not as long"):
        Run(tmp_path / "ragged.txt", "local")
    with pytest.raises(InputError, match="png"):
        pentomata.save(tiling, tmp_path / "huge.svg")


@slow
def test_other_runs_do_not_load_the_engine():
    code = "import sys, pentomata; pentomata.Run().finish(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "automata.engine" in loaded and "automata.local" not in loaded
