import random
import threading

import networkx as nx
import pytest

import pentomata
from automata.model.tiling import Tile
from automata.support.errors import InputError
from tests.reference import FIGURES, REFERENCE
from tests.tilepack import naive
from tilepack.budget import Budget
from tilepack.plan import planning

ARTICLE = [entry for entry in FIGURES.values() if isinstance(entry, dict)]
NEAR_MISS = FIGURES["near_miss"]["tiling"]


def formed(board, seed, **options):
    return pentomata.Run(board, "form", seed, **options).finish().tiling


@pytest.mark.parametrize("entry", ARTICLE + REFERENCE["plans"], ids=lambda entry: entry["tiling"])
def test_reference_plans(cli, entry):
    found = cli("plan", entry["tiling"], *entry.get("options", "").split(), "--time", 100, "--json")
    found = found.json()
    assert found["reachable"] is entry.get("reachable", True)
    assert found["moves"] == entry.get("moves")
    if found["reachable"]:
        path = list(map(pentomata.read_board, found["tilings"]))
        assert found["shortest"] and len(path) == entry["moves"] + 1 and path[-1].proper
        assert path[0] == pentomata.read_board(entry["tiling"])
        naive.assert_legal(path)


@pytest.mark.parametrize("tilings", [10, pytest.param(100, marks=pytest.mark.slow)])
def test_formed_tilings_get_proved_plans_that_a_run_accepts(tilings):
    for seed in range(tilings):
        run = pentomata.Run(formed("6x10", seed))
        found = pentomata.plan(run.tiling, time=100)
        assert found.shortest
        for move, tiling in zip(found.moves, found.tilings[1:], strict=True):
            assert move in run.moves()
            run.transform(move)
            assert run.tiling == tiling
        assert run.tiling.proper


@pytest.mark.parametrize("seed", range(12))
def test_lengths_agree_with_breadth_first_search(seed, monkeypatch):
    rng = random.Random(seed)
    size, rows, cols = rng.choice(
        [(2, 4, 5), (3, 4, 5), (4, 4, 5), (5, 4, 6), (5, 3, 9), (6, 4, 5)]
    )
    moves, graph = rng.choice(["any", "exchange"]), ()
    while len(graph) < 2:
        board = pentomata.read_board(naive.random_board(rng, rows, cols, size), size)
        graph = naive.graph(naive.loose_squares(board), size, moves)
    monkeypatch.setattr(planning, "_FIRST_WIDTH", 1)  # so that deepening does the proving
    for _ in range(6):
        start, end = (rng.choice(list(graph)) for _ in range(2))
        distances = nx.single_source_shortest_path_length(graph, start)
        to_proper = [d for tiling, d in distances.items() if naive.is_proper(tiling, size)]
        first, last = (board.with_tiles(Tile(tuple(tile)) for tile in t) for t in (start, end))
        for to, expected in (None, min(to_proper, default=None)), (last, distances.get(end)):
            found = pentomata.plan(first, to, moves=moves, time=100)
            assert found.reachable is found.shortest is (expected is not None)
            assert len(found.moves) == (expected or 0)
            naive.assert_legal(found.tilings, moves)


def test_a_large_board_gets_a_valid_plan_without_a_proof():
    found = planning.Planner(formed("10x12", 1), None, "any").search(Budget(work=3_000_000))
    assert found.reachable and not found.shortest and found.tilings[-1].proper
    naive.assert_legal(found.tilings)


def test_a_cancelled_search_decides_nothing():
    cancel = threading.Event()
    cancel.set()
    assert pentomata.plan(formed("10x12", 1), cancel=cancel) == pentomata.Plan(None, False, [], [])


def test_frozen_tiles_stay_or_make_a_plan_impossible():
    answers = set()
    for seed in range(12):
        run = pentomata.Run(formed("6x10", seed))
        run.freeze(run.tiling.tiles[0])
        alone = run.tiling.with_loose(~run.tiling.frozen_grid)
        found = pentomata.plan(run.tiling, time=100)
        answers.add(found.reachable)
        assert all(each.frozen() == run.tiling.frozen() for each in found.tilings)
        assert found.reachable is (pentomata.count(alone).solutions > 0)
    run.freeze(run.tiling.duplicated())
    assert answers >= {True} and pentomata.plan(run.tiling).reachable is False


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tiling": "6x10"}, "complete tiling"),
        ({"tiling": NEAR_MISS, "to": FIGURES["solution_3x20"]}, "another board"),
        ({"tiling": NEAR_MISS, "time": float("nan")}, "seconds"),
        ({"tiling": NEAR_MISS, "moves": "slide"}, "kind of move"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        pentomata.plan(**arguments)


@pytest.mark.parametrize("size", [7, 8])
def test_larger_tiles_than_hexominoes_are_refused(size, cli):
    bars = "/".join(mark * size for mark in "ab")
    tiling = pentomata.read_board(bars, size)
    for ask in pentomata.plan, pentomata.atlas, pentomata.tiling_graph, pentomata.solution_graph:
        with pytest.raises(pentomata.InputError, match=f"up to 6 squares, not {size}"):
            ask(tiling)
    for command in ["plan"], ["atlas"], ["run", "--strategy", "plan"]:
        assert "up to 6 squares" in cli(*command, bars, "--size", size).refusal()


def test_all_exact_search_refuses_a_wrapped_board():
    board = pentomata.read_board("12x15")
    torus = pentomata.Tiling(board.grid, wrap="torus")
    for ask in pentomata.plan, pentomata.atlas, pentomata.solve, pentomata.count:
        with pytest.raises(pentomata.InputError, match="flat board, but this one is a torus"):
            ask(torus)
