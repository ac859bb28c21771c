import json
import subprocess
import sys

import pytest

from automata.support.shells import command_line, quoted

AWKWARD = [
    "#../... frozen: 1,1 2,1",
    "C:\\My files\\mine.py:Greedy",
    "a&b|c<d>e^f(g);h*",
    "it's",
    "~",
    "pièces",
    "$HOME `id` !!",
    "%PATH% 5%",
    'say "hi" & \\"bye',
    "\\\\server\\folder\\",
    "",
]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("metropolis:t=0.3", "metropolis:t=0.3"),
        ("--keep-going", "--keep-going"),
        ("2,3", '"2,3"'),
        ("#../...", '"#../..."'),
        ("C:\\My files\\mine.py", '"C:\\My files\\mine.py"'),
    ],
)
def test_usual_words_are_written_alike_on_every_system(word, written):
    assert quoted(word) == written


def test_this_systems_shell_reads_every_word_back():
    echo = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]
    printed = subprocess.check_output(command_line(echo + AWKWARD), shell=True)
    assert json.loads(printed) == AWKWARD
