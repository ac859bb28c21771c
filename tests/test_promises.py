import json

import pytest

from tests.promises import FILE, GOLDEN_RUNS, golden_run, interface

PROMISES = json.loads(FILE.read_text())


@pytest.mark.parametrize("options", PROMISES["runs"])
def test_a_seed_keeps_its_meaning(options):
    assert golden_run(json.loads(options)) == PROMISES["runs"][options]


def test_no_public_name_or_flag_has_gone():
    assert set(PROMISES["interface"]) - interface() == set()


def test_all_that_is_new_has_been_promised():
    """To mend this, run `python -m tests.promises`."""
    assert interface() - set(PROMISES["interface"]) == set()
    assert {json.dumps(options) for options in GOLDEN_RUNS} <= set(PROMISES["runs"])
