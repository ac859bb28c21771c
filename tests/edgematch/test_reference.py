"""The published sets, against figures from independent programs."""

import pytest

from pentomata import edges
from tests.edgematch.naive import needs_sets, parse_et2, score_full_board
from tests.reference import REFERENCE

pytestmark = needs_sets

EDGES = REFERENCE["edges"]


def pieces_of(name):
    return list(edges.Puzzle(name).pieces.values())


@pytest.mark.parametrize(("arguments", "factor"), EDGES["symmetry"].items())
def test_symmetry(cli, arguments, factor):
    assert cli("edges", "show", *arguments.split(), "--json").json()["symmetry"] == factor


@pytest.mark.parametrize("case", EDGES["estimate"], ids=lambda case: case["set"])
def test_estimate(cli, case):
    result = cli("edges", "estimate", *case["set"].split(), "--json").json()
    for key in case.keys() - {"set"}:
        assert result[key] == pytest.approx(case[key], rel=1e-6, abs=0)


def test_a_published_solution_scores_and_is_saved_as_it_came(cli, tmp_path):
    solution, given, saved = EDGES["clue1_solution"], tmp_path / "in.et2", tmp_path / "out.et2"
    given.write_text("\n".join(solution["et2"]) + "\n")
    result = cli("edges", "show", "clue1", "--load", given, "-o", saved, "--json").json()
    assert (result["matches"], result["mismatches"]) == (
        solution["matches"],
        solution["mismatches"],
    )
    assert saved.read_text() == given.read_text()


@pytest.mark.parametrize(
    ("name", "joins"), [("clue1", 60), ("clue2", 126), ("clue3", 60), ("clue4", 126)]
)
def test_clue_puzzles_are_solved_with_little_effort(cli, name, joins):
    for seed in range(10):
        result = cli("edges", "solve", name, "--seed", seed, "--json").json()
        assert score_full_board(pieces_of(name), result["board"]) == (joins, 0)
        assert result["nodes"] < 40_000_000


def test_sizes_come_from_the_pieces():
    sizes = {"eternity2": (16, 16), "clue3": (6, 6), "clue4": (6, 12)}
    sizes |= {f"meta_{side}x{side}": (side, side) for side in (10, 12, 14, 16)}
    assert {name: (edges.Puzzle(name).rows, edges.Puzzle(name).cols) for name in sizes} == sizes


def test_starter_and_hints():
    puzzle = edges.Puzzle("eternity2", hints=True)
    given = {"I8": (139, 2), "C3": (208, 3), "C14": (255, 3), "N3": (181, 3), "N14": (249, 0)}
    puzzle["A1"], puzzle["I8"] = (1, 0), None
    puzzle.reset()
    assert {square: puzzle[square] for square in puzzle.squares if puzzle[square]} == given
    assert edges.Puzzle("eternity2", starter=False)["I8"] is None
    assert edges.Puzzle("eternity2", "10x10")["I8"] is None


def test_a_loaded_board_keeps_the_starter_or_says_why_not(cli, tmp_path):
    puzzle, path = edges.Puzzle("eternity2", starter=False), tmp_path / "board.et2"
    puzzle["A1"] = 1, 1
    puzzle.save(path)
    assert cli("edges", "show", "eternity2", "--load", path, "--json").json()["placed"] == 2
    puzzle["B2"] = 139, 0
    puzzle.save(path)
    refusal = cli("edges", "show", "eternity2", "--load", path).refusal()
    assert "already on B2" in refusal and "--no-starter" in refusal


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))])
def test_best_reaches_456(cli, seed):
    result = cli("edges", "best", "eternity2", "--target", 456, "--seed", seed, "--json").json()
    assert score_full_board(pieces_of("eternity2"), result["board"])[0] == result["matches"] >= 456
    assert parse_et2(result["board"])[8, 7] == (139, 2)
    assert result["nodes"] < 200_000_000
