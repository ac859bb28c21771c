"""The compiled meter, against looking at the whole board after every step."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

import pentomata
from experiments.measuring import bins
from strategies.registry import BUILT_IN
from tests.reference import FIGURES

BURN_IN, LIMIT, SEEDS = 7, 150, (4, 5)
slow = pytest.mark.slow


class Restless(pentomata.Strategy):
    """Its steps have no event, one, or hundreds, and may end with loose squares."""

    def step(self, run):
        if not run.tiling.complete:
            with run.recording():
                run.form()
        elif (choice := run.random.choice(range(8))) == 0:
            run.dissolve(run.tiling.tiles[:3])
        elif run.steps > 120:
            run.wander()
            raise pentomata.Stuck
        else:
            for _ in range(choice % 3):
                run.transform(run.random.choice(run.moves()))


def naive_steps(board, strategy, seed, options):
    """The position after each measured step, and whether it was accepted; and the moves."""
    run = pentomata.Run(board, strategy, seed, limit=LIMIT, keep_going=True, **options)
    tiling, positions, last_kinds, moves = run.tiling, {}, {}, Counter()
    for event in run:
        if event.kind == "move" and event.step > BURN_IN:
            lost = {tiling.tile_at(*square) for tile in event.tiles for square in tile.squares}
            moves[tuple(tuple(tile.shape for tile in each) for each in (lost, event.tiles))] += 1
        tiling = tiling.with_tiles(event.tiles)
        positions[event.step], last_kinds[event.step] = tiling, event.kind
    steps = [
        (
            positions[max(each for each in positions if each <= step)],
            last_kinds.get(step, "reject") not in ("reject", "undo"),
        )
        for step in range(BURN_IN + 1, run.steps + 1)
    ]
    return steps, moves


def quantities(tiling, accepted):
    shares = {name: n * tiling.size / tiling.squares for name, n in tiling.shapes.items()}
    own = {name: getattr(tiling, name) for name in ("duplicates", "distinct", "proper")}
    return own | {"accepted": accepted} | shares


@pytest.mark.parametrize(
    ("board", "strategy", "options"),
    [
        ("5x6", "metropolis:t=0.5", {}),
        ("5x6", Restless, {}),
        (FIGURES["near_miss"]["tiling"], "wander", {"freeze": "X"}),
        *(pytest.param("5x6", name, {}, marks=slow) for name in BUILT_IN),
        pytest.param("5x6", "reform:pick=patch:freeze=yes", {}, marks=slow),
        pytest.param("5x6", "uniform", {"start": "uniform"}, marks=slow),
        pytest.param("7x9", "uniform", {"size": 3, "wrap": "torus"}, marks=slow),
        pytest.param("7x8", "uniform", {"size": 7}, marks=slow),
    ],
)
def test_the_meter_agrees_with_a_recount(board, strategy, options):
    given = {"limit": LIMIT, "jobs": 1} | options
    rows = pentomata.batch(board, strategy, len(SEEDS), SEEDS[0], burn_in=BURN_IN, **given)
    plain = pentomata.batch(board, strategy, len(SEEDS), SEEDS[0], keep_going=True, **given)
    assert all(one.items() <= other.items() for one, other in zip(plain, rows, strict=True))
    runs, moves = zip(*(naive_steps(board, strategy, seed, options) for seed in SEEDS), strict=True)
    steps = [step for run in runs for step in run]
    if not steps:
        assert "nothing was measured" in rows.warnings[0] and rows.heat == rows.series == []
        return

    values = [[quantities(*step) for step in run] for run in runs]
    for row in rows.measures:
        totals = np.array([sum(step[row["quantity"]] for step in run) for run in values])
        lengths, mean = np.array([*map(len, runs)]), totals.sum() / len(steps)
        assert row["mean"] == pytest.approx(mean)
        if lengths.all():
            error = np.std(totals - mean * lengths, ddof=1) / lengths.mean() / np.sqrt(len(runs))
            # With few runs, tau may ask for more, even where drift then hides it.
            from_tau = row["tau"] >= 1 or "still drift" in str(rows.warnings)
            assert row["error"] == pytest.approx(error, abs=1e-12) or (
                from_tau and row["error"] > error
            )
    for row in rows.moments:
        seen = np.array([step[row["quantity"]] for run in values for step in run], float)
        assert row["variance"] == pytest.approx(seen.var(), abs=1e-12)
        if seen.any():
            assert row["binder"] == pytest.approx(1 - np.mean(seen**4) / 3 / np.mean(seen**2) ** 2)

    series = [row for row in rows.series if row["quantity"] == "duplicates"]
    starts = [BURN_IN, *(row["step"] for row in series)]
    for start, row in zip(starts, series, strict=False):
        block = [step for run in values for step in run[start - BURN_IN : row["step"] - BURN_IN]]
        assert row["mean"] == pytest.approx(np.mean([step["duplicates"] for step in block]))

    counted = Counter({row["duplicates"]: row["steps"] for row in rows.duplicates})
    assert counted == Counter(tiling.duplicates for tiling, _ in steps)

    names, grids = [*steps[0][0].shapes], np.array([tiling.shape_grid for tiling, _ in steps])
    assert len(rows.heat) == len(names) * steps[0][0].squares
    for row in rows.heat:
        covering = grids[:, row["row"] - 1, row["col"] - 1]
        assert abs(row["share"] - np.mean(covering == names.index(row["shape"]))) < 1e-12

    expected = Counter()
    for sides, count in sum(moves, Counter()).items():
        pairs = [tuple(" ".join(sorted(each, key=names.index)) for each in sides)]
        for key in pairs if len(names) <= 35 else product(*sides):
            expected[key] += count
    assert {(row["before"], row["after"]): row["count"] for row in rows.transitions} == expected


def test_long_runs_agree_with_the_tallies_of_a_plain_batch(tmp_path):
    """Their traces fill many times within a block."""
    for strategy, limit in ("uniform", 200_000), ("restart", 2000):
        out = tmp_path / strategy
        rows = pentomata.batch("6x10", strategy, 2, 1, limit=limit, measure=True, out=out, jobs=1)
        means = {row["quantity"]: row["mean"] for row in rows.measures}
        for line in (out / "shapes.csv").read_text().splitlines()[1:]:
            _, _, shape, _, _, _, share, *_ = line.split(",")
            heat = [row["share"] for row in rows.heat if row["shape"] == shape]
            assert [means[shape], np.mean(heat)] == pytest.approx([float(share)] * 2, rel=1e-5)


def test_bins_hold_the_mean_of_their_squares(monkeypatch):
    def heat():
        rows = pentomata.batch(
            "##...#/....../......", "wander", 2, 1, limit=50, measure=True, jobs=1
        )
        return [row for row in rows.heat if row["shape"] == "P"]

    by_square = heat()
    monkeypatch.setattr(bins, "_MOST_BINS", 6)
    by_bin = heat()
    assert [row["squares"] for row in by_bin] == [2, 4, 3, 2, 2, 2]
    for each in by_bin:
        inside = [
            row["share"]
            for row in by_square
            if row["row"] - each["row"] in (0, 1) and row["col"] - each["col"] in (0, 1)
        ]
        assert each["share"] == pytest.approx(np.mean(inside))


@slow
def test_heat_maps_are_flat_on_a_torus_and_not_between_walls():
    def unevenness(wrap):
        options = {"wrap": wrap, "burn_in": 5000, "limit": 500_000, "jobs": 1}
        heat = pentomata.batch("11x15", "uniform", 20, 1, **options).heat
        shares = np.array([row["share"] for row in heat]).reshape(12, -1)
        return np.abs(shares / shares.mean(1, keepdims=True) - 1).max(1)

    assert unevenness("torus").max() < 0.2 and unevenness("none")[1] > 1
