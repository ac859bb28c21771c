import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from automata.model.tiling import Tiling
from automata.picture.description import Picture, Style
from automata.picture.outlines import outline, seam_marks
from automata.picture.palette import shape_colour
from automata.picture.svg import picture_svg, strip_svg
from automata.picture.theme import theme
from automata.support.errors import InputError
from automata.tables.shapes import fixed_polyominoes, shape_name, shapes
from automata.text.reading import read_board
from pentomata.saving import save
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
    colours = [theme.BACKGROUND, *(shape_colour(n, size) for n in range(len(shapes(size))))]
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


def scattered(size, wrap, seed=1):
    """Bars and blocks of one size on an 18x56 board, slid across the seams if there are any."""
    labels = np.arange(18 * 56).reshape(18, 56) // size
    if size == 8:
        labels[:8] = (np.arange(8)[:, None] // 2 * 14 + np.arange(56) // 4) + labels.size
    slide = np.random.default_rng(seed).integers(1, 4, 2) * [wrap == "torus", wrap != "none"]
    return Tiling(np.roll(labels, slide, (0, 1)), size, wrap=wrap)


@pytest.mark.parametrize("wrap", ["none", "tube", "torus"])
@pytest.mark.parametrize("size", [7, 8])
def test_large_tiles_differ_in_colour_from_every_neighbour(size, wrap):
    tiling = scattered(size, wrap)
    picture = tiling.picture()
    for one, other in tiling.graph().edges:
        first, second = (
            picture.styles[picture.keys[tile.squares[0]]].colour for tile in (one, other)
        )
        assert np.linalg.norm(as_seen(first, "deutan") - as_seen(second, "deutan")) > 0.08


def test_a_tile_across_a_seam_is_drawn_on_both_sides_and_named_once():
    tiling = scattered(8, "torus")
    picture = tiling.picture()
    assert {shape_name(squares) for squares, _ in picture.regions()} == {
        t.shape for t in tiling.tiles
    }
    root = ElementTree.fromstring(picture_svg(picture))
    assert len(list(root.iter(f"{SVG}text"))) == len(tiling.tiles)
    parts = pieces_when_cut(tiling.grid)
    assert len(root.find(f"{SVG}g/{SVG}svg").findall(f"{SVG}path")) == parts > len(tiling.tiles)


def pieces_when_cut(grid):
    """How many pieces the tiles fall into, if the seams are cut."""
    graph = nx.grid_2d_graph(*grid.shape)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if grid[a] != grid[b]])
    return nx.number_connected_components(graph)


def test_joined_edges_wear_the_same_arrows():
    def heads(wrap):
        return [line[1] for line in seam_marks(12, 14, wrap) if len(line) == 3]

    assert heads("none") == []
    (left, y), (right, same_y) = heads("tube")
    assert left < 0 and right > 14 and y == same_y
    assert [y < 0 for _, y in heads("torus")[2:]] == [True, True, False, False]


def test_a_theme_holds_for_one_picture_and_one_thread(tmp_path):
    save(read_board("2x5"), tmp_path / "light.svg", theme="light")
    save(read_board("2x5"), tmp_path / "dark.svg")
    light, dark = (
        set(re.findall("#\\w{6}", (tmp_path / f"{name}.svg").read_text()))
        for name in ("light", "dark")
    )
    assert "#ffffff" in light and "#12151f" in dark and not light & dark
    with theme.using("light"), ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(lambda: theme.name).result() == "dark"


@pytest.mark.parametrize(
    "arguments", [(None, "x.txt"), ("6x10", "x.svg"), (Tiling, "x.png"), (read_board("1x5"), None)]
)
def test_save_refuses_what_is_no_tiling_or_no_path(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        save(*arguments)
    assert not list(tmp_path.iterdir())


def test_a_large_svg_is_light_and_still_outlines_every_tile(monkeypatch):
    monkeypatch.setattr("automata.picture.svg._MOST_ROUNDED_SQUARES", 0)
    picture = read_board("aaab/a.ab/aaab", 8).picture()
    paths = [each.get("d") for each in ElementTree.fromstring(picture_svg(picture)).iter()]
    assert sorted(filter(None, paths)) == [
        "M2 1v1h-1v-1z",
        "M3 0v3h-3v-3zM1 2h1v-1h-1z",
        "M4 0v3h-1v-3z",
    ]
