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
from viewer.story import drafting, edits, pacing, settings, targets
from viewer.story.editor import Editor
from viewer.story.scene import position_of
from viewer.story.setup import Setup

END_IN_SIGHT = FIGURES["end_in_sight"]["tiling"]
SLOW_TO_COMPILE = ("plan", "backtrack")


def editor_on(board=END_IN_SIGHT, **options):
    return Editor(Setup.of(Run(board, seed=1, **options)), pacing.FLAT_OUT)


def open_in(editor, board):
    editor.start(settings.for_board(editor.setup, board))


def finish(editor):
    while editor.playhead.restless:
        editor.tick(0.25)


def test_the_editor_needs_no_pygame():
    check = "import sys, viewer.story.editor; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_undo_and_redo_pass_through_every_kind_of_change():
    editor = editor_on(limit=50)
    changes = [
        lambda: (editor.select([(0, 0)]), editor.freeze()),
        lambda: editor.dissolve(targets.duplicates),
        editor.thaw,
        editor.form,
        lambda: editor.step(3),
        editor.wander,
        lambda: editor.set_strategy("uniform"),
        lambda: editor.set_seed(9),
        editor.restart,
        lambda: editor.draw([(-1, 0)], True),
        lambda: editor.start(settings.for_size(editor.setup, 3)),
        lambda: open_in(editor, "3x20"),
        editor.play,
    ]
    states = [(editor.setup, editor.tiling())]
    for change in changes:
        change()
        finish(editor)
        assert editor.playhead.scene.position == editor.tiling()
        states.append((editor.setup, editor.tiling()))
    for move, expected in [(editor.undo, states[-2::-1]), (editor.redo, states[1:])]:
        for state in expected:
            move()
            finish(editor)
            assert (editor.setup, editor.playhead.scene.position) == state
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
    editor = editor_on(limit=20)
    editor.select([(2, 0), (2, 2)])
    editor.freeze()
    frozen = editor.tiling().frozen()
    editor.select([(0, 5), (0, 6), (1, 6), (1, 8), (0, 9), (5, 9), (5, 6)])
    editor.dissolve()
    editor.form()
    finish(editor)
    handed_over = editor.tiling()
    assert len(frozen) == 2 and handed_over.frozen() == frozen and handed_over.complete
    editor.set_strategy(strategy)
    finish(editor)
    assert editor.tiling().frozen() == frozen
    assert strategy in ("form", "plan") or editor.playhead.place > 0


def test_tiles_that_a_step_froze_are_thawed_when_the_position_is_taken_back():
    editor = editor_on(strategy="reform:pick=patch:freeze=yes")
    editor.step(4)
    assert editor.playhead.scene.position.frozen_grid.any()
    editor.form()
    finish(editor)
    assert editor.tiling().complete and not editor.tiling().frozen()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Editor.form, "dissolve some first"),
        (Editor.dissolve, "Select tiles"),
        (Editor.freeze, "Select tiles"),
        (Editor.thaw, "No tile is frozen"),
        (lambda editor: (editor.select([(1, 4)]), editor.wander()), "leave its own whole"),
        (lambda editor: editor.set_strategy("metropolis:t=x"), "t"),
        (lambda editor: open_in(editor, "7x7"), "multiple of 5"),
        (lambda editor: open_in(editor, "-"), "standard input"),
        (lambda editor: editor.draw([divmod(n, 10) for n in range(60)], False), "at least one"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(change, reason):
    editor = editor_on()
    with pytest.raises(InputError, match=reason):
        change(editor)
    assert editor.tiling() == read_board(END_IN_SIGHT) and not editor.state().can_undo


def test_forming_again_gives_another_tiling():
    editor, seen = editor_on("6x10"), set()
    for _ in range(3):
        editor.form()
        finish(editor)
        seen.add(editor.tiling())
        editor.select_all()
        editor.dissolve()
    assert len(seen) == 3


def test_a_half_drawn_board_cannot_play_until_it_is_mended():
    editor = editor_on("2x5")
    editor.draw([(-1, -1), (-1, 0)], True)
    assert editor.tiling().line() == "..####/#...../#....."
    with pytest.raises(InputError, match="12 squares"):
        editor.play()
    editor.draw([(-1, -1), (-1, 0)], False)
    assert (editor.tiling(), editor.state().refusal) == (read_board("2x5"), "")


def test_erasing_a_square_thaws_and_dissolves_its_tile():
    tiling = read_board("aaaaa/bbbbb frozen: 1,1 2,1")
    assert drafting.with_squares(tiling, [(0, 2)], False)[0] == read_board(
        "..#../bbbbb frozen: 2,1"
    )


@pytest.mark.parametrize(("board", "size"), [("6x10", 5), ("6x8", 4), ("10x12", 6)])
def test_the_moves_of_a_tile_are_those_of_the_whole_board(board, size):
    run = Run(board, "form", 2, size=size).finish()
    run.freeze(run.tiling.tiles[3])
    position = position_of(run)
    for tile in run.tiling.tiles:
        expected = {(m.before, frozenset(m.after), m.gain) for m in run.moves() if tile in m.before}
        found = edits.moves_of(position, tile, Rules(size=position.size))
        assert {(m.before, frozenset(m.after), m.gain) for m in found} == expected


def test_a_saved_tiling_opens_with_its_own_size():
    tiling = Run("4x6", "form", 1, size=4).finish().tiling
    assert settings.opened(tiling.line(), 5) == tiling


def test_the_command_replays_a_run_that_began_by_hand(cli):
    editor = editor_on(limit=500)
    editor.select([(0, 0)])
    editor.freeze()
    editor.dissolve(targets.duplicates)
    editor.play()
    finish(editor)
    words = shlex.split(editor.setup.run().command())
    assert cli(*words[1:], "--json").json()["tiling"] == editor.tiling().line()
