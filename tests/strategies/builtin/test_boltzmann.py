"""`boltzmann` against the exact law, from every tiling that pair moves can reach."""

import math
from collections import Counter
from functools import cache
from itertools import islice
from threading import Event

import pytest

from automata.tables.shapes import shape_name, shapes
from pentomata import InputError, Run, read_board
from strategies.running.series import Series
from tests import naive
from tests.chance import assert_distribution

FOUR_BARS = "aaaaa/bbbbb/ccccc/ddddd"
slow = pytest.mark.slow


@cache
def component(picture, size, exchange=False):
    """Each position that can be reached, with its movable pairs and their cuts."""
    start = read_board(picture, size)
    found, waiting = {}, [naive.position_of(start)]
    with naive.on_surface(start):
        while waiting:
            position = waiting.pop()
            if position not in found:
                found[position] = moves = naive.moves(position, size, exchange)
                waiting += [position - pair | cut for pair, cuts in moves.items() for cut in cuts]
    return found


def duplicates_of(position, size):
    names = Counter(map(shape_name, position))
    return naive.duplicates([names[name] for name in shapes(size)])


def law(positions, size, t, duplicates=1, **energies):
    if t == math.inf:
        return dict.fromkeys(positions, 1 / len(positions))

    def energy(position):
        of_shapes = sum(energies.get(shape_name(tile), 0) for tile in position)
        return duplicates * duplicates_of(position, size) + of_shapes

    weights = {position: math.exp(-energy(position) / t) for position in positions}
    total = sum(weights.values())
    return {position: weight / total for position, weight in weights.items()}


def text_of(options):
    return "boltzmann" + "".join(f":{key}={value}" for key, value in options.items())


@pytest.mark.parametrize(
    ("picture", "size", "moves", "options"),
    [
        ("aaaa/bbbb/cccc/dddd frozen: 4,1", 4, "any", {"t": math.inf}),
        ("aaaa/bbbb/cccc", 4, "exchange", {"t": math.inf}),
        ("aaa/bbb/ccc/ddd", 3, "any", {"t": 2, "duplicates": -0.5, "L": 0.7}),
        ("aaaaa/bbbbb/ccccc", 5, "exchange", {"t": 1.5, "P": 0.5, "U": -1}),
        pytest.param("aaaaaa/bbbbbb", 6, "any", {"t": 1, "H2": -1}, marks=slow),
        pytest.param("aaaaaaabbbb/cccccccbbb#", 7, "any", {"t": 1, "G2": -1}, marks=slow),
        pytest.param("aaabbbccc/dddeeefff wrap: tube", 3, "any", {"t": math.inf}, marks=slow),
    ],
)
def test_each_tiling_is_visited_as_often_as_its_energy_says(picture, size, moves, options):
    run = Run(picture, text_of(options), 1, size=size, moves=moves, limit=10**9, keep_going=True)
    visits = Counter()
    for _ in range(3000):
        run.advance(300)
        visits[run.tiling] += 1
    found = {naive.position_of(tiling): count for tiling, count in visits.items()}
    chances = law(component(picture, size, moves == "exchange"), size, **options)
    assert_distribution(Counter(found), chances)


@slow
def test_one_step_is_the_rule_of_metropolis_and_hastings():
    picture, options = "aabbb/aaacb/ccccb", {"t": 1, "P": -0.5}
    positions = component(picture, 5, True)
    start, weights = naive.position_of(read_board(picture)), law(positions, 5, **options)

    def proposed(position, pair):
        return 1 / len(positions[position]) / len(positions[position][pair])

    chances = Counter({start: 1})
    for pair, cuts in positions[start].items():
        for cut in cuts:
            after = start - pair | cut
            back = weights[after] / weights[start] * proposed(after, cut)
            chances[after] = min(proposed(start, pair), back)
            chances[start] -= chances[after]
    run = Run(picture, text_of(options), 0, moves="exchange", keep_going=True)
    beginning, found = run.snapshot(), Counter()
    for seed in range(2500):
        run.restore(beginning)
        run.reseed(seed)
        (event,) = islice(run, 1)
        assert event.kind == ("move" if event.tiles else "reject")
        found[naive.laid_over(start, event.tiles)] += 1
    assert_distribution(found, chances)


@slow
@pytest.mark.parametrize(
    ("strategy", "t", "is_exact"),
    [("boltzmann:t=inf", math.inf, True), ("boltzmann", 0.5, True), ("uniform", math.inf, False)],
)
def test_the_share_of_proper_tilings(strategy, t, is_exact):
    chances = law(component(FOUR_BARS, 5), 5, t)
    exact = sum(chance for position, chance in chances.items() if not duplicates_of(position, 5))
    run = Run(FOUR_BARS, strategy, limit=4_000_000, keep_going=True)
    by_distinct = Series(run).run(range(1), Event()).steps.distinct
    assert (abs(by_distinct[4] / by_distinct.sum() - exact) < 0.002) == is_exact


def test_at_zero_the_energy_never_rises():
    run = Run("6x10", "boltzmann:t=0", 1, limit=2000)
    duplicates = [event.duplicates for event in run if event.step]
    assert duplicates == sorted(duplicates, reverse=True) and duplicates[-1] < duplicates[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("t=-1", "0 or more"),
        ("t=nan", "a number or inf"),
        ("X=inf", "must be a number"),
        ("X=1e300", "An energy must be"),
        ("Q=1", "which are FILNPTUVWXYZ"),
        ("H3=1", "which are FILNPTUVWXYZ"),
        ("S=1:N=2", "N is given twice"),
        ("energies=1", "its options are t, duplicates, the name of any shape"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        Run("6x10", f"boltzmann:{options}")
