"""Statistical assertions. Seeds are fixed, so a test that passes always passes."""

import math


def assert_share(hits, trials, expected, reference_trials=math.inf, rounding=0.0):
    """Within four standard errors, counting those of a reference that was sampled too."""
    variance = max(expected, 1 / trials) * (1 - expected) * (1 / trials + 1 / reference_trials)
    assert abs(hits / trials - expected) <= 4 * math.sqrt(variance) + rounding, (
        hits,
        trials,
        expected,
    )


def assert_distribution(observed, chances):
    """`observed` counts outcomes, and `chances` gives each possible one its probability."""
    assert math.isclose(sum(chances.values()), 1)
    assert set(observed) <= set(chances)
    trials = sum(observed.values())
    chi_square = sum((observed[k] - trials * p) ** 2 / (trials * p) for k, p in chances.items())
    freedom = len(chances) - 1
    assert chi_square <= freedom + 4 * math.sqrt(2 * freedom) + 4, (chi_square, freedom)
