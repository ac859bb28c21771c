"""The strategies against independently computed figures, and the article's pictures."""

from functools import cache
from itertools import pairwise
from statistics import median
from threading import Event

import pytest

from automata.model.outcome import Outcome
from pentomata import Run, read_board
from strategies.running.results import FIGURES as COLUMNS
from strategies.running.series import Series
from tests.chance import assert_share
from tests.reference import FIGURES, REFERENCE

EXPECTED = REFERENCE["strategies_6x10"]


@cache
def sample(strategy, runs, **options):
    series = Series(Run("6x10", strategy, **options))
    results = series.run(range(runs), Event())
    return dict(zip(COLUMNS, results.figures.T, strict=False)), results


def test_formation():
    expected, runs = REFERENCE["formation_6x10"], 100_000
    columns, results = sample("form", runs)
    assert columns["defections"].mean() == pytest.approx(expected["mean_defections"], rel=0.015)
    tallies = results.end
    for found, count in zip(tallies.distinct[1:], expected["distinct"], strict=True):
        assert_share(found, runs, count / expected["runs"], expected["runs"])
    for found, percent in zip(tallies.copies, expected["percent_of_tiles"].values(), strict=False):
        assert_share(found, 12 * runs, percent / 100, 12 * expected["runs"], rounding=0.0005)


def test_dissolves_in_formation():
    run = Run("6x10", "restart", 1, limit=50_000).finish()
    expected = REFERENCE["formation_6x10"]["mean_dissolves"]
    assert run.dissolves / (run.steps + 1) == pytest.approx(expected, rel=0.02)


def test_placement():
    expected, attempts = REFERENCE["placement_6x10"], 200_000
    _, results = sample("place", 1, limit=attempts, keep_going=True)
    found = results.steps.distinct
    for hits, count in zip(found, expected["by_tiles_placed_0_to_12"], strict=True):
        assert_share(hits, attempts, count / expected["attempts"], expected["attempts"])


def test_uniform():
    _, results = sample("uniform", 4, limit=5_000_000, keep_going=True)
    copies = results.steps.copies[:-1]
    expected = list(EXPECTED["uniform"]["percent_of_tiles_over_steps"].values())
    assert (100 * copies / copies.sum()).tolist() == pytest.approx(expected, rel=0.025)


@pytest.mark.parametrize("strategy", ["duplicates", "duplicates:keep=X"])
def test_duplicates(strategy):
    expected, runs = EXPECTED[strategy], 3000
    outcomes = sample(strategy, runs, limit=expected["limit"])[0]["outcome"]
    for outcome in Outcome.PROPER, Outcome.STUCK:
        share = expected[outcome.name.lower()]
        assert_share((outcomes == outcome).sum(), runs, share, expected["runs"], rounding=0.0005)


@pytest.mark.parametrize("strategy", ["metropolis:t=0.3", "adaptive"])
def test_steps_to_a_solution(strategy):
    expected, runs = EXPECTED[strategy], 4000
    columns, _ = sample(strategy, runs)
    assert (columns["outcome"] == Outcome.PROPER).all()
    # The median of 1,000 runs has a standard deviation of about 5%.
    deviation = 0.05 * (1000 / runs + 1000 / expected["runs"]) ** 0.5
    assert median(columns["steps"]) == pytest.approx(expected["median_steps"], rel=3 * deviation)


def test_a_frozen_patch_never_hangs_or_leaves_loose_squares():
    columns, results = sample("reform:pick=patch:freeze=yes", 1000, limit=100)
    assert set(columns["outcome"]) <= {Outcome.PROPER, Outcome.LIMIT}
    assert results.steps.copies.sum() == 12 * columns["steps"].sum()
    assert b"." not in results.pictures.tobytes()


@pytest.mark.parametrize(
    "name", ["first_formation", "painted_into_a_corner", "end_in_sight", "near_miss"]
)
def test_distinct_shapes_of_the_articles_tilings(name):
    assert read_board(FIGURES[name]["tiling"]).distinct == FIGURES[name]["distinct"]


@pytest.mark.parametrize(
    "pictures",
    [
        [FIGURES["painted_into_a_corner"][key] for key in ("tiling", "after_x_and_f_swap")],
        [FIGURES["refilled"]["tiling"], *FIGURES["refilled"]["then"]],
        [FIGURES["near_miss"]["tiling"], *FIGURES["near_miss"]["then"]],
    ],
)
def test_the_articles_transformations_are_single_moves(pictures):
    for before, after in pairwise(map(read_board, pictures)):
        assert after in [before.with_tiles(move.after) for move in Run(before).moves()]


def test_the_articles_patch_refills(cli):
    figure, refilled = FIGURES["end_in_sight"], read_board(FIGURES["refilled"]["tiling"])
    patch = read_board(figure["patch_dissolved"])
    start = read_board(figure["tiling"])
    places = [
        f"{t.squares[0][0] + 1},{t.squares[0][1] + 1}" for t in set(start.tiles) - set(patch.tiles)
    ]
    options = {"dissolve": places, "freeze": "all"}
    runs = (Run(start, "form", seed, **options) for seed in range(2000))
    seed = next(run.seed for run in runs if run.finish().tiling.line() == refilled.line())
    flags = [word for place in places for word in ("--dissolve", place)]
    result = cli(
        "run",
        figure["tiling"],
        *flags,
        "--freeze",
        "all",
        "--strategy",
        "form",
        "--seed",
        seed,
        "--json",
    )
    assert result.json()["tiling"] == refilled.line()
