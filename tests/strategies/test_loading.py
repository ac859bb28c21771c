"""Users' own strategies, and steering a run by hand."""

import copy
import pickle
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
import pytest

import pentomata
from pentomata import InputError, Move, Run, StrategyError, read_board
from strategies.registry import Spec, expand_sweep, make_strategy, named_files, parse_strategy
from tests.reference import FIGURES

NEAR_MISS = FIGURES["near_miss"]["tiling"]
EXAMPLE = Path(__file__).parents[2] / "examples" / "greedy.py"


@pytest.fixture
def strategy_file(tmp_path):
    def write(body, name="mine.py"):
        head = "import pentomata\nclass Mine(pentomata.Strategy):\n"
        (tmp_path / name).write_text(head + textwrap.indent(textwrap.dedent(body), "    "))
        return f"{tmp_path / name}:Mine"

    return write


def test_the_example_solves_a_board():
    assert Run("6x10", f"{EXAMPLE}:Greedy:shake=0.3", 1, limit=30_000).finish().outcome == "proper"


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("reform:pick=patch:tiles=3", Spec("", "reform", {"pick": "patch", "tiles": "3"})),
        (r"C:\my work\mine.py:Greedy:a=1", Spec(r"C:\my work\mine.py", "Greedy", {"a": "1"})),
        ("metropolis:Walk:a=1", Spec("metropolis", "Walk", {"a": "1"})),
        ("package.module:Greedy", Spec("package.module", "Greedy", {})),
    ],
)
def test_strategy_texts(text, spec):
    assert parse_strategy(text) == spec and str(spec) == text


def test_lists_of_values_multiply():
    assert expand_sweep("reform:tiles=2,3:freeze=no,yes") == [
        f"reform:tiles={tiles}:freeze={freeze}" for tiles in (2, 3) for freeze in ("no", "yes")
    ]


@pytest.mark.parametrize(
    "declaration",
    [
        "count, rate, word, flag = 0, 0.0, '', False",
        "def __init__(self, count: int, rate=0.0, word='', flag: bool | None = None):\n"
        "    vars(self).update(count=count, rate=rate, word=word, flag=flag)",
    ],
)
def test_options_take_the_types_of_their_defaults(strategy_file, declaration):
    step = "\ndef step(s, run):\n    raise ValueError([s.count, s.rate, s.word, s.flag])"
    text = strategy_file(declaration + step)
    with pytest.raises(StrategyError, match=r"\[3, 2.0, '7', True\]"):
        Run(NEAR_MISS, f"{text}:count=3:rate=2:word=7:flag=yes").finish()
    with pytest.raises(InputError, match="count of Mine must be a whole number"):
        Run(NEAR_MISS, f"{text}:count=many")
    with pytest.raises(InputError, match="no option 'colour'"):
        Run(NEAR_MISS, f"{text}:colour=red")


@pytest.mark.parametrize(
    ("last_line", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("run.transform(move)", "not a legal move"),
        ("run.transform(None)", "takes one of moves"),
        ("run.dissolve(move.after[0])", "not a tile of the current position"),
        ("run.dissolve(run.tiling.frozen())", "thaw it first"),
        ("run.restore(run.snapshot())", "cannot rewind"),
        ("run.finish()", "cannot advance"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_names_the_strategy_and_undoes_the_step(strategy_file, last_line, cause):
    text = strategy_file(f"""\
        def step(self, run):
            move = run.moves()[0]
            run.transform(move)
            run.dissolve(move.after[0])
            run.freeze(move.after[1])
            {last_line}
        """)
    run = Run(NEAR_MISS, text, 1)
    with pytest.raises(StrategyError, match=rf"mine.py:Mine failed in step 1 .*{cause}.*line 8"):
        run.finish()
    assert run.tiling == read_board(NEAR_MISS) and run.shapes == run.tiling.shapes


@pytest.mark.parametrize(
    ("body", "cause"), [("def step(:", "SyntaxError"), ("import no_such_thing", "no_such_thing")]
)
def test_a_file_that_does_not_load(cli, strategy_file, body, cause):
    assert cause in cli("run", "--strategy", strategy_file(body)).refusal()


def test_nothing_to_choose_from_means_stuck():
    assert Run("1x10", f"{EXAMPLE}:Greedy", 1).finish().outcome == "stuck"


def test_each_run_has_its_own_copy_of_a_strategy():
    class Counting(pentomata.Strategy):
        def __init__(self):
            self.seen = []

        def step(self, run):
            self.seen.append(run.steps)
            assert len(self.seen) == run.steps + 1

    strategy = Counting()
    run = Run(NEAR_MISS, strategy, limit=5)
    run.advance(3)
    snapshot = run.snapshot()
    run.finish().restore(snapshot)
    assert run.finish().steps == Run(NEAR_MISS, strategy, limit=5).finish().steps == 5
    assert strategy.seen == []


def test_by_hand():
    run = Run(NEAR_MISS, seed=1)
    kept = run.tiling.tile_at(0, 2)
    run.freeze(kept)
    with pytest.raises(InputError, match="thaw it first"):
        run.dissolve(run.tiling.duplicated())
    with run.recording() as events:
        run.dissolve(set(run.tiling.duplicated()) - {kept})
        assert run.form()
    assert [event.kind for event in events[:2]] == ["dissolve", "defect"]
    move = run.moves()[0]
    run.transform(Move(move.before[::-1], move.after))
    assert run.finish().tiling.frozen() == [kept]
    graph = run.tiling.graph()
    assert len(graph) == 12 and run.tiling.tile_at(0, 0) in graph[kept]


def test_a_formation_that_fails_by_hand_is_put_back():
    run = Run("#.#/.../#.#/#.#/.../#.#", size=2)
    before = run.tiling
    assert not run.form() and run.tiling == before


def test_a_hand_cannot_leave_a_part_that_no_tile_fits():
    run = Run("..aaaaa...")
    run.freeze(run.tiling.tile_at(0, 2))
    for go_on in run.form, run.finish:
        with pytest.raises(InputError, match="row 1, column 1 has 2 squares"):
            go_on()


def test_a_snapshot_of_another_run_is_refused():
    with pytest.raises(InputError, match="another board"):
        Run("6x10").restore(Run("5x12").snapshot())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("def check_start(self, start):\n    start.colour", "AttributeError"),
        ("def __init__(self):\n    self.numbers = (n for n in 'ab')", "generator"),
    ],
)
def test_a_strategy_that_cannot_start_is_named(strategy_file, body, cause):
    with pytest.raises(StrategyError, match=f"Mine cannot start.*{cause}"):
        Run("6x10", strategy_file(body))


def test_a_step_can_look_ahead_on_a_copy_and_record_itself():
    class Careful(pentomata.Strategy):
        def step(self, run):
            trial = run.copy()
            trial.transform(trial.moves()[0])
            with run.recording() as events:
                run.transform(run.moves()[0])
            assert len(events) == 1 and run.tiling == trial.tiling

    assert [event.kind for event in Run(NEAR_MISS, Careful, limit=1)] == ["move"]


def test_runs_can_be_copied_but_not_pickled():
    run = Run(seed=np.int64(7), size=np.int64(5), limit=np.int64(50))
    other = Run(seed=8, limit=50)
    other.restore(run.snapshot())
    assert copy.deepcopy(run).finish().result() == run.finish().result() == other.finish().result()
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(run)


def test_labels_that_are_no_tiles_never_reach_the_kernels():
    with pytest.raises(InputError, match="one connected tile"):
        Run(pentomata.Tiling(np.array([[0, 1, 0, 1, 0], [1, 0, 1, 0, 1]])))


@pytest.mark.parametrize(
    "text", ["metropolis:t=0.2,0.3\r", "metropolis\r:t=0.2\r,0.3\r\n", "\nmetropolis:t=\r0.2,0.3"]
)
def test_line_ends_that_a_script_leaves_are_dropped(text):
    assert expand_sweep(text) == ["metropolis:t=0.2", "metropolis:t=0.3"]
    assert Run("6x10", text.replace(",0.3", "")).strategy == "metropolis:t=0.2"


@pytest.mark.parametrize("value", ["0.\r3", "0.3\x0c", "\x1b0.3", "0.3\0", "0.3\x85"])
def test_other_control_characters_are_refused(value):
    with pytest.raises(InputError, match="control character") as raised:
        parse_strategy(f"metropolis:t={value}")
    assert str(raised.value).isprintable()


def test_no_thread_sees_a_file_half_loaded(tmp_path, monkeypatch):
    began, loads = threading.Event(), []
    second = ThreadPoolExecutor(1).submit(lambda: began.wait() and make_strategy(f"{path}:Mine"))

    def slow_import():
        loads.append(1)
        began.set()
        wait([second], timeout=0.2)  # time for the other thread to fail, if it is going to

    monkeypatch.setattr(pentomata, "slow_import", slow_import, raising=False)
    path = tmp_path / "mine.py"
    path.write_text("import pentomata\npentomata.slow_import()\nclass Mine(pentomata.Strategy): 0")
    assert type(make_strategy(f"{path}:Mine")) is type(second.result()) and loads == [1]


def test_a_load_that_is_interrupted_leaves_nothing_behind(strategy_file):
    text = strategy_file("raise KeyboardInterrupt")
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            make_strategy(text)


def test_saved_texts_stand_in_for_every_file_that_is_named(strategy_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my bars.txt").write_text("aaaaa\n")
    Path("l.txt").write_text("aaaa\na...\n")
    texts = ["backtrack:pieces=my%20bars.txt=2+l.txt=2", strategy_file("def step(self, run): 0")]
    files = {name: text for each in texts for name, text in named_files(each).items()}
    assert [Path(name).name for name in files] == ["my bars.txt", "l.txt", "mine.py"]
    Path("my bars.txt").write_text("aaa\naa.\n")
    Path("l.txt").unlink()
    (tmp_path / "mine.py").unlink()
    packed, _ = (Run("4x5", make_strategy(each, files), limit=999).finish() for each in texts)
    assert packed.tiling.complete and (packed.shapes["I"], packed.shapes["L"]) == (2, 2)
    assert named_files("metropolis") == named_files("backtrack:pieces=F+L=2") == {}
