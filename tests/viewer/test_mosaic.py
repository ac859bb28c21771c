"""Large sets in the window, and the painter that shows them."""

import numpy as np
import pygame
import pytest
from PIL import Image

from automata.picture.description import Picture, Style
from automata.picture.palette import nth_colour
from automata.text.reading import read_board
from tests.reference import FIGURES
from tests.viewer.test_home import user as user
from viewer.draw.painting import Painter, paint
from viewer.mosaic.laying import Laying
from viewer.mosaic.screen import MosaicScreen


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("scale", [1, 4, 30])
def test_a_part_looks_as_it_does_in_the_whole(scale):
    picture = read_board(FIGURES["near_miss"]["tiling"]).picture()
    part = Painter(picture).paint(pygame.Rect(3, 1, 5, 4), scale)
    whole = paint(picture, scale).subsurface(np.multiply((3, 1, 5, 4), scale).tolist())
    assert pygame.image.tobytes(part, "RGB") == pygame.image.tobytes(whole, "RGB")


def test_squares_smaller_than_a_pixel_do_not_mix_into_grey():
    kinds = np.random.default_rng(1).integers(12, size=(800, 800))
    picture = Picture(kinds, {number: Style(nth_colour(number)) for number in range(12)})
    surface = Painter(picture).paint(pygame.Rect(0, 0, 800, 800), 1 / 8)
    colours = {tuple(each) for each in pygame.surfarray.array3d(surface).reshape(-1, 3).tolist()}
    assert surface.size == (100, 100) and colours == set(map(nth_colour, range(12)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nonominoes", "--log", "a.csv"], "too large for a run"),
        (["nonominoes", "--limit", 5], "too large for a run"),
        (["20x20", "--pieces", "nonominoes"], "squares"),
    ],
)
def test_what_a_large_set_cannot_do_is_refused(cli, arguments, cause):
    assert cause in cli("watch", *arguments).refusal()


@pytest.mark.slow
def test_the_front_advances_and_neighbours_differ_in_colour(user):
    user.click("Menu")
    user.click("1,285 nonominoes")
    front, covered = user.window.screen.front, []
    while not front.is_over:
        picture = front.progress.picture(front.shown, 0)
        is_laid = front.progress.numbers < front.shown
        covered.append(int(is_laid.sum()))
        for grid, keys, laid in zip(
            *((x, x.T) for x in (picture.grid, picture.keys, is_laid)), strict=True
        ):
            touching = laid[1:] & laid[:-1] & (grid[1:] != grid[:-1])
            assert (keys[1:] != keys[:-1])[touching].all()
        user.wait(1)
    assert (
        len(set(covered)) > 10 and user.window.screen.front.laying.result().tiling.distinct == 1285
    )


@pytest.mark.slow
def test_a_finished_set_takes_the_colours_of_the_theme(user):
    user.click("Menu")
    user.click("1,285 nonominoes")
    user.wait(16)
    user.press("ctrl+L")
    front = user.window.screen.front
    assert (
        front.is_over and front.progress.finished.styles == front.laying.result().picture().styles
    )


@pytest.mark.slow
def test_a_recorded_set_is_saved_and_opens_again_to_be_zoomed(cli, user):
    result = cli("watch", "nonominoes", "--seed", 1, "--record", "a.gif", "-o", "all.txt")
    assert "Laid 1,285 of 1,285" in result.out and cli("show", "all.txt").status == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 100
    assert Laying.of("all.txt").layer is None
    user.send(pygame.DROPFILE, file="all.txt")
    assert user.is_on(MosaicScreen)
    scale = user.window.screen.front.camera.scale
    user.press("+")
    user.wait(1)
    assert user.window.screen.front.camera.scale >= 2 * scale


@pytest.mark.slow
def test_a_saved_board_of_over_a_million_squares_opens(cli, user):
    assert cli("run", "1000x1005", "--strategy", "local", "--limit", 9, "-o", "a.txt").status < 2
    user.send(pygame.DROPFILE, file="a.txt")
    assert user.is_on(MosaicScreen) and user.window.screen.front.laying.board.cols == 1005
