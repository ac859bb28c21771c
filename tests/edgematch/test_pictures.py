"""What is drawn."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from automata.picture.palette import nth_colour
from edgematch.drawing import rasterised
from edgematch.edges.patterns import piece_sprite
from edgematch.edges.pieces import MAX_COLOURS
from pentomata import edges, pipes


def pixels(ranks):
    return np.asarray(rasterised(piece_sprite(ranks), 64).convert("RGB"), int)


def test_every_colour_has_a_pattern_of_its_own():
    def pattern(rank):
        distance = np.abs(pixels((rank,) * 4) - nth_colour((rank - 1) % 12)).sum(axis=2)
        return distance > np.percentile(distance[2:-2, 2:-2], 99) / 2

    patterns = [pattern(rank) for rank in range(1, MAX_COLOURS + 1)]
    assert min((one != other).mean() for one, other in combinations(patterns, 2)) > 0.01
    assert min((one != other).mean() for one, other in combinations(patterns[:22], 2)) > 0.06


def test_sides_are_drawn_bottom_left_top_right():
    image = pixels((1, 2, 3, 5))
    inner_points = [(38, 32), (32, 25), (25, 32), (32, 38)]
    assert [tuple(image[point]) for point in inner_points] == list(map(nth_colour, (0, 1, 2, 4)))


def test_a_board_is_saved_with_its_numbers_and_its_mismatches(tmp_path):
    def red_pixels():
        puzzle.save(tmp_path / "b.png")
        with Image.open(tmp_path / "b.png") as image:
            return (np.asarray(image) == (255, 45, 45)).all(axis=2).sum()

    puzzle = edges.Puzzle.generate("3x4", seed=1)
    puzzle["A1"] = None
    assert red_pixels() == 0
    puzzle["B2"] = puzzle["B2"].turned(1)
    assert red_pixels() > 0
    puzzle.save(tmp_path / "b.svg")
    texts = [each.text for each in ElementTree.parse(tmp_path / "b.svg").findall("{*}text")]
    assert sorted(texts) == sorted([*"ABC1234", *map(str, range(1, 13))])


def test_pipes_are_drawn_to_the_sides_that_they_open_on(tmp_path):
    puzzle = pipes.Puzzle("╔╦╗\n╠╬╣\n╚╩╝")
    puzzle.save(tmp_path / "p.png")
    with Image.open(tmp_path / "p.png") as image:

        def is_pipe(x, y):
            scale = image.width / 3.6
            return image.getpixel(((x + 0.3) * scale, (y + 0.3) * scale)) == nth_colour(2)

        for line in 0.5, 1.5, 2.5:
            expected = [False, True, True, True, True, False]
            places = 0.05, 0.95, 1.05, 1.95, 2.05, 2.95
            assert [is_pipe(place, line) for place in places] == expected
            assert [is_pipe(line, place) for place in places] == expected
