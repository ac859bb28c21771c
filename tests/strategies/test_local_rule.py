"""Users' local rules. Each costs a second to compile, so few of these tests are quick."""

import textwrap
from pathlib import Path

import pytest

import pentomata
from automata.local import engine
from pentomata import Run, StrategyError
from tests import naive
from tests.automata.local.naive import Twin

FLOCK = f"{Path(__file__).parents[2] / 'examples' / 'flock.py'}:Flock"
slow = pytest.mark.slow

TEMPLATE = """\
import pentomata
from automata.local.view import Bid
class Mine(pentomata.LocalRule):
    count = 0
    def bid(self, tile):
{}
"""


@pytest.fixture
def mine(tmp_path):
    def write(body):
        (tmp_path / "mine.py").write_text(TEMPLATE.format(textwrap.indent(body, " " * 8)))
        return f"{tmp_path / 'mine.py'}:Mine"

    return write


def test_the_example_gathers_twins_and_its_restless_tiles_are_the_lonely(monkeypatch):
    monkeypatch.setattr(engine, "BUSY", 20)
    run, shared = (Run("20x20", FLOCK, 1, wrap="torus", limit=400, jobs=n).finish() for n in (1, 3))
    assert run.result() == shared.result()
    twin = Twin(run.tiling, 0, 1, 1, 0)
    lonely = [tile for tile in twin.tiles if len(twin.twins_of(tile, twin.tiles)) < 4]
    lonely += [tile.squares for tile in run.tiling.tiles if tile.shape == "P"]
    for each in run, shared, run.copy():
        assert set(zip(*each.local.restless(), strict=True)) == set().union(*lonely)
        assert each.twins == twin.twin_pairs()
    mixed = Run("20x20", "local:sight=0", 1, wrap="torus").finish().tiling
    assert run.twins > 1.5 * Twin(mixed, 0, 1, 1, 0).twin_pairs()


@slow
def test_the_usual_bid_gives_the_runs_of_local(mine):
    rows = [
        [row["tiling"] for row in pentomata.batch("10x15", strategy, 3, 0, jobs=1)]
        for strategy in (mine("return tile.usual_bid()") + ":sight=1:t=0.5", "local:sight=1:t=0.5")
    ]
    assert rows[0] == rows[1]


@slow
def test_a_rule_sees_what_is_there_and_gets_what_it_bids(mine):
    rule = mine(
        "for side in range(tile.sides):\n"
        "    if tile.size_beside(side) == 5 and tile.shape_beside(side) == tile.shape:\n"
        "        assert tile.twins == tile.copies(tile.shape) > 0\n"
        "        for cut in range(tile.cuts(side)):\n"
        "            if tile.shapes_after(tile.recut(side, cut))[0] != tile.shape:\n"
        "                return tile.recut(side, cut)\n"
        "        return tile.defect(side)"
    )
    assert naive.position_of(Run("aaaaa/bbbbb", rule, 1, limit=1).finish().tiling) != (
        naive.position_of(pentomata.read_board("aaaaa/bbbbb"))
    )
    burst = Run("aaaaabbbbb", rule, 1, limit=1).finish()
    assert (burst.tiling.loose, burst.unfinished, burst.dissolves) == (6, 10, 1)


@slow
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return tile.defect(tile.sides)", r"no side of that number \(mine.py, line 6\)"),
        ("return tile.defect(0)", "a wall or a frozen tile"),
        ("return Bid(1, 10**9) if tile.size_beside(1) else None", "no such cut"),
        ("return 3", "cannot be compiled: it returns int64, not a bid or None"),
        ("return tile.board", "cannot be compiled.*board"),
    ],
)
def test_a_faulty_rule_is_named_and_changes_nothing(mine, body, message):
    run = Run("6x10", mine(body), 4, limit=1)
    with pytest.raises(StrategyError, match=message):
        run.finish()
    assert run.tiling == run.board and run.unfinished == 60


@slow
def test_tiles_share_no_memory(mine):
    with pytest.raises(StrategyError, match="with seed 4: it changed self"):
        Run("6x10", mine("self.count += 1"), 4).finish()


@slow
def test_a_rule_reads_settings_as_they_are_tuned(mine):
    run = Run("6x10", mine("return tile.usual_bid() if self.t > 1 else None"), 4)
    run.advance(3)
    assert run.changes == 0
    run.local.tune(t=2)
    run.advance(3)
    assert run.changes == 3


def test_a_rule_needs_a_bid():
    with pytest.raises(StrategyError, match="needs a method bid"):
        Run("6x10", pentomata.LocalRule)
