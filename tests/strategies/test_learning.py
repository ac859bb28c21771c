"""What users' strategies remember can be read back."""

from collections import Counter

import numpy as np

import pentomata
from automata.jit.guarded import fingerprint
from strategies.loading import load_module


class Counting(pentomata.Strategy):
    def __init__(self):
        self.seen = Counter()

    def step(self, run):
        self.seen[run.duplicates] += 1
        run.transform(run.random_move())


def test_a_strategy_in_python():
    given = Counting()
    run = pentomata.Run("6x10", given, 1, limit=50).finish()
    run.learned.seen.clear()
    assert run.learned.seen.total() == 50 and not given.seen


def test_a_compiled_one_with_a_helper_from_a_module_named_like_a_library(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "random_helpers.py").write_text("def more(count):\n    return count + 1\n")
    more = load_module("random_helpers").more

    class Fast(pentomata.FastStrategy):
        t, seen, weights, word = 1.0, [0] * 13, np.zeros((2, 2)), "kept"

        def choose(self, run):
            self.seen[run.duplicates] = more(self.seen[run.duplicates])
            self.t /= 2
            self.weights[1, 0] += 0.5
            return run.random_move()

    run = pentomata.Run("6x10", Fast, 1, limit=50)
    before, after = run.learned, run.finish().learned
    slow = pentomata.Run("6x10", Counting, 1, limit=50).finish().learned
    assert after.seen == [slow.seen[each] for each in range(13)]
    assert (after.t, after.weights.tolist(), after.word) == (2**-50, [[0, 0], [25, 0]], "kept")
    assert before.t == 1 and not before.weights.any() and not Fast.weights.any()
    assert more.__code__ in fingerprint(more)
