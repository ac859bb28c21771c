"""Wrapped boards."""

import numpy as np
import pytest
from hypothesis import given

from automata.model.regions import check_formable
from pentomata import InputError, Run, Tiling, read_board
from tests import naive
from tests.boards import tilings, wrapped, wrapped_tilings


def torus(rows, cols, size=5):
    return Tiling.empty(np.ones((rows, cols), bool), size, "torus")


@given(tilings(sizes=range(2, 9)))
def test_tiles_keep_their_shapes_across_a_joined_edge(flat):
    rolled = wrapped(flat, "torus", -2, -3)
    assert rolled.shapes == flat.shapes
    assert {rolled.tile_at(*square) for tile in rolled.tiles for square in tile.squares} == set(
        rolled.tiles
    )


@given(wrapped_tilings())
def test_contacts_are_the_naive_ones(tiling):
    with naive.on_surface(tiling):
        touching = {
            frozenset({one, other})
            for one in tiling.tiles
            for other in tiling.tiles
            if one != other and naive.touches(one.squares, set(other.squares))
        }
    assert set(map(frozenset, tiling.graph().edges)) == touching


@pytest.mark.parametrize(("rows", "cols", "size"), [(11, 15, 5), (5, 26, 2)])
def test_tiles_that_touch_across_an_edge_get_different_marks(rows, cols, size):
    for seed in range(10):
        tiling = Run(torus(rows, cols, size), "form", seed).finish().tiling
        marks = np.array([list(row) for row in tiling.line().split("/")])
        for axis in 0, 1:
            same_tile = tiling.grid == np.roll(tiling.grid, 1, axis)
            assert np.array_equal(marks == np.roll(marks, 1, axis), same_tile)
        assert str(tiling).endswith("\nwrap: torus") and read_board(str(tiling), size) == tiling


def test_a_part_may_be_joined_only_across_the_edge():
    on_board = np.array([[mark == "." for mark in "..######..."]])
    check_formable(Tiling.empty(on_board, 5, "tube"))
    with pytest.raises(InputError, match="not a multiple of 5"):
        check_formable(Tiling.empty(on_board, 5))
    assert Run(Tiling.empty(on_board, 5, "tube"), "form", 1).finish().shapes["I"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("6x10 --wrap tube", "at least 11 columns, but the board is 6x10"),
        ("10x15 --wrap torus", "at least 11 rows and columns"),
        ("11x15 --wrap sphere", "none, tube or torus"),
        ("11x15 --wrap torus --strategy place", "only on a flat board"),
        ("11x15 --wrap torus --strategy backtrack", "flat board"),
        ("4x15 --wrap tube --start uniform", "flat board"),
    ],
)
def test_refusals(cli, arguments, cause):
    assert cause in cli("run", *arguments.split()).refusal()


def test_a_wrapped_run_replays(cli):
    run = Run("4x15", "uniform", 1, wrap="tube", limit=50).finish()
    assert run.result()["wrap"] == "tube"
    assert cli(*run.command().split()[1:], "--json").json() == run.result()
