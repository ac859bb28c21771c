from itertools import pairwise
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

import pentomata
from experiments.atlas.bias import formed_by_distinct
from tests.reference import FIGURES, REFERENCE
from tests.tilepack import naive
from tilepack.classes.transformations import KINDS, regroupings
from tilepack.puzzle.symmetry import MOTIONS, moved


def as_sets(line):
    return naive.as_sets(pentomata.read_board(line))


def classes(graph, *kinds):
    links = [(u, v) for u, v, kind in graph.edges(data="kind") if kind in kinds]
    return nx.number_connected_components(nx.compose(nx.empty_graph(graph.nodes), nx.Graph(links)))


def assert_links_are_plans(graph):
    for one, other, link in graph.edges(data=True):
        path = list(map(pentomata.read_board, link["tilings"].split()))
        naive.assert_legal(path)
        sides = path[0].rows, path[0].cols
        images = {
            frozenset(frozenset(moved(m, *s, sides) for s in t.squares) for t in path[-1].tiles)
            for m in MOTIONS[:4]
        }
        (end,) = {one, other} - {path[0].line()}
        assert as_sets(end) in images and link["moves"] == len(path) - 1


def test_the_whole_graph_is_the_naive_one(cli, tmp_path):
    assert cli("atlas", "4x5", "--graph", tmp_path / "a.graphml").status == 0
    expected = naive.graph(naive.loose_squares(pentomata.read_board("4x5")), 5)
    for graph in pentomata.tiling_graph("4x5"), nx.read_graphml(tmp_path / "a.graphml"):
        renamed = nx.relabel_nodes(graph, as_sets)
        assert set(map(frozenset, renamed.edges)) == set(map(frozenset, expected.edges))
        assert dict(renamed.nodes(data="proper")) == {t: naive.is_proper(t, 5) for t in expected}


def test_the_two_solutions_of_3x20_differ_by_turning_a_group():
    tiles = [tile.squares for tile in pentomata.read_board(FIGURES["solution_3x20"]).tiles]
    solutions = {frozenset(each.pieces) for each in pentomata.solve("3x20")}
    (other,) = (each for each in solutions if len(each.difference(tiles)) == 7)
    results = set(regroupings(tiles))
    assert ("symmetric_group", other) in results and {end for _, end in results} <= solutions


def test_solutions_are_linked_by_checked_plans(cli, tmp_path):
    files = "--graph", tmp_path / "a.graphml", "--draw", tmp_path / "a.svg"
    facts = cli("atlas", "4x5", "--classes", *files, "--json").json()["classes"]
    graph = nx.read_graphml(tmp_path / "a.graphml", force_multigraph=True)
    assert len(graph) == facts["unique"] == pentomata.count("4x5").unique
    assert facts["sizes"] == sorted(map(len, nx.connected_components(graph)), reverse=True)
    assert sum(row["links"] for row in facts["links"]) == len(graph.edges)
    assert {kind for _, _, kind in graph.edges(data="kind")} == set(KINDS)
    assert set(graph) == set(pentomata.solution_graph("4x5"))
    assert_links_are_plans(graph)
    whole = pentomata.tiling_graph("4x5")
    for _, _, link in graph.edges(data=True):
        path = link["tilings"].split()
        assert all(whole.has_edge(*step) for step in pairwise(path))
        assert link["shortest"] and link["moves"] == nx.shortest_path_length(
            whole, path[0], path[-1]
        )
    drawn = ElementTree.parse(tmp_path / "a.svg").findall("{*}svg")
    assert len(drawn) == facts["sizes"][0]


@pytest.mark.slow
def test_the_911_classes_of_6x10():
    graph, expected = (
        pentomata.solution_graph("6x10", time=1000),
        REFERENCE["solution_classes_6x10"],
    )
    group, swap, move = KINDS
    assert len(graph) == 2339
    assert classes(graph, *KINDS) == expected["all_three"]
    assert classes(graph, group) == expected["symmetric_group_only"]
    assert classes(graph, swap) == expected["congruent_swap_only"]
    assert classes(graph, group, swap) == expected["those_two"]
    assert classes(graph, move) == expected["pair_move_only"]
    assert_links_are_plans(graph)


def test_the_plot_shows_what_formation_gives(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.atlas.bias._MOST_RUNS", 300)
    runs = [pentomata.Run("4x5", "form", seed).finish().distinct for seed in range(300)]
    assert formed_by_distinct(pentomata.read_board("4x5"), 4) == list(map(runs.count, (1, 2, 3, 4)))
    assert cli("atlas", "4x5", "--plot", tmp_path / "a.png").status == 0
    with Image.open(tmp_path / "a.png") as image:
        assert image.width > image.height


def test_a_stranded_tiling_is_shown_and_saved(cli, tmp_path):
    shown = cli("atlas", "6x6", "--size", 3, "-o", tmp_path / "a.txt").out
    assert "tilings are stranded" in shown and shown.endswith((tmp_path / "a.txt").read_text())
    assert pentomata.plan(pentomata.read_board(tmp_path / "a.txt", 3)).reachable is False


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["3x20", "--graph", "a.graphml"], "limit of 250,000"),
        (["10x12", "--classes"], "limit of 16 tiles"),
        (["4x5", "--graph", "a.txt"], ".graphml"),
        (["4x5", "--class", "2"], "--draw"),
        (["4x5", "--time", "0"], "seconds"),
    ],
)
def test_refusals(cli, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert words in cli("atlas", *arguments).refusal() and not list(tmp_path.iterdir())
