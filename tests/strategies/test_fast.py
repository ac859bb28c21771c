"""Users' compiled strategies. Each costs a second to compile, so few of these tests are quick."""

import textwrap
from itertools import islice
from pathlib import Path
from threading import Event

import pytest

import pentomata
from pentomata import Run, StrategyError, read_board
from strategies.running.results import FIGURES as COLUMNS
from strategies.running.series import Series
from tests.reference import FIGURES

NEAR_MISS = FIGURES["near_miss"]["tiling"]
EXAMPLE = Path(__file__).parents[2] / "examples" / "metropolis.py"
FAST = f"{EXAMPLE}:FastMetropolis"
slow = pytest.mark.slow

TEMPLATE = """\
import numba, numpy, pentomata
def at(numbers, index): return numbers[index]
@numba.njit
def put(numbers, index): numbers[index] = 1.0
def deeper(depth): return deeper(depth + 1)
class Mine(pentomata.FastStrategy):
    count, word, weights = 0, "text", [0.0] * 12
    def choose(self, run):
        move = run.random_move()
{}
"""
FIRST_LINE = 10


@pytest.fixture
def mine(tmp_path):
    def write(body):
        (tmp_path / "mine.py").write_text(TEMPLATE.format(textwrap.indent(body, " " * 8)))
        return f"{tmp_path / 'mine.py'}:Mine"

    return write


def test_the_examples_take_the_steps_of_the_built_in_strategy():
    built_in, fast = (Run("6x10", each, 7) for each in ("metropolis", FAST))
    assert list(islice(built_in, 600)) == list(islice(fast, 600))
    python = Run("6x10", f"{EXAMPLE}:Metropolis", 7)
    assert len({(run.finish().steps, run.tiling) for run in (built_in, fast, python)}) == 1
    assert Run("1x10", FAST, 1).finish().outcome == "stuck"


class Watchful(pentomata.FastStrategy):
    def __init__(self, shapes=12):
        self.copies, self.duplicates, self.seen = [-1] * shapes, -1, [0] * 4

    def choose(self, run):
        for shape in range(run.shape_count):
            self.copies[shape] = run.copies(shape)
        self.seen[:] = (run.steps, run.distinct, run.movable_pairs, run.random.randrange(3))
        move = run.random_move()
        for side in range(2):
            self.copies[move.lost[side]] -= 1
            self.copies[move.gained[side]] += 1
        self.duplicates = run.duplicates - move.gain
        if run.steps == 30:
            raise pentomata.Stuck
        return move


def test_what_it_sees_is_true_and_what_it_keeps_belongs_to_the_run():
    run = Run(NEAR_MISS, Watchful, 1, keep_going=True)
    start, drawn = run.snapshot(), set()
    for _ in range(30):
        before = [run.steps, run.distinct, len(run.pairs())]
        next(iter(run))
        memory = run.stepper.memory
        assert memory["seen"][:3].tolist() == before
        assert memory["copies"].tolist() == list(run.shapes.values())
        assert memory["duplicates"] == run.duplicates
        drawn.add(memory["seen"][3])
    assert drawn == {0, 1, 2}
    assert (run.finish().outcome, run.steps) == ("stuck", 30)
    run.restore(start)
    assert run.stepper.memory["duplicates"] == -1
    figures = Series(run).run(range(3), Event()).figures
    assert figures[:, COLUMNS.index("steps")].tolist() == [30] * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run.tiling", "attribute 'tiling' of type run"),
        ("return True", "it returns bool, not a move or None"),
        pytest.param("run.steps = 0", "steps", marks=slow),
        pytest.param("run.transform(move)", "attribute 'transform'", marks=slow),
        pytest.param("self.word", "self.word is no number", marks=slow),
        pytest.param("self.other = 1", "other", marks=slow),
        pytest.param("self.count += 0.5", "a fraction is stored", marks=slow),
        pytest.param("self.weights = numpy.zeros(3)", "cannot be replaced", marks=slow),
        pytest.param("self.weights.flat[10**9] = 1.0", "'flat' has no checks", marks=slow),
        pytest.param("nowhere(1)", "'nowhere' is not defined", marks=slow),
        pytest.param("run.copies('X')", "copies", marks=slow),
        pytest.param("run.random.randrange(2.5)", "randrange", marks=slow),
        pytest.param("open('x')", "'open'", marks=slow),
        pytest.param("import os", "IMPORT_NAME", marks=slow),
    ],
)
def test_code_that_cannot_be_compiled(mine, line, cause):
    with pytest.raises(StrategyError) as raised:
        Run(NEAR_MISS, mine(line), 1).finish()
    message = str(raised.value)
    assert cause in message and message.endswith(f"(mine.py, line {FIRST_LINE}).")
    assert "\n" not in message and len(message) < 250


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("self.weights[run.steps + 12] = 1.0", "IndexError"),
        pytest.param("at(self.weights, -13)", "IndexError", marks=slow),
        pytest.param("put(self.weights, 10**9)", "IndexError", marks=slow),
        pytest.param("self.weights[numpy.array([99])] = 1.0", "IndexError", marks=slow),
        pytest.param("run.copies(12)", "no shape has that number", marks=slow),
        pytest.param("self.count = 1 // self.count", "ZeroDivisionError", marks=slow),
        pytest.param("raise ValueError(move.gain)", "ValueError", marks=slow),
        pytest.param("while self.count == 0: pass", "does not seem to end", marks=slow),
        pytest.param("return [move][1]", "IndexError", marks=slow),
    ],
)
def test_a_step_that_fails_changes_nothing(mine, line, cause):
    run = Run(NEAR_MISS, mine(line), 4)
    pattern = rf"Mine failed in step 1 with seed 4: .*{cause}.* \(mine.py, line {FIRST_LINE}\)"
    with pytest.raises(StrategyError, match=pattern):
        run.finish()
    assert run.tiling == read_board(NEAR_MISS) and run.shapes == run.tiling.shapes
    with pytest.raises(StrategyError, match="with seed 9"):
        Series(Run(NEAR_MISS, mine(line))).run(range(9, 12), Event())


@slow
def test_a_move_that_was_never_set_is_refused(mine):
    with pytest.raises(StrategyError, match=rf"no move .*line {FIRST_LINE + 1}"):
        Run(NEAR_MISS, mine("if self.count: best = move\nreturn best"), 1).finish()


def test_what_is_refused_before_compiling(mine):
    with pytest.raises(StrategyError, match=r"cannot call itself \(mine.py, line 5\)"):
        Run(NEAR_MISS, mine("deeper(0)"))
    with pytest.raises(StrategyError, match="needs a method choose"):
        Run(NEAR_MISS, type("Empty", (pentomata.FastStrategy,), {}))


@slow
def test_an_edit_takes_effect_at_once(mine):
    changes = [
        Run(NEAR_MISS, mine(body), 1, limit=1).finish().changes for body in ("", "return move")
    ]
    assert changes == [0, 1]


@slow
def test_so_does_a_change_to_a_value_that_it_uses():
    moving = False

    class Mine(pentomata.FastStrategy):
        def choose(self, run):
            return run.random_move() if moving else None

    assert Run(NEAR_MISS, Mine, 1, limit=1).finish().changes == 0
    moving = True
    assert Run(NEAR_MISS, Mine, 1, limit=1).finish().changes == 1


@slow
@pytest.mark.parametrize("where", [["--jobs", "2"], ["--cluster", "local", "--jobs", "1"]])
def test_in_a_batch(cli, tmp_path, where):
    sweeps = ["--strategy", "metropolis:t=0.2,0.3", "--strategy", f"{FAST}:t=0.2,0.3"]
    cli("batch", "5x6", *sweeps, "--runs", 40, "--seed", 1, "--out", tmp_path / "out", *where)
    rows = (tmp_path / "out" / "runs.csv").read_text().splitlines()[1:]
    figures = [row.split(",")[2:] for row in rows]
    assert len(rows) == 160 and (figures[::4], figures[1::4]) == (figures[2::4], figures[3::4])
