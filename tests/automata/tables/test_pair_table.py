from collections import Counter

import numpy as np
import pytest

import pentomata
from automata.automaton import Automaton
from automata.model.rules import Rules
from automata.model.tiling import Tiling
from automata.tables import shapes
from automata.tables.pair_table import build_pair_table
from tests import naive
from tests.reference import REFERENCE


def touching_pairs():
    """One of each pair of pentominoes, up to rotation, reflection and translation."""
    found = {}
    for first in shapes.shapes(5).values():
        rim = set().union(*map(naive.around, first)) - set(first)
        for second in shapes.fixed_polyominoes(5):
            for down, right in {(r - row, c - col) for r, c in rim for row, col in second}:
                laid = tuple((row + down, col + right) for row, col in second)
                if not set(laid) & set(first):
                    labels = np.full((15, 15), -1)
                    for label, tile in enumerate((first, laid)):
                        labels[tuple(np.add(tile, 5).T)] = label
                    labels = labels[labels.max(axis=1) >= 0][:, labels.max(axis=0) >= 0]
                    views = [
                        np.rot90(each, turns) for each in (labels, labels.T) for turns in range(4)
                    ]
                    views += [np.where(view < 0, -1, 1 - view) for view in views]
                    found[min((view.shape, view.tobytes()) for view in views)] = labels
    return list(found.values())


def test_pair_moves_match_the_reference():
    pairs = [Tiling(labels) for labels in touching_pairs()]
    cuts = Counter(len(Automaton(pair, 0).moves()) for pair in pairs)
    expected = REFERENCE["pair_moves"]
    assert len(pairs) == expected["pairs"]
    assert len(pairs) - cuts[0] == expected["movable"]
    assert {str(k): count for k, count in cuts.items()} == expected["pairs_by_number_of_other_cuts"]
    by_exchange = sum(bool(Automaton(pair, 0, Rules(moves="exchange")).moves()) for pair in pairs)
    assert by_exchange == expected["movable_by_exchange"]


@pytest.mark.parametrize("picture", REFERENCE["pair_moves"]["easily_missed"])
def test_moves_that_are_easily_missed(picture):
    tiling = pentomata.read_board(picture.replace(".", "#"))
    (cuts,) = naive.moves(naive.position_of(tiling), 5).values()
    assert len(Automaton(tiling, 0).moves()) == len(cuts) > 0


def test_the_cuts_of_any_pair_fit_the_table():
    assert (build_pair_table(6, "any").cut_ranges % 32).max() == 18  # and the pair's own
