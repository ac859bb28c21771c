"""No output of a command takes the place of an input, or of another output."""

import shlex
from pathlib import Path

import pytest

from tests.commands import on_unix, start

BEGUN = "IIIII\n.....\n.....\n"
FILES = {
    "b.txt": ".....\n" * 3,
    "b.svg": ".....\n" * 3,
    "b.gif": ".....\n" * 3,
    "one.txt": "IIIII\n",
    "goal.txt": "aaaaa\n",
    "two.txt": f"First:\n{BEGUN}\nSecond:\n{BEGUN}",
    "kit.txt": "#####\n",
    "mine.py": "import pentomata\nclass Mine(pentomata.Strategy):\n    def step(self, a): pass\n",
    "set.et2": "3 3\n" + "1 1 1 1\n" * 9,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def is_untouched():
    return all(Path(name).read_text() == text for name, text in FILES.items())


@pytest.mark.parametrize(
    "command",
    [
        "run b.txt --log b.txt",
        "run b.txt --log ./b.txt",
        "run b.svg -o b.svg",
        "run two.txt -o two.txt",
        "run 3x5 --strategy mine.py:Mine --log mine.py",
        "run 3x5 --strategy backtrack --pieces kit.txt=3 -o kit.txt",
        "watch b.gif --record b.gif",
        "show two.txt -o two.txt",
        "solve two.txt#2 -o two.txt",
        "solve 3x5 --pieces kit.txt=3 -o kit.txt",
        "solve kit.txt --pieces kit.txt -o kit.txt",
        "solve b.txt --count --resume b.txt",
        "plan one.txt --to goal.txt -o goal.txt",
        "atlas b.svg --plot b.svg",
        "edges show set.et2 -o set.et2",
    ],
)
def test_an_output_that_would_lose_an_input_is_refused(cli, command):
    result = cli(*shlex.split(command))
    assert result.status == 2 and "is an input" in result.err and is_untouched()


def test_a_file_that_a_strategy_imports_is_an_input(cli):
    Path("kept_helper.py").write_text("HEAT = 1\n")
    Path("helped.py").write_text("import kept_helper\n" + FILES["mine.py"])
    result = cli("run", "3x5", "--strategy", "helped.py:Mine", "--log", "kept_helper.py")
    assert "is an input" in result.refusal() and Path("kept_helper.py").read_text() == "HEAT = 1\n"


@pytest.mark.parametrize(
    "command",
    [
        "run 3x5 --log new.txt -o new.txt",
        "solve 3x5 --resume new.txt -o ./new.txt",
        "watch 3x5 --log new.gif --record new.gif",
        "atlas 3x5 --plot new.svg -o new.svg",
    ],
)
def test_two_outputs_need_two_names(cli, command):
    assert "cannot both be saved" in cli(*command.split()).refusal()


@on_unix("links for every user")
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_link_is_the_file_itself(cli, link):
    link(Path("link.csv"), "b.txt")
    assert "is an input" in cli("run", "b.txt", "--log", "link.csv").refusal()
    assert "is an input" in cli("run", "link.csv", "--log", "b.txt").refusal()


@on_unix("name for standard input")
def test_a_file_behind_standard_input_is_an_input():
    with Path("two.txt").open() as file:
        message = start("show", "-", "-o", "two.txt", stdin=file).communicate()[1]
    assert "is an input" in message and is_untouched()


def test_a_position_may_replace_the_one_that_it_came_from(cli):
    assert cli("solve", "b.txt", "-o", "b.txt").status == 0
    assert cli("show", "b.txt", "--json").json()["tiles"] == 3
    cli("pipes", "generate", "3x3", "--seed", 1, "-o", "p.txt")
    assert cli("pipes", "solve", "p.txt", "-o", "p.txt").status == 0
