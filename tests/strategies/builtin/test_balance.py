"""`balance` against a naive twin of its step, and on boards of every kind."""

from collections import Counter

import numpy as np
import pytest

from automata.tables.limits import SHAPE_COUNTS
from automata.tables.shapes import shapes
from pentomata import Run
from strategies.builtin.balance import _FOCUS
from strategies.builtin.balancing.appeals import Copy
from strategies.builtin.balancing.memory import Phase
from tests import naive
from tests.chance import assert_distribution
from tests.tilepack.naive import tilings

slow = pytest.mark.slow


def assert_solved(tiling):
    """By the definitions, on nothing but each tile's squares."""
    tiles = [tile.squares for tile in tiling.tiles]
    assert sum(map(len, tiles)) == len(set().union(*tiles)) == tiling.squares
    whole = [tiling.surface.unfolded(tile) for tile in tiles]
    assert all(len(tile) == tiling.size and len(naive.pieces(tile)) == 1 for tile in whole)
    counts = list(Counter(map(naive.shape, whole)).values())
    assert naive.duplicates(counts + [0] * (SHAPE_COUNTS[tiling.size] - len(counts))) == 0


class Twin:
    """One step on a flat rectangle that holds at most one of each shape, with the run's appeals."""

    def __init__(self, run):
        self.memory, self.tiling = run.stepper.memory, run.tiling
        self.position = naive.position_of(run.tiling)
        self.numbers = {naive.shape(s): n for n, s in enumerate(shapes(run.tiling.size).values())}
        self.counted = [tile for tile in self.position if self.counts(tile)]
        copies = Counter(map(naive.shape, self.counted))
        self.duplicated = {tile for tile in self.counted if copies[naive.shape(tile)] > 1}
        slots = self.memory.suspects[: self.memory.suspect_count].tolist()
        anchors = {
            (slot // (self.tiling.cols + 1) - 1, slot % (self.tiling.cols + 1)) for slot in slots
        }
        self.suspects = {tile for tile in self.duplicated if min(tile) in anchors}

    def counts(self, tile):
        return depth(min(tile)) >= self.memory.front

    def appeal(self, cut, pair):
        present, appeal = {naive.shape(tile) for tile in set(self.counted) - pair}, 1
        for tile in sorted(cut, key=min):
            copy, shape = Copy.UNCOUNTED, naive.shape(tile)
            if self.counts(tile):
                copy = Copy.UNWANTED if shape in present else Copy.WANTED
                present.add(shape)
            appeal *= self.memory.appeal[copy, self.numbers[shape]]
        return appeal

    def pairs(self):
        lead, rear = self.memory.lead, self.memory.rear
        owner = {square: tile for tile in self.position for square in tile}
        band = [square for square in owner if lead <= depth(square) < rear]
        box = len({row for row, _ in band}) * min(rear - lead, self.tiling.cols)
        chances = Counter({tile: _FOCUS / len(self.suspects) for tile in self.suspects})
        for square in band:
            chances[owner[square]] += (1 - _FOCUS * bool(self.suspects)) / box
        pairs = Counter()
        for tile, chance in chances.items():
            rim = [each for square in tile for each in naive.around(square) - tile]
            for other in (owner[each] for each in rim if each in owner and depth(each) < rear):
                pairs[frozenset({tile, other})] += chance / len(rim)
        return {pair: chance / pairs.total() for pair, chance in pairs.items() if chance}

    def step(self):
        outcomes = Counter()
        for pair, chance in self.pairs().items():
            cuts = tilings(frozenset().union(*pair), self.tiling.size)
            appeals = {cut: self.appeal(cut, pair) for cut in cuts}
            for cut, appeal in appeals.items():
                outcomes[self.position - pair | cut] += chance * appeal / sum(appeals.values())
        return outcomes


def depth(square):
    return square[0] + 1 + square[1]  # a row of wall lies above the board


@pytest.mark.parametrize("phase", [Phase.WARM_UP, Phase.SWEEP, Phase.FINISH])
def test_a_step_is_that_of_the_twin(phase):
    run = Run("12x17", "balance", seed=3, size=6)
    memory = run.stepper.memory
    while True:
        run.advance(7)
        assert run.outcome is None
        if memory.phase == phase and memory.steps != memory.next_round:
            twin = Twin(run)
            if twin.suspects == twin.duplicated and bool(twin.suspects) == (phase != Phase.WARM_UP):
                break
    chances, snapshot, seen = twin.step(), run.snapshot(), Counter()
    for seed in range(1500):
        run.restore(snapshot)
        run.reseed(seed)
        seen[naive.laid_over(twin.position, next(iter(run)).tiles)] += 1
    assert set(seen) <= set(chances)
    # The test of the distribution needs every outcome to be expected a few times.
    for rare in [each for each, chance in chances.items() if chance < 0.004]:
        chances["rare"] += chances.pop(rare)
        seen["rare"] += seen.pop(rare, 0)
    assert_distribution(seen, chances)


def test_its_counts_stay_true_through_melts_and_restarts():
    formed = Run("14x15", "form", seed=1, size=6).finish().tiling
    frozen = np.zeros(formed.grid.shape, bool)
    frozen[0, 0] = frozen[7, 7] = True
    run = Run(formed.with_frozen(frozen), "balance", seed=1, limit=300_000)
    memory, phases = run.stepper.memory, []
    while run.outcome is None:
        run.advance(701)
        tiles, fixed = run.tiling.tiles, run.tiling.frozen()
        counted = Counter(
            t.shape for t in tiles if t in fixed or depth(t.squares[0]) >= memory.front
        )
        assert memory.copies[:35].tolist() == [counted[name] for name in shapes(6)]
        phases.append(memory.phase)
    assert run.outcome == "limit"  # the colouring rules this board out
    assert set(phases[100:]) == {Phase.WARM_UP, Phase.SWEEP, Phase.FINISH}
    assert fixed == formed.with_frozen(frozen).frozen()


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("6x10", {"size": 2}),
        ("12x12", {"size": 3}),  # not from every start: moves keep the parity of the I
        ("8x10", {"size": 4}),
        ("6x10", {}),
        ("10x12", {}),
        ("10x13", {}),
        ("5x96", {}),
        ("96x5", {}),
        ("60x100", {}),
        ("10x12", {"size": 6}),
        ("18x12", {"size": 6}),
        ("20x21", {"size": 6}),
        ("hexominoes", {"moves": "exchange"}),
        pytest.param("15x14", {"size": 6, "wrap": "torus"}, marks=slow),
        pytest.param("14x15", {"size": 6, "wrap": "tube"}, marks=slow),
        pytest.param("21x30", {"size": 7}, marks=slow),
        pytest.param("40x60", {"size": 8}, marks=slow),
        pytest.param("heptominoes", {"moves": "exchange"}, marks=slow),
    ],
)
def test_it_solves(board, options):
    assert_solved(Run(board, "balance", seed=1, **options).finish().tiling)


@pytest.mark.parametrize(
    ("board", "runs", "steps"),
    [
        ("hexominoes", 20, 20_000),
        pytest.param("heptominoes", 15, 500_000, marks=slow),
        pytest.param("octominoes", 3, 10_000_000, marks=slow),
    ],
)
def test_whole_sets_take_few_steps(board, runs, steps):
    finished = [Run(board, seed=seed).finish() for seed in range(runs)]
    for run in finished:
        assert_solved(run.tiling)
    assert sum(run.steps for run in finished) < runs * steps


def test_it_keeps_going_to_other_solutions():
    run, solutions = Run("hexominoes", seed=1, keep_going=True, limit=200_000), set()
    while run.outcome is None:
        visits = run.proper_visits
        run.advance(20)
        if run.proper_visits > visits and run.tiling.proper:
            solutions.add(run.tiling)
    assert (run.outcome, run.steps) == ("limit", 200_000)
    assert len(solutions) > 3


def test_a_board_without_moves_is_stuck():
    assert Run("1x10", "balance").finish().outcome == "stuck"


def test_hard_shapes_are_needed_most():
    run = Run("10x18", "balance", seed=1, keep_going=True, limit=2000).finish()
    assert all(0 <= need <= 1 for need in run.needs.values())
    assert run.needs["X"] > run.needs["P"]
