"""`organise` against its naive twin, and on boards of every kind."""

import math
import random
from collections import Counter
from functools import cache
from itertools import groupby, islice
from threading import Event

import pytest
from hypothesis import given, settings, strategies as st

from automata.model.outcome import Outcome
from automata.tables.shapes import orientations, shapes
from pentomata import InputError, Run, read_board
from strategies.builtin.organise import Organise
from strategies.running.results import FIGURES
from strategies.running.series import Series
from tests import naive
from tests.boards import seeds, starts
from tests.chance import assert_distribution

MILD = "organise:strength=3:rate=0.3:rarity=0.5:cohesion=1:burst=0.5:back=0.2"


class Twin:
    """The manual's rule, over sets. It weighs whole positions, where the kernel weighs changes."""

    def __init__(self, start, rule):
        self.rule, self.size, self.position = rule, start.size, naive.position_of(start)
        self.frozen = [frozenset(tile.squares) for tile in start.frozen()]
        self.needs = {naive.shape(each): rule.need for each in shapes(start.size).values()}
        self.quota, self.spare = divmod(start.squares // start.size, len(self.needs))
        self.steps, self.way_back = 0, None
        self.shape_of = cache(lambda tile: naive.shape(start.surface.unfolded(sorted(tile))))

    def copies(self, position):
        return Counter(self.shape_of(t) for t in (*position, *self.frozen) if len(t) == self.size)

    def begin_step(self):
        """The chance of each (square that defects, position afterwards)."""
        copies = self.copies(self.position)
        self.wanted = self.quota + (sum(c > self.quota for c in copies.values()) < self.spare)
        turn = list(self.needs)[self.steps % len(self.needs)]
        self.needs[turn] += self.rule.rate * ((copies[turn] < self.wanted) - self.needs[turn])
        chances, self.present = Counter(), self.score(self.position)
        for tile, chance in self.restless(copies).items():
            offers = list(self.offers(tile))
            total = sum(weight for _, weight in offers)
            for result, weight in offers:
                chances[result] += chance * weight / total
        return chances

    def end_step(self, square, after):
        (donor,) = (tile for tile in self.position if square in tile)
        (host,) = (tile for tile in after if square in tile)
        shed = [t for t in after - self.position if len(t) == 1 and not t & donor]
        if len(host) == 1:
            self.way_back = None
        else:
            self.way_back = (*shed[0], host) if shed else (square, donor - {square})
        self.position, self.steps = after, self.steps + 1

    def restless(self, copies):
        if unfinished := [tile for tile in self.position if len(tile) < self.size]:
            return dict.fromkeys(unfinished, 1 / len(unfinished))
        board = frozenset().union(*self.position)
        tiles = [tile for tile in self.position if naive.touches(tile, board - tile)]
        counts = [copies[shape] for shape in self.needs]
        many = [
            t for t in tiles if naive.duplicates(counts) and copies[self.shape_of(t)] > self.wanted
        ]
        missed = (1 - len(many) / len(tiles)) ** (4 * len(self.needs))
        return {
            tile: (1 - missed) / len(many) if tile in many else missed / (len(tiles) - len(many))
            for tile in tiles
        }

    def offers(self, restless):
        tile_at = {square: tile for tile in self.position for square in tile}
        for inside in restless:
            for outside in naive.around(inside) & tile_at.keys() - restless:
                yield from self.defections(inside, restless, tile_at[outside])
                if len(restless) < self.size:
                    yield from self.defections(outside, tile_at[outside], restless)

    def defections(self, square, donor, host):
        rest = self.position - {donor, host} | naive.pieces(donor - {square})
        factor, grown = self.rule.back if (square, host) == self.way_back else 1, host | {square}
        if len(host) < self.size:
            yield (square, rest | {grown}), factor * self.worth(rest | {grown})
            return
        without_host = self.worth(rest | naive.loose([square]))
        yield (square, rest | naive.loose(grown)), factor * self.rule.burst * without_host
        for shed in host if self.rule.shed else ():
            if len(naive.pieces(grown - {shed})) == 1:
                after = rest | {grown - {shed}} | naive.loose([shed])
                yield (square, after), factor * self.worth(after)

    def worth(self, position):
        """Relative to the present position, to stay within what a float holds."""
        return math.exp(self.score(position) - self.present)

    def score(self, position):
        rule, size = self.rule, self.size
        score = -rule.cohesion * sum(len(t) * (size - len(t)) / (size - 1) for t in position)
        for shape, copies in self.copies(position).items():
            rarity = rule.rarity * math.log(symmetries(shape))
            score += min(copies, self.wanted) * (rarity + rule.strength * self.needs[shape])
        return score


@cache
def symmetries(shape):
    return 8 / len(orientations(shape))


def steps_of(run, position):
    """The square that defects in each step, and the position afterwards."""
    for _, events in groupby(run, lambda event: event.step):
        events = list(events)
        assert [each.kind for each in events] in (["defect"], ["defect", "dissolve"], ["handover"])
        for event in events:
            position = naive.laid_over(position, event.tiles)
        yield events[0].square, position


def followed(start, strategy, seed, steps):
    """What happened in each step, and the twin's chances of all that could have."""
    run = Run(start, strategy, seed, limit=steps, keep_going=True)
    twin = Twin(run.tiling, run.stepper.strategy)
    with naive.on_surface(start):
        for result in steps_of(run, twin.position):
            yield result, twin.begin_step()
            twin.end_step(*result)
    assert list(run.needs.values()) == pytest.approx(list(twin.needs.values()))
    assert run.steps == run.defections == twin.steps


@settings(max_examples=15)
@given(starts(), st.sampled_from(["organise", MILD, f"{MILD}:shed=no"]), seeds)
def test_every_step_is_one_that_the_rule_offers(start, strategy, seed):
    assert all(result in chances for result, chances in list(followed(start, strategy, seed, 20)))


@pytest.mark.parametrize(
    "picture",
    [
        "aaabb/aabbb/ccddd/cccdd/eeeee",  # all full, and one is no duplicate
        pytest.param("aa.bb/acccb/ddcbb/dddce", marks=pytest.mark.slow),
    ],
)
def test_how_often_each_first_step_is_taken(picture):
    run = Run(picture, MILD, 0, limit=1, keep_going=True)
    start, twin, found = run.snapshot(), Twin(run.tiling, run.stepper.strategy), Counter()
    for seed in range(2000):
        run.restore(start)
        run.reseed(seed)
        found.update(steps_of(run, twin.position))
    chances = twin.begin_step()
    rare = {result for result, chance in chances.items() if chance < 0.001}
    assert set(found) <= set(chances)
    pooled = Counter(), Counter()
    for result, chance in chances.items():
        pooled[0][result in rare or result] += found[result]
        pooled[1][result in rare or result] += chance
    assert_distribution(*pooled)


@pytest.mark.parametrize(
    ("board", "size", "strategy"),
    [
        ("4x5", 5, "organise"),
        pytest.param("4x7", 4, MILD, marks=pytest.mark.slow),
        pytest.param("7x9 wrap: torus", 3, MILD, marks=pytest.mark.slow),
        pytest.param(
            "aaaaa....../..#......#./..........# frozen: 1,1 wrap: tube",
            5,
            MILD,
            marks=pytest.mark.slow,
        ),
        pytest.param("5x6", 5, "organise:shed=no", marks=pytest.mark.slow),
        pytest.param("3x5", 3, f"{MILD}:shed=no", marks=pytest.mark.slow),
        pytest.param("4x8", 8, "organise", marks=pytest.mark.slow),
    ],
)
def test_how_often_along_a_run(board, size, strategy):
    """With the offers laid end to end, the one that is taken lies anywhere with equal chance."""
    draw, tenths = random.Random(1), Counter()
    for result, chances in followed(read_board(board, size), strategy, 1, 600):
        ordered = sorted(chances, key=lambda each: (round(chances[each], 9), each[0]))
        before = sum(chances[each] for each in ordered[: ordered.index(result)])
        tenths[min(int(10 * (before + draw.random() * chances[result])), 9)] += 1
    assert_distribution(tenths, dict.fromkeys(range(10), 0.1))


@pytest.mark.parametrize(
    ("board", "strategy", "runs", "most"),
    [
        ("6x10", "organise", 300, 3000),
        ("6x10", "organise:shed=no", 40, 50_000),
        ("3x20", "organise", 20, 60_000),
    ],
)
def test_steps_for_each_solution(board, strategy, runs, most):
    figures = Series(Run(board, strategy)).run(range(runs), Event()).figures
    assert (figures[:, FIGURES.index("outcome")] == Outcome.PROPER).all()
    assert figures[:, FIGURES.index("steps")].mean() < most


@pytest.mark.parametrize("shed", ["yes", "no"])
@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("6x10", {"size": 2}),
        ("6x10", {"size": 3}),
        ("5x8", {"size": 4}),
        ("6x10", {"size": 6}),
        ("10x12", {}),  # two of each
        ("10x11", {}),  # and ten to spare
        ("......../......../......../...##.../...##.../......../......../........", {}),
        (".....#...../.....#...../.....#...../.....#...../.....#.....", {}),
        ("....../#.#.##/#.#.##", {}),  # on which formation can cycle
        ("IIIII...../" + "/".join(["." * 10] * 5), {"freeze": "all"}),
        ("...../#####/...../...../.....", {}),  # a part with room for one tile
        pytest.param("11x15", {"wrap": "torus"}, marks=pytest.mark.slow),
        pytest.param("5x12", {"wrap": "tube"}, marks=pytest.mark.slow),
        pytest.param("7x10", {"size": 7}, marks=pytest.mark.slow),
        pytest.param("8x12", {"size": 8}, marks=pytest.mark.slow),
    ],
)
def test_it_solves_boards_of_every_kind(board, options, shed):
    run = Run(board, f"organise:shed={shed}", 1, **options).finish()
    assert run.outcome == "proper" and run.tiling.proper and run.shapes == run.tiling.shapes


def test_without_shedding_squares_only_defect_and_tiles_dissolve():
    kinds = Counter(each.kind for each in islice(Run("6x10", "organize:shed=no", 1), 2000))
    assert set(kinds) == {"defect", "dissolve"}


@pytest.mark.parametrize(
    ("board", "options", "outcome"),
    [
        (".....#.....", {}, "stuck"),  # two of I, and neither can be reached
        ("1x10", {}, "limit"),
        ("#.#/.../#.#/#.#/.../#.#", {"size": 2}, "limit"),  # it has no tiling
        ("aaaaa/bbbbb/...../...../.....", {"freeze": "all"}, "limit"),
    ],
)
def test_what_cannot_be_solved_ends(board, options, outcome):
    assert Run(board, "organise", 1, limit=20_000, **options).finish().outcome == outcome


@pytest.mark.parametrize("ends", ["least", "most"])
def test_the_ends_of_each_range_give_runs(ends):
    rule = {
        "least": Organise(True, 0, 0, 0, 0, 0, 1e-20, 1e-20),
        "most": Organise(True, 50, 1, 1, 10, 50, 1000, 1000),
    }[ends]
    for result, chances in followed(read_board("4x5"), rule, 1, 60):
        assert chances[result] > 1e-6


@pytest.mark.parametrize(
    ("option", "cause"),
    [("rate=2", "from 0 to 1, not 2"), ("shed=maybe", "yes or no"), ("X=1", "are shed, strength")],
)
def test_bad_options(option, cause):
    with pytest.raises(InputError, match=cause):
        Run("6x10", f"organise:{option}")
