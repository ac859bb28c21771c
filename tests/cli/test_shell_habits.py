"""What every command does with repeated options and with closed or full streams."""

import shlex
import subprocess
from pathlib import Path

import pytest
import typer

from pentomata.cli.app import app
from tests.commands import PENTOMATA, on_unix


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield (*words, name), command


def test_every_command_tells_of_each_repeated_option_that_it_drops(cli):
    for words, command in commands(typer.main.get_command(app)):
        valued = [each for each in command.params if each.opts[0][0] == "-" and not each.is_flag]
        given = [f"{each.opts[0]}={value}" for each in valued for value in "12"]
        told = cli(*words, *given, "--help").err.splitlines()
        assert told == [
            f"{each.opts[0]} is given 2 times; only the last, '2', counts."
            for each in valued
            if not each.multiple
        ]


def test_the_last_of_a_repeated_option_counts(cli):
    result = cli("show", "aa", "--size", 3, "--size", 2, "--squares", "a", "--json", "--json")
    assert list(result.json()["shapes"]) == ["I"] and len(result.err.splitlines()) == 1


@on_unix("closed streams")
@pytest.mark.parametrize(
    ("line", "status", "error"),
    [
        ("show - <&-", 2, "Standard input is closed."),
        ("pipes solve - <&-", 2, "Standard input is closed."),
        ("edges show - 0>/dev/null", 2, "Cannot read standard input"),
        ("show 2x5 >&-", 0, ""),
        ("show 2x5 1</dev/null", 1, "descriptor"),
        ("show missing 2>&-", 2, ""),
        ("show missing 2</dev/null", 2, ""),
    ],
)
def test_unusable_streams(line, status, error):
    ended = subprocess.run(
        f"{shlex.join(PENTOMATA)} {line}", shell=True, capture_output=True, text=True
    )
    assert (ended.returncode, ended.stdout) == (status, "")
    assert error in ended.stderr and len(ended.stderr.splitlines()) == bool(error)


@on_unix("closed streams")
def test_a_file_is_saved_with_every_stream_closed(tmp_path):
    line = f"{shlex.join(PENTOMATA)} show 1x5 -o saved.txt <&- >&- 2>&-"
    subprocess.run(line, shell=True, cwd=tmp_path, check=True)
    assert Path(tmp_path, "saved.txt").read_text() == ".....\n"
