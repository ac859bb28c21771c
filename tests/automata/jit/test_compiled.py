"""Random numbers and the compile cache."""

import os
import runpy
import subprocess
import sys
from typing import NamedTuple

import numba
import numpy as np
import pytest

from automata.jit import compiled
from automata.jit.bundles import Pinned, passed_whole
from automata.jit.randomness import Random, random_below, random_fraction
from automata.jit.records import Int, Record


def test_the_generator_is_splitmix64():
    random = Random(np.array([1234567], np.uint64))
    # The first outputs of Vigna's reference code for this state.
    assert [random._bits(), random._bits()] == [6457827717110365317, 3203168211198807973]


def test_compiled_code_and_python_draw_alike():
    @compiled.kernel
    def draw(stream, bound):
        return random_below(stream, bound), random_fraction(stream)

    python, other = Random.seeded(5), Random.seeded(5)
    for bound in 1, 2, 7, 10**6, 2**32 - 1:
        assert draw(other.stream, bound) == (python.randrange(bound), python.random())


def test_large_bounds_use_all_their_digits():
    random = Random.seeded(1)
    assert {random.randrange(10**40) % 10 for _ in range(200)} == set(range(10))


CALLER = """
import pathlib, sys
from automata.jit import compiled, kernel_cache
from callee import value
kernel_cache._SOURCE_ROOT = pathlib.Path(__file__).parent
exec(sys.argv[1])
@compiled.kernel
def call():
    return value()
print(call(), sum(call.stats.cache_hits.values()))
"""


def callee(value):
    return f"from automata.jit.compiled import inlined\n@inlined\ndef value(): return {value}"


@pytest.fixture
def answer(tmp_path):
    """What a new process prints once the callee returns this value: that, and its cache hits."""

    def call(value, meanwhile=""):
        (tmp_path / "caller.py").write_text(CALLER)
        (tmp_path / "callee.py").write_text(callee(value))
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "caller.py", meanwhile]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    return call


def test_a_change_in_a_callee_is_compiled(answer):
    assert [answer(1), answer(1), answer(22)] == ["1 0", "1 1", "22 0"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "mishap",
    [
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))",
        "import os; os.fsync = lambda _: (print(22, 0, flush=True), os._exit(0))",
    ],
    ids=["full disk", "killed"],
)
def test_a_failed_write_leaves_no_old_code_under_the_new_name(answer, mishap):
    assert [answer(1), answer(22, mishap)] == ["1 0", "22 0"]
    assert [answer(22), answer(22)] == ["22 0", "22 1"]


@pytest.mark.slow
def test_code_that_is_upgraded_while_it_runs_is_not_kept_as_the_new_code(answer):
    upgrade = f"import time; time.sleep(0.1); pathlib.Path('callee.py').write_text({callee(22)!r})"
    assert [answer(1, upgrade), answer(22)] == ["1 0", "22 0"]


def test_a_bundle_shows_every_kind_of_field():
    class Point(Record):
        x: Int

    class Pair(NamedTuple):
        flag: bool
        share: float

    @passed_whole
    class Bundle(NamedTuple):
        nothing: None
        grid: np.ndarray
        pair: Pair
        point: Point

    @compiled.kernel
    def read(bundle):
        bundle.grid[0, 0] = bundle.point.x
        return bundle.nothing is None, bundle.grid[2, 1], bundle.pair.share, bundle.pair.flag

    grid = np.arange(12).reshape(3, 4)[:, ::2]
    bundle = Bundle(None, grid, Pair(True, 0.5), Point.new(x=7))
    assert read(bundle) == read(Pinned(bundle)) == (True, 10, 0.5, True)
    assert grid[0, 0] == 7


@pytest.mark.parametrize("damage", ["empty", "half", "noise", "folder"])
def test_a_damaged_cache_is_compiled_again(tmp_path, monkeypatch, damage):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    source = tmp_path / "answering.py"
    source.write_text("def answer():\n    return 42\n")
    answer = runpy.run_path(str(source), run_name=__name__)["answer"]
    compiled.kernel(answer)()
    (file,) = tmp_path.rglob("*.nbc")
    whole = file.read_bytes()
    if damage == "folder":
        file.unlink()
        file.mkdir()
    else:
        file.write_bytes(
            {"empty": b"", "half": whole[: len(whole) // 2], "noise": whole[::-1]}[damage]
        )
    again, later = compiled.kernel(answer), compiled.kernel(answer)
    assert (again(), later()) == (42, 42)
    assert not again.stats.cache_hits and bool(later.stats.cache_hits) == (damage != "folder")
