import random
from collections import Counter
from itertools import islice

import networkx as nx
import pytest

import pentomata
from automata.tables.shapes import shape_name
from experiments.atlas import components
from experiments.atlas.census import count_by_distinct
from experiments.atlas.flood import Flood
from experiments.atlas.sectors import Sectors
from experiments.atlas.survey import Survey, board_graph
from tests.reference import REFERENCE
from tests.tilepack import naive
from tilepack.budget import Budget
from tilepack.count.diagram import Diagram
from tilepack.plan.goals import proper_tilings

ENTRIES = [
    pytest.param(entry, id=entry["board"], marks=[pytest.mark.slow] * (entry["tilings"] > 10**6))
    for entry in REFERENCE["atlas"]
]
RINGS = [
    ("..../.##./.##./....", 2),
    ("....../....../..#.../....../......", 2),
    ("....../....../..##../..##../....../..##..", 3),
    ("...../...../..#../...../.....", 3),
    ("......../.##..##./......../........", 4),
    ("......./......./.#####./.......", 5),
    ("......../.###..#./.###..../........", 5),
    ("......../.######./........", 6),
]


@pytest.mark.parametrize("entry", ENTRIES)
def test_reference_entries(cli, entry):
    options = entry.get("options", "").split() + ["--distances"] * (
        "by_distance_to_proper" in entry
    )
    found = cli("atlas", entry["board"], *options, "--time", 1000, "--json").json()
    sizes = found["components"]
    found |= {"by_distance_to_proper": found["by_distance"], "number_of_components": len(sizes)}
    found |= {"largest": sizes[0], "locked": sizes.count(1)}
    # The number of local minima depends on the order of the orientations.
    keys = entry.keys() - {
        "board",
        "options",
        "about",
        "local_minima",
        "first_by_distance_to_proper",
    }
    assert {key: found[key] for key in keys} == {key: entry[key] for key in keys}


@pytest.mark.slow
def test_the_first_distances_on_6x10():
    (entry,) = (each for each in REFERENCE["atlas"] if each["board"] == "6x10")
    graph, expected = board_graph("6x10", 5, "any"), entry["first_by_distance_to_proper"]
    flood = Flood(graph, Diagram(graph.puzzle, Budget()))
    layers = flood.layers(proper_tilings(graph, Budget()), Budget())
    assert [size for size, _ in islice(layers, len(expected))] == expected


def assert_agrees_with_networkx(board, moves):
    size, graph = board.size, naive.graph(naive.loose_squares(board), board.size, moves)
    found = pentomata.atlas(board, moves=moves, distances=True)
    proper = {tiling for tiling in graph if naive.is_proper(tiling, size)}
    parts = list(nx.connected_components(graph))
    stranded = set().union(*(part for part in parts if not part & proper))
    assert (found.tilings, found.proper, found.stranded) == (len(graph), len(proper), len(stranded))
    assert found.components == sorted(map(len, parts), reverse=True)
    assert naive.as_sets(found.witness) in stranded if stranded else found.witness is None
    distinct = Counter(len(set(map(shape_name, tiling))) for tiling in graph)
    assert +Counter(dict(enumerate(found.by_distinct, 1))) == distinct
    if proper:
        layers = list(nx.bfs_layers(graph, proper))
        assert found.by_distance == list(map(len, layers))
        assert naive.as_sets(found.farthest) in layers[-1]
    assert not found.shortfalls


@pytest.mark.parametrize("seed", range(20))
def test_random_boards_with_holes(seed, monkeypatch):
    rng, tilings = random.Random(seed), []
    size, rows, cols = rng.choice(
        [(2, 5, 5), (3, 5, 5), (4, 4, 6), (5, 4, 6), (5, 3, 9), (6, 4, 5)]
    )
    while not tilings:
        board = pentomata.read_board(naive.random_board(rng, rows, cols, size), size)
        tilings = naive.tilings(naive.loose_squares(board), size)
    monkeypatch.setattr(components, "_QUICK_TRIES", rng.choice([0, 16]))
    assert_agrees_with_networkx(board, rng.choice(["any", "exchange"]))


@pytest.mark.parametrize(("picture", "size"), RINGS)
def test_boards_that_surround_holes(picture, size):
    marks, spare = list(picture), picture.count(".") % size
    marks[:spare] = "#" * spare
    assert_agrees_with_networkx(pentomata.read_board("".join(marks), size), "any")


def test_a_flux_is_used_only_if_no_pair_reaches_round_the_hole():
    for picture, sectors in ("....../.###../.#..../......", 5), ("......./...#.../.......", 1):
        graph = board_graph(picture, 5, "any")
        diagram = Diagram(graph.puzzle, Budget())
        tilings = Sectors(graph, diagram).tilings
        assert len(tilings) == sectors and sum(tilings) == diagram.total > 0


def test_shapes_of_hexominoes_however_many_endings_are_kept(monkeypatch):
    graph = board_graph("3x6", 6, "any")
    tilings = naive.tilings(naive.loose_squares(graph.board), 6)
    expected = Counter(len(set(map(shape_name, tiling))) for tiling in tilings)
    for kept in 1, 100, 10**6:
        monkeypatch.setattr("experiments.atlas.shape_sets._MOST_KEPT_SETS", kept)
        found = count_by_distinct(graph, Diagram(graph.puzzle, Budget()), Budget())
        assert dict(enumerate(found, 1)) == expected


def test_counts_pass_64_bits():
    dominoes = pentomata.atlas("2x100", size=2)
    assert dominoes.components == [dominoes.proper] == [573147844013817084101]  # Fibonacci's 101st
    graph = board_graph("3x75", 3, "any")
    one, both = count_by_distinct(graph, Diagram(graph.puzzle, Budget()), Budget())
    counts = [
        pentomata.count("3x75", f"{name}=any").solutions for name in ("I3", "L3", "trominoes")
    ]
    assert one == counts[0] + counts[1] and both == counts[2] - one > 2**64


@pytest.mark.parametrize(
    ("board", "words"),
    [("3x3", "no tiling at all"), (".#./.../.#./.#./###/.#.", "no tiling"), ("2x30", "no proper")],
)
def test_boards_without_solutions_are_said_to_be_so(cli, board, words):
    result = cli("atlas", board)
    assert result.status == 0 and words in result.out


def test_what_is_reported_is_true_whenever_the_budget_runs_out():
    class Impatient(Budget):
        def spend(self, work=0):
            super().spend(1)

    graph = board_graph("6x6", 3, "any")
    whole, partial = pentomata.atlas("6x6", size=3), 0
    for calls in range(0, 700, 70):
        survey = Survey(graph, Impatient(work=calls))
        survey.run()
        found = survey.atlas
        for key in "tilings", "proper", "by_distinct", "stranded":
            assert getattr(found, key) in (None, getattr(whole, key))
        assert Counter(found.components) <= Counter(whole.components)
        if found.tilings and found.undecided:
            assert found.undecided == whole.tilings - sum(found.components)
            assert found.stranded is None and "undecided" in found.verdict and found.shortfalls
            partial += bool(found.components)
    assert partial


def test_memory_that_runs_out_is_reported(cli, monkeypatch):
    monkeypatch.setattr("tilepack.count.sweep._MOST_WAITING_STATES", 1000)
    assert "Memory ran out while counting" in cli("atlas", "6x10").out
    assert cli("atlas", "6x10", "--json").json()["tilings"] is None


def test_the_sectors_around_a_hole_are_its_large_components():
    """Breadth-first search measures one of the five, without the help of the flux."""
    board = "/".join(["." * 7] * 2 + ["..###..", "..#...."] + ["." * 7] * 3)
    found, graph = pentomata.atlas(board), board_graph(board, 5, "any")
    diagram = Diagram(graph.puzzle, Budget())
    layers = Flood(graph, diagram).layers([diagram.solution(0)[None]], Budget())
    assert found.undecided == 0 and sum(size for size, _ in layers) in found.components[:5]
