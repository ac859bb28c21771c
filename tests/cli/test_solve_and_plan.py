from xml.etree import ElementTree

import pytest
from PIL import Image

import pentomata
from automata.support.shells import quoted_here
from tests.reference import DATA, FIGURES

REFILLED = FIGURES["refilled"]["tiling"]


def test_first_all_unique_and_none(cli):
    assert pentomata.read_board(cli("solve", "6x10").out).proper
    for flags, expected in ([], 1), (["--all"], 8), (["--unique"], 2), (["--all", "--unique"], 2):
        assert len(set(cli("solve", "3x20", *flags, "--json").json()["tilings"])) == expected
    assert cli("solve", "3x20", "--unique").out.endswith("\n2 unique solutions.\n")
    assert cli("solve", "2x30", "--json").json() == {"tilings": []}
    assert cli("solve", "2x30")[:2] == (0, "There is no solution.\n")


def test_area_errors_carry_the_hints_of_the_reader(cli):
    message = cli("solve", DATA / "inputs" / "short-row.txt").refusal()
    assert "59 squares" in message and "multiple of 5" in message and "row 3 is shorter" in message
    message = cli("solve", DATA / "inputs" / "inverted.txt").refusal()
    assert "3 squares" in message and f"--squares {quoted_here('#')}" in message


@pytest.mark.parametrize(
    "flags", [["--count", "--all"], ["--count", "-o", "a.txt"], ["-o", "a.doc"]]
)
def test_requests_that_make_no_sense(cli, flags):
    assert flags[-1].replace("a.txt", "-o") in cli("solve", "6x10", *flags).refusal()


def test_a_solution_is_saved_in_each_format(cli, tmp_path):
    for suffix in "txt", "svg", "png":
        shown = cli(
            "solve", "8x8", "--pieces", "pentominoes,O4", "-o", tmp_path / f"a.{suffix}"
        ).out
    assert (tmp_path / "a.txt").read_text() == shown
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(".//{*}path")) == 13
    with Image.open(tmp_path / "a.png") as image:
        assert image.width == image.height


def test_a_plan_is_a_strip_with_each_changed_pair_in_capitals(cli):
    *strip, _, verdict = cli("plan", REFILLED).out.splitlines()
    assert verdict == "2 moves to a proper tiling; no plan is shorter."
    pictures = ["".join(column) for column in zip(*map(str.split, strip[1:]), strict=True)]
    assert [sum(map(str.isupper, picture)) for picture in pictures] == [0, 10, 10]


def test_a_plan_is_saved_in_each_format(cli, tmp_path):
    goal = FIGURES["refilled"]["then"][-1]
    for suffix in "txt", "svg", "gif":
        assert cli("plan", REFILLED, "--to", goal, "-o", tmp_path / f"a.{suffix}").status == 0
    assert pentomata.read_board(tmp_path / "a.txt") == pentomata.read_board(goal)
    assert len(ElementTree.parse(tmp_path / "a.svg").findall("{*}g")) == 3
    with Image.open(tmp_path / "a.gif") as image:
        assert image.n_frames == 3


def test_a_count_may_have_any_number_of_digits(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tilepack.solver.count_by_sweep", lambda *_: 10**5000)
    words = "solve", "2x4", "--pieces", "I2=any", "--count", "--resume", tmp_path / "count.json"
    assert cli(*words).out.startswith("100" + ",000" * 1666 + " solutions")
    assert cli(*words, "--json").out.startswith('{"solutions": 1' + "0" * 5000 + ",")
    assert repr(pentomata.count("2x4", "I2=any")).count("0") == 10_000


@pytest.mark.parametrize(
    ("board", "pieces", "hints"), [("3x3", "O1=3,L3=2", 2), ("4x4", "O1,L3=5", 5)]
)
def test_hints_lead_to_a_solution_past_single_squares(cli, tmp_path, board, pieces, hints):
    path = tmp_path / "position.txt"
    for _ in range(hints):
        assert cli("solve", board, "--pieces", pieces, "--hint", "-o", path).status == 0
        board = path
    assert cli("show", path, "--pieces", pieces, "--json").json()["solved"]


@pytest.mark.parametrize(
    ("board", "pieces"),
    [
        ("3x3", "O1,dominoes,trominoes"),
        ("4x7", "dominoes,trominoes,tetrominoes"),
        ("3x4", "I3,P,L4"),
    ],
)
def test_a_solution_of_a_mixed_kit_reads_back(cli, tmp_path, board, pieces):
    path, kit = tmp_path / "solution.txt", ("--pieces", pieces)
    cli("solve", board, *kit, "-o", path)
    assert "\nA solution for " in cli("show", path, *kit).out
    assert cli("solve", path, *kit, "--count", "--json").json()["solutions"] == 1
    ending = cli("run", path, *kit, "--strategy", "backtrack").out
    assert "Packed after" in ending and "\nA solution for " in ending


def test_show_names_what_a_kit_lacks(cli):
    verdict = cli("show", "aabbcc/aabbd./..ddd.", "--pieces", "O4,L4,T4,O1").out.splitlines()[-1]
    assert verdict == (
        "Not a solution for O4, L4, T4, O1; duplicated: O4×2; missing: T4; foreign: I2; "
        "3 squares uncovered."
    )


def test_refusals_and_failures_point_to_what_helps(cli):
    assert "--squares X" in cli("solve", "XXXXX/XXXXX/XXXXX/XXXXX", "--pieces", "P=4").refusal()
    assert "--strategy balance" in cli("run", "12x18", "--size", "6", "--limit", "1").out
    assert "balance" not in cli("run", "6x10", "--limit", "1", "--seed", "1").out
