"""The editing logic, without a window."""

import shlex
import subprocess
import sys

import pytest

from automata.model.rules import Rules
from automata.support.errors import InputError
from automata.text.reading import read_board
from strategies.registry import BUILT_IN
from strategies.running.run import Run
from tests.reference import FIGURES
from viewer.story import editing, pacing
from viewer.story.bench import Workbench
from viewer.story.position import Position
from viewer.story.setup import Setup

END_IN_SIGHT = FIGURES["end_in_sight"]["tiling"]
SLOW_TO_COMPILE = ("plan", "backtrack")


def bench_on(board=END_IN_SIGHT, **options):
    return Workbench(Setup.of(Run(board, seed=1, **options)), pacing.FLAT_OUT)


def finish(bench):
    while bench.player.restless:
        bench.tick(0.25)


def test_the_workbench_needs_no_pygame():
    check = "import sys, viewer.story.bench; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_undo_and_redo_pass_through_every_kind_of_change():
    bench = bench_on(limit=50)
    changes = [
        lambda: (bench.select([(0, 0)]), bench.freeze()),
        bench.dissolve_duplicates,
        bench.thaw,
        bench.form,
        lambda: bench.step(3),
        bench.wander,
        lambda: bench.set_strategy("uniform"),
        lambda: bench.set_seed(9),
        bench.restart,
        lambda: bench.draw([(-1, 0)], True),
        lambda: bench.set_size(3),
        lambda: bench.open("3x20"),
        bench.play,
    ]
    states = [(bench.player.setup, bench.tiling())]
    for change in changes:
        change()
        finish(bench)
        assert bench.player.scene.position == bench.tiling()
        states.append((bench.player.setup, bench.tiling()))
    for move, expected in [(bench.undo, states[-2::-1]), (bench.redo, states[1:])]:
        for state in expected:
            move()
            finish(bench)
            assert (bench.player.setup, bench.player.scene.position) == state
        with pytest.raises(InputError, match="nothing to"):
            move()


@pytest.mark.parametrize(
    "strategy",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW_TO_COMPILE))
        for name in [*BUILT_IN, "reform:pick=patch:freeze=yes"]
    ],
)
def test_frozen_tiles_survive_formation_and_a_strategy(strategy):
    bench = bench_on(limit=20)
    bench.select([(2, 0), (2, 2)])
    bench.freeze()
    frozen = bench.tiling().frozen()
    bench.select([(0, 5), (0, 6), (1, 6), (1, 8), (0, 9), (5, 9), (5, 6)])
    bench.dissolve()
    bench.form()
    finish(bench)
    handed_over = bench.tiling()
    assert len(frozen) == 2 and handed_over.frozen() == frozen and handed_over.complete
    bench.set_strategy(strategy)
    finish(bench)
    assert bench.tiling().frozen() == frozen
    assert strategy in ("form", "plan") or bench.player.place > 0


def test_tiles_that_a_step_froze_are_thawed_when_the_position_is_taken_back():
    bench = bench_on(strategy="reform:pick=patch:freeze=yes")
    bench.step(4)
    assert bench.player.scene.position.frozen_grid.any()
    bench.form()
    finish(bench)
    assert bench.tiling().complete and not bench.tiling().frozen()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Workbench.form, "dissolve some first"),
        (Workbench.dissolve, "Select tiles"),
        (Workbench.freeze, "Select tiles"),
        (Workbench.thaw, "No tile is frozen"),
        (lambda bench: (bench.select([(1, 4)]), bench.wander()), "leave its own whole"),
        (lambda bench: bench.set_strategy("metropolis:t=x"), "t"),
        (lambda bench: bench.open("7x7"), "multiple of 5"),
        (lambda bench: bench.open("-"), "standard input"),
        (lambda bench: bench.draw([divmod(n, 10) for n in range(60)], False), "at least one"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(change, reason):
    bench = bench_on()
    with pytest.raises(InputError, match=reason):
        change(bench)
    assert bench.tiling() == read_board(END_IN_SIGHT) and not bench.state().can_undo


def test_forming_again_gives_another_tiling():
    bench, seen = bench_on("6x10"), set()
    for _ in range(3):
        bench.form()
        finish(bench)
        seen.add(bench.tiling())
        bench.select_all()
        bench.dissolve()
    assert len(seen) == 3


def test_a_half_drawn_board_cannot_play_until_it_is_mended():
    bench = bench_on("2x5")
    bench.draw([(-1, -1), (-1, 0)], True)
    assert bench.tiling().line() == "..####/#...../#....."
    with pytest.raises(InputError, match="12 squares"):
        bench.play()
    bench.draw([(-1, -1), (-1, 0)], False)
    assert (bench.tiling(), bench.state().refusal) == (read_board("2x5"), "")


def test_erasing_a_square_thaws_and_dissolves_its_tile():
    tiling = read_board("aaaaa/bbbbb frozen: 1,1 2,1")
    assert editing.with_squares(tiling, [(0, 2)], False)[0] == read_board("..#../bbbbb frozen: 2,1")


@pytest.mark.parametrize(("board", "size"), [("6x10", 5), ("6x8", 4), ("10x12", 6)])
def test_the_moves_of_a_tile_are_those_of_the_whole_board(board, size):
    run = Run(board, "form", 2, size=size).finish()
    run.freeze(run.tiling.tiles[3])
    position = Position.of_run(run)
    for tile in run.tiling.tiles:
        expected = {(m.before, frozenset(m.after), m.gain) for m in run.moves() if tile in m.before}
        found = editing.moves_of(position, tile, Rules(size=position.size))
        assert {(m.before, frozenset(m.after), m.gain) for m in found} == expected


def test_a_saved_tiling_opens_with_its_own_size():
    tiling = Run("4x6", "form", 1, size=4).finish().tiling
    assert editing.opened(tiling.line(), 5) == tiling


def test_the_command_replays_a_run_that_began_by_hand(cli):
    bench = bench_on(limit=500)
    bench.select([(0, 0)])
    bench.freeze()
    bench.dissolve_duplicates()
    bench.play()
    finish(bench)
    words = shlex.split(bench.player.setup.run().command())
    assert cli(*words[1:], "--json").json()["tiling"] == bench.tiling().line()
