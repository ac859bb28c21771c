"""The menu, and the ways between screens, driven through the window's events."""

import pygame
import pytest

from automata.picture.theme import theme
from pentomata.saving import save
from strategies.running.run import Run
from tests.viewer.driving import User
from viewer.app import App
from viewer.gallery.screen import GalleryScreen
from viewer.home.library import LIBRARY
from viewer.home.rules import RULES, Rules
from viewer.home.screen import HomeScreen
from viewer.local.screen import LocalScreen
from viewer.mosaic.screen import MosaicScreen
from viewer.puzzles.edges.screen import EdgesScreen
from viewer.puzzles.pipes.screen import PipesScreen
from viewer.race.screen import RaceScreen
from viewer.shell.window import Window
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.screen import TilesScreen


class Visitor(User):
    def __init__(self, run):
        self.editor = Editor(Setup.of(run))
        self.window = App(save, self.editor).open(size=(1000, 720))
        self.wait()

    def is_on(self, kind):
        return isinstance(self.window.screen, kind)


@pytest.fixture
def user():
    with theme.using("dark"):
        user = Visitor(Run(Run("4x5", seed=1).finish().tiling, seed=1))
        yield user
        user.window.close()


@pytest.mark.parametrize(
    ("card", "kind"), [("Race", RaceScreen), ("Edges", EdgesScreen), ("Pipes", PipesScreen)]
)
def test_a_card_opens_its_screen_and_later_returns_to_it(user, card, kind):
    user.click("Menu")
    user.click(card)
    opened = user.window.screen
    user.press("Q")
    assert isinstance(opened, kind) and user.is_on(HomeScreen)
    user.click(card)
    assert user.window.screen is opened


def test_the_menu_works_by_keys_and_loses_nothing(user):
    solved = user.editor.tiling()
    for key in "Q", "escape":
        user.press(key)
    assert user.is_on(TilesScreen) and user.editor.tiling() == solved
    for key in "Q", "right", "return":
        user.press(key)
    assert user.editor.tiling().loose == 60 and not user.editor.state().playing
    user.press("ctrl+Z")
    assert user.editor.tiling() == solved


def test_the_library_starts_a_run(user):
    user.press("Q")
    user.click("A crowd forms")
    state = user.editor.state()
    assert user.is_on(TilesScreen) and state.playing and state.setup.board.squares == 2400


@pytest.mark.slow
@pytest.mark.parametrize("demo", LIBRARY, ids=lambda demo: demo.title)
def test_everything_in_the_library_plays(user, demo):
    user.press("Q")
    user.click(demo.title)
    user.wait(6)
    screen = user.window.screen
    if user.is_on(LocalScreen):
        assert screen.moment.generation > 0
    else:
        assert screen.front.shown > 0 if user.is_on(MosaicScreen) else user.editor.state().place > 0
    assert not user.window.notice


def test_a_solution_leads_to_the_gallery_and_another_leads_back(user):
    solved = user.editor.tiling()
    user.press("O")
    gallery = user.window.screen
    assert user.is_on(GalleryScreen) and gallery.exhibit.tiling == solved
    user.press("left" if gallery.yours else "right")
    user.press("return")
    assert user.is_on(TilesScreen) and solved != user.editor.tiling() == gallery.exhibit.tiling


def test_the_rules_are_one_key_away_and_their_pair_move_is_legal(user):
    user.press("I")
    assert isinstance(user.window.dialog, Rules) and "12 shapes" in user.window.dialog.words
    before, after = (Run(stage) for stage in RULES[-1].stages)
    assert set(after.tiling.tiles) in [set(move.after) for move in before.moves()]


def test_the_light_theme_leaves_no_dark_ground_behind(user):
    def dark_share():
        return (pygame.surfarray.array3d(user.window.native.get_surface()).max(axis=2) < 70).mean()

    for key in "escape", "Q":
        user.press(key)
        assert dark_share() > 0.4
        user.press("ctrl+L")
        assert dark_share() < 0.015
        user.press("ctrl+L")


@pytest.mark.slow
def test_a_challenge_is_started_from_the_command_line(cli, monkeypatch):
    commands = []

    def look(window):
        while window.screen.busy:
            window.frame(0.01)
        commands.append(window.screen.remote.state.setup.command())
        window.close()

    monkeypatch.setattr(Window, "run", look)
    assert cli("watch", "--challenge", "untangle:easy:7", "--json").json()["duplicates"] > 0
    assert commands == ["pentomata watch --challenge untangle:easy:7"]
