"""What `print` writes is read back by other libraries, and measured."""

from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest
import shapely
from pypdf import PdfReader

from automata.text.reading import read_board
from tilepack.paper.cutting import separate_strokes, shared_strokes

SOLVED = "UUXIIIIINNNFTWYYYYZV/UXXXPPLNNFFFTWWYZZZV/UUXPPPLLLLFTTTWWZVVV"
STARTED = "UUX................./UXXX................/UUX................."
SHORT = "aab/acb/ccb"
MM = 72 / 25.4


def lines_on(page):
    """Each line that a page draws, in millimetres, with its width."""
    lines, path, width = [], [], [0.0]

    def visit(operator, operands, matrix, _):
        if operator == b"w":
            width[0] = round(float(operands[0]) * abs(matrix[0]) / MM, 4)
        if operator == b"m":
            path.append([])
        if operator in (b"m", b"l"):
            point = np.array([*operands, 1], float) @ np.reshape(matrix, (3, 2))
            path[-1].append(tuple(np.round(point / MM, 3)))
        if operator in (b"S", b"f", b"f*"):
            lines.extend((line, width[0]) for line in path if operator == b"S")
            path.clear()

    page.extract_text(visitor_operand_before=visit)
    return lines


def outlines_on(page):
    """The areas within the page's heaviest lines."""
    lines = lines_on(page)
    heaviest = max(width for _, width in lines)
    return sorted(round(shapely.Polygon(line).area) for line, width in lines if width == heaviest)


def strokes_in(path):
    if path.suffix == ".dxf":
        drawing = ezdxf.readfile(path)
        assert drawing.units == ezdxf.units.MM and not drawing.audit().has_errors
        lines = ((each.get_points("xy"), each.closed) for each in drawing.modelspace())
        return [[(x, -y) for x, y in line + line[:closed]] for line, closed in lines]
    if path.suffix == ".pdf":
        (page,) = PdfReader(path).pages
        assert not page.extract_text() and all(width <= 0.025 for _, width in lines_on(page))
        return [[(x, -y) for x, y in line] for line, _ in lines_on(page)]
    root = ElementTree.parse(path).getroot()
    assert [f"{each}mm" for each in root.get("viewBox").split()[2:]] == [
        root.get("width"),
        root.get("height"),
    ]
    strokes = []
    for each in root.findall("{*}path"):
        assert each.get("fill") == "none" and float(each.get("stroke-width")) <= 0.025
        points = [tuple(map(float, step.split())) for step in each.get("d").strip("MZ").split("L")]
        strokes.append(points + points[: each.get("d").endswith("Z")])
    return strokes


def unit_edges(strokes, square):
    low = np.concatenate(strokes).min(axis=0)
    edges = Counter()
    for stroke in strokes:
        points = (np.array(stroke) - low) / square
        assert np.allclose(points, points.round(), atol=1e-3)
        for start, end in pairwise(points.round().astype(int)):
            steps = np.linspace(start, end, abs(end - start).sum() + 1).round().astype(int)
            edges.update(frozenset(map(tuple, pair)) for pair in pairwise(steps.tolist()))
    return edges


def seams(grid):
    padded = np.pad(grid, 1, constant_values=-1)
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1]).tolist()
    level = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1]).tolist()
    return Counter(
        [frozenset({(x, y), (x, y + 1)}) for y, x in upright]
        + [frozenset({(x, y), (x + 1, y)}) for y, x in level]
    )


@pytest.fixture
def printed(cli, tmp_path):
    def call(*arguments, name="out.pdf"):
        result = cli("print", *arguments, "-o", tmp_path / name)
        assert result.status == 0, result.err
        return tmp_path / name

    return call


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_a_worksheet_is_true_to_the_millimetre(printed, paper, size):
    puzzle, answer = PdfReader(printed(STARTED, "--square", 8.5, "--paper", paper)).pages
    assert np.array(puzzle.mediabox[2:], float) / MM == pytest.approx(size, abs=0.01)
    # The board, two placed pieces, and ten to place, each with its edge and its outline.
    assert Counter(outlines_on(puzzle)) == {round(60 * 8.5**2): 1, round(5 * 8.5**2): 2 + 2 * 10}
    assert sorted(
        word for word in puzzle.extract_text().split() if len(word) == 1 and word.isupper()
    ) == list("FILNPTUVWXYZ")
    assert "Answer" in answer.extract_text() and len(outlines_on(answer)) == 1 + 12


def test_a_finished_tiling_is_the_answer_to_its_empty_board(printed):
    puzzle, answer = PdfReader(printed(SHORT, "--square", 10)).pages
    assert outlines_on(puzzle) == [300] * 6 + [900]
    assert len(outlines_on(answer)) == 4


def test_a_mixed_solution_needs_no_list_of_pieces(printed):
    puzzle, _ = PdfReader(printed("aab/cdb/ddb", "--square", 10)).pages
    assert outlines_on(puzzle) == [100, 100, 200, 200, 300, 300, 300, 300, 900]


def test_an_empty_board_of_a_sets_area_gets_that_set(printed):
    text = "".join(page.extract_text() for page in PdfReader(printed("14x15")).pages)
    assert "H35" in text and "no solution" in text


def test_optional_pieces_are_drawn_once_with_their_counts(printed):
    text = PdfReader(printed("4x4", "--pieces", "L3=any,O4=0-1,I4=1-4")).pages[0].extract_text()
    assert all(words in text for words in ("some of these", "any number", "optional", "up to 3"))


def test_a_large_board_is_spread_over_pages_that_name_their_neighbours(printed):
    pages = PdfReader(printed(SOLVED, "--square", 40)).pages
    parts = [
        page.extract_text().replace(":", "") for page in pages if "Part" in page.extract_text()
    ]
    assert len(parts) == 4
    for number, text in enumerate(parts, 1):
        named = {word for word in text.split() if word[0] == "A" and word[1:].isdigit()}
        assert named == {f"A{each}" for each in (number - 1, number, number + 1) if 1 <= each <= 4}
    for page in pages[4:]:
        points = np.concatenate([line for line, _ in lines_on(page)])
        assert (points > 9).all() and (points < np.array(page.mediabox[2:], float) / MM - 9).all()


def test_no_solution_is_said_on_the_answer_page_and_gives_nothing_to_cut(cli, tmp_path):
    arguments = "print", "4x5", "--pieces", "tetrominoes", "-o", tmp_path / "out.pdf"
    assert "no solution" in cli(*arguments, "--cut").refusal()
    assert not list(tmp_path.iterdir())
    assert "no solution" in cli(*arguments).err
    assert "chessboard" in PdfReader(tmp_path / "out.pdf").pages[-1].extract_text()


@pytest.mark.parametrize("title", ["<b>5 & 6</b> (a) \\ %s $x$", "Пентамино, Ελλάδα, Łódź"])
def test_a_title_stays_text(printed, title):
    worksheet = PdfReader(printed(SHORT, "--title", title))
    assert title in worksheet.pages[0].extract_text() and worksheet.metadata.title == title
    cut = SHORT, "--title", title, "--cut"
    assert ElementTree.parse(printed(*cut, name="a.svg")).find("{*}title").text == title
    assert ezdxf.readfile(printed(*cut, name="a.dxf")).header.custom_vars.get("Title") == title


def test_a_title_from_right_to_left_is_shaped_or_refused(cli, tmp_path, monkeypatch):
    from PIL import features

    arguments = "print", SHORT, "--title", "שלום", "-o", tmp_path / "out.pdf"
    if features.check("raqm"):
        assert cli(*arguments).status == 0
        assert len(PdfReader(tmp_path / "out.pdf").pages[0].images) == 1
    monkeypatch.setattr(features, "check", lambda _: False)
    assert "FriBiDi" in cli(*arguments).refusal()


def test_a_class_gets_different_challenges_and_a_key(printed):
    *sheets, key = PdfReader(printed("--challenge", "finish:easy:5", "--copies", 4)).pages
    assert len({str(lines_on(page)) for page in sheets}) == 4
    for number, page in enumerate(sheets, 1):
        assert f"finish:easy:{number + 4}" in page.extract_text()
        assert f"No. {number}" in page.extract_text() and f"No. {number}" in key.extract_text()
    assert len(outlines_on(key)) == 4 * 13


def test_a_tangle_has_a_board_for_each_move_and_a_key_that_shows_them(printed):
    puzzle, key = PdfReader(printed("--challenge", "untangle:easy:1")).pages
    assert "in 2 moves" in " ".join(puzzle.extract_text().split())
    assert "Move 2" in puzzle.extract_text() and len(outlines_on(key)) == 3 * 13


def test_a_board_with_too_few_challenges_says_so(cli, tmp_path):
    few = "3x3", "--pieces", "I3=3", "--challenge", "small:3:1", "--copies", 5
    assert "1 different challenge" in cli("print", *few, "-o", tmp_path / "a.pdf").refusal()


@pytest.mark.parametrize("suffix", [".svg", ".dxf", ".pdf"])
def test_each_edge_is_cut_once_and_the_rim_last(printed, suffix):
    strokes = strokes_in(printed(SOLVED, "--cut", "--square", 12.7, name=f"cut{suffix}"))
    assert unit_edges(strokes, 12.7) == seams(read_board(SOLVED).grid)
    assert shapely.Polygon(strokes[-1]).area == pytest.approx(60 * 12.7**2)


def test_the_strokes_are_the_fewest_even_round_holes_and_islands():
    tiling = read_board("aaa#dd/aba#dd/aaa###/cc#eee/cc#e#e/###eee", 8)
    pieces = [tile.squares for tile in tiling.tiles]
    board = tuple(sorted(square for piece in pieces for square in piece))
    strokes = shared_strokes(board, pieces, 1, None)
    assert unit_edges(strokes, 1) == seams(tiling.grid)
    # Round b, between a and c, three rims and a hole.
    assert len(strokes) == 6


def test_a_tray_is_a_frame_round_the_pieces_and_a_base_of_its_size(printed):
    *_, rim, frame, base = strokes_in(printed(SHORT, "--cut", "--tray", 7, name="a.dxf"))
    rim, frame, base = map(shapely.Polygon, (rim, frame, base))
    assert frame.equals(rim.buffer(7, join_style="mitre")) and rim.area == 45**2
    assert base.area == frame.area and base.disjoint(frame)


def test_the_beam_runs_outside_every_part():
    ring = tuple((row, col) for row in range(3) for col in range(3) if (row, col) != (1, 1))
    hook = tuple((row, col + 3) for row, col in ring[1:])  # its hole meets the outside at a corner
    board, kerf = ring + hook, 0.4
    loops = list(map(shapely.Polygon, separate_strokes(board, [ring, hook], 10, 8, kerf)))
    material = shapely.Polygon()
    for loop in loops:
        material ^= loop
    burnt = shapely.union_all(
        [each.exterior.buffer(kerf / 2, join_style="mitre") for each in loops]
    )
    parts = [each.area for each in (material - burnt).geoms if each.area > 1e-6]
    frame, base = 76 * 46 - 1500, 76 * 46
    assert sum(parts) == pytest.approx(700 + 800 + frame + base)
    assert all(pytest.approx(each) in parts for each in (700, 800, base))


def test_separate_pieces_read_back_with_their_allowance(printed):
    strokes = strokes_in(printed(SOLVED, "--cut", "--square", 10, "--kerf", 0.2, name="a.dxf"))
    parts = list(map(shapely.Polygon, strokes))
    assert [round(each.buffer(-0.1, join_style="mitre").area, 3) for each in parts] == [500] * 12
    assert min(a.distance(b) for a in parts for b in parts if a is not b) > 1.99


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--square 0", "from 2 to 100"),
        ("--square nan", "from 2 to 100"),
        ("--square 100", "larger than the page"),
        ("--paper a3", "a4 or letter"),
        ("--kerf 0.2", "needs --cut"),
        ("--tray 9", "needs --cut"),
        ("--cut --kerf -1", "from 0 to"),
        ("--copies 3", "needs --challenge"),
        ("--cut --challenge finish", "cannot go with"),
        ("--title \U000f1234", "U+F1234"),
        (f"--title {'a' * 101}", "limit is 100"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(cli, tmp_path, arguments, message):
    assert message in cli("print", SOLVED, *arguments.split(), "-o", tmp_path / "a.pdf").refusal()
    assert not list(tmp_path.iterdir())


def test_the_output_cannot_replace_the_position(cli, tmp_path):
    (path := tmp_path / "board.pdf").write_text(SHORT.replace("/", "\n"))
    assert "is an input" in cli("print", path, "-o", path).refusal()
