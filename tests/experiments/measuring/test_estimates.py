"""Errors, autocorrelation times and warnings, on series whose truth is known."""

import numpy as np
import pytest

import pentomata
from automata.rules.meter import BLOCKS, QUANTITIES, Blocks
from experiments.batch.request import Request
from experiments.batch.work import Worker
from experiments.measuring.estimates import drift_threshold, estimates
from experiments.measuring.sums import Sums

THRESHOLD = drift_threshold(16)


def sums_of(samples):
    """They are by run, step and quantity."""
    runs, steps, quantities = samples.shape
    totals, squares = samples.reshape(runs, BLOCKS, -1, quantities).sum(2), (samples**2.0).sum(1)
    return Sums.of(Blocks(np.full((runs, BLOCKS), steps // BLOCKS), totals, squares, None))


def estimates_of(samples):
    return [*estimates(sums_of(samples), THRESHOLD)]


def autoregression(tau, runs, steps, quantities):
    """Whole numbers about 0, with the correlations of `telegraph`."""
    r, values = (
        (tau - 1) / (tau + 1),
        np.random.default_rng(2).normal(size=(steps, runs, quantities)),
    )
    for step in range(1, steps):
        values[step] = r * values[step - 1] + (1 - r * r) ** 0.5 * values[step]
    return np.rint(100 * values).astype(int).swapaxes(0, 1)


def telegraph(tau, runs, steps, quantities=1):
    """0 or 1, with correlation r^k at lag k, so that tau is (1 + r) / (1 - r)."""
    random = np.random.default_rng(1)
    flips = random.random((runs, steps, quantities)) < 1 / (tau + 1)
    return (flips.cumsum(1) + random.integers(2, size=(runs, 1, quantities))) % 2


@pytest.mark.parametrize("tau", [1, 10, 300])
def test_tau_whether_shorter_or_longer_than_a_block(tau):
    found = estimates_of(telegraph(tau, 30, 12_800, 8))
    assert np.mean([each.tau for each in found]) == pytest.approx(tau, rel=0.1)


@pytest.mark.parametrize("runs", [1, 2, 4, 8])
@pytest.mark.parametrize("tau", [1, 8, 30, 300])
def test_errors_cover_the_truth_or_else_there_is_a_warning(tau, runs):
    chains = autoregression(tau, runs, 1280, 120), 2 * telegraph(tau, runs, 1280, 80) - 1
    found = estimates_of(np.dstack(chains))
    warned = np.array([bool(e.too_slow or e.apart or e.drift > THRESHOLD) for e in found])
    for reach, claimed in (1, 0.65), (2.4, 0.95):
        covered = np.array([abs(each.mean) < reach * each.error for each in found])
        margin = 3 * (claimed * (1 - claimed) / len(found)) ** 0.5
        assert np.mean(covered | warned) > claimed - margin
        if tau <= 8:  # then neither a warning nor a wide error may be the way out
            assert warned.mean() < 0.2 and claimed - margin < covered[~warned].mean()
            assert reach > 1 or covered[~warned].mean() < 0.85
    assert all(tau / 3 < each.tau < 4 * tau for each in found if not np.isnan(each.tau))
    assert not any(each.tau < 1 for each in found) and (tau < 300 or warned.mean() > 0.98)


def test_runs_that_never_meet_are_apart_and_have_no_tau():
    noise = telegraph(1, 30, 1280) * 100
    for found in estimates_of(noise * [0, 1] + 20 * (np.arange(30) % 2)[:, None, None]):
        assert found.apart and np.isnan(found.tau) and not found.too_slow


def test_a_short_run_has_no_tau_and_no_error():
    rows = pentomata.batch("6x10", "boltzmann:t=0.35", 1, 36, burn_in=20_000, limit=21_974)
    assert np.isnan([rows.measures[0]["tau"], rows.measures[0]["error"]]).all()
    assert "too short" in rows.warnings[-1]


def test_runs_that_drift_together_have_no_tau():
    rows = pentomata.batch("60x90", "boltzmann", 8, 1, limit=9000, measure=True, jobs=1)
    assert np.isnan(rows.measures[0]["tau"]) and "still drift" in rows.warnings[0]


def test_one_run_takes_its_error_from_tau():
    found = estimates_of(telegraph(10, 1, 12_800, 50))
    assert np.mean([each.error for each in found]) == pytest.approx(0.5 * (10 / 12_800) ** 0.5, 0.1)


@pytest.mark.parametrize("runs", [2, 20])
def test_drift_is_seen_only_where_it_is(runs):
    # Slow runs that happen to flip together cannot be told from drifting ones.
    for tau, false_alarms in (2000, 4), (200, 4), (3, 0):
        level = telegraph(tau, runs, 1280, 200) + telegraph(1, runs, 1280, 200)
        alarms = [each.drift > THRESHOLD for each in estimates_of(level)]
        assert sum(alarms) <= false_alarms
    falling = level + 8 * np.exp(-np.arange(1280) / 400)[:, None]
    assert min(each.drift for each in estimates_of(falling)) > THRESHOLD


def test_a_constant_has_no_error_and_no_tau():
    (found,) = estimates_of(np.full((3, 1280, 1), 0.1))
    assert found.mean == pytest.approx(0.1) and found.error == 0 and np.isnan(found.tau)


def test_sums_do_not_depend_on_how_runs_are_grouped():
    samples = np.random.default_rng(1).lognormal(0, 9, (7, 256, 2))
    in_parts = sums_of(samples[4:]) + (sums_of(samples[:1]) + sums_of(samples[1:4]))
    assert Sums.from_json(in_parts.to_json()).to_json() == sums_of(samples).to_json()


@pytest.mark.parametrize(
    ("board", "strategy", "exact"),
    [
        ("4x5", "boltzmann:t=0.5", {"duplicates": 0.1309, "proper": 0.8770}),
        pytest.param(
            "3x10",
            "boltzmann:t=0.7",
            {"duplicates": 0.7374, "proper": 0.4430},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_error_bars_cover_the_exact_values_as_often_as_they_should(board, strategy, exact):
    batches, runs = 300, 8
    request = Request.of([board], [strategy], batches * runs, 1, burn_in=1000, limit=4000)
    worker, misses = Worker(request), {name: [] for name in exact}
    for first in range(0, request.runs, runs):
        sums = worker.work(range(first, first + runs)).totals[0].readings.built_in
        found = dict(zip(QUANTITIES, estimates(sums, THRESHOLD), strict=False))
        for name, value in exact.items():
            misses[name].append(abs(found[name].mean - value) / found[name].error)
    # Student's t with 7 degrees of freedom.
    for reach, share in (1, 0.649), (2.365, 0.95):
        margin = 3 * (share * (1 - share) / batches) ** 0.5
        for each in misses.values():
            assert np.mean(np.less(each, reach)) == pytest.approx(share, abs=margin)


@pytest.mark.parametrize(
    ("board", "strategy", "options", "words"),
    [
        ("4x5", "uniform", {"burn_in": 1000, "limit": 50_000}, []),
        ("6x10", "metropolis", {"burn_in": 50_000, "limit": 52_000}, ["too short"]),
        ("30x30", "uniform", {"burn_in": 0, "limit": 3000}, ["still drift", "too short"]),
        ("5x6", "duplicates", {"burn_in": 0, "limit": 5000}, ["ended early", "too short"]),
    ],
)
def test_warnings(board, strategy, options, words):
    warnings = pentomata.batch(board, strategy, 6, 1, jobs=1, **options).warnings
    assert len(warnings) == len(words) and all(map(str.__contains__, warnings, words)), warnings
