import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from automata.picture.description import Picture, Style
from automata.picture.outlines import outline
from automata.picture.palette import BACKGROUND, shape_colour
from automata.picture.svg import picture_svg, strip_svg
from automata.tables.shapes import fixed_polyominoes, shapes
from automata.text.reading import read_board
from tests.reference import FIGURES

SVG = "{http://www.w3.org/2000/svg}"

# Full dichromacy in linear RGB, after Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def as_seen(colour, vision):
    """In OKLab, where a distance of about 0.02 can just be noticed."""
    shares = np.array(colour) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return np.dot(TO_OKLAB, np.cbrt(np.dot(TO_CONES, np.dot(VISIONS[vision], linear).clip(0, 1))))


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize(("size", "least"), [(3, 0.08), (4, 0.08), (5, 0.08), (6, 0.04)])
def test_every_kind_of_vision_tells_the_shapes_apart(vision, size, least):
    colours = [BACKGROUND, *(shape_colour(n, size) for n in range(len(shapes(size))))]
    seen = [as_seen(colour, vision) for colour in colours]
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > least


def test_an_outline_encloses_its_squares_and_goes_round_a_hole():
    loop_counts = set()
    for squares in fixed_polyominoes(8):
        loops = [[point for point, _, _ in loop] for loop in outline(squares)]
        sides = [side for loop in loops for side in zip(loop, loop[1:] + loop[:1], strict=True)]
        assert sum(x * (next_y - y) for (y, x), (next_y, _) in sides) == len(squares)
        loop_counts.add(len(loops))
    assert loop_counts == {1, 2}


def test_a_notebook_shows_each_tile_with_its_letter_and_duplicates_on_discs():
    tiling = read_board(FIGURES["near_miss"]["tiling"])
    root = ElementTree.fromstring(tiling._repr_svg_())
    assert [text.text for text in root.iter(f"{SVG}text")] == [t.shape for t in tiling.tiles]
    assert len(list(root.iter(f"{SVG}path"))) == 12
    assert len(list(root.iter(f"{SVG}circle"))) == 2


def test_marked_tiles_are_ringed_and_pictures_can_share_a_page():
    tiling = read_board(FIGURES["solution_3x20"])
    svg = picture_svg(tiling.picture(tiling.tiles[:2]))
    assert svg.count("stroke=") == 2
    assert not re.search(r"\bid=|<style", svg)


def test_a_strip_keeps_labels_and_captions_as_text():
    packing = Picture(np.array([[3, 3, -1]]), {3: Style((1, 2, 3), "<b>")})
    svg = strip_svg([packing, read_board("1x5").picture()], ["a & b", "</svg>"])
    texts = [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]
    assert texts == ["<b>", "a & b", "</svg>"]
