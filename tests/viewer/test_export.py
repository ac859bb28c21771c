from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from automata.picture.palette import shape_colour
from automata.picture.theme import theme
from automata.text.reading import read_board
from tests.reference import FIGURES
from viewer.panels.chart import short_number, time_axis
from viewer.record.export import save_frames, save_gif, save_png

TILING = read_board(FIGURES["near_miss"]["tiling"])


def test_a_png_has_each_tiles_colour_and_gaps_only_between_tiles(tmp_path):
    save_png(TILING.picture(), tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png"))[24:-24, 24:-24]
    assert pixels.shape == (6 * 96, 10 * 96, 3)
    for (row, col), shape in np.ndenumerate(TILING.shape_grid[:, :-1]):
        joined = TILING.grid[row, col] == TILING.grid[row, col + 1]
        assert tuple(pixels[row * 96 + 20, col * 96 + 20]) == shape_colour(shape, 5)
        seam = tuple(pixels[row * 96 + 48, col * 96 + 96])
        assert seam == (shape_colour(shape, 5) if joined else theme.BACKGROUND)


def test_a_gif_plays_back_its_frames_and_merges_equal_ones(tmp_path):
    random = np.random.default_rng(1)
    first = random.integers(0, 4, (40, 30, 3), np.uint8) * 80
    second = first.copy()
    second[5:9, 7:20] = 1, 2, 3
    frames = [(pygame.surfarray.make_surface(each), 0.1) for each in (first, second, second, first)]
    save_frames(frames, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        seen = [
            (f.info["duration"], np.asarray(f.convert("RGB"))) for f in ImageSequence.Iterator(gif)
        ]
    assert [duration for duration, _ in seen] == [100, 200, 100]
    for (_, pixels), expected in zip(seen, (first, second, first), strict=True):
        assert np.array_equal(pixels, expected.swapaxes(0, 1))


def test_a_slide_show_has_a_frame_for_each_picture(tmp_path):
    pictures = [TILING.picture(TILING.tiles[:count]) for count in range(3)]
    save_gif(pictures, tmp_path / "a.gif", ["a", "b", "c"])
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 3


def test_formation_and_the_search_each_get_a_part_of_the_chart():
    """As on 100x100, where formation is a thousand times as long as the search."""
    state = SimpleNamespace(
        formed_at=500_000, place=500_400, reach=500_400, reach_is_end=True, moves_at=()
    )
    marks = np.array([0, 500_000, 500_200, 500_400])
    assert sum(part.across(marks) for part in time_axis(state)) == pytest.approx([0, 0.3, 0.65, 1])


def test_an_axis_has_numbers_of_three_digits_at_most():
    numbers = 999, 1000, 9540, 999_400, 999_600, 25_000_000
    assert list(map(short_number, numbers)) == ["999", "1k", "9.54k", "999k", "1M", "25M"]
