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
