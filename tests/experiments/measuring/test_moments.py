"""Moments, sectors, arrays and decay, against enumeration and against single runs."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pentomata
from automata.local.decay import marks
from experiments.measuring.flux import flux

MOVABLE_PAIRS = """
import numpy as np
def pairs(tiling):
    right, down = (tiling.grid == np.roll(tiling.grid, 1, axis) for axis in (1, 0))
    return (right & right[range(-1, 5)]).sum() + (down & down[:, range(-1, 5)]).sum()
"""


def by_quantity(table):
    return {row["quantity"]: row for row in table}


def binder(values, weights=None):
    squares = np.square(values, dtype=float)
    return 1 - np.average(squares**2, None, weights) / 3 / np.average(squares, None, weights) ** 2


@pytest.mark.parametrize(
    ("options", "t", "energy"),
    [
        ("", 0.5, lambda tiling: tiling.duplicates),
        (":t=2:duplicates=3:P=-1.5", 2, lambda each: 3 * each.duplicates - 1.5 * each.shapes["P"]),
    ],
)
def test_moments_agree_with_all_tilings_of_a_small_board(options, t, energy):
    tilings = [*map(pentomata.read_board, pentomata.tiling_graph("4x5"))]
    energies = np.array([*map(energy, tilings)])
    weights = np.exp(-energies / t)
    given = {"limit": 30_000, "burn_in": 500, "jobs": 1}
    found = by_quantity(pentomata.batch("4x5", f"boltzmann{options}", 24, 1, **given).moments)

    def assert_near(quantity, name, exact):
        value, error = found[quantity][name], found[quantity][f"{name}_error"]
        assert abs(value - exact) < 3.5 * error < 0.1 * abs(exact)

    for quantity, values in {
        "duplicates": [each.duplicates for each in tilings],
        "proper": [each.proper for each in tilings],
        "P": [each.shapes["P"] / 4 for each in tilings],
    }.items():
        assert_near(quantity, "variance", np.cov(values, aweights=weights, ddof=0))
        assert_near(quantity, "binder", binder(values, weights))
    assert_near(
        "duplicates", "specific_heat", np.cov(energies, aweights=weights, ddof=0) / t**2 / 4
    )


@pytest.mark.parametrize("runs", [1, 5, 70])
def test_errors_are_those_of_the_jackknife(runs):
    def duplicates_of(seed):
        run = pentomata.Run("5x6", "metropolis:t=2", seed, limit=12, keep_going=True)
        return [*{event.step: run.duplicates for event in run if event.step}.values()]

    seen = np.array([duplicates_of(seed) for seed in range(runs)])
    given = {"limit": 12, "observe": lambda t: 1e90 * t.duplicates, "jobs": 1}
    found = by_quantity(pentomata.batch("5x6", "metropolis:t=2", runs, 0, **given).moments)
    groups = min(runs, 64)
    for name, statistic in ("variance", np.var), ("binder", binder):
        rests = [seen[np.arange(runs) % 64 != each] for each in range(groups)]
        error = np.std([*map(statistic, rests)]) * (groups - 1) ** 0.5 if runs > 1 else np.nan
        own = found["duplicates"][name], found["duplicates"][f"{name}_error"]
        assert own == pytest.approx((statistic(seen), error), nan_ok=True)
    assert found["duplicates"]["specific_heat"] == pytest.approx(seen.var() / 2**2 / 6)
    assert found["lambda"]["binder"] == pytest.approx(binder(seen))


@pytest.mark.parametrize("strategy", ["uniform", "boltzmann:t=0"])
def test_no_temperature_no_specific_heat(strategy):
    row, *_ = pentomata.batch("5x6", strategy, 2, 1, limit=50, measure=True, jobs=1).moments
    assert np.isnan(row["specific_heat"]) and row["variance"] >= 0


@pytest.mark.parametrize(
    ("board", "size", "wrap"), [("7x9", 3, "torus"), ("4x10", 4, "tube"), ("5x6", 2, "torus")]
)
def test_pair_moves_keep_the_flux_and_formation_does_not(board, size, wrap):
    fluxes = set()
    for seed in range(12):
        run = pentomata.Run(board, "uniform", seed, size=size, wrap=wrap, limit=30, keep_going=True)
        (own,) = {flux(run.tiling) for event in run if event.step}
        fluxes.add(own)
    assert {across for across, _ in fluxes} == set(range(size))
    # The flux of dominoes changes sign from row to row, so round five rows it is 0.
    assert ({down for _, down in fluxes} == {0}) == (wrap == "tube" or size == 2)


def test_runs_in_different_sectors_are_said_to_be_so(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MOVABLE_PAIRS)
    words = "6x6 --size 2 --wrap torus --strategy boltzmann:t=inf --observe mine.py:pairs --runs 8"
    result = cli(
        "batch", *words.split(), *["--limit", "20000", "--seed", "1", "--jobs", "1", "--out", "f"]
    )
    assert "sectors of different flux" in result.err and "--limit" not in result.err
    rows = pentomata.read_batch("f")
    fluxes = [(row["flux_across"], row["flux_down"]) for row in rows]
    for row, own in zip(rows, fluxes, strict=True):
        grid = pentomata.read_board(row["tiling"], 2, wrap="torus").grid
        edges = grid[:, 0] == grid[:, -1], grid[0] == grid[-1]
        assert own == tuple(sum(each[::2]) - sum(each[1::2]) for each in edges)
    sectors = pd.read_csv("f/sectors.csv").query("quantity == 'pairs'")
    assert [*sectors.runs] == [fluxes.count(each) for each in sorted(set(fluxes))]
    whole = by_quantity(rows.measures)["pairs"]
    assert np.average(sectors["mean"], weights=sectors.runs) == pytest.approx(whole["mean"])
    assert np.isnan(whole["tau"]) and np.ptp(sectors["mean"]) > 1


def test_arrays_are_averaged_with_errors():
    def corner(tiling):
        return tiling.shape_grid[:2, :3] == 4

    observers = [corner, lambda t: [*t.shapes.values()], lambda t: corner(t)[1, 2], lambda t: 0]
    given = {"limit": 200, "observe_every": 20, "jobs": 1}
    rows = pentomata.batch("5x6", "uniform", 9, 1, observe=observers, **given)
    found, measures = (
        {(r["quantity"], r["index"]): r for r in rows.arrays},
        by_quantity(rows.measures),
    )
    assert [*measures][-4:] == ["corner", "lambda", "lambda 2", "lambda 3"]
    assert len(found) == 6 + 12 and sum(
        found["lambda", n]["mean"] for n in range(12)
    ) == pytest.approx(6)
    for key in "mean", "error":
        assert found["corner", "1 2"][key] == pytest.approx(measures["lambda 2"][key])
    assert measures["lambda"]["mean"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("observer", "cause"),
    [
        (lambda t: [0] * t.distinct, "the same shape"),
        (lambda t: [[1], [2, 3]], "ragged"),
        (lambda t: ["P"], "not list of str"),
        (lambda t: [], "1 to 10,000"),
        (lambda t: np.zeros(10_001), "1 to 10,000"),
        (lambda t: [1, np.nan], "finite"),
    ],
)
def test_arrays_that_cannot_be_averaged(observer, cause):
    with pytest.raises(pentomata.StrategyError, match=cause):
        pentomata.batch("5x6", "uniform", 2, 1, limit=99, observe=observer, jobs=1)


def test_the_decay_of_a_local_rule_is_that_of_its_runs(cli, tmp_path):
    def counts(seed, limit):
        run = pentomata.Run("10x12", "local:sight=1", seed, limit=limit).finish()
        return run.unfinished, run.twins

    words = "batch 10x12 --strategy local:sight=1 --strategy uniform --limit 600 --seed 1 --jobs 1"
    for runs in 2, 4:
        result = cli(*words.split(), "--measure", "--runs", runs, "--out", tmp_path)
    assert "generation" in result.out and "unfinished" in result.out
    found = pd.read_csv(tmp_path / "decay.csv").set_index(["quantity", "step"])
    assert [*found.loc["twins"].index] == marks(600) and set(found.strategy) == {"local:sight=1"}
    for step in 0, 1, 5, 64, 576:
        seen = np.array([counts(seed, step) for seed in range(1, 5)])
        for name, values in zip(("unfinished", "twins"), seen.T, strict=True):
            expected = values.mean(), values.std(ddof=1) / 2
            assert tuple(found.loc[name, step][["mean", "error"]]) == pytest.approx(expected)
    assert cli("report", tmp_path).status == 0
    assert "pairs of twins" in (tmp_path / "report" / "decay-1.svg").read_text()
    assert (tmp_path / "report" / "decay-1.csv").read_text() == (tmp_path / "decay.csv").read_text()


def test_plain_batches_of_a_local_rule_replay(cli):
    rows = pentomata.batch("10x12", "local:sight=1", 3, 1, limit=900, jobs=1)
    for row in rows:
        run = pentomata.Run("10x12", "local:sight=1", row["seed"], limit=900).finish()
        assert row == run.result() | run.tiling.shapes
    words = "batch 10x12 --strategy local:sight=1 --runs 3 --seed 1 --limit 900 --jobs 1"
    *_, tiled, steps = cli(*words.split()).out.splitlines()[2].split()
    assert int(tiled) == sum(row["outcome"] == "tiled" for row in rows) > 0
    assert int(steps) == round(np.mean([row["steps"] for row in rows]))
