"""Random numbers and the compile cache."""

import runpy
import subprocess
import sys

import numba
import numpy as np
import pytest

from automata.jit import compiled
from automata.jit.randomness import Random, random_below, random_fraction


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


def test_a_change_in_a_callee_is_compiled(tmp_path):
    (tmp_path / "caller.py").write_text(
        "import pathlib\nfrom automata.jit import compiled, kernel_cache\n"
        "from callee import value\n"
        "kernel_cache._SOURCE_ROOT = pathlib.Path(__file__).parent\n"
        "@compiled.kernel\ndef call():\n    return value()\n"
        "print(call(), sum(call.stats.cache_hits.values()))\n"
    )
    printed = []
    for value in 1, 1, 22:
        source = f"from automata.jit.compiled import inlined\n@inlined\ndef value(): return {value}"
        (tmp_path / "callee.py").write_text(source)
        printed.append(
            subprocess.check_output([sys.executable, "caller.py"], cwd=tmp_path, text=True)
        )
    assert printed == ["1 0\n", "1 1\n", "22 0\n"]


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
