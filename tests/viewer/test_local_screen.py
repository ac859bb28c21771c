"""Local rules in the window, driven through its events."""

import math
from unittest import mock

import numpy as np
import pygame
import pytest
from PIL import Image

import pentomata
from automata.picture.theme import theme
from pentomata.saving import save
from strategies.running.run import Run
from tests.viewer.driving import User
from viewer.app import App
from viewer.local.history import History
from viewer.local.screen import LocalScreen
from viewer.story.setup import Setup
from viewer.tiles.screen import TilesScreen


class Watcher(User):
    def __init__(self, board, strategy):
        self.app = App(save)
        history = History(Setup.of(Run(board, strategy, 1)))
        first = LocalScreen(history, self.app, playing=False)
        self.window = self.app.open(first, (1000, 720))
        self.wait()

    @property
    def screen(self):
        return self.window.screen

    def at(self, *square):
        return self.screen.camera.rect_of(square).center

    def caption(self):
        with mock.patch("viewer.local.screen.draw_caption") as draw:
            self.point(self.window.pointer)
        return ": ".join(draw.call_args.args[2])

    def go_to(self, generation):
        self.screen.history.seek(generation)
        self.screen._go(self.screen.history.reach)
        self.wait()


@pytest.fixture
def watch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("viewer.story.advice.can_count", lambda _: False)
    users = []
    with theme.using("dark"):
        yield lambda *arguments: users.append(Watcher(*arguments)) or users[-1]
    for user in users:
        user.window.close()


def roles_after(board, strategy, generations):
    return Run(board, strategy, 1, limit=generations).finish().tiling.role_grid


def test_any_generation_can_be_gone_back_to_with_the_changes_by_hand():
    history, seen = History(Setup.of(Run("20x30", "local", 1))), {}
    history._snapshot_seconds, history._most_snapshots = 0, 4
    changes = {
        0: lambda engine: engine.tune(drift=0.9),
        20: lambda engine: engine.dissolve_at([(5, 5), (9, 9)]),
        30: lambda engine: engine.tune(sight=3, t=1),
    }
    for generation in range(50):
        history.seek(generation)
        if generation in changes:
            history.change(changes[generation])
        seen[generation] = history.moment()
    assert len(history._snapshots) <= 4
    replay = History(history.setup, history.script)
    for generation in np.random.default_rng(1).permutation(50).tolist():
        for each in history, replay:
            each.seek(generation)
            now, then = each.moment(), seen[generation]
            assert np.array_equal(now.position.roles, then.position.roles)
            assert (now.settings, now.decay.tolist()) == (then.settings, then.decay.tolist())


def test_a_change_in_the_past_replaces_the_future():
    history = History(Setup.of(Run("20x30", "local", 1)))
    history.seek(20)
    history.change(lambda engine: engine.tune(sight=0))
    history.seek(10)
    history.change(lambda engine: engine.tune(t=0.3))
    assert history.reach == 10
    history.seek(40)
    assert np.array_equal(history.moment().position.roles, roles_after("20x30", "local", 40))


def test_steps_and_the_timeline_show_the_generations_of_the_run(watch):
    user = watch("20x30", "local")
    for key in "right", "right", "right", "left":
        user.press(key)
    assert np.array_equal(user.screen.moment.position.roles, roles_after("20x30", "local", 2))
    user.press("space")
    user.wait(4)
    user.click("generation")
    moment = user.screen.moment
    assert 1 < moment.generation < moment.reach and not user.screen.playing
    assert np.array_equal(moment.position.roles, roles_after("20x30", "local", moment.generation))


def test_a_slow_generation_shows_a_tile_then_the_bids_then_the_winners(watch):
    user = watch("6x10", "local")
    before, told = user.screen.moment, []
    winners = [bid for bid in before.bids if bid.wins]
    user.press("space")
    for _ in range(3):
        user.wait(1.4)
        told.append(user.caption())
    assert "One tile" in told[0] and f"{len(before.bids)} bids" in told[1]
    assert f"{len(winners)} winners" in told[2]
    user.wait(1)
    changed = user.screen.moment.position.roles != before.position.roles
    assert np.array_equal(changed, before.position.mask(t for bid in winners for t in bid.pair))


def test_pointing_at_a_tile_lights_what_it_sees(watch):
    user = watch("10x10", "local:sight=1")
    user.go_to(math.inf)
    user.wait(1)
    surface, far = user.window.native.get_surface(), user.at(9, 9)
    lit = surface.get_at(far), surface.get_at(user.at(0, 0))
    user.point(user.at(0, 0))
    user.wait()
    assert "sees 1 step, and finds no twin. It is at rest." in user.caption()
    assert surface.get_at(far) != lit[0] and surface.get_at(user.at(0, 0)) == lit[1]


def test_a_drag_wounds_a_board_at_rest_and_it_heals(watch):
    user = watch("10x10", "local:sight=0")
    user.go_to(math.inf)
    user.drag(user.at(2, 1), user.at(2, 8))
    sizes = user.screen.moment.position.size_grid
    assert (sizes[2, 1:9] == 1).all() and (sizes[7:] == 5).all()
    user.press("space")
    user.wait(12)
    assert user.screen.moment.outcome and user.screen.moment.position.complete


def test_a_wound_is_made_even_if_the_run_is_never_idle(watch):
    user = watch("20x30", "local")
    screen = user.screen
    screen.playing = True
    screen.update(0.2)
    user.window.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=user.at(3, 3), button=1))
    screen.worker.submit(lambda: None)
    screen.worker._uncollected[-1].outcome.result()
    screen.update(0.2)
    user.wait()
    assert screen.history.script


def test_a_slider_acts_while_it_is_held(watch):
    user = watch("20x30", "local:sight=0")
    user.go_to(math.inf)
    user.send(pygame.MOUSEBUTTONDOWN, pos=user.spot("sight").center, button=pygame.BUTTON_LEFT)
    moment = user.screen.moment
    assert moment.settings.sight == 4 and moment.decay[-1, 2] > 0 and moment.outcome is None


def test_a_restart_keeps_what_the_sliders_were_set_to(watch):
    user = watch("20x30", "local:sight=0")
    user.go_to(3)
    user.click("sight")
    user.press("R")
    user.go_to(30)
    assert np.array_equal(
        user.screen.moment.position.roles, roles_after("20x30", "local:sight=4", 30)
    )


def test_from_afar_only_the_restless_glow_and_the_zoom_glides_to_the_pointer(watch):
    user = watch("800x800", "local:sight=0")
    user.go_to(3000)
    user.wait(2)
    camera, (strays, _) = user.screen.camera, user.screen.moment.sparks
    surface = user.window.native.get_surface()
    spots = [user.at(row, col) for row, col in zip(strays.rows, strays.cols, strict=True)]
    board = pygame.Rect(camera.origin, (800 * camera.scale,) * 2)
    assert min(surface.get_at(each).r for each in spots if board.collidepoint(each)) > 100
    reds = pygame.surfarray.array_red(surface.subsurface(board))
    assert np.mean(reds == np.median(reds)) > 0.6  # no noise
    user.point(place := user.at(500, 500))
    scales = [camera.scale]
    for _ in range(3):
        user.send(pygame.MOUSEWHEEL, y=4)
    for _ in range(40):
        user.window.frame(1 / 30)
        scales.append(camera.scale)
    assert scales == sorted(scales) and len(set(scales)) > 12 and scales[-1] % 1 == 0
    assert math.dist(camera.square_at(place), (500, 500)) < 4


def test_the_strategy_dialogs_lead_from_screen_to_screen(watch):
    user = watch("6x10", "local")
    user.press("T")
    user.enter("uniform")
    assert isinstance(user.screen, TilesScreen)
    user.click("Strategy")
    user.enter("local")
    assert isinstance(user.screen, LocalScreen)


def test_a_refused_board_leaves_the_run_alone(watch):
    user = watch("6x10", "local")
    history = user.screen.history
    user.press("B")
    user.enter("7x7")
    assert "multiple of 5" in user.window.dialog.error and user.screen.history is history
    user.press("ctrl+A")
    user.enter("5x5")
    assert user.screen.moment.position.rows == 5


def test_the_window_records_the_run_so_far(watch):
    user = watch("20x30", "local")
    user.go_to(6)
    user.press("ctrl+S")
    user.window.dialog.entry.submit("a.gif")
    user.window.show(LocalScreen(user.screen.history, user.app, playing=False))  # closes the first
    user.wait()
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 6


@pytest.mark.parametrize("way", [("--record", "a.gif", "--speed", "max"), ()])
def test_watch_ends_as_run_does_and_writes_the_same_log(cli, way, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    given = "10x10", "--strategy", "local", "--seed", 2, "--json"
    ran = cli("run", *given, "--log", "run.csv").json()
    assert cli("watch", *given, *way, "--log", "watch.csv").json() == ran
    assert (tmp_path / "watch.csv").read_text() == (tmp_path / "run.csv").read_text()


@pytest.mark.slow
def test_local_takes_part_in_a_race(tmp_path):
    options = {"against": "adaptive", "record": tmp_path / "a.gif", "speed": "max", "limit": 60}
    assert pentomata.watch("6x10", "local", 3, **options) == (
        Run("6x10", "local", 3, limit=60).finish().tiling
    )


@pytest.mark.slow
def test_a_rule_that_fails_while_its_bids_are_shown_says_where(cli, tmp_path):
    (tmp_path / "bad.py").write_text(
        "import pentomata\nclass Bad(pentomata.LocalRule):\n"
        "    def bid(self, tile):\n        return tile.recut(99, 0)\n"
    )
    result = cli("watch", "--strategy", f"{tmp_path}/bad.py:Bad", "--record", tmp_path / "a.gif")
    assert result.status == 1 and "line 4" in result.err


@pytest.mark.slow
def test_a_users_rule_is_watched(tmp_path):
    from examples.flock import Flock

    last = pentomata.watch("20x20", Flock, 1, limit=30, record=tmp_path / "a.gif")
    assert last == Run("20x20", Flock, 1, limit=30).finish().tiling
