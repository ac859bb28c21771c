"""Races, driven through the window's events and from the command line."""

import threading
from dataclasses import replace
from unittest import mock

import pytest
from PIL import Image

import pentomata
from strategies.registry import BUILT_IN
from strategies.running.run import Run
from tests.viewer.driving import User
from viewer.race.race import Race
from viewer.race.screen import RaceScreen
from viewer.shell.controls import Canvas
from viewer.story.pacing import FLAT_OUT
from viewer.story.setup import Setup

SEED = 3


def race_of(*strategies, board="4x5"):
    setup = Setup.of(Run(board, seed=SEED, limit=300))
    return Race([replace(setup, strategy=each) for each in strategies])


@pytest.fixture
def user():
    screen = RaceScreen(race_of("metropolis:t=0.3", "uniform", board="6x10"), playing=False)
    user = User(screen)
    yield user
    user.window.close()


def names(user):
    return [lane.name for lane in user.window.screen.state.lanes]


@pytest.mark.parametrize("speed", [7, 1000, FLAT_OUT])
def test_each_lane_is_the_run_that_its_strategy_and_seed_give(speed):
    strategies = "metropolis", "uniform", "reform", "form"
    race = race_of(*strategies, board="5x8")
    while not race.is_over:
        race.tick(0.25, speed)
    for lane, strategy in zip(race.lanes, strategies, strict=True):
        assert lane.run.result() == Run("5x8", strategy, SEED, limit=300).finish().result()


def test_lanes_start_from_one_tiling_and_keep_to_one_clock():
    race = race_of("metropolis", "uniform", "reform", board="6x10")
    while race.state().formed_at is None:
        race.tick(0.25, 1000)
    formed = Run("6x10", "form", SEED).finish()
    assert [(lane.run.tiling, lane.run.steps) for lane in race.lanes] == [(formed.tiling, 0)] * 3
    assert race.state().formed_at == formed.changes
    for steps in range(1, 20):
        race.step()
        assert [lane.run.steps for lane in race.lanes] == [steps] * 3


def test_a_race_is_played_paused_and_stepped(user):
    screen = user.window.screen
    user.press("right")
    assert (screen.state.clock, screen.playing) == (1, False)
    user.click("Play")
    user.wait(3)
    user.press("space")
    clock = screen.state.clock
    user.wait(1)
    assert screen.state.clock == clock > 1
    user.press("R")
    assert (screen.state.clock, screen.playing) == (0, True)


def test_a_screen_that_waits_for_the_compiler_says_so(user, monkeypatch):
    monkeypatch.setattr("viewer.playing.is_compiling", lambda: True)
    user.window.screen.worker.submit((gate := threading.Event()).wait)
    with mock.patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as text:
        user.window.frame(0)
    gate.set()
    assert any("Compiling" in call.args[1] for call in text.call_args_list)


def test_strategies_are_added_changed_tuned_and_removed(user):
    user.press("A")
    user.enter("no such")
    assert "There is no strategy" in user.window.dialog.error
    user.click("reform")
    user.press("2")
    user.enter("form")
    assert names(user) == ["metropolis:t=0.3", "form", "reform"]
    track = user.spot("t")
    user.drag(track.center, (track.right + 99, track.y))
    assert names(user)[0] == "metropolis:t=5"
    user.press("A")
    user.click("uniform")
    user.press("A")
    assert user.window.notice == "A race takes at most 4 strategies."
    user.click("Remove form")
    assert names(user) == ["metropolis:t=5", "reform", "uniform"]


def test_a_strategy_that_fails_leaves_the_others_running():
    class Broken(pentomata.Strategy):
        def step(self, run):
            raise ValueError("oops")

    race = race_of("uniform", Broken, board="6x10")
    while not race.is_over:
        race.tick(0, FLAT_OUT)
    assert [lane.outcome for lane in race.state().lanes] == ["limit", "failed"]
    with pytest.raises(pentomata.PentomataError, match="oops"):
        race.raise_failure()


def test_a_race_is_recorded_at_a_chosen_size_in_the_light_theme(cli, tmp_path):
    arguments = "5x8", "--seed", "3", "--limit", "40", "--strategy", "uniform"
    looks = "--record", tmp_path / "race.gif", "--record-size", "480x270", "--theme", "light"
    result = cli(
        "watch", *arguments, "--against", "form", "--speed", "max", *looks, "--json"
    ).json()
    alone = [Run("5x8", each, 3, limit=40).finish().result() for each in ("uniform", "form")]
    assert result == alone[0] | {"against": alone[1:]}
    with Image.open(tmp_path / "race.gif") as film:
        assert (film.size, film.convert("RGB").getpixel((0, 0))) == ((480, 270), (255, 255, 255))
        assert film.n_frames > 5


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"against": ["form"] * 4}, "2 to 4 strategies, not 5"),
        ({"against": 7}, "A strategy is a name"),
        ({"against": "form", "challenge": "finish"}, "played by hand"),
        ({"record_size": "1920x1080"}, "no file to record to"),
        ({"record": "a.gif", "record_size": "big"}, "WIDTHxHEIGHT"),
        ({"record": "a.gif", "record_size": (640.5, 480)}, "WIDTHxHEIGHT"),
        ({"record": "a.gif", "record_size": (9000, 480)}, "3840x2160"),
        ({"record": 5}, "5"),
        ({"speed": [1]}, "speed"),
        ({"theme": "pink"}, "dark or light"),
    ],
)
def test_watch_refuses_what_it_cannot_show(keywords, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(pentomata.InputError, match=words):
        pentomata.watch(**keywords)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", BUILT_IN)
def test_no_strategy_runs_ahead_of_the_clock(strategy):
    race = race_of(strategy, "uniform", board="6x10")
    while not race.is_over:
        race.tick(0.25, 100)
        if not race.is_behind:
            steps = race.state().clock if race.state().formed_at is not None else 0
            assert all(lane.run.steps == steps for lane in race.lanes if not lane.outcome)
    assert race.lanes[0].run.result() == Run("6x10", strategy, SEED, limit=300).finish().result()
