import json
import os
import signal
from pathlib import Path
from typing import NamedTuple

import hypothesis
import pytest
from hypothesis.internal.conjecture import providers

from pentomata.cli import execute

os.environ["SDL_VIDEODRIVER"] = "dummy"
# Commands that tests start in other folders must run this checkout's code.
os.environ["PYTHONPATH"] = str(Path(__file__).parent.parent)
# A background job is deaf to Ctrl-C, and so would be the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

hypothesis.settings.register_profile(
    "seeded",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")
# Hypothesis also draws constants from whichever of our modules are loaded, so its examples would
# depend on which tests a worker had run before.
providers.is_local_module_file = lambda _path: False


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refusal(self):
        """The one line that explains bad input."""
        assert self.status == 2, self
        (line,) = [line for line in self.err.splitlines() if not line.startswith("Compiling")]
        return line


@pytest.fixture
def cli(capsys):
    """Runs `pentomata ARGUMENTS...` in this process."""

    def call(*arguments):
        status = execute([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call
