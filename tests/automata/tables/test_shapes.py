import pytest
from hypothesis import given, strategies as st

import pentomata
from automata.tables import shapes
from tests import naive
from tests.reference import REFERENCE


@pytest.mark.parametrize("size", shapes.SIZES)
def test_numbers_of_shapes(size):
    fixed = shapes.fixed_polyominoes(size)
    found = {
        "fixed": len(fixed),
        "one_sided": len({shapes.orientations(each, flips=False)[0] for each in fixed}),
        "free": len(shapes.shapes(size)),
    }
    assert found == {kind: REFERENCE["shapes"][kind][size - 2] for kind in found}
    assert {shapes.shape_name(each) for each in fixed} == set(shapes.shapes(size))


def test_pentominoes_have_their_usual_letters():
    picture = REFERENCE["article_figures"]["solution_3x20"]
    assert pentomata.read_board(picture).line() == picture


def test_names_of_shapes():
    assert shapes.parse_shapes("xS", 5) == ["X", "N"]
    assert shapes.parse_shapes("S", 4) == ["S"]
    assert shapes.parse_shapes("H3h35", 6) == ["H3", "H35"]
    with pytest.raises(pentomata.InputError, match="H1 to H35"):
        shapes.parse_shapes("H36", 6)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=12))
def test_duplicates_follow_the_definition(counts):
    assert shapes.count_duplicates(counts, sum(counts)) == naive.duplicates(counts)
