import csv
import subprocess
import sys

import pygame
import pytest
from PIL import Image, ImageSequence

import pentomata
from viewer.shell.window import Window

SHORT_RUN = "4x5", "--seed", 3, "--limit", 40


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def close_at_the_end(monkeypatch):
    """Stands for someone who closes the window once nothing is playing."""
    frame = Window.frame

    def frame_then_close(window, seconds):
        if not window.screen.remote.state.playing:
            pygame.event.post(pygame.Event(pygame.QUIT))
        return frame(window, seconds)

    monkeypatch.setattr(Window, "frame", frame_then_close)


def test_watch_ends_as_run_does_and_writes_the_same_files(cli, close_at_the_end, tmp_path):
    given = "--seed", 7, "--strategy", "duplicates", "--moves", "exchange", "--limit", 900, "--json"
    ran = cli("run", *given, "--log", "run.csv", "-o", "run.txt").json()
    watched = cli("watch", *given, "--speed", "max", "--log", "watch.csv", "-o", "watch.txt").json()
    assert watched == ran
    for suffix in "csv", "txt":
        assert (tmp_path / f"watch.{suffix}").read_text() == (
            tmp_path / f"run.{suffix}"
        ).read_text()


def test_a_row_of_a_batch_replays_in_the_window(cli, close_at_the_end, tmp_path):
    assert cli("batch", "6x10", "--runs", 3, "--seed", 5, "--jobs", 1, "--out", "b").status == 0
    for row in csv.DictReader((tmp_path / "b/runs.csv").read_text().splitlines()):
        last = pentomata.watch(row["board"], row["strategy"], int(row["seed"]), speed="max")
        assert last.line() == row["tiling"]


def test_a_paused_window_takes_no_step(cli, close_at_the_end):
    assert cli("watch", "--paused", "--json").json()["defections"] == 0


def test_without_a_display_the_bare_command_says_so_and_runs_here(cli, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    result = cli()
    assert result.status == 0 and "no display" in result.err
    assert " steps (" in result.out and "Left after" not in result.out


def test_a_terminal_shows_the_run_as_it_goes(cli, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    for name, value in {
        "FORCE_COLOR": "1",
        "TERM": "xterm",
        "COLUMNS": "80",
        "LINES": "24",
    }.items():
        monkeypatch.setenv(name, value)
    assert "Defect: " in cli("watch", *SHORT_RUN, "--speed", 100).out


def test_a_recording_needs_no_display_and_is_short_and_small(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    recorded = cli("watch", "--seed", 7, "--record", "a.gif", "--json").json()
    assert recorded == cli("run", "--seed", 7, "--json").json()
    with Image.open("a.gif") as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(durations) > 100 and sum(durations) < 40_000
    assert (tmp_path / "a.gif").stat().st_size < 2_000_000


def test_a_failing_strategy_fails_the_command(cli, close_at_the_end, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import pentomata\nclass Bad(pentomata.Strategy):\n    def step(self, run): 1 / 0\n"
    )
    for way in ("--speed", "max"), ("--record", "a.gif"):
        result = cli("watch", "--strategy", "mine.py:Bad", "--seed", 7, *way)
        assert result.status == 1 and "ZeroDivisionError" in result.err
    assert not (tmp_path / "a.gif").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["7x7"], "multiple of 5"),
        (["--speed", "0"], "speed"),
        (["--speed", "nan"], "speed"),
        (["--record", "a.mp4"], ".gif"),
        (["--record", "missing/a.gif"], "Cannot write"),
        (["--record", "a.gif", "--log", "a.gif"], "both"),
        (["--record", "a.gif", "--speed", 1, "--seed", 7], "10 minutes"),
        (["-o", "a.pdf"], ".txt"),
    ],
)
def test_bad_input_is_refused_in_a_sentence(cli, arguments, cause, tmp_path):
    assert cause in cli("watch", *arguments).refusal()
    assert not list(tmp_path.iterdir())


def test_the_first_window_needs_no_numba_and_can_be_closed_while_it_waits():
    program = """
import sys, threading, pygame, pentomata.cli.watch
from viewer.home.waiting import waiting_for

def work():
    pygame.event.post(pygame.Event(pygame.QUIT))
    threading.Event().wait()

with waiting_for(work) as result:
    print(result, "numba" in sys.modules, pygame.display.get_init())
"""
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert ran.stdout.endswith("None False True\n")
